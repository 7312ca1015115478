//! Short runs of the targets for files and boards.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use serde_json::Value as Json;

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
    let folder = std::fs::read_dir(format!("{}/.fuzz/seeds/{target}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    let mut seeds: Vec<Vec<u8>> = folder.map(|entry| std::fs::read(entry.unwrap().path()).unwrap()).collect();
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
