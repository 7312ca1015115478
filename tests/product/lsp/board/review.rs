//! The review, and accepting a way into `expect`.

use serde_json::{Value, json};

use super::{Desk, texts};
use crate::support::{Client, Project, apply_edits, level, level_with, position_of};

/// Either noun can be pushed up to IS WIN. The way by the rock is longer, so all its parts are spare.
const TWO_WAYS: &str = ". IS WIN . IS WIN / FLAG . . ROCK . . / baba flag . . rock rock / BABA IS YOU";

fn command(client: &Client, name: &str, file: &str) -> Value {
    json!({ "command": format!("babalint.{name}"), "arguments": [client.uri(file), 0] })
}

impl Desk {
    fn run(&mut self, name: &str) -> Value {
        self.client.request("workspace/executeCommand", command(&self.client, name, self.name));
        self.review()
    }

    fn review(&mut self) -> Value {
        self.ask("board", json!({}))["review"].take()
    }

    fn lens(&mut self) -> Value {
        let lenses = self.client.about(self.name, "codeLens", json!({}));
        lenses[1]["command"]["title"].clone()
    }

    fn await_faded(&mut self, count: usize) -> Vec<Value> {
        loop {
            let mut faded = self.client.next_diagnostics(self.name);
            faded.retain(|diagnostic| diagnostic["tags"] == json!([1]));
            if faded.len() == count {
                return faded;
            }
        }
    }

    fn expect(&self) -> Value {
        serde_json::from_str::<Value>(&self.text).unwrap()["expect"].take()
    }
}

fn ways(review: &Value) -> Vec<Value> {
    review["sections"][1]["lines"].as_array().unwrap().iter().map(|line| line["replay"].clone()).collect()
}

fn accept(replay: &Value) -> Value {
    json!({ "type": "accept", "moves": replay["moves"] })
}

#[test]
fn the_review_says_what_the_command_says() {
    let project = Project::with("a.json", level(TWO_WAYS));
    let mut desk = Desk::of_plugin(&project, &level(TWO_WAYS));
    assert_eq!(json!([desk.review(), desk.lens()]), json!([null, "Review"]));
    let review = desk.run("review");
    let sections = review["sections"].as_array().unwrap().iter();
    let shown =
        sections.flat_map(|it| [vec![it["heading"].as_str().unwrap().into()], texts(&it["lines"], "text")]);
    let printed = project.run("review a.json").out;
    let said = printed.lines().skip(1).map(str::trim).filter(|line| line.contains(' '));
    assert_eq!(Vec::from_iter(shown.flatten()), Vec::from_iter(said));
    assert_eq!(desk.lens(), "Review: 2 ways, 4 spare");
    for way in ways(&review) {
        assert_eq!(desk.ask("play", json!({ "moves": way["moves"], "replay": way }))["outcome"], "won");
    }
}

#[test]
fn spare_things_are_faded_for_as_long_as_the_review_holds() {
    let (project, text) = (Project::new(), level(TWO_WAYS));
    let mut desk = Desk::of_plugin(&project, &text);
    let (review, board) = (desk.run("review"), desk.ask("board", json!({})));
    let is_spare = |object: &&Value| review["spare"].as_array().unwrap().contains(&object["id"]);
    let spare = Value::from_iter(board["objects"].as_array().unwrap().iter().filter(is_spare).cloned());
    assert_eq!(texts(&spare, "kind"), ["text:IS", "text:WIN", "text:ROCK", "rock", "rock"]);
    let rocks = &desk.await_faded(4)[0];
    assert_eq!(
        rocks["range"]["start"],
        position_of(&text, "|{\"kind\": \"rock"),
        "the two rocks share one: {rocks}"
    );

    assert_eq!(desk.reset(&format!("\n{text}")).review(), review, "the layout does not matter");
    assert_eq!(desk.reset(&level(&TWO_WAYS.replace("flag .", ". flag"))).review(), Value::Null);
    desk.await_faded(0);
    assert_eq!(desk.reset(&text).review(), review, "an undo brings it back");
    desk.await_faded(4);
    assert_eq!(desk.run("closeReview"), Value::Null);
    desk.await_faded(0);
}

#[test]
fn each_way_is_accepted_in_turn_while_the_review_stays() {
    let project = Project::new();
    let mut desk = Desk::of_plugin(&project, &level(TWO_WAYS));
    let open = |review: &Value| Value::from_iter(ways(review).iter().map(|way| way["canAccept"].clone()));
    let review = desk.run("review");
    assert_eq!(open(&review), json!([true, true]));
    desk.make(accept(&ways(&review)[0]));
    let after = desk.review();
    assert_eq!(open(&after), json!([false, true]));
    assert!(texts(&after["sections"][1]["lines"], "text")[1].contains("a shortcut"), "{after}");
    assert!(desk.refusal(accept(&ways(&review)[0])).contains("already"));
    desk.make(accept(&ways(&review)[1]));
    assert_eq!(open(&desk.review()), json!([false, false]));
    assert_eq!(desk.expect().as_array().unwrap().len(), 2);
    project.write("a.json", &desk.text).run("solve a.json").expect(0, "proved: every win");
}

