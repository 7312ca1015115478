//! The start and the end of a session, and input that tower-lsp alone would not survive.

use serde_json::{Value, json};

use crate::support::{CLEAN, Client, Project, level};

fn message(method: &str, id: Option<i64>) -> Vec<u8> {
    let mut message = json!({ "jsonrpc": "2.0", "method": method });
    id.into_iter().for_each(|id| message["id"] = id.into());
    Client::frame(message.to_string())
}

#[test]
fn exit_ends_the_process_and_a_pipelined_shutdown_is_answered() {
    let project = Project::new();
    let mut client = Client::start(&project);
    client
        .wire
        .write(&[message("shutdown", Some(90)), message("exit", None), message("late", None)].concat());
    assert_eq!(client.reply_to(90), json!({ "jsonrpc": "2.0", "result": null, "id": 90 }));
    assert_eq!(client.exit_code(), 0);

    let mut client = Client::start(&project);
    client.wire.write(&message("exit", None));
    assert_eq!(client.exit_code(), 1);
}

#[test]
fn a_refused_shutdown_does_not_count_for_the_exit_code() {
    let project = Project::new();
    let mut client = Client::spawn(&project);
    client.wire.write(&[message("shutdown", Some(90)), message("exit", None)].concat());
    assert_eq!(client.reply_to(90)["error"]["code"], -32002);
    assert_eq!(client.exit_code(), 1);
}

#[test]
fn a_whole_session_may_come_in_one_piece() {
    let project = Project::new();
    let mut client = Client::spawn(&project);
    let document = json!({ "uri": "untitled:a", "languageId": "json", "version": 1, "text": level("YUO") });
    let with_params = [
        json!({ "jsonrpc": "2.0", "id": 1, "method": "initialize", "params": { "capabilities": {} } }),
        json!({ "jsonrpc": "2.0", "method": "textDocument/didOpen", "params": { "textDocument": document } }),
    ];
    let [initialize, open] = with_params.map(|message| Client::frame(message.to_string()));
    let end = [message("shutdown", Some(2)), message("exit", None)].concat();
    client.wire.write(&[initialize, message("initialized", None), open, end].concat());
    client.reply_to(2);
    assert!(client.has_heard_of("untitled:a"), "the diagnostics come before the answer to shutdown");
    assert_eq!(client.exit_code(), 0);
}

#[test]
fn shutdown_takes_any_params_and_ends_service() {
    for params in [json!(null), json!({})] {
        let project = Project::new();
        let mut client = Client::start(&project);
        assert_eq!(client.request("shutdown", params), Value::Null);
        let id = client.ask("textDocument/hover", json!({}));
        assert_eq!(client.reply_to(id)["error"]["code"], -32600);
    }
}

#[test]
fn a_client_that_never_answers_holds_up_neither_edits_nor_the_end() {
    let project = Project::with("babalint.toml", "");
    let workspace = json!({ "didChangeWatchedFiles": { "dynamicRegistration": true }, "inlayHint": { "refreshSupport": true }, "diagnostics": { "refreshSupport": true } });
    let mut client = Client::start_with(&project, json!({ "capabilities": { "workspace": workspace } }));
    let registration = client.wait(|message| message["method"] == "client/registerCapability");
    client.open("babalint.toml", "");
    client.wait(|message| message["method"] == "workspace/inlayHint/refresh");
    client.open("a.json", &level(CLEAN));
    for _ in 0..500 {
        client.change("a.json", Value::Null, &level("YUO"));
    }
    assert_eq!(client.codes("a.json"), ["unknown-word"]);

    // A cancellation, a late reply, and a reply to nothing.
    client.notify("$/cancelRequest", json!({ "id": registration["id"] }));
    for id in [&registration["id"], &registration["id"], &json!(999)] {
        client.send(json!({ "id": id, "result": null }));
    }
    assert_eq!(client.labels("a.json"), [""; 0]);
    drop(client.wire.child.stdin.take());
    assert_eq!(client.exit_code(), 1);
}

/// The next thing that the server says of a job in this lane: `started`, `finished` or `stopped`.
fn next_trace(client: &mut Client, lane: &str) -> String {
    let text =
        |message: &Value| Some(message["params"]["message"].as_str()?.strip_prefix(lane)?.trim().to_owned());
    text(&client.wait(|message| message["method"] == "$/logTrace" && text(message).is_some())).unwrap()
}

