//! `solve --write`, and solutions in the config.

use serde_json::Value;

use crate::support::{CLEAN, Layout, Project, Random, level, level_in, level_with};

#[test]
fn write_stores_a_win_where_the_level_has_none_that_wins() {
    for seed in 0..24 {
        let random = &mut Random(seed);
        let old = random.pick(&["", r#""l""#, r#""W, r2""#, "null", r#""""#, "[]"]);
        let key = if old.is_empty() { String::new() } else { format!("\"solution\":{old},") };
        let text =
            level_in(random.pick(&Layout::ALL), CLEAN).replacen('{', &format!("{{\"par\":1.50,{key}"), 1);
        let text = random.pick(&["", "\u{feff}"]).to_owned() + &text;
        let project = Project::with("a.json", &text);
        project
            .run(random.pick(&["solve --write --shortest", "solve --write --shortest --fresh"]))
            .expect(0, "1 solved");

        let new = project.read("a.json");
        match old {
            r#""l""# | "null" | r#""""# | "[]" => assert_eq!(new, text.replace(old, r#""rr""#)),
            "" => {
                let bare = |text: &str| text.replace(char::is_whitespace, "");
                assert_eq!(bare(&new).replace(r#""solution":"rr","#, ""), bare(&text));
            }
            _ => assert_eq!(new, text),
        }
        assert_eq!(project.run("solve --format json").json()[0]["stored"], "wins", "seed {seed}");
    }
}

#[test]
fn a_set_takes_each_solution_in_its_own_level() {
    let board = r"______\n_B12._\n_F13._\n_b.f._\n______";
    let set = format!(
        r#"{{"levels": [{{"ascii": "{board}", "solution": "l"}}, {{"ascii": "{board}", "solution": "SRR"}}, {{"ascii": "{board}"}}]}}"#
    );
    let project = Project::with("set.json", set);
    project.run("solve --write --shortest").expect(0, "Stored 2 solutions in set.json.");
    let set: Value = serde_json::from_str(&project.read("set.json")).unwrap();
    assert_eq!(
        [0, 1, 2].map(|index| set["levels"][index]["solution"].as_str().unwrap()),
        ["rr", "SRR", "rr"]
    );
}

#[test]
fn the_games_files_keep_their_solutions_in_the_config() {
    let config =
        "# ours\r\n[[solution]]\r\nfile = 'a.l'\r\nmoves = 'l' # by hand\r\nexpect = { moves = 2 }\r\n";
    let project = Project::with("babalint.toml", config);
    project.write_game("a", CLEAN, "").write_game("b", CLEAN, "");
    project
        .run("solve a.l")
        .expect(1, "the stored solution fails")
        .expect(1, "every win takes at least 2 moves");
    project.run("solve --write --shortest").expect(0, "Stored 2 solutions in babalint.toml.");
    let added = "\r\n[[solution]]\r\nfile = \"b.l\"\r\nmoves = \"rr\"\r\n";
    assert_eq!(project.read("babalint.toml"), config.replace("'l'", "\"rr\"") + added);
}

#[test]
fn a_mistake_in_a_solution_of_the_config_is_located() {
    let project = Project::with("a.json", level(CLEAN));
    for (keys, code, message) in [
        ("file = 'a.json'\nmoves = 'rx'", 2, "babalint.toml:3:9: `x` at character 2 is no move"),
        ("file = 'a.json'\nexpect = { break = [] }", 2, "did you mean `breaks`?"),
        (
            "file = 'a.json'\n[[solution]]\nfile = './a.json'",
            2,
            "babalint.toml:4:8: this level has a [[solution]] already",
        ),
        ("file = 'gone.json'\nmoves = 'r'", 1, "this [[solution]] names no file"),
        (
            "file = 'a.json'\nlevel = 1\nmoves = 'r'",
            1,
            "this [[solution]] is for level 1, but the file has 1 level",
        ),
    ] {
        let config = format!("[[solution]]\n{keys}\n");
        project.write("babalint.toml", &config).run("check --add-allow").expect(code, message);
        assert_eq!(project.read("babalint.toml"), config);
    }
}

#[test]
fn the_flag_beats_the_levels_physics_which_beats_the_configs() {
    let project = Project::with("babalint.toml", "physics = \"none\"");
    project.write("a.json", level(CLEAN)).write("b.json", level_with(r#""physics": "game""#, CLEAN));
    for (flags, summary) in
        [("", "1 solved, 1 skipped"), ("--physics game", "2 solved"), ("--physics none", "2 skipped")]
    {
        project.run(&format!("solve {flags}")).expect(0, summary);
    }
}
