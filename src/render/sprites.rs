//! The shapes of plain objects, each drawn in a box of 24 × 24. They are this project's own.

pub struct Sprite {
    pub path: &'static str,
    pub hue: u32,
    /// Scenery is grey and quiet, so that words stand out.
    pub is_scenery: bool,
    /// Its facing nearly always matters.
    pub has_front: bool,
    /// The shape says nothing of what it is.
    pub is_plain: bool,
}

const CREATURE: &str = "M3 22V12a9 9 0 0 1 18 0v10l-4.5-3-4.5 3-4.5-3zM7.5 10v4h3v-4zM13.5 10v4h3v-4z";
const FLAG: &str = "M5 2h2.2v1L21 8 7.2 13v9H5z";
const BRICKS: &str =
    "M1 2h10v6H1zM13 2h10v6H13zM1 9.5h4v6H1zM7 9.5h10v6H7zM19 9.5h4v6h-4zM1 17h10v6H1zM13 17h10v6H13z";
const WAVES: &str = "M1 7q3.7-5 7.3 0t7.4 0T23 7v4q-3.7 5-7.3 0t-7.4 0T1 11zM1 16q3.7-5 7.3 0t7.4 0T23 16v4q-3.7 5-7.3 0t-7.4 0T1 20z";
const STONE: &str = "M2 17l3-9 7-4 8 4 2 9-4 4H6z";
const KEY: &str = "M7 6a6 6 0 1 0 5.8 7.5H17V18h2.5v-4.5H23v-3H12.8A6 6 0 0 0 7 6zm0 3.5a2.5 2.5 0 1 1 0 5 2.5 2.5 0 0 1 0-5z";
const DOOR: &str = "M5 22V9a7 7 0 0 1 14 0v13zM14 12v3h3v-3z";
const SKULL: &str = "M3 11a9 9 0 0 1 18 0v4l-4 2v5H7v-5l-4-2zM6.5 9.5v4h4v-4zM13.5 9.5v4h4v-4z";
const PLANT: &str = "M3 21L5 8l4 8 3-13 3 13 4-8 2 13z";
const HEART: &str = "M12 21L3.5 12.5A5.2 5.2 0 0 1 12 6.5a5.2 5.2 0 0 1 8.5 6z";
const STAR: &str = "M12 2l3 7 7.5.6-5.7 5 1.7 7.4-6.5-4-6.5 4 1.7-7.4-5.7-5L9 9z";
const CRATE: &str = "M3 3h18v18H3zM7 7v10h10V7z";
const BELT: &str = "M2 2h20v20H2zM5 5v14h14V5zM9 9h6v6H9z";
const HEXAGON: &str = "M7 3h10l5.5 9-5.5 9H7l-5.5-9z";
const DISC: &str = "M12 2a10 10 0 1 0 0 20 10 10 0 0 0 0-20z";
const SHIELD: &str = "M3 4h18v12l-9 6-9-6z";
const PLAIN: [&str; 3] = [DISC, HEXAGON, SHIELD];

pub fn of(name: &str) -> Sprite {
    // Any other object keeps one look from level to level, by a hash of its name.
    let hash = name.bytes().fold(7_u32, |hash, byte| hash.wrapping_mul(31).wrapping_add(byte.into()));
    let (path, hue) = match name {
        "baba" => (CREATURE, 330),
        "keke" => (CREATURE, 22),
        "me" | "it" | "fofo" | "jiji" | "badbad" | "ghost" | "monster" | "robot" => (CREATURE, hash % 360),
        "flag" => (FLAG, 46),
        "wall" | "brick" | "fence" | "hedge" | "cliff" | "pillar" => (BRICKS, 220),
        "water" | "ice" => (WAVES, 205),
        "lava" | "fire" => (WAVES, 14),
        "bog" | "goop" => (WAVES, 100),
        "rock" | "rubble" => (STONE, 32),
        "key" => (KEY, 46),
        "door" | "gate" => (DOOR, 0),
        "skull" => (SKULL, 355),
        "grass" | "tree" | "trees" | "foliage" | "reed" | "algae" | "sprout" => (PLANT, 130),
        "love" | "rose" => (HEART, 340),
        "star" | "sun" | "flower" => (STAR, 50),
        "box" | "tile" | "floor" => (CRATE, 30),
        "belt" => (BELT, 250),
        _ => (PLAIN[(hash / 360 % 3) as usize], hash % 360),
    };
    Sprite {
        path,
        hue,
        is_scenery: path == BRICKS || matches!(name, "tile" | "floor"),
        has_front: path == CREATURE || path == BELT,
        is_plain: PLAIN.contains(&path),
    }
}

pub fn is_wall(name: &str) -> bool {
    of(name).path == BRICKS
}
