//! Keys whose value cannot be read, keys that look like a slip for one of ours, and the keys that a
//! config has set aside.

use std::sync::Arc;

use crate::engine::ObjectId;
use crate::format::fault::Repair;
use crate::text::{Edit, Span, escape, suggest};

/// The config's `own-keys`: keys that an engine uses for something else. None is read or written.
#[derive(Clone, Debug, Default)]
pub struct OwnKeys(Option<Arc<[String]>>);

impl OwnKeys {
    pub const NONE: Self = Self(None);

    pub fn new(keys: Vec<String>) -> Self {
        Self((!keys.is_empty()).then(|| keys.into()))
    }

    pub fn contains(&self, key: &str) -> bool {
        self.0.as_ref().is_some_and(|keys| keys.iter().any(|own| own == key))
    }
}

/// A key that is ignored although it seems meant for babalint. The level can still be played.
#[derive(Clone, Debug)]
pub struct UnreadKey {
    /// The key of ours that it is, or that it looks like.
    pub key: &'static str,
    /// The key as the file spells it.
    pub written: String,
    /// None where the key is in a word list, and so not in the level's file.
    pub span: Option<Span>,
    pub object: Option<ObjectId>,
    pub message: String,
    pub repair: Option<Repair>,
}

impl UnreadKey {
    pub fn value(key: &'static str, span: Span, problem: &str) -> Self {
        let message = format!("\"{key}\" cannot be read: {problem}");
        Self { key, written: key.into(), span: Some(span), object: None, message, repair: None }
    }

    /// A key at `span` that is spelt `written` in place of `meant`. Renaming it is safe only if its
    /// value `fits`, since otherwise the key may belong to the engine.
    pub fn misspelt(key: &'static str, span: Span, [written, meant]: [&str; 2], fits: bool) -> Self {
        let message = format!(
            "the key \"{}\" is ignored; did you mean \"{}\"?",
            escape::name(written),
            escape::name(meant)
        );
        Self { written: written.into(), message, ..Self::value(key, span, "") }.repaired_by(
            meant,
            fits,
            Edit::replace(span, escape::json(meant)),
        )
    }

    pub fn repaired_by(self, meant: &str, safe: bool, edit: Edit) -> Self {
        let title = format!("Write \"{}\"", escape::name(meant));
        Self { repair: Some(Repair { title, safe, edits: vec![edit] }), ..self }
    }

    /// Suggests the nearest of `names` for the value `typed`. `edit` gives the edit that writes it.
    pub fn suggesting<'a>(
        mut self,
        typed: &str,
        names: impl IntoIterator<Item = &'a str>,
        edit: impl Fn(&str) -> Option<Edit>,
    ) -> Self {
        let nearest = suggest::nearest(typed.trim(), names);
        let Some(&meant) = nearest.first() else { return self };
        self.message += &format!("; did you mean \"{}\"?", escape::name(meant));
        match edit(meant) {
            Some(edit) => self.repaired_by(meant, nearest.len() == 1 && is_slip(typed, meant), edit),
            None => self,
        }
    }
}

/// Whether `typed` is `name` but for letter case, outer spaces, or one wrong, missing, extra or
/// swapped letter. Short names are one letter from too many others, so there only the letters of
/// `name` itself count.
pub fn is_slip(typed: &str, name: &str) -> bool {
    let sorted = |text: &str| {
        let mut letters = text.trim().to_ascii_lowercase().into_bytes();
        letters.sort_unstable();
        letters
    };
    is_within(1, typed, name) && (name.len() > 4 || sorted(typed) == sorted(name))
}

/// Whether `typed` is at most this many edits from `name`, whatever its letter case and outer spaces.
pub fn is_within(edits: usize, typed: &str, name: &str) -> bool {
    let typed = typed.trim();
    // Most keys are nothing like ours, and a level may have millions.
    let is_foreign = |letter: &u8| !name.bytes().any(|own| own.eq_ignore_ascii_case(letter));
    typed.len().abs_diff(name.len()) <= edits
        && typed.bytes().filter(is_foreign).count() <= edits
        && strsim::osa_distance(&typed.to_ascii_lowercase(), &name.to_ascii_lowercase()) <= edits
}
