//! The flags of `export`, and the reading of its levels.

use std::path::PathBuf;

use clap::{Args, ValueEnum};

use super::plan::Source;
use super::{game, html};
use crate::analysis::Depth;
use crate::cli::context::{ReadFlags, no_level_found};
use crate::cli::inspect::each_file;
use crate::cli::outcome::{CommandResult, ExitStatus};
use crate::cli::output;
use crate::text::phrase;

const MAX_LEVELS: usize = 1000;

/// Write levels for others to play
#[derive(Args)]
#[command(after_help = "\
Examples:
  babalint export --to html --out pack.html levels
  babalint export --to game --out exported levels")]
pub struct ExportArgs {
    /// Files and folders, in the order to play them [default: .]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Where the levels will be played
    #[arg(long, value_enum, value_name = "TARGET")]
    to: Target,
    /// The file to write for html, or the folder for game
    #[arg(long, value_name = "PATH")]
    out: PathBuf,
    /// For html: let players ask for hints, which puts your solutions into the file
    #[arg(long)]
    hints: bool,
    /// For html: the pack's title; the default is the name of the file
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    /// Replace files that exist
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    reading: ReadFlags,
}

#[derive(Clone, Copy, ValueEnum)]
enum Target {
    /// One file that plays in a browser
    Html,
    /// The files of Baba Is You
    Game,
}

impl ExportArgs {
    pub fn run(&self) -> CommandResult {
        if matches!(self.to, Target::Game) && (self.hints || self.title.is_some()) {
            return Err(String::from("--hints and --title are for --to html").into());
        }
        let (mut sources, outcome) = each_file(&self.paths, &self.reading, Depth::Keys, |file, analysis| {
            Source { file: file.clone(), analysis }
        })?;
        // A pack with a part missing would pass for a whole one.
        if outcome != ExitStatus::Clean {
            output::log("Nothing was written.\n");
            return Ok(outcome);
        }
        sources.retain(|source| !source.is_earlier_export(&self.out));
        match sources.iter().map(|source| source.analysis.levels.len()).sum() {
            0 => return Err(no_level_found(&self.paths)),
            1..=MAX_LEVELS => {}
            count => {
                let (count, limit) = (phrase::thousands(count), phrase::thousands(MAX_LEVELS));
                return Err(format!("there are {count} levels, and one export takes at most {limit}").into());
            }
        }
        let plan = match self.to {
            Target::Html => html::plan(&sources, &self.out, self.title.as_deref(), self.hints)?,
            Target::Game => game::plan(&sources, &self.out)?,
        };
        plan.carry_out(&sources, self.force)
    }
}
