//! Carries messages between standard input and output and the `LspService`.
//!
//! This takes the place of `tower_lsp::Server`, which ends at the first bad frame. Checking each frame
//! before it would parse every message twice, and its buffers keep the size of the largest message.
//! It also lets a response overtake the notifications that were sent before it.

use std::io::{self, BufRead, BufReader};
use std::time::Duration;

use futures::stream::FuturesUnordered;
use futures::{FutureExt, SinkExt, StreamExt};
use tokio::sync::mpsc;
use tower_lsp::{ClientSocket, LanguageServer, LspService};
use tower_service::Service;

use super::frames::{self, Incoming};
use super::middleware::{Exchange, Middleware};

/// How long unanswered requests may hold up the end.
const GRACE: Duration = Duration::from_secs(2);

/// All that is still to be written.
struct Outgoing {
    /// The server's own notifications and requests.
    socket: ClientSocket,
    responses: FuturesUnordered<Exchange>,
}

/// Serves until `exit` or the end of the input. `on_pause` is called whenever all input so far has
/// been handled, which is how a burst of edits is analysed once with no timer.
pub async fn run(service: LspService<impl LanguageServer>, socket: ClientSocket, on_pause: impl Fn()) {
    let (mut inbox, mut service) = (spawn_reader(), Middleware(service));
    let mut outgoing = Outgoing { socket, responses: FuturesUnordered::new() };
    loop {
        let input = tokio::select! {
            biased;
            () = outgoing.write_next() => continue,
            input = inbox.recv() => input,
        };
        let Some((message, has_more)) = input else { break };
        match message {
            Incoming::Undecodable(response) => frames::write(&response),
            Incoming::Response(response) => drop(outgoing.socket.send(response).await),
            // The service would cancel the requests that are under way, `shutdown` among them.
            Incoming::Request(request) if request.method() == "exit" => break,
            Incoming::Request(request) => outgoing.responses.push(service.call(request)),
        }
        if !has_more && inbox.is_empty() {
            on_pause();
        }
    }
    let finish = async {
        while !outgoing.responses.is_empty() {
            outgoing.write_next().await;
        }
    };
    let _ = tokio::time::timeout(GRACE, finish).await;
}

impl Outgoing {
    async fn write_next(&mut self) {
        tokio::select! {
            biased;
            Some(message) = self.socket.next() => frames::write(&message),
            Some(Ok(response)) = self.responses.next() => {
                // What a handler sent goes out before its response, as the end of its progress must.
                while let Some(Some(message)) = self.socket.next().now_or_never() {
                    frames::write(&message);
                }
                response.iter().for_each(frames::write);
            }
        }
    }
}

/// Each message comes with whether more input is already waiting behind it.
fn spawn_reader() -> mpsc::UnboundedReceiver<(Incoming, bool)> {
    let (sender, inbox) = mpsc::unbounded_channel();
    std::thread::spawn(move || {
        let mut input = BufReader::with_capacity(1 << 16, io::stdin().lock());
        while let Ok(Some(message)) = frames::read(&mut input) {
            if input.buffer().trim_ascii().is_empty() {
                input.consume(input.buffer().len());
            }
            if sender.send((message, !input.buffer().is_empty())).is_err() {
                break;
            }
        }
    });
    inbox
}
