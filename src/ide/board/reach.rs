//! What a player can ever do in a level, as the board shows it.

use std::collections::BTreeSet;

use serde::Serialize;

use super::shape::{Pair, pair};
use crate::analysis::CompiledLevel;
use crate::engine::ObjectId;
use crate::text::{escape, phrase};

/// How many of the rules that can form are listed.
const MAX_POSSIBLE: usize = 30;

/// The rules that are not in force at the start, but may be later.
#[derive(Serialize)]
pub struct CanForm {
    rules: Vec<String>,
    /// What the list leaves out, or why it is empty.
    note: Option<String>,
}

pub fn can_form(level: &CompiledLevel) -> CanForm {
    let Some(bounds) = level.bounds() else {
        let note = "No bound: any rule may form or break, as far as babalint can tell.";
        return CanForm { rules: Vec::new(), note: Some(note.into()) };
    };
    let all = bounds.can_form(&level.book);
    let rules: Vec<String> = all.iter().take(MAX_POSSIBLE).map(|rule| escape::rule(rule)).collect();
    let rest = all.len() - rules.len();
    let mut notes = Vec::from_iter((rest > 0).then(|| format!("… and {} more.", phrase::thousands(rest))));
    if bounds.may_have_conditions() {
        notes.push("Rules with conditions are not listed.".into());
    } else if all.is_empty() {
        notes.push("No other rule.".into());
    }
    CanForm { rules, note: (!notes.is_empty()).then(|| notes.join(" ")) }
}

/// The tiles that the words among `objects` may get to. Empty where there is no bound.
pub fn reachable_tiles(level: &CompiledLevel, objects: &[ObjectId]) -> BTreeSet<Pair> {
    let words = objects.iter().filter(|&&object| level.book.word(object).is_some());
    words.filter_map(|&word| Some(level.bounds()?.tiles_of(word))).flatten().map(pair).collect()
}
