//! Reading any text in a mapped format must not panic, and each edit must be made or refused.

use std::sync::Arc;

use super::edits;
use crate::analysis::Analysis;
use crate::format::mapped::{compile, draft};
use crate::format::{self, Decoded, Format};
use crate::settings::Settings;

const LEGEND: &str =
    r#"legend = { "." = "", b = "baba", r = "rock", B = "text:BABA", I = "text:IS", Y = "text:YOU" }"#;

/// The keys of a table beside its legend, with a level that it reads. No keys stand for a `.baba` file.
const FORMATS: [(&str, &str); 12] = [
    ("", "BABA IS   YOU\n.    baba rock:<+baba\n"),
    (
        "type = 'lines'\nheader = '{width} {height}'\nignore = '#*'",
        "4 3\n# words\nB 0 0\ntext_is 1 0 note\n\nrock 3 2",
    ),
    (
        "type = 'lines'\nstart = '= {name}'\nheader = ['{width},{height}']\nline = ['{x},{y},{kind},{facing}', '{x},{y},{kind}']\ny-up = true",
        "= one\r\n2,2\r\n0,0,b\r\n= two\r\n4,3,,\r\n0,2,\"B\",Left\r\n1,2,I\r\n3,0,rock\r\n",
    ),
    ("type = 'grid'", "BIY.\n.b\nr..r\n"),
    (
        "type = 'grid'\nheader = '{width} x {height}'\nlayers = 2\ny-up = true",
        "4 x 2\nr  r note\n r  \nBIY \nb   \n",
    ),
    ("type = 'grid'\nseparator = ' '\nstart = '['", "[\nb\n[\nB I Y\n. b .\nr . .\n"),
    (
        "type = 'grid'\nseparator = ','\nobject = ['{name}@{facing}', '{name}']",
        "B,I,Y\n,\"b r\",\nrock@up , ,\"\"\n",
    ),
    (
        "type = 'json'\nobjects = 'all.*'\nkind = 'id'\nx = 'at.0'\ny = 'at.1'\nfacing = 'dir'\nwidth = 'size.0'\nheight = 'size.1'\ny-up = true",
        r#"{"size": [4, 3], "all": [{"id": "B", "at": [0, 2]}, {"id": "text_is", "at": [1, 2], "dir": "up"}, {"id": "rock", "at": [3, 0]}]}"#,
    ),
    (
        "type = 'json'\nlevels = '*'\nobjects = 'things.*.*'\ntext = 'words.*'\nkind = ['kind', '2']\nx = ['x', '0']\ny = ['y', '1']",
        r#"[{"things": {}}, {"width": 4, "height": 3, "solution": "r", "things": {"a": [[0, 1, "baba"]], "b": [[1, 1, "rock"], [2, 1, "rock"]]},
            "words": [{"kind": "is", "x": 1, "y": 0}]}]"#,
    ),
    ("type = 'json'\nobjects = '{y}.{x}.*'", r#"[[["B"], ["I", "r"], ["Y"]], [[], ["b"], ["."]]]"#),
    (
        "type = 'json'\nobjects = 'rows.{y}.{x}'",
        r#"{"rows": [["B", "I", "Y"], [null, "b", "."], [".", ".", "r"]]}"#,
    ),
    (
        "type = 'json'\nobjects = ['all.*', 'all.*.parts.*']",
        r#"{"all": [{"kind": "b", "x": 2, "y": 2, "parts": [{"kind": "r", "x": 0, "y": 1}]}]}"#,
    ),
];

fn format_of(keys: &str) -> Arc<dyn Format> {
    if keys.is_empty() {
        return format::built_in("a.baba".as_ref(), &Default::default());
    }
    let table = toml_edit::de::from_str(&format!("files = []\n{LEGEND}\n{keys}")).expect("a table");
    Arc::new(compile(&table).expect("a format"))
}

