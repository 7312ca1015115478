//! The language server: beside the JSON language server, and under load.

use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};

use crate::measure::{median, memory, milliseconds};
use crate::wire::Wire;
use crate::{BINARY, Bench, extremes, levels, peer};

/// A server with one document. With a schema it is the peer, whose diagnostics are pulled so that
/// its debounce is not counted.
struct Session {
    wire: Wire,
    uri: String,
    is_peer: bool,
    version: i64,
    requests: i64,
    published: usize,
    replies: i64,
}

impl Session {
    fn start(schema: Option<&Value>, root: Option<&Path>) -> Self {
        let mut command =
            if schema.is_some() { peer("vscode-json-language-server") } else { Command::new(BINARY) };
        command.args(schema.is_none().then_some("lsp")).arg("--stdio");
        let mut session = Self {
            wire: Wire::spawn(&mut command),
            uri: "file:///bench/level.json".into(),
            is_peer: schema.is_some(),
            version: 0,
            requests: 0,
            published: 0,
            replies: 0,
        };
        let root = root.map(|root| format!("file://{}", root.display()));
        session.request("initialize", json!({ "processId": null, "rootUri": root, "capabilities": { "textDocument": { "diagnostic": {} } } }));
        session.notify("initialized", json!({}));
        if let Some(schema) = schema {
            let settings = json!({ "json": { "validate": { "enable": true }, "schemas": [{ "fileMatch": ["*.json"], "schema": schema }] } });
            session.notify("workspace/didChangeConfiguration", json!({ "settings": settings }));
        }
        session
    }

    fn notify(&mut self, method: &str, params: Value) {
        self.wire.write(&Wire::message(json!({ "method": method, "params": params })));
    }

    fn wait(&mut self, fits: impl Fn(&Value) -> bool) -> Value {
        loop {
            let message = self.wire.receive();
            self.published += usize::from(message["params"]["uri"] == self.uri);
            self.replies += i64::from(message["method"].is_null());
            if fits(&message) {
                return message;
            }
        }
    }

    fn ask(&mut self, method: &str, params: Value) -> i64 {
        self.requests += 1;
        self.wire.write(&Wire::message(json!({ "id": self.requests, "method": method, "params": params })));
        self.requests
    }

    fn request(&mut self, method: &str, params: Value) -> Value {
        let id = self.ask(method, params);
        let mut reply = self.wait(|message| message["id"] == id && message["method"].is_null());
        assert!(reply["error"].is_null(), "{method}: {reply}");
        reply["result"].take()
    }

    fn open(&mut self, text: &str) {
        self.notify(
            "textDocument/didOpen",
            json!({ "textDocument": { "uri": self.uri, "languageId": "json", "version": 0, "text": text } }),
        );
    }

    /// Every other edit gives the first object's kind a wrong type, which both servers must report.
    fn edit_frame(&mut self) -> Vec<u8> {
        self.version += 1;
        let range = json!({ "start": { "line": 1, "character": 11 }, "end": { "line": 1, "character": 22 } });
        let text = if self.version % 2 == 1 { "12345678901" } else { "\"text:BABA\"" };
        let params = json!({ "textDocument": { "uri": self.uri, "version": self.version }, "contentChanges": [{ "range": range, "text": text }] });
        Wire::message(json!({ "method": "textDocument/didChange", "params": params }))
    }

    /// Waits for the diagnostics of the present version.
    fn diagnostics(&mut self) -> Value {
        let (uri, version) = (self.uri.clone(), self.version);
        if self.is_peer {
            return self.request("textDocument/diagnostic", json!({ "textDocument": { "uri": self.uri } }))["items"].take();
        }
        self.wait(|message| message["params"]["uri"] == uri && message["params"]["version"] == version)["params"]["diagnostics"].take()
    }

    /// The median time from an edit to its diagnostics.
    fn edit(&mut self, times: usize) -> f64 {
        median(self.edit_times(times))
    }

