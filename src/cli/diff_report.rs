//! Prints the result of `babalint diff`.

use clap::ValueEnum;
use serde::Serialize;

use super::output::{self, BAD, BOLD, GOOD, Paint};
use super::{inspect, json};
use crate::analysis::difference::{Difference, Status};
use crate::text::{escape, phrase};

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum DiffFormat {
    #[value(alias = "human")]
    Text,
    Json,
    Markdown,
}

#[derive(Serialize)]
pub struct Entry {
    pub path: String,
    #[serde(flatten)]
    pub difference: Difference,
}

impl Entry {
    fn name(&self) -> String {
        inspect::name_of(self.path.as_ref(), self.difference.title.clone())
    }

    fn status(&self) -> &'static str {
        match self.difference.status {
            Status::Added => " (new)",
            Status::Removed => " (removed)",
            Status::Unreadable => " (cannot be read)",
            Status::Changed => "",
        }
    }

    /// Each change as a line of a diff, with whether it is a gain.
    fn lines(&self) -> impl Iterator<Item = (bool, String)> {
        let Difference { gained, lost, cancelled, restored, .. } = &self.difference;
        let line = |is_gain: bool, rule: &str, note: &str| {
            (is_gain, format!("{} {}{note}", if is_gain { '+' } else { '-' }, escape::plain(rule)))
        };
        let is_in = |rules: &[String], rule| rules.binary_search(rule).is_ok();
        let lost = lost.iter().map(move |rule| line(false, rule, ""));
        let new = gained
            .iter()
            .map(move |rule| line(true, rule, if is_in(cancelled, rule) { " (cancelled)" } else { "" }));
        let overruled = cancelled
            .iter()
            .filter(move |rule| !is_in(gained, rule))
            .map(move |rule| line(false, rule, " (now cancelled)"));
        lost.chain(new)
            .chain(overruled)
            .chain(restored.iter().map(move |rule| line(true, rule, " (no longer cancelled)")))
    }
}

pub fn print(format: DiffFormat, entries: Vec<Entry>) -> Result<(), String> {
    let paint = Paint::for_stdout();
    let text = |entry: &Entry| {
        let lines = entry
            .lines()
            .map(|(is_gain, line)| format!("  {}\n", paint.with(if is_gain { GOOD } else { BAD }, line)));
        format!("{}{}\n{}\n", paint.with(BOLD, entry.name()), entry.status(), lines.collect::<String>())
    };
    let markdown = |entry: &Entry| {
        let lines: Vec<_> = entry.lines().map(|(_, line)| line).collect();
        format!(
            "**{}**{}\n\n{}\n\n",
            escape::code_span(&entry.name()),
            entry.status(),
            escape::code_block("diff", &lines.join("\n"))
        )
    };
    match format {
        DiffFormat::Json => output::print_all(json::array(entries.iter().map(escape::to_json))),
        DiffFormat::Text => output::print_all(entries.iter().map(text).chain([summary(&entries)])),
        DiffFormat::Markdown => output::print_all(entries.iter().map(markdown).chain([summary(&entries)])),
    }
}

fn summary(entries: &[Entry]) -> String {
    if entries.is_empty() {
        return "No rule changed.\n".into();
    }
    let total = |of: fn(&Difference) -> &Vec<String>| {
        entries.iter().map(|entry| of(&entry.difference).len()).sum::<usize>()
    };
    let (gained, lost) = (total(|difference| &difference.gained), total(|difference| &difference.lost));
    format!(
        "{} changed: {} gained, {lost} lost.\n",
        phrase::count(entries.len(), "level"),
        phrase::count(gained, "rule")
    )
}
