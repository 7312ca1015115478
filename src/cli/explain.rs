//! `babalint explain`.

use clap::Args;

use super::outcome::{CommandResult, ExitStatus};
use super::output::{self, BOLD, Paint};
use crate::lint;

/// Explain a lint, or list them all
#[derive(Args)]
#[command(after_help = "Example:\n  babalint explain half-sentence")]
pub struct ExplainArgs {
    /// A lint's code
    code: Option<String>,
    /// Print the whole reference as Markdown
    #[arg(long, conflicts_with = "code")]
    markdown: bool,
}

impl ExplainArgs {
    pub fn run(&self) -> CommandResult {
        let paint = Paint::for_stdout();
        let row = |lint: &&lint::Lint| {
            format!(
                "{} {:8} {}\n",
                paint.with(BOLD, format!("{:20}", lint.code)),
                lint.default_name(),
                lint.summary
            )
        };
        output::print(match &self.code {
            Some(code) => {
                let lint = lint::by_code(code).ok_or_else(|| lint::unknown_code(code))?;
                format!("{}\n\n{}", paint.with(BOLD, format!("# {code}")), lint.explanation())
            }
            None if self.markdown => lint::reference::markdown(),
            None => lint::ALL.iter().map(row).collect(),
        })?;
        Ok(ExitStatus::Clean)
    }
}
