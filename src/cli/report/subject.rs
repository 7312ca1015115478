//! A file whose findings are being written, and the words for their places.

use std::cell::OnceCell;
use std::path::{Path, PathBuf};

use super::tally::{Count, FindingRank, Tally};
use crate::analysis::{Analysis, LocatedFinding};
use crate::cli::output::Paint;
use crate::lint;
use crate::project::paths;
use crate::settings::Severity;
use crate::text::{LineColumn, LineIndex, Span, Unit};

/// How the flags and the terminal want findings written.
#[derive(Clone, Copy)]
pub struct ReportOptions {
    pub paint: Paint,
    pub min_severity: Option<Severity>,
}

pub struct CheckedFile<'a> {
    pub shown: &'a Path,
    /// The root of the repository, and the file's absolute path.
    pub rooted: Option<(&'a Path, &'a Path)>,
    pub analysis: &'a Analysis,
    pub manner: ReportOptions,
    /// Those to be written, in the order of the file.
    pub findings: Vec<&'a LocatedFinding>,
    /// For each of `findings`, whether `--fix` would mend it. Empty until `try_safe_fixes`.
    pub fixable: Vec<bool>,
    pub tally: Tally,
    /// For each severity, how many findings so far are at least that severe and do not fail the run.
    pub mild_so_far: [usize; 3],
    lines: OnceCell<LineIndex<'a>>,
}

impl<'a> CheckedFile<'a> {
    pub fn new(shown: &'a Path, analysis: &'a Analysis, manner: ReportOptions) -> Self {
        let (mut tally, mut findings) = (Tally::default(), Vec::with_capacity(analysis.findings.len()));
        (tally.files, tally.levels) = (1, analysis.levels.len());
        for finding in &analysis.findings {
            tally.unchecked += usize::from(finding.lint.code == lint::UNCHECKED_SOLUTION);
            if Some(finding.severity) >= manner.min_severity {
                tally.add(Count { lint: finding.lint, weight: FindingRank::of(finding), findings: 1 });
                findings.push(finding);
            } else {
                tally.hidden += 1;
                tally.hidden_failing += usize::from(finding.fails);
            }
        }
        Self {
            shown,
            rooted: None,
            analysis,
            manner,
            findings,
            fixable: Vec::new(),
            tally,
            mild_so_far: [0; 3],
            lines: OnceCell::new(),
        }
    }

    /// Fills `fixable`. That means building each fix, which is slow, so only the human format does it.
    pub fn try_safe_fixes(&mut self) {
        self.fixable =
            self.findings.iter().map(|finding| self.analysis.safe_edits(finding).is_some()).collect();
        self.tally.fixable = self.fixable.iter().filter(|&&is_fixable| is_fixable).count();
    }

    /// CI services find a file by its path from the root of the repository.
    pub fn path_from_root(&self) -> PathBuf {
        self.rooted.map_or_else(|| self.shown.to_owned(), |(root, path)| paths::relative(root, path))
    }

    pub fn lines(&self) -> &LineIndex<'a> {
        self.lines.get_or_init(|| LineIndex::new(self.analysis.text(), Unit::Char))
    }

    /// The start and the end of a span, counting from 1, with columns in characters.
    pub fn range(&self, span: Span) -> [LineColumn; 2] {
        self.lines().range_from_one(span)
    }

    /// `path:line:column`, or the path alone for a binary file.
    pub fn place(&self, finding: &LocatedFinding) -> String {
        let path = paths::shown(self.shown);
        match finding.span.map(|span| self.range(span)) {
            Some([start, _]) => format!("{path}:{}:{}", start.line, start.column),
            None => path,
        }
    }

    /// Which level and tile a finding is about, where its place in the file does not say.
    pub fn whereabouts(&self, finding: &LocatedFinding) -> Option<String> {
        let level =
            self.analysis.level_of(finding).filter(|_| self.analysis.is_set || finding.span.is_none())?;
        let tile = finding
            .main_cell(Some(level))
            .map(|cell| format!("tile {}", level.notes.as_typed(&level.book.board, cell)));
        let parts: Vec<String> = self.analysis.title_of(level).into_iter().chain(tile).collect();
        (!parts.is_empty()).then(|| parts.join(", "))
    }

    pub fn message_with_whereabouts(&self, finding: &LocatedFinding) -> String {
        self.whereabouts(finding)
            .map_or_else(|| finding.message.clone(), |place| format!("{} [{place}]", finding.message))
    }
}
