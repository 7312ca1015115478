//! Files that are odd but readable, and files whose faults must not be made worse.

use crate::support::game_file::files;
use crate::support::{CLEAN, Project, codes, findings, level, level_with, rules};

#[test]
fn a_hole_in_a_list_of_the_authors_is_never_closed_by_a_safe_fix() {
    for list in ["[1,,3,,,6]", "[,1]", "[1,2,,]", "[[1],,[2]]", r#"[{"a": [1,,2], "b": 1,}]"#] {
        let text = level_with(&format!("\"grid\": {list}"), CLEAN);
        let project = Project::with("a.json", &text);
        project.run("check --fix a.json").expect(1, "comma");
        assert_eq!(project.read("a.json"), text);
    }
}

#[test]
fn a_comma_that_can_stand_for_nothing_is_still_removed() {
    let clean = level_with(r#""grid": [1, 2], "by": {"a": 1, "b": 2}"#, CLEAN);
    for (right, wrong) in [("2]", "2,]"), ("1, \"b", "1,, \"b"), ("0},\n", "0},,\n")] {
        let project = Project::with("a.json", clean.replacen(right, wrong, 1));
        project.run("check --fix a.json").expect(0, "Fixed 1");
        assert_eq!(project.read("a.json"), clean);
    }
}

#[test]
fn a_door_is_a_link_in_any_level() {
    let door = |to| {
        format!("[general]\nspecials=2\n[specials]\n0data=flower,1\n1X=2\n1Y=2\n1data=level,{to},2,0,0\n")
    };
    let project = Project::new();
    project.write_game("a", "BABA IS YOU / baba . .", &door("gone"));
    project.run("check a.l").expect(1, "a door leads to `gone` at (1, 1), but there is no `gone.l`");
    project.write_game("Gone", CLEAN, "");
    assert_eq!(project.codes("a.l"), [""; 0]);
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
fn letter_case_counts_for_nothing_in_the_games_files() {
    let (board, metadata) = files("a", "BABA IS YOU / baba");
    let metadata = metadata.replace("text_baba", "TEXT_baba") + "object120_unittype=TEXT\n";
    for [level, companion] in [["A.L", "A.LD"], ["A.l", "A.Ld"], ["A.L", "A.ld"]] {
        let project = Project::with(level, &board);
        project.write(companion, &metadata);
        for named in [level, companion, "."] {
            assert_eq!(project.run(&format!("rules {named}")).out, "BABA IS YOU\n");
        }
    }
}

#[test]
fn a_flood_of_faults_within_a_level_of_a_set_is_a_limit() {
    let set = format!("{{\"levels\":[{}{{\"words\":[{}0]}}]}}", "0,".repeat(600), "0,".repeat(500_000));
    assert!(codes(set).contains(&"limit-exceeded".to_owned()));
}

#[test]
fn convert_writes_no_character_that_steers_a_terminal() {
    let name = "a\u{9b}b\u{202e}c\u{7f}é";
    let text = level_with(&format!("\"name\": \"{name}\""), &format!("'{name}'"));
    let native = Project::new().pipe("convert -", text).out;
    assert!(!native.contains(['\u{9b}', '\u{202e}', '\u{7f}']) && native.contains('é'), "{native}");
    let native: serde_json::Value = serde_json::from_str(&native).unwrap();
    assert_eq!([&native["name"], &native["objects"][0]["kind"]], [name, name]);
}

#[test]
fn utf_32_is_told_to_be_saved_as_utf_8_even_in_a_walk() {
    for unit in [u32::to_le_bytes, u32::to_be_bytes] {
        for bom in ["", "\u{feff}"] {
            let bytes: Vec<u8> =
                (bom.to_owned() + &level(CLEAN)).chars().flat_map(|c| unit(c.into())).collect();
            assert_eq!(findings(&bytes).len(), 1);
            Project::with("a.json", bytes).run("check").expect(1, "UTF-32 have; save it as UTF-8");
        }
    }
}
