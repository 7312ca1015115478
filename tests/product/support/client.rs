//! An editor, as far as the server can tell.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use tower_lsp::lsp_types::Url;

use super::Project;
use super::wire::Wire;

pub struct Client {
    pub wire: Wire,
    root: PathBuf,
    pub capabilities: Value,
    /// Everything that has come and has not been taken.
    pub backlog: Vec<Value>,
    next_id: i64,
    version: i64,
}

pub fn uri(path: &Path) -> String {
    Url::from_file_path(path).unwrap().into()
}

impl Client {
    pub fn spawn(project: &Project) -> Self {
        let wire = Wire::spawn(&mut project.command("lsp --stdio"));
        Self {
            wire,
            root: project.root().to_owned(),
            capabilities: Value::Null,
            backlog: Vec::new(),
            next_id: 0,
            version: 0,
        }
    }

    /// With most of what a modern editor declares.
    pub fn start(project: &Project) -> Self {
        let every_kind = json!({ "valueSet": Vec::from_iter(1..=25) });
        let documents = json!({
            "hover": { "contentFormat": ["markdown"] },
            "publishDiagnostics": { "relatedInformation": true },
            "codeAction": { "codeActionLiteralSupport": { "codeActionKind": { "valueSet": [] } }, "isPreferredSupport": true },
            "completion": { "completionItemKind": every_kind },
            "documentSymbol": { "hierarchicalDocumentSymbolSupport": true, "symbolKind": every_kind },
            "rename": { "prepareSupport": true },
        });
        Self::start_with(project, json!({ "capabilities": { "textDocument": documents } }))
    }

    pub fn start_with(project: &Project, mut params: Value) -> Self {
        let mut client = Self::spawn(project);
        params.as_object_mut().unwrap().entry("rootUri").or_insert(uri(project.root()).into());
        client.capabilities = client.request("initialize", params)["capabilities"].take();
        client.notify("initialized", json!({}));
        client
    }

    pub fn frame(body: impl AsRef<[u8]>) -> Vec<u8> {
        Wire::frame(body)
    }

    /// A path in the project, or a URI as it stands.
    pub fn uri(&self, name: &str) -> String {
        if name.contains(':') { name.to_owned() } else { uri(&self.root.join(name)) }
    }

    pub fn send(&mut self, message: Value) {
        self.wire.write(&Wire::message(message));
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        self.send(json!({ "method": method, "params": params }));
    }

    pub fn ask(&mut self, method: &str, params: Value) -> i64 {
        self.next_id += 1;
        self.send(json!({ "id": self.next_id, "method": method, "params": params }));
        self.next_id
    }

    pub fn reply_to(&mut self, id: i64) -> Value {
        self.wait(|message| message["id"] == id && message.get("method").is_none())
    }

    pub fn request(&mut self, method: &str, params: Value) -> Value {
        let id = self.ask(method, params);
        let mut reply = self.reply_to(id);
        assert_eq!(reply["error"], Value::Null, "{method}");
        reply["result"].take()
    }

    /// A request about a document. `params` gets its `textDocument` here.
    pub fn about(&mut self, name: &str, method: &str, mut params: Value) -> Value {
        params["textDocument"] = json!({ "uri": self.uri(name) });
        self.request(&format!("textDocument/{method}"), params)
    }

    /// Takes the first message, past or future, that fits.
    pub fn wait(&mut self, fits: impl Fn(&Value) -> bool) -> Value {
        if let Some(index) = self.backlog.iter().position(&fits) {
            return self.backlog.remove(index);
        }
        loop {
            let message = self.wire.receive();
            if fits(&message) {
                return message;
            }
            self.backlog.push(message);
        }
    }

    pub fn open(&mut self, name: &str, text: &str) {
        self.version += 1;
        let document =
            json!({ "uri": self.uri(name), "languageId": "json", "version": self.version, "text": text });
        self.notify("textDocument/didOpen", json!({ "textDocument": document }));
    }

    pub fn close(&mut self, name: &str) {
        self.notify("textDocument/didClose", json!({ "textDocument": { "uri": self.uri(name) } }));
    }

    /// The frame of an edit. With a null range, `text` replaces everything.
    pub fn change_frame(&mut self, name: &str, range: Value, text: &str) -> Vec<u8> {
        self.version += 1;
        let params = json!({ "textDocument": { "uri": self.uri(name), "version": self.version }, "contentChanges": [{ "range": range, "text": text }] });
        Wire::message(json!({ "method": "textDocument/didChange", "params": params }))
    }

    pub fn change(&mut self, name: &str, range: Value, text: &str) {
        let frame = self.change_frame(name, range, text);
        self.wire.write(&frame);
    }

    pub fn version(&self) -> i64 {
        self.version
    }

