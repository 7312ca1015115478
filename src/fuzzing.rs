//! The bodies of the fuzz targets in `.fuzz/`. The tests below run them briefly, from fixed seeds.

mod edits;
mod mapped;
mod moves;
mod patterns;
mod turns;

use std::path::Path;
use std::sync::Arc;

use serde_json::Value as Json;

pub use self::mapped::mapped;
pub use self::moves::moves;
pub use self::patterns::pattern;
pub use self::turns::turn;
use crate::analysis::{Analysis, Depth, convert, rewrite};
use crate::engine::{Board, Cell, Dialect, word_kind};
use crate::format::json::{Scanner, Token, Value};
use crate::format::{self, Bytes, Decoded, FaultKind, Surroundings, Text, write};
use crate::ide;
use crate::project::FileSettings;
use crate::render::Theme;
use crate::settings::Settings;
use crate::text::{self, LineIndex, Span, Unit};

/// Any bytes as a JSON file: the scanner agrees with serde_json, and nothing after it panics.
pub fn json(bytes: &[u8]) {
    let text = Decoded::new(bytes);
    let content = text.content().strip_prefix('\u{feff}').unwrap_or(text.content());
    let mut scanner = Scanner::new(text.content());
    let root = scanner.root();
    let value = tree(&mut scanner, &root);
    let faults = scanner.finish(&root);
    match serde_json::from_str::<Json>(content) {
        Ok(expected) => assert_eq!((faults.len(), value), (0, expected), "{faults:?}"),
        // These are limits of serde_json's own, not faults of the JSON.
        Err(error)
            if ["number out of range", "recursion limit"]
                .iter()
                .any(|limit| error.to_string().starts_with(limit)) => {}
        Err(error) => assert!(!faults.is_empty(), "the scanner missed: {error}"),
    }

    let analysis = Analysis::of_text(text.clone(), &Settings::default());
    let syntax_faults = Settings::default()
        .format
        .read(&text)
        .faults
        .iter()
        .filter(|fault| fault.kind == FaultKind::Syntax)
        .count();
    assert!(
        syntax_faults == 0 || !faults.is_empty() || text.fault().is_some(),
        "the short cut disagrees with the scanner"
    );
    assert!(faults.is_empty() || analysis.faults().next().is_some(), "a fault got lost");
    if let (Ok(expected), None) = (serde_json::from_str::<crate::Level>(content), analysis.faults().next()) {
        let board = &analysis.levels[0].book.board;
        let object = |id| crate::Object::new(board.kind(id), board.cell(id).x, board.cell(id).y);
        assert!(
            analysis.is_set || board.objects().map(object).eq(expected.objects),
            "the objects differ from serde's"
        );
    }
    exercise(&analysis, bytes.len());
}

struct Companion<'a>(&'a [u8]);

impl Surroundings for Companion<'_> {
    fn read(&self, _: &Path) -> Result<Option<Bytes>, String> {
        Ok(Some(Bytes::Whole(self.0.to_vec())))
    }

    fn has(&self, path: &Path) -> bool {
        path.as_os_str().len().is_multiple_of(2)
    }
}

/// The first byte says where the `.l` ends and the `.ld` starts, counted from the end.
pub fn game_file(bytes: &[u8]) {
    let Some((&split, bytes)) = bytes.split_first() else { return };
    let (board, metadata) = bytes.split_at(bytes.len().saturating_sub(usize::from(split) * 2));
    let path = Path::new("a.l");
    let document = format::of(path).load(path, Bytes::Whole(board.to_vec()), &Companion(metadata)).document;
    let analysis = Analysis::new(document, None, &Settings::default(), Depth::Findings);
    assert!(
        !analysis.levels.is_empty() || analysis.faults().next().is_some(),
        "an unreadable file needs a fault"
    );
    exercise(&analysis, 0);
    for level in analysis.levels.iter().filter(|_| analysis.faults().next().is_none()) {
        let native = Analysis::of_text(
            Arc::new(Text::new(convert::to_native(level, &Settings::default()))),
            &Settings::default(),
        );
        assert_eq!(
            native.levels[0].book.rule_texts(),
            level.book.rule_texts(),
            "conversion changed the rules"
        );
    }
}

