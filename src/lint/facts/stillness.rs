//! Tells, far faster than playing it, that a first wait can neither win nor cost the player.
//!
//! It errs one way only: whatever it does not understand may matter.

use smallvec::{SmallVec, smallvec};

use super::kinds::Kinds;
use super::level::LevelView;
use crate::engine::{Axis, Cell, FirstWait, Known, Role, Rule, Term};

/// What the rules make of a kind, or of all that is on a tile, as far as a wait goes.
type TraitBits = u8;
const PLAYER: TraitBits = 1;
const WORD: TraitBits = 2;
/// Something happens to it, or to what shares its tile.
const ACTIVE: TraitBits = 4;
/// It takes one step.
const MOVING: TraitBits = 8;
const MOVABLE: TraitBits = 16;
const SHIFTING: TraitBits = 32;
/// It would make the steps of movers harder to foresee.
const STEERING: TraitBits = 64;
/// A mover may turn about before it.
const SOLID: TraitBits = 128;

/// Past these, playing is no slower.
const MAX_RULES: usize = 256;
const MAX_TILES: i64 = 1 << 16;

pub fn wait_may_matter(level: LevelView, kinds: &Kinds) -> bool {
    let board = level.board;
    let Some(traits) = traits_by_kind(level, kinds) else { return true };
    let anywhere = traits.iter().fold(0, |all, traits| all | traits);
    if anywhere & PLAYER == 0 {
        return false;
    }
    let has_movers = anywhere & MOVING != 0;
    let unsettling = if has_movers { ACTIVE | MOVABLE } else { ACTIVE };
    if traits.iter().any(|traits| traits & PLAYER != 0 && traits & unsettling != 0)
        || has_movers && anywhere & (SHIFTING | STEERING) != 0
        || board.width.saturating_mul(board.height) > MAX_TILES
    {
        return true;
    }

    let mut map = TraitGrid {
        width: board.width,
        height: board.height,
        tiles: vec![0; (board.width * board.height) as usize],
    };
    let mut movers = Vec::new();
    for object in board.objects() {
        let own = traits[board.kind_id(object).index()];
        let Some(index) = map.index(board.cell(object)) else { continue };
        // A belt carries even what no rule is about.
        let own = if anywhere & SHIFTING != 0 { own | SOLID } else { own };
        let both = map.tiles[index] | own;
        if map.tiles[index] != 0 && own != 0 && both & ACTIVE != 0 && both & (PLAYER | WORD | SHIFTING) != 0 {
            return true;
        }
        map.tiles[index] = both;
        movers.extend((own & MOVING != 0).then(|| (board.cell(object), board.facing(object).heading())));
    }
    movers.iter().any(|&(cell, (axis, way))| {
        let may_turn_about =
            || map.index(cell.step(axis, way)).is_none() || map.at(cell.step(axis, way)) != 0;
        axis != movers[0].1.0
            || map.step_may_matter(cell, axis, way)
            || may_turn_about() && map.step_may_matter(cell, axis, -way)
    })
}

struct TraitGrid {
    width: i64,
    height: i64,
    tiles: Vec<TraitBits>,
}

impl TraitGrid {
    fn index(&self, Cell { x, y }: Cell) -> Option<usize> {
        (x >= 0 && y >= 0 && x < self.width && y < self.height).then(|| (y * self.width + x) as usize)
    }

    fn at(&self, cell: Cell) -> TraitBits {
        self.index(cell).map_or(0, |index| self.tiles[index])
    }

    /// A step is harmless if it stays clear of the player, and any words that it pushes go as one
    /// line that meets nothing.
    fn step_may_matter(&self, from: Cell, axis: Axis, way: i64) -> bool {
        let ahead = |tiles: i64| from.step(axis, way * tiles);
        let objects_end =
            (1..).find(|&tiles| self.at(ahead(tiles)) & (MOVABLE | WORD | PLAYER) != MOVABLE).unwrap_or(1);
        let words_end =
            (objects_end..).find(|&tiles| self.at(ahead(tiles)) & WORD == 0).unwrap_or(objects_end);
        if words_end == objects_end {
            return self.at(ahead(objects_end)) & PLAYER != 0;
        }
        let has_word_beside = |tiles| {
            [-1, 1].into_iter().any(|side| self.at(ahead(tiles).step(axis.other(), side)) & WORD != 0)
        };
        (objects_end..words_end).any(|tiles| self.at(ahead(tiles)) != WORD)
            || (words_end..words_end + 3).any(|tiles| self.at(ahead(tiles)) != 0)
            || (objects_end - 2..words_end + 2).any(has_word_beside)
    }
}

/// None if some rule may matter wherever things stand.
fn traits_by_kind(level: LevelView, kinds: &Kinds) -> Option<SmallVec<[TraitBits; 64]>> {
    let LevelView { book, board, lexicon, .. } = level;
    if book.rules.len() > MAX_RULES {
        return None;
    }
    let mut traits: SmallVec<[TraitBits; 64]> = smallvec![0; kinds.nouns.len()];
    for (kind, _) in board.kinds().filter(|&(kind, _)| book.tiles.word_of_kind(kind).is_some()) {
        traits[kind.index()] = WORD;
    }
    for rule in book.rules.iter().filter(|rule| rule.cancelled_by.is_none()) {
        let (Term { word: subject, negated }, given) = (rule.subject.term, given_by(level, rule)?);
        if given == 0 || given == MOVABLE && lexicon.means(subject, Known::Text) && !negated {
            continue;
        } else if !lexicon.is_ordinary(subject) {
            return None;
        }
        for (traits, noun) in traits.iter_mut().zip(&kinds.nouns) {
            if *traits != WORD && (*noun == Some(subject)) != negated {
                if *traits & given & MOVING != 0 {
                    return None;
                }
                *traits |= given;
            }
        }
    }
    Some(traits)
}

/// None for a rule that may matter wherever its subject stands.
fn given_by(level: LevelView, rule: &Rule) -> Option<TraitBits> {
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
    let acting = match lexicon.known(rule.verb)? {
        Known::Is if rule.subject.term == rule.argument.term => return Some(0),
        Known::Is if lexicon.role(word) == Role::Noun => Known::Is,
        Known::Is if has_conditions && lexicon.means(word, Known::You) => return None,
        Known::Is if negated && !lexicon.means(word, Known::Swap) => return Some(0),
        Known::Is => lexicon.known(word)?,
        verb => verb,
    };
    Some(match acting.first_wait() {
        FirstWait::Harmless => 0,
        FirstWait::Player => PLAYER,
        FirstWait::Movable => MOVABLE,
        FirstWait::Solid => SOLID,
        FirstWait::Active => ACTIVE,
        FirstWait::Moving => ACTIVE | MOVING,
        FirstWait::Shifting => ACTIVE | SHIFTING,
        FirstWait::Steering => STEERING,
        FirstWait::Unsure => return None,
    })
}
