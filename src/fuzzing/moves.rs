//! The notation of moves.

use crate::engine::{MAX_MOVES, MovesError, parse_moves, write_moves};

/// Any bytes as moves: what is read survives being written, plainly or with counts, and an error
/// points at its character.
pub fn moves(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let character_at = |place: usize| text.chars().nth(place - 1).expect("the place lies in the text");
    match parse_moves(&text) {
        Ok(moves) => {
            assert!(moves.len() <= MAX_MOVES);
            let runs = moves.chunk_by(PartialEq::eq).map(|run| format!("{}{}, ", run[0].letter(), run.len()));
            for written in [write_moves(&moves), runs.collect::<String>().to_uppercase()] {
                assert_eq!(parse_moves(&written).as_ref(), Ok(&moves));
            }
        }
        Err(error) => {
            assert!(!error.to_string().contains(char::is_control), "{error:?}");
            match error {
                MovesError::NoMove { character, place } => assert_eq!(character_at(place), character),
                MovesError::NothingToRepeat { place } => assert!(character_at(place).is_ascii_digit()),
                MovesError::TooMany => {
                    assert!(text.len() > MAX_MOVES || text.contains(|digit: char| digit.is_ascii_digit()))
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    proptest! {
        #![proptest_config(ProptestConfig { cases: 500, rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn moves_survive_being_written(text in "([udlrwsUDLRWS ,-][0-9]{0,2}){0,8}(r[0-9]{6,30}|(?s).)?") {
            super::moves(text.as_bytes());
        }
    }
}
