//! How fast one core plays, with the events that a replay keeps and a search does without.

use std::path::Path;

use crate::measure::{entries, medians};
use crate::random::Random;
use crate::{Bench, babalint, levels};

const MOVES: usize = 50_000;
/// The run that is subtracted. It is too long for `play` to ask whether a win is left, which would count too.
const FEW: usize = 6_000;
/// A room of the usual size, with things to push, a mover, and no WIN.
const KEKE: &str = r#"{"levels": [{"ascii": "__________\n_B12..W16_\n_........_\n_.b..r.w._\n_..F...w._\n_.r..1..._\n_k.....f._\n_..ww...._\n_R15..K17_\n__________"}]}"#;

pub fn a_second(bench: &Bench) {
    let pack_level = Path::new(env!("CARGO_MANIFEST_DIR")).join("levels/pack/04-no-flag-in-sight.json");
    let pack_level = std::fs::read_to_string(pack_level).unwrap();
    let full_size = |seed| {
        let mut level = levels::full_size(seed);
        level.objects.retain(|object| object.kind != "flag");
        levels::native(&level, "")
    };
    println!("| `play`, 50,000 random moves | Turns a second |\n|---|--:|");
    for (name, text) in [
        ("a level of the sample pack, 9 × 7", &(|_| pack_level.clone()) as &dyn Fn(u64) -> String),
        ("a full-size level, 33 × 18 with 200 objects", &full_size),
        ("a Keke level, 8 × 8", &|_| KEKE.to_owned()),
    ] {
        let path = bench.path("turns.json");
        let play = |moves: &str| babalint(&["play", "--moves", moves], &path);
        // Turns count only while something is YOU.
        let lasting = (0..100).find_map(|seed| {
            std::fs::write(&path, text(seed)).unwrap();
            let moves = levels::random_moves(&mut Random(seed), MOVES);
            (entries(&mut play(&moves))[0]["outcome"] == "playing").then_some(moves)
        });
        let moves = lasting.expect("some walk should last to its end");
        let [all, few] = medians([play(&moves), play(&moves[..FEW])], 9);
        println!("| {name} | {:.0} |", (MOVES - FEW) as f64 / (all - few) * 1000.0);
    }
}
