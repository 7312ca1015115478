//! Prints the result of `babalint diff`.

use std::path::Path;

use anstyle::Style;
use clap::ValueEnum;
use serde_json::json;

use super::boards;
use crate::analysis::difference::{Difference, LevelChange};
use crate::cli::boards::Printer;
use crate::cli::inspect;
use crate::cli::json;
use crate::cli::output::{self, BAD, BOLD, DIM, GOOD, Paint};
use crate::render::fit::FitOptions;
use crate::text::{escape, phrase};

/// How many rules are listed that can now form, and as many for each other such change.
const MAX_REACH_LINES: usize = 12;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum DiffFormat {
    #[value(alias = "human")]
    #[value(alias = "text")]
    Human,
    Json,
    Markdown,
}

/// One changed level, written out, with what the summary counts.
pub struct LevelDiff {
    text: String,
    gained: usize,
    lost: usize,
    breaks_solution: bool,
}

impl LevelDiff {
    pub fn new(format: DiffFormat, path: &Path, difference: &Difference) -> Self {
        let name = inspect::name_of(path, difference.title.clone());
        Self {
            text: match format {
                DiffFormat::Human => text(&name, difference),
                DiffFormat::Markdown => markdown(&name, difference),
                DiffFormat::Json => json_entry(path, difference),
            },
            gained: difference.gained.len(),
            lost: difference.lost.len(),
            breaks_solution: difference.boards.as_ref().is_some_and(|boards| boards.breaks_solution()),
        }
    }
}

fn status(difference: &Difference) -> &'static str {
    match difference.status {
        LevelChange::Added => " (new)",
        LevelChange::Removed => " (removed)",
        LevelChange::Unreadable => " (cannot be read)",
        LevelChange::Changed => "",
    }
}

/// Each change as a line of a diff.
fn lines(difference: &Difference) -> Vec<String> {
    let Difference { gained, lost, cancelled, restored, .. } = difference;
    let line = |sign: char, rule: &str, note: &str| format!("{sign} {}{note}", escape::plain(rule));
    let is_in = |rules: &[String], rule| rules.binary_search(rule).is_ok();
    let mut lines = Vec::from_iter(lost.iter().map(|rule| line('-', rule, "")));
    lines.extend(
        gained.iter().map(|rule| line('+', rule, if is_in(cancelled, rule) { " (cancelled)" } else { "" })),
    );
    lines.extend(
        cancelled.iter().filter(|rule| !is_in(gained, rule)).map(|rule| line('-', rule, " (now cancelled)")),
    );
    lines.extend(restored.iter().map(|rule| line('+', rule, " (no longer cancelled)")));
    let reach = &difference.reach;
    for (rules, news) in [
        (&reach.now_breakable, "can now be broken"),
        (&reach.now_permanent, "can no longer be broken"),
        (&reach.now_possible, "can now form"),
        (&reach.now_impossible, "can no longer form"),
    ] {
        lines.extend(rules.iter().take(MAX_REACH_LINES).map(|rule| line('!', rule, &format!(" {news}"))));
        let rest = rules.len().saturating_sub(MAX_REACH_LINES);
        lines.extend((rest > 0).then(|| format!("! … and {} {news}", phrase::count(rest, "more rule"))));
    }
    lines.extend(
        reach.now_unbounded.then(|| "! any rule may now form or break, as far as babalint can tell".into()),
    );
    lines.extend(difference.boards.iter().flat_map(boards::lines));
    lines
}

fn text(name: &str, difference: &Difference) -> String {
    let paint = Paint::for_stdout();
    let mut text = format!("{}{}\n", paint.with(BOLD, name), status(difference));
    for line in lines(difference) {
        let style = match line.as_bytes()[0] {
            b'+' => GOOD,
            b'-' => BAD,
            _ => Style::new(),
        };
        text += &format!("  {}\n", paint.with(style, line));
    }
    if let Some(boards) = &difference.boards {
        if let Some(verdict) = boards::verdict(boards, difference.versions) {
            text += &match &boards.reason {
                Some(reason) => format!("  {}: {reason}\n", paint.with(BAD.bold(), verdict)),
                None => format!("  {}\n", paint.with(BOLD, format!("{verdict}."))),
            };
        }
        let printer = Printer { paint, room: output::room().or_page() };
        for (title, board) in boards::pictures(boards, difference.versions, printer, "  ") {
            text += &format!("\n  {}\n{board}", paint.with(DIM, title));
        }
    }
    text + "\n"
}

fn markdown(name: &str, difference: &Difference) -> String {
    let (mut text, lines) =
        (format!("**{}**{}\n\n", escape::code_span(name), status(difference)), lines(difference));
    if !lines.is_empty() || difference.boards.is_none() {
        text += &format!("{}\n\n", escape::code_block("diff", &lines.join("\n")));
    }
    if let Some(boards) = &difference.boards {
        if let Some(verdict) = boards::verdict(boards, difference.versions) {
            text += &match &boards.reason {
                Some(reason) => format!("**{verdict}:** {}\n\n", escape::code_span(reason)),
                None => format!("{verdict}.\n\n"),
            };
        }
        let printer = Printer { paint: Paint::NONE, room: FitOptions::default().or_page() };
        for (title, board) in boards::pictures(boards, difference.versions, printer, "") {
            text += &format!("{title}:\n\n{}\n\n", escape::code_block("text", &board));
        }
    }
    text
}

fn json_entry(path: &Path, difference: &Difference) -> String {
    let Difference { level, status, gained, lost, cancelled, restored, versions, .. } = difference;
    let mut entry = json!({
        "path": path.to_string_lossy(), "level": level, "status": status,
        "gained": gained, "lost": lost, "cancelled": cancelled, "restored": restored,
    });
    let boards = difference.boards.as_ref().map(|boards| boards::keys(boards, *versions));
    for added in [json!(difference.reach)].into_iter().chain(boards) {
        if let (Some(entry), serde_json::Value::Object(added)) = (entry.as_object_mut(), added) {
            entry.extend(added);
        }
    }
    escape::to_json(&entry)
}

pub fn print(format: DiffFormat, entries: Vec<LevelDiff>, with_boards: bool) -> Result<(), String> {
    let summary = summary(&entries, with_boards);
    let texts = entries.into_iter().map(|entry| entry.text);
    if format == DiffFormat::Json {
        output::print_all(json::array(texts))
    } else {
        output::print_all(texts.chain([summary]))
    }
}

fn summary(entries: &[LevelDiff], with_boards: bool) -> String {
    if entries.is_empty() {
        return if with_boards { "No level changed.\n" } else { "No rule changed.\n" }.into();
    }
    let total = |of: fn(&LevelDiff) -> usize| entries.iter().map(of).sum::<usize>();
    let (levels, gained) =
        (phrase::count(entries.len(), "level"), phrase::count(total(|entry| entry.gained), "rule"));
    let broken = match total(|entry| entry.breaks_solution.into()) {
        0 => String::new(),
        count => format!(" {} broke.", phrase::count(count, "stored solution")),
    };
    format!("{levels} changed: {gained} gained, {} lost.{broken}\n", total(|entry| entry.lost))
}
