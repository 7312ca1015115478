//! An edit is answered at once, and the findings of play and reach follow.

use serde_json::{Value, json};

use crate::support::{Client, Project, clean_with, level, level_with};

const OPEN: &str = "BABA IS YOU . / FLAG IS WIN . / baba . . flag";

/// Each list of diagnostics that is published for `edited`, as codes and lines.
fn published(text: &str, edited: &str) -> Vec<Vec<String>> {
    let project = Project::new();
    let capabilities = json!({ "textDocument": { "publishDiagnostics": { "relatedInformation": true } } });
    let options = json!({ "search": false });
    let mut client = Client::start_with(
        &project,
        json!({ "capabilities": capabilities, "initializationOptions": options }),
    );
    client.open("a.json", text);
    client.diagnostics("a.json");
    client.change("a.json", Value::Null, edited);
    let first = client.next_diagnostics("a.json");
    client.await_full_check("a.json");
    let later = client.backlog.iter().filter_map(|message| message["params"]["diagnostics"].as_array());
    let describe =
        |found: &Value| format!("{} {}", found["code"].as_str().unwrap(), found["range"]["start"]["line"]);
    std::iter::once(&first).chain(later).map(|all| all.iter().map(describe).collect()).collect()
}

#[test]
fn what_needs_play_or_reach_comes_second() {
    let [wins, fails] = ["rrr", "rr"].map(|moves| level_with(&format!(r#""solution": "{moves}""#), OPEN));
    assert_eq!(published(&wins, &fails), [vec![], vec!["broken-solution 2"]]);
    assert_eq!(published(&fails, &wins), [vec!["broken-solution 2"], vec![]]);

    let open = level("BABA IS YOU / FLAG IS WIN / WALL IS STOP / wall wall wall / baba rock flag");
    assert_eq!(published(&open, &open.replace("rock", "wall")), [vec![], vec!["no-win 18"]]);
}

#[test]
fn a_finding_that_still_holds_moves_with_the_text_and_is_sent_once() {
    let text = level(&clean_with("ROCK IS ."));
    assert_eq!(published(&text, &format!("\n\n{text}")), [["half-sentence 15"]]);
    assert_eq!(published(&text, &format!("{text}\n")), [["half-sentence 13"]]);
    let doubled = text.replacen("    {", "    {\"kind\": \"flag\", \"x\": 2, \"y\": 2},\n    {", 1);
    assert_eq!(published(&text, &doubled), [["duplicate-object 12", "half-sentence 14"]]);
}

#[test]
fn a_finding_goes_at_once_with_the_text_that_it_is_on() {
    let text = level(&clean_with("ROCK IS . / . / . . rock"));
    let lines = text.lines().filter(|line| !line.contains("\"y\": 4"));
    assert_eq!(published(&text, &lines.map(|line| format!("{line}\n")).collect::<String>()), [[""; 0]]);
}

#[test]
fn no_mark_is_called_stale_and_no_explained_finding_shown_before_play_has_spoken() {
    let marked = level_with(r#""solution": "rr", "allow": ["broken-solution"]"#, OPEN);
    let explained = level_with(r#""solution": "r""#, "BABA IS YOU . . / FLAG IS . WIN . / . / baba flag")
        .replace("\"baba\", \"x\": 0, \"y\": 3", "\"baba\", \"x\": 4, \"y\": 1")
        .replace("\"r\"", "\"lddll\"");
    for text in [marked, explained] {
        assert_eq!(published(&text, &format!("\n{text}")), [[""; 0]], "{text}");
    }
}

#[test]
fn hints_and_quick_findings_come_while_a_replay_runs_and_the_next_edit_stops_it() {
    let project = Project::new();
    let mut client = Client::start_with(&project, json!({ "capabilities": {}, "trace": "messages" }));
    let crowd = vec!["keke . ".repeat(10); 20].join(" / ");
    let grid = format!("BABA IS YOU . KEKE IS MOVE . FLAG IS WIN / . / baba rock+rock . flag / {crowd}");
    let is_trace =
        |message: &Value, text: &str| message["params"]["message"] == format!("full analysis {text}");
    // A slow test may miss one replay.
    for round in 0.. {
        assert!(round < 20, "no replay was ever stopped");
        client.open("a.json", &level(&grid));
        client.diagnostics("a.json");
        client.backlog.clear();
        client.change("a.json", Value::Null, &level_with(r#""solution": "w9000""#, &grid));
        assert_eq!(client.next_diagnostics("a.json")[0]["code"], "duplicate-object");
        client.wait(|message| is_trace(message, "started"));
        assert_eq!(client.labels("a.json").len(), 3);
        client.change("a.json", Value::Null, "{}");
        let end = client.wait(|message| is_trace(message, "stopped") || is_trace(message, "finished"));
        if is_trace(&end, "stopped") {
            break;
        }
    }
}
