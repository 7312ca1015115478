//! `babalint lsp`.

use std::process::ExitCode;

use clap::Args;

use super::outcome::{CommandResult, ExitStatus};

/// Serve the Language Server Protocol on standard input and output
#[derive(Args)]
pub struct LspArgs {
    /// Accepted for editors that pass it; there is no other transport
    #[arg(long)]
    stdio: bool,
}

impl LspArgs {
    /// Spares the server the parser, whose pages would stay in its memory for as long as the editor runs.
    pub fn as_editors_pass() -> Option<Self> {
        let arguments: Vec<_> = std::env::args_os().skip(1).collect();
        let stdio = arguments == ["lsp", "--stdio"];
        (stdio || arguments == ["lsp"]).then_some(Self { stdio })
    }

    pub fn run(&self) -> CommandResult {
        let code = crate::lsp::serve().map_err(|error| format!("cannot start the server: {error}"))?;
        // The protocol asks for 1 after an `exit` that no `shutdown` came before.
        Ok(if code == ExitCode::SUCCESS { ExitStatus::Clean } else { ExitStatus::Findings })
    }
}
