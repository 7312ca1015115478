//! Matches paths against the lines of a `.gitignore`, with one addition: `{a,b}` matches either.

use std::path::Path;

use globset::{Error, Glob, GlobBuilder, GlobSet};

#[derive(Debug)]
pub struct GlobLine {
    pub text: String,
    /// It starts with `!`, and takes back what earlier lines matched.
    pub is_negated: bool,
    is_for_folders: bool,
    glob: Glob,
}

impl GlobLine {
    /// None for a comment or an empty line.
    pub fn parse(line: &str) -> Result<Option<Self>, Error> {
        let text = trim_end(line);
        let pattern = text.strip_prefix('!').unwrap_or(text);
        let name = pattern.strip_suffix('/').unwrap_or(pattern);
        if text.starts_with('#') || name.is_empty() {
            return Ok(None);
        }
        let mut glob = match name.contains('/') || name == "**" {
            true => name.strip_prefix('/').unwrap_or(name).to_owned(),
            false => format!("**/{name}"),
        };
        // `a/**` matches what is in `a`, and not `a` itself.
        glob += if glob.ends_with("/**") { "/*" } else { "" };
        let glob = GlobBuilder::new(&glob).literal_separator(true).backslash_escape(true).build()?;
        Ok(Some(Self {
            text: text.into(),
            is_negated: pattern != text,
            is_for_folders: name != pattern,
            glob,
        }))
    }
}

/// Drops trailing spaces, but for one that a backslash escapes.
pub fn trim_end(line: &str) -> &str {
    let trimmed = line.trim_end_matches(' ');
    let escapes_space = trimmed.bytes().rev().take_while(|&byte| byte == b'\\').count() % 2 == 1;
    &line[..line.len().min(trimmed.len() + usize::from(escapes_space))]
}

#[derive(Debug, Default)]
pub struct Globs {
    set: GlobSet,
    lines: Vec<GlobLine>,
}

impl Globs {
    pub fn new(lines: Vec<GlobLine>) -> Result<Self, Error> {
        Ok(Self { set: GlobSet::new(lines.iter().map(|line| &line.glob))?, lines })
    }

    pub fn is_empty(&self) -> bool {
        self.lines.is_empty()
    }

    /// The line that decides for a relative path: the last that matches it.
    pub fn last_match(&self, path: &Path, is_folder: bool) -> Option<&GlobLine> {
        let mut lines = self.set.matches(path).into_iter().map(|index| &self.lines[index]);
        lines.rfind(|line| is_folder || !line.is_for_folders)
    }
}
