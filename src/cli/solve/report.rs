//! The output formats of `solve`.

use std::path::Path;

use clap::ValueEnum;
use serde_json::json;

use super::result::{Label, LevelResult};
use crate::analysis::solving::Shortcut;
use crate::cli::inspect::key_findings_json;
use crate::cli::json;
use crate::cli::output::{BAD, BOLD, DIM, GOOD, Paint, severity_style};
use crate::cli::report::{github, junit};
use crate::cli::searching::DamagedFile;
use crate::engine::write_moves;
use crate::format::keys::values;
use crate::project::paths;
use crate::settings::Severity;
use crate::text::{LineIndex, Unit, escape, phrase};

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum SolveFormat {
    Human,
    Json,
    Github,
    Junit,
}

/// The verdict, and then whatever else the author should know.
fn sentences(entry: &LevelResult) -> Vec<String> {
    let solved = &entry.solved;
    let mut verdict = solved.summary();
    match &solved.win {
        Some(win) if win.is_empty() && solved.after > 0 => {}
        Some(win) if solved.is_found => verdict += &format!(": {}", write_moves(win)),
        Some(_) => verdict += " (stored)",
        None => {}
    }
    let mut sentences = match solved.stored.trouble() {
        Some(trouble) if entry.label() == Label::Broken && solved.win.is_some() => {
            vec![trouble, format!("another way {verdict}")]
        }
        trouble => [verdict].into_iter().chain(trouble).collect(),
    };
    sentences
        .extend(entry.key_findings().map(|finding| format!("{}: {}", finding.lint.code, finding.message)));
    sentences.extend(solved.expectation_summaries());
    sentences.extend(solved.guard.iter().flat_map(|guard| guard.summaries()));
    if let (Some(comparison), Some(win)) = (&solved.comparison, &solved.win) {
        sentences.extend(comparison.remarks(win.len()));
    }
    sentences
}

/// `width` is that of the longest name.
pub fn human(entry: &LevelResult, width: usize, paint: Paint) -> String {
    let style = match (entry.fails(), entry.is_solved()) {
        (true, _) => BAD.bold(),
        (false, true) => GOOD,
        (false, false) => severity_style(Severity::Warning),
    };
    let (label, name) = (format!("{:10}", entry.label().name()), format!("{:width$}", entry.job.name()));
    let mut sentences = sentences(entry).into_iter();
    let verdict = sentences.next().unwrap_or_default();
    let mut text = format!("{} {}  {verdict}\n", paint.with(style, label), paint.with(BOLD, name));
    let note_style = if entry.fails() { anstyle::Style::new() } else { DIM };
    text.extend(sentences.map(|note| format!("{:13}{}\n", "", paint.with(note_style, note))));
    text
}

/// What to do about a level that fails, if the change was meant.
pub fn advice(entries: &[LevelResult], is_accepting: bool) -> String {
    let can_accept = |entry: &LevelResult| {
        matches!(entry.label(), Label::Broken | Label::Shortcut) && entry.solved.win.is_some()
    };
    match !is_accepting && entries.iter().any(can_accept) {
        true => "If the change was meant, `babalint solve --accept` renews the solution and the `expect`.\n"
            .into(),
        false => String::new(),
    }
}

pub fn summary(entries: &[LevelResult], skipped: usize) -> String {
    let mut labels: Vec<Label> = entries.iter().map(LevelResult::label).collect();
    labels.sort_unstable();
    let counted = |same: &[Label]| {
        let words = match same[0] {
            Label::Shortcut => "with a shortcut",
            Label::Broken => "with a broken solution",
            label => label.name(),
        };
        format!("{} {words}", phrase::thousands(same.len()))
    };
    let mut counts: Vec<String> = labels.chunk_by(Label::eq).map(counted).collect();
    let with_findings = entries.iter().filter(|entry| entry.key_findings().next().is_some()).count();
    counts.extend(
        (with_findings > 0).then(|| format!("{} with a key to mend", phrase::thousands(with_findings))),
    );
    let replayed = entries.iter().filter(|entry| entry.solved.is_replay_only).count();
    counts.extend(
        (replayed > 0).then(|| format!("{} unchanged and not searched", phrase::thousands(replayed))),
    );
    counts.extend((skipped > 0).then(|| format!("{} skipped", phrase::thousands(skipped))));
    let levels = phrase::count(entries.len() + skipped, "level");
    if counts.is_empty() { format!("{levels}.\n") } else { format!("{levels}: {}.\n", counts.join(", ")) }
}

