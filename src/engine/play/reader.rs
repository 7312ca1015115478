//! Keeps the rules in step with the words. Only the lines that changed are read again, and each
//! distinct list of rules is built once.

use std::sync::Arc;

use foldhash::HashMap;

use super::catalog::KindCatalog;
use super::lines::{LineCache, LineWord, Unreadable};
use super::position::{Id, Position};
use super::spot::Spot;
use crate::engine::meaning::{MAX_CLAUSES, Noun, RuleSet, SpelledRule};
use crate::engine::model::{Axis, WordId};

/// Past this many changed tiles, reading every line is quicker than finding the ones they touch.
const MANY_CHANGES: usize = 24;
/// What the reader may remember.
const MEMORY: usize = 4 << 20;

/// One rule where it stands.
#[derive(Clone, Copy, Debug)]
struct PlacedRule {
    /// The first and the last tile of its line.
    line: [Spot; 2],
    /// The sentence's first word, whose age is the rule's.
    first: Id,
    /// The rule's number, doubled, plus one if an object spells its subject.
    rule: u32,
}

impl PlacedRule {
    fn is_down(&self) -> bool {
        self.line[0].x == self.line[1].x
    }

    fn is_touched_by(&self, spot: Spot) -> bool {
        let ([start, end], (across, down)) = (self.line, if self.is_down() { (0, 1) } else { (1, 0) });
        (start.x - across..=end.x + across).contains(&spot.x)
            && (start.y - down..=end.y + down).contains(&spot.y)
    }
}

/// What the words of one position spell. It means something only to the reader that made it.
#[derive(Clone, Debug, Default)]
pub struct ParsedRules {
    standing: Vec<PlacedRule>,
    set: usize,
    /// False where every line must be read again.
    is_current: bool,
}

impl ParsedRules {
    pub fn copy_from(&mut self, other: &ParsedRules) {
        self.standing.clone_from(&other.standing);
        (self.set, self.is_current) = (other.set, other.is_current);
    }

    pub fn forget(&mut self) {
        self.is_current = false;
    }

    #[inline(always)]
    pub fn is_stale(&self, position: &Position) -> bool {
        !self.is_current || !position.respelled.is_empty()
    }
}

#[derive(Clone, Debug)]
pub struct RuleReader {
    lines: LineCache,
    /// Each with its key: its rules in order, and then the late nouns. The first has no rules and no key.
    sets: Vec<(Arc<[u32]>, Arc<RuleSet>)>,
    set_ids: HashMap<Arc<[u32]>, usize>,
    set_bytes: usize,
    starts: Vec<(Axis, Spot)>,
    line: Vec<LineWord>,
    words: Vec<Id>,
    key: Vec<u32>,
    /// Rules that hold whatever the words say, and the texts of rules that never do.
    pins: (Vec<Arc<SpelledRule>>, Vec<String>),
}

impl RuleReader {
    pub fn new(catalog: &KindCatalog) -> Self {
        Self {
            lines: LineCache::default(),
            sets: vec![(Arc::new([u32::MAX]), Arc::new(RuleSet::nothing(&catalog.nouns)))],
            set_ids: HashMap::default(),
            set_bytes: 0,
            starts: Vec::new(),
            line: Vec::new(),
            words: Vec::new(),
            key: Vec::new(),
            pins: Default::default(),
        }
    }

    #[inline(always)]
    pub fn rules(&self, parsed: &ParsedRules) -> &RuleSet {
        &self.sets[parsed.set].1
    }

    /// From here on, a rule stays spelled if it is now, and is never spelled if it is not.
    pub fn pin(&mut self, parsed: &ParsedRules, text: &str) {
        match self.rules(parsed).spelled.iter().find(|(rule, _)| rule.text == text) {
            Some((rule, _)) => self.pins.0.push(rule.clone()),
            None => self.pins.1.push(text.into()),
        }
        self.set_ids.clear();
    }

    pub fn memory(&self) -> usize {
        self.lines.bytes + self.set_bytes
    }

    /// Starts afresh if it remembers too much, and then returns true: all its readings are void but this one.
    pub fn make_room(&mut self, catalog: &KindCatalog, parsed: &mut ParsedRules) -> bool {
        let is_full = self.memory() > MEMORY;
        if is_full {
            let current = self.sets[parsed.set].1.clone();
            *self = Self { pins: std::mem::take(&mut self.pins), ..Self::new(catalog) };
            self.sets[0].1 = current;
            *parsed = ParsedRules::default();
        }
        is_full
    }

