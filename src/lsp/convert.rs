//! Converts between the protocol's types and the plain ones.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use percent_encoding::{AsciiSet, CONTROLS, percent_decode_str, utf8_percent_encode};
use tower_lsp::lsp_types::{
    Diagnostic, DiagnosticRelatedInformation, DiagnosticSeverity, DiagnosticTag, Location, NumberOrString,
    Position, Range, TextEdit, Url,
};

use super::session::Session;
use crate::analysis::{Analysis, LocatedFinding};
use crate::config::Problem;
use crate::ide::ranges::Ranges;
use crate::ide::verdict::SearchProblem;
use crate::project::{Resolver, paths};
use crate::settings::Severity;
use crate::text::{self, Edit, LineIndex, Span, Unit, escape, phrase};

const SOURCE: &str = "babalint";
const MAX_RELATED: usize = 16;
/// RFC 3986 allows none of these in a path, but `Url` leaves them as they are.
const NOT_IN_PATHS: &AsciiSet = &CONTROLS.add(b'[').add(b']').add(b'|').add(b'^').add(b'\\');

/// The URI of a file that the client has not named.
pub fn uri(path: &Path) -> Option<Url> {
    let uri = Url::from_file_path(path).ok()?;
    Url::parse(&format!("file://{}{}", uri.authority(), utf8_percent_encode(uri.path(), NOT_IN_PATHS))).ok()
}

/// The file of a URI. A drive letter is folded to one case, as clients send both.
pub fn path(uri: &Url) -> Option<PathBuf> {
    let mut uri = Some(uri.clone()).filter(|uri| uri.scheme() == "file")?;
    let drive = uri.path().get(1..).and_then(|path| {
        let (first, rest) = path.split_once('/')?;
        let first = percent_decode_str(first).decode_utf8().ok()?.to_ascii_lowercase();
        matches!(first.as_bytes(), [b'a'..=b'z', b':']).then(|| format!("/{first}/{rest}"))
    });
    if let Some(path) = drive {
        uri.set_path(&path);
    }
    uri.to_file_path().ok().map(|path| paths::absolute(Path::new(""), &path))
}

pub fn offset(text: &str, position: Position, unit: Unit) -> usize {
    text::offset_at(
        text,
        text::LineColumn { line: position.line as usize, column: position.character as usize },
        unit,
    )
}

pub fn span(text: &str, range: Range, unit: Unit) -> Span {
    let start = offset(text, range.start, unit);
    let end = if range.end == range.start { start } else { offset(text, range.end, unit) };
    Span::new(start.min(end), start.max(end))
}

/// The diagnostics of every config and word list that has any.
pub fn settings_diagnostics(resolver: &Resolver, session: &Session) -> BTreeMap<PathBuf, Vec<Diagnostic>> {
    let mistakes = resolver.problems();
    let mistakes = mistakes
        .chunk_by(|a, b| a.file.path == b.file.path)
        .map(|same| (same[0].file.path.clone(), problems(same, session)));
    let findings = resolver.configs().into_iter().filter_map(|config| {
        let path = config.file.as_ref()?.path.clone();
        let analysis = resolver.settings(path.clone()).analyse_config()?;
        let uri = uri(&path)?;
        Some((path, Converter::new(analysis.text(), session).diagnostics(&analysis, &uri, true)))
    });
    mistakes.chain(findings).collect()
}

fn problems(problems: &[Problem], session: &Session) -> Vec<Diagnostic> {
    let Some(first) = problems.first() else { return Vec::new() };
    let converter = Converter::new(first.file.text.content(), session);
    let diagnostic = |problem: &Problem| Diagnostic {
        range: converter.range(problem.span),
        severity: Some(DiagnosticSeverity::ERROR),
        source: Some(SOURCE.into()),
        message: escape::without_markdown(&problem.message),
        ..Diagnostic::default()
    };
    problems.iter().map(diagnostic).collect()
}

