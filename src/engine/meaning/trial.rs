//! Answers "what would this word spell on that tile?" without reading the board again.

use smallvec::SmallVec;

use super::Rulebook;
use crate::engine::grammar::{ParseBudget, Parser, Piece, Rule, Sentence};
use crate::engine::model::{Axis, Cell, ObjectId, WordId};

/// How far a trial looks along a line and into a stack. The bounds keep its cost constant.
const REACH: i64 = 16;
const STACK_DEPTH: usize = 4;

const ON_TRIAL: ObjectId = ObjectId(u32::MAX);

/// A rule that a word would form.
#[derive(Debug)]
pub struct TrialRule {
    pub rule: String,
    /// The other words of its sentence.
    pub partners: Vec<ObjectId>,
}

/// Runs trials on one board, and reuses its memory between them.
pub struct Trials<'a> {
    book: &'a Rulebook,
    parser: Parser<'a>,
}

impl Rulebook {
    pub fn trials(&self) -> Trials<'_> {
        Trials {
            book: self,
            parser: Parser::new(&self.lexicon, self.tiles.has_notes, ParseBudget::for_trial()),
        }
    }
}

impl<'a> Trials<'a> {
    /// A rule that the board lacks, and would have with `word` alone on `cell` and `lifted` gone.
    pub fn new_rule(&mut self, word: WordId, cell: Cell, lifted: Option<ObjectId>) -> Option<TrialRule> {
        self.first_rule(word, cell, lifted, true)
    }

    /// A rule, new or not, that `word` would be part of if it stood alone on `cell`.
    pub fn any_rule(&mut self, word: WordId, cell: Cell) -> Option<TrialRule> {
        self.first_rule(word, cell, None, false)
    }

    fn first_rule(
        &mut self,
        word: WordId,
        cell: Cell,
        lifted: Option<ObjectId>,
        must_be_new: bool,
    ) -> Option<TrialRule> {
        let book = self.book;
        Axis::BOTH.into_iter().find_map(|axis| {
            self.sentences(word, cell, axis, lifted).find_map(|sentence| {
                let is_new = |rule: &_| !book.has_rule(&sentence.conditions, Rule::claim(rule));
                let rule = sentence
                    .rules(0)
                    .find(is_new)
                    .or_else(|| sentence.rules(0).next().filter(|_| !must_be_new))?;
                Some(TrialRule {
                    rule: sentence.text_of(&rule, &book.lexicon),
                    partners: partners(sentence).collect(),
                })
            })
        })
    }

    /// The words that would be in a sentence with `word`, were it on `cell`.
    pub fn partners(&mut self, word: WordId, cell: Cell, axis: Axis) -> impl Iterator<Item = ObjectId> {
        self.sentences(word, cell, axis, None).flat_map(partners)
    }

    fn sentences(
        &mut self,
        word: WordId,
        cell: Cell,
        axis: Axis,
        lifted: Option<ObjectId>,
    ) -> impl Iterator<Item = &Sentence> {
        self.parser.sentences.clear();
        // Most tiles that are tried have too few words beside them to make a sentence.
        let [before, after] =
            [-1, 1].map(|direction| self.side(cell, axis, direction, lifted).take(2).count());
        if before + after >= 2 {
            self.read(Piece { word, object: ON_TRIAL }, cell, axis, lifted);
        }
        self.parser.sentences.iter().filter(move |sentence| {
            sentence.objects.contains(&ON_TRIAL)
                && lifted.is_none_or(|lifted| !sentence.objects.contains(&lifted))
        })
    }

    fn read(&mut self, piece: Piece, cell: Cell, axis: Axis, lifted: Option<ObjectId>) {
        let mut tiles: SmallVec<[&[Piece]; 8]> = self.side(cell, axis, -1, lifted).collect();
        tiles.reverse();
        tiles.push(std::slice::from_ref(&piece));
        tiles.extend(self.side(cell, axis, 1, lifted));
        self.parser.budget = ParseBudget::for_trial();
        if self.parser.read(axis, None, &tiles).is_err() {
            self.parser.sentences.clear();
        }
    }

    /// The unbroken run of words on one side of a tile, nearest first.
    fn side(
        &self,
        cell: Cell,
        axis: Axis,
        direction: i64,
        lifted: Option<ObjectId>,
    ) -> impl Iterator<Item = &'a [Piece]> + use<'a> {
        let tiles = &self.book.tiles;
        (1..REACH + 1)
            .map(move |distance| tiles.at(cell.step(axis, direction * distance)))
            .take_while(move |stack| {
                !stack.is_empty() && !matches!(stack, [only] if Some(only.object) == lifted)
            })
            .map(|stack| &stack[..stack.len().min(STACK_DEPTH)])
    }
}

fn partners(sentence: &Sentence) -> impl Iterator<Item = ObjectId> {
    sentence.objects.iter().copied().filter(|&object| object != ON_TRIAL)
}
