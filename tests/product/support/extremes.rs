//! Extreme levels, each on one minified line. Tests check their results, and the benchmark times them.

use serde_json::{Value, json};

/// The commands that between them run every lint, fix and picture.
pub const COMMANDS: [&str; 7] = [
    "check",
    "check --format json",
    "check --diff --fix --add-allow --fail-on info",
    "rules",
    "rules --possible",
    "show",
    "show --svg",
];

/// The commands that play without a budget for the whole file. A search takes the time that it is given.
pub const PLAY_COMMANDS: [&str; 3] = ["play --stored", "solve --time 1", "review --time 1"];

/// It takes a path to write to. Most of these levels are too large for the game, and are refused.
pub const EXPORT: &str = "export --force --to game --out";

/// A board of at most the size that the game's files hold, with three words or letters on each tile.
pub fn crowded_for_export(side: usize) -> String {
    let stacks = ["BABA+ROCK+B", "IS+A+AND", "YOU+PUSH+T", "rock+baba+keke"];
    let things = (0..side * side).flat_map(|index| {
        let (x, y) = (index % side, index / side);
        stacks[(x + y) % 4].split('+').map(move |name| (name, x, y))
    });
    to_play((side, side), &[], things, "r99999")
}

/// One request of each kind, at the first object of a minified text.
pub fn requests(uri: &str, text: &str) -> [(&'static str, Value); 8] {
    let position = json!({ "line": 0, "character": text.find("\"kind\"").unwrap_or(0) + 9 });
    let everything = json!({ "start": { "line": 0, "character": 0 }, "end": { "line": 1, "character": 0 } });
    let params = json!({ "textDocument": { "uri": uri }, "position": position, "range": everything, "context": { "diagnostics": [], "triggerKind": 1 } });
    [
        ("textDocument/inlayHint", params.clone()),
        ("textDocument/hover", params.clone()),
        ("textDocument/documentHighlight", params.clone()),
        ("textDocument/completion", params.clone()),
        ("textDocument/codeAction", params.clone()),
        ("textDocument/documentSymbol", params.clone()),
        ("textDocument/codeLens", params),
        ("babalint/board", json!({ "uri": uri, "position": position, "theme": "dark" })),
    ]
}

/// A board of 1,000,000 × 1,000,000. Capitals are words.
fn level<S: AsRef<str>>(objects: impl IntoIterator<Item = (S, usize, usize)>) -> String {
    let entry = |(name, x, y): (S, usize, usize)| {
        let prefix = if name.as_ref().starts_with(char::is_lowercase) { "" } else { "text:" };
        format!(r#"{{"kind":"{prefix}{}","x":{x},"y":{y}}}"#, name.as_ref())
    };
    format!(
        r#"{{"width":1000000,"height":1000000,"objects":[{}]}}"#,
        objects.into_iter().map(entry).collect::<Vec<_>>().join(",")
    )
}

/// One row, with `+` for a stack.
fn row(tiles: &str) -> String {
    level(
        tiles
            .split_whitespace()
            .enumerate()
            .flat_map(|(x, tile)| tile.split('+').map(move |name| (name, x, 0))),
    )
}

pub fn half_sentences(count: usize) -> String {
    let place = |index: usize| (index % 200 * 6, index / 200 * 3 + 5000);
    level((0..count).map(place).flat_map(|(x, y)| [("ROCK", x, y), ("IS", x + 1, y), ("PUSH", x + 3, y + 1)]))
}

/// Input that is not refused. `divisor` makes it smaller, for a build without optimisation.
pub fn below_limits(divisor: usize) -> Vec<(&'static str, String)> {
    let size = |size: usize| size / divisor;
    let letter =
        |index: usize| ["B", "A", "I", "S", "W", "N", "O", "T", "L", "Y", "U"][index * index / 7 % 11];
    let unknown = |index: usize| {
        format!(
            "Q{}",
            (0..4)
                .map(|digit| char::from(b'A' + (index / 26_usize.pow(digit) % 26) as u8))
                .collect::<String>()
        )
    };
    vec![
        (
            "sixty stacked tiles in a row",
            row(&format!("{} BABA+ROCK IS YOU+WIN", "KEKE+FLAG+NOT AND+NOT ".repeat(29))),
        ),
        ("sixty tiles of five words each", row(&"BABA+IS+AND+NOT+YOU ".repeat(60))),
        ("100,000 NOTs", row(&format!("{0} BABA IS {0} YOU", "NOT ".repeat(size(50_000))))),
        ("100,000 NOTs stacked with IS", row(&format!("BABA {} YOU", "NOT+IS ".repeat(size(100_000))))),
        ("50,000 objects on one tile", row(&format!("{} IS YOU", vec!["BABA+rock"; size(25_000)].join("+")))),
        ("20,000 half-sentences and as many loose words", half_sentences(size(20_000))),
        (
            "50,000 different unknown words",
            level((0..size(50_000)).map(|index| (unknown(index), index % 250, index / 250))),
        ),
        (
            "50,000 words in small letters",
            level((0..size(50_000)).map(|index| ("Baba", index % 250, index / 250))),
        ),
        (
            "50,000 words off the board",
            level((0..size(50_000)).flat_map(|index| [("WIN", 2_000_000, index * 2), ("IS", 1, index * 2)])),
        ),
        (
            "a field of 300 × 300 letters",
            level((0..size(90_000)).map(|index| (letter(index), index % 300, index / 300))),
        ),
        (
            "99,856 rules in one sentence",
            row(&format!(
                "{} BABA IS YOU {}",
                "ROCK AND ".repeat(size(315)),
                "AND NOT YOU ".repeat(size(315))
            )),
        ),
        (
            "objects in the far corners of a huge board",
            level([("BABA", 0, 0), ("IS", 1, 0), ("YOU", 2, 0), ("baba", 999_999, 999_999)]),
        ),
    ]
}

pub fn past_limits() -> Vec<(&'static str, String)> {
    let with_extra = |value: String| {
        row("BABA IS YOU WIN baba").replacen(
            '[',
            &format!(r#"[{{"kind":"baba","x":0,"y":1,"note":{value}}},"#),
            1,
        )
    };
    vec![
        ("a file past 64 MiB", with_extra(format!("\"{}\"", "a".repeat(64 << 20)))),
        ("100,000 nested lists", with_extra("[".repeat(100_000) + &"]".repeat(100_000))),
        ("a board 1,000,001 wide", row("BABA IS YOU WIN baba").replacen("1000000", "1000001", 1)),
        (
            "100 million rules",
            row(&format!("{} BABA IS YOU {}", "ROCK AND ".repeat(10_000), "AND WIN ".repeat(10_000))),
        ),
        (
            "2⁶⁰ sets of conditions",
            row(&format!("BABA ON {} ROCK IS YOU", "KEY+FLAG AND ".repeat(60))).replacen(
                '{',
                r#"{"dialect":"game","#,
                1,
            ),
        ),
    ]
}

/// A level of that size, with sentences in its top rows, a room below them, and a solution.
pub fn to_play(
    (width, height): (usize, usize),
    sentences: &[&str],
    room: impl IntoIterator<Item = (&'static str, usize, usize)>,
    solution: &str,
) -> String {
    let words = sentences
        .iter()
        .zip(0..)
        .flat_map(|(sentence, y)| sentence.split(' ').zip(0..).map(move |(word, x)| (word, x, y)));
    let room = room.into_iter().map(|(name, x, y)| (name, x, y + sentences.len()));
    let keys = format!(r#""dialect":"game","solution":"{solution}","width":{width},"height":{height}"#);
    level(words.chain(room)).replacen(r#""width":1000000,"height":1000000"#, &keys, 1)
}

/// Levels that play multiplies. Those that take all the work that play allows can be had small, for a
/// build without optimisation. Each comes with a part of what `play --stored` says of the small one.
pub fn in_play(is_small: bool) -> Vec<(&'static str, String, &'static str)> {
    const GROWN: &str = "too complex";
    const TURN: &str = "the turn takes more work than play allows";
    const LASTS: &str = "Still playing after 20 moves";
    let (moves, crowd, side, levels) = if is_small { (20, 90, 50, 4) } else { (100_000, 1900, 1000, 400) };
    let long = "rl".repeat(moves / 2);
    let field = |name, width: usize, count| (0..count).map(move |index| (name, index % width, index / width));
    let baba = || [("baba", 0, 0)];
    vec![
        (
            "a flood of MORE",
            to_play((1000, 1000), &["BABA IS YOU AND MORE"], [("baba", 500, 500)], "w99999"),
            GROWN,
        ),
        (
            "a flood of MAKE",
            to_play(
                (200, 200),
                &["ALL MAKE ALL", "BABA IS YOU", "KEKE IS MOVE", "ROCK IS DOWN AND MOVE"],
                field("baba", 40, 40),
                "w99999",
            ),
            GROWN,
        ),
        (
            "100,000 moves among 1,900 movers",
            to_play(
                (50, 50),
                &["BABA IS YOU", "KEKE IS MOVE"],
                field("keke", 45, crowd).chain(baba()),
                &long,
            ),
            LASTS,
        ),
        (
            "100,000 moves of 1,900 YOUs that are STOP",
            to_play((50, 50), &["BABA IS YOU AND STOP"], field("baba", 45, crowd), &long),
            LASTS,
        ),
        (
            "100,000 moves that each break or form a rule",
            to_play(
                (50, 50),
                &["BABA IS YOU", "ALL NEAR ALL IS WIN", "TEXT IS PULL", "ROCK IS HOT"],
                field("rock", 45, crowd).map(|(name, x, y)| (name, x, y + 5)).chain([
                    ("baba", 1, 1),
                    ("ROCK", 2, 1),
                    ("IS", 2, 2),
                    ("STOP", 2, 3),
                    ("flag", 49, 0),
                ]),
                &long,
            ),
            LASTS,
        ),
        (
            "a million empty tiles that are YOU and MOVE",
            to_play((side, side), &["EMPTY IS YOU AND MOVE"], [], &long),
            LASTS,
        ),
        (
            "a million empty tiles that become rocks",
            to_play((side, side), &["EMPTY IS ROCK AND UP"], [], "w9"),
            GROWN,
        ),
        (
            "a chain of 1,900 rocks, pushed",
            to_play(
                (10_000, 3),
                &["BABA IS YOU", "ROCK IS PUSH"],
                field("rock", 1901, 1901).skip(1).chain(baba()),
                "r99999",
            ),
            TURN,
        ),
        (
            "1,900 things on one tile that look at each other",
            to_play(
                (9, 9),
                &["BABA ON BABA IS YOU AND SHIFT AND PUSH", "BABA IS SWAP AND PULL"],
                field("baba", 1, 1900).map(|(name, ..)| (name, 4, 4)),
                &long,
            ),
            TURN,
        ),
        (
            "a loop of WORD among 1,900 rocks",
            to_play((50, 50), &["ROCK IS WORD", "rock IS NOT WORD"], field("rock", 45, crowd), "w99999"),
            "for ever",
        ),
        ("a Keke set of 400 levels, each with 100,000 moves", keke_set(levels, moves), "all won"),
    ]
}

/// Levels whose solutions win on their last move.
pub fn keke_set(levels: usize, moves: usize) -> String {
    let level =
        json!({ "ascii": "_____\n_B12_\n_F13_\n_b.f_\n_____", "solution": format!("w{}rr", moves - 2) });
    json!({ "levels": vec![level; levels] }).to_string()
}

/// A `.baba` file, which is read as the grids of a `[[format]]` are.
pub fn full_grid(side: usize) -> String {
    format!("BABA IS YOU\nFLAG IS WIN\nbaba . flag\n{}", format!("{}\n", "rock ".repeat(side)).repeat(side))
}
