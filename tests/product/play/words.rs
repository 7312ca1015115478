//! Words that only some levels have, in verdicts and in the game's files; and counts in moves.

use serde_json::json;

use crate::support::game_file::{board_file, zlib};
use crate::support::{Project, level, level_with, rules};

const GOAL: &str = "FLAG IS WIN / baba . flag";

fn verdict(project: &Project, file: &str) -> String {
    project.run(&format!("solve --format json {file}")).json()[0]["status"].as_str().unwrap().to_owned()
}

#[test]
fn no_verdict_rests_on_an_unknown_word() {
    let walled = "BABA IS YOU / . / FLAG IS WIN / . / ROCK ZAP FLAG / . / baba . rock";
    let loose = "BABA IS YOU . . / . / FLAG IS . ZAP . / . / baba . flag";
    for (grid, keys) in [(walled, "classic"), (walled, "game"), (loose, "classic")] {
        let project = Project::with("a.json", level_with(&format!(r#""dialect": "{keys}""#), grid));
        assert_eq!(verdict(&project, "a.json"), "unplayed", "{grid}");
        assert!(project.run("solve").out.contains("ZAP"));
    }
    let classic = Project::with("a.json", level("BABA IS YOU / . / BABA ON ROCK IS WIN / baba rock"));
    assert_eq!(verdict(&classic, "a.json"), "unplayed");
}

#[test]
fn a_mods_words_are_unplayed() {
    for word in ["BENT:1", "BENT:10"] {
        let project = Project::new();
        project.write_game("a", &format!("BABA {word} YOU / {GOAL}"), "");
        assert_eq!(verdict(&project, "a.l"), "unplayed");
        assert!(project.run("solve a.l").out.contains("BENT"));
        project.write("b.json", project.run("convert a.l").out);
        assert_eq!(verdict(&project, "b.json"), "unplayed");
    }
}

#[test]
fn letters_spell_only_the_palette_and_conversion_keeps_that() {
    let rules_with = |palette: &str| {
        let project = Project::new();
        project.write_game("a", "BABA IS C R A B / . / BABA IS B A T", palette);
        let found: Vec<String> = project.run("rules a.l").out.lines().map(str::to_owned).collect();
        assert_eq!(rules(project.run("convert a.l").out), found);
        found
    };
    let bat = "object149_name=text_bat\nobject149_type=0\n";
    assert_eq!(rules_with(&format!("{bat}changed_short=120,121,149,\n")), ["BABA IS BAT"]);
    assert_eq!(rules_with(&format!("{bat}changed_short=120,121,\n")), [""; 0]);
    assert_eq!(rules_with("changed_short=\n"), ["BABA IS BAT", "BABA IS CRAB"]);
}

#[test]
fn a_slot_falls_back_to_its_own_defaults() {
    // BABA, then IS (slot 36) or HAS (slot 84), then YOU.
    let rules_with = |verb: u16, overrides: &str| {
        let tiles: [u16; 15] = [0, 0, 0, 0, 0, 0, 265, verb, 1035, 0, 0, 0, 0, 0, 0];
        let project = Project::with("a.l", board_file(5, 3, &[zlib(&tiles.map(u16::to_le_bytes).concat())]));
        project.write("a.ld", format!("[tiles]\n{overrides}")).run("rules a.l").out
    };
    assert_eq!(rules_with(769, "changed=object021,\nobject020_name=text_crab"), "BABA IS YOU\n");
    assert_eq!(rules_with(769, "changed=\nchanged2=object020,\nobject020_name=text_crab"), "CRAB IS YOU\n");
    assert_eq!(rules_with(769, "changed=object020,\nobject020_name=\nobject020_type="), "BABA IS YOU\n");
    assert_eq!(rules_with(769, "changed=object036,\nobject036_name=text_has"), "BABA HAS YOU\n");
    assert!(!rules_with(1793, "changed=object084,\nobject084_name=text_is").contains("BABA IS YOU"));
}

#[test]
fn a_count_belongs_to_the_letter_that_it_touches() {
    let room = ". . . . . . . . . / ".repeat(8);
    let project = Project::with("a.json", level(&format!("BABA IS YOU / baba / {room} .")));
    let cases = [
        ("d 4r d", [4, 3]),
        ("r2 2d", [2, 3]),
        ("4r2d", [4, 3]),
        ("r2d", [2, 2]),
        ("r 2 d", [2, 2]),
        ("r,3d", [1, 4]),
    ];
    for (moves, tile) in cases {
        let run =
            crate::support::Run::of(project.command("play a.json --format json --moves").arg(moves), b"");
        let objects = run.json()[0]["objects"].clone();
        let baba = objects.as_array().unwrap().iter().find(|object| object["kind"] == "baba").unwrap();
        assert_eq!(json!([baba["x"], baba["y"]]), json!(tile), "{moves}");
    }
    for moves in ["r2,3", "2r3", "4,r"] {
        project.run(&format!("play a.json --moves {moves}")).expect(2, "has no move of its own");
    }
}

#[test]
fn lints_and_play_agree_on_what_is_implied() {
    // KEKE MIMIC ALL gives keke the rules of baba, and a group inside a group passes its members on.
    for grid in
        ["BABA IS YOU / . / KEKE MIMIC ALL", "KEKE IS GROUP / . / GROUP IS GROUP2 / . / GROUP2 IS YOU"]
    {
        let text = level_with(r#""dialect": "game""#, &format!("{grid} / . / FLAG IS WIN / keke . flag"));
        assert!(!crate::support::codes(&text).iter().any(|code| code == "no-you"), "{grid}");
        Project::with("a.json", text).run("play a.json --moves rr").expect(0, "Won");
    }
}
