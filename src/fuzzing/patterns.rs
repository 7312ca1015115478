//! A pattern finds what plain backtracking would.

use crate::format::mapped::pattern::{Field, Pattern};
use crate::text::Span;

const PARTS: [&str; 12] = ["*", " ", "{x}", "{y}", "{kind}", "{name}", "{facing}", "a", "1", "-", "é", "{a}"];
const CHARACTERS: [&str; 8] = ["a", "1", "2", " ", "\t", "-", "é", "{a}"];

/// The first byte says how many of the rest are parts of a pattern. The others are its text.
pub fn pattern(bytes: &[u8]) {
    let Some((&count, bytes)) = bytes.split_first() else { return };
    let (parts, text) = bytes.split_at(bytes.len().min(usize::from(count % 8)));
    let source: String = parts.iter().map(|&part| PARTS[usize::from(part) % PARTS.len()]).collect();
    let text: String =
        text.iter().take(14).map(|&byte| CHARACTERS[usize::from(byte) % CHARACTERS.len()]).collect();
    // Plain backtracking takes seconds over more.
    let text = &text[..text.floor_char_boundary(16)];
    let Ok(pattern) = Pattern::parse(&source, &Field::NAMED) else { return };
    let found = pattern.fit(text).map(|captures| {
        let mut spans: Vec<_> = Field::NAMED
            .into_iter()
            .chain([Field::MoreKind])
            .filter_map(|field| captures.get(field))
            .collect();
        spans.sort();
        spans
    });
    assert_eq!(found, backtrack(source.trim(), text, 0), "{source:?} on {text:?}");
}

/// The spans of the fields, by trying every end of every part in its order of preference.
fn backtrack(pattern: &str, text: &str, at: usize) -> Option<Vec<Span>> {
    let Some(part) = PARTS.into_iter().find(|part| pattern.starts_with(part)) else {
        return (at == text.len()).then(Vec::new);
    };
    let rest = if part == " " { pattern.trim_start() } else { &pattern[part.len()..] };
    let is_number = |text: &str| !text.starts_with('+') && text.parse::<i64>().is_ok();
    let fits = |taken: &str| match part {
        "*" => true,
        " " => !taken.is_empty() && taken.trim().is_empty(),
        "{x}" | "{y}" => is_number(taken),
        "{kind}" | "{name}" | "{facing}" => !taken.is_empty(),
        _ => taken == part,
    };
    let mut ends: Vec<usize> = (at..=text.len()).filter(|&end| text.get(at..end).is_some_and(fits)).collect();
    if matches!(part, " " | "{x}" | "{y}") {
        ends.reverse();
    }
    ends.into_iter().find_map(|end| {
        let field = (part.starts_with('{') && part != "{a}").then(|| Span::new(at, end));
        Some(field.into_iter().chain(backtrack(rest, text, end)?).collect())
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { cases: 1500, rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn a_pattern_finds_what_backtracking_would(bytes in prop::collection::vec(any::<u8>(), 0..18)) {
            pattern(&bytes);
        }
    }

    /// Backtracking would take years over these, and even quadratic time would take minutes.
    #[test]
    fn a_long_line_that_nearly_fits_is_refused() {
        for (source, unit) in [("*a*a*a*a*a*b", "a"), ("*{x}{y}{width}*b", "1"), ("* {kind} * {name} b", " ")]
        {
            assert!(Pattern::parse(source, &Field::NAMED).unwrap().fit(&unit.repeat(200_000)).is_none());
        }
    }
}
