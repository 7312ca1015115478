//! Leaves out the facings that would only clutter a board.
//!
//! The game's editor turns words and walls by accident, by the hundred, and play turns each word that it pushes.

use foldhash::HashSet;

use super::{art, scenery};
use crate::engine::{Direction, Effect, Known, Rule, Rulebook, word_name};

/// A level with at most this many turned words and walls probably turned its words on purpose.
const FEW: usize = 8;
const STEERED: [Known; 5] = [Known::Move, Known::Auto, Known::Shift, Known::Turn, Known::Deturn];

/// For each kind, whether its facings are left out: words, scenery and liquids that no rule steers or asks about.
pub fn left_out(book: &Rulebook, is_in_play: bool) -> Vec<bool> {
    let (board, lexicon) = (&book.board, &book.lexicon);
    let may_use_facing = |rule: &&Rule| {
        let argument = rule.argument.term.word;
        STEERED.iter().any(|&known| lexicon.means(argument, known))
            || lexicon.effect(argument) == Effect::Groups
            || !book.sentences[rule.sentence].conditions.all().is_empty()
    };
    let acting = book.rules.iter().filter(may_use_facing);
    let subjects: HashSet<_> = acting.map(|rule| rule.subject.term).collect();
    let is_about_text = subjects.iter().any(|subject| lexicon.means(subject.word, Known::Text));
    let is_idle = |(_, kind): (_, &str)| match word_name(kind) {
        Some(_) => !is_about_text,
        None if art::sprite(kind).is_some_and(art::Sprite::is_terrain) => {
            !subjects.iter().any(|&subject| scenery::may_name(lexicon, subject, kind))
        }
        None => false,
    };
    let idle: Vec<bool> = board.kinds().map(is_idle).collect();
    let mut turned = board
        .objects()
        .filter(|&object| board.facing(object) != Direction::Right && idle[board.kind_id(object).index()]);
    let keeps_words = !is_in_play && turned.nth(FEW).is_none();
    board.kinds().map(|(id, kind)| idle[id.index()] && !(keeps_words && word_name(kind).is_some())).collect()
}
