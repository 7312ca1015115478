//! Finds the words that runs of letter tiles spell.

use smallvec::{SmallVec, smallvec};

use super::token::WordToken;
use super::{Exhausted, ParseBudget, Piece};
use crate::engine::model::{Lexicon, ObjectId, Role, Trie, WordId};

/// Adds a token for each word spelled from tile `start` on, and for the longest note.
pub fn spell(
    lexicon: &Lexicon,
    (tiles, start): (&[&[Piece]], usize),
    has_notes: bool,
    tokens: &mut Vec<WordToken>,
    budget: &mut ParseBudget,
) -> Result<(), Exhausted> {
    let mut paths: Vec<(u32, SmallVec<[ObjectId; 4]>)> = vec![(Trie::<WordId>::ROOT, smallvec![])];
    let spellings = lexicon.spellings();
    let mut longest_notes = Vec::new();
    for (end, tile) in tiles.iter().enumerate().skip(start) {
        budget.spend(paths.len() * tile.len())?;
        let letters = tile.iter().filter(|piece| lexicon.role(piece.word) == Role::Letter);
        let mut longer = Vec::new();
        for letter in letters {
            for (node, objects) in &paths {
                if let Some(node) = spellings.follow(*node, lexicon.name(letter.word)) {
                    budget.spend(objects.len() / 4)?;
                    let mut objects = objects.clone();
                    objects.push(letter.object);
                    longer.push((node, objects));
                }
            }
        }
        paths = longer;
        if paths.is_empty() {
            break;
        }
        for (node, objects) in &paths {
            let Some(word) = spellings.value(*node) else { continue };
            budget.spend(4)?;
            let token = WordToken { word, start, end: end + 1, objects: objects.clone() };
            if lexicon.role(word) != Role::Letter {
                tokens.extend((end > start).then_some(token));
            } else if has_notes {
                longest_notes.retain(|note: &WordToken| note.end == token.end);
                longest_notes.push(token);
            }
        }
    }
    tokens.append(&mut longest_notes);
    Ok(())
}
