//! Reads a level before and after a change, to see that only what was meant has changed.

use foldhash::HashMap;
use serde_json::Value;

use super::update::PuzzleUpdate;
use crate::format::{Document, FaultKind, Format, ParsedLevel};
use crate::lint;
use crate::text::{self, Edit};

/// What a change to a level file is for.
#[derive(Clone, Copy)]
pub enum Intent<'a> {
    /// Safe fixes, in one level of a set or in all.
    Fixes(Option<usize>),
    /// Lint codes come and go in `allow` lists.
    Marks,
    /// These levels get a new `solution`, a new `expect`, or both.
    Updates(&'a [(usize, PuzzleUpdate)]),
}

impl Intent<'_> {
    pub fn check(self, format: &dyn Format, old: &str, new: &str) -> Result<(), String> {
        let (before, after) = (format.parse(old), parsed(format, new)?);
        let pairs = || before.levels.iter().zip(&after.levels);
        let has_same_text = |(a, b): (&ParsedLevel, &ParsedLevel)| a.map.whole.of(old) == b.map.whole.of(new);
        let is_kept = match self {
            Self::Fixes(only) => {
                let is_spared = |index| before.is_set && only.is_some_and(|only| only != index);
                before.levels.len() <= after.levels.len()
                    && pairs().enumerate().all(|(index, pair)| !is_spared(index) || has_same_text(pair))
            }
            Self::Marks => have_same_boards(&before, &after) && agree(old, new, &drop_marks),
            Self::Updates(updates) => {
                let wanted: HashMap<usize, _> =
                    updates.iter().map(|(level, update)| (*level, update)).collect();
                let is_right = |(index, pair): (usize, (&ParsedLevel, &ParsedLevel))| {
                    let Some(PuzzleUpdate { solutions, expect }) = wanted.get(&index) else {
                        return has_same_text(pair);
                    };
                    let (old, new) = (&pair.0.notes, &pair.1.notes);
                    new.solutions == *solutions.as_ref().unwrap_or(&old.solutions)
                        && new.expect == *expect.as_ref().unwrap_or(&old.expect)
                        && !(solutions.is_some() && old.is_unread("solution")
                            || expect.is_some() && old.is_unread("expect"))
                };
                // Blank out the solutions by span, since a mapped format may call the key something else.
                let [old, new] = [(old, &before), (new, &after)].map(|(text, document)| {
                    let spans = document.levels.iter().filter_map(|level| level.map.solution);
                    text::apply(text, spans.map(|span| Edit::replace(span, "null")).collect())
                });
                have_same_boards(&before, &after)
                    && pairs().enumerate().all(is_right)
                    && agree(&old, &new, &|members| {
                        members.retain(|key, _| key != "solution" && key != "expect")
                    })
            }
        };
        if is_kept { Ok(()) } else { Err("the change would have altered more than was asked".into()) }
    }
}

pub fn parsed(format: &dyn Format, text: &str) -> Result<Document, String> {
    let document = format.parse(text);
    if document.faults.iter().any(|fault| fault.kind == FaultKind::Syntax) {
        return Err("it would still not parse; mend what has no safe fix first".into());
    }
    Ok(document)
}

fn have_same_boards(before: &Document, after: &Document) -> bool {
    let is_same = |(a, b): (&ParsedLevel, &ParsedLevel)| {
        let [a, b] = [&a.board, &b.board].map(|board| {
            board.objects().map(move |object| (board.kind(object), board.cell(object), board.facing(object)))
        });
        a.eq(b)
    };
    before.levels.len() == after.levels.len() && before.levels.iter().zip(&after.levels).all(is_same)
}

/// Whether two texts are the same JSON, apart from the keys that `forget` removes from each object. If the
/// old text is not JSON, there is nothing to compare, and this is true.
fn agree(old: &str, new: &str, forget: &dyn Fn(&mut serde_json::Map<String, Value>)) -> bool {
    fn visit(value: &mut Value, forget: &dyn Fn(&mut serde_json::Map<String, Value>)) {
        match value {
            Value::Array(items) => items.iter_mut().for_each(|item| visit(item, forget)),
            Value::Object(members) => {
                forget(members);
                members.values_mut().for_each(|member| visit(member, forget));
            }
            _ => {}
        }
    }
    let [old, new] = [old, new].map(|text| {
        let mut value = serde_json::from_str(text).ok()?;
        visit(&mut value, forget);
        Some(value)
    });
    old.is_none() || old == new
}

fn drop_marks(members: &mut serde_json::Map<String, Value>) {
    if let Some(Value::Array(codes)) = members.get_mut("allow") {
        codes.retain(|code| code.as_str().and_then(lint::by_code).is_none());
        if codes.is_empty() {
            members.remove("allow");
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::settings::Settings;

    #[test]
    fn a_change_that_reaches_too_far_is_refused() {
        let level =
            r#"{"width":1,"height":1,"par":3,"allow":["undo"],"objects":[{"kind":"baba","x":0,"y":0}]}"#;
        let set = r#"{"levels":[{"id":1,"ascii":"___\n_b_\n___"},{"id":2,"ascii":"___\n_f_\n___"}]}"#;
        for (intent, old, from, to, is_fine) in [
            (Intent::Marks, level, r#""undo""#, r#""undo","no-win""#, true),
            (Intent::Marks, level, r#""undo""#, r#""no-win""#, false),
            (Intent::Marks, level, "3", "4", false),
            (Intent::Marks, level, "baba", "keke", false),
            (Intent::Fixes(None), level, "]}", "]", false),
            (Intent::Fixes(Some(0)), set, "_b_", "_k_", true),
            (Intent::Fixes(Some(0)), set, "_f_", "_k_", false),
        ] {
            let result = intent.check(&*Settings::default().format, old, &old.replace(from, to));
            assert_eq!(result.is_ok(), is_fine, "{from} -> {to}");
        }
    }
}
