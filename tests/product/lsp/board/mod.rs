//! The requests behind the board.

mod advice;
mod build;
mod play;
mod review;
mod view;

use serde_json::{Value, json};

use crate::support::{Client, Project, apply_edits};

/// An open file, to which gestures are applied as an editor would.
struct Desk {
    client: Client,
    name: &'static str,
    text: String,
}

impl Desk {
    fn new(project: &Project, name: &'static str, text: &str) -> Self {
        let mut desk = Self { client: Client::start(project), name, text: String::new() };
        desk.reset(text);
        desk
    }

    /// As a plug-in, in an editor that can fade text.
    fn of_plugin(project: &Project, text: &str) -> Self {
        let capabilities = json!({
            "workspace": { "applyEdit": true },
            "textDocument": { "publishDiagnostics": { "tagSupport": { "valueSet": [1] } } },
        });
        let options = json!({ "clientCommands": ["babalint.review"] });
        let params = json!({ "capabilities": capabilities, "initializationOptions": options });
        let mut desk =
            Self { client: Client::start_with(project, params), name: "a.json", text: String::new() };
        desk.reset(text);
        desk
    }

    /// The first board that fits, as the server announces one after another.
    fn await_board(&mut self, fits: impl Fn(&Value) -> bool) -> Value {
        loop {
            let board = self.ask("board", json!({}));
            if fits(&board) {
                return board;
            }
            self.client.wait(|message| message["method"] == "babalint/verdict");
        }
    }

    fn reset(&mut self, text: &str) -> &mut Self {
        self.text = text.to_owned();
        self.client.open(self.name, text);
        self
    }

    /// The whole reply, with its `result` or its `error`.
    fn reply(&mut self, method: &str, mut params: Value) -> Value {
        params["uri"] = self.client.uri(self.name).into();
        let id = self.client.ask(&format!("babalint/{method}"), params);
        self.client.reply_to(id)
    }

    fn ask(&mut self, method: &str, params: Value) -> Value {
        let mut reply = self.reply(method, params);
        assert!(reply["error"].is_null(), "{reply}");
        reply["result"].take()
    }

    fn make(&mut self, gesture: Value) -> Value {
        let edited = self.ask("edit", json!({ "version": self.client.version(), "gesture": gesture }));
        self.text = apply_edits(&self.text, &edited["edits"]);
        self.client.change(self.name, Value::Null, &self.text);
        edited
    }

    fn refusal(&mut self, gesture: Value) -> String {
        let reply = self.reply("edit", json!({ "version": self.client.version(), "gesture": gesture }));
        reply["error"]["message"].as_str().unwrap_or_else(|| panic!("{reply}")).to_owned()
    }

    /// The board in the notation of `level`.
    fn grid(&mut self) -> String {
        let board = self.ask("board", json!({}));
        let tile = |x, y| {
            let objects = board["objects"]
                .as_array()
                .unwrap()
                .iter()
                .filter(|object| object["x"] == x && object["y"] == y);
            let names: Vec<_> =
                objects.map(|object| object["kind"].as_str().unwrap().replace("text:", "")).collect();
            if names.is_empty() { ".".into() } else { names.join("+") }
        };
        let side = |name: &str| 0..board[name].as_i64().unwrap();
        let rows = side("height").map(|y| side("width").map(|x| tile(x, y)).collect::<Vec<_>>().join(" "));
        rows.collect::<Vec<_>>().join(" / ")
    }
}

fn shape(name: &str, from: [i64; 2], to: [i64; 2]) -> Value {
    json!({ "type": name, "from": from, "to": to })
}

fn tile(x: i64, y: i64) -> Value {
    json!({ "type": "cells", "cells": [[x, y]] })
}

fn texts(list: &Value, key: &str) -> Vec<String> {
    list.as_array().unwrap().iter().map(|entry| entry[key].as_str().unwrap().to_owned()).collect()
}
