//! What moved, came and went between two versions of a level, and what became of its solution.

use std::collections::BTreeMap;

use super::level::CompiledLevel;
use super::solving;
use crate::engine::{Cell, Direction};
use crate::replay::{self, Standing};

/// Matching old objects to new ones tries every pair. Past this many pairs, a kind's objects are listed as
/// removed and added, not as moved.
const MAX_PAIRS: usize = 100_000;

/// An object's tile, in the file's own coordinates, and its facing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Pose {
    pub cell: Cell,
    pub facing: Direction,
}

/// What happened to the objects of one kind.
#[derive(Debug, Default)]
pub struct KindDifference {
    /// Each object before and after. One that only turned has the same tile twice.
    pub moved: Vec<[Pose; 2]>,
    pub came: Vec<Pose>,
    pub went: Vec<Pose>,
}

#[derive(Debug)]
pub struct BoardDifference {
    /// The width and the height, before and after, if they differ.
    pub resized: Option<[Cell; 2]>,
    /// Empty where the whole level came or went.
    pub kinds: BTreeMap<String, KindDifference>,
    /// The result of the old version's stored solution, and of the new one's. None if there is none to play.
    pub standings: [Option<Standing>; 2],
    /// Why the new version's solution does not win.
    pub reason: Option<String>,
    pub has_other_solution: bool,
}

impl BoardDifference {
    pub fn between(old: Option<&CompiledLevel>, new: Option<&CompiledLevel>) -> Self {
        let [before, after] = [old, new].map(|level| {
            let (level, moves) = (level?, solving::telling_solution(level?)?.1);
            let mut game = level.game()?;
            game.play_all(moves);
            Some((level, moves, game))
        });
        let reason = after.as_ref().and_then(|(level, moves, game)| match level.standing(game, moves) {
            Standing::Wins => None,
            Standing::Fails => level.failure(moves).map(|failure| failure.message),
            Standing::Unplayed => Some(replay::ending(game)),
        });
        let both = old.zip(new).map(<[_; 2]>::from);
        let sizes =
            both.map(|both| both.map(|level| Cell::new(level.book.board.width, level.book.board.height)));
        Self {
            resized: sizes.filter(|[old, new]| old != new),
            kinds: both.map(kinds).unwrap_or_default(),
            standings: [before, after]
                .map(|played| played.map(|(level, moves, game)| level.standing(&game, moves))),
            reason,
            has_other_solution: both.is_some_and(|[old, new]| old.puzzle.solutions != new.puzzle.solutions),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.resized.is_none()
            && self.kinds.is_empty()
            && self.standings[0] == self.standings[1]
            && !self.has_other_solution
    }

    /// The solution won before, and now there is one that fails.
    pub fn breaks_solution(&self) -> bool {
        self.standings == [Some(Standing::Wins), Some(Standing::Fails)]
    }
}

fn kinds(levels: [&CompiledLevel; 2]) -> BTreeMap<String, KindDifference> {
    let mut gains: BTreeMap<(&str, Pose), isize> = BTreeMap::new();
    for (level, sign) in levels.into_iter().zip([-1, 1]) {
        let board = &level.book.board;
        for object in board.objects() {
            let pose =
                Pose { cell: level.notes.as_typed(board, board.cell(object)), facing: board.facing(object) };
            *gains.entry((board.kind(object), pose)).or_default() += sign;
        }
    }
    let mut kinds: BTreeMap<String, KindDifference> = BTreeMap::new();
    for ((kind, pose), gain) in gains.into_iter().filter(|&(_, gain)| gain != 0) {
        let kind = kinds.entry(kind.to_owned()).or_default();
        let poses = if gain > 0 { &mut kind.came } else { &mut kind.went };
        poses.extend(std::iter::repeat_n(pose, gain.unsigned_abs()));
    }
    kinds.values_mut().for_each(pair_nearest);
    kinds
}

/// Objects have no ids, so a removed object is assumed to have moved to the nearest added one.
fn pair_nearest(kind: &mut KindDifference) {
    let KindDifference { moved, came, went } = kind;
    if went.len().saturating_mul(came.len()) > MAX_PAIRS {
        return;
    }
    let mut pairs = Vec::with_capacity(went.len() * came.len());
    for (from, old) in went.iter().enumerate() {
        pairs.extend(came.iter().enumerate().map(|(to, new)| (old.cell.distance(new.cell), from, to)));
    }
    pairs.sort_unstable();
    let [mut olds, mut news] = [&*went, &*came].map(|poses| Vec::from_iter(poses.iter().copied().map(Some)));
    for (_, from, to) in pairs {
        if let (Some(old), Some(new)) = (olds[from], news[to]) {
            moved.push([old, new]);
            (olds[from], news[to]) = (None, None);
        }
    }
    (*went, *came) = (olds.into_iter().flatten().collect(), news.into_iter().flatten().collect());
}
