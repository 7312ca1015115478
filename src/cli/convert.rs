//! `babalint convert`.

use clap::Args;

use super::inspect::{OneLevel, print_one};
use super::outcome::{Failure, Outcome};
use crate::analysis::{Depth, convert};

/// Print a level of any format as native JSON
#[derive(Args)]
#[command(after_help = "\
Examples:
  babalint convert pack/12level.l > twelve.json
  babalint convert --level 3 set.json > three.json")]
pub struct Convert {
    #[command(flatten)]
    level: OneLevel,
}

impl Convert {
    pub fn run(&self) -> Result<Outcome, Failure> {
        // A level with a part missing would pass for a whole one, so none is printed.
        print_one(&self.level, Depth::Rules, |file, analysis, level| {
            if analysis.faults().next().is_some() {
                String::new()
            } else {
                convert::to_native(level, &file.settings.resolve())
            }
        })
    }
}
