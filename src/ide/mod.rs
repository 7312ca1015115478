//! What an editor shows and offers, one feature to a file. Start at `hints.rs`, or at `board` for the board.
//! Each feature takes an `Analysis` and returns plain types with byte spans, which `lsp` converts.

pub mod actions;
pub mod board;
pub mod completion;
pub mod hints;
pub mod hover;
pub mod lenses;
pub mod outline;
pub mod pack;
pub mod patch;
pub mod permanence;
pub mod puzzle_id;
pub mod ranges;
pub mod rename;
pub mod review;
pub mod search;
mod sentence;
pub mod verdict;

use crate::analysis::{Analysis, CompiledLevel};
use crate::engine::ObjectId;
use crate::text::Span;

/// The object under a cursor.
fn object_at(analysis: &Analysis, offset: usize) -> Option<(&CompiledLevel, ObjectId)> {
    let level = analysis.level_at(offset)?;
    Some((level, level.map.object_at(offset)?))
}

/// The words of every sentence that the word under the cursor is in, and whether each is that word.
pub fn sentence_words(analysis: &Analysis, offset: usize) -> Vec<(Span, bool)> {
    let Some((level, object)) = object_at(analysis, offset) else { return Vec::new() };
    let book = &level.book;
    let whole = book.sentences_with(object).flat_map(|index| &book.sentences[index].objects);
    let half =
        book.fragments.iter().filter(|fragment| book.is_loose(object) && fragment.objects.contains(&object));
    let mut words: Vec<ObjectId> =
        whole.chain(half.flat_map(|fragment| &fragment.objects)).copied().collect();
    words.sort_unstable();
    words.dedup();
    words.into_iter().filter_map(|word| Some((level.map.of(word)?.kind, word == object))).collect()
}
