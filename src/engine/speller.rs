//! Finds the words that runs of letter tiles spell.

use foldhash::HashMap;
use smallvec::{SmallVec, smallvec};

use super::budget::{Budget, Exhausted};
use super::lexer::{Piece, Token};
use super::{Lexicon, ObjectId, Role, WordId};

/// A trie of everything that letters can spell. Node 0 is the root.
#[derive(Debug)]
pub struct Speller {
    children: HashMap<(u32, u8), u32>,
    words: Vec<Option<WordId>>,
}

impl Speller {
    pub fn new(lexicon: &Lexicon) -> Self {
        let notes: foldhash::HashSet<WordId> =
            lexicon.words().flat_map(|word| lexicon.notes_of(word)).collect();
        let whole = lexicon.words().filter(|&word| lexicon.role(word) != Role::Letter);
        let mut speller = Self { children: HashMap::default(), words: vec![None] };
        for word in whole.chain(notes) {
            let mut node = 0;
            for byte in lexicon.name(word).bytes() {
                node = *speller.children.entry((node, byte)).or_insert_with(|| {
                    speller.words.push(None);
                    speller.words.len() as u32 - 1
                });
            }
            speller.words[node as usize] = Some(word);
        }
        speller
    }

    /// Adds a token for each word spelled from tile `start` on, and for the longest note.
    pub fn spell(
        &self,
        lexicon: &Lexicon,
        (tiles, start): (&[&[Piece]], usize),
        has_notes: bool,
        tokens: &mut Vec<Token>,
        budget: &mut Budget,
    ) -> Result<(), Exhausted> {
        let mut paths: Vec<(u32, SmallVec<[ObjectId; 4]>)> = vec![(0, smallvec![])];
        let mut longest_notes = Vec::new();
        for (end, tile) in tiles.iter().enumerate().skip(start) {
            budget.spend(paths.len() * tile.len())?;
            let letters = tile.iter().filter(|piece| lexicon.role(piece.word) == Role::Letter);
            let mut longer = Vec::new();
            for letter in letters {
                for (node, objects) in &paths {
                    if let Some(node) = self.follow(*node, lexicon.name(letter.word)) {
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
                let Some(word) = self.words[*node as usize] else { continue };
                budget.spend(4)?;
                let token = Token { word, start, end: end + 1, objects: objects.clone() };
                if lexicon.role(word) != Role::Letter {
                    tokens.extend((end > start).then_some(token));
                } else if has_notes {
                    longest_notes.retain(|note: &Token| note.end == token.end);
                    longest_notes.push(token);
                }
            }
        }
        tokens.append(&mut longest_notes);
        Ok(())
    }

    fn follow(&self, node: u32, letters: &str) -> Option<u32> {
        letters.bytes().try_fold(node, |node, byte| self.children.get(&(node, byte)).copied())
    }
}
