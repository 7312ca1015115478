//! The tiles on which a step of the player surely ends its life, so that it cannot walk on from there.

use super::bodies::Bodies;
use crate::engine::meaning::Noun;
use crate::engine::model::{Known, Physics, TileSet, WordSet};

impl Bodies {
    pub fn fatal_tiles(&self, player: usize) -> TileSet {
        let mut fatal = self.none();
        for hazard in (0..self.list.len()).filter(|&hazard| hazard != player && self.kills(hazard, player)) {
            let body = &self.list[hazard];
            fatal.add(&body.anchored);
            // A lone player that clears a hazard by dying on it does not come back to pass there.
            if self.list[player].is_single && body.lurking != body.anchored {
                let clears = |&other: &usize| {
                    other != player && (self.physics != Physics::Keke || self.list[other].noun != Noun::TEXT)
                };
                let mut lurking = body.lurking.clone();
                let contacts =
                    (0..self.list.len()).filter(clears).filter_map(|other| self.contact(hazard, other));
                contacts.for_each(|tiles| _ = lurking.remove(&tiles));
                fatal.add(&lurking);
            }
        }
        fatal
    }

    fn kills(&self, hazard: usize, player: usize) -> bool {
        let is = |body, property| self.always_is(body, property);
        let defeats = || !self.may_be(hazard, Known::Weak) && self.stays_you_or_halts(player);
        let is_deadly = is(hazard, Known::Sink)
            || is(hazard, Known::Hot) && is(player, Known::Melt)
            || is(hazard, Known::Defeat) && defeats();
        let floats = [hazard, player].map(|body| (self.may_be(body, Known::Float), is(body, Known::Float)));
        is_deadly
            && !self.may_be(player, Known::Safe)
            && matches!(floats, [(false, _), (false, _)] | [(_, true), (_, true)])
    }

    /// A step onto DEFEAT can also break the player's own rule, and so spare it. That leads nowhere,
    /// unless something else can then form the rule again. Keke's engine kills before it reads the rules.
    fn stays_you_or_halts(&self, player: usize) -> bool {
        let noun = self.list[player].noun;
        let is_only_player = || self.that_may_be(Known::You).all(|other| self.list[other].noun == noun);
        let rules_change_alone = self.may_lose_or_gain_words
            || self.may_have_conditions
            || self.rules.any.meets(WordSet::MOVES_THINGS.and(&[Known::Word]));
        self.physics == Physics::Keke
            || self.always_is(player, Known::You)
            || !rules_change_alone && is_only_player()
    }
}
