//! The flags of `play`, and which way of playing they ask for.

use std::path::PathBuf;

use clap::{Args, ValueEnum};

use super::replays::{self, Script};
use super::{animation, interactive};
use crate::cli::boards::DrawFlags;
use crate::cli::context::ReadFlags;
use crate::cli::outcome::CommandResult;
use crate::engine::parse_moves;

/// Play a level or a pack, or replay moves
#[derive(Args)]
#[command(after_help = "\
Examples:
  babalint play first.json                   Play it with the arrow keys
  babalint play levels                       Play a whole pack, level by level
  babalint play first.json --moves r4u2      See where these moves lead
  babalint play first.json --svg > win.svg   Animate its solution
  babalint play --stored                     Replay every stored solution

Exit codes: 0 every replay wins, 1 one does not, 2 it could not be done")]
pub struct PlayArgs {
    /// Levels, sets and folders [default with --stored: .]
    #[arg(value_name = "PATH", required_unless_present_any = ["stored", "stdin_filename"])]
    paths: Vec<PathBuf>,
    /// Replay these: u, d, l, r, and w to wait; a number repeats the letter before it
    #[arg(long, conflicts_with = "stored", allow_hyphen_values = true)]
    moves: Option<String>,
    /// Store those moves as the level's solution, if they win
    #[arg(long, requires = "moves", conflicts_with = "svg")]
    write: bool,
    /// Replay each level's own solution
    #[arg(long)]
    stored: bool,
    /// How to print replays
    #[arg(long, default_value = "human", conflicts_with = "svg")]
    format: PlayFormat,
    /// Draw one replay as an animated SVG: of --moves, or else of the stored solution
    #[arg(long)]
    svg: bool,
    #[command(flatten)]
    drawing: DrawFlags,
    #[command(flatten)]
    reading: ReadFlags,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum PlayFormat {
    #[value(alias = "text")]
    Human,
    Json,
}

impl PlayArgs {
    pub fn run(&self) -> CommandResult {
        let Self { paths, reading, .. } = self;
        let script = match &self.moves {
            Some(moves) => Script::Given(parse_moves(moves).map_err(|error| format!("--moves: {error}"))?),
            None => Script::Stored,
        };
        if self.write {
            replays::store(paths, reading, &script, || self.play(&script))
        } else {
            self.play(&script)
        }
    }

    fn play(&self, script: &Script) -> CommandResult {
        let Self { paths, reading, .. } = self;
        match (self.moves.is_some() || self.stored, self.format) {
            _ if self.svg => animation::print(paths, reading, script, self.drawing.theme()),
            (true, PlayFormat::Human) => replays::print_text(paths, reading, script, self.drawing.printer()),
            (true, PlayFormat::Json) => replays::print_json(paths, reading, script),
            (false, PlayFormat::Human) => interactive::run(paths, reading, self.drawing.printer()),
            (false, PlayFormat::Json) => {
                Err("--format json reports a replay, so it needs --moves or --stored".into())
            }
        }
    }
}
