//! A board together with everything that its words spell.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use foldhash::{HashMap, HashSet};

use super::implications::{Implications, mark_cancelled, may_imply};
use crate::engine::grammar::{
    Claim, Conditions, Exhausted, Fragment, MAX_PICKS, OverstackedLine, ParseBudget, Parser, Piece, Rule,
    Sentence, WordTiles,
};
use crate::engine::model::{Axis, Board, Lexicon, ObjectId, Role, WordId};

#[derive(Debug)]
pub struct Rulebook {
    pub board: Board,
    pub lexicon: Arc<Lexicon>,
    pub tiles: WordTiles,
    /// Ordered by the first tile of their lines.
    pub sentences: Vec<Sentence>,
    /// Ordered by sentence. A rule spelled twice is here twice; the base rule is not here.
    pub rules: Vec<Rule>,
    pub fragments: Vec<Fragment>,
    pub overstacked_lines: Vec<OverstackedLine>,
    /// The board spells too much, so it has no sentences, rules or fragments here.
    pub overflowed: bool,
    /// The objects that are WORD. Only those in a sentence count as words here.
    pub word_objects: Vec<ObjectId>,
    spelling_objects: Vec<ObjectId>,
    /// For each object, whether it is in a sentence across and down.
    serves: Vec<[bool; 2]>,
    distinct: OnceLock<HashSet<(Conditions, Claim)>>,
}

impl Rulebook {
    pub fn compile(board: Board, lexicon: Arc<Lexicon>) -> Self {
        Self::with_objects(board, lexicon, Vec::new())
    }

    /// Reads a board on which these objects, in the order of their ids, also stand for their nouns.
    pub fn with_objects(board: Board, lexicon: Arc<Lexicon>, objects: Vec<ObjectId>) -> Self {
        let mut book = Self {
            tiles: WordTiles::new(&board, &lexicon, &objects),
            word_objects: Vec::new(),
            spelling_objects: objects,
            serves: vec![[false; 2]; board.object_count()],
            board,
            lexicon,
            sentences: Vec::new(),
            rules: Vec::new(),
            fragments: Vec::new(),
            overstacked_lines: Vec::new(),
            overflowed: false,
            distinct: OnceLock::new(),
        };
        book.overflowed = book.read().is_err();
        book.note_who_serves();
        book
    }

    fn read(&mut self) -> Result<(), Exhausted> {
        let budget = ParseBudget::for_board(self.tiles.pieces().len());
        let mut parser = Parser::new(&self.lexicon, self.tiles.has_notes, budget);
        parser.sentences.reserve(self.tiles.pieces().len().min(48) / 3);
        let mut outcome = Ok(());
        self.tiles.each_line(|axis, origin, tiles, picks| {
            if picks >= MAX_PICKS && self.lexicon.dialect().limits_stacks() {
                let tallest = tiles.iter().map(|tile| tile.len()).max().unwrap_or(0).min(2);
                let stacks = tiles.iter().filter(|tile| tile.len() >= tallest).map(|tile| tile[0].object);
                self.overstacked_lines.push(OverstackedLine { axis, stacks: stacks.collect() });
            }
            outcome = outcome.and_then(|()| parser.read(axis, Some(origin), tiles));
        });
        outcome?;
        let sentences = parser.sentences;
        let mut rules = Vec::with_capacity(sentences.iter().map(Sentence::rule_count).sum());
        rules.extend(sentences.iter().enumerate().flat_map(|(index, sentence)| sentence.rules(index)));
        mark_cancelled(&self.lexicon, &sentences, &mut rules)?;
        (self.sentences, self.rules, self.fragments) = (sentences, rules, parser.fragments);
        Ok(())
    }

    fn note_who_serves(&mut self) {
        for sentence in &self.sentences {
            for object in &sentence.objects {
                self.serves[object.index()][sentence.axis as usize] = true;
            }
        }
        for object in self.board.objects().take_while(|_| self.tiles.has_repeats) {
            if let Some(twin) = self.piece_for(object).filter(|piece| piece.object != object) {
                self.serves[object.index()] = self.serves[twin.object.index()];
            }
        }
    }

