//! Extreme levels, each on one minified line. Tests check their results, and the benchmark times them.

use serde_json::{Value, json};

/// The commands that between them run every lint, fix and picture.
pub const COMMANDS: [&str; 6] = [
    "check",
    "check --format json",
    "check --diff --fix --add-allow --fail-on info",
    "rules",
    "show",
    "show --svg",
];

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
