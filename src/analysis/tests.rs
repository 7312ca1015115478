use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use super::Analysis;
use crate::format::Text;
use crate::lint;
use crate::settings::Settings;

const KINDS: &[&str] = &["text:BABA", "text:IS", "text:YOU", "text:FLAG", "text:WIN", "baba", "flag", "é"];
const EXTRAS: &[&str] = &["", "", "", "", "", r#", "facing": "up""#, r#", "allow": ["no-win"]"#];
const PIECES: &[&str] =
    &["", " ", "1", "-", "\"", ",", "{", "}", "[", "]", "\n", "😀", "//", "/*", "\"objects\":["];

fn level() -> impl Strategy<Value = String> {
    let object = (select(KINDS), 0..4, 0..3, select(EXTRAS))
        .prop_map(|(kind, x, y, extra)| format!(r#"{{"kind": "{kind}", "x": {x}, "y": {y}{extra}}}"#));
    (prop::collection::vec(object, 0..14), select(&[",", ",\n  ", ",\r\n"][..])).prop_map(
        |(objects, comma)| format!(r#"{{"width": 4, "objects": [{}], "height": 3}}"#, objects.join(comma)),
    )
}

fn of_quick_lints(analysis: &Analysis) -> String {
    format!("{:?}", Vec::from_iter(analysis.findings.iter().filter(|finding| lint::is_quick(finding.lint))))
}

#[test]
fn a_quick_analysis_finds_just_what_the_quick_lints_do_in_a_full_one() {
    let settings = Settings::default();
    for file in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/levels/broken")).unwrap() {
        let text = Text::new(String::from_utf8_lossy(&std::fs::read(file.unwrap().path()).unwrap()).into());
        let full = Analysis::of_text(text.clone(), &settings);
        let quick = Analysis::after(&Analysis::default(), text, &settings);
        assert_eq!(format!("{:?}", quick.findings), of_quick_lints(&full));
        assert_eq!(format!("{:?}", quick.completed(&settings).findings), format!("{:?}", full.findings));
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 500, rng_seed: RngSeed::Fixed(14), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn reading_again_after_edits_gives_what_a_fresh_reading_does(
        mut text in level(),
        edits in prop::collection::vec((any::<Index>(), 0..50_usize, select(PIECES), any::<Option<Index>>()), 1..5),
    ) {
        // Everything that was read and found. Tables that are keyed by a hash follow from it.
        let describe = |analysis: &Analysis| {
            let levels = analysis.levels.iter().map(|level| (&level.book.board, &level.notes, &level.map));
            format!("{:?} {:?} {}", Vec::from_iter(levels), analysis.findings, analysis.looks_like_level)
        };
        let settings = Settings::default();
        let mut analysis = Analysis::of_text(Text::new(text.clone()), &settings);
        for (place, length, piece, source) in edits {
            let stretch = |place: Index, length: usize| {
                let start = text.floor_char_boundary(place.index(text.len() + 1));
                start..text.floor_char_boundary(start + length)
            };
            // Pasting a part of the text makes objects that are the same as old ones, elsewhere.
            let new = source.map_or(piece, |source| &text[stretch(source, 3 * length)]).to_owned();
            text.replace_range(stretch(place, length * (length % 2)), &new);
            let quick = Analysis::after(&analysis, Text::new(text.clone()), &settings);
            analysis = quick.completed(&settings);
            prop_assert_eq!(of_quick_lints(&analysis), format!("{:?}", quick.findings));
            prop_assert_eq!(describe(&analysis), describe(&Analysis::of_text(Text::new(text.clone()), &settings)));
        }
    }
}
