//! Explains a board on which something is YOU, and the level is not won.

use super::narrator::Narrator;
use super::turn::{Explanation, rule_text};
use crate::engine::{Flaw, Fragment, Game, Known, ObjectId, Rule, Rulebook};
use crate::text::{escape, phrase};

/// How many players are measured against every goal.
const MAX_PLAYERS: usize = 200;

pub struct FinalBoard {
    pub cause: Explanation,
    pub has_goal: bool,
    /// A rule makes a kind WIN that the level has never had, so no other moves would do better.
    pub lacks_object: bool,
}

pub fn goals(game: &mut Game) -> Vec<ObjectId> {
    Known::GOALS.into_iter().flat_map(|goal| game.things_that_are(goal)).collect()
}

impl FinalBoard {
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
                cause: Explanation::new(text, vec![cell, board.cell(goal)]),
                has_goal: true,
                lacks_object: false,
            };
        }

        let cells = players.first().map(|&player| board.cell(player)).into_iter().collect();
        let (why, lacks_object) = why_nothing_is(Known::Win, narrator, &book);
        // The player may be EMPTY or LEVEL, which stand nowhere.
        let text = match players.first() {
            Some(&player) => {
                format!("nothing is WIN where {} stands: {why}", narrator.kind(board.kind(player), true))
            }
            None if goals.is_empty() => format!("nothing is WIN: {why}"),
            None => "nothing that is YOU touches what is WIN".into(),
        };
        Self { cause: Explanation::new(text, cells), has_goal: !goals.is_empty(), lacks_object }
    }
}

/// Why nothing on a board is YOU, or WIN. Also whether that is for want of an object that the level
/// has never had, nor a spare word to make.
pub fn why_nothing_is(property: Known, narrator: Narrator, book: &Rulebook) -> (String, bool) {
    let (board, lexicon) = (&book.board, &book.lexicon);
    let is_it =
        |word| lexicon.means(word, property) || property == Known::Win && lexicon.means(word, Known::End);
    let gives = |rule: &&Rule| is_it(rule.argument.term.word) && !rule.argument.term.negated;
    let Some(rule) = book.rules.iter().filter(gives).min_by_key(|rule| rule.cancelled_by.is_some()) else {
        let gap_before = |fragment: &Fragment| match fragment.flaw {
            Flaw::Half(gap) if fragment.words.iter().any(|&word| is_it(word)) && board.contains(gap.cell) => {
                let words: Vec<_> =
                    fragment.words.iter().take(8).map(|&word| escape::name(lexicon.name(word))).collect();
                Some(format!("{} lacks a word at {}", words.join(" "), narrator.tile(gap.cell)))
            }
            _ => None,
        };
        let unused = || {
            let word = book.tiles.pieces().iter().find(|piece| is_it(piece.word))?.object;
            let state = if book.is_loose(word) { "is in no rule" } else { "is given to nothing" };
            Some(format!("{} {state}", narrator.placed(board, word)))
        };
        let why = book.fragments.iter().find_map(gap_before).or_else(unused);
        return (why.unwrap_or_else(|| format!("the board has no word {}", property.name())), false);
    };
    let (text, subject) = (rule_text(book, rule), rule.subject.term);
    let is_named = |(_, kind): (_, &str)| lexicon.noun_for(kind) == Some(subject.word);
    if let Some(by) = rule.cancelled_by {
        (format!("{} cancels {text}", rule_text(book, &book.rules[by])), false)
    } else if subject.negated || !lexicon.is_ordinary(subject.word) || board.kinds().any(is_named) {
        (format!("{text} holds for no object"), false)
    } else {
        let object = escape::name(lexicon.name(subject.word)).to_lowercase();
        let has_spare_word = book
            .tiles
            .pieces()
            .iter()
            .filter(|piece| piece.word == subject.word)
            .any(|piece| book.is_loose(piece.object));
        (format!("the board has no {object}"), !has_spare_word && !narrator.start.kinds().any(is_named))
    }
}
