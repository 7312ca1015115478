//! Carries messages between stdio and the tower-lsp service.
//!
//! tower-lsp's own loop ends at the first bad frame, lives on after `exit`, interleaves edits and
//! stops all service on a panic. This one does none of that.

use std::io::{self, BufRead, BufReader};
use std::panic::AssertUnwindSafe;
use std::time::Duration;

use futures::{FutureExt, SinkExt, StreamExt};
use tokio::sync::mpsc;
use tokio::task::JoinSet;
use tower_lsp::ClientSocket;
use tower_lsp::jsonrpc::{Error, Id, Request, Response};
use tower_service::Service;

use super::frames::{self, Message};

/// How long unanswered requests may hold up the end.
const GRACE: Duration = Duration::from_secs(2);

/// Returns whether `shutdown` came before the end. `on_pause` is called whenever all input so far
/// has been handled, which is how a burst of edits is analysed once with no timer.
pub async fn run<S>(mut service: S, socket: ClientSocket, on_pause: impl Fn()) -> bool
where
    S: Service<Request, Response = Option<Response>, Error: 'static, Future: Send + 'static>,
{
    let mut inbox = spawn_reader();
    let (mut to_client, mut from_client) = socket.split();
    tokio::spawn(async move {
        while let Some(request) = to_client.next().await {
            frames::write(&request);
        }
    });
    let mut requests = JoinSet::new();
    let mut was_shut_down = false;
    while let Some((message, has_more)) = inbox.recv().await {
        match message {
            Message::Undecodable(reply) => frames::write(&reply),
            Message::Response(response) => drop(from_client.send(response).await),
            Message::Request(request) if request.method() == "exit" => break,
            Message::Request(request) => {
                let is_lifecycle = matches!(request.method(), "initialize" | "shutdown");
                was_shut_down |= request.method() == "shutdown";
                let id = request.id().cloned();
                let is_in_order = id.is_none() || is_lifecycle;
                let reply = answer(service.call(request), id);
                let mut reply = Box::pin(reply.map(|reply| reply.iter().for_each(frames::write)));
                // A request asks for its snapshot in this first poll, ahead of any later edit.
                if is_in_order {
                    reply.await;
                } else if futures::poll!(&mut reply).is_pending() {
                    requests.spawn(reply);
                }
                while requests.try_join_next().is_some() {}
            }
        }
        if !has_more && inbox.is_empty() {
            on_pause();
        }
    }
    let _ = tokio::time::timeout(GRACE, requests.join_all()).await;
    was_shut_down
}

/// Runs a handler. A panic costs that one request.
async fn answer<E>(
    handler: impl Future<Output = Result<Option<Response>, E>>,
    id: Option<Id>,
) -> Option<Response> {
    match AssertUnwindSafe(handler).catch_unwind().await {
        // tower-lsp leaves a request unanswered if its method starts with `$/`.
        Ok(reply) => {
            reply.ok().flatten().or_else(|| Some(Response::from_error(id?, Error::method_not_found())))
        }
        Err(_) => id.map(|id| Response::from_error(id, Error::internal_error())),
    }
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
        let handler = futures::future::lazy(|_| -> Result<_, ()> { panic!("a bug") });
        let reply = serde_json::json!(answer(handler, Some(Id::Number(7))).now_or_never());
        assert_eq!((&reply["id"], &reply["error"]["code"]), (&7.into(), &(-32603).into()));
    }
}
