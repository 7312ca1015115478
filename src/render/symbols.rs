//! Short names for the things of a compact board.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use compact_str::{CompactString, ToCompactString};
use foldhash::{HashMap, HashSet};
use unicode_width::UnicodeWidthStr;

use super::art;
use super::scene::{Appearance, Scene, SceneObject, WordUse};

/// For things whose own letters are all taken.
const SPARE_FOR_WORDS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ123456789ÄÅÆÇÉÑÖØÜÞÐÀÈÌÒÙÂÊÎÔÛ";
const SPARE_FOR_OBJECTS: &str = "abcdefghijklmnopqrstuvwxyz@$%&*~^äåæçéñöøüþðàèìòùâêîôû";
/// Then these, each in the case that it has.
const LAST_SPARE: RangeInclusive<char> = 'Ā'..='ž';
const NONE_LEFT: &str = "?";

/// Whether it is an object, and its label.
type Name = (bool, CompactString);

/// Words get capitals and objects small letters. A symbol, once given, stays.
pub struct ShortNames {
    /// The most characters that a symbol has.
    pub length: usize,
    given: HashMap<Name, CompactString>,
    taken: HashSet<CompactString>,
}

fn name_of(thing: &SceneObject) -> Name {
    (thing.look == Appearance::Object, thing.label.clone())
}

impl ShortNames {
    pub fn new(length: usize) -> Self {
        Self { length, given: HashMap::default(), taken: HashSet::default() }
    }

    /// Gives a symbol to each thing that has none. Names that fit whole choose first, then words in rules.
    pub fn learn(&mut self, scene: &Scene) {
        let mut new: BTreeMap<Name, (bool, usize)> = BTreeMap::new();
        for thing in scene.things().filter(|thing| !self.given.contains_key(&name_of(thing))) {
            let (is_idle, count) = new.entry(name_of(thing)).or_insert((true, 0));
            *is_idle &= !matches!(thing.look, Appearance::Word(_, WordUse::InRule));
            *count += 1;
        }
        let is_wall = |(is_object, label): &Name| {
            *is_object && art::sprite(label).is_some_and(|sprite| sprite.is_scenery && sprite.joins)
        };
        let commonest_wall = new.iter().filter(|(name, _)| is_wall(name)).max_by_key(|(_, (_, count))| count);
        let wall = commonest_wall.map(|(name, _)| name.clone());
        let mut names =
            Vec::from_iter(new.into_iter().map(|(name, rank)| (name.1.width() > self.length, rank, name)));
        names.sort();
        for (_, _, name) in names {
            let hashes = (Some(&name) == wall.as_ref()).then(|| "#".repeat(self.length).into());
            let symbol =
                hashes.into_iter().chain(self.candidates(&name)).find(|symbol| !self.taken.contains(symbol));
            self.taken.extend(symbol.clone());
            self.given.insert(name, symbol.unwrap_or(NONE_LEFT.into()));
        }
    }

    /// The whole name, then its start with each later letter, then with each spare one.
    fn candidates(&self, (is_object, label): &Name) -> impl Iterator<Item = CompactString> + use<> {
        let (cased, spare) = match is_object {
            true => (label.to_ascii_lowercase(), SPARE_FOR_OBJECTS),
            false => (label.to_ascii_uppercase(), SPARE_FOR_WORDS),
        };
        let whole =
            (label.width() <= self.length && label.chars().any(char::is_alphanumeric)).then(|| cased.clone());
        let mut letters: Vec<char> = cased.chars().filter(char::is_ascii_alphanumeric).collect();
        let rest = letters.split_off(letters.len().min(self.length - 1));
        let (start, is_object) = (String::from_iter(letters), *is_object);
        let last_spare = LAST_SPARE.filter(move |letter| letter.is_lowercase() == is_object);
        let ends = rest.into_iter().chain(spare.chars()).chain(last_spare);
        whole.into_iter().chain(ends.map(move |end| format_args!("{start}{end}").to_compact_string()))
    }

    pub fn of(&self, thing: &SceneObject) -> &str {
        self.given.get(&name_of(thing)).map_or(NONE_LEFT, CompactString::as_str)
    }

    /// `BA=BABA` for each thing of the scene whose symbol is not its name, words first.
    pub fn legend(&self, scene: &Scene) -> Vec<String> {
        let tops = scene.tiles.iter().filter_map(|tile| tile.things.first());
        let shown: BTreeMap<Name, &str> = tops.map(|thing| (name_of(thing), self.of(thing))).collect();
        let explained = shown.into_iter().filter(|((_, label), symbol)| label != symbol);
        explained.map(|((_, label), symbol)| format!("{symbol}={label}")).collect()
    }
}