/// Any bytes as a board in the `classic` dialect.
pub fn classic_board(bytes: &[u8]) {
    board(
        Dialect::Classic,
        &["BABA", "ROCK", "TEXT", "ALL", "YOU", "WIN", "IS", "IS", "AND", "NOT", "YUO"],
        bytes,
    );
}

/// Any bytes as a board in the `game` dialect.
pub fn game_board(bytes: &[u8]) {
    let words = "BABA ROCK ALL GROUP TEXT YOU UP IS IS HAS MIMIC WRITE PLAY AND NOT ON FACING LONELY A B BA I S L 5 SHARP";
    board(Dialect::Game, &words.split(' ').collect::<Vec<_>>(), bytes);
}

/// Each byte is a word, and the step to its tile. Turning the board over must not change its rules.
fn board(dialect: Dialect, words: &[&str], bytes: &[u8]) {
    let [board, turned] = [false, true].map(|is_turned| {
        let (mut board, mut cell) = (Board::new(24, 24), Cell::new(0, 0));
        for &byte in bytes.iter().take(160) {
            board.place(
                &word_kind(words[usize::from(byte & 31) % words.len()]),
                if is_turned { cell.swapped() } else { cell },
            );
            cell = match byte >> 5 {
                0 => cell,
                1 => Cell::new(0, cell.y + 1),
                _ => Cell::new(cell.x + 1, cell.y),
            };
        }
        let text =
            write::native(&board, &write::Header { dialect: Some(dialect), ..Default::default() }, |_| {
                Vec::new()
            });
        Analysis::of_text(Arc::new(Text::new(text)), &Settings::default())
    });
    let [book, turned_book] = [&board, &turned].map(|analysis| &analysis.levels[0].book);
    if !book.overflowed && !turned_book.overflowed {
        assert_eq!(
            (book.rule_texts(), book.cancelled_texts()),
            (turned_book.rule_texts(), turned_book.cancelled_texts())
        );
    }
    exercise(&board, bytes.iter().map(|&byte| usize::from(byte)).sum());
}

/// Runs every feature, and checks that no edit breaks valid JSON and that fixes settle.
fn exercise(analysis: &Analysis, cursor: usize) {
    let (settings, content) = (Settings::default(), analysis.text());
    let cursor = content.floor_char_boundary(cursor * 7 % (content.len() + 1));
    let lines = LineIndex::new(content, Unit::Utf16);
    for span in analysis.findings.iter().filter_map(|finding| finding.span) {
        assert!(content.get(span.start()..span.end()).is_some(), "a finding lies outside the text");
    }
    let everything = Span::new(0, content.len());
    for columns in [None, Some(45)] {
        ide::hints::hints(
            analysis,
            &lines,
            everything,
            ide::hints::Room { line_width: ide::hints::LINE_WIDTH, columns },
        );
    }
    ide::hover::hover(analysis, cursor, ide::hover::Markup::Markdown);
    let _ = ide::rename::rename(analysis, cursor, "ZOG");
    ide::outline::outline(analysis);
    if let Some(level) = analysis.levels.first() {
        for theme in [None, Some(Theme::Dark)] {
            let look = ide::board::Look { theme, small_tiles: cursor.is_multiple_of(2), columns: None };
            ide::board::board(analysis, level, &Default::default(), (Some(cursor), None), look, |span| {
                lines.position(span.end())
            });
        }
        let scenes = crate::render::SceneBuilder::new(level);
        analysis
            .findings_in(level)
            .take(4)
            .filter_map(|finding| scenes.of_finding(finding))
            .for_each(|scene| _ = crate::render::text::plain(&scene));
        format::cursor::kind_at(content, cursor);
    }

    let is_json = |text: &str| serde_json::from_str::<serde::de::IgnoredAny>(text).is_ok();
    let was_json = is_json(content);
    for action in ide::actions::actions(analysis, &FileSettings::default(), everything).into_iter().take(8) {
        assert!(
            is_json(&text::apply(content, action.edits)) || !was_json,
            "`{}` broke the JSON",
            action.title
        );
    }
    for rewrite in [rewrite::fix, rewrite::add_marks] {
        if let Some(result) = rewrite(analysis, &settings) {
            assert!(is_json(result.analysis.text()) || !was_json, "a rewrite broke the JSON");
            assert!(rewrite(&result.analysis, &settings).is_none(), "a second run changed something");
        }
    }
}

