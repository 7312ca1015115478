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
    pub fn run(&self) -> CommandResult {
        let code = crate::lsp::serve().map_err(|error| format!("cannot start the server: {error}"))?;
        // The protocol asks for 1 after an `exit` that no `shutdown` came before.
        Ok(if code == ExitCode::SUCCESS { ExitStatus::Clean } else { ExitStatus::Findings })
    }
}
