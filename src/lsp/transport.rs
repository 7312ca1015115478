//! Carries messages between stdio and the handlers, and keeps the protocol's life cycle.
//!
//! tower-lsp's own loop ends at the first bad frame, lives on after `exit`, interleaves edits and
//! stops all service on a panic. This one does none of that.

use std::io::{self, BufRead, BufReader};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::Duration;

use futures::FutureExt;
use futures::future::{AbortHandle, BoxFuture, abortable};
use serde_json::Value;
use tokio::sync::mpsc;
use tokio::task::JoinSet;
use tower_lsp::jsonrpc::{Error, Id, Request, Response, Result};
use tower_lsp::lsp_types::CancelParams;

use super::frames::{self, Message};
use super::router;
use super::server::Server;

/// How long unanswered requests may hold up the end.
const GRACE: Duration = Duration::from_secs(2);

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    Starting,
    Serving,
    ShutDown,
}

struct Connection {
    server: Arc<Server>,
    phase: Phase,
    /// Each ends with the id that it has answered.
    requests: JoinSet<Id>,
    unanswered: foldhash::HashMap<Id, AbortHandle>,
}

/// Returns whether `shutdown` came before the end. `on_pause` is called whenever all input so far
/// has been handled, which is how a burst of edits is analysed once with no timer.
pub async fn run(server: Server, on_pause: impl Fn()) -> bool {
    let mut inbox = spawn_reader();
    let mut connection = Connection {
        server: Arc::new(server),
        phase: Phase::Starting,
        requests: JoinSet::new(),
        unanswered: Default::default(),
    };
    let mut was_shut_down = false;
    while let Some((message, has_more)) = inbox.recv().await {
        match message {
            Message::Undecodable(reply) => frames::write(&reply),
            Message::Response(response) => connection.server.client.receive(response),
            Message::Request(request) if request.method() == "exit" => break,
            Message::Request(request) => {
                was_shut_down |= request.method() == "shutdown";
                connection.take(request).await;
            }
        }
        if !has_more && inbox.is_empty() {
            on_pause();
        }
    }
    let _ = tokio::time::timeout(GRACE, connection.requests.join_all()).await;
    was_shut_down
}

impl Connection {
    async fn take(&mut self, request: Request) {
        while let Some(Ok(id)) = self.requests.try_join_next() {
            self.unanswered.remove(&id);
        }
        let (method, id, params) = request.into_parts();
        let Some(id) = id else { return self.notify(&method, params) };
        let result = match (self.phase, &*method) {
            (Phase::Starting, "initialize") => {
                let result = answer(router::request(&self.server, &method, params).boxed()).await;
                result.inspect(|_| self.phase = Phase::Serving)
            }
            (Phase::Starting, _) => {
                Err(Error { message: "Server not initialized".into(), ..Error::new((-32002).into()) })
            }
            (Phase::ShutDown, _) | (_, "initialize") => Err(Error::invalid_request()),
            (Phase::Serving, "shutdown") => {
                self.phase = Phase::ShutDown;
                answer(router::request(&self.server, &method, params).boxed()).await
            }
            _ if self.unanswered.contains_key(&id) => Err(Error::invalid_request()),
            _ => return self.start(id, method.into_owned(), params),
        };
        frames::write(&Response::from_parts(id, result));
    }

    fn notify(&self, method: &str, params: Option<Value>) {
        if method == "$/cancelRequest" {
            let id = router::parse(params).ok().map(|CancelParams { id }| Id::from(id));
            id.and_then(|id| self.unanswered.get(&id)).into_iter().for_each(AbortHandle::abort);
        } else if self.phase == Phase::Serving {
            // A notification has no reply that could tell of its failure.
            let _ = catch_unwind(AssertUnwindSafe(|| router::notification(&self.server, method, params)));
        }
    }

    fn start(&mut self, id: Id, method: String, params: Option<Value>) {
        let (server, own_id) = (self.server.clone(), id.clone());
        let (handler, cancel) =
            abortable(async move { answer(router::request(&server, &method, params).boxed()).await });
        let mut reply = Box::pin(async move {
            let result = handler.await.unwrap_or(Err(Error::request_cancelled()));
            frames::write(&Response::from_parts(own_id.clone(), result));
            own_id
        });
        // A request asks for its snapshot in this first poll, ahead of any later edit.
        if reply.as_mut().now_or_never().is_none() {
            self.unanswered.insert(id, cancel);
            self.requests.spawn(reply);
        }
    }
}

/// Runs a handler. A panic costs that one request.
async fn answer(handler: BoxFuture<'_, Result<Value>>) -> Result<Value> {
    AssertUnwindSafe(handler).catch_unwind().await.unwrap_or(Err(Error::internal_error()))
}

/// Each message comes with whether more input is already waiting behind it.
fn spawn_reader() -> mpsc::UnboundedReceiver<(Message, bool)> {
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_in_a_handler_is_answered_as_an_internal_error() {
        let handler = futures::future::lazy(|_| panic!("a bug")).boxed();
        assert_eq!(answer(handler).now_or_never(), Some(Err(Error::internal_error())));
    }
}
