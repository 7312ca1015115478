//! Findings as a compiler shows them: the message, the source, and a picture of the tiles.

use std::fmt::Write;

use foldhash::HashMap;

use super::excerpt::Excerpt;
use super::{Subject, Tally};
use crate::analysis::LocatedFinding;
use crate::cli::output::{BOLD, GOOD, GUTTER, Paint, severity_style};
use crate::project::paths;
use crate::render::SceneBuilder;
use crate::settings::Severity;
use crate::text::phrase;

pub(super) fn findings(subject: &Subject, paint: Paint) -> String {
    let (shown, left_out) = subject.analysis.shown_findings();
    let mut builders = HashMap::default();
    let mut text = String::with_capacity(512 * shown.len());
    for finding in shown {
        let level = subject.analysis.level_of(finding);
        let scenes =
            level.map(|level| &*builders.entry(level.index).or_insert_with(|| SceneBuilder::new(level)));
        write_finding(&mut text, subject, finding, scenes, paint).expect("a string takes any text");
    }
    if left_out > 0 {
        let more = phrase::count(left_out, "more finding");
        text +=
            &format!("… and {more} in {}; `--format concise` lists all.\n\n", paths::shown(subject.shown));
    }
    text
}

fn write_finding(
    text: &mut String,
    subject: &Subject,
    finding: &LocatedFinding,
    scenes: Option<&SceneBuilder>,
    paint: Paint,
) -> std::fmt::Result {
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
    if let Some(scene) = scenes.and_then(|scenes| scenes.of_finding(finding)) {
        paint.scene(&scene, &format!("{bar}  "), text);
    }
    if let Some(fix) =
        finding.fixes.iter().find(|fix| fix.safe).filter(|_| subject.analysis.safe_edits(finding).is_some())
    {
        writeln!(text, "{indent} {} {}: {}", paint.with(GUTTER, '='), paint.with(BOLD, "--fix"), fix.title)?;
    }
    writeln!(text)
}

pub(super) fn summary(tally: Tally, notes: &str, paint: Paint) -> String {
    let counts: Vec<String> = Severity::WORST_FIRST
        .into_iter()
        .filter(|&severity| tally.of(severity) > 0)
        .map(|severity| {
            paint
                .with(severity_style(severity), phrase::count(tally.of(severity), severity.name()))
                .to_string()
        })
        .collect();
    let (levels, files) = (phrase::count(tally.levels, "level"), phrase::count(tally.files, "file"));
    let checked = match tally.levels {
        count if count == tally.files => levels,
        0 => files,
        _ => format!("{levels} in {files}"),
    };
    let found = if counts.is_empty() { paint.with(GOOD, "all clean").to_string() } else { counts.join(", ") };
    let fixable = if tally.fixable > 0 {
        format!(" ({} fixable with --fix)", phrase::thousands(tally.fixable))
    } else {
        String::new()
    };
    format!("{notes}Checked {checked}: {found}{fixable}.\n")
}
