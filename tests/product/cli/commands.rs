//! `new`, `show`, `schema`, `explain`, `completions` and `check --watch`.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use serde_json::{Value, json};

use crate::support::{CLEAN, PATIENCE, Project, clean_with, extremes, level};

#[test]
fn new_writes_a_clean_level_and_never_overwrites() {
    let project = Project::new();
    project.run("new levels/a.json").expect(0, "Wrote levels/a.json");
    project.run("check --fail-on info").expect(0, "all clean");
    project.write("b.json", "mine").run("new b.json").expect(2, "b.json already exists");
    assert_eq!(project.read("b.json"), "mine");
}

#[test]
fn show_tells_everything_without_colour() {
    let project = Project::with(
        "a.json",
        level(
            "BABA IS YOU . ROCK / . . . . IS / ROCK IS NOT PUSH PUSH / baba+ice . WIN a+b+c / . / KEY IS . YUO",
        ),
    );
    let expected = "\
   0         1   2    3     4
0 [BABA      IS  YOU] ·    ┌ROCK ┐
1  ·         ·   ·    ·    │IS   │
2 [ROCK      IS  NOT  PUSH]└PUSH✗┘
3  baba+ice  ·   WIN  a+2!  ·
4  ·         ·   ·    ·     ·
5  KEY       IS  ___  YUO!  ·

BABA IS YOU
ROCK IS NOT PUSH
ROCK IS PUSH  ✗ cancelled
";
    project.run("show a.json").expect(0, expected);
    let svg = project.run("show --svg a.json").out;
    let document = roxmltree::Document::parse(&svg).unwrap();
    let count = |class| document.descendants().filter(|node| node.attribute("class") == Some(class)).count();
    assert_eq!([count("tile"), count("fault")], [30, 2]);
    assert_ne!(project.run("show --svg --light a.json").out, svg);
}

#[test]
fn show_crops_a_huge_board_to_what_matters() {
    let (_, corners) = extremes::below_limits(1000).pop().unwrap();
    let run = Project::with("a.json", corners).run("show a.json");
    run.expect(0, "1000000 × 1000000, cropped").expect(0, "0 [BABA  IS  YOU] ·  …").expect(0, "baba");
    assert!(run.out.lines().count() < 20);
}

#[test]
fn the_schemas_agree_with_the_readers() {
    let project = Project::new();
    let is_valid = |of: &str, value: &Value| {
        jsonschema::is_valid(&serde_json::from_str(&project.run(&format!("schema {of}")).out).unwrap(), value)
    };
    let changes = [
        ("/extra", json!(1)),
        ("/dialect", json!("game")),
        ("/dialect", json!("other")),
        ("/width", json!(0)),
        ("/width", json!(1_000_001)),
        ("/allow", json!("no-win")),
        ("/words", json!([{ "name": "OWNS", "role": "verb", "accepts": { "words": ["UP"] } }])),
        ("/words", json!([{ "name": "A", "role": "thing" }])),
        ("/objects", json!([{ "kind": "baba", "x": "0", "y": 0 }])),
        ("/objects", json!([{ "kind": "baba", "y": 0 }])),
    ];
    for (key, value) in changes {
        let mut changed: Value = serde_json::from_str(&level(CLEAN)).unwrap();
        changed[&key[1..]] = value;
        assert_eq!(
            is_valid("level", &changed),
            project.pipe("rules -", changed.to_string()).code == 0,
            "{changed}"
        );
    }
    assert!(is_valid(
        "words",
        &serde_json::from_str(include_str!("../../../src/engine/model/words.json")).unwrap()
    ));
    assert!(is_valid(
        "config",
        &json!({ "fail-on": "info", "lints": { "no-win": "off" }, "allow": [{ "file": "a", "code": "no-you", "cell": [1, 2] }] })
    ));
    assert!(
        !is_valid("config", &json!({ "lints": { "no-wni": "off" } }))
            && !is_valid("config", &json!({ "fail_on": "info" }))
    );
}

#[test]
fn reference_commands() {
    let project = Project::new();
    project.run("explain no-wni").expect(2, "did you mean `no-win`?");
    project.run("--help").expect(0, "Examples:");
    project.run("check --help").expect(0, "Exit codes:");
    for shell in ["bash", "zsh", "fish", "powershell"] {
        project.run(&format!("completions {shell}")).expect(0, "force-exclude");
    }
}

#[test]
fn watch_checks_again_when_levels_or_the_config_change() {
    let project = Project::with("levels/a.json", level(CLEAN));
    let mut child =
        project.command("check --watch").stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let (sender, lines) = std::sync::mpsc::channel();
    let output = BufReader::new(child.stdout.take().unwrap());
    std::thread::spawn(move || output.lines().map_while(Result::ok).try_for_each(|line| sender.send(line)));
    let sees =
        |summary: &str| std::iter::from_fn(|| lines.recv_timeout(PATIENCE).ok()).any(|line| line == summary);

    let steps: [(&dyn Fn(), &str); 5] = [
        (&|| {}, "Checked 1 level: all clean."),
        (
            &|| _ = project.write("levels/a.json", level(&clean_with("ROCK IS ."))),
            "Checked 1 level: 1 warning.",
        ),
        (
            &|| _ = project.write("babalint.toml", "[lints]\nhalf-sentence = \"info\""),
            "Checked 1 level: 1 info.",
        ),
        (&|| _ = project.write_game("new/folder/g", CLEAN, ""), "Checked 2 levels: 1 info."),
        (&|| std::fs::remove_dir_all(project.path("levels")).unwrap(), "Checked 1 level: all clean."),
    ];
    let missed = steps.into_iter().find(|(change, summary)| {
        change();
        !sees(summary)
    });
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(missed.map(|(_, summary)| summary), None);
}

#[test]
fn every_help_fits_a_screen_and_the_long_one_has_the_shared_flags() {
    let project = Project::new();
    let help =
        |arguments: &str| crate::support::Run::of(project.command(arguments).env("COLUMNS", "80"), b"").out;
    let overview = help("--help");
    let listed =
        overview.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    let commands = Vec::from_iter(listed.map(|line| line.split_whitespace().next().unwrap()));
    assert!(commands.contains(&"export") && commands.contains(&"help"), "{commands:?}");
    for command in commands.into_iter().filter(|&command| command != "help").chain([""]) {
        let text = help(&format!("{command} --help"));
        assert!(text.contains("Usage:") && text.lines().count() <= 32, "{text}");
        // An example that is too long wraps into a line of its own.
        let examples = text.lines().skip_while(|line| !line.starts_with("Example")).skip(1);
        assert!(
            examples.take_while(|line| line.starts_with(' ')).all(|line| line.contains("babalint ")),
            "{text}"
        );
    }
    assert!(help("help check").contains("--stdin-filename") && help("help check").contains("--color"));
}
