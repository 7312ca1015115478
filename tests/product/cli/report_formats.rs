//! The output formats of `check`.

use std::process::Stdio;

use serde_json::{Value, json};

use crate::support::{CLEAN, INFO, Layout, Project, Run, clean_with, extremes, level, level_in};

const HOSTILE: &str = r"\u001b[31m<b>&`](x)\n::error::%0A\u202e";

#[test]
fn human_output_shows_the_source_and_the_tiles() {
    let expected = "\
warning[half-sentence]: ROCK IS has no word after it, and no loose word could finish it; add a property or a noun at (2, 4)
  --> a.json:14:14
   |
14 |     {\"kind\": \"text:IS\", \"x\": 1, \"y\": 4}
   |              ^^^^^^^^^
   |     0     1    2
   |  3  ·     ·    ·
   |  4  ROCK  IS!  ___

Checked 1 level: 1 warning.
";
    assert_eq!(Project::with("a.json", level(&clean_with("ROCK IS ."))).run("check").out, expected);
}

#[test]
fn a_flood_is_cut_to_its_worst_findings_and_a_long_line_to_its_place() {
    let text = extremes::half_sentences(600).replace("]}", r#",{"kind":"text:YUO","x":9,"y":9}]}"#);
    let project = Project::with("a.json", text);
    let run = project.run("check --fail-on info");
    run.expect(1, "… and 101 more findings in a.json");
    assert!(run.out.starts_with("error[unknown-word]") && run.out.lines().all(|line| line.len() < 200));
    assert_eq!(project.codes("").len(), 601);
}

#[test]
fn colour_follows_the_terminal_and_no_color() {
    let project = Project::with("a.json", level("YUO"));
    let is_coloured = |flags: &str, variables: &[&str]| {
        Run::of(
            project.command(&format!("check {flags}")).envs(variables.iter().map(|name| (name, "1"))),
            b"",
        )
        .out
        .contains('\x1b')
    };
    let found = [
        is_coloured("", &[]),
        is_coloured("", &["CLICOLOR_FORCE"]),
        is_coloured("", &["CLICOLOR_FORCE", "NO_COLOR"]),
        is_coloured("--color always", &[]),
    ];
    assert_eq!(found, [false, true, false, true]);
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let project = Project::with("a.json", extremes::half_sentences(2000));
    for command in ["check", "check --format json", "show a.json", "convert a.json", "completions bash"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = project.command(command).stdout(writer).stderr(Stdio::piped()).output().unwrap();
        assert!(
            matches!(output.status.code(), Some(0 | 1)) && output.stderr.is_empty(),
            "{command}: {output:?}"
        );
    }
}

#[test]
fn github_annotations_are_escaped_and_rooted_in_the_repository() {
    let project = Project::with("game/a,b%.json", level(&clean_with("'text:5%'")));
    let run = Run::of(
        project.git("init -q").command("check --format github").current_dir(project.path("game")),
        b"",
    );
    let expected = "::error file=game/a%2Cb%25.json,line=13,endLine=13,col=14,endColumn=23,title=babalint (unknown-word)::a,b%25.json:13:14: `5%25` is not a word";
    assert!(run.out.starts_with(expected) && run.out.lines().count() == 1, "{}", run.out);
}

#[test]
fn github_gets_the_worst_first_and_a_total_where_it_would_drop_some() {
    let project = Project::with("a.json", level(INFO));
    project.write("c.json", level(&clean_with("YUO")));
    (0..11).for_each(|index| _ = project.write(&format!("b{index}.json"), level(&clean_with("ROCK IS ."))));
    let out = project.run("check --format github").out;
    let mut kinds: Vec<_> = out.lines().map(|line| line.split('=').next().unwrap()).collect();
    kinds.dedup();
    let total = "Checked 13 levels: 1 error, 11 warnings, 1 info.";
    assert_eq!(kinds, ["::error file", "::warning file", "::notice title", "::notice file", total]);
    assert!(out.contains(&format!("::notice title=babalint::{total} GitHub shows 10")), "{out}");
}

#[test]
fn sarif_messages_hold_no_links() {
    let run = Project::with("a.json", level(&clean_with(r"'text:[a\\](1)'"))).run("check --format sarif");
    let log: Value = serde_json::from_str(&run.out).unwrap();
    let message = log["runs"][0]["results"][0]["message"]["text"].as_str().unwrap();
    assert!(message.contains(r"\[a\\\](1)"), "{message}");
}

#[test]
fn sarif_is_valid_and_rooted_in_the_repository() {
    // The pattern for a language tag has a stray bracket, which a strict validator refuses to load.
    let schema = include_str!("../../data/sarif-schema-2.1.0.json").replace("{2}]?$", "{2}$");
    let schema = serde_json::from_str(&schema).unwrap();
    let validator = jsonschema::options().should_validate_formats(true).build(&schema).unwrap();
    let project = Project::with("game/ok.json", level(CLEAN));
    let sarif = || {
        let run = Run::of(
            project.git("init -q").command("check --format sarif").current_dir(project.path("game")),
            b"",
        );
        let log: Value = serde_json::from_str(&run.out).unwrap();
        validator.validate(&log).unwrap();
        log["runs"][0]["results"].clone()
    };
    assert_eq!(sarif(), json!([]));
    project
        .write("game/a b.json", level(&clean_with("ROCK IS .")))
        .write_game("game/c", &clean_with("ROCK IS ."), "")
        .write("game/levels/d.json", "");
    let results = sarif();
    let place = json!({ "artifactLocation": { "uri": "game/a%20b.json" }, "region": { "startLine": 14, "startColumn": 14, "endLine": 14, "endColumn": 23 } });
    assert_eq!(
        (results.as_array().unwrap().len(), &results[0]["locations"][0]["physicalLocation"]),
        (3, &place)
    );
    assert_eq!(results[1]["locations"][0]["physicalLocation"]["region"], json!({ "startLine": 1 }));
}

#[test]
fn junit_fails_only_what_fails_the_check() {
    let project = Project::with("ok.json", level(CLEAN));
    project
        .write("info.json", level(INFO))
        .write("bad.json", level(&clean_with(&format!("'text:{HOSTILE}'"))));
    let run = project.run("check --format junit");
    let document = roxmltree::Document::parse(&run.out).unwrap();
    let count = |tag: &str| document.descendants().filter(|node| node.has_tag_name(tag)).count();
    assert_eq!([count("testcase"), count("failure"), count("b")], [3, 1, 0]);
    assert_eq!(
        ["tests", "failures"].map(|name| document.root_element().attribute(name)),
        [Some("3"), Some("1")]
    );
}

#[test]
fn a_report_is_never_green_when_the_run_is_not() {
    let project = Project::with("ok.json", level(CLEAN));
    project.write("half.json", level(&clean_with("ROCK IS .")));
    for (arguments, failures) in
        [("check ok.json", "0"), ("check --min-severity error", "1"), ("check ok.json none.json", "1")]
    {
        let run = project.run(&format!("{arguments} --format junit"));
        let document = roxmltree::Document::parse(&run.out).unwrap();
        assert_eq!(document.root_element().attribute("failures"), Some(failures), "{arguments}");
    }
    project.run("check --format sarif").expect(1, r#""executionSuccessful":true"#);
    project.run("check --format sarif ok.json none.json").expect(2, r#""executionSuccessful":false"#);
}

#[test]
fn no_two_junit_cases_share_a_name() {
    let project = Project::with("a.json", level(CLEAN));
    project
        .write("b.json", level(CLEAN))
        .write_game("c", &clean_with("ROCK IS . / . / WALL IS ."), "")
        // A no-break space and its escape are shown alike.
        .write("d\u{a0}.json", level(CLEAN));
    if cfg!(unix) {
        project.write(r"d\u00a0.json", level(CLEAN));
    }
    let run = project.run("check --format junit");
    let document = roxmltree::Document::parse(&run.out).unwrap();
    let cases = document.descendants().filter(|node| node.has_tag_name("testcase"));
    let names: Vec<_> = cases.map(|case| case.attribute("name").unwrap()).collect();
    assert!(names.iter().any(|name| name.contains("at c.l") && name.contains("tile (1, 6)")), "{names:?}");
    assert_eq!(std::collections::BTreeSet::from_iter(&names).len(), names.len(), "{names:?}");
    assert_eq!(document.root_element().attribute("tests"), Some(&*names.len().to_string()));
}

#[test]
fn json_output_holds_no_raw_controls() {
    let word = r"A\u009b\u202e\u007f";
    let keys = format!(r#"{{"words":[{{"name":"{word}","role":"noun"}}],"#);
    let text = level_in(Layout::Minified, &format!("'text:{word}' IS YOU")).replacen('{', &keys, 1);
    let project = Project::with("a\u{202e}.json", &text);
    project.write("old.json", level(CLEAN));
    for command in ["check", "rules", "diff old.json"] {
        let run = project.run(&format!("{command} a\u{202e}.json --format json"));
        assert!(!run.out.contains(['\u{9b}', '\u{202e}', '\x7f']), "{command}: {}", run.out);
        assert_eq!(run.json()[0]["path"], "a\u{202e}.json");
    }
}

#[test]
fn text_from_a_level_stays_text_in_every_output() {
    let keys = format!(r#"{{"name":"{HOSTILE}","words":[{{"name":"{HOSTILE}","role":"noun"}}],"#);
    let grid = format!("'text:{HOSTILE}' IS YOU / 'text:{HOSTILE}2' '{HOSTILE}'");
    let project = Project::with("a.json", level_in(Layout::Minified, &grid).replacen('{', &keys, 1));
    project.write("old.json", level(CLEAN));
    let commands = [
        "check",
        "check --format concise",
        "check --format github",
        "rules",
        "show a.json",
        "show --svg a.json",
        "diff old.json a.json",
        "diff --format markdown old.json a.json",
    ];
    for command in commands {
        let run = project.run(command);
        assert!(run.out.to_lowercase().contains("\\u001b["), "{command} should show the word: {}", run.out);
        assert!(
            !run.out.contains(['\x1b', '\u{202e}']) && !run.out.to_lowercase().contains("\n::error::"),
            "{command}: {}",
            run.out
        );
    }
    let svg = project.run("show --svg a.json").out;
    assert!(
        roxmltree::Document::parse(&svg)
            .unwrap()
            .descendants()
            .all(|node| !node.has_tag_name("b") && !node.has_tag_name("B"))
    );
    project.run("diff --format markdown old.json a.json").expect(0, "**`` a.json: \"\\u001b[31m<b>&`](x)");
}

#[test]
fn a_file_name_stays_text_in_every_output() {
    let (name, text) = ("a\u{202e}\u{2066}\u{200b}\u{9b}", r"\u202e\u2066\u200b\u009b");
    let keys = format!(r#"{{"name":"{text}","solution":"l","expect":{{"forms":["{text} IS YOU"]}},"#);
    let grid = clean_with(&format!("ROCK IS 'text:stop' / '{text}' 'text:{text}'"));
    let project = Project::with(&format!("{name}.json"), level(&grid).replacen('{', &keys, 1));
    project.write("old.json", level(CLEAN)).write(&format!("levels/{name}.json"), format!("{{{name}"));
    let commands = [
        "check --format human|concise|json|github|sarif|junit",
        "solve --format human|json|github|junit",
        "play --stored --format human|json",
        "rules --format human|json",
        "diff --boards old.json NAME.json --format text|json|markdown",
        "show NAME.json --compact|--svg|--level=0|--level=1",
        "play NAME.json --svg|--moves=NAME",
        "convert NAME.json --to json|baba",
        "check --config|--words|--stdin-filename NAME",
        "init --format-of NAME.json",
        "explain|check NAME",
        "diff --rev NAME",
        "new NAME.baba",
        "check --add-allow|--fix",
        "solve --write",
    ];
    for command in commands {
        let choices = command.split(' ').find(|word| word.contains('|')).unwrap_or(command);
        for choice in choices.split('|') {
            let command = command.replace(choices, choice).replace("NAME", name);
            let Run { out, err, .. } = project.run(&command);
            let all = out + &err;
            assert!(
                !all.is_empty() && !all.contains(|c| c != 'a' && name.contains(c)),
                "{command:?}: {all:?}"
            );
        }
    }
}
