//! Carries messages between stdio and the tower-lsp service.
//!
//! tower-lsp's own loop ends at the first bad frame, lives on after `exit`, interleaves edits and
//! stops all service on a panic. This one does none of that.

use std::io::{self, BufRead, BufReader, Write};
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
    let (mut inbox, (outbox, writer)) = (spawn_reader(), spawn_writer());
    let (mut to_client, mut from_client) = socket.split();
    let forwarder = tokio::spawn({
        let outbox = outbox.clone();
        async move {
            while let Some(request) = to_client.next().await {
                send(&outbox, &request).await;
            }
        }
    });
    let mut requests = JoinSet::new();
    let mut was_shut_down = false;
    while let Some((message, has_more)) = inbox.recv().await {
        match message {
            Message::Undecodable(reply) => send(&outbox, &reply).await,
            Message::Response(response) => drop(from_client.send(response).await),
            Message::Request(request) if request.method() == "exit" => break,
            Message::Request(request) => {
                let is_lifecycle = matches!(request.method(), "initialize" | "shutdown");
                if request.method() == "shutdown" {
                    was_shut_down = true;
                    on_pause();
                }
                let id = request.id().cloned();
                let is_in_order = id.is_none() || is_lifecycle;
                let mut reply = Box::pin(answer(service.call(request), id, outbox.clone()));
                // A request takes its snapshot of the text in this first poll, before any later edit.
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
    forwarder.abort();
    drop(outbox);
    let _ = tokio::time::timeout(GRACE, writer).await;
    was_shut_down
}

/// Runs a handler and sends its reply. A panic costs that one request.
async fn answer<E>(
    handler: impl Future<Output = Result<Option<Response>, E>>,
    id: Option<Id>,
    outbox: mpsc::Sender<Vec<u8>>,
) {
    let reply = match AssertUnwindSafe(handler).catch_unwind().await {
        Ok(reply) => reply.ok().flatten(),
        Err(_) => id.map(|id| Response::from_error(id, Error::internal_error())),
    };
    if let Some(reply) = reply {
        send(&outbox, &reply).await;
    }
}

async fn send(outbox: &mpsc::Sender<Vec<u8>>, message: &impl serde::Serialize) {
    if let Ok(body) = serde_json::to_vec(message) {
        // A client that has closed its end will close ours too.
        let _ = outbox.send(body).await;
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

/// The queue is short, so that a scan's diagnostics cannot pile up before an open file's.
fn spawn_writer() -> (mpsc::Sender<Vec<u8>>, tokio::sync::oneshot::Receiver<()>) {
    let (outbox, mut bodies) = mpsc::channel::<Vec<u8>>(8);
    let (finished, done) = tokio::sync::oneshot::channel();
    std::thread::spawn(move || {
        let mut output = io::stdout().lock();
        while let Some(body) = bodies.blocking_recv() {
            let frame = [format!("Content-Length: {}\r\n\r\n", body.len()).as_bytes(), &body].concat();
            if output.write_all(&frame).and_then(|()| output.flush()).is_err() {
                break;
            }
        }
        let _ = finished.send(());
    });
    (outbox, done)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_in_a_handler_is_answered_as_an_internal_error() {
        let (outbox, mut bodies) = mpsc::channel(1);
        let handler = futures::future::lazy(|_| -> Result<_, ()> { panic!("a bug") });
        futures::executor::block_on(answer(handler, Some(Id::Number(7)), outbox));
        let reply: serde_json::Value = serde_json::from_slice(&bodies.try_recv().unwrap()).unwrap();
        assert_eq!((&reply["id"], &reply["error"]["code"]), (&7.into(), &(-32603).into()));
    }
}
