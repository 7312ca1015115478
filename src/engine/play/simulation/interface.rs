//! What a search may ask of either physics.

use crate::engine::meaning::Noun;
use crate::engine::model::{Move, WordId, WordSet};
use crate::engine::play::event::Outcome;
use crate::engine::play::position::{Id, Position};
use crate::engine::play::spot::Spot;
use crate::engine::play::start::StartState;

/// What a thing is to someone who walks into it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ground {
    /// The walker passes over it, and nothing else happens.
    Harmless,
    /// The step does nothing, or it loses the level for good.
    Futile,
    /// Only playing the turn can tell.
    Eventful,
}

pub trait Simulation: Send {
    fn fork(&self) -> Box<dyn Simulation>;

    fn start(&self) -> &StartState;

    /// In Keke's physics, a thing keeps the noun that it started with.
    fn position(&self) -> &Position;

    /// Appends the state. Two states with the same bytes have the same futures.
    fn save(&self, bytes: &mut Vec<u8>);

    fn load(&mut self, bytes: &[u8]);

    /// Goes back to the state that was last loaded.
    fn rewind(&mut self);

    fn play(&mut self, input: Move) -> Outcome;

    /// Whether chance had a say in the last turn.
    fn used_chance(&self) -> bool;

    /// The memory that it has gathered, in bytes.
    fn memory(&self) -> usize;

    /// The same for the same spelled rules.
    fn fingerprint(&self) -> u64;

    /// A number for each rule in force, the same on every machine.
    fn rule_hashes(&self, hashes: &mut Vec<u64>);

    /// Whether a rule, in normal form, is spelled and not cancelled.
    fn is_in_force(&self, rule: &str) -> bool;

    /// Whether play knows what a rule with this word does.
    fn plays(&self, word: WordId) -> bool;

    /// What may hold for the things of each noun.
    fn topics(&self, topics: &mut Vec<WordSet>);

    /// Each thing of the nouns that have a rule with conditions, and what holds for it just now.
    fn conditional_topics(&mut self, things: &mut Vec<(Id, WordSet)>);

    /// What the things of a noun now are.
    fn present_noun(&self, noun: Noun) -> Noun;

    /// With nothing YOU, whether a move can do anything that a wait cannot.
    fn heeds_moves_when_stuck(&self) -> bool;

    /// Whether the rules could leave something for the next turn to finish, as a belt does.
    fn may_settle_late(&self) -> bool;

    /// The one thing that is YOU, if nothing else cares where it walks, provided that a wait changes
    /// nothing. Then `grounds` says what each noun is to it, and `uneven` lists further eventful tiles.
    fn walker(&self, grounds: &mut Vec<Ground>, uneven: &mut Vec<Spot>) -> Option<Id>;

    /// Puts the walker on a tile that it could have walked to, and forgets its facing.
    fn place(&mut self, walker: Id, spot: Spot);
}
