//! Verdicts, and the searches behind them.

use serde_json::{Value, json};

use crate::support::{Client, Project, apply_edits, level, level_with};

const EASY: &str = "BABA IS YOU . / FLAG IS WIN . / baba . . flag";
const KEKE_WINS: &str = r"______\n_B12._\n_F13._\n_b..f_\n______";

/// No win exists, since the last rock can only be pushed onto the flag. Only a search could find that
/// out, and there are far too many ways to push the other rocks about.
pub fn endless() -> String {
    let (open, rocks) = (". . . . . . . . . . . .", ". rock . rock . rock . rock . rock . .");
    let rules = "BABA IS YOU FLAG IS WIN WALL IS STOP ROCK IS PUSH";
    level(&format!(
        "{rules} / baba / {rocks} / {open} / {rocks} / {open} / {rocks} / {open} / wall wall wall / flag . rock"
    ))
}

fn start(project: &Project, options: Value) -> Client {
    let capabilities = json!({
        "workspace": { "applyEdit": true, "codeLens": { "refreshSupport": true } },
        "window": { "workDoneProgress": true },
        "textDocument": { "codeAction": { "codeActionLiteralSupport": { "codeActionKind": { "valueSet": [] } } } },
    });
    Client::start_with(
        project,
        json!({ "capabilities": capabilities, "initializationOptions": options, "trace": "messages" }),
    )
}

fn verdicts(client: &mut Client) -> Vec<String> {
    let lenses = client.about("a.json", "codeLens", json!({}));
    let titles = lenses.as_array().unwrap().iter().map(|lens| lens["command"]["title"].as_str().unwrap());
    titles
        .filter(|title| !title.ends_with("Open the board") && *title != "Review")
        .map(str::to_owned)
        .collect()
}

/// Follows the server's requests to fetch the lenses again, until some verdict contains `text`.
fn await_verdict(client: &mut Client, text: &str) -> String {
    loop {
        if let Some(verdict) = verdicts(client).into_iter().find(|verdict| verdict.contains(text)) {
            return verdict;
        }
        client.wait(|message| message["method"] == "workspace/codeLens/refresh");
    }
}

fn search_action(client: &mut Client, line: usize, trigger: u8) -> Value {
    let start = json!({ "line": line, "character": 0 });
    let context = json!({ "diagnostics": [], "only": ["refactor"], "triggerKind": trigger });
    client.about(
        "a.json",
        "codeAction",
        json!({ "range": { "start": start, "end": start }, "context": context }),
    )[0]
    .clone()
}

fn await_trace(client: &mut Client, text: &str) {
    client.wait(|message| message["method"] == "$/logTrace" && message["params"]["message"] == text);
}

fn shown(client: &mut Client) -> String {
    client.wait(|message| message["method"] == "window/showMessage")["params"]["message"]
        .as_str()
        .unwrap()
        .into()
}

