//! Tells, far faster than playing it, that a first wait can neither win nor cost the player.
//!
//! It errs one way only: whatever it does not understand may matter.

use smallvec::{SmallVec, smallvec};

use super::kinds::Kinds;
use super::level::LevelView;
use crate::engine::{Cell, Known, Role, Rule, Term};

/// What the rules make of one kind of object, as far as a wait goes.
type Traits = u8;
const PLAYER: Traits = 1;
/// It does something to what shares its tile, or to itself.
const TOUCHY: Traits = 2;
/// It is gone, or something else, after a turn.
const CHANGING: Traits = 4;
const MOVING: Traits = 8;
const MOVABLE: Traits = 16;
/// It takes away a word that shares its tile.
const SWALLOWING: Traits = 32;

/// Past this many players and movers, comparing their tiles is slower than playing.
const MAX_WATCHED: usize = 32;

pub fn wait_may_matter(level: LevelView, kinds: &Kinds) -> bool {
    let LevelView { book, board, lexicon, .. } = level;
    let mut traits: SmallVec<[Traits; 64]> = smallvec![0; kinds.nouns.len()];
    let (mut reach, mut is_any_player) = (0, false);
    for rule in book.rules.iter().filter(|rule| rule.cancelled_by.is_none()) {
        let Term { word: subject, negated } = rule.subject.term;
        match given_by(level, rule) {
            Some(0) => {}
            Some(MOVABLE) if lexicon.means(subject, Known::Text) && !negated => {}
            Some(given) if lexicon.is_ordinary(subject) => {
                for (traits, noun) in traits.iter_mut().zip(&kinds.nouns) {
                    *traits |= if (*noun == Some(subject)) != negated { given } else { 0 };
                }
                reach += u64::from(given & MOVING != 0);
                is_any_player |= given == PLAYER;
            }
            _ => return true,
        }
    }
    if !is_any_player {
        return false;
    }
    if traits.iter().any(|&traits| traits & PLAYER != 0 && traits & (TOUCHY | CHANGING | MOVING) != 0) {
        return true;
    }

    let traits_of = |object| traits[board.kind_id(object).index()];
    let mut watched: SmallVec<[(Cell, Traits); MAX_WATCHED]> = SmallVec::new();
    for object in board.objects() {
        let (own, cell) = (traits_of(object), board.cell(object));
        if own & (PLAYER | MOVING) != 0 {
            watched.push((cell, own));
        }
        if watched.len() > MAX_WATCHED || own & SWALLOWING != 0 && !book.tiles.at(cell).is_empty() {
            return true;
        }
    }
    watched.iter().any(|&(place, own)| {
        let (distance, matters) =
            if own & MOVING != 0 { (reach, PLAYER | MOVABLE) } else { (0, TOUCHY | CHANGING) };
        board.objects().any(|other| {
            board.cell(other).distance(place) <= distance
                && (traits_of(other) & matters != 0 || own & MOVING != 0 && book.word(other).is_some())
        })
    })
}

/// None for a rule that may matter wherever its subject stands.
fn given_by(level: LevelView, rule: &Rule) -> Option<Traits> {
    use Known::*;
    let (lexicon, Term { word, negated }) = (level.lexicon, rule.argument.term);
    let has_conditions = !level.book.sentences[rule.sentence].conditions.is_empty();
    let may_be_player = || {
        let is_it = |rule: &Rule| rule.subject.term.negated || rule.subject.term.word == word;
        level.player_words().flat_map(|you| level.rules_giving(you)).any(is_it)
    };
    if lexicon.role(word) == Role::Noun
        && !negated
        && rule.subject.term != rule.argument.term
        && (!lexicon.is_ordinary(word) || may_be_player())
    {
        return None;
    }
    match (lexicon.known(rule.verb)?, lexicon.known(word)) {
        (Has | Follow, _) => Some(0),
        (Is, _) if rule.subject.term == rule.argument.term => Some(0),
        (Is, _) if lexicon.role(word) == Role::Noun => Some(CHANGING),
        (Is, Some(You)) if has_conditions => None,
        (Is, _) if negated => Some(0),
        (Is, Some(You)) => Some(PLAYER),
        (Is, Some(Push | Pull | Swap)) => Some(MOVABLE),
        (Is, Some(Sink | Tele)) => Some(TOUCHY | SWALLOWING),
        (Is, Some(Win | End | Defeat | Hot | Melt | Open | Shut | Weak | Bonus)) => Some(TOUCHY),
        (Is, Some(Move | Auto | Shift | NudgeRight | NudgeDown | NudgeLeft | NudgeUp)) => {
            Some(MOVING | TOUCHY)
        }
        (
            Is,
            Some(
                Nothing | Stop | Float | Right | Down | Left | Up | Turn | Deturn | Sleep | Still | Safe
                | Hide,
            ),
        ) => Some(0),
        _ => None,
    }
}
