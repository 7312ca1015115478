//! Sends notifications and requests to the client, in the order of the calls.
//!
//! The methods of tower-lsp's `Client` are `async`, which the state loop and the pool's jobs are
//! not. They also write `"params": null` where a method has no params, which JSON-RPC forbids.

use serde_json::{Value, json};
use tower_lsp::Client;
use tower_lsp::jsonrpc::{Request, RequestBuilder};
use tower_lsp::lsp_types::notification::{LogMessage, Notification, ShowMessage};
use tower_lsp::lsp_types::request::{self, ApplyWorkspaceEdit, Request as _};
use tower_lsp::lsp_types::{LogMessageParams, MessageType, ShowMessageParams};
use tower_service::Service;

use super::middleware::{Exchange, poll_once};
use crate::text::escape;

#[derive(Clone)]
pub struct Outbox(pub Client);

impl Outbox {
    pub fn notify<N: Notification>(&self, params: N::Params) {
        self.notify_custom(N::METHOD, json!(params));
    }

    pub fn notify_custom(&self, method: &'static str, params: Value) {
        drop(self.send(Request::build(method), params));
    }

    pub fn show(&self, typ: MessageType, message: &str) {
        let message = format!("babalint: {}", escape::without_links(message));
        self.notify::<ShowMessage>(ShowMessageParams { typ, message });
    }

    pub fn log(&self, message: String) {
        self.notify::<LogMessage>(LogMessageParams { typ: MessageType::WARNING, message });
    }

    /// Sends the request at once, whether or not the result is awaited. None if the client refuses.
    pub fn request<R: request::Request>(
        &self,
        params: R::Params,
    ) -> impl Future<Output = Option<Value>> + use<R> {
        self.request_custom(R::METHOD, json!(params))
    }

    /// For a request whose result does not matter.
    pub fn request_and_forget<R: request::Request>(&self, params: R::Params) {
        drop(self.request::<R>(params));
    }

    /// Returns whether the client has made the edit.
    pub async fn apply_edit(&self, edit: Value) -> bool {
        let result = self.request_custom(ApplyWorkspaceEdit::METHOD, json!({ "edit": edit })).await;
        result.is_some_and(|result| result["applied"] == true)
    }

    fn request_custom(
        &self,
        method: &'static str,
        params: Value,
    ) -> impl Future<Output = Option<Value>> + use<> {
        let request = Request::build(method).id(self.0.next_request_id());
        // tower-lsp panics at a reply that nobody waits for, so a detached task always does.
        let reply = tokio::spawn(self.send(request, params));
        async { reply.await.ok()?.ok()??.into_parts().1.ok() }
    }

    /// The first poll queues the message: each call has a slot of its own in the `Client`'s channel.
    fn send(&self, message: RequestBuilder, params: Value) -> Exchange {
        let message = if params.is_null() { message } else { message.params(params) };
        poll_once(self.0.clone().call(message.finish()))
    }
}
