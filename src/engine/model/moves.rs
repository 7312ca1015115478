//! Moves, and their notation: `R4 2u-w` is `rrrruuw`.

use std::fmt;

use super::Direction;
use crate::text::{escape, phrase};

pub const MAX_MOVES: usize = 100_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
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
                write!(
                    f,
                    "the number at character {place} has no move of its own; write r4 for four times right"
                )
            }
            Self::TooMany => {
                write!(f, "there are more moves than the limit of {}", phrase::thousands(MAX_MOVES))
            }
        }
    }
}

/// A count belongs to the letter that it touches. If it touches two or none, it belongs to the one
/// before it. No letter takes two counts, so in `4r2d` the 2 goes to the `d`.
pub fn parse_moves(text: &str) -> Result<Vec<Move>, MovesError> {
    let mut moves = Vec::with_capacity(text.len().min(MAX_MOVES));
    let mut characters = text.chars().zip(1..).peekable();
    // The place of the last letter, while it has no count.
    let mut uncounted = None;
    while let Some((character, place)) = characters.next() {
        let (step, count) = if let Some(digit) = character.to_digit(10) {
            let mut count = digit as usize;
            while let Some((digit, _)) = characters.next_if(|(next, _)| next.is_ascii_digit()) {
                count = (count * 10 + (digit as usize - '0' as usize)).min(MAX_MOVES + 1);
            }
            let touches_last = uncounted == Some(place - 1);
            let next = characters.next_if(|&(next, _)| !touches_last && Move::from_letter(next).is_some());
            let is_last_free = uncounted.take().is_some();
            let step = match next {
                Some((next, _)) => Move::from_letter(next),
                None => moves.pop().filter(|_| is_last_free),
            };
            (step.ok_or(MovesError::NothingToRepeat { place })?, count)
        } else if character.is_whitespace() || matches!(character, ',' | '-') {
            continue;
        } else {
            uncounted = Some(place);
            (Move::from_letter(character).ok_or(MovesError::NoMove { character, place })?, 1)
        };
        if moves.len() + count > MAX_MOVES {
            return Err(MovesError::TooMany);
        }
        moves.resize(moves.len() + count, step);
    }
    Ok(moves)
}

pub fn write_moves(moves: &[Move]) -> String {
    moves.iter().map(|step| step.letter()).collect()
}