    /// The piece for a word tile. Copies of one word on one tile share a piece.
    pub fn piece_for(&self, object: ObjectId) -> Option<Piece> {
        let word = self.word(object)?;
        let stack = self.tiles.at(self.board.cell(object));
        stack.binary_search_by_key(&word, |piece| piece.word).ok().map(|index| stack[index])
    }

    /// The known word that an object is.
    pub fn word(&self, object: ObjectId) -> Option<WordId> {
        self.tiles.word_of_kind(self.board.kind_id(object)).or_else(|| {
            self.spelling_objects.binary_search(&object).ok()?;
            self.lexicon.noun_for(self.board.kind(object))
        })
    }

    pub fn role(&self, object: ObjectId) -> Option<Role> {
        self.word(object).map(|word| self.lexicon.role(word))
    }

    pub fn serves(&self, object: ObjectId, axis: Axis) -> bool {
        self.serves[object.index()][axis as usize]
    }

    /// Whether a word is in no rule, across or down.
    pub fn is_loose(&self, object: ObjectId) -> bool {
        self.serves[object.index()] == [false; 2]
    }

    pub fn loose_words(&self) -> impl Iterator<Item = Piece> {
        self.tiles.pieces().iter().copied().filter(|piece| self.is_loose(piece.object))
    }

    /// The indices of the sentences that an object is part of.
    pub fn sentences_with(&self, object: ObjectId) -> impl Iterator<Item = usize> {
        let object = self.piece_for(object).map_or(object, |piece| piece.object);
        (0..self.sentences.len()).filter(move |&index| self.sentences[index].objects.contains(&object))
    }

    /// The indices in `rules` of one sentence's rules.
    pub fn rules_of(&self, sentence: usize) -> Range<usize> {
        let start = self.rules.partition_point(|rule| rule.sentence < sentence);
        start..start + self.sentences[sentence].rule_count()
    }

    pub fn text(&self, rule: &Rule) -> String {
        self.sentences[rule.sentence].text_of(rule, &self.lexicon)
    }

    /// The distinct rules in normal form, sorted, the base rule among them.
    pub fn rule_texts(&self) -> Vec<String> {
        let base = self.lexicon.dialect().base_rule().map(str::to_owned);
        sorted(self.rules.iter().map(|rule| self.text(rule)).chain(base))
    }

    /// The part of `rule_texts` that is spelled but overruled.
    pub fn cancelled_texts(&self) -> Vec<String> {
        sorted(self.rules.iter().filter(|rule| rule.cancelled_by.is_some()).map(|rule| self.text(rule)))
    }

    /// Each rule that repeats an earlier one on other tiles, with that one.
    pub fn repeated_rules(&self) -> Vec<(&Rule, &Rule)> {
        let mut first_of = HashMap::with_capacity_and_hasher(self.rules.len().min(256), Default::default());
        let tiles = |rule: &Rule| [rule.subject, rule.argument].map(|placed| self.board.cell(placed.object));
        let pairs = self.rules.iter().map(|rule| {
            let key = (&self.sentences[rule.sentence].conditions, rule.claim());
            (rule, *first_of.entry(key).or_insert(rule))
        });
        pairs.filter(|(rule, first)| tiles(rule) != tiles(first)).collect()
    }

    pub(super) fn has_rule(&self, conditions: &Conditions, claim: Claim) -> bool {
        let key = |rule: &Rule| (self.sentences[rule.sentence].conditions.clone(), rule.claim());
        self.distinct
            .get_or_init(|| self.rules.iter().map(key).collect())
            .contains(&(conditions.clone(), claim))
    }

    /// Whether some rule says more than it spells, as `ALL IS YOU` does.
    pub fn implies_rules(&self) -> bool {
        self.rules.iter().any(|rule| may_imply(rule, &self.lexicon))
    }

    /// What the rules in effect say of each noun.
    pub fn implications(&self) -> Implications<'_> {
        let words = self
            .board
            .kinds()
            .filter_map(|(id, kind)| self.tiles.word_of_kind(id).or_else(|| self.lexicon.noun_for(kind)));
        Implications::new(&self.lexicon, &self.sentences, &self.rules, words)
    }
}

fn sorted(texts: impl Iterator<Item = String>) -> Vec<String> {
    let mut texts: Vec<String> = texts.collect();
    texts.sort_unstable();
    texts.dedup();
    texts
}
