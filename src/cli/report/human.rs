//! Findings as a compiler shows them: the message, the source, and a picture of the tiles.

use std::fmt::Write;

use foldhash::HashMap;

use super::excerpt::Excerpt;
use super::format::{Passage, ReportFormat, ReportKind, RunTotals};
use super::subject::{CheckedFile, ReportOptions};
use super::tally::{FindingRank, Tally};
use crate::analysis::LocatedFinding;
use crate::cli::boards::Printer;
use crate::cli::output::{self, BOLD, GUTTER, severity_style};
use crate::engine::Cell;
use crate::lint::Place;
use crate::project::paths;
use crate::render::{self, SceneBuilder};
use crate::text::{limits, phrase};

pub const FORMAT: ReportFormat<Vec<Passage>> =
    ReportFormat { kind: ReportKind::Prose, section: reports, render: fold };

/// Up to this many findings that do not fail the check come in full.
const FEW: usize = 10;
/// How many tiles are named where several objects have one fault.
const NAMED_TILES: usize = 8;

/// A finding, and the tiles of other objects of its kind that have the same finding.
struct FindingGroup<'a> {
    finding: &'a LocatedFinding,
    is_fixable: bool,
    repeats: Vec<Cell>,
}

fn may_fold(weight: FindingRank, manner: ReportOptions) -> bool {
    !weight.fails && manner.min_severity.is_none()
}

/// The mildest fold first, so a few warnings stay in full among many infos.
fn is_folded(weight: FindingRank, tally: &Tally, manner: ReportOptions) -> bool {
    may_fold(weight, manner)
        && tally.findings(|other| !other.fails && other.severity >= weight.severity) > FEW
}

fn reports(subject: &CheckedFile) -> Vec<Passage> {
    let mut reports = without_repeats(subject);
    reports.sort_by_key(|report| (!report.finding.fails, report.finding.urgency()));
    let unfolding =
        reports.partition_point(|report| !may_fold(FindingRank::of(report.finding), subject.manner));
    let left_out = reports.drain(unfolding.min(limits::SHOWN_FINDINGS)..unfolding);
    let left_out: usize = left_out.map(|report| 1 + report.repeats.len()).sum();

    let mut builders = HashMap::default();
    let passage = |report: &FindingGroup| {
        let level = subject.analysis.level_of(report.finding);
        let scenes =
            level.map(|level| &*builders.entry(level.index).or_insert_with(|| SceneBuilder::new(level)));
        let mut text = String::with_capacity(512);
        write_report(&mut text, subject, report, scenes).expect("a string takes any text");
        Passage { text, weight: Some(FindingRank::of(report.finding)) }
    };
    let mut passages: Vec<Passage> = reports.iter().map(passage).collect();
    if left_out > 0 {
        let (more, path) = (phrase::count(left_out, "more finding"), paths::shown(subject.shown));
        let text = format!("… and {more} in {path}; `--format concise` lists all.\n\n");
        passages.push(Passage { text, weight: None });
    }
    passages
}

fn without_repeats<'a>(subject: &CheckedFile<'a>) -> Vec<FindingGroup<'a>> {
    let (mut reports, mut first_of) = (Vec::<FindingGroup>::new(), HashMap::default());
    for (&finding, &is_fixable) in subject.findings.iter().zip(&subject.fixable) {
        // The run already has enough mild findings to fold this one, so skip drawing it.
        if may_fold(FindingRank::of(finding), subject.manner)
            && subject.mild_so_far[finding.severity as usize] > FEW
        {
            continue;
        }
        if let (Place::Object(object), [_], None, Some(level)) =
            (finding.place, &finding.objects[..], finding.gap, subject.analysis.level_of(finding))
        {
            let board = &level.book.board;
            let alike = (level.index, board.kind_id(object), finding.lint.code, &finding.message, is_fixable);
            let index = *first_of.entry(alike).or_insert(reports.len());
            if let Some(first) = reports.get_mut(index) {
                first.repeats.push(level.notes.as_typed(board, board.cell(object)));
                continue;
            }
        }
        reports.push(FindingGroup { finding, is_fixable, repeats: Vec::new() });
    }
    reports
}

fn write_report(
    text: &mut String,
    subject: &CheckedFile,
    report: &FindingGroup,
    scenes: Option<&SceneBuilder>,
) -> std::fmt::Result {
    let (finding, paint) = (report.finding, subject.manner.paint);
    let style = severity_style(finding.severity);
    let excerpt = finding.span.map(|span| Excerpt::new(subject.lines(), span));
    let number = excerpt.as_ref().map(|excerpt| (excerpt.line + 1).to_string()).unwrap_or_default();
    let indent = " ".repeat(number.len().max(1));
    let bar = format!("{indent} {}", paint.with(GUTTER, '|'));

    write!(
        text,
        "{}",
        paint.with(style, format_args!("{}[{}]", finding.severity.name(), finding.lint.code))
    )?;
    writeln!(text, ": {}", paint.with(BOLD, &finding.message))?;
    write!(text, "{indent}{} {}", paint.with(GUTTER, "-->"), subject.place(finding))?;
    text.extend(subject.whereabouts(finding).map(|place| format!(" [{place}]")));
    text.push('\n');
    if let Some(Excerpt { shown, before, underlined, .. }) = excerpt {
        writeln!(text, "{bar}\n{} {shown}", paint.with(GUTTER, format_args!("{number} |")))?;
        writeln!(text, "{bar} {:before$}{}", "", paint.with(style, "^".repeat(underlined)))?;
    } else if !finding.cells.is_empty() {
        writeln!(text, "{bar}")?;
    }
    if let Some((moment, level)) = finding.moment.as_ref().zip(subject.analysis.level_of(finding)) {
        let when = if moment.at == 0 { "At the start:".into() } else { format!("After move {}:", moment.at) };
        writeln!(text, "{bar} {when}")?;
        let scene = SceneBuilder::later(level, &moment.book).marking(&moment.cells);
        text.push_str(
            &Printer { paint, room: output::room().or_page() }.board(&scene, &format!("{bar}  ")).0,
        );
    } else if let Some(scene) = scenes.and_then(|scenes| scenes.of_finding(finding)) {
        paint.lines(&render::text::lines(&scene), &format!("{bar}  "), text);
    }
    let mut note = |label: &str, note: &str| {
        writeln!(text, "{indent} {} {}: {note}", paint.with(GUTTER, '='), paint.with(BOLD, label))
    };
    if !report.repeats.is_empty() {
        let times = format!("{} times", phrase::thousands(1 + report.repeats.len()));
        note(&times, &format!("also at {}", phrase::tiles(&report.repeats, NAMED_TILES)))?;
    }
    if let Some(fix) = finding.fixes.iter().find(|fix| fix.safe && report.is_fixable) {
        note("--fix", &fix.title)?;
    }
    writeln!(text)
}

fn fold(files: Vec<Vec<Passage>>, RunTotals { tally, manner, .. }: &RunTotals) -> Vec<String> {
    let is_folded = |weight| is_folded(weight, tally, *manner);
    let shown = files.into_iter().flatten().filter(|passage| !passage.weight.is_some_and(is_folded));
    let mut texts: Vec<String> = shown.map(|passage| passage.text).collect();
    if let Some(mildest) = tally.by_lint(is_folded).last() {
        texts.push(format!(
            "Not shown, and not failing the check:\n{}`--min-severity {}` shows them in full, and `--format concise` as one line each.\n\n",
            tally.table(is_folded, "  ", manner.paint),
            mildest.weight.severity.name()
        ));
    }
    texts
}
