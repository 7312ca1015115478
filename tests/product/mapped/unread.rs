//! What a table does not read is reported.

use super::{LEGEND, board, findings, mapped};

#[track_caller]
fn check(keys: &str, level: impl AsRef<[u8]>, expected: &str) {
    let project = mapped(keys, level);
    let mut found = findings(&project);
    found.retain(|finding| finding.contains(" invalid-") || finding.contains(" unknown-"));
    assert!(found.len() == 1 && found[0].starts_with(expected), "{found:?}");
    assert!(!project.run("solve --format json").out.contains("\"unwinnable\""));
}

#[test]
fn a_mistyped_title_does_not_hide_its_level() {
    let keys = format!("type = 'grid'\nstart = 'level {{name}}'\nheader = '{{width}} {{height}}'\n{LEGEND}");
    let levels = |title: &str| format!("level One\n3 3\nBIY\nFIW\nb.f\n{title}\n3 1\nBIY\n");
    for title in ["Level Two", "levelTwo", "level\u{200b} Two"] {
        check(
            &keys,
            levels(title),
            "6:1 invalid-level: the height is 3, so this line is not read; a level starts",
        );
    }
    assert_eq!(board(&mapped(&keys, levels("level\u{a0}Two")), "a.own --level 1"), "BABA IS YOU");
}

#[test]
fn a_board_that_outgrows_its_stated_size_is_no_note() {
    let keys = format!("type = 'grid'\nheader = '{{width}} {{height}}'\n{LEGEND}");
    check(&keys, "3 2\nBIY\nFIW\nb.f\n", "4:1 invalid-level: the height is 2, so this line is not read");
    check(&keys, "3 3\nBIY\nFIW\nb..f\n", "4:4 invalid-level: the width is 3, so this row is not read");
    assert_eq!(findings(&mapped(&keys, "3 3\nBIY by Bob\nFIW.\nb.f\nnotes go here\n")), [""; 0]);
}

#[test]
fn a_second_object_on_a_line_is_not_swallowed() {
    let facing = "type = 'lines'\nline = ['{kind} {x} {y} {facing}', '{kind} {x} {y}']";
    for keys in [facing, "type = 'lines'"] {
        for line in ["baba 0 2 left rock 1 2", "baba 0 2 text_is 1 2"] {
            check(keys, line, "1:10 invalid-level: a line holds one object");
        }
    }
    for line in ["baba 0 0 # rock 1 2", "baba 0 0 colour 1 2", "baba 0 0 3 1 2"] {
        assert_eq!(board(&mapped("type = 'lines'", line), "a.own"), "baba");
    }
    for word in ["lfet", "west"] {
        assert!(mapped(facing, format!("baba 0 0 {word}")).codes("").contains(&"unread-key".into()));
    }
}

#[test]
fn a_symbol_that_the_legend_lacks_leaves_the_board_unknown() {
    let keys = format!("type = 'grid'\n{LEGEND}");
    check(&keys, "BIY\nFIW\nb#f\n###\n", "3:2 invalid-level: the `legend` does not name `#`");
    check(
        &format!("{keys}\nseparator = ' '"),
        "B I Y\nb wal f\n",
        "2:3 invalid-level: the `legend` does not name `wal`",
    );
    let project = mapped(&keys, "BIY\nFIW\nb#f\n");
    assert_eq!(project.run("solve --write").code, 1);
    assert!(!project.read("babalint.toml").contains("[[solution]]"));

    project.write("babalint.toml", format!("extend-objects = ['#']\n{}", project.read("babalint.toml")));
    assert_eq!(project.codes(""), [""; 0]);
}

#[test]
fn a_wrong_encoding_is_invalid_json_only_in_json() {
    check(
        "type = 'grid'\nseparator = ','\nignore = '#*'",
        b"# caf\xe9\nbaba,flag\n",
        "1:6 invalid-level: this is not UTF-8",
    );
    check("type = 'json'", b"{\"\xe9\": 1, \"objects\": []}", "1:3 invalid-json: this is not UTF-8");
}

#[test]
fn no_safe_fix_changes_how_a_format_spells_a_symbol() {
    for (keys, level) in [
        ("type = 'lines'", "text:BABA 0 0\n"),
        ("type = 'lines'\nobject = 'o_{name}'", "TEXT:IS 0 0\n"),
        ("type = 'lines'", "is 0 0\n"),
        ("type = 'json'", r#"{"objects": [{"kind": "text:BABA", "x": 0, "y": 0}]}"#),
        ("type = 'grid'\nseparator = ' '\nlegend = { B = 'text:baba' }", "B\n"),
    ] {
        let project = mapped(keys, level);
        project.run("check --fix").expect(1, "`word`");
        assert_eq!(project.read("a.own"), level);
    }
}
