//! `babalint rules`.

use std::path::PathBuf;

use clap::{Args, ValueEnum};
use serde_json::json;

use super::context::ReadFlags;
use super::inspect::{each_level, name_of};
use super::json;
use super::outcome::CommandResult;
use super::output::{self, BOLD, Paint};
use crate::analysis::{Analysis, CompiledLevel, Depth};
use crate::project::Candidate;
use crate::text::escape;

/// Print the rules that levels spell
#[derive(Args)]
#[command(after_help = "\
Examples:
  babalint rules levels/first.json
  babalint rules --possible levels/first.json
  babalint rules --format json levels/")]
pub struct RulesArgs {
    /// Files and folders; - reads standard input [default: .]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Also print which rules can never be broken, and which can form
    #[arg(long)]
    possible: bool,
    /// How to print rules
    #[arg(long, default_value = "human")]
    format: RulesFormat,
    #[command(flatten)]
    reading: ReadFlags,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum RulesFormat {
    #[value(alias = "text", alias = "concise")]
    Human,
    Json,
}

impl RulesArgs {
    pub fn run(&self) -> CommandResult {
        if self.format == RulesFormat::Json {
            let entry = |file: &Candidate, _: &Analysis, level: &CompiledLevel| {
                let rules = level.rules_entry(&file.shown);
                if !self.possible {
                    return escape::to_json(&rules);
                }
                let (book, bounds) = (&level.book, level.bounds());
                let mut entry = json!(rules);
                entry["permanent"] = json!(bounds.map(|bounds| bounds.permanent(book)).unwrap_or_default());
                entry["possible"] = json!(bounds.map(|bounds| bounds.possible(book)));
                escape::to_json(&entry)
            };
            let (entries, outcome) = each_level(&self.paths, &self.reading, Depth::Rules, entry)?;
            output::print_all(json::array(entries))?;
            return Ok(outcome);
        }
        let paint = Paint::for_stdout();
        let named = |file: &Candidate, analysis: &Analysis, level: &CompiledLevel| {
            let heading = paint.with(BOLD, name_of(&file.shown, analysis.title_of(level))).to_string();
            (heading, if self.possible { with_possible(level) } else { level.book.rule_texts() })
        };
        let (levels, outcome) = each_level(&self.paths, &self.reading, Depth::Rules, named)?;
        let groups = levels.iter().enumerate().map(|(index, (heading, rules))| {
            let (mut text, indent) = match levels.len() {
                1 => (String::new(), ""),
                _ => (format!("{}{heading}\n", if index == 0 { "" } else { "\n" }), "  "),
            };
            text.extend(rules.iter().map(|rule| {
                format!("{}{}\n", if rule.is_empty() { "" } else { indent }, escape::plain(rule))
            }));
            text
        });
        output::print_all(groups)?;
        Ok(outcome)
    }
}

/// The lines for one level: its rules, and then those that can form.
fn with_possible(level: &CompiledLevel) -> Vec<String> {
    let (book, mut lines) = (&level.book, level.book.rule_texts());
    let Some(bounds) = level.bounds() else {
        lines.extend(
            ["", "No bound: any rule may form or break, as far as babalint can tell."].map(String::from),
        );
        return lines;
    };
    let permanent = bounds.permanent(book);
    lines
        .iter_mut()
        .filter(|rule| permanent.binary_search(rule).is_ok())
        .for_each(|rule| *rule += "  (permanent)");
    let new = bounds.can_form(book);
    lines
        .extend(["", if new.is_empty() { "No other rule can form." } else { "Can form:" }].map(String::from));
    lines.extend(new.iter().map(|rule| format!("  {rule}")));
    if bounds.may_have_conditions() {
        lines.truncate(lines.len() - usize::from(new.is_empty()));
        lines.push("Rules with conditions are not listed; others may form.".into());
    }
    lines
}
