//! The file patterns of a config. They work as the lines of a `.gitignore` beside it do, and
//! `{a,b}` matches either.

use std::path::Path;

use serde_spanned::Spanned;

use crate::text::globs::{GlobLine, Globs};
use crate::text::{Span, escape};

#[derive(Debug, Default)]
pub struct Patterns(Globs);

impl Patterns {
    pub fn new(patterns: &[Spanned<String>], mut report: impl FnMut(Span, String)) -> Self {
        let mut lines = Vec::new();
        for pattern in patterns {
            let span = Span::from(pattern.span());
            // Windows users write `levels\drafts`.
            let line = pattern.get_ref().replace('\\', "/");
            let line = line.strip_prefix("./").map_or(line.clone(), |rest| format!("/{rest}"));
            if line.split('/').any(|part| part == "..") {
                report(span, "a pattern cannot reach outside the config's folder".into());
            } else if let Err(error) = GlobLine::parse(&line).map(|parsed| lines.extend(parsed)) {
                report(span, escape::plain(&format!("error parsing glob '{line}': {}", error.kind())).into());
            }
        }
        let too_long =
            |_| report(Span::from(patterns[0].span()), "these patterns are too long to match".into());
        Self(Globs::new(lines).map_err(too_long).unwrap_or_default())
    }

    /// The pattern that matches a path below `root`, or a folder above that path.
    pub fn matching(&self, root: &Path, path: &Path, is_folder: bool) -> Option<&str> {
        let patterns = Some(&self.0).filter(|globs| !globs.is_empty())?;
        let inside = path.strip_prefix(root).ok().or(path.file_name().map(Path::new))?;
        let mut upwards = inside.ancestors().enumerate();
        let line = upwards.find_map(|(height, path)| patterns.last_match(path, is_folder || height > 0))?;
        (!line.is_negated).then_some(&line.text)
    }
}
