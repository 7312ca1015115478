//! Diagnostics follow the text, in the client's encoding, and equal those of the command line.

use serde_json::{Value, json};

use crate::support::{
    CLEAN, Client, Layout, Project, Random, apply_edits, clean_with, extremes, level, level_in, position_of,
};

fn range(text: &str, start: &str, end: &str) -> Value {
    json!({ "start": position_of(text, start), "end": position_of(text, end) })
}

#[test]
fn diagnostics_come_on_open_change_and_save() {
    let (project, text) = (Project::new(), level(&clean_with("ROCK IS .")));
    let mut client = Client::start(&project);
    assert_eq!(client.capabilities["textDocumentSync"]["change"], 2);
    client.open("a.json", &text);
    let diagnostic = &client.diagnostics("a.json")[0];
    assert_eq!(
        [&diagnostic["code"], &diagnostic["severity"], &diagnostic["source"]],
        [&json!("half-sentence"), &json!(2), &json!("babalint")]
    );
    let related = json!([{ "location": { "uri": client.uri("a.json"), "range": range(&text, "|\"text:ROCK", "text:ROCK\"|") }, "message": "ROCK at (0, 4) is part of this" }]);
    assert_eq!(diagnostic["relatedInformation"], related);

    client.change("a.json", range(&text, "|ROCK", "ROCK|"), "ROKC");
    assert_eq!(client.codes("a.json"), ["unknown-word"]);
    client.notify("textDocument/didSave", json!({ "textDocument": { "uri": client.uri("a.json") } }));
    assert_eq!(client.codes("a.json"), ["unknown-word"]);
    client.close("a.json");
    client.expect("a.json", &[]);
}

#[test]
fn positions_are_in_the_negotiated_encoding() {
    let text = level_in(Layout::Minified, "YUO").replacen('{', "{\"name\":\"😀é\",", 1);
    let bytes = text.find("\"text:YUO").unwrap();
    for (offer, column) in [
        (json!(null), bytes - 3),
        (json!(["utf-8", "utf-16"]), bytes),
        (json!(["utf-7", "utf-32"]), bytes - 4),
    ] {
        let project = Project::new();
        let mut client = Client::start_with(
            &project,
            json!({ "capabilities": { "general": { "positionEncodings": offer } } }),
        );
        client.open("a.json", &text);
        assert_eq!(client.diagnostics("a.json")[0]["range"]["start"]["character"], column);
        client.change("a.json", json!({ "start": { "line": 0, "character": column + 6 }, "end": { "line": 0, "character": column + 9 } }), "YOU");
        assert_eq!(client.codes("a.json"), ["no-you", "no-win"]);
    }
}

#[test]
fn other_json_gets_silence_but_a_level_stays_one_while_it_is_broken() {
    let project = Project::new();
    let mut client = Client::start(&project);
    client.open("package.json", "{\"name\": ");
    assert_eq!(
        (client.hints("package.json"), client.about("package.json", "codeLens", json!({}))),
        (vec![], Value::Null)
    );
    client.open("untitled:Untitled-1", &level(CLEAN));
    client.change("untitled:Untitled-1", Value::Null, "{\"wid");
    assert_eq!(client.codes("untitled:Untitled-1"), ["invalid-json"]);
    client.change("untitled:Untitled-1", Value::Null, "{}");
    assert_eq!(client.codes("untitled:Untitled-1"), [""; 0]);
    assert!(!client.has_heard_of("package.json"));
}

#[test]
fn an_editor_can_keep_syntax_errors_to_itself() {
    let broken = level(&clean_with("YUO")).replacen("},", "}", 1);
    let project = Project::with("closed.json", &broken);
    let mut client = Client::start_with(
        &project,
        json!({ "capabilities": {}, "initializationOptions": { "syntaxDiagnostics": false } }),
    );
    client.open("a.json", &broken);
    assert_eq!(client.codes("a.json"), ["unknown-word"]);
    client.expect("closed.json", &["invalid-json", "unknown-word"]);
}

#[test]
fn one_file_is_one_document_however_its_uri_is_spelled() {
    let project = Project::new();
    let mut client = Client::start(&project);
    client.open("file:///C%3A/pack/%5ba%5d.json", &level("KEY IS HOT"));
    assert!(!client.diagnostics("file:///C%3A/pack/%5ba%5d.json").is_empty());
    assert_eq!(client.labels("file:///c:/pack/[a].json"), ["→ KEY IS HOT"]);
}

