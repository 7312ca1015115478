//! What each tile id means in one level: the game's defaults under the level's own overrides.

use std::sync::LazyLock;

use foldhash::{HashMap, HashSet};

use super::metadata::Metadata;
use crate::engine::{Accepts, Role, Word, accepts_of, word_kind};

struct DefaultSlot {
    slot: &'static str,
    tile: u16,
    unit_type: &'static str,
    word_type: &'static str,
    name: &'static str,
}

static SLOTS: LazyLock<Vec<DefaultSlot>> = LazyLock::new(|| {
    let slot = |line: &'static str| match line.split(' ').collect::<Vec<_>>()[..] {
        [slot, tile, unit_type, word_type, name] => {
            Some(DefaultSlot { slot, tile: tile.parse().ok()?, unit_type, word_type, name })
        }
        _ => None,
    };
    include_str!("slots.txt").lines().filter_map(slot).collect()
});

pub struct Palette {
    kinds: HashMap<u16, String>,
    /// Each word's tile id, and whether the level has named it.
    words: Vec<(u16, bool, Word)>,
}

impl Palette {
    pub fn new(metadata: &Metadata) -> Self {
        let mut palette = Self { kinds: HashMap::default(), words: Vec::new() };
        for slot in SLOTS.iter() {
            let field = |name: &str| metadata.get("tiles", &format!("{}_{name}", slot.slot));
            let name = field("name").unwrap_or(slot.name);
            // The unit type makes a word, not the `text_` that its name usually starts with.
            if !field("unittype").unwrap_or(slot.unit_type).eq_ignore_ascii_case("text") {
                palette.kinds.insert(slot.tile, name.to_owned());
                continue;
            }
            let word_type = field("type").unwrap_or(slot.word_type);
            let capitals = name.to_uppercase();
            let mut word = Word::new(capitals.strip_prefix("TEXT_").unwrap_or(&capitals), role(word_type));
            if word.role.takes_arguments() {
                word.accepts = accepts(&word, field("argtype"), field("argextra"));
            }
            palette.kinds.insert(slot.tile, word_kind(&word.name));
            palette.words.push((slot.tile, name != slot.name && !word.name.is_empty(), word));
        }
        palette
    }

    pub fn kind(&self, tile: u16) -> Option<&str> {
        self.kinds.get(&tile).map(String::as_str)
    }

    /// The words that are on the board, and those that the level has named for letters to spell.
    /// Of two slots with one name, the one on the board counts.
    pub fn words(self, is_placed: impl Fn(u16) -> bool) -> Vec<Word> {
        let (placed, others): (Vec<_>, Vec<_>) =
            self.words.into_iter().partition(|&(tile, ..)| is_placed(tile));
        let named = others.into_iter().filter(|&(_, is_named, _)| is_named);
        let mut seen = HashSet::default();
        placed
            .into_iter()
            .chain(named)
            .map(|(.., word)| word)
            .filter(|word| seen.insert(word.name.clone()))
            .collect()
    }
}

fn role(word_type: &str) -> Role {
    const ROLES: [Role; 8] = [
        Role::Noun,
        Role::Verb,
        Role::Property,
        Role::Prefix,
        Role::Not,
        Role::Letter,
        Role::And,
        Role::Infix,
    ];
    word_type.parse().ok().and_then(|number: usize| ROLES.get(number).copied()).unwrap_or(Role::Decoration)
}

/// Each of the two fields falls back on its own to what the stock word accepts.
fn accepts(word: &Word, roles: Option<&str>, words: Option<&str>) -> Option<Accepts> {
    fn entries(list: &str) -> impl Iterator<Item = &str> {
        list.split(',').map(str::trim).filter(|entry| !entry.is_empty())
    }
    roles.or(words)?;
    let mut accepts = accepts_of(word);
    if let Some(roles) = roles.filter(|roles| entries(roles).next().is_some()) {
        accepts.roles =
            Role::ALL.into_iter().filter(|&known| entries(roles).any(|entry| role(entry) == known)).collect();
    }
    if let Some(words) = words.filter(|words| entries(words).next().is_some()) {
        accepts.words = entries(words).map(str::to_uppercase).collect();
    }
    Some(accepts)
}
