//! The file patterns of a config. They work as the lines of a `.gitignore` beside it do.

use std::path::Path;

use ignore::Match;
use ignore::gitignore::{Gitignore, GitignoreBuilder};
use serde_spanned::Spanned;

use crate::text::{Span, escape};

#[derive(Debug, Default)]
pub struct Patterns(Option<Gitignore>);

impl Patterns {
    pub fn new(patterns: &[Spanned<String>], mut report: impl FnMut(Span, String)) -> Self {
        let mut builder = GitignoreBuilder::new("");
        builder.allow_unclosed_class(false);
        for pattern in patterns {
            let span = Span::from(pattern.span());
            // Windows users write `levels\drafts`.
            let line = pattern.get_ref().replace('\\', "/");
            let line = line.strip_prefix("./").map_or(line.clone(), |rest| format!("/{rest}"));
            if line.split('/').any(|part| part == "..") {
                report(span, "a pattern cannot reach outside the config's folder".into());
            } else if let Err(error) = builder.add_line(None, &line) {
                report(span, escape::plain(&error.to_string()).into_owned());
            }
        }
        Self(builder.build().ok().filter(|patterns| !patterns.is_empty()))
    }

    /// The pattern that matches a path below `root`, or a folder above that path.
    pub fn matching(&self, root: &Path, path: &Path, is_folder: bool) -> Option<&str> {
        let patterns = self.0.as_ref()?;
        let inside = path.strip_prefix(root).ok().or(path.file_name().map(Path::new))?;
        match patterns.matched_path_or_any_parents(inside, is_folder) {
            Match::Ignore(pattern) => Some(pattern.original()),
            Match::None | Match::Whitelist(_) => None,
        }
    }
}
