//! Decides which fragments are worth a finding, and which lint each goes to.

use foldhash::HashSet;

use super::finishers::{Finishers, GapFillers};
use super::level::LevelView;
use super::reach::LazyReach;
use super::repairs::PendingRepairs;
use super::swaps::Swap;
use crate::engine::{Cell, Flaw, Fragment, Gap, ObjectId, Rule};

#[derive(Debug)]
pub enum FragmentClass {
    Backwards,
    /// No loose word could fill the gap. These words of rules could, nearest first.
    Stuck(Gap, Vec<ObjectId>),
    /// These loose words fit the gap, but none can get there. One is one tile off for good, or the
    /// sentence is good for nothing else.
    Blocked(Gap, Vec<ObjectId>),
    Open(Gap, Finishers),
    Malformed,
}

pub fn classify<'a>(
    level: LevelView<'a>,
    repairs: &PendingRepairs,
    swaps: &[Swap],
    reach: &LazyReach,
) -> Vec<(&'a Fragment, FragmentClass)> {
    let LevelView { book, board, .. } = level;
    if repairs.hide_everything {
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
                let own = fragment.objects.iter().copied().filter(|object| !crosses(object));
                classify_gap(level, fillers, reach, (fragment, gap), own)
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

/// Asks which of the words that fit a gap can get there. `own` are the words that no crossing rule uses.
fn classify_gap(
    level: LevelView,
    fillers: &mut GapFillers,
    reach: &LazyReach,
    (fragment, gap): (&Fragment, Gap),
    own: impl Iterator<Item = ObjectId>,
) -> FragmentClass {
    let can_fill = |word| reach.may_get_to(word, gap.cell) != Some(false);
    if let Some(finishers) = fillers.finishers(fragment, gap, can_fill) {
        return FragmentClass::Open(gap, finishers);
    }
    let in_rules = fillers.words_of_rules(fragment, gap, can_fill);
    let is_spare =
        |&word: &ObjectId| reach.may_get_to(word, gap.cell) == Some(true) && !is_lifeline(level, word, gap);
    let spare: Vec<_> = in_rules.iter().copied().filter(is_spare).collect();
    let unreachable = fillers.loose_words(fragment, gap, |_| true);
    // Sliding the sentence up to such a word may still form the rule, and then it is the puzzle.
    let is_one_off = |&word: &ObjectId| {
        let rule = || level.book.trials().new_rule(level.book.word(word)?, gap.cell, Some(word));
        level.board.cell(word).distance(gap.cell) == 1
            && rule().is_some_and(|trial| reach.rules_out(&trial.rule))
    };
    if !spare.is_empty() {
        FragmentClass::Open(gap, Finishers::InRules(spare))
    } else if unreachable.is_empty() {
        FragmentClass::Stuck(gap, in_rules)
    } else if in_rules.is_empty() && (unreachable.iter().any(is_one_off) || reach.are_useless(own)) {
        FragmentClass::Blocked(gap, unreachable)
    } else {
        FragmentClass::Open(gap, Finishers::OutOfReach)
    }
}

/// Whether the player would lose control before this word got to the gap: it is in the only sentence
/// that makes something YOU, and more than one push away.
fn is_lifeline(level: LevelView, word: ObjectId, gap: Gap) -> bool {
    let mut rules = level.player_words().flat_map(|you| level.rules_giving(you));
    let only = rules.next().filter(|first| rules.all(|rule| rule.sentence == first.sentence));
    let is_needed = |rule: &Rule| {
        let is_only_subject = level.book.sentences[rule.sentence].subjects.len() == 1;
        word == rule.argument.object || word == rule.subject.object && is_only_subject
    };
    only.is_some_and(is_needed) && level.board.cell(word).distance(gap.cell) > 1
}
