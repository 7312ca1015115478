//! Writes a level of any format as native JSON that spells the same rules with no config.

use foldhash::{HashMap, HashSet};

use super::CompiledLevel;
use super::carried_marks::{CarriedMark, write_with_marks};
use crate::engine::{Dialect, Lexicon, Physics, Role, Word, WordId, word_name};
use crate::format::write::{self, Header};
use crate::settings::Settings;

pub fn to_native(level: &CompiledLevel, settings: &Settings) -> String {
    write_with_marks(level, settings, |marks| with_marks(level, marks))
}

/// Only what play needs: no name, solution, `expect` or marks.
pub fn to_playable(level: &CompiledLevel) -> String {
    let (dialect, physics) = (Some(level.book.lexicon.dialect()), Some(level.puzzle.physics));
    let header = Header { dialect, physics, words: own_words(level), ..Header::default() };
    write::native(&level.book.board, &header, |_| Vec::new())
}

/// The names of the things that a level has besides its board. A sketch cannot hold them.
pub fn beside_the_board(level: &CompiledLevel) -> Vec<&'static str> {
    let notes = &level.notes;
    let has_own_words =
        || (notes.format_words.is_some() || !notes.words.is_empty()) && !own_words(level).is_empty();
    let keys = [
        ("dialect", notes.dialect.is_some_and(|dialect| dialect != Dialect::default())),
        ("words", has_own_words()),
        ("marks", !notes.marks.is_empty()),
        ("physics", notes.physics.unwrap_or(notes.default_physics) != Physics::default()),
        ("solution", !notes.solutions.is_empty()),
        ("expectations", !notes.expect.is_empty()),
    ];
    keys.into_iter().filter_map(|(key, is_there)| is_there.then_some(key)).collect()
}

fn with_marks(level: &CompiledLevel, carried: &[CarriedMark]) -> String {
    let CompiledLevel { book, notes, puzzle, .. } = level;
    let dialect = book.lexicon.dialect();
    let mut marks: HashMap<Option<usize>, Vec<&str>> = HashMap::default();
    for &(object, code) in carried {
        marks.entry(object.map(|object| object.index())).or_default().push(code);
    }
    let allow = marks.remove(&None).unwrap_or_default();

    let header = Header {
        name: notes.name.as_deref(),
        dialect: Some(dialect).filter(|&dialect| dialect != Dialect::default() || notes.dialect.is_some()),
        physics: Some(puzzle.physics)
            .filter(|&physics| physics != Physics::default() || notes.physics.is_some()),
        solutions: &puzzle.solutions,
        expect: &puzzle.expect,
        allow,
        words: own_words(level),
    };
    write::native(&book.board, &header, |index| marks.get(&Some(index)).cloned().unwrap_or_default())
}

/// The words that the level needs, and its dialect does not have built in.
fn own_words(level: &CompiledLevel) -> Vec<Word> {
    let lexicon = &level.book.lexicon;
    let built_in = Lexicon::built_in(lexicon.dialect());
    let words = needed_words(level).into_iter().map(|word| lexicon.definition(word));
    words.filter(|word| !built_in.agrees_with(word)).collect()
}

/// The words on the board and the nouns of its objects. If the board has letters, all words, since letters
/// could spell any of them.
fn needed_words(level: &CompiledLevel) -> Vec<WordId> {
    let (board, lexicon) = (&level.book.board, &level.book.lexicon);
    let named = board.kinds().filter_map(|(_, kind)| {
        word_name(kind).map_or_else(|| lexicon.noun_for(kind), |name| lexicon.get(name))
    });
    let named: HashSet<WordId> = named.collect();
    let has_letters = named.iter().any(|&word| lexicon.role(word) == Role::Letter);
    lexicon.words().filter(|word| has_letters || named.contains(word)).collect()
}
