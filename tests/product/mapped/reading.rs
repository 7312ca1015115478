//! Each key of a table, and files as people save them.

use super::{LEGEND, board, findings, mapped};

/// The keys of a table, a level, and its board.
const CASES: [(&str, &str, &str); 23] = [
    (
        "type = 'json'\nobjects = '*'\nx = 'at.0'\ny = ['at.1', 'y']",
        r#"[{"at": [1, 0], "kind": "b"}, {"at": [0.2e1, [0]], "y": 0, "more": {"at": [9, {}]}, "kind": "f"}]"#,
        ". baba flag",
    ),
    ("type = 'grid'\nseparator = ','", "sep=,\nb,f\n", "baba flag"),
    ("type = 'lines'", "b 1 0.0\n", ". baba"),
    ("type = 'grid'\nseparator = ','\nignore = '#*'", "\"# rocks, then walls\",,\nb,f\n", "baba flag"),
    ("type = 'grid'\nseparator = ','\ny-up = true", "b,\n \n,f\n  \n", ". flag / . . / baba ."),
    ("type = 'grid'\nlayers = 2", "f.\nb.\n \n", "flag+baba ."),
    ("type = 'lines'", "text_Baba 0 0\n  \nROCK  1\t1 heavy\n", "BABA . / . rock"),
    (
        "type = 'lines'\nheader = ['*', 'size {width}x{height}']\nignore = ['#*', '-']",
        "# a\nTitle\n-\nsize 3x1\nb 1 0\n",
        ". baba .",
    ),
    (
        "type = 'lines'\nword = ['{name}Word', 'is']\nobject = 'o.{name}'",
        "KekeWord 0 0\nis 1 0\no.Key 2 0\nDoor 3 0\n",
        "KEKE IS key Door",
    ),
    (
        "type = 'lines'\nline = '{kind};{x};{y};{kind}'\nword = '{name} 1'\nobject = '{name} 0'",
        "key;0;0;1\nkey;1;0;0\n",
        "KEY key",
    ),
    (
        "type = 'lines'\nline = ['{kind} {x} {y} {facing}', '{kind} {x} {y}']\nfacings = { 2 = 'left' }",
        "b 0 0 2\nb 1 0 UP\nb 2 0\n",
        "baba:< baba:^ baba",
    ),
    (
        "type = 'lines'\nline = '{\"{kind}\"},{x},{y}'\ny-up = true",
        "{\"b\"},0,0\n\"{\"\"f\"\"}\",0,1,,\n,,,\n{\".\"},1,2\n",
        ". . / flag . / baba .",
    ),
    (
        "type = 'lines'\nline = '{kind},{x},{y}'\nheader = '{width},{height}'",
        "2,1,\n\"b\",\"1\",\"0\"\n",
        ". baba",
    ),
    ("type = 'grid'", "BI\n  \n f.\n", "BABA IS . / . . . / . flag ."),
    (
        "type = 'grid'\nheader = '{width} {height}'\nlayers = 2\ny-up = true",
        "2 2\nf. a note\n..\nb.\n.B\nmore notes\n",
        ". BABA / flag+baba .",
    ),
    ("type = 'grid'\nlayers = 2\nseparator = ' '", " f  .\nb text_is\n", "flag+baba IS"),
    (
        "type = 'grid'\nseparator = ','\nobject = ['{name}@{facing}', '{name}']",
        "b f,,\"B I\"\n\"\", rock@down ,\n",
        "baba+flag . BABA+IS / . rock:v .",
    ),
    ("type = 'grid'\nseparator = \"\\t\"", "\tb\nf\n", ". baba / flag ."),
    (
        "type = 'json'",
        r#"{"objects": [{"kind": "text_is", "x": 1.0, "y": "0", "facing": "left"}], "height": 2}"#,
        ". IS:< / . .",
    ),
    (
        "type = 'json'\nobjects = ['a.*.*', 'b.*']\ntext = 'c.*'\nkind = ['name', '2']\nx = ['at.x', '0']\ny = ['at.y', '1']\nwidth = 'size.0'",
        r#"{"c": [[0, 0, "key"]], "a": {"p": [{"name": "key", "at": {"x": 1, "y": 0}}]}, "b": [[2, 0, "b"]], "size": [4, 9]}"#,
        "KEY key baba .",
    ),
    ("type = 'json'\nobjects = 'g.{x}.{y}.*'", r#"{"g": [[["b", "f"], []], [[], []]]}"#, "baba+flag . / . ."),
    (
        "type = 'json'\nobjects = ['{y}.{x}.*', '{y}.{x}']\ny-up = true",
        r#"[["b", null], [["f", {"kind": "B"}], ""]]"#,
        "flag+BABA . / baba .",
    ),
    (
        "type = 'json'\nobjects = '*'\nword = '{name}1'",
        r#"{"width": 2, "one": {"kind": 71, "x": 0, "y": 0}}"#,
        "7 .",
    ),
];

#[test]
fn each_key_reads_as_described_however_the_file_is_saved() {
    for (keys, level, expected) in CASES {
        let project = mapped(&format!("{keys}\n{LEGEND}"), level);
        let saved = [
            level.to_owned(),
            format!("\u{feff}{}\r\n\r\n", level.replace('\n', "\r\n")),
            level.trim_end_matches('\n').replace('\n', "\r"),
        ];
        for text in saved {
            assert_eq!(board(project.write("a.own", &text), "a.own"), expected, "{keys}\n{text}");
        }
    }
}

#[test]
fn a_file_may_hold_several_levels() {
    let text = mapped(
        &format!("type = 'grid'\nstart = '== {{name}}'\nheader = '{{width}}'\n{LEGEND}"),
        "== One\n1\nb\n\n== Two\n3\nBIY\n",
    );
    let json = mapped(
        "type = 'json'\nlevels = ['levels.*', 'worlds.*.*', '*']\nobjects = 'all.*'\nsolution = 'best'",
        r#"{"worlds": [[{"all": [{"kind": "baba", "x": 0, "y": 0}]}], [{"name": "Two", "best": "r2", "all": [
            {"kind": "text_baba", "x": 0, "y": 0}, {"kind": "text_is", "x": 1, "y": 0}, {"kind": "text_you", "x": 2, "y": 0}]}]]}"#,
    );
    for project in [&text, &json] {
        assert_eq!(board(project, "a.own --level 0"), "baba");
        project.run("rules").expect(0, "a.own: level 1, \"Two\"\n  BABA IS YOU\n");
    }
    json.run("convert a.own --level 1").expect(0, "\"solution\": \"rr\"");
}

