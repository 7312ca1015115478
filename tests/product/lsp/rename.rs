//! Renaming a noun.

use serde_json::{Value, json};

use crate::support::{
    Client, Layout, Project, apply_edits, clean_with, codes, level, level_in, level_with, position_of,
};

fn ask(text: &str, method: &str, needle: &str, name: &str) -> Value {
    let project = Project::new();
    let mut client = Client::start(&project);
    client.open("a.json", text);
    let params = json!({ "textDocument": { "uri": client.uri("a.json") }, "position": position_of(text, needle), "newName": name });
    let id = client.ask(&format!("textDocument/{method}"), params);
    client.reply_to(id)
}

fn renamed(text: &str, needle: &str, name: &str) -> String {
    let reply = ask(text, "rename", needle, name);
    let changes = reply["result"]["changes"].as_object().unwrap_or_else(|| panic!("{reply}"));
    apply_edits(text, changes.values().next().unwrap())
}

#[test]
fn a_noun_changes_with_its_words_and_objects_from_either() {
    for layout in Layout::ALL {
        let text = level_in(layout, "ROCK IS PUSH / rock baba rock / ROCK");
        for (needle, name) in [("text:ROCK", "KEY"), ("\"rock", "key"), ("text:ROCK", "text:KEY")] {
            assert_eq!(renamed(&text, needle, name), level_in(layout, "KEY IS PUSH / key baba key / KEY"));
        }
    }
    let text = level("ROCK");
    let range = json!({ "start": position_of(&text, "|ROCK"), "end": position_of(&text, "ROCK|") });
    assert_eq!(
        ask(&text, "prepareRename", "text:", "")["result"],
        json!({ "range": range, "placeholder": "ROCK" })
    );
}

#[test]
fn the_levels_own_words_and_its_expect_follow() {
    let keys = r#""words": [{"name": "ZOG", "role": "noun"}], "expect": {"forms": ["ZOG IS WIN"]}"#;
    let text = level_with(keys, "ZOG IS PUSH / zog");
    assert_eq!(renamed(&text, "text:ZOG", "zorb"), text.replace("ZOG", "ZORB").replace("zog", "zorb"));
    let with_new_noun = renamed(&level(&clean_with("ROCK IS PUSH / rock")), "text:ROCK", "zorb");
    assert!(with_new_noun.contains("text:ZORB"));
    assert_eq!(codes(&with_new_noun), [""; 0]);
}

#[test]
fn what_cannot_be_renamed_says_why() {
    let (text, set) = (level("ROCK IS PUSH / TEXT"), r#"{"levels": [{"ascii": "___\n_B_\n___"}]}"#);
    let cases = [
        (&*text, "text:PUSH", "KEY", "Put the cursor on a noun"),
        (&text, "text:TEXT", "KEY", "TEXT has a meaning of its own"),
        (&text, "text:ROCK", "win", "WIN is a property, not a noun"),
        (&text, "text:ROCK", "a\"b", "one word"),
        (&text.replace("\"x\": 2", "\"x\": "), "text:ROCK", "KEY", "Mend the level first"),
        (set, "_B", "KEY", "convert"),
    ];
    for (text, needle, name, reason) in cases {
        let reply = ask(text, "rename", needle, name);
        assert!(
            reply["error"]["message"].as_str().is_some_and(|message| message.contains(reason)),
            "{reply}"
        );
    }
}

#[test]
fn an_expect_in_small_letters_follows_too() {
    let text = level_with(r#""expect": {"breaks": ["wall is stop"]}"#, "WALL IS STOP");
    assert_eq!(renamed(&text, "text:WALL", "hedge"), text.replace("WALL", "HEDGE").replace("wall", "HEDGE"));
}

#[test]
fn a_kind_that_expect_uses_keeps_its_letter_case() {
    let keys = r#""expect": [{"uses": ["rock", "text:ROCK"]}, {"uses": "rock", "never": "ROCK IS WIN"}]"#;
    let text = level_with(keys, "ROCK IS PUSH / rock");
    assert_eq!(
        renamed(&text, "\"kind\": \"|rock", "key"),
        text.replace("ROCK", "KEY").replace("rock", "key")
    );
}

#[test]
fn an_expect_in_the_config_follows_too() {
    let config = "[[solution]]\nfile = \"a.baba\"\nexpect = { breaks = [\"ROCK IS PUSH\"], uses = [\"rock\", \"text:ROCK\"] }\n";
    let (project, text) = (Project::with("babalint.toml", config), "ROCK IS PUSH\nrock . .\n");
    let mut client = Client::start(&project);
    client.open("a.baba", text);
    let edit =
        client.about("a.baba", "rename", json!({ "position": position_of(text, "ROCK"), "newName": "key" }));
    for (name, old) in [("a.baba", text), ("babalint.toml", config)] {
        let new = apply_edits(old, &edit["changes"][client.uri(name)]);
        assert_eq!(new.replace(' ', ""), old.replace("ROCK", "KEY").replace("rock", "key").replace(' ', ""));
    }
}
