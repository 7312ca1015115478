//! Moves, and their notation: `R4 u2-w` is `rrrruuw`.

use std::fmt;

use super::Direction;
use crate::text::{escape, phrase};

pub const MAX_MOVES: usize = 100_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    Go(Direction),
    Wait,
}

impl Move {
    pub const ALL: [Move; 5] = [
        Move::Go(Direction::Right),
        Move::Go(Direction::Down),
        Move::Go(Direction::Left),
        Move::Go(Direction::Up),
        Move::Wait,
    ];

    /// The move's place in `ALL`.
    pub fn index(self) -> usize {
        self.direction().map_or(4, |direction| direction as usize)
    }

    pub fn direction(self) -> Option<Direction> {
        match self {
            Move::Go(direction) => Some(direction),
            Move::Wait => None,
        }
    }

    pub fn letter(self) -> char {
        ['r', 'd', 'l', 'u', 'w'][self.index()]
    }

    fn from_letter(letter: char) -> Option<Self> {
        match letter.to_ascii_lowercase() {
            's' => Some(Move::Wait),
            letter => Self::ALL.into_iter().find(|known| known.letter() == letter),
        }
    }
}

/// Why a text is no list of moves. Places count characters from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MovesError {
    NoMove { character: char, place: usize },
    NothingToRepeat { place: usize },
    TooMany,
}

impl fmt::Display for MovesError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::NoMove { character, place } => write!(
                f,
                "`{}` at character {place} is no move; the moves are u, d, l, r, and w to wait",
                escape::plain(character.encode_utf8(&mut [0; 4]))
            ),
            Self::NothingToRepeat { place } => {
                write!(f, "the number at character {place} follows no move; write r4 for four times right")
            }
            Self::TooMany => {
                write!(f, "there are more moves than the limit of {}", phrase::thousands(MAX_MOVES))
            }
        }
    }
}

pub fn parse_moves(text: &str) -> Result<Vec<Move>, MovesError> {
    let mut moves = Vec::with_capacity(text.len().min(MAX_MOVES));
    let is_ignored = |character: char| character.is_whitespace() || matches!(character, ',' | '-');
    let mut characters = text.chars().zip(1..).filter(|&(character, _)| !is_ignored(character)).peekable();
    while let Some((character, place)) = characters.next() {
        let step = Move::from_letter(character).ok_or(match character {
            '0'..='9' => MovesError::NothingToRepeat { place },
            _ => MovesError::NoMove { character, place },
        })?;
        let mut count = None;
        while let Some(digit) = characters.peek().and_then(|(digit, _)| digit.to_digit(10)) {
            count = Some((count.unwrap_or(0) * 10 + digit as usize).min(MAX_MOVES + 1));
            characters.next();
        }
        let length = moves.len() + count.unwrap_or(1);
        if length > MAX_MOVES {
            return Err(MovesError::TooMany);
        }
        moves.resize(length, step);
    }
    Ok(moves)
}

pub fn write_moves(moves: &[Move]) -> String {
    moves.iter().map(|step| step.letter()).collect()
}