#[test]
fn a_request_sees_every_edit_before_it_and_none_after() {
    let project = Project::new();
    let mut client = Client::start(&project);
    client.open("a.json", &level(CLEAN));
    let words = ["HOT", "SINK", "MELT"];
    let params = json!({ "command": "babalint.rules", "arguments": [client.uri("a.json")] });
    let ask = |index: usize| {
        client.change("a.json", Value::Null, &level(&format!("KEY IS {}", words[index % 3])));
        client.ask("workspace/executeCommand", params.clone())
    };
    for (index, id) in (0..200).map(ask).collect::<Vec<_>>().into_iter().enumerate() {
        assert_eq!(client.reply_to(id)["result"][0]["rules"][0], format!("KEY IS {}", words[index % 3]));
    }
}

#[test]
fn a_burst_of_edits_is_published_once() {
    let project = Project::new();
    let mut client = Client::start(&project);
    client.open("a.json", &level(CLEAN));
    client.diagnostics("a.json");
    let start = json!({ "start": { "line": 0, "character": 0 }, "end": { "line": 0, "character": 0 } });
    // Small enough for the pipe to deliver in one piece.
    let burst: Vec<u8> = (0..10).flat_map(|_| client.change_frame("a.json", start.clone(), " ")).collect();
    client.wire.write(&burst);
    client.diagnostics("a.json");
    assert!(!client.has_heard_of("a.json"));
}

/// Each finding as its line, its code, its severity and its message.
fn assert_same_as_cli(project: &Project, client: &mut Client, name: &str, text: &str) {
    let from_cli = project.pipe(&format!("check --format json --stdin-filename {name}"), text).json();
    let severity =
        |name: &Value| ["error", "warning", "info"].iter().position(|known| name == known).unwrap() + 1;
    let from_cli = from_cli.iter().map(|finding| {
        json!([
            finding["start"]["line"].as_u64().unwrap() - 1,
            finding["code"],
            severity(&finding["severity"]),
            finding["message"].as_str().unwrap().replace('`', "'")
        ])
    });
    let from_server = client.diagnostics(name).into_iter().map(|found| {
        json!([found["range"]["start"]["line"], found["code"], found["severity"], found["message"]])
    });
    let [mut from_cli, mut from_server]: [Vec<String>; 2] =
        [from_cli.map(|row| row.to_string()).collect(), from_server.map(|row| row.to_string()).collect()];
    from_cli.sort();
    from_server.sort();
    assert_eq!(from_server, from_cli, "{text}");
}

#[test]
fn the_server_and_the_command_line_agree_under_one_config() {
    let config = "dialect = \"game\"\nextend-words = [{ name = \"YUO\", role = \"property\" }]\n[lints]\nloose-word = \"info\"\n\
        [[override]]\nfiles = [\"no-*\"]\nlints = { no-win = \"error\" }\n[[allow]]\nfile = \"near-miss.json\"\ncode = \"near-miss\"";
    let project = Project::with("pack/babalint.toml", config);
    let mut client = Client::start(&project);
    let files = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/levels/broken"))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    for path in files.filter(|path| path.extension().unwrap() == "json") {
        let (name, text) = (
            format!("pack/{}", path.file_name().unwrap().display()),
            std::fs::read_to_string(&path).unwrap(),
        );
        client.open(&name, &text);
        assert_same_as_cli(&project, &mut client, &name, &text);
    }
}

#[test]
fn random_edits_leave_the_findings_of_the_final_text() {
    let project = Project::with("babalint.toml", "include = [\"a.json\"]");
    let mut client = Client::start(&project);
    for seed in 0..30 {
        let mut random = Random(seed);
        let mut text = level_in(random.pick(&Layout::ALL), &clean_with("ROCK IS . 😀"));
        client.open("a.json", &text);
        for _ in 0..=random.below(12) {
            let (line, character) = (random.below(text.lines().count() + 3), random.below(60));
            let end = json!({ "line": line + random.below(5) / 4, "character": character + random.below(4) });
            let edit = json!({ "range": { "start": { "line": line, "character": character }, "end": end }, "newText": random.pick(&["", "😀", "é", "\r\n", "\n", "\r", "\"", "1", " "]) });
            client.change("a.json", edit["range"].clone(), edit["newText"].as_str().unwrap());
            text = apply_edits(&text, &json!([edit]));
        }
        assert_same_as_cli(&project, &mut client, "a.json", &text);
    }
}

#[test]
fn extreme_levels_get_an_answer_to_every_request() {
    let project = Project::new();
    let mut client = Client::start(&project);
    let refused = extremes::past_limits().into_iter().map(|case| (case, true));
    for ((name, text), is_refused) in
        refused.chain(extremes::below_limits(50).into_iter().map(|case| (case, false)))
    {
        client.open("a.json", &text);
        let codes = client.codes("a.json");
        assert!(codes.len() <= 501 && codes.contains(&"limit-exceeded".into()) == is_refused, "{name}");
        for (method, params) in extremes::requests(&client.uri("a.json"), &text)
            .into_iter()
            .take(if text.len() > 1 << 22 { 0 } else { 8 })
        {
            client.request(method, params);
        }
    }
}
