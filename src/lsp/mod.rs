//! The language server. This folder is the only code that knows tower-lsp.
//!
//! One loop owns all state (`state`). Handlers send it events, in the order of their messages, and
//! run on the same thread, so that costs no wait. Whatever takes time is a job on the `pool`: it
//! works on a snapshot, and stops once nobody awaits it. No handler waits for a reply from the client.

mod client;
mod code_actions;
mod commands;
mod completions;
mod convert;
mod documents;
mod events;
mod features;
mod frames;
mod handlers;
mod handshake;
mod plugin;
mod pool;
mod progress;
mod published;
mod router;
mod searches;
mod server;
mod session;
mod snapshot;
mod solve;
mod state;
mod transport;
mod view;
mod workspace;

use std::process::ExitCode;

use client::Client;
use server::Server;
use state::State;

/// Serves on standard input and output until `exit` or the end of the input.
pub fn serve() -> std::io::Result<ExitCode> {
    let runtime = pool::runtime()?;
    let (events, queue) = events::channel();
    let server = Server { client: Client::default(), events: events.clone() };
    runtime.spawn(queue.run(State::new(server.client.clone(), events.clone())));
    let was_shut_down = runtime.block_on(transport::run(server, || events.post(State::check_edited)));
    // A scan or an analysis may still be running, and nobody is left to want it.
    runtime.shutdown_background();
    Ok(if was_shut_down { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