fn tree(scanner: &mut Scanner, token: &Token) -> Json {
    match &token.value {
        Value::Object => {
            let mut members = serde_json::Map::new();
            scanner.members(token, |scanner, key, value| {
                _ = members.insert(key.name.to_string(), tree(scanner, value))
            });
            members.into()
        }
        Value::Array => {
            let mut items = Vec::new();
            scanner.items(token, |scanner, item| items.push(tree(scanner, item)));
            items.into()
        }
        Value::String(text) => text.as_ref().into(),
        Value::Number(number) => number.parse().unwrap_or_default(),
        Value::Bool(value) => (*value).into(),
        Value::Null | Value::Broken => Json::Null,
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::{Index, select};
    use proptest::test_runner::RngSeed;

    use super::*;

    const PIECES: &[&str] = &[
        "",
        "",
        ",",
        "\"",
        "{",
        "}",
        "[",
        "]",
        ":",
        "\\",
        "\\u00e9",
        "\\ud83d",
        "😀",
        "\r\n",
        "'",
        "//",
        "/*",
        "0",
        "-",
        "1.5e3",
        "null",
        "\u{a0}",
        "\"x\":1,",
        "\"X\"",
        "\"allow\":[\"no-win\",\"x\"],",
        "text:",
        "baba",
        "_",
        "\\n",
    ];

    /// The seeds of a target in `.fuzz/seeds`, each with a few pieces put in or cut out.
    fn mutants(target: &str) -> impl Strategy<Value = Vec<u8>> + use<> {
        let folder =
            std::fs::read_dir(format!("{}/.fuzz/seeds/{target}", env!("CARGO_MANIFEST_DIR"))).unwrap();
        let mut seeds: Vec<Vec<u8>> =
            folder.map(|entry| std::fs::read(entry.unwrap().path()).unwrap()).collect();
        seeds.sort();
        (select(seeds), prop::collection::vec((any::<Index>(), 0..4_usize, select(PIECES)), 0..4)).prop_map(
            |(mut bytes, edits)| {
                for (place, length, piece) in edits {
                    let start = place.index(bytes.len() + 1);
                    bytes.splice(start..(start + length).min(bytes.len()), piece.bytes());
                }
                bytes
            },
        )
    }

    fn any_json() -> impl Strategy<Value = Json> {
        let leaf = prop_oneof![
            Just(Json::Null),
            any::<bool>().prop_map(Json::from),
            any::<i64>().prop_map(Json::from),
            any::<f64>().prop_map(Json::from),
            "(?s).{0,8}".prop_map(Json::from)
        ];
        leaf.prop_recursive(4, 32, 5, |inner| {
            prop_oneof![
                prop::collection::vec(inner.clone(), 0..5).prop_map(Json::from),
                prop::collection::vec(("kind|x|y|objects|levels|ascii|.{0,3}", inner), 0..5)
                    .prop_map(Json::from_iter),
            ]
        })
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 1000, rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn valid_json_is_read_as_serde_json_reads_it(value in any_json(), is_pretty: bool) {
            json(if is_pretty { format!("{value:#}") } else { value.to_string() }.as_bytes());
        }

        #[test]
        fn damaged_levels_are_survived_and_their_fixes_settle(bytes in mutants("json")) {
            json(&bytes);
        }

        #[test]
        fn damaged_game_files_are_survived(bytes in mutants("game_file")) {
            game_file(&bytes);
        }

        #[test]
        fn any_board_is_survived(bytes in prop::collection::vec(any::<u8>(), 0..30), is_game: bool) {
            if is_game { game_board(&bytes) } else { classic_board(&bytes) }
        }
    }
}
