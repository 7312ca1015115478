//! `play --moves`, `--stored` and `--svg`.

use serde_json::{Value, json};

use crate::support::{CLEAN, Project, Run, level, level_with};

const FORMING: &str = "BABA IS YOU . . / baba FLAG IS . WIN / . . . flag .";

fn replayed(grid: &str, moves: &str) -> (i32, Value) {
    let run = Project::new()
        .pipe(&format!("play - --format json --moves={moves}"), level_with(r#""dialect": "game""#, grid));
    (run.code, run.json()[0].clone())
}

#[test]
fn a_replay_shows_the_last_board_the_rules_on_the_way_and_the_outcome() {
    let expected = "\
a.json  after move 4 of 6

   0     1   2     3          4
0 [BABA  IS  YOU ] ·          ·
1  ·     ·  [FLAG  IS         WIN]
2  ·     ·   ·     baba+flag  ·

move 1  + FLAG IS WIN

Won in 4 moves.
That leaves 2 moves unplayed.
";
    let project = Project::with("a.json", level(FORMING));
    assert_eq!(project.run("play a.json --moves RD,r2-uu").out, expected);
    project
        .run("play a.json --moves rd")
        .expect(1, "Still playing after 2 moves.")
        .expect(1, "Why: ")
        .expect(1, "baba↓");
}

#[test]
fn json_has_the_outcome_the_rules_and_the_objects() {
    let (code, entry) = replayed("BABA IS YOU / . baba .", "l");
    let object = |kind, x, y, facing| json!({ "kind": kind, "x": x, "y": y, "facing": facing });
    let mut objects = entry["objects"].as_array().unwrap().clone();
    objects.sort_by_key(|object| object["kind"].to_string());
    assert_eq!(objects[..2], [object("baba", 0, 1, "left"), object("text:BABA", 0, 0, "right")]);
    let expected = json!({
        "path": "-", "level": 0, "outcome": "playing", "at": 1, "unplayed": null, "chance": false,
        "rules": ["BABA IS YOU"], "objects": entry["objects"], "findings": [], "no_win_after": 0,
    });
    assert_eq!((code, entry), (1, expected));
}

#[test]
fn each_outcome_has_its_name_its_move_and_its_exit_code() {
    let crowd = format!("BABA IS YOU / baba {}", "rock ".repeat(2000));
    let cases = [
        (CLEAN, "r5", 0, "won", 2),
        (CLEAN, "", 1, "playing", 0),
        ("BABA IS YOU / SKULL IS DEFEAT / baba skull .", "rww", 1, "stuck", 3),
        ("BABA IS YOU . . / baba LEVEL IS . ROCK", "rr", 0, "transformed", 1),
        ("BABA IS YOU . . / baba LEVEL IS . WEAK", "rr", 1, "destroyed", 1),
        ("BABA IS YOU . . / baba ROCK IS . BACK", "wrr", 1, "unplayed", 2),
        (&crowd, "r", 1, "limit", 0),
    ];
    for (grid, moves, code, outcome, at) in cases {
        let (found, entry) = replayed(grid, moves);
        let word = (outcome == "unplayed").then_some("BACK");
        assert_eq!(
            json!([found, entry["outcome"], entry["at"], entry["unplayed"]]),
            json!([code, outcome, at, word])
        );
    }
}

#[test]
fn a_verdict_by_chance_says_so_and_fails_only_if_no_luck_would_win() {
    let pads = "BABA IS YOU . . / LOVE IS TELE . . / FLAG IS WIN / baba love . love love";
    for (grid, code) in
        [(format!("{pads} / . . . flag"), 0), (format!("{pads} / . . . . flag"), 0), (pads.into(), 1)]
    {
        assert_eq!(replayed(&grid, "rd").1["chance"], true);
        Project::with("a.json", level(&format!("{grid} / .")))
            .run("play a.json --moves rd")
            .expect(code, "Chance had a say");
    }
}

#[test]
fn stored_solutions_are_replayed_and_only_those_that_fail_come_in_full() {
    let project = Project::with("levels/none.json", level(CLEAN));
    project.run("play --stored").expect(0, "Played 0 levels. Skipped 1 level");
    project
        .write("levels/a.json", level_with(r#""solution": "r2""#, CLEAN))
        .write("levels/off.json", level_with(r#""solution": "l", "physics": "none""#, CLEAN))
        .write("levels/own.json", level_with(r#""solution": "push the rock""#, CLEAN));
    let run = project.run("play --stored");
    assert_eq!(
        run.out,
        "levels/a.json  Won in 2 moves.\nPlayed 1 level: all won. Skipped 3 levels with no solution or no physics.\n"
    );
    run.expect(1, "levels/own.json:3:28: warning[unread-key]");
    project.write("levels/b.json", level_with(r#""solution": "r""#, CLEAN));
    project
        .run("play --stored levels")
        .expect(1, "levels/b.json  after move 1 of 1")
        .expect(1, "1 won, 1 did not.");
    assert_eq!(project.run("play --stored --format json").json().len(), 2);
}

#[test]
fn what_cannot_be_played_is_refused_with_the_reason() {
    let project = Project::with("a.json", level(CLEAN));
    project
        .write("off.json", level_with(r#""physics": "none""#, CLEAN))
        .write("cut.json", &level(CLEAN)[..200]);
    let cases = [
        ("play", 2, "PATH"),
        ("play a.json", 2, "needs a terminal"),
        ("play a.json --format json", 2, "needs --moves or --stored"),
        ("play a.json --moves rx", 2, "`x` at character 2 is no move"),
        ("play a.json --moves r100001", 2, "100,000"),
        ("play a.json --svg", 2, "stores no solution"),
        ("play a.json --svg --moves w1001", 2, "at most 1,000 moves"),
        ("play off.json --moves rr", 2, "its physics is none"),
        ("play gone.json --moves r", 2, "cannot read gone.json"),
        ("play cut.json --svg --moves r", 1, "invalid-json"),
    ];
    for (arguments, code, text) in cases {
        project.run(arguments).expect(code, text);
    }
}

/// The texts that an animation shows at a part of its length, each with the place of its piece.
fn shown_at(document: &roxmltree::Document, time: f64) -> Vec<String> {
    let is_visible =
        |piece: &roxmltree::Node| match piece.children().find(|child| child.has_tag_name("animate")) {
            Some(timing) => {
                let list = |name| timing.attribute(name).unwrap().split(';');
                let passed =
                    list("keyTimes").zip(list("values")).filter(|(at, _)| at.parse::<f64>().unwrap() <= time);
                passed.last().unwrap().1 == "visible"
            }
            None => !piece.has_attribute("visibility"),
        };
    let pieces = document
        .root_element()
        .children()
        .filter(|piece| piece.has_attribute("transform"))
        .filter(is_visible);
    let text_of = |piece: roxmltree::Node| {
        let used = piece.last_child()?.attribute("href");
        let drawn =
            used.and_then(|id| document.descendants().find(|node| node.attribute("id") == Some(&id[1..])));
        let texts: Vec<_> = drawn
            .unwrap_or(piece)
            .descendants()
            .filter_map(|node| {
                if drawn.is_some() {
                    node.attribute("data-kind")
                } else {
                    node.text().filter(|_| node.is_text())
                }
            })
            .collect();
        Some(format!("{} {}", piece.attribute("transform")?, texts.join("+")))
    };
    pieces.filter_map(text_of).collect()
}

#[test]
fn an_animation_goes_from_the_first_board_to_the_last() {
    let run = Project::with("a.json", level(FORMING)).run("play a.json --svg --moves rdrr");
    let document = roxmltree::Document::parse(&run.expect(0, "Won in 4 moves.").out).unwrap();
    assert!(!run.out.contains("<script") && !run.out.contains("<style"));
    let with = |time, text: &str| {
        Vec::from_iter(shown_at(&document, time).into_iter().filter(|shown| shown.contains(text)))
    };
    assert_eq!(
        [with(0.0, "baba"), with(0.99, "baba")],
        [["translate(21 76) baba"], ["translate(177 128) flag+baba"]]
    );
    assert_eq!([0.0, 0.99].map(|time| with(time, "FLAG IS WIN").len()), [0, 1]);
    let mut captions: Vec<_> =
        (0..100).flat_map(|percent| with(f64::from(percent) / 100.0, "move")).collect();
    assert_eq!(captions.len(), 100);
    captions.dedup();
    assert!(captions.len() == 5 && captions[4].ends_with("move 4 of 4: won"), "{captions:?}");
}

#[test]
fn a_file_that_counts_from_the_bottom_does_so_on_boards_and_never_in_json() {
    let config = "[[format]]\nfiles = [\"*.txt\"]\ntype = \"lines\"\nline = \"{kind} {x} {y}\"\ny-up = true";
    let old = "text_baba 0 2\ntext_is 1 2\ntext_you 2 2\nbaba 0 0\n";
    let project = Project::with("babalint.toml", config);
    project.write("old.txt", old).write("new.txt", old.replace("baba 0 0", "baba 1 0"));
    project.run("play old.txt --moves r").expect(1, "\n2 [BABA").expect(1, "\n0  ·     baba");
    project.run("show --compact old.txt").expect(0, "\n0 ba");
    project.run("diff --boards old.txt new.txt").expect(0, "from (0, 0) to (1, 0)").expect(0, "0 »baba");
    let played = project.run("play old.txt --moves r --format json").json();
    let baba = json!({ "kind": "baba", "x": 1, "y": 2, "facing": "right" });
    assert!(played[0]["objects"].as_array().unwrap().contains(&baba), "{played:?}");
    assert_eq!(
        project.run("diff --boards old.txt new.txt --format json").json()[0]["moved"][0]["to"]["y"],
        2
    );
}

#[test]
fn the_replay_in_the_docs_is_current() {
    let (root, arguments) = (env!("CARGO_MANIFEST_DIR"), "play --svg levels/pack/04-no-flag-in-sight.json");
    let run = Run::of(Project::new().command(arguments).current_dir(root), b"");
    let shown = std::fs::read_to_string(format!("{root}/docs/images/replay.svg")).unwrap();
    assert!(
        run.code == 0 && run.out == shown.replace('\r', ""),
        "run: babalint {arguments} > docs/images/replay.svg"
    );
}

#[test]
fn a_broken_solution_is_reported_with_the_board_at_its_move() {
    let grid = "BABA IS YOU . / FLAG IS WIN . / WATER IS SINK . / baba . water flag / . . . .";
    let run = Project::with("a.json", level_with(r#""solution": "rrr""#, grid)).run("check");
    let board = run.expect(1, "error[broken-solution]").out.split_once("After move 2:").unwrap().1;
    assert!(board.contains("3  ·      ·  »·     flag") && !board.contains("water"), "{board}");
}
