//! Just enough of the game to play the pack. It moves the objects; the library says what the rules are.

use babalint::{Level, Object, new_baba};

/// The properties that the simulator knows. It takes any other complement for a noun.
const PROPERTIES: [&str; 10] =
    ["YOU", "WIN", "STOP", "PUSH", "SINK", "HOT", "MELT", "OPEN", "SHUT", "DEFEAT"];

type Tile = (i64, i64);

pub struct Game {
    level: Level,
    rules: Vec<String>,
}

impl Game {
    pub fn new(level: Level) -> Self {
        let mut game = Self { level, rules: Vec::new() };
        game.read_rules();
        game
    }

    /// Plays one turn: `u`, `d`, `l` or `r`.
    pub fn play(&mut self, letter: char) {
        self.move_you(match letter {
            'u' => (0, -1),
            'd' => (0, 1),
            'l' => (-1, 0),
            'r' => (1, 0),
            _ => panic!("{letter:?} is not a move"),
        });
        self.read_rules();
        self.transform();
        self.destroy();
        self.read_rules();
    }

    pub fn is_won(&self) -> bool {
        self.all().any(|object| self.is(object, "YOU") && self.tile_has(object, "WIN"))
    }

    fn read_rules(&mut self) {
        self.rules = new_baba(self.level.clone()).rules();
    }

    fn move_you(&mut self, step: Tile) {
        let mut movers: Vec<usize> = self.all().filter(|&object| self.is(object, "YOU")).collect();
        // Those in front go first, and so make room for the rest.
        movers.sort_by_key(|&object| -(self.tile(object).0 * step.0 + self.tile(object).1 * step.1));
        for mover in movers {
            for object in self.train(mover, step).unwrap_or_default() {
                self.level.objects[object].x += step.0;
                self.level.objects[object].y += step.1;
            }
        }
    }

    /// The mover and all that it pushes, or `None` if the way is blocked.
    fn train(&self, mover: usize, step: Tile) -> Option<Vec<usize>> {
        let (x, y) = (self.tile(mover).0 + step.0, self.tile(mover).1 + step.1);
        if !(0..self.level.width.into()).contains(&x) || !(0..self.level.height.into()).contains(&y) {
            return None;
        }
        let mut train = vec![mover];
        for other in self.on((x, y)).filter(|&other| !self.unlock(mover, other)) {
            if self.is(other, "PUSH") {
                train.extend(self.train(other, step)?);
            } else if self.is(other, "STOP") {
                return None;
            }
        }
        train.sort_unstable();
        train.dedup();
        Some(train)
    }

    fn transform(&mut self) {
        let new_kind = |object| {
            let mut nouns = self.complements(object).filter(|word| !word.starts_with("NOT "));
            nouns.find(|word| !PROPERTIES.contains(word)).map(str::to_lowercase)
        };
        let changes: Vec<_> = self.all().filter_map(|object| Some((object, new_kind(object)?))).collect();
        for (object, kind) in changes {
            self.level.objects[object].kind = kind;
        }
    }

    fn destroy(&mut self) {
        let survivors = self.all().filter(|&object| !self.is_doomed(object));
        self.level.objects = survivors.map(|object| self.level.objects[object].clone()).collect();
    }

    fn is_doomed(&self, object: usize) -> bool {
        let tile = self.tile(object);
        (self.on(tile).count() > 1 && self.tile_has(object, "SINK"))
            || (self.is(object, "MELT") && self.tile_has(object, "HOT"))
            || (self.is(object, "YOU") && self.tile_has(object, "DEFEAT"))
            || self.on(tile).any(|other| self.unlock(object, other))
    }

    fn unlock(&self, a: usize, b: usize) -> bool {
        [(a, b), (b, a)].into_iter().any(|(key, door)| self.is(key, "OPEN") && self.is(door, "SHUT"))
    }

    fn tile_has(&self, object: usize, property: &str) -> bool {
        self.on(self.tile(object)).any(|other| self.is(other, property))
    }

    fn is(&self, object: usize, property: &str) -> bool {
        self.complements(object).any(|word| word == property)
            && !self.complements(object).any(|word| word.strip_prefix("NOT ") == Some(property))
    }

    /// What the rules say that the object is. `NOT ROCK` names all but rocks and text.
    fn complements(&self, object: usize) -> impl Iterator<Item = &str> {
        let noun = noun(&self.level.objects[object]);
        self.sentences().filter_map(move |(subject, complement)| {
            let applies = match subject.strip_prefix("NOT ") {
                Some(spared) => noun != spared && noun != "TEXT",
                None => noun == subject,
            };
            applies.then_some(complement)
        })
    }

    fn sentences(&self) -> impl Iterator<Item = (&str, &str)> {
        self.rules.iter().map(|rule| rule.split_once(" IS ").expect("a classic rule has an IS"))
    }

    fn on(&self, tile: Tile) -> impl Iterator<Item = usize> {
        self.all().filter(move |&object| self.tile(object) == tile)
    }

    fn tile(&self, object: usize) -> Tile {
        (self.level.objects[object].x, self.level.objects[object].y)
    }

    fn all(&self) -> std::ops::Range<usize> {
        0..self.level.objects.len()
    }
}

fn noun(object: &Object) -> String {
    if object.kind.starts_with("text:") { "TEXT".into() } else { object.kind.to_uppercase() }
}
