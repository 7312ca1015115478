//! `babalint export --to game`, and what all targets share.

use std::io::Read;

use serde_json::{Value, json};

use crate::support::{CLEAN, Project, Run, clean_with, level, level_with};

const EXPORT: &str = "export --to game --out out";

fn written(project: &Project) -> Vec<String> {
    let entries = std::fs::read_dir(project.path("out")).into_iter().flatten();
    let mut names = Vec::from_iter(entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()));
    names.sort();
    names
}

/// The lines of `out/a.ld` about the slot that has this name, without the slot's own.
fn slot_of(project: &Project, name: &str) -> String {
    let metadata = project.read("out/a.ld");
    let slot = &metadata.lines().find(|line| line.ends_with(&format!("_name={name}"))).expect(name)[..10];
    Vec::from_iter(metadata.lines().filter_map(|line| line.strip_prefix(slot))).join(" ")
}

#[test]
fn the_board_file_has_the_layout_of_the_games_own() {
    let objects = json!([
        {"kind": "baba", "x": 0, "y": 0, "facing": "up"},
        {"kind": "rock", "x": 1, "y": 0},
        {"kind": "keke", "x": 1, "y": 0, "facing": "left"},
    ]);
    let project = Project::with("a.json", json!({"width": 2, "height": 1, "objects": objects}).to_string());
    project.run(EXPORT).expect(0, "may not open a board smaller than 3 × 3");
    let bytes = std::fs::read(project.path("out/a.l")).unwrap();
    let number = |at: usize| u32::from_le_bytes(bytes[at..at + 4].try_into().unwrap()) as usize;
    assert_eq!(&bytes[..24], b"ACHTUNG!\x05\x01MAP \x02\0\0\0\0\0LAYR");
    assert_eq!((number(24), &bytes[28..30]), (bytes.len() - 28, &[2, 0][..]));
    let inflate = |at: usize| {
        let (end, mut content) = (at + 4 + number(at), Vec::new());
        flate2::read::ZlibDecoder::new(&bytes[at + 4..end]).read_to_end(&mut content).unwrap();
        (content, end)
    };
    let mut at = 30;
    for (ring, inside, facings) in [(0, [1, 3], [1, 0]), (0xFFFF_u16, [0xFFFF, 2], [3, 2])] {
        assert_eq!((number(at), number(at + 4)), (4, 3));
        let settings = String::from_iter(bytes[at + 8..at + 40].iter().map(|byte| format!("{byte:02x}")));
        assert_eq!(settings, "0c000c0000ff00000000000000000000803f0000803f0000010000803fffffff");
        assert_eq!(&bytes[at + 40..at + 45], b"\x02MAIN");
        let (ids, end) = inflate(at + 45);
        let expected = [&[ring; 5][..], &inside, &[ring; 5]].concat();
        assert_eq!(ids, Vec::from_iter(expected.iter().flat_map(|id| id.to_le_bytes())));
        assert_eq!(&bytes[end..end + 9], b"DATA\x01\0\0\0\0");
        let (found, end) = inflate(end + 9);
        assert_eq!(found, [&[3; 5][..], &facings, &[3; 5]].concat());
        at = end;
    }
    assert_eq!(at, bytes.len());
}

