//! The output formats of `solve`.

use std::path::Path;

use clap::ValueEnum;
use serde_json::json;

use super::job::Entry;
use crate::analysis::solving::Expected;
use crate::cli::json;
use crate::cli::output::{BAD, BOLD, DIM, GOOD, Paint, severity_style};
use crate::cli::report::{github, junit};
use crate::engine::write_moves;
use crate::project::paths;
use crate::settings::Severity;
use crate::text::{LineIndex, Position, Unit, escape, phrase};

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum SolveFormat {
    Human,
    Json,
    Github,
    Junit,
}

/// The labels, the best first.
const LABELS: [&str; 6] = ["solved", "undecided", "unplayed", "shortcut", "broken", "unwinnable"];

/// The verdict, and then whatever else the author should know.
fn sentences(entry: &Entry) -> Vec<String> {
    let solved = &entry.solved;
    let mut verdict = solved.summary();
    match &solved.win {
        Some(win) if solved.is_found => verdict += &format!(": {}", write_moves(win)),
        Some(_) => verdict += " (stored)",
        None => {}
    }
    let mut sentences = vec![verdict];
    sentences.extend(solved.stored.trouble());
    sentences.extend(entry.job.level.notes.unusable.iter().map(ToString::to_string));
    sentences.extend(solved.expectations.iter().map(Expected::summary));
    if let (Some(comparison), Some(win)) = (&solved.comparison, &solved.win) {
        sentences.extend(comparison.remarks(win.len()));
    }
    sentences
}

/// `width` is that of the longest name.
pub fn human(entry: &Entry, width: usize, paint: Paint) -> String {
    let style = match (entry.fails(), entry.is_solved()) {
        (true, _) => BAD.bold(),
        (false, true) => GOOD,
        (false, false) => severity_style(Severity::Warning),
    };
    let (label, name) = (format!("{:10}", entry.label()), format!("{:width$}", entry.job.name()));
    let mut sentences = sentences(entry).into_iter();
    let verdict = sentences.next().unwrap_or_default();
    let mut text = format!("{} {}  {verdict}\n", paint.with(style, label), paint.with(BOLD, name));
    let note_style = if entry.fails() { anstyle::Style::new() } else { DIM };
    text.extend(sentences.map(|note| format!("{:13}{}\n", "", paint.with(note_style, note))));
    text
}

pub fn summary(entries: &[Entry], skipped: usize) -> String {
    let counted = |label| {
        let count = entries.iter().filter(|entry| entry.label() == label).count();
        let words = match label {
            "shortcut" => "with a shortcut",
            "broken" => "with a broken solution",
            label => label,
        };
        (count > 0).then(|| format!("{} {words}", phrase::thousands(count)))
    };
    let mut counts: Vec<String> = LABELS.into_iter().filter_map(counted).collect();
    counts.extend((skipped > 0).then(|| format!("{} skipped", phrase::thousands(skipped))));
    let levels = phrase::count(entries.len() + skipped, "level");
    if counts.is_empty() { format!("{levels}.\n") } else { format!("{levels}: {}.\n", counts.join(", ")) }
}

pub fn json(entries: &[Entry]) -> Vec<String> {
    json::array(entries.iter().map(|Entry { job, solved, is_written, .. }| {
        let unmet = solved
            .unmet()
            .map(|(expected, win)| json!({"expect": expected.name(), "moves": write_moves(win)}));
        let proved = solved.expectations.iter().filter(|expected| expected.is_proved).map(Expected::name);
        escape::to_json(&json!({
            "path": job.file.shown.to_string_lossy(),
            "level": job.level.index,
            "status": solved.status.name(),
            "stored": solved.stored.name(),
            "moves": solved.win.as_deref().map(write_moves),
            "shortest": solved.is_shortest,
            "states": solved.states,
            "unmet": Vec::from_iter(unmet),
            "proved": Vec::from_iter(proved),
            "chance": solved.involves_chance(),
            "written": is_written,
        }))
    }))
}

/// An error for each level that fails, and then a notice for each that is left open.
pub fn github(entries: &[Entry], root: &Path) -> Vec<String> {
    let (mut errors, mut notices) = (Vec::new(), Vec::new());
    for file in entries.chunk_by(|a, b| std::ptr::eq(a.job.file, b.job.file)) {
        let job = file[0].job;
        let (path, lines) =
            (paths::relative(root, &job.file.settings.path), LineIndex::new(job.analysis.text(), Unit::Char));
        for entry in file.iter().filter(|entry| !entry.is_solved()) {
            let map = &entry.job.level.map;
            let key = match entry.label() {
                "broken" => map.solution,
                "shortcut" => map.expect,
                _ => None,
            };
            let span = job.analysis.source.as_ref().map(|_| key.unwrap_or(map.anchor));
            let range = span.map(|span| {
                [span.start(), span.end()].map(|offset| {
                    let Position { line, column } = lines.position(offset);
                    Position { line: line + 1, column: column + 1 }
                })
            });
            let message = format!("{}: {}", entry.job.name(), sentences(entry).join("\n"));
            let (severity, list) =
                if entry.fails() { (Severity::Error, &mut errors) } else { (Severity::Info, &mut notices) };
            list.push(github::annotation(severity, &path, range, entry.label(), &message));
        }
    }
    [errors, notices].concat()
}

/// A suite for each file, and a test case for each level.
pub fn junit(entries: &[Entry]) -> Vec<String> {
    let case = |entry: &Entry| {
        let sentences = sentences(entry);
        junit::Case {
            name: format!("solve {}", entry.job.name()),
            failure: entry.fails().then_some(entry.label()),
            message: sentences.join("; "),
            text: format!("{}: {}", entry.label(), sentences.join("; ")),
        }
    };
    let files = entries.chunk_by(|a, b| std::ptr::eq(a.job.file, b.job.file));
    junit::document(files.map(|file| {
        junit::suite(&paths::shown(&file[0].job.file.shown), &Vec::from_iter(file.iter().map(case)))
    }))
}