#[test]
fn a_stored_solution_has_its_verdict_without_any_search() {
    let project = Project::new();
    let mut client = start(&project, json!({ "search": false }));
    for (keys, expected) in [
        (r#""solution": "r3""#, vec!["Wins in 3 moves"]),
        (r#""solution": "rr""#, vec!["The stored solution fails at move 2 · Search"]),
        (r#""name": "None""#, vec!["No solution is stored · Search"]),
        (r#""physics": "none""#, vec![]),
        (r#""solution": "r3",,"#, vec![]),
    ] {
        client.open("a.json", &level_with(keys, EASY));
        assert_eq!(verdicts(&mut client), expected, "{keys}");
    }
}

#[test]
fn a_short_search_follows_each_edit() {
    let project = Project::new();
    let mut client = start(&project, json!({ "clientCommands": [] }));
    client.open("a.json", &level(EASY));
    assert!(await_verdict(&mut client, "Wins in 3 moves").ends_with(" · Store"));
    client.wait(|message| message["method"] == "babalint/verdict");
    client.change("a.json", Value::Null, &format!("\n{}", level(EASY)));
    assert!(verdicts(&mut client)[0].starts_with("Wins in 3 moves"), "the layout does not matter");

    client.change("a.json", Value::Null, &level(&EASY.replace("flag", ".")));
    await_verdict(&mut client, "No win exists");
    client.change("a.json", Value::Null, &level_with(r#""solution": "rr""#, EASY));
    await_verdict(&mut client, "The stored solution fails at move 2; a search wins in 3 moves");
    client.change("a.json", Value::Null, &level_with(r#""solution": "rlrrr", "expect": {"moves": 5}"#, EASY));
    await_verdict(&mut client, "Wins in 5 moves, but a win in ");
}

#[test]
fn each_level_of_a_set_has_a_verdict() {
    let project = Project::new();
    let mut client = start(&project, json!({}));
    let lost = KEKE_WINS.replace('f', ".");
    client.open(
        "a.json",
        &format!(r#"{{"levels": [{{"ascii": "{KEKE_WINS}", "solution": "rrr"}}, {{"ascii": "{lost}"}}]}}"#),
    );
    await_verdict(&mut client, "No win exists");
    assert_eq!(verdicts(&mut client)[0], "Wins in 3 moves");
}

#[test]
fn the_action_searches_and_stores_the_win_in_the_buffer() {
    let (project, text) = (Project::new(), level(EASY));
    let mut client = start(&project, json!({ "search": false }));
    client.open("a.json", &text);
    assert_eq!(search_action(&mut client, 5, 2), Value::Null, "unasked, it is offered only at the lens");
    assert_eq!(search_action(&mut client, 3, 2), search_action(&mut client, 5, 1));
    let mut command = search_action(&mut client, 5, 1)["command"].take();
    command["workDoneToken"] = "mine".into();
    client.request("workspace/executeCommand", command);
    let progress = client.backlog.iter().filter(|message| message["params"]["token"] == "mine");
    let kinds: Vec<_> = progress
        .map(|message| &message["params"]["value"]["kind"])
        .filter(|kind| *kind != "report")
        .collect();
    assert_eq!(kinds, ["begin", "end"]);

    let request = client.wait(|message| message["method"] == "workspace/applyEdit");
    let stored = apply_edits(&text, &request["params"]["edit"]["changes"][client.uri("a.json")]);
    assert_eq!(serde_json::from_str::<Value>(&stored).unwrap()["solution"], "rrr");
    client.send(json!({ "id": request["id"], "result": { "applied": true } }));
    assert_eq!(shown(&mut client), "babalint: stored a win in 3 moves");
    client.change("a.json", Value::Null, &stored);
    assert_eq!(search_action(&mut client, 5, 1)["title"], "Review the level");
}

#[test]
fn the_win_of_a_file_that_cannot_hold_it_is_written_to_the_config() {
    let project = Project::with("babalint.toml", "");
    let mut client = start(project.write_game("a", EASY, ""), json!({}));
    client.request(
        "workspace/executeCommand",
        json!({ "command": "babalint.solve", "arguments": [client.uri("a.l")] }),
    );
    assert_eq!(shown(&mut client), "babalint: stored a win in 3 moves in babalint.toml");
    assert!(project.read("babalint.toml").contains("moves = \"rrr\""));
}

#[test]
fn a_long_search_holds_up_nothing_and_stops_when_it_is_cancelled_or_its_level_changes() {
    let project = Project::new();
    let mut client = start(&project, json!({ "search": false }));
    client.open("a.json", &endless());
    for way in ["progress", "request", "edit"] {
        let id = client.ask(
            "workspace/executeCommand",
            json!({ "command": "babalint.solve", "arguments": [client.uri("a.json"), 0] }),
        );
        let create = client.wait(|message| message["method"] == "window/workDoneProgress/create");
        client.send(json!({ "id": create["id"], "result": null }));
        let is = |kind: &'static str| {
            let token = create["params"]["token"].clone();
            move |message: &Value| {
                message["params"]["token"] == token && message["params"]["value"]["kind"] == kind
            }
        };
        await_trace(&mut client, "long search started");
        client.wait(is("report"));
        client.open("b.json", &level("YUO"));
        assert_eq!(client.codes("b.json"), ["unknown-word"]);
        match way {
            "progress" => client.notify("window/workDoneProgress/cancel", create["params"].clone()),
            "request" => client.notify("$/cancelRequest", json!({ "id": id })),
            _ => client.change("a.json", Value::Null, &level(EASY)),
        }
        client.reply_to(id);
        client.wait(is("end"));
        await_trace(&mut client, "long search stopped");
    }
}

#[test]
fn the_next_edit_stops_the_short_search() {
    let project = Project::new();
    let mut client = start(&project, json!({}));
    // A slow test may miss one search, so each round has a level of its own to search.
    for width in 20.. {
        assert!(width < 40, "no search was ever stopped");
        client.open("a.json", &endless().replace("\"width\": 12", &format!("\"width\": {width}")));
        client.diagnostics("a.json");
        client.backlog.clear();
        // The first job only tells the levels apart.
        (0..2).for_each(|_| await_trace(&mut client, "search started"));
        await_trace(&mut client, "search finished");
        client.change("a.json", Value::Null, "{}");
        let is_end = |message: &Value| {
            ["search stopped", "search finished"].iter().any(|end| message["params"]["message"] == *end)
        };
        if client.wait(is_end)["params"]["message"] == "search stopped" {
            break;
        }
    }
}

/// Starts a search of `a.json` that reports under the token `mine`, and returns the id of the request.
fn start_long_search(client: &mut Client) -> i64 {
    let arguments = json!([client.uri("a.json")]);
    let command = json!({ "command": "babalint.solve", "arguments": arguments, "workDoneToken": "mine" });
    let id = client.ask("workspace/executeCommand", command);
    await_trace(client, "long search started");
    id
}

fn is_progress(kind: &'static str) -> impl Fn(&Value) -> bool {
    move |message| message["params"]["token"] == "mine" && message["params"]["value"]["kind"] == kind
}

fn has_answered(client: &Client, id: i64) -> bool {
    client.backlog.iter().any(|message| message["id"] == id && message.get("method").is_none())
}

#[test]
fn progress_ends_before_a_cancelled_search_is_answered() {
    let project = Project::with("a.json", endless());
    let mut client = start(&project, json!({ "search": false }));
    let id = start_long_search(&mut client);
    client.notify("$/cancelRequest", json!({ "id": id }));
    assert_eq!(client.reply_to(id)["error"]["code"], -32800);
    assert!(client.backlog.iter().any(is_progress("end")));
}

#[test]
fn shutdown_stops_a_long_search_and_answers_it_first() {
    let project = Project::with("a.json", endless());
    let mut client = start(&project, json!({ "search": false }));
    let id = start_long_search(&mut client);
    client.request("shutdown", Value::Null);
    assert!(has_answered(&client, id) && client.backlog.iter().any(is_progress("end")));
    await_trace(&mut client, "long search stopped");

    // Nor does a search start that was asked for just before.
    let mut client = start(&project, json!({ "search": false }));
    let command = json!({ "command": "babalint.solve", "arguments": [client.uri("a.json")] });
    let id = client.ask("workspace/executeCommand", command);
    client.request("shutdown", Value::Null);
    assert_eq!(client.reply_to(id).get("result"), Some(&Value::Null));
}

#[test]
fn a_long_search_outlasts_settings_that_leave_its_level_as_it_was() {
    let project = Project::with("babalint.toml", "");
    let mut client = start(&project, json!({ "search": false }));
    client.open("a.json", &endless());
    let id = start_long_search(&mut client);
    await_trace(&mut client, "search finished");
    for config in ["", "[lints]\nloose-word = \"off\""] {
        client.open("babalint.toml", config);
        // That job tells whether the level has changed, and the request lets its result take effect.
        await_trace(&mut client, "search finished");
        verdicts(&mut client);
        assert!(!has_answered(&client, id), "{config}");
    }
    client.change("babalint.toml", Value::Null, NO_STOP);
    await_trace(&mut client, "long search stopped");
    client.reply_to(id);
}

const NO_STOP: &str = r#"extend-words = [{ name = "STOP", role = "property", means = "nothing" }]"#;

#[test]
fn a_verdict_does_not_outlast_the_words_that_it_rests_on() {
    let project = Project::with("babalint.toml", "");
    let mut client = start(&project, json!({}));
    client
        .open("a.json", &level("BABA IS YOU / FLAG IS WIN / WALL IS STOP / wall wall wall / baba wall flag"));
    await_verdict(&mut client, "No win exists");
    client.open("babalint.toml", NO_STOP);
    assert!(!verdicts(&mut client)[0].contains("No win exists"));
    await_verdict(&mut client, "Wins in 2 moves");
}

#[test]
fn the_boards_of_closed_files_get_one_verdict_each() {
    let project = Project::new();
    let mut client =
        start(project.write_game("a", EASY, "").write_game("b", EASY, ""), json!({ "clientCommands": [] }));
    let uris = ["a.l", "b.l"].map(|name| client.uri(name));
    let shows_win = |client: &mut Client, uri: &str| {
        client.request("babalint/board", json!({ "uri": uri })).to_string().contains("Wins in 3 moves")
    };
    for uri in &uris {
        assert!(!shows_win(&mut client, uri));
    }
    for uri in &uris {
        client.wait(|message| message["method"] == "babalint/verdict" && message["params"]["uri"] == *uri);
    }
    for uri in uris.iter().cycle().take(4) {
        assert!(shows_win(&mut client, uri));
    }
}
