//! What the commands that print what a level holds have in common.

use std::path::{Path, PathBuf};

use clap::Args;

use super::context::{Context, Reading, no_level_found};
use super::outcome::{Failure, Outcome};
use super::output::{self, BOLD, Paint};
use super::report::concise;
use crate::analysis::{Analysis, CompiledLevel, Depth};
use crate::project::{Candidate, paths};
use crate::text::phrase;

#[derive(Args)]
pub struct OneLevel {
    /// A level or a set; - reads standard input
    pub path: PathBuf,
    #[command(flatten)]
    pub reading: Reading,
}

/// Runs `work` on every level, and reports on standard error what could not be read.
pub fn each_level<T: Send>(
    named: &[PathBuf],
    reading: &Reading,
    depth: Depth,
    work: impl Fn(&Candidate, &Analysis, &CompiledLevel) -> T + Sync,
) -> Result<(Vec<T>, Outcome), Failure> {
    let context = Context { depth, ..Context::new(reading, None)? };
    let (files, mut outcome) = context.each_level(&context.inputs(named, false)?, |file, analysis| {
        let results: Vec<T> = analysis.levels.iter().map(|level| work(file, &analysis, level)).collect();
        (results, concise::faults(&file.shown, &analysis))
    });
    if files.is_empty() && outcome == Outcome::Clean {
        return Err(no_level_found(named));
    }
    for (_, faults) in files.iter().filter(|(_, faults)| !faults.is_empty()) {
        output::log(faults);
        outcome = outcome.max(Outcome::Findings);
    }
    Ok((files.into_iter().flat_map(|(results, _)| results).collect(), outcome))
}

/// `set.json: level 3, "Swamp"`, or the path alone.
pub fn name_of(path: &Path, title: Option<String>) -> String {
    title.map_or_else(|| paths::shown(path), |title| format!("{}: {title}", paths::shown(path)))
}

pub fn heading(paint: Paint, file: &Candidate, analysis: &Analysis, level: &CompiledLevel) -> String {
    paint.with(BOLD, name_of(&file.shown, analysis.title_of(level))).to_string()
}

pub fn print_one(
    arguments: &OneLevel,
    depth: Depth,
    write: impl Fn(&Candidate, &Analysis, &CompiledLevel) -> String + Sync,
) -> Result<Outcome, Failure> {
    let only = |file: &Candidate, analysis: &Analysis, level: &CompiledLevel| {
        (analysis.levels.len() == 1).then(|| write(file, analysis, level))
    };
    let (levels, outcome) =
        each_level(std::slice::from_ref(&arguments.path), &arguments.reading, depth, only)?;
    if levels.len() > 1 {
        let advice = if arguments.path.is_dir() {
            "name one file"
        } else {
            "pick one with --level N, counting from 0"
        };
        return Err(format!(
            "{} holds {}; {advice}",
            paths::shown(&arguments.path),
            phrase::count(levels.len(), "level")
        )
        .into());
    }
    output::print_all(levels.into_iter().flatten())?;
    Ok(outcome)
}
