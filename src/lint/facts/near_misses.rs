//! Finds the loose words that would form a new rule one tile away.

use foldhash::HashSet;

use super::fragments::FragmentClass;
use super::level::LevelView;
use super::reach::LazyReach;
use super::swaps::Swap;
use crate::engine::{Cell, Fragment, ObjectId, Piece, TrialRule};

pub struct NearMiss {
    pub word: ObjectId,
    pub to: Cell,
    pub rule: TrialRule,
    /// No player can get the word there.
    pub is_blocked: bool,
}

/// A tile that another finding names is left out.
pub fn find(
    LevelView { book, board, .. }: LevelView,
    fragments: &[(&Fragment, FragmentClass)],
    swaps: &[Swap],
    reach: &LazyReach,
) -> Vec<NearMiss> {
    let gaps = fragments.iter().filter_map(|(_, class)| match class {
        FragmentClass::Open(gap, _) | FragmentClass::Blocked(gap, _) => Some(gap.cell),
        _ => None,
    });
    let named: HashSet<_> = gaps.chain(swaps.iter().map(|swap| swap.target)).collect();
    let swapped: HashSet<_> = swaps.iter().map(|swap| swap.object).collect();
    let is_free =
        |cell: &Cell| board.contains(*cell) && book.tiles.at(*cell).is_empty() && !named.contains(cell);
    let mut trials = book.trials();
    let near_miss = |Piece { word, object }| {
        let free = board.cell(object).neighbours().into_iter().filter(is_free);
        let all = free.filter_map(|to| {
            let rule = trials.new_rule(word, to, Some(object))?;
            Some(NearMiss { word: object, to, rule, is_blocked: reach.may_get_to(object, to) == Some(false) })
        });
        all.min_by_key(|miss| miss.is_blocked)
    };
    book.loose_words().filter(|piece| !swapped.contains(&piece.object)).filter_map(near_miss).collect()
}