/// Says how many findings are not shown, if any.
pub fn left_out(count: usize) -> Option<Diagnostic> {
    (count > 0).then(|| Diagnostic {
        severity: Some(DiagnosticSeverity::INFORMATION),
        source: Some(SOURCE.into()),
        message: format!("{} not shown", phrase::count(count, "more finding")),
        ..Diagnostic::default()
    })
}

/// Turns spans of one text into ranges.
pub struct Converter<'a> {
    session: &'a Session,
    pub ranges: Ranges<'a>,
}

impl<'a> Converter<'a> {
    pub fn new(text: &'a str, session: &'a Session) -> Self {
        Self { session, ranges: Ranges::new(text, session.unit) }
    }

    pub fn lines(&self) -> &LineIndex<'a> {
        self.ranges.lines()
    }

    pub fn offset(&self, position: Position) -> usize {
        offset(self.ranges.text, position, self.session.unit)
    }

    pub fn span(&self, range: Range) -> Span {
        span(self.ranges.text, range, self.session.unit)
    }

    pub fn position(&self, offset: usize) -> Position {
        let text::LineColumn { line, column } = self.lines().position(offset);
        Position::new(line as u32, column as u32)
    }

    pub fn range(&self, span: Span) -> Range {
        Range::new(self.position(span.start()), self.position(span.end()))
    }

    pub fn edit(&self, edit: Edit) -> TextEdit {
        TextEdit::new(self.range(edit.span), edit.text)
    }

    pub fn edits(&self, edits: Vec<Edit>) -> Vec<TextEdit> {
        edits.into_iter().map(|edit| self.edit(edit)).collect()
    }

    pub fn diagnostics(&self, analysis: &Analysis, uri: &Url, with_syntax: bool) -> Vec<Diagnostic> {
        let (shown, rest) = analysis.shown_findings();
        let wanted = shown.into_iter().filter(|finding| with_syntax || !finding.lint.is_about_syntax());
        wanted.map(|finding| self.diagnostic(analysis, finding, uri)).chain(left_out(rest)).collect()
    }

    pub fn search_problem(&self, SearchProblem { span, code, message }: SearchProblem) -> Diagnostic {
        Diagnostic {
            range: self.range(span),
            severity: Some(DiagnosticSeverity::WARNING),
            code: Some(NumberOrString::String(code.into())),
            source: Some(SOURCE.into()),
            message: escape::without_markdown(&message),
            ..Diagnostic::default()
        }
    }

    /// Editors fade its text, and leave it out of their lists of problems.
    pub fn spare(&self, (span, message): (Span, String)) -> Diagnostic {
        Diagnostic {
            severity: Some(DiagnosticSeverity::HINT),
            tags: Some(vec![DiagnosticTag::UNNECESSARY]),
            ..self.search_problem(SearchProblem { span, code: "spare", message })
        }
    }

    /// Those of a finding's other places that its diagnostic links to.
    pub fn related_places(
        &self,
        analysis: &Analysis,
        finding: &LocatedFinding,
    ) -> impl Iterator<Item = (Span, String)> {
        let places = analysis.level_of(finding).into_iter().flat_map(|level| finding.related_places(level));
        places.take(if self.session.has_related_information { MAX_RELATED } else { 0 })
    }

    pub fn diagnostic(&self, analysis: &Analysis, finding: &LocatedFinding, uri: &Url) -> Diagnostic {
        let related: Vec<_> = self
            .related_places(analysis, finding)
            .map(|(span, message)| DiagnosticRelatedInformation {
                location: Location::new(uri.clone(), self.range(span)),
                message: escape::without_markdown(&message),
            })
            .collect();
        Diagnostic {
            range: self.range(finding.span.unwrap_or_default()),
            severity: Some(match finding.severity {
                Severity::Error => DiagnosticSeverity::ERROR,
                Severity::Warning => DiagnosticSeverity::WARNING,
                Severity::Info => DiagnosticSeverity::INFORMATION,
            }),
            code: Some(NumberOrString::String(finding.lint.code.into())),
            source: Some(SOURCE.into()),
            message: escape::without_markdown(&finding.message),
            related_information: Some(related).filter(|related| !related.is_empty()),
            ..Diagnostic::default()
        }
    }
}
