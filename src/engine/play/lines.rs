//! What lines of words spell. Each distinct line goes through the parser once.

use std::ops::Range;
use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use super::catalog::{Kind, KindCatalog};
use crate::engine::grammar::{Claim, Conditions, MAX_PICKS, ParseBudget, Parser, Piece};
use crate::engine::meaning::{MAX_CLAUSES, Noun, SpelledRule, doubtful_word};
use crate::engine::model::{Axis, ObjectId, Role, WordId};

/// What parsing a word costs, in steps of work.
const WORD_WORK: usize = 100;

/// A word of a line, and whether it is the last on its tile.
pub type LineWord = (Kind, bool);

#[derive(Clone, Copy, Debug)]
pub struct LineRule {
    /// An index into `LineCache::rules`.
    pub rule: u32,
    /// The place in the line of its sentence's first word.
    pub first: u32,
    /// An object that is WORD spells its subject.
    pub is_by_object: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unreadable {
    /// The game gives up on so many stacks.
    TooComplex,
    TooManyRules,
    OutOfWork,
}

/// Where a line's rules are in `LineCache::found`, and a word that makes them doubtful.
type ParsedLine = (Range<usize>, Option<WordId>);

#[derive(Clone, Debug, Default)]
pub struct LineCache {
    pub rules: Vec<Arc<SpelledRule>>,
    rule_ids: HashMap<(Conditions, Claim), u32>,
    found: Vec<LineRule>,
    known: HashMap<Box<[LineWord]>, ParsedLine>,
    /// About how much memory all this takes.
    pub bytes: usize,
}

impl LineCache {
    /// A line's rules, and a word in it that makes them doubtful. `spend` counts work, and says whether any is left.
    #[inline]
    pub fn read(
        &mut self,
        catalog: &KindCatalog,
        line: &[LineWord],
        spend: impl Fn(usize) -> bool,
    ) -> Result<(&[LineRule], Option<WordId>), Unreadable> {
        let (range, doubtful) = match self.known.get(line) {
            Some(known) => known.clone(),
            None => {
                let start = self.found.len();
                let piece = |(&(kind, _), place): (&LineWord, u32)| {
                    Some(Piece { word: catalog.facts(kind).word?, object: ObjectId(place) })
                };
                let pieces: Vec<Piece> = line.iter().zip(0..).filter_map(piece).collect();
                let tiles: Vec<&[Piece]> =
                    pieces.split_inclusive(|piece| line[piece.object.index()].1).collect();
                self.parse(catalog, line, &tiles, &spend)?;
                self.bytes += 96 + 4 * line.len() + 24 * (self.found.len() - start);
                let known = (start..self.found.len(), doubtful_word(&catalog.lexicon, &tiles));
                self.known.insert(line.into(), known.clone());
                known
            }
        };
        Ok((&self.found[range], doubtful))
    }

    /// Play counts a sentence once for each distinct set of its tiles, so stacks are read pick by pick.
    #[cold]
    fn parse(
        &mut self,
        catalog: &KindCatalog,
        line: &[LineWord],
        tiles: &[&[Piece]],
        spend: &dyn Fn(usize) -> bool,
    ) -> Result<(), Unreadable> {
        let picks = tiles.iter().fold(1_usize, |picks, tile| picks.saturating_mul(tile.len()));
        if picks >= MAX_PICKS && catalog.lexicon.dialect().limits_stacks() {
            return Err(Unreadable::TooComplex);
        }
        if !tiles.iter().copied().flatten().any(|piece| Parser::may_hold_verb(&catalog.lexicon, piece)) {
            return Ok(());
        }
        if !spend(picks.saturating_mul(WORD_WORK * tiles.len()).min(1 << 30)) {
            return Err(Unreadable::OutOfWork);
        }
        let mut parser = Parser::new(&catalog.lexicon, catalog.has_notes, ParseBudget::for_board(line.len()));
        // A letter is no word to pick: it lies beside whichever word is picked from its tile.
        let is_letter = |piece: &Piece| catalog.lexicon.role(piece.word) == Role::Letter;
        let words_on = |tile: &[Piece]| tile.iter().filter(|piece| !is_letter(piece)).count().max(1);
        let (mut picked, mut ends) = (Vec::new(), Vec::new());
        for mut pick in 0..tiles.iter().map(|tile| words_on(tile)).product() {
            picked.clear();
            ends.clear();
            for tile in tiles {
                let start = picked.len();
                picked.extend(tile.iter().filter(|piece| !is_letter(piece)).nth(pick % words_on(tile)));
                picked.extend(tile.iter().filter(|piece| is_letter(piece)));
                pick /= words_on(tile);
                ends.push(start..picked.len());
            }
            let line: Vec<&[Piece]> = ends.iter().map(|tile| &picked[tile.clone()]).collect();
            parser.read(Axis::Across, None, &line).map_err(|_| Unreadable::TooManyRules)?;
        }
        let (mut seen, start) = (HashSet::default(), self.found.len());
        for sentence in &parser.sentences {
            for rule in sentence.rules(0) {
                if !spend(WORD_WORK + sentence.objects.len()) {
                    return Err(Unreadable::OutOfWork);
                }
                let id =
                    *self.rule_ids.entry((sentence.conditions.clone(), rule.claim())).or_insert_with(|| {
                        self.rules.push(Arc::new(SpelledRule::new(&catalog.lexicon, sentence, rule)));
                        self.bytes += 400 + 16 * sentence.conditions.all().len();
                        self.rules.len() as u32 - 1
                    });
                if seen.insert((&sentence.objects, id, rule.subject.object, rule.argument.object)) {
                    let is_by_object = catalog.facts(line[rule.subject.object.index()].0).noun != Noun::TEXT;
                    self.found.push(LineRule { rule: id, first: sentence.objects[0].0, is_by_object });
                }
            }
        }
        if self.found.len() - start > MAX_CLAUSES { Err(Unreadable::TooManyRules) } else { Ok(()) }
    }
}
