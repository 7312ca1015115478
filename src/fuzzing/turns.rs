//! The turn of both physics, and the search that plays it.

use crate::engine::search::{Budget, Goal, Query, Untimed, search};
use crate::engine::{
    Board, Cell, Dialect, Direction, Game, Known, Lexicon, Move, Outcome, Physics, Role, Rulebook, word_kind,
};

const NOUNS: [&str; 3] = ["BABA", "ROCK", "FLAG"];
const KEKE_PROPERTIES: [&str; 9] = ["YOU", "WIN", "STOP", "PUSH", "MOVE", "SINK", "HOT", "MELT", "DEFEAT"];
const MOVES: usize = 8;

/// Any bytes as a small board and some moves.
pub fn turn(bytes: &[u8]) {
    let mut dice = Dice(bytes.iter());
    let (physics, dialect) = match dice.below(8) {
        0 | 1 => (Physics::Keke, Dialect::Classic),
        2 => (Physics::Game, Dialect::Classic),
        _ => (Physics::Game, Dialect::Game),
    };
    let lexicon = Lexicon::built_in(dialect);
    let moves = [(); MOVES].map(|()| dice.pick(&Move::ALL));
    let board = board(&mut dice, &lexicon, physics);

    let [mut game, mut twin] = [(); 2].map(|()| Game::new(&board, &lexicon, physics));
    for (input, other) in moves.into_iter().zip(Move::ALL.into_iter().cycle()) {
        // The twin is always a copy, whose original then goes another way.
        let copy = twin.clone();
        std::mem::replace(&mut twin, copy).play(other);
        assert_eq!(game.play(input), twin.play(input), "{board:?}");
        assert_eq!((seen(&game), game.events()), (seen(&twin), twin.events()), "{board:?}");
        // Keke's reading is its own, and a turn that was cut short has not read its board.
        if physics == Physics::Game && !matches!(game.outcome(), Outcome::Limit(_) | Outcome::Unplayed(_)) {
            let book = game.rulebook();
            // A turn can be won on a board that is too complex to read.
            let whole = Rulebook::with_objects(game.board(), lexicon.clone(), game.word_objects());
            let is_unread = whole.overflowed || !whole.overstacked_lines.is_empty();
            if !is_unread {
                assert_eq!(
                    game.rules(),
                    book.rule_texts(),
                    "{:?} at move {} of {moves:?} on {board:?}",
                    game.outcome(),
                    game.at()
                );
            }
        }
    }

    let budget = Budget { time: None, states: Some(30), memory: 1 << 28 };
    let verdict =
        search(&Query { goal: Goal::Shortest, ..Query::new(&board, &lexicon, physics) }, &budget, &Untimed);
    if let Some(win) = &verdict.win {
        let mut replay = Game::new(&board, &lexicon, physics);
        assert_eq!((replay.play_all(win), replay.at()), (Outcome::Won, win.len()), "{board:?}");
    }
    if verdict.is_proved && game.outcome() == Outcome::Won {
        assert!(verdict.win.is_some_and(|win| win.len() <= game.at()), "{moves:?} win on {board:?}");
    }
}

/// Choices, read from the bytes. Once those run out, each is the first.
pub struct Dice<'a>(pub std::slice::Iter<'a, u8>);

impl Dice<'_> {
    pub fn below(&mut self, bound: usize) -> usize {
        self.0.next().map_or(0, |&byte| usize::from(byte) % bound)
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }
}

/// The special nouns, the properties, the verbs, the infixes and the prefixes that a physics plays.
pub fn played_words(lexicon: &Lexicon, physics: Physics) -> [Vec<&str>; 5] {
    let played = |role: Role| -> Vec<&str> {
        let words = Known::EVERY.iter().filter_map(|&known| lexicon.word_for(known));
        let fitting = words.filter(|&word| lexicon.role(word) == role && lexicon.is_played(word));
        fitting.map(|word| lexicon.name(word)).collect()
    };
    match physics {
        Physics::Keke => [vec![], KEKE_PROPERTIES.to_vec(), vec![], vec![], vec![]],
        _ => [Role::Noun, Role::Property, Role::Verb, Role::Infix, Role::Prefix].map(played),
    }
}

/// Mostly whole sentences and objects, since loose words seldom make a rule.
fn board(dice: &mut Dice, lexicon: &Lexicon, physics: Physics) -> Board {
    let [special, properties, verbs, infixes, prefixes] = played_words(lexicon, physics);
    let nouns = [NOUNS.repeat(4), special].concat();
    let loose =
        [&nouns[..], &properties, &verbs, &infixes, &prefixes, &["IS", "AND", "NOT", "W", "I", "N"]].concat();

    let (width, height) = (5 + dice.below(3), 5 + dice.below(4));
    let mut board = Board::new(width as i64, height as i64);
    let (mut words, mut row) = (vec!["BABA", "IS", "YOU"], 0);
    while dice.0.len() > 0 && board.object_count() < 60 {
        for (word, x) in words.into_iter().zip(0..) {
            board.place(&word_kind(word), Cell::new(x, row));
        }
        for _ in 0..2 {
            let kind = match dice.below(8) {
                0 => word_kind(dice.pick(&loose)),
                choice => NOUNS[choice % 3].to_lowercase(),
            };
            let object =
                board.place(&kind, Cell::new(dice.below(width) as i64, (height - 1 - dice.below(3)) as i64));
            board.turn(object, dice.pick(&Direction::ALL));
        }
        row = (row + 1) % height as i64;
        let [subject, noun] = [(); 2].map(|()| dice.pick(&nouns));
        let property = dice.pick(&properties);
        words = match dice.below(12) {
            0 => vec![subject, "IS", noun],
            1 => vec![subject, "IS", "WIN"],
            2 => vec![subject, "IS", "NOT", dice.pick(&[noun, property])],
            3 => vec!["NOT", subject, "IS", property],
            4 => vec![subject, "IS", property, "AND", dice.pick(&properties)],
            5 | 6 if !verbs.is_empty() => vec![subject, dice.pick(&verbs), noun],
            7 if !infixes.is_empty() => vec![subject, dice.pick(&infixes), noun, "IS", property],
            8 if !prefixes.is_empty() => vec![dice.pick(&prefixes), subject, "IS", property],
            _ => vec![subject, "IS", property],
        };
    }
    board
}

type SeenObject = (String, Cell, Direction);

fn seen(game: &Game) -> (usize, bool, Vec<String>, Vec<SeenObject>) {
    let board = game.board();
    let things = board.objects().map(|id| (board.kind(id).to_owned(), board.cell(id), board.facing(id)));
    (game.at(), game.used_chance(), game.rules(), things.collect())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    proptest! {
        #![proptest_config(ProptestConfig { cases: 400, rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn any_board_plays_the_same_every_time(bytes in prop::collection::vec(any::<u8>(), 30..100)) {
            super::turn(&bytes);
        }
    }
}