#[test]
fn a_first_expect_lets_the_stored_solution_pass_too() {
    let project = Project::new();
    let mut desk = Desk::of_plugin(&project, &level_with(r#""solution": "rrrudr""#, TWO_WAYS));
    desk.make(json!({ "type": "accept", "moves": "udr" }));
    let forms = |index: usize| desk.expect()[index]["forms"][0].take();
    assert_eq!([forms(0), forms(1)], ["FLAG IS WIN", "ROCK IS WIN"]);
    assert_eq!(desk.refusal(json!({ "type": "accept", "moves": "ll" })), "Those moves do not win.");
    desk.reset(&level("BABA IS YOU / FLAG IS WIN / baba flag"));
    assert!(desk.refusal(json!({ "type": "accept", "moves": "r" })).contains("would check nothing"));
}

#[test]
fn every_shortcut_is_a_story_and_can_be_accepted() {
    let project = Project::new();
    let keys = r#""solution": "rrrudr", "expect": {"forms": ["ROCK IS WIN"]}"#;
    let mut desk = Desk::of_plugin(&project, &level_with(keys, TWO_WAYS));
    let board = desk.await_board(|board| board["shortcuts"] != json!([]));
    assert_eq!(board["verdict"]["text"], "Wins in 6 moves, but has a shortcut");
    let story = "win in 3 moves forms FLAG IS WIN at move 1, and never forms ROCK IS WIN";
    assert_eq!(texts(&board["shortcuts"], "text"), [format!("A {story}")]);
    let played = desk.ask("play", json!({ "moves": "udr" }));
    assert_eq!(
        json!([played["caption"], played["acceptable"]]),
        json!([format!("This skips your idea: a {story}."), "udr"])
    );
    assert_eq!(desk.ask("play", json!({ "moves": "rrrudr" }))["acceptable"], Value::Null);

    let start = position_of(&desk.text, "\"forms");
    let context = json!({ "diagnostics": [], "only": ["quickfix"] });
    let fix = desk.client.about(
        "a.json",
        "codeAction",
        json!({ "range": { "start": start, "end": start }, "context": context }),
    );
    assert_eq!(fix[0]["title"], "Accept the win in 3 moves into expect");
    desk.make(accept(&board["shortcuts"][0]["replay"]));
    assert_eq!(desk.expect()[1], json!({ "forms": ["FLAG IS WIN"], "moves": 2 }));
    let edits = &fix[0]["arguments"][1]["changes"][desk.client.uri("a.json")];
    assert_eq!(apply_edits(&level_with(keys, TWO_WAYS), edits), desk.text);
}

#[test]
fn a_shorter_win_with_the_same_idea_only_lowers_the_moves() {
    let project = Project::new();
    let keys = r#""expect": {"forms": ["ROCK IS WIN"], "moves": 9}"#;
    let mut desk = Desk::of_plugin(&project, &level_with(keys, TWO_WAYS));
    desk.make(json!({ "type": "accept", "moves": "rrrudr" }));
    assert_eq!(desk.expect(), json!({ "forms": ["ROCK IS WIN"], "moves": 4 }));
}

#[test]
fn the_way_of_a_game_file_goes_into_the_config() {
    let project = Project::new();
    project.write_game("1level", "BABA IS YOU . / FLAG IS . . / . . WIN . / flag . baba .", "");
    let mut client = Client::start(&project);
    client.request("workspace/executeCommand", command(&client, "review", "1level.l"));
    let is_report = |text: &str| text.starts_with("babalint: Best win: 4 moves");
    client.wait(|message| message["params"]["message"].as_str().is_some_and(is_report));
    let review = client.request("babalint/board", json!({ "uri": client.uri("1level.l") }))["review"].take();
    let params =
        json!({ "uri": client.uri("1level.l"), "version": null, "gesture": accept(&ways(&review)[0]) });
    let config = apply_edits("", &client.request("babalint/edit", params)["config"]["edits"]);
    assert!(config.contains("FLAG IS WIN"), "{config}");
    project
        .write("babalint.toml", config)
        .run("solve 1level.l")
        .expect(0, "proved: every win forms FLAG IS WIN");
}

#[test]
fn a_review_is_stopped_by_its_command_or_by_an_edit_and_blocks_nothing() {
    let (project, endless) = (Project::new(), crate::lsp::search::endless());
    let mut desk = Desk::of_plugin(&project, &endless);
    for is_edited in [false, true] {
        let id = desk.client.ask("workspace/executeCommand", command(&desk.client, "review", "a.json"));
        desk.await_board(|board| board["review"]["state"] == "running");
        assert_eq!(desk.lens(), "Reviewing… · Stop");
        let hint = desk.client.ask("babalint/hint", json!({ "uri": desk.client.uri("a.json"), "moves": "" }));
        assert_eq!(desk.ask("play", json!({ "moves": "r" }))["outcome"], "playing");
        desk.client.notify("$/cancelRequest", json!({ "id": hint }));
        assert_eq!(desk.client.reply_to(hint)["error"]["code"], -32800);
        if is_edited {
            desk.reset(&level(TWO_WAYS));
        } else {
            desk.run("stopSearch");
        }
        assert!(desk.client.reply_to(id)["error"].is_null());
        assert_eq!(desk.reset(&endless).review(), Value::Null);
    }
}
