//! Finds what a level can do without. Each thing is taken off the board in turn, and the rest is solved.

use crate::analysis::CompiledLevel;
use crate::analysis::solving::{Searcher, Trace};
use crate::engine::search::{Constraint, Goal};
use crate::engine::{self, Board, Cell, Game, Move, ObjectId, Outcome, Reach, word_name};

/// A level with more things than this has only the first ones tested.
const MAX_PARTS: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub enum PartKind {
    Sentence,
    LooseWord,
    Objects,
}

/// A part of a level without which it is won in the same least number of moves.
#[derive(Clone, Debug)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub struct Spare {
    /// The sentence or the kind. Not escaped.
    pub what: String,
    pub kind: PartKind,
    /// What was taken away. A word that also serves another sentence stays.
    pub objects: Vec<ObjectId>,
    /// In the file's own coordinates.
    pub cells: Vec<Cell>,
    pub is_proved: bool,
}

enum Verdict {
    Needed,
    Spare { is_proved: bool },
    Unknown,
}

/// The spare parts, and the number that could not be judged.
pub fn find(searcher: &mut Searcher, is_shortest: bool) -> (Vec<Spare>, usize) {
    let (parts, mut untested) = parts_of(searcher.level);
    let mut spare = Vec::new();
    for (sharers, part) in (1..=parts.len()).rev().zip(parts) {
        // Most parts are settled at once, so each may take more than its equal share.
        match searcher.share(sharers.div_ceil(2), |searcher| judge(searcher, &part.objects)) {
            Verdict::Needed => {}
            Verdict::Spare { is_proved } => spare.push(Spare { is_proved: is_proved && is_shortest, ..part }),
            Verdict::Unknown => untested += 1,
        }
    }
    (spare, untested)
}

/// The parts to test, and the number of those past the limit.
fn parts_of(level: &CompiledLevel) -> (Vec<Spare>, usize) {
    let (view, book, board) = (level.view(), &level.book, &level.book.board);
    let part = |what: String, kind, objects: Vec<ObjectId>, shown: &[ObjectId]| {
        let cells = shown.iter().map(|&object| view.tile_of(object)).collect();
        Spare { what, kind, objects, cells, is_proved: false }
    };
    let sentences = book.sentences.iter().take(MAX_PARTS).filter_map(|sentence| {
        let is_own = |&word: &ObjectId| {
            word_name(board.kind(word)).is_some() && book.sentences_with(word).count() == 1
        };
        let own = Vec::from_iter(sentence.objects.iter().copied().filter(is_own));
        let mut rules = sentence.rules(0);
        let what = match (rules.next(), rules.next()) {
            (Some(only), None) => sentence.text_of(&only, &book.lexicon),
            _ => Vec::from_iter(sentence.objects.iter().map(|&word| board.name(word))).join(" "),
        };
        (!own.is_empty()).then(|| part(what, PartKind::Sentence, own, &sentence.objects))
    });
    // Scenery is what no word of the level names.
    let is_named = |kind: &str| {
        let noun = book.lexicon.noun_for(kind).filter(|_| word_name(kind).is_none());
        noun.is_some_and(|noun| view.can_spell_any(|word| word == noun))
    };
    let kinds = board.kinds().take(10 * MAX_PARTS).filter(|(_, kind)| is_named(kind)).map(|(id, kind)| {
        let objects = Vec::from_iter(board.objects().filter(|&object| board.kind_id(object) == id));
        part(kind.into(), PartKind::Objects, objects.clone(), &objects)
    });
    let words = book.loose_words().map(|piece| {
        part(board.kind(piece.object).into(), PartKind::LooseWord, vec![piece.object], &[piece.object])
    });
    let mut all = sentences.chain(kinds).chain(words);
    let parts = all.by_ref().take(MAX_PARTS).collect();
    (parts, all.count() + book.sentences.len().saturating_sub(MAX_PARTS))
}

fn judge(searcher: &mut Searcher, removed: &[ObjectId]) -> Verdict {
    let level = searcher.level;
    let Some(length) = searcher.best().map(|best| best.moves.len()).filter(|_| !searcher.is_spent()) else {
        return Verdict::Unknown;
    };
    let board = level.board_to_play().without(removed);
    let length_on = |board: &Board, moves: &[Move]| {
        let mut game = Game::new(board, &level.book.lexicon, level.puzzle.physics);
        (game.play_all(moves) == Outcome::Won).then(|| game.at())
    };
    let known = searcher
        .wins
        .iter()
        .filter_map(|win| length_on(&board, &win.moves[..length.min(win.moves.len())]))
        .min();
    if known.is_some_and(|known| known < length) || known.is_none() && has_no_win(level, &board) {
        return Verdict::Needed;
    }
    let bound = Constraint::FewerMoves(length + usize::from(known.is_none()));
    let goal = if known.is_some() { Goal::Win } else { Goal::Shortest };
    let answer = searcher.search_on(&board, &[], goal, &[bound]);
    match answer.win {
        Some(win) if win.len() == length => Verdict::Spare { is_proved: answer.is_proved },
        // The first search missed this win, so it is not owed to what was taken away.
        Some(win) if length_on(&level.board_to_play(), &win) == Some(win.len()) => {
            searcher.wins.push(Trace::of(level, &win));
            Verdict::Spare { is_proved: false }
        }
        Some(_) => Verdict::Needed,
        None if known.is_some() => Verdict::Spare { is_proved: answer.is_proved },
        None if answer.is_proved => Verdict::Needed,
        None => Verdict::Unknown,
    }
}

fn has_no_win(level: &CompiledLevel, board: &Board) -> bool {
    let book = engine::read(board.clone(), level.book.lexicon.clone(), level.puzzle.physics);
    !Reach::new(&book, board, level.puzzle.physics, Reach::WORK).may_win()
}
