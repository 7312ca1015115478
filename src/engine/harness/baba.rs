//! A loaded level, which can be changed and played.

use std::fmt;
use std::sync::{Arc, Mutex, PoisonError};

use super::{Facing, Level, Object};
use crate::engine::meaning::Rulebook;
use crate::engine::model::{self, Board, Cell, Dialect, Lexicon, ObjectId, Physics};
use crate::engine::play::{self, Game};
use crate::engine::reading::read;

/// The board spells more than 100,000 rules, so none was built.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TooManyRules;

impl fmt::Display for TooManyRules {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("the board spells more than 100,000 rules")
    }
}

impl std::error::Error for TooManyRules {}

/// One turn's input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Move {
    Right,
    Down,
    Left,
    Up,
    Wait,
}

/// How play stands. After any outcome but `Playing` and `Stuck`, moves change nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// The level goes on.
    Playing,
    /// Nothing is YOU. Waiting may still change that.
    Stuck,
    /// The level is won.
    Won,
    /// LEVEL became something else.
    Transformed,
    /// The level destroyed itself.
    Destroyed,
    /// A rule with this word is in force, and babalint does not play it or does not know it.
    Unplayed(String),
    /// A limit of play was passed.
    Limit,
}

impl Outcome {
    fn of(game: &Game) -> Self {
        match game.outcome() {
            play::Outcome::Playing => Self::Playing,
            play::Outcome::Stuck => Self::Stuck,
            play::Outcome::Won => Self::Won,
            play::Outcome::Transformed => Self::Transformed,
            play::Outcome::Destroyed(_) => Self::Destroyed,
            play::Outcome::Unplayed(word) => Self::Unplayed(game.lexicon().name(word).to_owned()),
            play::Outcome::Limit(_) => Self::Limit,
        }
    }
}

/// A loaded level, which recompiles its rules on every change.
pub struct Baba {
    book: Rulebook,
    /// None until a move is played. A game cannot be shared between threads, and a `Baba` can.
    game: Option<Mutex<Game>>,
}

impl fmt::Debug for Baba {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Baba").field("book", &self.book).finish_non_exhaustive()
    }
}

/// Loads a level.
pub fn new_baba(level: Level) -> Baba {
    let mut board = Board::new(level.width.into(), level.height.into());
    for object in level.objects {
        let id = board.place(&object.kind, Cell::new(object.x, object.y));
        board.turn(id, object.facing.direction());
    }
    Baba { book: read(board, Lexicon::built_in(Dialect::Classic), Physics::Game), game: None }
}

impl Baba {
    /// Adds an object and returns its id, which is its place in [`Baba::objects`] until the next move.
    /// Play starts afresh from the board as it then is.
    pub fn place(&mut self, kind: &str, x: i64, y: i64) -> ObjectId {
        let mut board = std::mem::take(&mut self.book.board);
        let id = board.place(kind, Cell::new(x, y));
        *self = Self { book: read(board, Arc::clone(&self.book.lexicon), Physics::Game), game: None };
        id
    }

    /// Plays one turn, as Baba Is You does. Objects that are off the board leave it for good.
    pub fn play(&mut self, input: Move) -> Outcome {
        let game = self.game.take().map(|game| game.into_inner().unwrap_or_else(PoisonError::into_inner));
        let mut game = game.unwrap_or_else(|| self.start());
        game.set_work_left(Game::WORK);
        game.play(model::Move::ALL[input as usize]);
        let outcome = Outcome::of(&game);
        *self = Self { book: game.rulebook(), game: Some(Mutex::new(game)) };
        outcome
    }

    /// How play stands after the last move, or before the first.
    pub fn outcome(&self) -> Outcome {
        match &self.game {
            Some(game) => Outcome::of(&game.lock().unwrap_or_else(PoisonError::into_inner)),
            None => Outcome::of(&self.start()),
        }
    }

    fn start(&self) -> Game {
        Game::new(&self.book.board, &self.book.lexicon, Physics::Game)
    }

    /// The objects as they stand.
    pub fn objects(&self) -> Vec<Object> {
        let board = &self.book.board;
        let object = |id| {
            let Cell { x, y } = board.cell(id);
            Object { facing: Facing::of(board.facing(id)), ..Object::new(board.kind(id), x, y) }
        };
        board.objects().map(object).collect()
    }

    /// The distinct rules in normal form, sorted, with `TEXT IS PUSH` among them.
    ///
    /// Past the limit on rules this is `TEXT IS PUSH` alone; [`Baba::try_rules`] tells that apart.
    pub fn rules(&self) -> Vec<String> {
        self.book.rule_texts()
    }

    /// [`Baba::rules`], or an error where the board is past the limit on rules.
    pub fn try_rules(&self) -> Result<Vec<String>, TooManyRules> {
        if self.book.overflowed { Err(TooManyRules) } else { Ok(self.rules()) }
    }
}