    fn edit_times(&mut self, times: usize) -> Vec<f64> {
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

    fn hints(&mut self) -> Value {
        let range = json!({ "start": { "line": 0, "character": 0 }, "end": { "line": 70, "character": 0 } });
        self.request("textDocument/inlayHint", json!({ "textDocument": { "uri": self.uri }, "range": range }))
    }

    fn memory(&self, key: &str) -> f64 {
        memory(self.wire.child.id(), key).unwrap()
    }
}

pub fn beside_peer(bench: &Bench) {
    let schema: Value = serde_json::from_slice(&std::fs::read(&bench.schema).unwrap()).unwrap();
    let servers = [None, Some(&schema)];
    let row = |work: &str, [ours, theirs]: [f64; 2], unit: &str| {
        let (ratio, better) = (theirs / ours, if unit == "ms" { "faster" } else { "less" });
        println!("| {work} | {ours:.1} {unit} | {theirs:.1} {unit} | {ratio:.1}× {better} |");
    };
    println!("| Server, beside `vscode-json-language-server` | babalint | Peer | Ratio |\n|---|--:|--:|--:|");
    let small = levels::level(1000, 1);
    let start = |schema| {
        let mut kept = None;
        milliseconds(|| {
            let session = kept.insert(Session::start(schema, None));
            session.open(&small);
            session.diagnostics();
        })
    };
    row(
        "start to first diagnostics, 1,000 objects",
        servers.map(|schema| median((0..9).map(|_| start(schema)).collect())),
        "ms",
    );
    // The two take turns, since one session is over too soon to even out a busy moment.
    let in_turns = |text: &str, rounds: usize, edit: &dyn Fn(&mut Session) -> f64| {
        let measure = |schema| {
            let mut session = Session::start(schema, None);
            session.open(text);
            session.diagnostics();
            [edit(&mut session), session.memory("VmHWM"), session.memory("RssAnon")]
        };
        let results: Vec<_> = (0..rounds).map(|_| servers.map(measure)).collect();
        [0, 1, 2].map(|figure| {
            [0, 1].map(|server| median(results.iter().map(|round| round[server][figure]).collect()))
        })
    };
    for (name, text, rounds, edits) in
        [("1,000", &small, 7, 200), ("100,000", &levels::level(100_000, 1), 1, 15)]
    {
        let [times, peaks, own] = in_turns(text, rounds, &|session| session.edit(edits));
        row(&format!("edit to diagnostics, {name} objects"), times, "ms");
        row(&format!("peak memory, {name} objects"), peaks, "MiB");
        row(&format!("memory without the program's files, {name} objects"), own, "MiB");
    }
    // A level with a fault is not played, so only the edits that mend it count.
    let mend =
        |session: &mut Session| median(session.edit_times(200).into_iter().skip(1).step_by(2).collect());
    let [times, ..] = in_turns(&levels::solved(1000).next().unwrap(), 7, &mend);
    row("edit to diagnostics, 1,000 objects and a 100-move solution", times, "ms");
}

pub fn under_load(bench: &Bench) {
    println!("| Server under load | Result |\n|---|---|");
    let (text, workspace) = (levels::level(1000, 1), bench.path("workspace"));
    levels::write_pack(&workspace, 10_000);
    let first_hints = |root| {
        let mut session = Session::start(None, root);
        milliseconds(|| {
            session.open(&text);
            assert_ne!(session.hints(), json!([]));
        })
    };
    let [alone, scanning] =
        [None, Some(&*workspace)].map(|root| median((0..9).map(|_| first_hints(root)).collect()));
    println!(
        "| open to hints: alone, and while 10,000 levels are scanned | {alone:.1} ms, {scanning:.1} ms |"
    );

    let mut session = Session::start(None, None);
    session.open(&text);
    session.diagnostics();
    session.edit(1000);
    let early = session.memory("VmRSS");
    session.edit(9000);
    println!(
        "| memory after 1,000 and after 10,000 edits | {early:.1} MiB, {:.1} MiB |",
        session.memory("VmRSS")
    );

    let alone = session.edit(1000);
    start_endless_search(&mut session);
    let searching = session.edit(1000);
    assert_eq!(session.replies, session.requests - 1, "the search should still be running");
    println!("| edit to diagnostics: alone, and while a search runs | {alone:.2} ms, {searching:.2} ms |");
    drop(session);

    let mut session = Session::start(None, None);
    session.open(&levels::level(100_000, 1));
    session.diagnostics();
    let (burst, before): (Vec<u8>, _) =
        ((0..200).flat_map(|_| session.edit_frame()).collect(), session.published);
    let time = milliseconds(|| {
        session.wire.write(&burst);
        session.diagnostics();
    });
    println!(
        "| a burst of 200 edits, 100,000 objects | {time:.0} ms, published {}× |",
        session.published - before
    );
}

/// Opens a second level, whose rocks give no end of states. The one that plugs the way ends up on the flag.
fn start_endless_search(session: &mut Session) {
    let rocks = (1..6).flat_map(|x| [2, 4, 6].map(|y| ("rock", 2 * x, y)));
    let room = rocks.chain([("baba", 0, 0), ("wall", 0, 8), ("wall", 1, 8), ("rock", 1, 9), ("flag", 0, 9)]);
    let text = extremes::to_play((12, 11), &["BABA IS YOU FLAG IS WIN WALL IS STOP ROCK IS PUSH"], room, "w");
    let uri = "file:///bench/endless.json";
    let document = json!({ "uri": uri, "languageId": "json", "version": 0, "text": text });
    session.notify("textDocument/didOpen", json!({ "textDocument": document }));
    let command = json!({ "command": "babalint.solve", "arguments": [uri], "workDoneToken": "search" });
    session.ask("workspace/executeCommand", command);
    session.wait(|message| message["params"]["value"]["kind"] == "report");
}

/// The slowest of opening a text and of each request on it, and the server's peak memory.
pub fn every_feature(file: &str, text: &str) -> (f64, f64) {
    let mut session = Session::start(None, None);
    session.uri = format!("file:///bench/{file}");
    let opening = milliseconds(|| {
        session.open(text);
        session.diagnostics();
    });
    let times = extremes::requests(&session.uri, text)
        .map(|(method, params)| milliseconds(|| drop(session.request(method, params))));
    (times.into_iter().fold(opening, f64::max), session.memory("VmHWM"))
}