#[test]
fn a_plain_level_lists_its_default_slots_and_loses_nothing() {
    let project = Project::with("a.json", level_with(r#""name": "Two\nlines""#, &clean_with("ROCK . wall")));
    let run = project.run(EXPORT);
    assert!(run.code == 0 && run.err.starts_with("Wrote 1 level to out."), "{run:?}");
    let metadata = project.read("out/a.ld");
    assert!(metadata.starts_with("[general]\nname=Two lines\n") && !metadata.contains("_name="));
    // The rock and the word WALL are not placed, but a rule may make them.
    assert!(
        metadata.contains("\nchanged_short=000,002,012,020,022,023,032,034,036,045,058,\n"),
        "{metadata}"
    );
    project.run("play out/a.l --moves rr").expect(0, "Won");
}

#[test]
fn words_without_a_default_slot_get_their_type_and_arguments() {
    let rows = clean_with("CRAB FEELING YOU WRITE WIN / CRAB PLAY A / crab");
    let project = Project::with("a.json", level_with(r#""dialect": "game""#, &rows));
    project.run(EXPORT).expect(0, "Wrote");
    for (name, start, end) in [
        ("crab", "unittype=object type=0", "image=crab root=1"),
        ("text_feeling", "unittype=text type=7", "argtype=2,"),
        ("text_write", "unittype=text type=1", "argtype=0,2,"),
        ("text_play", "unittype=text type=1", "argtype=8,"),
    ] {
        let fields = slot_of(&project, name);
        assert!(fields.starts_with(&format!("name={name} {start}")) && fields.ends_with(end), "{fields}");
    }
    assert_eq!(project.run("rules out/a.l").out, project.run("rules a.json").out);
}

#[test]
fn letters_can_spell_the_same_words_in_the_game() {
    let words = r#""dialect": "game", "words": [{"name": "TAB", "role": "noun", "spellable": false}]"#;
    let project = Project::with("a.json", level_with(words, &clean_with("T A B IS PUSH / TAB")));
    project.run(EXPORT).expect(0, "no picture for TAB");
    assert!(slot_of(&project, "text_bat").contains("type=0") && slot_of(&project, "bat").contains("object"));
    assert_eq!(project.run("rules out/a.l").out, "BABA IS YOU\nFLAG IS WIN\n");

    let alphabet = Vec::from_iter(('A'..='Z').map(String::from)).join(" ");
    let rows = clean_with(&format!("{alphabet} / . / C R A B IS PUSH"));
    project.write("a.json", level_with(r#""dialect": "game""#, &rows));
    project.run(&format!("{EXPORT} --force")).expect(0, "the game's palette is full");
    assert!(project.read("out/a.ld").contains("\nchanged_count=3\n"));
    assert_eq!(project.run("rules out/a.l").out, project.run("rules a.json").out);
}

#[test]
fn each_loss_is_named() {
    let word = |entry: &str| format!(r#""words": [{entry}]"#);
    let keke = r#""physics": "keke", "solution": "rr""#;
    for (keys, rows, loss) in [
        (word(r#"{"name": "KILL", "role": "property", "means": "DEFEAT"}"#), "KEY IS KILL", "KILL as DEFEAT"),
        (word(r#"{"name": "STICKY", "role": "property"}"#), "STICKY", "a mod to give an effect to STICKY"),
        (word(r#"{"name": "HOT", "role": "property", "means": "nothing"}"#), "HOT", "its own meaning to HOT"),
        (word(r#"{"name": "ZAP", "role": "decoration"}"#), "KEY IS ZAP", "also reads KEY IS ZAP"),
        (word(""), "slime", "no picture for SLIME"),
        (word(""), "KEY HAS BOX", "also reads KEY HAS BOX"),
        (word(""), "KEY IS ICE AND DOOR IS HOT", "does not read ICE IS HOT"),
        (keke.into(), ".", "its own physics"),
        (keke.into(), ".", "`expect` are left out"),
        (r#""solution": "rr""#.into(), "BABA NEAR FLAG IS NOT YOU", "the stored solution does not win"),
    ] {
        let project = Project::with("a.json", level_with(&keys, &clean_with(rows)));
        let run = project.run(EXPORT);
        run.expect(0, loss).expect(0, "warning: a.json: ");
        assert_eq!(run.err.contains(" read"), loss.contains("read") || loss.contains("not win"), "{run:?}");
    }
    let project = Project::with("a.json", level(CLEAN).replace(r#""width": 3"#, r#""width": 2"#));
    project.run(EXPORT).expect(0, "objects off the board are left out");
}

#[test]
fn what_the_game_cannot_hold_is_refused_and_nothing_is_written() {
    let kinds = |kinds: &[&str]| {
        let object = |(index, kind)| json!({"kind": kind, "x": index % 20, "y": index / 20});
        let objects = Value::from_iter(kinds.iter().enumerate().map(object));
        let words = json!([{"name": "Win", "role": "property"}]);
        json!({"width": 20, "height": 9, "words": words, "objects": objects}).to_string()
    };
    let many = Vec::from_iter((0..149).map(|index| format!("thing{index}")));
    for (text, code, message) in [
        (
            level(&clean_with(". rock+key+box+ice")),
            2,
            "cannot export b.json: it has a stack of four or more at (1, 4)",
        ),
        (level(&clean_with(&"wall ".repeat(89))), 2, "its board is 89 × 5"),
        (level(&clean_with("YUO")), 2, "`YUO` is not a word"),
        (kinds(&["Rock"]), 2, "`Rock` cannot name an object"),
        (kinds(&["a\nobject000_name=b"]), 2, "cannot hold the name"),
        (kinds(&["text:WIN", "text:Win"]), 2, "only in letter case"),
        (kinds(&Vec::from_iter(many.iter().map(String::as_str))), 2, "149 kinds"),
        (level(CLEAN).replace("\"x\": 2", "\"x\": null"), 1, "invalid-level"),
    ] {
        let project = Project::with("a.json", level(CLEAN));
        project.write("b.json", text).run(EXPORT).expect(code, message).expect(code, "Nothing was written.");
        assert!(!project.path("out").exists(), "{message}");
    }
}

#[test]
fn nothing_is_replaced_without_force_and_a_pair_is_never_split() {
    let project = Project::with("a.json", level(CLEAN));
    project.write("out/a.l", "mine");
    project.run(&format!("{EXPORT} a.json")).expect(2, "out/a.l already exists; --force replaces it");
    assert_eq!((written(&project), project.read("out/a.l")), (vec!["a.l".into()], "mine".into()));
    project.run(&format!("{EXPORT} --force a.json")).expect(0, "Wrote");
    project.run(&format!("{EXPORT} --force")).expect(0, "Wrote 1 level");
    project.run(&format!("{EXPORT} --force out/a.l")).expect(2, "is being exported");

    std::fs::remove_file(project.path("out/a.l")).unwrap();
    project.write("out/a.l/inside", "").write("out/a.ld", "mine");
    project.run(&format!("{EXPORT} --force a.json")).expect(2, "cannot write out/a.l");
    assert_eq!((written(&project).len(), project.read("out/a.ld")), (2, "mine".into()));

    project.run("export --to game --out a.json a.json").expect(2, "a.json is not a folder");
    project.run("export --to game --out Data/Worlds/baba a.json").expect(2, "the game's own levels");
}

#[test]
fn each_level_gets_a_name_of_its_own() {
    let project = Project::with("set.json", crate::support::extremes::keke_set(2, 3));
    project.write("v1.2.json", level(CLEAN)).write("more/V1.2.json", level(CLEAN));
    project.run(EXPORT).expect(2, "more/V1.2.json and v1.2.json would both be out/v1.2.l");
    project
        .run(&format!("{EXPORT} v1.2.json set.json"))
        .expect(0, "set.json (level 0) and set.json (level 1): the game plays by its own physics");
    project.pipe(&format!("{EXPORT} -"), level(CLEAN)).expect(0, "Wrote 1 level");
    let stems = ["level", "set-0", "set-1", "v1.2"];
    assert_eq!(written(&project), stems.map(|stem| [format!("{stem}.l"), format!("{stem}.ld")]).concat());
}

#[test]
fn the_sample_pack_keeps_its_rules_and_its_solutions() {
    let (project, pack) = (Project::new(), concat!(env!("CARGO_MANIFEST_DIR"), "/levels/pack"));
    let run = crate::support::Run::of(project.command(EXPORT).arg(pack), b"");
    assert!(run.code == 0 && !run.err.contains(" read") && !run.err.contains("game's rules"), "{run:?}");
    project.run("rules out").expect(0, "BABA IS YOU");
}

const SLOT: &str = r#"<script id="pack-1" type="application/gzip">"#;
const TO_HTML: &str = "export --to html --out pack.html";

/// The page's own part is tested in a browser, in `editors/web`.
fn run_with_page(project: &Project, arguments: &str) -> Run {
    project.write("page.txt", format!("<p>{SLOT}</script></p>"));
    Run::of(project.command(arguments).env("BABALINT_PAGE", "page.txt"), b"")
}

fn pack_in(project: &Project) -> Value {
    use base64::prelude::{BASE64_STANDARD, Engine};
    let page = project.read("pack.html");
    let packed = page.strip_prefix(&format!("<p>{SLOT}")).and_then(|rest| rest.strip_suffix("</script></p>"));
    let packed = BASE64_STANDARD.decode(packed.unwrap()).unwrap();
    serde_json::from_reader(flate2::read::GzDecoder::new(&packed[..])).unwrap()
}

#[test]
fn a_page_holds_the_levels_in_order_and_their_solutions_only_for_hints() {
    let pack = concat!(env!("CARGO_MANIFEST_DIR"), "/levels/pack/01-first-steps.json");
    let project = Project::with("z.json", std::fs::read_to_string(pack).unwrap());
    project.write("a.json", level(CLEAN));
    run_with_page(&project, &format!("{TO_HTML} z.json a.json")).expect(0, "Wrote 2 levels to pack.html");
    let plain = pack_in(&project);
    assert_eq!(
        [&plain["title"], &plain["levels"][0]["name"], &plain["levels"][1]["name"]],
        ["pack", "First steps", "a"]
    );
    for secret in ["solution", "expect", "ddlrrrr", "HEDGE IS STOP"] {
        assert!(!plain.to_string().contains(secret), "{secret}");
    }

    run_with_page(&project, &format!("{TO_HTML} z.json")).expect(2, "pack.html already exists");
    let run = run_with_page(&project, &format!("{TO_HTML} --force --hints --title Mine z.json a.json"));
    run.expect(0, "a.json: it has no stored win");
    let hinted = pack_in(&project);
    assert_eq!([&hinted["title"], &hinted["levels"][0]["solution"]], ["Mine", "ddlrrrr"]);
    assert_eq!(hinted["levels"][0]["id"], plain["levels"][0]["id"]);
}

#[test]
fn a_page_is_not_written_without_a_template_or_for_a_level_that_cannot_be_played() {
    let project = Project::with("a.json", level(CLEAN));
    let with_page = |page: &'static str| Run::of(project.command(TO_HTML).env("BABALINT_PAGE", page), b"");
    if option_env!("BABALINT_PAGE").is_none() {
        with_page("").expect(2, "npm run build");
    }
    with_page("gone.html").expect(2, "cannot read BABALINT_PAGE, gone.html");
    with_page("a.json").expect(2, "the page is not the player.html");
    run_with_page(&project, &format!("{TO_HTML} --physics none")).expect(2, "a.json: its physics is none");
    project.run(&format!("{EXPORT} --hints")).expect(2, "are for --to html");
    assert!(!project.path("pack.html").exists());

    let words = r#""words": [{"name": "ODD", "role": "property"}]"#;
    project.write("b.json", level_with(words, "BABA IS YOU / BABA IS ODD / baba . ."));
    run_with_page(&project, TO_HTML)
        .expect(0, "b.json: left out, since no move can be made")
        .expect(0, "Wrote 1 level");
}
