//! What the commands that print what a level holds have in common.

use std::path::{Path, PathBuf};

use clap::Args;

use super::context::{Context, ReadFlags, no_level_found};
use super::outcome::{CommandError, CommandResult, ExitStatus};
use super::output;
use super::report::concise;
use crate::analysis::{Analysis, CompiledLevel, Depth, LocatedFinding};
use crate::project::{Candidate, paths};
use crate::text::phrase;

#[derive(Args)]
pub struct OneLevel {
    /// A level or a set; - reads standard input
    pub path: PathBuf,
    #[command(flatten)]
    pub reading: ReadFlags,
}

/// Runs `work` on every file, and reports on standard error what could not be read.
pub fn each_file<T: Send>(
    named: &[PathBuf],
    reading: &ReadFlags,
    depth: Depth,
    work: impl Fn(&Candidate, Analysis) -> T + Sync,
) -> Result<(Vec<T>, ExitStatus), CommandError> {
    let context = Context { depth, ..Context::new(reading, None)? };
    let (files, mut outcome) = context.each_level(&context.inputs(named, false)?, |file, analysis| {
        let keys =
            if depth == Depth::Keys { concise::key_findings(&file.shown, &analysis) } else { String::new() };
        ([concise::faults(&file.shown, &analysis), keys], work(file, analysis))
    });
    if files.is_empty() && outcome == ExitStatus::Clean {
        return Err(no_level_found(named));
    }
    for ([faults, keys], _) in &files {
        output::log(&format!("{faults}{keys}"));
        outcome = outcome.max(if faults.is_empty() { ExitStatus::Clean } else { ExitStatus::Findings });
    }
    Ok((files.into_iter().map(|(_, result)| result).collect(), outcome))
}

pub fn each_level<T: Send>(
    named: &[PathBuf],
    reading: &ReadFlags,
    depth: Depth,
    work: impl Fn(&Candidate, &Analysis, &CompiledLevel) -> T + Sync,
) -> Result<(Vec<T>, ExitStatus), CommandError> {
    let (files, outcome) = each_file(named, reading, depth, |file, analysis| {
        Vec::from_iter(analysis.levels.iter().map(|level| work(file, &analysis, level)))
    })?;
    Ok((files.into_iter().flatten().collect(), outcome))
}

/// A file whose analysis holds exactly one level.
pub struct OnlyLevel {
    pub name: String,
    pub file: Candidate,
    pub analysis: Analysis,
}

/// The one level to play. None if part of it cannot be read, which has been reported.
pub fn only_level(named: &[PathBuf], reading: &ReadFlags) -> Result<Option<OnlyLevel>, CommandError> {
    let (files, outcome) = each_file(named, reading, Depth::Keys, |file, analysis| (file.clone(), analysis))?;
    only_level_of(named, files, outcome)
}

/// As `only_level`, for files that have been read.
pub fn only_level_of(
    named: &[PathBuf],
    mut files: Vec<(Candidate, Analysis)>,
    outcome: ExitStatus,
) -> Result<Option<OnlyLevel>, CommandError> {
    refuse_several(named, files.iter().map(|(_, analysis)| analysis.levels.len()).sum())?;
    files.retain(|(_, analysis)| !analysis.levels.is_empty());
    match (files.pop(), outcome) {
        (_, ExitStatus::Failed) => Err(CommandError(Vec::new())),
        (_, ExitStatus::Findings) => Ok(None),
        (None, _) => Err(no_level_found(named)),
        (Some((file, analysis)), _) => Ok(Some(OnlyLevel {
            name: name_of(&file.shown, analysis.title_of(&analysis.levels[0])),
            file,
            analysis,
        })),
    }
}

fn refuse_several(named: &[PathBuf], levels: usize) -> Result<(), String> {
    let count = phrase::count(levels, "level");
    match named {
        _ if levels <= 1 => Ok(()),
        [path] if !path.is_dir() => {
            Err(format!("{} holds {count}; pick one with --level N, counting from 0", paths::shown(path)))
        }
        [path] => Err(format!("{} holds {count}; name one file", paths::shown(path))),
        _ => Err(format!("there are {count}; name one file")),
    }
}

/// A level's `key_findings`, for the JSON of `play` and `solve`.
pub fn key_findings_json(analysis: &Analysis, level: &CompiledLevel) -> serde_json::Value {
    let entry = |finding: &LocatedFinding| serde_json::json!({"code": finding.lint.code, "severity": finding.severity, "message": finding.message});
    analysis.key_findings(level).map(entry).collect()
}

/// `set.json: level 3, "Swamp"`, or the path alone.
pub fn name_of(path: &Path, title: Option<String>) -> String {
    title.map_or_else(|| paths::shown(path), |title| format!("{}: {title}", paths::shown(path)))
}

pub fn print_one(
    arguments: &OneLevel,
    depth: Depth,
    write: impl Fn(&Candidate, &Analysis, &CompiledLevel) -> String + Sync,
) -> CommandResult {
    let only = |file: &Candidate, analysis: &Analysis, level: &CompiledLevel| {
        (analysis.levels.len() == 1).then(|| write(file, analysis, level))
    };
    let (levels, outcome) =
        each_level(std::slice::from_ref(&arguments.path), &arguments.reading, depth, only)?;
    refuse_several(std::slice::from_ref(&arguments.path), levels.len())?;
    output::print_all(levels.into_iter().flatten())?;
    Ok(outcome)
}
