//! The language server, on tower-lsp. This folder is the only code that knows the protocol.
//!
//! Start at `backend`, which implements `LanguageServer`. A message takes this path:
//!
//! 1. `frames` reads it, and `transport` passes it through `middleware` to the `LspService`.
//! 2. Its handler, in `backend`, `commands` or `plugin`, posts an event to the one loop that owns
//!    all `state`. Handlers and the loop share a thread, so nothing is locked.
//! 3. Whatever takes time is a job on the `pool`. It works on a `snapshot`, and stops once nobody
//!    awaits it. `features`, `completions` and `code_actions` convert what `ide` answers.
//! 4. Notifications and requests to the client go through the `outbox`, in order.
//!
//! An edit is checked twice. The quick check neither plays nor asks reach, and shows the `carried`
//! findings of the lints that do. The full check follows, and is published only if it differs.
//!
//! `workspace` checks the files that are not open. `searches` runs the short search after an edit,
//! and `long_search` those that the author asks for: `solve` and `review`.

mod backend;
mod carried;
mod code_actions;
mod commands;
mod completions;
mod context;
mod convert;
mod documents;
mod events;
mod features;
mod frames;
mod handshake;
mod long_search;
mod middleware;
mod outbox;
mod plugin;
mod pool;
mod progress;
mod published;
mod review;
mod searches;
mod session;
mod snapshot;
mod solve;
mod state;
mod transport;
mod view;
mod workspace;

use std::process::ExitCode;

use tower_lsp::LspService;

use context::Backend;
use outbox::Outbox;
use state::ServerState;

/// Serves on standard input and output until `exit` or the end of the input.
pub fn serve() -> std::io::Result<ExitCode> {
    let runtime = pool::runtime()?;
    let (events, event_loop) = events::channel();
    let mut builder = LspService::build(|client| Backend::new(Outbox(client), events.clone()))
        .custom_method("$/setTrace", Backend::set_trace)
        .custom_method("window/workDoneProgress/cancel", Backend::cancel_progress)
        .custom_method("babalint/reads", plugin::reads)
        .custom_method("babalint/renamed", plugin::renamed);
    for &method in crate::ide::board::METHODS {
        let answer = move |backend: &Backend, params| plugin::board(backend.clone(), method, params);
        builder = builder.custom_method(method, answer);
    }
    for &method in crate::ide::board::ADVICE_METHODS {
        let answer = move |backend: &Backend, params| plugin::advice(backend.clone(), method, params);
        builder = builder.custom_method(method, answer);
    }
    let (service, socket) = builder.finish();
    runtime.spawn(event_loop.run(ServerState::new(service.inner().outbox.clone(), events.clone())));
    let was_shut_down = runtime.block_on(async {
        transport::run(service, socket, || events.post(ServerState::check_edited)).await;
        events.ask(|state| state.is_shut_down).await
    });
    // A scan or an analysis may still be running, and nobody is left to want it.
    runtime.shutdown_background();
    Ok(if was_shut_down { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