    /// The diagnostics of the version that was sent last, once the findings of play and reach are in.
    pub fn diagnostics(&mut self, name: &str) -> Vec<Value> {
        let mut diagnostics = self.next_diagnostics(name);
        self.await_full_check(name);
        let (uri, version) = (self.uri(name), self.version);
        let is_later =
            |message: &mut Value| message["params"]["uri"] == uri && message["params"]["version"] == version;
        if let Some(last) = self.backlog.extract_if(.., is_later).last() {
            diagnostics.clone_from(last["params"]["diagnostics"].as_array().unwrap());
        }
        diagnostics
    }

    /// Code actions wait for the full check, whose diagnostics are sent before them.
    pub fn await_full_check(&mut self, name: &str) {
        let start = json!({ "line": 0, "character": 0 });
        let context = json!({ "diagnostics": [], "only": ["none"] });
        self.about(
            name,
            "codeAction",
            json!({ "range": { "start": start, "end": start }, "context": context }),
        );
    }

    /// The next diagnostics that come for the version that was sent last.
    pub fn next_diagnostics(&mut self, name: &str) -> Vec<Value> {
        let (uri, version) = (self.uri(name), self.version);
        let message =
            self.wait(|message| message["params"]["uri"] == uri && message["params"]["version"] == version);
        message["params"]["diagnostics"].as_array().unwrap().clone()
    }

    pub fn codes(&mut self, name: &str) -> Vec<String> {
        self.diagnostics(name).iter().map(label).collect()
    }

    /// Waits until a file's diagnostics have these codes. One without a code goes by its message.
    pub fn expect(&mut self, name: &str, codes: &[&str]) {
        let uri = self.uri(name);
        loop {
            let message = self.wait(|message| message["params"]["uri"] == uri);
            if message["params"]["diagnostics"]
                .as_array()
                .unwrap()
                .iter()
                .map(label)
                .eq(codes.iter().copied())
            {
                return;
            }
        }
    }

    pub fn has_heard_of(&self, name: &str) -> bool {
        self.backlog.iter().any(|message| message["params"]["uri"] == self.uri(name))
    }

    pub fn hints(&mut self, name: &str) -> Vec<Value> {
        let range =
            json!({ "start": { "line": 0, "character": 0 }, "end": { "line": 9_999_999, "character": 0 } });
        self.about(name, "inlayHint", json!({ "range": range })).as_array().unwrap().clone()
    }

    pub fn labels(&mut self, name: &str) -> Vec<String> {
        self.hints(name).iter().map(|hint| hint["label"].as_str().unwrap().to_owned()).collect()
    }

    /// The exit code, once the server has ended by itself.
    pub fn exit_code(&mut self) -> i32 {
        let deadline = std::time::Instant::now() + super::PATIENCE;
        // `wait` would close the server's input, which must not be what ends it.
        loop {
            if let Some(status) = self.wire.child.try_wait().unwrap() {
                return status.code().unwrap();
            }
            assert!(std::time::Instant::now() < deadline, "the server is still running");
            std::thread::yield_now();
        }
    }
}

fn label(diagnostic: &Value) -> String {
    diagnostic["code"].as_str().or(diagnostic["message"].as_str()).unwrap().to_owned()
}

/// The UTF-16 position just inside the first `needle`, or at the `|` in it.
pub fn position_of(text: &str, needle: &str) -> Value {
    let start = text.find(&needle.replace('|', "")).unwrap_or_else(|| panic!("no {needle} in {text}"));
    let before = &text[..start + needle.find('|').unwrap_or(1)];
    json!({ "line": before.matches('\n').count(), "character": before.rsplit('\n').next().unwrap().encode_utf16().count() })
}

/// Applies text edits with UTF-16 positions, as the protocol defines them.
pub fn apply_edits(text: &str, edits: &Value) -> String {
    let offset = |position: &Value| {
        let (mut line, mut column) = (0, 0);
        let target = (position["line"].as_u64().unwrap(), position["character"].as_u64().unwrap());
        for (at, character) in text.char_indices() {
            let ends_line = matches!(character, '\r' | '\n');
            let is_second_half = character == '\n' && text[..at].ends_with('\r');
            column += character.len_utf16() as u64;
            if !is_second_half && line == target.0 && (ends_line || column > target.1) {
                return at;
            }
            if ends_line {
                (line, column) = (line + u64::from(!is_second_half), 0);
            }
        }
        text.len()
    };
    let mut edits: Vec<_> = edits
        .as_array()
        .unwrap()
        .iter()
        .map(|edit| {
            (
                offset(&edit["range"]["start"]),
                offset(&edit["range"]["end"]),
                edit["newText"].as_str().unwrap(),
            )
        })
        .collect();
    edits.sort();
    edits
        .iter()
        .rev()
        .fold(text.to_owned(), |text, &(start, end, new)| [&text[..start], new, &text[end..]].concat())
}
