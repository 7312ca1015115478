//! The requests that the server makes of the client.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use serde_json::{Value, json};
use tokio::sync::oneshot;
use tower_lsp::jsonrpc::{Error, Id, Request, Response, Result};
use tower_lsp::lsp_types::request::{self, ApplyWorkspaceEdit, Request as _};

use super::frames;

#[derive(Clone, Default)]
pub struct Client(Arc<Mutex<Asked>>);

#[derive(Default)]
struct Asked {
    next_id: i64,
    waiting: Vec<(Id, oneshot::Sender<Result<Value>>)>,
}

impl Client {
    /// Sends the request at once, whether or not its reply is awaited.
    pub fn ask<R: request::Request>(
        &self,
        params: R::Params,
    ) -> impl Future<Output = Result<Value>> + use<R> {
        reply(self.send(R::METHOD, json!(params)))
    }

    /// For a request whose reply does not matter.
    pub fn tell<R: request::Request>(&self, params: R::Params) {
        drop(self.send(R::METHOD, json!(params)));
    }

    /// Whether the client has made the edit.
    pub async fn applies(&self, edit: Value) -> bool {
        let reply = reply(self.send(ApplyWorkspaceEdit::METHOD, json!({ "edit": edit }))).await;
        reply.is_ok_and(|reply| reply["applied"] == true)
    }

    pub fn receive(&self, response: Response) {
        let (id, result) = response.into_parts();
        if let Some((_, waiter)) = self.asked().waiting.extract_if(.., |(own, _)| *own == id).next() {
            let _ = waiter.send(result);
        }
    }

    fn send(&self, method: &'static str, params: Value) -> oneshot::Receiver<Result<Value>> {
        let (mut asked, (waiter, reply)) = (self.asked(), oneshot::channel());
        let id = Id::Number(asked.next_id);
        asked.next_id += 1;
        asked.waiting.retain(|(_, waiter)| !waiter.is_closed());
        asked.waiting.push((id.clone(), waiter));
        frames::write(&Request::build(method).id(id).params(params).finish());
        reply
    }

    fn asked(&self) -> MutexGuard<'_, Asked> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

async fn reply(reply: oneshot::Receiver<Result<Value>>) -> Result<Value> {
    reply.await.map_err(|_| Error::internal_error())?
}
