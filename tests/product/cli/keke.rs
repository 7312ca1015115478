//! Keke level sets.

use serde_json::json;

use crate::support::{Project, codes, findings, rules};

pub const SET: &str = r#"{"levels": [
{"id": 1, "name": null, "ascii": "_____\n_B12_\n_G14_\n_bfo_\n_F13_\n_____"},
{"id": "b", "name": "Two", "ascii": "_____\n_B12_\n_F13_\n_.bf_\n_..._\n_R1._\n_____"}
]}"#;

#[test]
fn a_set_gives_each_level_its_rules() {
    let project = Project::with("set.json", SET);
    assert_eq!(
        project.run("rules set.json --level 0").out,
        "BABA IS YOU\nFLAG IS WIN\nGOOP IS KILL\nTEXT IS PUSH\n"
    );
    project.run("rules").expect(0, "TEXT IS PUSH\n\nset.json: level 1, \"Two\"\n  BABA IS YOU\n");
    project.run("rules set.json --level 2").expect(2, "set.json has 2 levels, and --level counts from 0");
    project.run("check set.json --level 0").expect(0, "Checked 1 level: all clean");
}

#[test]
fn a_finding_points_at_the_very_character() {
    for set in [SET.to_owned(), SET.replace("\\n", "\\r\\n").replace('B', "\\u0042")] {
        let finding = &crate::support::check(&set).json()[0];
        let column = set.lines().nth(2).unwrap().find("R1").unwrap() + 2;
        assert_eq!(
            [&finding["level"], &finding["start"], &finding["end"]],
            [&json!(1), &json!({ "line": 3, "column": column }), &json!({ "line": 3, "column": column + 1 })]
        );
        assert_eq!(finding["cells"], json!([[0, 4], [1, 4], [2, 4]]));
    }
}

#[test]
fn a_broken_level_is_named_and_the_others_are_read() {
    let cases = [
        ("_G14_", "_G14", "the row that ends here has 4 characters, but the first row has 5"),
        ("_____\\n_B12_\\n_G14_\\n_bfo_\\n_F13_\\n_____", "B12\\nb.f\\nF13", "needs a border of `_`"),
        ("_G14_", "_G1x_", "`x` at (2, 1) stands for nothing"),
        ("\"ascii\"", "\"Ascii\"", "the key \"Ascii\" must be \"ascii\""),
        ("_G14_\\n", "_G14_\n", "no closing quote"),
    ];
    for (right, wrong, cause) in cases {
        let found = findings(SET.replacen(right, wrong, 1));
        assert!(
            found.len() == 2 && found[0].contains(cause) && found[1].contains("half-sentence"),
            "{found:?}"
        );
    }
    assert_eq!(findings(r#"{"levels": []}"#), ["1:2 invalid-level: this set has no levels"]);
    assert_eq!(codes("{\"levels\": [\n// paste here\n]}"), ["invalid-json"]);
}

#[test]
fn a_converted_level_carries_its_words() {
    let project = Project::with("set.json", SET);
    project.run("convert set.json").expect(2, "holds 2 levels; pick one with --level");
    let native = project.run("convert set.json --level 0").out;
    assert_eq!(
        (rules(&native), codes(&native)),
        (["BABA IS YOU", "FLAG IS WIN", "GOOP IS KILL"].map(String::from).to_vec(), vec![])
    );
    assert!(native.contains("\n    {\"kind\": \"floor\", \"x\": 2, \"y\": 2},\n"), "{native}");
}

#[test]
fn a_gap_or_a_piece_in_a_keke_border_costs_no_rule() {
    for row in [".b.f_", "_b.fw"] {
        let set = format!(r#"{{"levels": [{{"ascii": "_____\n_B12_\n_F13_\n{row}\n_____"}}]}}"#);
        assert_eq!(rules(&set), ["BABA IS YOU", "FLAG IS WIN"]);
        assert_eq!(codes(&set), [""; 0]);
    }
}

#[test]
fn a_flood_of_faults_within_a_level_of_a_set_is_a_limit() {
    let set = format!("{{\"levels\":[{}{{\"words\":[{}0]}}]}}", "0,".repeat(600), "0,".repeat(500_000));
    assert!(codes(set).contains(&"limit-exceeded".to_owned()));
}

#[test]
fn a_wait_is_stored_with_the_letter_that_those_sets_use() {
    // The flag walks to baba, whom any step would kill.
    let set = r#"{"levels": [{"ascii": "_______\n_B12.._\n_F13.._\n_F17.._\n_S14s._\n_f.sbs_\n_...s._\n_______", "solution": "w"}]}"#;
    let project = Project::with("set.json", set);
    project.run("solve --write").expect(0, "Stored 1 solution");
    let stored: serde_json::Value = serde_json::from_str(&project.read("set.json")).unwrap();
    let moves = stored["levels"][0]["solution"].as_str().unwrap();
    assert!(moves.contains('s') && !moves.contains('w'), "{moves}");
}
