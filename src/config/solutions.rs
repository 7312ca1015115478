//! The `[[solution]]` entries of a config, for levels that cannot carry their own.

use std::path::{Path, PathBuf};

use foldhash::{HashMap, HashSet};

use super::file;
use crate::settings::ConfigSolution;
use crate::text::Span;

#[derive(Debug)]
pub struct SolutionEntry {
    pub solution: ConfigSolution,
    /// Where its `file` stands.
    pub span: Span,
}

pub fn by_file(
    written: Vec<file::Solution>,
    resolve: &dyn Fn(&str) -> PathBuf,
    report: &mut dyn FnMut(Span, String),
) -> HashMap<PathBuf, Vec<SolutionEntry>> {
    let mut entries: HashMap<PathBuf, Vec<SolutionEntry>> = HashMap::default();
    let mut seen: HashSet<(Box<Path>, usize)> = HashSet::default();
    for file::Solution { file, level, moves, expect } in written {
        let (path, span) = (resolve(file.get_ref()), Span::from(file.span()));
        if !seen.insert((path.as_path().into(), level.unwrap_or(0))) {
            report(span, "this level has a [[solution]] already; in a set, `level` tells them apart".into());
        }
        let solution = ConfigSolution { level, solutions: moves, expect };
        entries.entry(path).or_default().push(SolutionEntry { solution, span });
    }
    entries
}
