//! `babalint convert`.

use std::sync::OnceLock;

use clap::{Args, ValueEnum};

use super::inspect::{OneLevel, print_one};
use super::outcome::CommandResult;
use super::output;
use crate::analysis::{Depth, convert};
use crate::format::baba;
use crate::text::phrase;

/// Print a level of any format as native JSON, or as a .baba sketch
#[derive(Args)]
#[command(after_help = "\
Examples:
  babalint convert pack/12level.l > twelve.json
  babalint convert --level 3 set.json > three.json
  babalint convert --to baba first.json > first.baba")]
pub struct ConvertArgs {
    /// The format to print
    #[arg(long, value_enum, default_value_t, value_name = "FORMAT")]
    to: ConvertFormat,
    #[command(flatten)]
    level: OneLevel,
}

#[derive(Clone, Copy, Default, ValueEnum)]
enum ConvertFormat {
    #[default]
    Json,
    Baba,
}

impl ConvertArgs {
    pub fn run(&self) -> CommandResult {
        let left_out = OnceLock::new();
        let outcome = print_one(&self.level, Depth::Keys, |file, analysis, level| match self.to {
            // A level with a part missing would pass for a whole one, so none is printed.
            _ if analysis.faults().next().is_some() => String::new(),
            ConvertFormat::Json => convert::to_native(level, &file.settings.resolve()),
            ConvertFormat::Baba => {
                let sketch = baba::write(&level.book.board);
                left_out.get_or_init(|| sketch.clone().map(|_| convert::beside_the_board(level)));
                sketch.unwrap_or_default()
            }
        })?;
        let left_out = left_out.into_inner().transpose()?.unwrap_or_default();
        if !left_out.is_empty() {
            let keys = phrase::list(&left_out, "and");
            output::warning(&format!("a sketch has no place for this level's {keys}; babalint.toml has"));
        }
        Ok(outcome)
    }
}
