//! Describes a change of a config by its lines, so that a plug-in can undo or redo it after other edits.

use serde::Serialize;

use crate::text::difference;

/// Whole lines, ending in LF, that occur once in their text. An empty `before` stands for the end of the text.
#[derive(Serialize)]
pub struct Patch {
    before: String,
    after: String,
}

impl Patch {
    pub fn between(old: &str, new: &str) -> Self {
        let (old, new) = (old.replace("\r\n", "\n"), new.replace("\r\n", "\n"));
        let changed = difference(&old, &new).span;
        let rest = &old[changed.end()..];
        let tail = rest.find('\n').map_or(0, |at| rest.len() - at - 1);
        let line_start = |offset: usize| old[..offset].rfind('\n').map_or(0, |at| at + 1);
        let is_unique = |part: &str, text: &str| text.find(part) == text.rfind(part);
        let mut start = line_start(changed.start());
        loop {
            let (before, after) = (&old[start..old.len() - tail], &new[start..new.len() - tail]);
            // With the entry's `file` in it, the patch cannot fit an entry that is added later.
            let is_enough = after.contains("file") && is_unique(after, &new);
            if start == 0 || is_enough && (start == old.len() || is_unique(before, &old)) {
                return Self { before: before.into(), after: after.into() };
            }
            start = line_start(start - 1);
        }
    }
}