    /// Returns a word that makes one of the changed lines doubtful.
    pub fn update(
        &mut self,
        catalog: &KindCatalog,
        position: &mut Position,
        parsed: &mut ParsedRules,
    ) -> Result<Option<WordId>, Unreadable> {
        self.find_changed_lines(catalog, position, parsed);
        position.respelled.clear();
        parsed.is_current = false;
        let mut doubtful = None;
        for index in 0..self.starts.len() {
            doubtful =
                doubtful.or(self.read_line(catalog, position, self.starts[index], &mut parsed.standing)?);
        }
        parsed.standing.sort_by_key(|rule| (rule.first, rule.is_down()));
        self.key.clear();
        self.key.extend(parsed.standing.iter().map(|rule| rule.rule));
        self.key.extend(position.late_nouns.iter().map(|noun| u32::MAX - u32::from(noun.0)));
        if *self.sets[parsed.set].0 != *self.key {
            parsed.set = match self.set_ids.get(&*self.key) {
                Some(&set) => set,
                None => self.build_set(catalog, position, &parsed.standing)?,
            };
        }
        parsed.is_current = true;
        if position.spend(self.key.len()) { Ok(doubtful) } else { Err(Unreadable::OutOfWork) }
    }

    /// Lists where the lines to read start, and drops the rules that stood in them.
    fn find_changed_lines(&mut self, catalog: &KindCatalog, position: &Position, parsed: &mut ParsedRules) {
        let has_word = |spot| words_at(catalog, position, spot).next().is_some();
        self.starts.clear();
        if parsed.is_current && position.respelled.len() <= MANY_CHANGES {
            parsed.standing.retain(|rule| !position.respelled.iter().any(|&spot| rule.is_touched_by(spot)));
            for (&spot, axis) in
                position.respelled.iter().flat_map(|spot| Axis::BOTH.map(|axis| (spot, axis)))
            {
                let (forth, back) = (axis.forward(), axis.forward().opposite());
                let mut start = spot;
                while has_word(start.next(back)) {
                    start = start.next(back);
                }
                self.starts.push((axis, start));
                self.starts.extend((!has_word(spot)).then_some((axis, spot.next(forth))));
            }
        } else {
            parsed.standing.clear();
            for spot in position.all().filter(|&id| position[id].spells()).map(|id| position[id].spot) {
                let starts_line = |&axis: &Axis| !has_word(spot.next(axis.forward().opposite()));
                self.starts.extend(Axis::BOTH.into_iter().filter(starts_line).map(|axis| (axis, spot)));
            }
        }
        self.starts.retain(|&(axis, start)| has_word(start) && has_word(start.next(axis.forward())));
        self.starts.sort_unstable_by_key(|&(axis, start)| (axis as u8, start));
        self.starts.dedup();
    }

    fn read_line(
        &mut self,
        catalog: &KindCatalog,
        position: &Position,
        (axis, start): (Axis, Spot),
        standing: &mut Vec<PlacedRule>,
    ) -> Result<Option<WordId>, Unreadable> {
        self.line.clear();
        self.words.clear();
        let (mut spot, mut end) = (start, start);
        loop {
            self.words.extend(words_at(catalog, position, spot));
            let stack = &mut self.words[self.line.len()..];
            // By age, so that the order of the rules does not depend on when the line was read.
            stack.sort_unstable();
            let Some(&last) = stack.last() else { break };
            self.line.extend(stack.iter().map(|&id| (position[id].kind, id == last)));
            (end, spot) = (spot, spot.next(axis.forward()));
        }
        let (found, doubtful) = self.lines.read(catalog, &self.line, |steps| position.spend(steps))?;
        standing.extend(found.iter().map(|found| PlacedRule {
            line: [start, end],
            first: self.words[found.first as usize],
            rule: 2 * found.rule + u32::from(found.is_by_object),
        }));
        if standing.len() > MAX_CLAUSES { Err(Unreadable::TooManyRules) } else { Ok(doubtful) }
    }

    #[cold]
    fn build_set(
        &mut self,
        catalog: &KindCatalog,
        position: &Position,
        standing: &[PlacedRule],
    ) -> Result<usize, Unreadable> {
        let (kept, barred) = &self.pins;
        let mut spelled: Vec<_> = standing
            .iter()
            .map(|rule| (&self.lines.rules[rule.rule as usize / 2], rule.rule % 2 == 1))
            .filter(|(rule, _)| !barred.contains(&rule.text))
            .collect();
        for rule in kept {
            if spelled.iter().all(|(own, _)| own.text != rule.text) {
                spelled.push((rule, false));
            }
        }
        let ordinary: Vec<Noun> = catalog.ordinary_nouns(&position.late_nouns).collect();
        let set = RuleSet::new(&catalog.lexicon, &catalog.nouns, &spelled, &ordinary)
            .map_err(|_| Unreadable::TooManyRules)?;
        let size = spelled.len() + set.clause_count() + catalog.nouns.count();
        position.spend(100 * size);
        self.set_bytes += 512 + 64 * size;
        let key: Arc<[u32]> = self.key.as_slice().into();
        self.set_ids.insert(key.clone(), self.sets.len());
        self.sets.push((key, Arc::new(set)));
        Ok(self.sets.len() - 1)
    }
}

#[inline(always)]
fn words_at<'a>(
    catalog: &'a KindCatalog,
    position: &'a Position,
    spot: Spot,
) -> impl Iterator<Item = Id> + 'a {
    position
        .at(spot)
        .filter(move |&id| position[id].spells() && catalog.facts(position[id].kind).word.is_some())
}
