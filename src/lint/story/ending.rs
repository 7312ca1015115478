//! Explains a board on which something is YOU, and the level is not won.

use super::narrator::Narrator;
use super::turn::{Cause, rule_text};
use crate::engine::{Effect, Game, Known, ObjectId, Rule, Rulebook};
use crate::text::{escape, phrase};

/// How many players are measured against every goal.
const MAX_PLAYERS: usize = 200;

pub struct Ending {
    pub cause: Cause,
    pub has_goal: bool,
    /// A rule makes a kind WIN that the level has never had, so no other moves would do better.
    pub lacks_object: bool,
}

pub fn goals(game: &mut Game) -> Vec<ObjectId> {
    [Known::Win, Known::End].into_iter().flat_map(|goal| game.things_that_are(goal)).collect()
}

impl Ending {
    pub fn new(narrator: Narrator, game: &mut Game) -> Self {
        let (book, players, goals) = (game.rulebook(), game.things_that_are(Known::You), goals(game));
        let board = &book.board;
        let pairs = players
            .iter()
            .take(MAX_PLAYERS)
            .flat_map(|&player| goals.iter().map(move |&goal| (player, goal)));
        let distance = |&(player, goal): &(ObjectId, ObjectId)| board.cell(player).distance(board.cell(goal));
        if let Some(pair @ (player, goal)) = pairs.min_by_key(distance) {
            let (name, cell) = (narrator.kind(board.kind(player), true), board.cell(player));
            let floating = game.things_that_are(Known::Float);
            let goal_name = narrator.placed(board, goal);
            let text = match distance(&pair) {
                0 if floating.contains(&player) != floating.contains(&goal) => {
                    format!("{name} is on {goal_name}, which is WIN, but only one of them is FLOAT")
                }
                0 => format!("{name} is on {goal_name}, which is WIN, and the win would take one more turn"),
                tiles => {
                    let tiles = phrase::count(tiles as usize, "tile");
                    format!(
                        "{name} stands at {}, {tiles} from {goal_name}, which is WIN",
                        narrator.tile(cell)
                    )
                }
            };
            return Self {
                cause: Cause::new(text, vec![cell, board.cell(goal)]),
                has_goal: true,
                lacks_object: false,
            };
        }

        let (why, lacks_object) = why_no_goal(narrator, &book, !goals.is_empty());
        let place = players
            .first()
            .map(|&player| format!(" where {} stands", narrator.kind(board.kind(player), true)));
        let cells = players.first().map(|&player| board.cell(player)).into_iter().collect();
        let text = format!("nothing is WIN{}: {why}", place.unwrap_or_else(|| " that is also YOU".into()));
        Self { cause: Cause::new(text, cells), has_goal: !goals.is_empty(), lacks_object }
    }
}

fn why_no_goal(narrator: Narrator, book: &Rulebook, has_goal: bool) -> (String, bool) {
    let (board, lexicon) = (&book.board, &book.lexicon);
    let is_goal = |word| lexicon.effect(word) == Effect::Ends;
    let gives = |rule: &&Rule| is_goal(rule.argument.term.word) && !rule.argument.term.negated;
    let Some(rule) = book.rules.iter().filter(gives).min_by_key(|rule| rule.cancelled_by.is_some()) else {
        let word = book.tiles.pieces().iter().find(|piece| is_goal(piece.word));
        let loose =
            word.map(|piece| format!("{} is in no rule that gives it", narrator.placed(board, piece.object)));
        return (loose.unwrap_or_else(|| "the board has no word WIN".into()), false);
    };
    let (text, subject) = (rule_text(book, rule), rule.subject.term);
    let is_named = |(_, kind): (_, &str)| lexicon.noun_for(kind) == Some(subject.word);
    if let Some(by) = rule.cancelled_by {
        (format!("{} cancels {text}", rule_text(book, &book.rules[by])), false)
    } else if subject.negated || !lexicon.is_ordinary(subject.word) || has_goal {
        (format!("{text} does not reach the player"), false)
    } else if board.kinds().any(is_named) {
        (format!("{text} holds for nothing"), false)
    } else {
        let object = escape::name(lexicon.name(subject.word)).to_lowercase();
        (format!("the board has no {object}"), !narrator.start.kinds().any(is_named))
    }
}
