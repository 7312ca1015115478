//! Writes the keys that babalint adds to a level in any JSON format.

use super::values::{self, MoveWriter};
use super::{expect, solution};
use crate::engine::Move;
use crate::format::edit::{EditPlan, LevelText, Refusal};
use crate::format::json::layout::{self, Layout, space_before};
use crate::format::word_list;
use crate::text::{Edit, Span, escape};

pub const DAMAGED: &str = "Mend the errors in this level first.";

pub fn unreadable(key: &str) -> Refusal {
    format!(
        "\"{key}\" cannot be read here, and babalint never overwrites such a value. Mend it, or list the key under `own-keys` in babalint.toml."
    )
}

/// The edits for a plan's solutions, its `expect`, its words, and its marks on the level as a whole.
pub fn level_keys(level: LevelText, plan: &EditPlan, write: MoveWriter) -> Result<Vec<Edit>, Refusal> {
    let LevelText { text, map, .. } = level;
    let mut edits = Vec::new();
    let inline = |value| values::inline(&value, is_spaced(level));
    if let Some(solutions) = plan.solutions {
        edits.extend(match map.solution {
            Some(value) => replace_solutions(level, value, solutions, write)?,
            None => Some(add_key(level, "solution", &inline(values::solutions(solutions, write)))?),
        });
    }
    if let Some(tables) = plan.expect {
        let new = inline(values::expect(tables));
        edits.extend(match map.expect {
            Some(value) => {
                let old = expect::parse(value.of(text)).ok_or_else(|| unreadable("expect"))?;
                (old != tables).then(|| Edit::replace(value, new))
            }
            None => Some(add_key(level, "expect", &new)?),
        });
    }
    let mut extend = |key, list: Option<Span>, entries: String| {
        edits.push(match list {
            Some(list) => layout::push(text, list, &entries).ok_or(DAMAGED)?,
            None => add_key(level, key, &format!("[{entries}]"))?,
        });
        Ok::<_, Refusal>(())
    };
    if !plan.words.is_empty() {
        let last = map.words.and_then(|list| layout::last_item(text, list));
        let layout = last.map_or(Layout::plain(is_spaced(level)), |last| Layout::of(text, last));
        let words: Vec<_> = plan.words.iter().map(|word| word_list::entry(&layout, word)).collect();
        extend("words", map.words, words.join(comma(level)))?;
    }
    if let Some(codes) = plan.marks.get(&None) {
        extend("allow", map.allow, strings(level, codes))?;
    }
    Ok(edits)
}

/// None where the value says the same already, in whatever notation.
pub fn replace_solutions(
    level: LevelText,
    value: Span,
    solutions: &[Vec<Move>],
    write: MoveWriter,
) -> Result<Option<Edit>, Refusal> {
    let old = solution::parse(value.of(level.text)).map_err(|_| unreadable("solution"))?;
    let new = values::inline(&values::solutions(solutions, write), is_spaced(level));
    Ok((old != solutions).then(|| Edit::replace(value, new)))
}

pub fn strings(level: LevelText, strings: &[&str]) -> String {
    strings.iter().map(|string| escape::json(string)).collect::<Vec<_>>().join(comma(level))
}

/// Adds a key to the level, just before that of its board, if it has one.
fn add_key(level: LevelText, key: &str, value: &str) -> Result<Edit, Refusal> {
    let LevelText { text, map, .. } = level;
    let anchor = map.content.map(|_| map.anchor).filter(|anchor| anchor.of(text).starts_with('"'));
    let (at, is_spaced) = (anchor.ok_or(DAMAGED)?.start(), is_spaced(level));
    let colon = if is_spaced { ": " } else { ":" };
    let space = match space_before(text, at) {
        "" if is_spaced => " ",
        space => space,
    };
    Ok(Edit::insert(at, format!("\"{key}\"{colon}{value},{space}")))
}

/// Whether the file puts a space after a colon, as a minified one does not.
pub fn is_spaced(level: LevelText) -> bool {
    level.map.content.is_none_or(|board| !level.text[..board.start()].ends_with(':'))
}

fn comma(level: LevelText) -> &'static str {
    if is_spaced(level) { ", " } else { "," }
}
