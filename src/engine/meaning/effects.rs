//! The one table of what known words do. Lints, hover and play all ask it.

use crate::engine::model::{Known, Lexicon, Role, WordId};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    /// A property that puts its subject under the player's control.
    Controls,
    /// A property by which a level can end well.
    Ends,
    /// A verb that can bring its argument onto the board.
    Creates,
    /// A noun that stands for the members of a group.
    Groups,
    /// Any other noun that stands for something else than the objects of its name.
    Quantifies,
    Other,
}

impl Known {
    pub const GROUPS: [Known; 3] = [Known::Group, Known::Group2, Known::Group3];
    /// The properties by which play counts a level as won.
    pub const GOALS: [Known; 2] = [Known::Win, Known::End];

    pub fn effect(self) -> Effect {
        use Known::*;
        match self {
            You | You2 | ThreeD => Effect::Controls,
            Win | End | Done => Effect::Ends,
            Is | Has | Make => Effect::Creates,
            Group | Group2 | Group3 => Effect::Groups,
            Text | Empty | Level | All => Effect::Quantifies,
            _ => Effect::Other,
        }
    }
}

impl Lexicon {
    pub fn effect(&self, word: WordId) -> Effect {
        self.known(word).map_or(Effect::Other, Known::effect)
    }

    /// One word for each known word with this effect.
    pub fn words_with(&self, effect: Effect) -> impl Iterator<Item = WordId> {
        Known::EVERY
            .iter()
            .filter(move |known| known.effect() == effect)
            .filter_map(|&known| self.word_for(known))
    }

    /// Whether play knows what a rule with this word in it does.
    pub fn is_played(&self, word: WordId) -> bool {
        match self.known(word) {
            Some(Known::You2 | Known::ThreeD | Known::Cursor | Known::Image) => false,
            Some(_) => true,
            None => matches!(self.role(word), Role::Noun | Role::Letter),
        }
    }

    /// Whether a noun names objects, unlike TEXT, EMPTY, LEVEL, ALL and the GROUP words.
    pub fn is_ordinary(&self, noun: WordId) -> bool {
        !matches!(self.effect(noun), Effect::Groups | Effect::Quantifies)
    }
}
