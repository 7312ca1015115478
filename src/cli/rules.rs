//! `babalint rules`.

use std::path::PathBuf;

use clap::{Args, ValueEnum};

use super::context::Reading;
use super::inspect::{each_level, heading};
use super::json;
use super::outcome::{Failure, Outcome};
use super::output::{self, Paint};
use crate::analysis::{Analysis, CompiledLevel, Depth};
use crate::project::Candidate;
use crate::text::escape;

/// Print the rules that levels spell
#[derive(Args)]
#[command(after_help = "\
Examples:
  babalint rules levels/first.json
  babalint rules --format json levels/")]
pub struct Rules {
    /// Files and folders; - reads standard input [default: .]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// How to print rules
    #[arg(long, default_value = "human")]
    format: RulesFormat,
    #[command(flatten)]
    reading: Reading,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum RulesFormat {
    #[value(alias = "text", alias = "concise")]
    Human,
    Json,
}

impl Rules {
    pub fn run(&self) -> Result<Outcome, Failure> {
        if self.format == RulesFormat::Json {
            let entry = |file: &Candidate, _: &Analysis, level: &CompiledLevel| {
                escape::to_json(&level.rules_entry(&file.shown))
            };
            let (entries, outcome) = each_level(&self.paths, &self.reading, Depth::Rules, entry)?;
            output::print_all(json::array(entries))?;
            return Ok(outcome);
        }
        let paint = Paint::for_stdout();
        let named = |file: &Candidate, analysis: &Analysis, level: &CompiledLevel| {
            (heading(paint, file, analysis, level), level.book.rule_texts())
        };
        let (levels, outcome) = each_level(&self.paths, &self.reading, Depth::Rules, named)?;
        let groups = levels.iter().enumerate().map(|(index, (heading, rules))| {
            let (mut text, indent) = match levels.len() {
                1 => (String::new(), ""),
                _ => (format!("{}{heading}\n", if index == 0 { "" } else { "\n" }), "  "),
            };
            text.extend(rules.iter().map(|rule| format!("{indent}{}\n", escape::plain(rule))));
            text
        });
        output::print_all(groups)?;
        Ok(outcome)
    }
}
