//! What the subjects and arguments of one level stand for, with its nouns numbered from 0.

use foldhash::HashMap;

use super::Effect;
use crate::engine::model::{Known, Lexicon, Role, WordId};

/// The name of a thing. Every word tile is named TEXT.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Noun(pub u16);

impl Noun {
    pub const TEXT: Noun = Noun(0);
    pub const EMPTY: Noun = Noun(1);
    pub const LEVEL: Noun = Noun(2);
    pub const FIRST_ORDINARY: Noun = Noun(3);

    pub fn index(self) -> usize {
        usize::from(self.0)
    }

    pub fn is_ordinary(self) -> bool {
        self >= Self::FIRST_ORDINARY
    }
}

/// What a subject or an argument stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Atom {
    Noun(Noun),
    All,
    /// By the one word that stands for all the names of that group.
    Group(WordId),
    Property(Known),
    /// A word that does nothing, such as a colour. FEELING can still ask for it.
    Inert(WordId),
}

impl Atom {
    pub fn noun(self) -> Option<Noun> {
        match self {
            Atom::Noun(noun) => Some(noun),
            _ => None,
        }
    }

    pub fn group(self) -> Option<WordId> {
        match self {
            Atom::Group(group) => Some(group),
            _ => None,
        }
    }
}

/// Numbers the nouns of one level.
#[derive(Debug)]
pub struct NounTable {
    by_word: HashMap<WordId, Noun>,
    count: u16,
}

impl Default for NounTable {
    fn default() -> Self {
        Self { by_word: HashMap::default(), count: Noun::FIRST_ORDINARY.0 }
    }
}

impl NounTable {
    pub fn count(&self) -> usize {
        usize::from(self.count)
    }

    /// A noun for objects that no word names.
    pub fn add_unnamed(&mut self) -> Noun {
        self.count += 1;
        Noun(self.count - 1)
    }

    /// Numbers a word if it is an ordinary noun, and says what it stands for.
    pub fn add(&mut self, lexicon: &Lexicon, word: WordId) -> Atom {
        if lexicon.role(word) == Role::Noun && lexicon.is_ordinary(word) && !self.by_word.contains_key(&word)
        {
            let noun = self.add_unnamed();
            self.by_word.insert(word, noun);
        }
        self.atom(lexicon, word)
    }

    pub fn atom(&self, lexicon: &Lexicon, word: WordId) -> Atom {
        match lexicon.known(word) {
            Some(Known::Text) => Atom::Noun(Noun::TEXT),
            Some(Known::Empty) => Atom::Noun(Noun::EMPTY),
            Some(Known::Level) => Atom::Noun(Noun::LEVEL),
            Some(Known::All) => Atom::All,
            Some(known) if known.effect() == Effect::Groups => Atom::Group(lexicon.canonical(word)),
            Some(known) if known != Known::Nothing && lexicon.role(word) == Role::Property => {
                Atom::Property(known)
            }
            _ => self.by_word.get(&word).map_or(Atom::Inert(word), |&noun| Atom::Noun(noun)),
        }
    }
}
