//! Decides which fragments are worth a finding, and which lint each goes to.

use foldhash::HashSet;

use super::finishers::{Finishers, GapFillers};
use super::level::LevelView;
use super::repairs::PendingRepairs;
use super::swaps::Swap;
use crate::engine::{Cell, Flaw, Fragment, Gap, ObjectId};

#[derive(Debug)]
pub enum FragmentClass {
    Backwards,
    /// No loose word could fill the gap. These words of rules could, nearest first.
    Stuck(Gap, Vec<ObjectId>),
    Open(Gap, Finishers),
    Malformed,
}

pub fn classify<'a>(
    level: LevelView<'a>,
    repairs: &PendingRepairs,
    swaps: &[Swap],
) -> Vec<(&'a Fragment, FragmentClass)> {
    let LevelView { book, board, .. } = level;
    if repairs.hide_everything() {
        return Vec::new();
    }
    let swap_targets: HashSet<Cell> = swaps.iter().map(|swap| swap.target).collect();
    let swapped: HashSet<ObjectId> = swaps.iter().map(|swap| swap.object).collect();
    let mut fillers = None;
    let class = |fragment: &'a Fragment| {
        let across = fragment.axis.other();
        let crosses = |&object: &ObjectId| book.serves(object, across) || repairs.would_serve(object, across);
        let crossing = fragment.objects.iter().filter(|object| crosses(object)).count();
        if crossing == fragment.objects.len() || repairs.would_serve(fragment.pivot, fragment.axis) {
            return None;
        }
        // An object that is WORD stands beside all sorts of words by accident.
        if fragment.objects.iter().any(|object| book.word_objects.binary_search(object).is_ok()) {
            return None;
        }
        let class = match fragment.flaw {
            Flaw::Backwards if is_backwards_by_mistake(level, repairs, fragment) => FragmentClass::Backwards,
            _ if fragment.objects.iter().any(|object| swapped.contains(object)) => return None,
            Flaw::Backwards | Flaw::Malformed | Flaw::Dangling if crossing > 0 => return None,
            Flaw::Backwards | Flaw::Malformed | Flaw::Dangling => FragmentClass::Malformed,
            Flaw::Half(gap) if repairs.may_hold_word(gap.cell) || swap_targets.contains(&gap.cell) => {
                return None;
            }
            Flaw::Half(gap) if !board.contains(gap.cell) && crossing > 0 => return None,
            Flaw::Half(gap) if !board.contains(gap.cell) => FragmentClass::Stuck(gap, Vec::new()),
            Flaw::Half(gap) => {
                let fillers = fillers.get_or_insert_with(|| GapFillers::new(level, repairs));
                match fillers.finishers(fragment, gap) {
                    Some(finishers) => FragmentClass::Open(gap, finishers),
                    None => FragmentClass::Stuck(gap, fillers.words_of_rules(fragment, gap)),
                }
            }
        };
        Some((fragment, class))
    };
    book.fragments.iter().filter_map(class).collect()
}

/// Words that are at work in other rules stand beside this verb by accident. In the game's editor
/// the author sees the board, so there one such word is enough to tell.
fn is_backwards_by_mistake(level: LevelView, repairs: &PendingRepairs, fragment: &Fragment) -> bool {
    let is_loose = |&object: &ObjectId| level.book.is_loose(object) && !repairs.would_mend(object);
    match level.notes.traits.is_drawn {
        true => fragment.objects.iter().all(is_loose),
        false => fragment.objects.first().into_iter().chain(fragment.objects.last()).any(is_loose),
    }
}
