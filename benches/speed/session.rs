//! A client of either language server.

use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};

use crate::measure::{median, memory, milliseconds};
use crate::wire::Wire;
use crate::{BINARY, peer};

/// A server with one document. With a schema it is the peer, whose diagnostics are pulled so that
/// its debounce is not counted.
pub struct Session {
    pub wire: Wire,
    pub uri: String,
    is_peer: bool,
    version: i64,
    pub requests: i64,
    pub published: usize,
    pub replies: i64,
}

impl Session {
    pub fn start(schema: Option<&Value>, root: Option<&Path>) -> Self {
        let mut command =
            if schema.is_some() { peer("vscode-json-language-server") } else { Command::new(BINARY) };
        command.args(schema.is_none().then_some("lsp")).arg("--stdio");
        let root = root.map(|root| format!("file://{}", root.display()));
        let params = json!({ "processId": null, "rootUri": root, "capabilities": { "textDocument": { "diagnostic": {} } } });
        let mut session = Self::spawn(&mut command, params);
        session.is_peer = schema.is_some();
        if let Some(schema) = schema {
            let settings = json!({ "json": { "validate": { "enable": true }, "schemas": [{ "fileMatch": ["*.json"], "schema": schema }] } });
            session.notify("workspace/didChangeConfiguration", json!({ "settings": settings }));
        }
        session
    }

    /// `params` are those of `initialize`.
    pub fn spawn(command: &mut Command, params: Value) -> Self {
        let mut session = Self {
            wire: Wire::spawn(command),
            uri: "file:///bench/level.json".into(),
            is_peer: false,
            version: 0,
            requests: 0,
            published: 0,
            replies: 0,
        };
        session.request("initialize", params);
        session.notify("initialized", json!({}));
        session
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        self.wire.write(&Wire::message(json!({ "method": method, "params": params })));
    }

    pub fn wait(&mut self, fits: impl Fn(&Value) -> bool) -> Value {
        loop {
            let message = self.wire.receive();
            self.published += usize::from(message["params"]["uri"] == self.uri);
            self.replies += i64::from(message["method"].is_null());
            if fits(&message) {
                return message;
            }
        }
    }

    pub fn ask(&mut self, method: &str, params: Value) -> i64 {
        self.requests += 1;
        self.wire.write(&Wire::message(json!({ "id": self.requests, "method": method, "params": params })));
        self.requests
    }

    pub fn request(&mut self, method: &str, params: Value) -> Value {
        let id = self.ask(method, params);
        let mut reply = self.wait(|message| message["id"] == id && message["method"].is_null());
        assert!(reply["error"].is_null(), "{method}: {reply}");
        reply["result"].take()
    }

    pub fn open(&mut self, text: &str) {
        self.version = 0;
        self.notify(
            "textDocument/didOpen",
            json!({ "textDocument": { "uri": self.uri, "languageId": "json", "version": 0, "text": text } }),
        );
    }

    /// Every other edit gives the first object's kind a wrong type, which both servers must report.
    pub fn edit_frame(&mut self) -> Vec<u8> {
        self.version += 1;
        let range = json!({ "start": { "line": 1, "character": 11 }, "end": { "line": 1, "character": 22 } });
        let text = if self.version % 2 == 1 { "12345678901" } else { "\"text:BABA\"" };
        let params = json!({ "textDocument": { "uri": self.uri, "version": self.version }, "contentChanges": [{ "range": range, "text": text }] });
        Wire::message(json!({ "method": "textDocument/didChange", "params": params }))
    }

    /// Waits for the diagnostics of the present version.
    pub fn diagnostics(&mut self) -> Value {
        let (uri, version) = (self.uri.clone(), self.version);
        if self.is_peer {
            return self.request("textDocument/diagnostic", json!({ "textDocument": { "uri": self.uri } }))["items"].take();
        }
        self.wait(|message| message["params"]["uri"] == uri && message["params"]["version"] == version)["params"]["diagnostics"].take()
    }

    /// The median time from an edit to its diagnostics.
    pub fn edit(&mut self, times: usize) -> f64 {
        median(self.edit_times(times))
    }

    pub fn edit_times(&mut self, times: usize) -> Vec<f64> {
        let one = |_| {
            let (frame, mut found) = (self.edit_frame(), Value::Null);
            let time = milliseconds(|| {
                self.wire.write(&frame);
                found = self.diagnostics();
            });
            let sees_fault = found.as_array().unwrap().iter().any(|diagnostic| {
                diagnostic["range"]["start"] == json!({ "line": 1, "character": 11 })
                    && diagnostic["severity"] != 3
            });
            assert_eq!(sees_fault, self.version % 2 == 1, "the diagnostics should follow the edit");
            time
        };
        (0..times).map(one).collect()
    }

    pub fn hints(&mut self) -> Value {
        let range = json!({ "start": { "line": 0, "character": 0 }, "end": { "line": 70, "character": 0 } });
        self.request("textDocument/inlayHint", json!({ "textDocument": { "uri": self.uri }, "range": range }))
    }

    pub fn memory(&self, key: &str) -> f64 {
        memory(self.wire.child.id(), key).unwrap()
    }
}