/// The first byte picks a format, and the second how many of the rest are changes. The others are
/// text to put into its level, at the place that the third gives.
pub fn mapped(bytes: &[u8]) {
    let [which, changes, place, rest @ ..] = bytes else { return };
    let (keys, level) = FORMATS[usize::from(*which) % FORMATS.len()];
    let (changes, more) = rest.split_at(rest.len().min(usize::from(changes % 16) * 4));
    let (head, tail) = level.as_bytes().split_at(usize::from(*place) * level.len() / 255);
    let text = Decoded::new(&[head, more, tail].concat());
    let settings = Settings { format: format_of(keys), ..Settings::default() };
    let analysis = Analysis::of_text(text.clone(), &settings);
    assert!(
        !analysis.levels.is_empty() || analysis.faults().next().is_some(),
        "an unreadable file needs a fault"
    );
    for finding in &analysis.findings {
        finding.span.inspect(|span| _ = span.of(text.content()));
        finding.fixes.iter().for_each(|fix| _ = analysis.edits(analysis.level_of(finding), &fix.changes));
    }
    if let Some(level) = analysis.levels.last() {
        assert_eq!(level.map.objects.len(), level.book.board.object_count());
        let changes = edits::changes(&level.book.board, changes);
        match analysis.faults().next() {
            None => _ = edits::make(&*settings.format, text.content(), &changes),
            Some(_) => _ = analysis.try_edits(level, &changes),
        }
    }
    if let Ok(drafted) = draft("a", text.content()) {
        let keys = drafted.table.replacen("[[format]]", "", 1).replace("\n[format.legend]", "\n[legend]");
        let table = toml_edit::de::from_str(&keys).unwrap_or_else(|error| panic!("{error} in\n{keys}"));
        assert!(compile(&table).is_ok(), "{keys}");
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::select;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::engine::{Cell, Direction, ObjectId};
    use crate::format::edit::Change;

    const PIECES: &[&str] = &[
        "\n",
        "\r",
        " ",
        "\t",
        ",",
        "\"",
        "[",
        "]",
        "{",
        "}",
        ":",
        "+",
        "-1",
        "7",
        "99999999999999999999",
        "b",
        "B",
        "é",
        "= ",
        "null",
        "*",
        "{x}",
    ];

    proptest! {
        #![proptest_config(ProptestConfig { cases: 400, rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn damaged_and_changed_levels_are_survived(
            (which, place) in any::<(u8, u8)>(),
            changes in prop::collection::vec(any::<[u8; 4]>(), 0..5),
            pieces in prop::collection::vec(select(PIECES), 0..3),
        ) {
            mapped(&[&[which, changes.len() as u8, place], changes.as_flattened(), pieces.concat().as_bytes()].concat());
        }
    }

    #[test]
    fn a_level_that_reads_differently_alone_is_not_edited() {
        mapped(&[32, 34, 122, 15, 0, 0, 48, 124, 239, 191, 0, 47, 47, 48, 66, 0, 0]);
    }

    #[track_caller]
    fn check(format: usize, changes: &[Change], expected: Result<&[(&str, &str)], &str>) {
        let (keys, level) = FORMATS[format];
        match (edits::make(&*format_of(keys), level, changes), expected) {
            (Err(reason), Err(cause)) => assert!(reason.contains(cause), "{reason}"),
            (made, expected) => {
                let replace = |text: String, (old, new): &(&str, &str)| text.replacen(old, new, 1);
                assert_eq!(
                    made,
                    expected.map(|pairs| pairs.iter().fold(level.into(), replace)).map_err(String::from)
                );
            }
        }
    }

    fn add(kind: &str, x: i64, y: i64) -> Change {
        Change::Add(kind.into(), Cell::new(x, y), Direction::Right)
    }

    fn go(object: u32, x: i64, y: i64) -> Change {
        Change::Move(ObjectId(object), Cell::new(x, y))
    }

    fn turn(object: u32) -> Change {
        Change::Turn(ObjectId(object), Direction::Down)
    }

    fn resize(width: i64, height: i64) -> Change {
        Change::Resize { width, height }
    }

    #[test]
    fn lines_are_changed_in_their_own_style() {
        check(
            1,
            &[go(1, 2, 1), add("text:WIN", 0, 1)],
            Ok(&[("is 1 0", "is 2 1"), ("3 2", "3 2\ntext_win 0 1 note")]),
        );
        check(1, &[Change::Remove(ObjectId(0)), resize(10, 3)], Ok(&[("B 0 0\n", ""), ("4 3", "10 3")]));
        check(1, &[turn(2)], Err("cannot say that rock faces down"));
        check(2, &[turn(0), turn(1)], Ok(&[("Left", "Down"), ("1,2,I", "1,2,I,down")]));
        check(2, &[resize(4, 4)], Ok(&[("4,3", "4,4"), ("0,2", "0,3"), ("1,2", "1,3"), ("3,0", "3,1")]));
    }

    #[test]
    fn grids_keep_their_columns_notes_and_ragged_rows() {
        check(0, &[go(3, 0, 1), turn(3)], Ok(&[("BABA IS", "BABA   IS"), (".    baba", "baba:v .   ")]));
        check(
            0,
            &[resize(4, 3)],
            Ok(&[("YOU", "YOU         ."), ("+baba\n", "+baba .\n.    .    .           .\n")]),
        );
        check(3, &[go(3, 3, 1)], Ok(&[(".b\n", "...b\n")]));
        check(3, &[go(0, 1, 0), go(1, 2, 0), go(2, 3, 0)], Ok(&[("BIY.", ".BIY")]));
        check(3, &[go(3, 0, 0)], Err("holds at most 1 thing, so there is no room at (0, 0)"));
        check(3, &[add("text:WIN", 3, 0)], Err("no symbol for WIN"));
        check(
            4,
            &[add("baba", 3, 1), resize(5, 2)],
            Ok(&[
                ("4 x", "5 x"),
                ("r  r", "r  r "),
                (" r  \n", " r   \n"),
                ("BIY ", "BIYb "),
                ("b   \n", "b    \n"),
            ]),
        );
        check(6, &[go(3, 2, 2), add("rock", 0, 0)], Ok(&[("B,", "B r,"), ("b r", "r"), ("\"\"", "\"b\"")]));
    }

    #[test]
    fn json_entries_are_copied_from_their_like() {
        check(
            7,
            &[go(0, 2, 2), turn(2)],
            Ok(&[("[0, 2]", "[2, 0]"), ("[3, 0]", r#"[3, 0], "dir": "down""#)]),
        );
        check(
            8,
            &[add("baba", 3, 2), Change::Remove(ObjectId(2))],
            Ok(&[(r#""baba"]"#, r#""baba"], [3, 2, "baba"]"#), (r#", [2, 1, "rock"]"#, "")]),
        );
        check(8, &[add("flag", 3, 2)], Err("Type the first flag"));
        check(9, &[go(2, 0, 1)], Ok(&[(r#", "r""#, ""), ("[]", r#"["r"]"#)]));
        check(10, &[go(3, 2, 1)], Ok(&[(r#""b", ".""#, r#"null, "b""#)]));
        check(10, &[go(3, 0, 0)], Err("no room at (0, 0)"));
        check(10, &[resize(4, 3)], Err("states no size"));
    }
}