pub fn json(entries: &[LevelResult]) -> Vec<String> {
    json::array(entries.iter().map(|entry @ LevelResult { job, solved, .. }| {
        let unmet = solved
            .unmet()
            .map(|(expected, win)| json!({"expect": expected.requirement.name(), "moves": write_moves(&win.moves)}));
        let proved = solved.expectations.iter().filter(|expected| expected.is_proved).map(|expected| expected.requirement.name());
        let told = |win: &Shortcut| json!({"story": win.story, "moves": write_moves(&win.moves)});
        let ways_round = solved.guard.iter().flat_map(|guard| &guard.ways_round).map(told);
        escape::to_json(&json!({
            "path": job.file.shown.to_string_lossy(),
            "level": job.level.index,
            "status": solved.status.name(),
            "stored": solved.stored.name(),
            "moves": solved.win.as_deref().map(write_moves),
            "shortest": solved.is_shortest,
            "states": solved.states,
            "unmet": Vec::from_iter(unmet),
            "shortcuts": Vec::from_iter(solved.shortcuts.iter().map(told)),
            "proved": Vec::from_iter(proved),
            "chance": solved.involves_chance(),
            "written": entry.has_new_solution(),
            "new_expect": solved.update.expect.as_deref().filter(|_| entry.has_new_expect()).map(values::expect),
            "ways_round": Vec::from_iter(ways_round),
            "findings": key_findings_json(job.analysis, job.level),
        }))
    }))
}

/// An error for each level that fails, and then a notice for each that is left open.
pub fn github(entries: &[LevelResult], damaged: &[DamagedFile], root: &Path) -> Vec<String> {
    let (mut errors, mut notices) = (Vec::new(), Vec::new());
    for DamagedFile { file, analysis, fault } in damaged {
        let range = fault.span.map(|span| LineIndex::new(analysis.text(), Unit::Char).range_from_one(span));
        let message = format!("{}: {}", paths::shown(&file.shown), fault.message);
        let path = paths::relative(root, &file.settings.path);
        errors.push(github::annotation(Severity::Error, &path, range, fault.lint.code, &message));
    }
    for file in entries.chunk_by(|a, b| std::ptr::eq(a.job.file, b.job.file)) {
        let job = file[0].job;
        let (path, lines) =
            (paths::relative(root, &job.file.settings.path), LineIndex::new(job.analysis.text(), Unit::Char));
        for (job, finding) in
            file.iter().flat_map(|entry| entry.key_findings().map(move |found| (entry.job, found)))
        {
            let (range, message) = (
                finding.span.map(|span| lines.range_from_one(span)),
                format!("{}: {}", job.name(), finding.message),
            );
            errors.push(github::annotation(finding.severity, &path, range, finding.lint.code, &message));
        }
        for entry in
            file.iter().filter(|entry| !entry.is_solved() && (entry.fails() || !entry.solved.is_replay_only))
        {
            let map = &entry.job.level.map;
            let key = match entry.label() {
                Label::Broken => map.solution,
                Label::Shortcut => map.expect,
                _ => None,
            };
            let span = job.analysis.source.as_ref().map(|_| key.unwrap_or(map.anchor));
            let range = span.map(|span| lines.range_from_one(span));
            let message = format!("{}: {}", entry.job.name(), sentences(entry).join("\n"));
            let (severity, list) =
                if entry.fails() { (Severity::Error, &mut errors) } else { (Severity::Info, &mut notices) };
            list.push(github::annotation(severity, &path, range, entry.label().name(), &message));
        }
    }
    [errors, notices].concat()
}

/// A suite for each file, and a test case for each level.
pub fn junit(entries: &[LevelResult], damaged: &[DamagedFile], is_complete: bool) -> Vec<String> {
    let case = |entry: &LevelResult| {
        let sentences = sentences(entry);
        junit::Case {
            name: format!("solve {}", entry.job.name()),
            failure: entry.fails().then(|| match entry.key_findings().next() {
                Some(finding) if entry.is_solved() => finding.lint.code,
                _ => entry.label().name(),
            }),
            message: sentences.join("; "),
            text: format!("{}: {}", entry.label().name(), sentences.join("; ")),
        }
    };
    let files = entries.chunk_by(|a, b| std::ptr::eq(a.job.file, b.job.file));
    let solved = files.map(|file| {
        junit::suite(&paths::shown(&file[0].job.file.shown), &Vec::from_iter(file.iter().map(case)))
    });
    let unread = damaged.iter().map(|DamagedFile { file, fault, .. }| {
        let (path, message) = (paths::shown(&file.shown), fault.message.clone());
        let (name, text) = (format!("read {path}"), format!("{path}: {message}"));
        junit::suite(&path, &[junit::Case { name, failure: Some(fault.lint.code), message, text }])
    });
    junit::document(unread.chain(solved).chain((!is_complete).then(junit::incomplete)))
}
