//! Finds the loose words whose x and y look swapped.

use foldhash::HashSet;

use super::level::LevelView;
use super::repairs::PendingRepairs;
use crate::engine::{Cell, Flaw, ObjectId, Piece, Role, TrialRule};

#[derive(Debug)]
pub struct Swap {
    pub object: ObjectId,
    pub target: Cell,
    pub outcome: TrialRule,
}

pub fn find(level: LevelView, repairs: &PendingRepairs) -> Vec<Swap> {
    let LevelView { book, board, .. } = level;
    if !level.notes.traits.has_coordinates || repairs.exist {
        return Vec::new();
    }
    let backwards = book.fragments.iter().filter(|fragment| fragment.flaw == Flaw::Backwards);
    let explained: HashSet<ObjectId> =
        backwards.flat_map(|fragment| fragment.objects.iter().copied()).collect();
    let mut trials = book.trials();
    let swap = |Piece { word, object }| {
        let target = level.swapped(board.cell(object));
        let is_free =
            board.contains(target) && book.tiles.at(target).is_empty() && !explained.contains(&object);
        Some(Swap { object, target, outcome: is_free.then(|| trials.new_rule(word, target, Some(object)))?? })
    };
    let mut swaps: Vec<Swap> = book.loose_words().filter_map(swap).collect();
    // Where either of two words could move to the other, the verb stays, and one finding is enough.
    swaps.sort_by_key(|swap| book.role(swap.object) == Some(Role::Verb));
    let mut staying = HashSet::default();
    swaps.retain(|swap| {
        let moves = !staying.contains(&swap.object);
        staying.extend(swap.outcome.partners.iter().copied().filter(|_| moves));
        moves
    });
    swaps
}