#[test]
fn one_damaged_line_or_entry_costs_that_alone() {
    let words = "B 0 0\nI 1 0\nY 2 0\n";
    let entries =
        r#"{"kind": "B", "x": 0, "y": 0}, {"kind": "I", "x": 1, "y": 0}, {"kind": "Y", "x": 2, "y": 0}"#;
    let json = |entry: &str| format!("{{\"objects\": [\n{entry},\n{entries}]}}");
    for (keys, level, expected) in [
        (
            "type = 'lines'",
            format!("b 1\n{words}"),
            "1:1 invalid-level: an object's line must be like `{kind} {x} {y}*`",
        ),
        (
            "type = 'lines'\nheader = '{width} {height}'",
            format!("3 x 3\n{words}"),
            "1:1 invalid-level: this line of the header must be like `{width} {height}`",
        ),
        (
            "type = 'lines'\nheader = '{width} {height}'",
            format!("3 0\n{words}"),
            "1:3 invalid-level: the height must be at least 1",
        ),
        (
            "type = 'lines'",
            format!("b 1 2.5\n{words}"),
            "1:1 invalid-level: a coordinate must be a whole number",
        ),
        (
            "type = 'lines'\nstart = '='",
            format!("b 1 1\n=\n{words}"),
            "1:1 invalid-level: this comes before the first level, which starts with `=`",
        ),
        (
            "type = 'lines'",
            format!("{words}b 0 99999999999999999999"),
            "4:1 limit-exceeded: this takes the board's height past the limit of 1,000,000",
        ),
        (
            "type = 'grid'\nheader = '{width} {height}'",
            "3 3\nBIY\nb..\n".into(),
            "1:3 invalid-level: the height is 3, but the grid has 2 rows",
        ),
        (
            "type = 'grid'\nlayers = 2",
            "BIY\nb..\n...\n".into(),
            "3:1 invalid-level: the grid ends here with 3 rows, which do not divide into 2 layers",
        ),
        ("type = 'json'", json(r#"{"kind": "b", "x": 0}"#), "2:1 invalid-level: this entry has no `y`"),
        (
            "type = 'json'",
            json(r#"{"kind": "b", "x": 0.5, "y": 1}"#),
            "2:20 invalid-level: `x` must be a whole number, not 0.5",
        ),
        (
            "type = 'json'",
            json(r#"{"kind": b, "x": 0, "y": 1}"#),
            "2:10 invalid-json: `b` is not a JSON value; text needs double quotes",
        ),
    ] {
        let project = mapped(&format!("{keys}\n{LEGEND}"), &level);
        let faults: Vec<_> = findings(&project)
            .into_iter()
            .filter(|found| found.contains("invalid-") || found.contains("limit-"))
            .collect();
        assert_eq!(faults, [expected], "{level}");
        assert!(project.run("rules").out.contains("BABA IS YOU"), "{level}");
    }
    assert_eq!(
        findings(&mapped("type = 'grid'", "\n\n")),
        ["1:1 invalid-level: this file has no level in it"]
    );
    assert_eq!(
        findings(&mapped("type = 'json'\nobjects = 'all.*'", "{}")),
        ["1:1 invalid-level: this level has nothing at `all.*`"]
    );
}

#[test]
fn a_finding_points_at_its_symbol_and_names_what_the_legend_lacks() {
    let found = findings(&mapped(&format!("type = 'grid'\n{LEGEND}"), "BIY\nFIW\nbQf\n"));
    assert!(
        found.len() == 1 && found[0].starts_with("3:2 invalid-level: the `legend` does not name `Q`"),
        "{found:?}"
    );
}

#[test]
fn under_y_up_a_message_has_the_files_own_coordinates() {
    let level = "B 0 3\nI 1 3\nY 2 3\nF 0 2\nI 1 2\nW 2 2\nf 2 0\nb 1 0\nb 1 0\n";
    let found = findings(&mapped(&format!("type = 'lines'\ny-up = true\n{LEGEND}"), level));
    assert!(
        found.len() == 1 && found[0].starts_with("9:1 duplicate-object") && found[0].contains("(1, 0)"),
        "{found:?}"
    );

    let upside_down = "Yb\nIf\nB.\n";
    let found = findings(&mapped(&format!("type = 'grid'\n{LEGEND}"), upside_down));
    assert!(
        found.iter().any(|found| found.contains("backwards-sentence") && found.contains("y-up")),
        "{found:?}"
    );
}

#[test]
fn a_spreadsheet_saved_with_another_separator_is_told_so() {
    for keys in ["type = 'grid'\nseparator = ','", "type = 'lines'\nline = '{kind},{x},{y}'"] {
        mapped(keys, "baba;1;2\n").run("check").expect(1, "it is parted by `;`, not by `,`");
    }
}

#[test]
fn the_solutions_of_a_set_have_a_limit_in_all() {
    let level = r#"{"ascii": "___\n_b_\n___", "objects": [], "solution": "w100000"}"#;
    let set = format!("{{\"levels\": [{}]}}", [level; 501].join(","));
    let project = mapped("type = 'json'\nlevels = 'levels.*'", &set);
    for file in ["a.own", "keke.json"] {
        project
            .write(file, &set)
            .run(&format!("rules {file}"))
            .expect(1, "more moves in its solutions than the limit of 50,000,000");
    }
}

#[test]
fn a_path_that_ends_nowhere_is_no_empty_level() {
    for (path, level) in
        [("rows.{y}.{x}", r#"{"rows": ["BIY"]}"#), ("all.*.itemz.*", r#"{"all": [{"items": []}]}"#)]
    {
        let project = mapped(&format!("type = 'json'\nobjects = '{path}'"), level);
        assert_eq!(findings(&project), [format!("1:1 invalid-level: this level has nothing at `{path}`")]);
    }
    assert_eq!(findings(&mapped("type = 'json'\nobjects = 'all.*.items.*'", r#"{"all": []}"#)), [""; 0]);
}

#[test]
fn quotes_are_symbols_where_the_legend_has_them() {
    let project =
        mapped("type = 'grid'\nseparator = ' '\nlegend = { '\"\"' = 'grass', b = 'baba' }", "\"\" b\n");
    assert_eq!(board(&project, "a.own"), "grass baba");
}

#[test]
fn a_stack_in_a_grid_can_hold_a_duplicate() {
    let project = mapped(&format!("type = 'grid'\nseparator = ','\n{LEGEND}"), "B,I,Y\nF,I,W\nb b,,f\n");
    assert_eq!(project.codes(""), ["duplicate-object"]);
}
