//! Native JSON as people and their tools really write it.

use crate::support::{CLEAN, Layout, Project, check, codes, findings, level, level_in, level_with, rules};

const RULES: [&str; 2] = ["BABA IS YOU", "FLAG IS WIN"];

#[test]
fn ordinary_spellings_give_the_clean_result() {
    let clean = level(CLEAN);
    let variants = [
        format!("\u{feff}{clean}"),
        clean.replace('\n', "\r\n"),
        clean.replace('\n', "\r"),
        clean.replace("text:BABA", r"te\u0078t:B\u0041BA").replace("\"kind\"", r#""\u006bind""#),
        clean
            .replace("\"x\": 2", "\"x\": 2.0")
            .replace("\"y\": 1", "\"y\": 1e0")
            .replace("\"x\": 0", "\"x\": -0"),
        clean.replace("\"kind\"", r#""note": {"kind": [1, "}"], "x": null}, "kind" "#),
        clean.replace("\"width\"", r#""tiles": [{"kind": 1}], "levels": 3, "width""#),
        clean.replace("\"width\"", r#""note": [1], "worlds": [{"a": 2}], "width""#),
        level_in(Layout::Minified, CLEAN),
        level_in(Layout::Spread, CLEAN),
    ];
    for text in variants {
        assert_eq!((rules(&text), codes(&text)), (RULES.map(String::from).to_vec(), vec![]), "{text}");
    }
}

#[test]
fn faults_are_named_by_their_cause() {
    let cases = [
        ("\"y\": 0},", "\"y\": 0}", "5:41 invalid-json: missing comma"),
        ("2}\n  ]", "2},\n  ]", "12:37 invalid-json: JSON allows no trailing comma"),
        ("\"width\"", "// a room\n\"width\"", "2:3 invalid-json: JSON has no comments"),
        ("\"baba\"", "'baba'", "11:14 invalid-json: JSON needs straight double quotes, not single"),
        ("\"baba\"", "“baba”", "11:14 invalid-json: JSON needs straight double quotes, not curly"),
        ("\"baba\"", "baba", "11:14 invalid-json: `baba` is not a JSON value"),
        ("\"height\"", "height", "3:3 invalid-json: the key `height` needs double quotes"),
        ("  \"height\"", "\u{a0}\"height\"", "3:1 invalid-json: U+00A0 looks like a space"),
        ("\"x\": 2", "\"x\": 02", "7:31 invalid-json: `02` is not a JSON number; write 2"),
        (
            "\"x\": 2",
            "\"x\": \"2\"",
            "7:31 invalid-level: \"x\" must be a whole number, not the string \"2\"",
        ),
        ("\"x\": 2", "\"x\": 2.5", "7:31 invalid-level: \"x\" must be a whole number, not 2.5"),
        ("\"x\": 2", "\"X\": 2", "7:26 invalid-level: the key \"X\" must be \"x\""),
        ("\"x\": 2", "\"x\": 2, \"x\": 1", "7:34 invalid-level: \"x\" is given twice"),
        ("\"x\": 2, ", "", "7:5 invalid-level: this object has no \"x\""),
        ("\"x\": 2", "\"x\": 1e99", "7:31 out-of-bounds"),
        ("\"baba\"", "7", "11:14 invalid-level: \"kind\" must be a string"),
        ("{", "```json\n{", "1:1 invalid-json: this is a Markdown code fence"),
        ("\"x\": 2", "\"x\": NaN", "7:31 invalid-json: JSON has no `NaN`"),
        ("objects", "objcts", "4:3 invalid-level: the key \"objcts\" must be \"objects\""),
        ("\"width\": 3,", "", "1:1 invalid-level: this level has no \"width\""),
        ("\"width\": 3", "\"width\": 0", "2:12 invalid-level: \"width\" must be at least 1"),
        ("\"width\"", "\"dialect\": \"gmae\", \"width\"", "2:14 invalid-level: \"dialect\" must be"),
        ("\"width\"", "\"words\": \"words.json\", \"width\"", "2:12 invalid-level: words are a list"),
        ("\n  ]\n", "\n", "12:36 invalid-json: this list is not closed"),
        ("]\n}", "]", "13:3 invalid-json: the file ends before this object is closed"),
        ("]\n}", "]\n}}", "14:2 invalid-json: expected the end of the file"),
    ];
    for (right, wrong, expected) in cases {
        let found = findings(level(CLEAN).replacen(right, wrong, 1));
        assert!(found.len() == 1 && found[0].starts_with(expected), "{wrong}: {found:?}");
    }
    assert_eq!(findings(""), ["1:1 invalid-json: this file is empty"]);
    assert_eq!(codes("[1]"), ["invalid-level"]);
}

#[test]
fn columns_count_characters_whatever_the_line_ends_and_the_bom() {
    let text = level_in(Layout::Minified, "YUO").replacen('{', "{\"name\":\"😀é\",", 1);
    let column = text[..text.find("\"text:YUO").unwrap()].chars().count() + 1;
    for (prefix, line) in [("", 1), ("\u{feff}", 1), ("\r\n", 2), ("\n", 2)] {
        assert_eq!(
            check(format!("{prefix}{text}")).json()[0]["start"],
            serde_json::json!({ "line": line, "column": column })
        );
    }
}

/// Every way to lose or to add one piece of punctuation in an object, or to stop typing it.
#[test]
fn one_damaged_object_costs_only_itself() {
    let grid = "BABA IS YOU / . / ROCK IS PUSH / . / baba . . / FLAG IS WIN / . / KEY IS HOT";
    let project = Project::new();
    let mut texts = Vec::new();
    for layout in Layout::ALL {
        let clean = level_in(layout, grid);
        for word in ["text:ROCK", "text:PUSH", "text:HOT"] {
            let at = clean.find(word).unwrap();
            let (start, end) = (clean[..at].rfind('{').unwrap(), at + clean[at..].find('}').unwrap() + 1);
            for at in (start..end).filter(|&at| !clean.as_bytes()[at].is_ascii_whitespace()) {
                let mut damaged =
                    vec![[&clean[..at], &clean[at + 1..]].concat(), [&clean[..=at], &clean[end..]].concat()];
                damaged.extend(
                    ["\"", "}", "{", "]", ","].map(|extra| [&clean[..at], extra, &clean[at..]].concat()),
                );
                let broken = damaged
                    .into_iter()
                    .filter(|text| serde_json::from_str::<serde_json::Value>(text).is_err());
                texts.extend(
                    broken.map(|text| (text, if word == "text:HOT" { "ROCK IS PUSH" } else { "KEY IS HOT" })),
                );
            }
        }
    }
    for (index, (text, _)) in texts.iter().enumerate() {
        project.write(&format!("{index:04}.json"), text);
    }
    let (found, spelled) =
        (project.run("check --format json").json(), project.run("rules --format json").json());
    assert_eq!(spelled.len(), texts.len());
    let failures = texts.iter().zip(spelled).filter_map(|((text, other_rule), entry)| {
        let own: Vec<_> = found
            .iter()
            .filter(|finding| finding["path"] == entry["path"] && finding["severity"] != "info")
            .map(|finding| &finding["message"])
            .collect();
        let survives = [RULES[0], RULES[1], other_rule]
            .iter()
            .all(|rule| entry["rules"].as_array().unwrap().contains(&(*rule).into()));
        (own.len() != 1 || !survives).then(|| format!("{own:?} {}\n{text}", entry["rules"]))
    });
    assert_eq!(failures.collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn a_level_that_is_cut_off_has_one_finding_and_keeps_its_rules() {
    let clean = level(CLEAN);
    for end in clean.find("text:FLAG").unwrap()..clean.len() - 2 {
        if end % 7 == 0 {
            assert_eq!(
                (codes(&clean[..end]), &rules(&clean[..end])[0]),
                (vec!["invalid-json".into()], &RULES[0].into()),
                "{}",
                &clean[..end]
            );
        }
    }
}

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
fn convert_writes_no_character_that_steers_a_terminal() {
    let name = "a\u{9b}b\u{202e}c\u{7f}é";
    let text = level_with(&format!("\"name\": \"{name}\""), &format!("'{name}'"));
    let native = Project::new().pipe("convert -", text).out;
    assert!(!native.contains(['\u{9b}', '\u{202e}', '\u{7f}']) && native.contains('é'), "{native}");
    let native: serde_json::Value = serde_json::from_str(&native).unwrap();
    assert_eq!([&native["name"], &native["objects"][0]["kind"]], [name, name]);
}
