//! A game with undo and restart.

use crate::engine::{Game, MAX_MOVES, Move};
use crate::replay::{self, RuleChange};

pub struct PlaySession {
    start: Game,
    pub game: Game,
    pub moves: Vec<Move>,
    /// What the last move did to the rules.
    pub change: RuleChange,
    in_force: Vec<String>,
    /// The moves that a restart threw away, which undo brings back.
    before_restart: Vec<Move>,
}

impl PlaySession {
    pub fn new(start: Game) -> Self {
        Self {
            game: start.clone(),
            in_force: start.rules_in_force(),
            start,
            moves: Vec::new(),
            change: RuleChange::default(),
            before_restart: Vec::new(),
        }
    }

    pub fn play(&mut self, input: Move) {
        if !self.game.outcome().is_over() && self.moves.len() < MAX_MOVES {
            self.moves.push(input);
            self.change =
                replay::play_noting_rules(&mut self.game, input, &mut self.in_force).unwrap_or_default();
        }
    }

    pub fn undo(&mut self) {
        if self.moves.pop().is_none() {
            self.moves = std::mem::take(&mut self.before_restart);
        }
        self.replay();
    }

    pub fn restart(&mut self) {
        if !self.moves.is_empty() {
            self.before_restart = std::mem::take(&mut self.moves);
            self.replay();
        }
    }

    /// Goes on from where these moves lead.
    pub fn resume(&mut self, moves: &[Move]) {
        self.moves = moves.to_vec();
        self.replay();
    }

    /// A turn takes microseconds, so playing from the start is cheaper than keeping every state.
    fn replay(&mut self) {
        self.game = self.start.clone();
        self.game.play_all(&self.moves);
        (self.in_force, self.change) = (self.game.rules_in_force(), RuleChange::default());
    }
}
