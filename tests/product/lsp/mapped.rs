//! Levels in a project's own format, and in the built-in notation.

use serde_json::{Value, json};

use crate::support::{Client, Project, apply_edits, position_of};

const LINES: &str = "[[format]]\nfiles = [\"*.room\"]\ntype = \"lines\"\n";
const ROOM: &str = "text_baba 0 0\ntext_is 1 0\ntext_you 2 0\nbaba 0 1\ntext_wni 2 2\n";

fn range(text: &str, symbol: &str) -> Value {
    json!({ "start": position_of(text, &format!("|{symbol}")), "end": position_of(text, &format!("{symbol}|")) })
}

#[test]
fn findings_hints_and_edits_land_on_the_authors_line_and_symbol() {
    let project = Project::with("babalint.toml", LINES);
    let mut client = Client::start(project.write("closed.room", ROOM));
    client.expect("closed.room", &["unknown-word"]);
    for (name, text, typo, line_end, renamed) in [
        ("a.room", ROOM, "text_wni", "text_is 1 0|", ROOM.replace("baba", "keke")),
        (
            "a.baba",
            "BABA IS YOU\nbaba .  .\n.    .  WNI\n",
            "WNI",
            "YOU|",
            "KEKE IS YOU\nkeke .  .\n.    .  WNI\n".into(),
        ),
    ] {
        client.open(name, text);
        assert_eq!(client.diagnostics(name)[0]["range"], range(text, typo));
        let hint = client.hints(name).remove(0);
        assert_eq!(
            [&hint["label"], &hint["position"]],
            [&json!("→ BABA IS YOU"), &position_of(text, line_end)]
        );
        let at = json!({ "position": { "line": 0, "character": 1 }, "newName": "keke" });
        assert_eq!(
            apply_edits(text, &client.about(name, "rename", at)["changes"][client.uri(name)]),
            renamed
        );
    }
}

#[test]
fn a_plugin_learns_which_files_are_mapped_and_when_that_changes() {
    let project = Project::new();
    let mut client = Client::start_with(
        &project,
        json!({ "capabilities": {}, "initializationOptions": { "clientCommands": [] } }),
    );
    let reads =
        |client: &mut Client, name| client.request("babalint/reads", json!({ "uri": client.uri(name) }));
    let names = ["a.json", "a.baba", "babalint.toml", "a.l", "Cargo.toml", "a.room"];
    assert_eq!(names.map(|name| reads(&mut client, name)), [true, true, true, false, false, false]);
    client.open("a.room", ROOM);
    assert_eq!(client.labels("a.room"), [""; 0]);

    project.write("babalint.toml", LINES);
    client.wait(|message| message["method"] == "babalint/settingsChanged");
    assert_eq!([reads(&mut client, "a.room"), reads(&mut client, "a.txt")], [true, false]);
    client.expect("a.room", &["unknown-word"]);
}
