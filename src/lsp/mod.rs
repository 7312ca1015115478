//! The language server. This folder is the only code that knows tower-lsp.
//!
//! Handlers store edits before their first `await`, and never wait for a reply from the client.
//! Two threads publish diagnostics: `publisher` for open files and `workspace` for the rest, so
//! that an open file never waits for a scan.

mod convert;
mod documents;
mod features;
mod frames;
mod handshake;
mod publisher;
mod server;
mod state;
mod transport;
mod workspace;

use std::process::ExitCode;

use tower_lsp::LspService;

use server::Server;

/// Serves on standard input and output until `exit` or the end of the input.
pub fn serve() -> std::io::Result<ExitCode> {
    // Each thread reserves 64 MiB of address space, which counts under a memory cap.
    let runtime =
        tokio::runtime::Builder::new_current_thread().enable_time().max_blocking_threads(2).build()?;
    let mut state = None;
    let (service, socket) =
        LspService::build(|client| Server::new(client, runtime.handle().clone(), &mut state))
            .custom_method("babalint/board", Server::board)
            .custom_method("babalint/offers", Server::offers)
            .custom_method("babalint/edit", Server::edit)
            .finish();
    let state = state.expect("the server is built at once");
    let was_shut_down = runtime.block_on(transport::run(service, socket, || state.wake_publisher()));
    // A scan or an analysis may still be running, and nobody is left to want it.
    runtime.shutdown_background();
    Ok(if was_shut_down { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
