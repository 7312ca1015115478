//! What each tile id means in one level: the game's defaults under the level's own overrides.

use std::sync::LazyLock;

use foldhash::{HashMap, HashSet};

use super::metadata::Metadata;
use crate::engine::{Accepts, Dialect, Known, Lexicon, Role, Word, accepts_of, word_kind};

pub struct DefaultSlot {
    pub slot: &'static str,
    pub tile: u16,
    pub unit_type: &'static str,
    pub word_type: &'static str,
    pub name: &'static str,
}

pub static SLOTS: LazyLock<Vec<DefaultSlot>> = LazyLock::new(|| {
    let slot = |line: &'static str| match line.split(' ').collect::<Vec<_>>()[..] {
        [slot, tile, unit_type, word_type, name] => {
            Some(DefaultSlot { slot, tile: tile.parse().ok()?, unit_type, word_type, name })
        }
        _ => None,
    };
    include_str!("slots.txt").lines().filter_map(slot).collect()
});

/// The slots of IS and FACING. They take more than nouns, whatever a level renames them to.
pub const IS_SLOT: &str = "object036";
pub const FACING_SLOT: &str = "object116";
/// The word type of the notes that PLAY takes.
pub const NOTE_TYPE: &str = "8";

/// In the order of the game's word types.
pub const ROLES: [Role; 8] =
    [Role::Noun, Role::Verb, Role::Property, Role::Prefix, Role::Not, Role::Letter, Role::And, Role::Infix];

pub struct Palette {
    kinds: HashMap<u16, String>,
    /// Each word's tile id, and whether the level has named it.
    words: Vec<(u16, bool, Word)>,
    /// The words that letters can spell. None where the level lists none, and so allows all.
    spellable: Option<HashSet<String>>,
}

impl Palette {
    pub fn new(metadata: &Metadata) -> Self {
        let list = |key: &str| metadata.get("tiles", key);
        let more_lists = (2..).map_while(|number| list(&format!("changed{number}")));
        // The game writes `changed` in every file. Where it is missing, every override counts.
        let changed: Option<HashSet<String>> = list("changed")
            .map(|first| entries(first).chain(more_lists.flat_map(entries)).map(str::to_lowercase).collect());
        let listed: HashSet<u16> = list("changed_short")
            .into_iter()
            .flat_map(entries)
            .filter_map(|slot| slot.parse().ok())
            .collect();
        let spellable = (!listed.is_empty()).then(HashSet::default);
        let mut palette = Self { kinds: HashMap::default(), words: Vec::new(), spellable };
        for (slot, number) in SLOTS.iter().zip(0..) {
            let is_changed = changed.as_ref().is_none_or(|changed| changed.contains(slot.slot));
            let field = |name: &str| {
                is_changed.then(|| list(&format!("{}_{name}", slot.slot)))?.filter(|value| !value.is_empty())
            };
            let name = field("name").unwrap_or(slot.name);
            // The unit type makes a word, not the `text_` that its name usually starts with.
            if !field("unittype").unwrap_or(slot.unit_type).eq_ignore_ascii_case("text") {
                palette.kinds.insert(slot.tile, name.to_lowercase());
                continue;
            }
            let role = role(field("type").unwrap_or(slot.word_type));
            let capitals = name.to_uppercase();
            let mut word = Word::new(
                capitals.strip_prefix("TEXT_").unwrap_or(&capitals),
                role.unwrap_or(Role::Decoration),
            );
            // Only a mod gives a word another type, and only the mod knows what it does.
            word.means = role.is_none().then(|| Known::Unknown.name().to_owned());
            word.accepts =
                word.role.takes_arguments().then(|| accepts(slot, field("argtype"), field("argextra")));
            if let Some(spellable) = palette.spellable.as_mut().filter(|_| listed.contains(&number)) {
                spellable.insert(word.name.clone());
            }
            palette.kinds.insert(slot.tile, word_kind(&word.name));
            palette.words.push((slot.tile, name != slot.name && !word.name.is_empty(), word));
        }
        palette
    }

    pub fn kind(&self, tile: u16) -> Option<&str> {
        self.kinds.get(&tile).map(String::as_str)
    }

    /// The words that are on the board, those that the level has named, and the built-in ones that its
    /// letters must not spell. Of two slots with one name, the one on the board counts.
    pub fn words(self, is_placed: impl Fn(u16) -> bool) -> Vec<Word> {
        let (placed, others): (Vec<_>, Vec<_>) =
            self.words.into_iter().partition(|&(tile, ..)| is_placed(tile));
        let letters: String = placed
            .iter()
            .filter(|(.., word)| word.role == Role::Letter)
            .map(|(.., word)| &*word.name)
            .collect();
        let named = others.into_iter().filter(|&(_, is_named, _)| is_named);
        let mut words: Vec<Word> = placed.into_iter().chain(named).map(|(.., word)| word).collect();
        if let Some(spellable) = self.spellable.filter(|_| !letters.is_empty()) {
            let stock = Lexicon::built_in(Dialect::Game);
            words.extend(stock.spellable_with(&letters).map(|word| stock.definition(word)));
            for word in
                words.iter_mut().filter(|word| word.role != Role::Letter && !spellable.contains(&word.name))
            {
                word.spellable = Some(false);
            }
        }
        let mut seen = HashSet::default();
        words.retain(|word| seen.insert(word.name.clone()));
        words
    }
}

fn entries(list: &str) -> impl Iterator<Item = &str> {
    list.split(',').map(str::trim).filter(|entry| !entry.is_empty())
}

fn role(word_type: &str) -> Option<Role> {
    word_type.parse().ok().and_then(|number: usize| ROLES.get(number).copied())
}

/// Each of the two fields falls back on its own to the slot's default. The word's name plays no part.
pub fn accepts(slot: &DefaultSlot, types: Option<&str>, words: Option<&str>) -> Accepts {
    let types = types.unwrap_or(if slot.slot == IS_SLOT { "0,2" } else { "0" });
    let words = words.unwrap_or(if slot.slot == FACING_SLOT { "right,up,left,down" } else { "" });
    let play = Lexicon::stock_word("PLAY").filter(|_| entries(types).any(|entry| entry == NOTE_TYPE));
    let notes = play.into_iter().flat_map(|play| accepts_of(play).words);
    Accepts {
        roles: Role::ALL
            .into_iter()
            .filter(|&known| entries(types).any(|entry| role(entry) == Some(known)))
            .collect(),
        words: entries(words).map(str::to_uppercase).chain(notes).collect(),
    }
}
