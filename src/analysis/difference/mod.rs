//! Compares two versions of a file, level by level.
//!
//! Start at `between`, which pairs the levels and lists the rules that each gained and lost. `reach` adds
//! the changes in what a player can do, and `board_difference` the objects that moved.

mod reach;

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use super::board_difference::BoardDifference;
use super::{Analysis, CompiledLevel};
use reach::ReachDifference;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum LevelChange {
    Added,
    Removed,
    Changed,
    /// The file is there, but no level can be read from it.
    Unreadable,
}

#[derive(Debug)]
pub struct Difference<'a> {
    /// The old and the new version, where there is one.
    pub versions: [Option<&'a CompiledLevel>; 2],
    pub level: usize,
    pub title: Option<String>,
    pub status: LevelChange,
    pub gained: Vec<String>,
    pub lost: Vec<String>,
    /// Spelled in the new version, and overruled there but not before.
    pub cancelled: Vec<String>,
    /// Spelled in both versions, and no longer overruled.
    pub restored: Vec<String>,
    pub reach: ReachDifference,
    /// None unless the caller asked for boards.
    pub boards: Option<BoardDifference>,
}

/// Pairs the levels of a set by `id` if every level has a distinct one, and otherwise by index.
pub fn between<'a>(
    old: Option<&'a Analysis>,
    new: Option<&'a Analysis>,
    with_boards: bool,
) -> Vec<Difference<'a>> {
    let [old_levels, new_levels] = [old, new].map(|side| side.map_or(&[][..], |analysis| &analysis.levels));
    let by_id = [old_levels, new_levels].into_iter().all(has_distinct_ids);
    let key = |level: &CompiledLevel| if by_id { (0, level.notes.id.clone()) } else { (level.index, None) };
    let mut unpaired: BTreeMap<_, _> = old_levels.iter().map(|level| (key(level), level)).collect();
    let mut pairs: Vec<_> =
        new_levels.iter().map(|level| (unpaired.remove(&key(level)), Some(level))).collect();
    pairs.extend(
        old_levels.iter().filter(|level| unpaired.contains_key(&key(level))).map(|level| (Some(level), None)),
    );

    let compare = |(before, after): (Option<&'a CompiledLevel>, Option<&'a CompiledLevel>)| {
        let (analysis, level) = new.zip(after).or(old.zip(before))?;
        let [rules_before, rules_after] = [before, after].map(spelled);
        let [cancelled_before, cancelled_after]: [BTreeSet<String>; 2] = [before, after]
            .map(|level| level.into_iter().flat_map(|level| level.book.cancelled_texts()).collect());
        let difference = Difference {
            versions: [before, after],
            reach: before.zip(after).map(ReachDifference::between).unwrap_or_default(),
            boards: with_boards.then(|| BoardDifference::between(before, after)),
            level: level.index,
            title: analysis.title_of(level),
            status: match (before, after) {
                (None, _) => LevelChange::Added,
                (_, None) if new.is_some_and(|new| new.levels.is_empty()) => LevelChange::Unreadable,
                (_, None) => LevelChange::Removed,
                _ => LevelChange::Changed,
            },
            gained: rules_after.difference(&rules_before).cloned().collect(),
            lost: rules_before.difference(&rules_after).cloned().collect(),
            cancelled: cancelled_after.difference(&cancelled_before).cloned().collect(),
            restored: cancelled_before
                .difference(&cancelled_after)
                .filter(|rule| rules_after.contains(*rule))
                .cloned()
                .collect(),
        };
        let is_same = rules_before == rules_after
            && cancelled_before == cancelled_after
            && difference.reach == ReachDifference::default()
            && difference.boards.as_ref().is_none_or(BoardDifference::is_empty);
        (difference.status != LevelChange::Changed || !is_same).then_some(difference)
    };
    pairs.into_iter().filter_map(compare).collect()
}

fn has_distinct_ids(levels: &[CompiledLevel]) -> bool {
    levels.iter().filter_map(|level| level.notes.id.as_ref()).collect::<BTreeSet<_>>().len() == levels.len()
}

/// The base rule always holds, so it is never gained or lost.
fn spelled(level: Option<&CompiledLevel>) -> BTreeSet<String> {
    let Some(book) = level.map(|level| &level.book) else { return BTreeSet::new() };
    book.rule_texts()
        .into_iter()
        .filter(|rule| Some(rule.as_str()) != book.lexicon.dialect().base_rule())
        .collect()
}
