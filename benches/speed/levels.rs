//! Generated levels, in the proportions of published ones: a fifth of the objects are words,
//! there are 7 rules in 130 objects, and half the rooms leave a sentence for the player to finish.

use std::path::Path;

use crate::random::Random;

const NOUNS: [&str; 24] = [
    "ROCK", "WALL", "KEKE", "KEY", "DOOR", "WATER", "LAVA", "SKULL", "GRASS", "BOX", "TREE", "LOVE", "STAR",
    "MOON", "ICE", "BELT", "COG", "ROBOT", "FENCE", "HEDGE", "CRAB", "BAT", "ROSE", "FIRE",
];
const PROPERTIES: [&str; 12] =
    ["PUSH", "STOP", "SINK", "HOT", "MELT", "OPEN", "SHUT", "DEFEAT", "MOVE", "FLOAT", "WEAK", "PULL"];
const ROOM: (usize, usize) = (24, 16);
pub const ROOM_OBJECTS: usize = 130;

/// A level of as many rooms as it takes, one object a line. The first object is on line 2.
pub fn level(objects: usize, seed: u64) -> String {
    let (mut random, rooms) = (Random(seed), objects.div_ceil(ROOM_OBJECTS));
    let across = rooms.isqrt();
    let placed = (0..rooms).flat_map(|index| {
        let (left, top) = (index % across * ROOM.0, index / across * ROOM.1);
        room(&mut random).into_iter().map(move |(kind, x, y)| {
            format!("  {{\"kind\": \"{kind}\", \"x\": {}, \"y\": {}}}", left + x, top + y)
        })
    });
    let lines = placed.take(objects).collect::<Vec<_>>().join(",\n");
    format!(
        "{{\"width\": {}, \"height\": {}, \"objects\": [\n{lines}\n]}}\n",
        across * ROOM.0,
        rooms.div_ceil(across) * ROOM.1
    )
}

fn room(random: &mut Random) -> Vec<(String, usize, usize)> {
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
    while objects.len() < ROOM_OBJECTS {
        let (x, y) = (random.below(ROOM.0), random.below(ROOM.1));
        if objects.iter().all(|object| (object.1, object.2) != (x, y)) {
            objects.push((kinds.next().unwrap_or_else(|| noun(random.below(7)).to_lowercase()), x, y));
        }
    }
    objects
}

pub fn write_pack(folder: &Path, levels: usize) {
    std::fs::create_dir_all(folder).unwrap();
    for index in 0..levels {
        std::fs::write(folder.join(format!("{index:05}.json")), level(ROOM_OBJECTS, index as u64)).unwrap();
    }
}
