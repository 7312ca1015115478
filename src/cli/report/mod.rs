//! The output formats of `check`. Each file's part is written by the thread that checked it.

pub mod concise;
mod excerpt;
mod github;
mod human;
mod json;
mod junit;
mod sarif;

use std::cell::OnceCell;
use std::path::Path;

use clap::ValueEnum;

use super::output::{self, Paint};
use crate::analysis::{Analysis, LocatedFinding};
use crate::project::{Candidate, paths};
use crate::settings::Severity;
use crate::text::{LineIndex, Position, Span, Unit};

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Human,
    Concise,
    Json,
    Github,
    Sarif,
    Junit,
}

pub struct Reporter<'a> {
    format: Format,
    paint: Paint,
    to_stderr: bool,
    /// CI services find a file by its path from the root of the repository.
    root: &'a Path,
}

/// One file's share of the output.
pub struct Part {
    text: String,
    tally: Tally,
}

#[derive(Clone, Copy, Default)]
struct Tally {
    files: usize,
    levels: usize,
    /// By severity, from info up.
    findings: [usize; 3],
    fixable: usize,
    /// Findings at or above `--fail-on`.
    failing: usize,
}

/// A file whose findings are being written.
struct Subject<'a> {
    shown: &'a Path,
    analysis: &'a Analysis,
    lines: OnceCell<LineIndex<'a>>,
}

impl<'a> Subject<'a> {
    fn new(shown: &'a Path, analysis: &'a Analysis) -> Self {
        Self { shown, analysis, lines: OnceCell::new() }
    }

    fn lines(&self) -> &LineIndex<'a> {
        self.lines.get_or_init(|| LineIndex::new(self.analysis.text(), Unit::Char))
    }

    /// The start and the end of a span, counting from 1, with columns in characters.
    fn range(&self, span: Span) -> [Position; 2] {
        [span.start(), span.end()].map(|offset| {
            let Position { line, column } = self.lines().position(offset);
            Position { line: line + 1, column: column + 1 }
        })
    }

    /// `path:line:column`, or the path alone for a binary file.
    fn place(&self, finding: &LocatedFinding) -> String {
        let path = paths::shown(self.shown);
        match finding.span.map(|span| self.range(span)) {
            Some([start, _]) => format!("{path}:{}:{}", start.line, start.column),
            None => path,
        }
    }

    /// Which level and tile a finding is about, where its place in the file does not say.
    fn whereabouts(&self, finding: &LocatedFinding) -> Option<String> {
        let level =
            self.analysis.level_of(finding).filter(|_| self.analysis.is_set || finding.span.is_none())?;
        let tile = finding.main_cell(Some(level)).map(|cell| format!("tile {cell}"));
        let parts: Vec<String> = self.analysis.title_of(level).into_iter().chain(tile).collect();
        (!parts.is_empty()).then(|| parts.join(", "))
    }

    fn message_with_whereabouts(&self, finding: &LocatedFinding) -> String {
        self.whereabouts(finding)
            .map_or_else(|| finding.message.clone(), |place| format!("{} [{place}]", finding.message))
    }
}

impl<'a> Reporter<'a> {
    pub fn new(format: Format, cwd: &'a Path, to_stderr: bool) -> Self {
        let paint = if to_stderr { Paint::for_stderr() } else { Paint::for_stdout() };
        Self { format, paint, to_stderr, root: paths::repository_root(cwd).unwrap_or(cwd) }
    }

    /// Whether the output is one document, which a script expects even when it is empty.
    pub fn is_document(&self) -> bool {
        matches!(self.format, Format::Json | Format::Sarif | Format::Junit)
    }

    pub fn part(&self, file: &Candidate, analysis: &Analysis) -> Part {
        let mut tally = Tally { files: 1, levels: analysis.levels.len(), ..Tally::default() };
        for finding in &analysis.findings {
            tally.findings[finding.severity as usize] += 1;
            tally.fixable += usize::from(analysis.safe_edits(finding).is_some());
            tally.failing += usize::from(finding.fails);
        }
        let subject = Subject::new(&file.shown, analysis);
        let from_root = || paths::relative(self.root, &file.settings.path);
        let text = match self.format {
            Format::Junit => junit::suite(&subject),
            _ if analysis.findings.is_empty() => String::new(),
            Format::Human => human::findings(&subject, self.paint),
            Format::Concise => concise::lines(&subject, analysis.findings.iter(), self.paint),
            Format::Json => json::entries(&subject),
            Format::Github => github::annotations(&subject, &from_root()),
            Format::Sarif => sarif::results(&subject, &from_root()),
        };
        Part { text, tally }
    }

    /// `notes` says what was fixed or marked.
    pub fn print(&self, parts: Vec<Part>, notes: &str) -> Result<(), String> {
        let tally = parts.iter().fold(Tally::default(), |sum, part| sum.plus(part.tally));
        let mut texts: Vec<String> =
            parts.into_iter().map(|part| part.text).filter(|text| !text.is_empty()).collect();
        match self.format {
            Format::Human => texts.push(human::summary(tally, notes, self.paint)),
            Format::Concise | Format::Github => {}
            Format::Json => texts = json_array(texts),
            Format::Sarif => texts = sarif::log(texts),
            Format::Junit => texts = junit::document(texts, tally),
        }
        if self.format != Format::Human {
            output::log(notes);
        }
        if self.to_stderr {
            output::log(&texts.concat());
            return Ok(());
        }
        output::print_all(texts)
    }
}

impl Part {
    pub fn fails(&self) -> bool {
        self.tally.failing > 0
    }
}

impl Tally {
    fn plus(self, other: Tally) -> Tally {
        Tally {
            files: self.files + other.files,
            levels: self.levels + other.levels,
            findings: std::array::from_fn(|index| self.findings[index] + other.findings[index]),
            fixable: self.fixable + other.fixable,
            failing: self.failing + other.failing,
        }
    }

    fn of(self, severity: Severity) -> usize {
        self.findings[severity as usize]
    }
}

/// `set.json: level 3, "Swamp"`, or the path alone.
pub fn name_of(path: &Path, title: Option<String>) -> String {
    title.map_or_else(|| paths::shown(path), |title| format!("{}: {title}", paths::shown(path)))
}

const BETWEEN_ENTRIES: &str = ",\n  ";

/// The pieces of a JSON array with one entry a line.
pub fn json_array(entries: Vec<String>) -> Vec<String> {
    let end = if entries.is_empty() { "[]\n" } else { "\n]\n" };
    let led = entries
        .into_iter()
        .enumerate()
        .flat_map(|(index, entry)| [if index == 0 { "[\n  " } else { BETWEEN_ENTRIES }.to_owned(), entry]);
    led.chain([end.to_owned()]).collect()
}

/// Several entries of a JSON array, joined as `json_array` would join them.
fn join_entries(entries: impl Iterator<Item = impl serde::Serialize>) -> String {
    let mut text = Vec::new();
    for (index, entry) in entries.enumerate() {
        text.extend_from_slice(if index == 0 { b"" } else { BETWEEN_ENTRIES.as_bytes() });
        serde_json::to_writer(&mut text, &entry).expect("plain data can be written to memory");
    }
    String::from_utf8(text).expect("JSON is UTF-8")
}
