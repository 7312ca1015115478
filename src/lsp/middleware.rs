//! Wraps `LspService`, to keep messages in order and to forgive what editors really send.

use std::panic::AssertUnwindSafe;
use std::task::{Context, Poll};

use futures::FutureExt;
use futures::future::{self, BoxFuture};
use serde_json::{Value, json};
use tower_lsp::ExitedError;
use tower_lsp::jsonrpc::{Error, Id, Request, Response};
use tower_service::Service;

/// The response to a message, or None for a notification.
pub type Exchange = BoxFuture<'static, Result<Option<Response>, ExitedError>>;

pub struct Middleware<S>(pub S);

impl<S: Service<Request, Error = ExitedError, Future = Exchange>> Service<Request> for Middleware<S> {
    type Response = Option<Response>;
    type Error = ExitedError;
    type Future = Exchange;

    fn poll_ready(&mut self, context: &mut Context) -> Poll<Result<(), ExitedError>> {
        self.0.poll_ready(context)
    }

    fn call(&mut self, request: Request) -> Exchange {
        let id = request.id().cloned();
        let handler = AssertUnwindSafe(self.0.call(normalise(request))).catch_unwind();
        let response = handler.map(|outcome| {
            let fail = |error| Ok(id.map(|id| Response::from_error(id, error)));
            match outcome {
                // `LspService` leaves a request for an unknown `$/…` method unanswered.
                Ok(Ok(None)) => fail(Error::method_not_found()),
                Ok(response) => response,
                // A panic costs this one message, and the panic hook has logged it.
                Err(_) => fail(Error::internal_error()),
            }
        });
        // Each handler posts its event before it first waits, so this puts events in the order of
        // the messages. It also completes `initialize` before the next message is read.
        poll_once(response.boxed())
    }
}

/// Runs a future now, up to its first wait, and returns the rest of it.
pub fn poll_once(mut exchange: Exchange) -> Exchange {
    (&mut exchange).now_or_never().map_or(exchange, |done| future::ready(done).boxed())
}

/// Rewrites the params of the life cycle's messages into a form that tower-lsp accepts.
fn normalise(request: Request) -> Request {
    let params = match request.method() {
        // lsp-types refuses the whole request for one value that it does not know, such as
        // `"rootUri": ""`. So the real params reach the handler as JSON, in place of the options.
        "initialize" if request.params().is_some_and(Value::is_object) => {
            Some(json!({ "capabilities": {}, "initializationOptions": request.params() }))
        }
        "initialized" => Some(json!({})),
        "shutdown" => None,
        _ => return request,
    };
    let (method, id, _) = request.into_parts();
    build_request(method.into_owned(), id, params)
}

pub fn build_request(method: String, id: Option<Id>, params: Option<Value>) -> Request {
    let request = id.into_iter().fold(Request::build(method), |request, id| request.id(id));
    params.into_iter().fold(request, |request, params| request.params(params)).finish()
}

#[cfg(test)]
mod tests {
    use tower_lsp::lsp_types::{InitializeParams, InitializeResult};
    use tower_lsp::{LanguageServer, LspService, jsonrpc};

    use super::*;

    struct Buggy;

    #[tower_lsp::async_trait]
    impl LanguageServer for Buggy {
        async fn initialize(&self, _: InitializeParams) -> jsonrpc::Result<InitializeResult> {
            panic!("a bug")
        }

        async fn shutdown(&self) -> jsonrpc::Result<()> {
            Ok(())
        }
    }

    #[test]
    fn a_panic_in_a_handler_is_answered_as_an_internal_error() {
        let request = Request::build("initialize").id(1).params(json!({})).finish();
        let response = Middleware(LspService::new(|_| Buggy).0).call(request).now_or_never();
        assert_eq!(response, Some(Ok(Some(Response::from_error(1.into(), Error::internal_error())))));
    }
}
