//! How an edit has changed what a player can ever do.

use serde::Serialize;

use crate::analysis::CompiledLevel;
use crate::engine::{Cell, Direction, Known, Role};

/// Each list is sorted, and leaves out the rules that the edit itself has formed or broken.
#[derive(Debug, Default, PartialEq, Eq, Serialize)]
pub struct ReachDifference {
    pub now_possible: Vec<String>,
    pub now_impossible: Vec<String>,
    pub now_breakable: Vec<String>,
    pub now_permanent: Vec<String>,
    /// The old version had a bound, and the new one has none.
    pub now_unbounded: bool,
}

impl ReachDifference {
    pub fn between((old, new): (&CompiledLevel, &CompiledLevel)) -> Self {
        let Some(before) = (!plays_alike(old, new)).then(|| old.bounds()).flatten() else {
            return Self::default();
        };
        let Some(after) = new.bounds() else { return Self { now_unbounded: true, ..Self::default() } };
        let without = |rules: Vec<String>, others: &[String]| -> Vec<String> {
            rules.into_iter().filter(|rule| others.binary_search(rule).is_err()).collect()
        };
        let [old_rules, new_rules] =
            [old, new].map(|level| without(level.book.rule_texts(), &level.book.cancelled_texts()));
        let kept = |mut rules: Vec<String>| {
            rules.retain(|rule| {
                old_rules.binary_search(rule).is_ok() && new_rules.binary_search(rule).is_ok()
            });
            rules
        };
        let (was_permanent, is_permanent) =
            (kept(before.permanent(&old.book)), kept(after.permanent(&new.book)));
        Self {
            now_possible: without(after.can_form(&new.book), &before.possible(&old.book)),
            now_impossible: without(before.can_form(&old.book), &after.possible(&new.book)),
            now_breakable: without(was_permanent.clone(), &is_permanent),
            now_permanent: without(is_permanent, &was_permanent),
            now_unbounded: false,
        }
    }
}

/// Most levels of a pack are untouched, and need no analysis.
fn plays_alike(old: &CompiledLevel, new: &CompiledLevel) -> bool {
    type WordMeaning = (Role, Option<Known>);
    fn things(level: &CompiledLevel) -> impl Iterator<Item = (&str, Cell, Direction, Option<WordMeaning>)> {
        let (book, board) = (&level.book, &level.book.board);
        board.objects().map(move |object| {
            let word = book.word(object).map(|word| (book.lexicon.role(word), book.lexicon.known(word)));
            (board.kind(object), board.cell(object), board.facing(object), word)
        })
    }
    let frame = |level: &CompiledLevel| {
        (level.book.board.width, level.book.board.height, level.puzzle.physics, level.book.lexicon.dialect())
    };
    frame(old) == frame(new) && things(old).eq(things(new))
}