#[test]
fn a_cancelled_request_costs_nothing_else() {
    // Far more work than the test ever waits for. A job says `stopped` only if it ends before its work does.
    let entry = format!(r#"{{"ascii": "{}"}}"#, "_B12R17K_\\n".repeat(8));
    let set = format!(r#"{{"levels": [{}]}}"#, vec![entry; 10_000].join(","));
    let project = Project::with("closed.json", &set);
    let mut client =
        Client::start_with(&project, json!({ "rootUri": null, "trace": "messages", "capabilities": {} }));
    let cancel = |client: &mut Client, id| {
        client.notify("$/cancelRequest", json!({ "id": id }));
        assert_eq!(client.reply_to(id)["error"]["code"], -32800);
    };

    let id = client.ask(
        "workspace/executeCommand",
        json!({ "command": "babalint.rules", "arguments": [client.uri("closed.json")] }),
    );
    assert_eq!(next_trace(&mut client, "request"), "started");
    cancel(&mut client, id);
    assert_eq!(next_trace(&mut client, "request"), "stopped");

    // A hover keeps the analysis of its version going, and no longer than it is wanted.
    client.open("a.json", &set);
    let id = client.ask("textDocument/hover", json!({ "textDocument": { "uri": client.uri("a.json") }, "position": { "line": 0, "character": 30 } }));
    assert_eq!(next_trace(&mut client, "analysis"), "started");
    client.change("a.json", Value::Null, &level("YUO"));
    assert_eq!(client.codes("a.json"), ["unknown-word"]);
    cancel(&mut client, id);
    assert_eq!([(); 3].map(|()| next_trace(&mut client, "analysis")), ["started", "finished", "stopped"]);
}

#[test]
fn an_undecodable_message_costs_only_itself() {
    let project = Project::new();
    let mut client = Client::start(&project);
    client.open("a.json", &level(CLEAN));
    let junk = [
        b"Content-Length: many\r\n\r\n{}".to_vec(),
        b"Nonsense\r\n\r\n".to_vec(),
        Client::frame("{\"a\""),
        Client::frame("[]"),
        Client::frame(b"\xff"),
        Client::frame(""),
    ];
    for bytes in junk {
        client.wire.write(&bytes);
        assert_eq!(client.labels("a.json").len(), 2);
    }
    client.wait(|message| message["error"]["code"] == -32700);
    client.notify("textDocument/didChange", json!({ "wrong": true }));
    client.notify("no/such/notification", json!({}));
    let id = client.ask("no/such/request", json!({}));
    assert_eq!(client.reply_to(id)["error"]["code"], -32601);
    assert_eq!(client.labels("a.json").len(), 2);
}

#[test]
fn an_edit_with_broken_text_is_repaired_and_not_lost() {
    let project = Project::new();
    let mut client = Client::start(&project);
    client.open("a.json", &level(CLEAN));
    for broken in [&br"\ud83d"[..], br"\ude00\\ud83d", b"\xff"] {
        let frame = client.change_frame("a.json", Value::Null, &level("Y@U"));
        let body = &frame[frame.iter().position(|&byte| byte == b'{').unwrap()..];
        let body = body.split(|&byte| byte == b'@').collect::<Vec<_>>().join(broken);
        client.wire.write(&Client::frame(body));
        assert!(!client.diagnostics("a.json").is_empty());
    }
}

#[test]
fn initialize_comes_first_and_forgives_odd_values() {
    let project = Project::new();
    let mut client = Client::spawn(&project);
    let id = client.ask("textDocument/hover", json!({}));
    assert_eq!(client.reply_to(id)["error"]["code"], -32002);

    let capabilities = json!({ "general": { "positionEncodings": ["utf-8"] }, "textDocument": { "hover": { "contentFormat": ["rtf"] } }, "notebookDocument": {} });
    let client = Client::start_with(
        &project,
        json!({ "rootUri": "", "trace": "compact", "capabilities": capabilities }),
    );
    assert_eq!(client.capabilities["positionEncoding"], "utf-8");
}
