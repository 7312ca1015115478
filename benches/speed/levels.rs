//! Generated levels, in the proportions of published ones: a fifth of the objects are words,
//! there are 7 rules in 130 objects, and half the rooms leave a sentence for the player to finish.

use std::path::Path;

use babalint::{Level, Move, Object, Outcome, new_baba};

use crate::random::Random;

const NOUNS: [&str; 24] = [
    "ROCK", "WALL", "KEKE", "KEY", "DOOR", "WATER", "LAVA", "SKULL", "GRASS", "BOX", "TREE", "LOVE", "STAR",
    "MOON", "ICE", "BELT", "COG", "ROBOT", "FENCE", "HEDGE", "CRAB", "BAT", "ROSE", "FIRE",
];
const PROPERTIES: [&str; 12] =
    ["PUSH", "STOP", "SINK", "HOT", "MELT", "OPEN", "SHUT", "DEFEAT", "MOVE", "FLOAT", "WEAK", "PULL"];
const ROOM: (usize, usize) = (24, 16);
pub const ROOM_OBJECTS: usize = 130;
/// The number of levels in the pack.
pub const PACK: usize = 2000;

/// As native JSON, one object a line. The first object is on line 2.
pub fn level(objects: usize, seed: u64) -> String {
    native(&rooms(objects, seed), "")
}

/// `keys` go on the first line, and end with a comma.
pub fn native(level: &Level, keys: &str) -> String {
    let line = |Object { kind, x, y, .. }: &Object| format!(r#"  {{"kind": "{kind}", "x": {x}, "y": {y}}}"#);
    let lines = level.objects.iter().map(line).collect::<Vec<_>>().join(",\n");
    format!(
        "{{{keys}\"width\": {}, \"height\": {}, \"objects\": [\n{lines}\n]}}\n",
        level.width, level.height
    )
}

/// A level of as many rooms as it takes.
pub fn rooms(objects: usize, seed: u64) -> Level {
    let (mut random, rooms) = (Random(seed), objects.div_ceil(ROOM_OBJECTS));
    let across = rooms.isqrt();
    let placed = (0..rooms).flat_map(|index| {
        let (left, top) = (index % across * ROOM.0, index / across * ROOM.1);
        let room = room(&mut random, ROOM, ROOM_OBJECTS).into_iter();
        room.map(move |(kind, x, y)| Object::new(kind, (left + x) as i64, (top + y) as i64))
    });
    Level::new((across * ROOM.0) as u32, (rooms.div_ceil(across) * ROOM.1) as u32, placed.take(objects))
}

/// As large as the game's levels get, and as crowded as the others.
pub fn full_size(seed: u64) -> Level {
    let room = room(&mut Random(seed), (33, 18), 200).into_iter();
    Level::new(33, 18, room.map(|(kind, x, y)| Object::new(kind, x as i64, y as i64)))
}

pub fn random_moves(random: &mut Random, count: usize) -> String {
    (0..count).map(|_| random.pick(&['r', 'd', 'l', 'u'])).collect()
}

/// Levels whose solution wins on its hundredth move, and no sooner.
pub fn solved(objects: usize) -> impl Iterator<Item = String> {
    (0..).filter_map(move |seed| {
        let (mut level, mut random) = (rooms(objects, seed), Random(seed));
        level.objects.retain(|object| object.kind != "flag");
        (0..8).find_map(|_| with_flag_after(level.clone(), &random_moves(&mut random, 100)))
    })
}

/// Puts the flag where the moves lead, if they then win on their last.
fn with_flag_after(mut level: Level, moves: &str) -> Option<String> {
    let play = |level: &Level| {
        let mut baba = new_baba(level.clone());
        let step = |letter| [Move::Right, Move::Down, Move::Left, Move::Up]["rdlu".find(letter).unwrap()];
        (moves.chars().position(|letter| baba.play(step(letter)) != Outcome::Playing), baba)
    };
    let player = play(&level).1.objects().into_iter().find(|object| object.kind == "baba")?;
    level.objects.push(Object::new("flag", player.x, player.y));
    let (last, baba) = play(&level);
    (last == Some(moves.len() - 1) && baba.outcome() == Outcome::Won)
        .then(|| native(&level, &format!(r#""solution": "{moves}", "#)))
}

fn room(random: &mut Random, (width, height): (usize, usize), count: usize) -> Vec<(String, usize, usize)> {
    let first = random.below(NOUNS.len());
    let noun = |index: usize| NOUNS[(first + index) % NOUNS.len()];
    let mut sentences = vec![vec!["BABA", "IS", "YOU"], vec!["FLAG", "IS", "WIN"]];
    sentences.extend((0..4).map(|index| vec![noun(index), "IS", random.pick(&PROPERTIES)]));
    sentences[5].extend(["AND", "SAFE"]);
    sentences.extend([vec![noun(4)], vec![random.pick(&PROPERTIES)], vec![random.pick(&PROPERTIES)]]);
    sentences.extend(if random.below(2) == 0 {
        [vec![noun(5), "IS"], vec![noun(6)]]
    } else {
        [vec![noun(5)], vec!["IS"]]
    });
    let mut objects = Vec::new();
    for (index, words) in sentences.iter().enumerate() {
        let (x, y) = (1 + index % 2 * 12 + random.below(5), 1 + index / 2 * 2 + index / 6 * 2);
        objects.extend(words.iter().zip(x..).map(|(word, x)| (format!("text:{word}"), x, y)));
    }
    let mut kinds = ["baba", "flag"].map(str::to_owned).into_iter();
    while objects.len() < count {
        let (x, y) = (random.below(width), random.below(height));
        if objects.iter().all(|object| (object.1, object.2) != (x, y)) {
            objects.push((kinds.next().unwrap_or_else(|| noun(random.below(7)).to_lowercase()), x, y));
        }
    }
    objects
}

pub fn write_pack(folder: &Path, levels: usize) {
    write_all(folder, "json", (0..levels).map(|index| level(ROOM_OBJECTS, index as u64)));
}

pub fn write_all(folder: &Path, ending: &str, texts: impl Iterator<Item = String>) {
    std::fs::create_dir_all(folder).unwrap();
    for (index, text) in texts.enumerate() {
        std::fs::write(folder.join(format!("{index:05}.{ending}")), text).unwrap();
    }
}
