//! Finds what could fill the gap of a half-sentence.

use foldhash::HashMap;

use super::level::LevelView;
use super::repairs::PendingRepairs;
use crate::engine::{Fragment, Gap, Known, ObjectId, Piece, Role, Rule, Wants, WordId};

/// How many words are weighed for one gap.
const MAX_CANDIDATES: usize = 64;

/// What could fill a gap.
#[derive(Debug)]
pub enum Finishers {
    /// Loose words with distinct names, nearest first.
    Words(Vec<ObjectId>),
    /// The same, but they must first leave their rules.
    InRules(Vec<ObjectId>),
    /// Loose words fit, but none can get there.
    OutOfReach,
    /// Something other than a loose word, named for a message.
    Other(&'static str),
}

pub struct GapFillers<'a> {
    level: LevelView<'a>,
    repairs: &'a PendingRepairs,
    loose: WordPool<'a>,
    in_rules: Option<WordPool<'a>>,
    other_source: Option<Option<&'static str>>,
}

impl<'a> GapFillers<'a> {
    pub fn new(level: LevelView<'a>, repairs: &'a PendingRepairs) -> Self {
        let loose =
            WordPool::new(level, move |object| level.book.is_loose(object) && !repairs.is_spoken_for(object));
        Self { level, repairs, loose, in_rules: None, other_source: None }
    }

    pub fn loose_words(
        &mut self,
        fragment: &Fragment,
        gap: Gap,
        can_fill: impl Fn(ObjectId) -> bool,
    ) -> Vec<ObjectId> {
        self.loose.words_for(fragment, gap, can_fill)
    }

    pub fn finishers(
        &mut self,
        fragment: &Fragment,
        gap: Gap,
        can_fill: impl Fn(ObjectId) -> bool,
    ) -> Option<Finishers> {
        let words = self.loose_words(fragment, gap, can_fill);
        if !words.is_empty() {
            Some(Finishers::Words(words))
        } else if self.loose.by_role[Role::Letter as usize].len() >= 2 {
            Some(Finishers::Other("loose letters"))
        } else if self.repairs.spare_words.iter().any(|&word| gap.wants.accepts(self.level.lexicon, word)) {
            Some(Finishers::Other("a word that has an error of its own"))
        } else {
            self.other_source(gap.wants).map(Finishers::Other)
        }
    }

    /// The words that could fill the gap if they left their rules.
    pub fn words_of_rules(
        &mut self,
        fragment: &Fragment,
        gap: Gap,
        can_fill: impl Fn(ObjectId) -> bool,
    ) -> Vec<ObjectId> {
        let level = self.level;
        let in_rules = || WordPool::new(level, move |object| !level.book.is_loose(object));
        self.in_rules.get_or_insert_with(in_rules).words_for(fragment, gap, can_fill)
    }

    /// Some rules make nouns during play: `ROCK IS TEXT`, `BABA WRITE KEY`, `ROCK IS WORD`.
    fn other_source(&mut self, wants: Wants) -> Option<&'static str> {
        let level = self.level;
        let source = *self.other_source.get_or_insert_with(|| {
            let makes_text = |rule: &Rule| {
                level.lexicon.means(rule.verb, Known::Write)
                    || level.lexicon.means(rule.argument.term.word, Known::Text)
            };
            if !level.notes.traits.is_drawn {
                None
            } else if level.has_word(Known::Word) {
                Some("an object that is WORD")
            } else {
                level.book.rules.iter().any(makes_text).then_some("a word that a rule makes")
            }
        });
        source.filter(|_| wants.roles(level.lexicon).contains(&Role::Noun))
    }
}

/// Some of a board's words, by role and by word.
struct WordPool<'a> {
    level: LevelView<'a>,
    holds: Box<dyn Fn(ObjectId) -> bool + 'a>,
    by_role: [Vec<Piece>; Role::ALL.len()],
    by_word: Option<HashMap<WordId, Vec<Piece>>>,
}

impl<'a> WordPool<'a> {
    fn new(level: LevelView<'a>, holds: impl Fn(ObjectId) -> bool + 'a) -> Self {
        let mut by_role: [Vec<Piece>; Role::ALL.len()] = Default::default();
        for &piece in level.book.tiles.pieces().iter().filter(|piece| holds(piece.object)) {
            by_role[level.lexicon.role(piece.word) as usize].push(piece);
        }
        Self { level, holds: Box::new(holds), by_role, by_word: None }
    }

    /// Those that fit a gap, with distinct names, nearest first.
    fn words_for(
        &mut self,
        fragment: &Fragment,
        gap: Gap,
        can_fill: impl Fn(ObjectId) -> bool,
    ) -> Vec<ObjectId> {
        let LevelView { book, board, lexicon, .. } = self.level;
        let mut by_name = Vec::new();
        if let Wants::ArgumentOf(verb) = gap.wants
            && lexicon.accepted_words(verb).next().is_some()
        {
            let by_word = self.by_word.get_or_insert_with(|| {
                let mut by_word: HashMap<_, Vec<_>> = HashMap::default();
                book.tiles
                    .pieces()
                    .iter()
                    .filter(|piece| (self.holds)(piece.object))
                    .for_each(|&piece| by_word.entry(piece.word).or_default().push(piece));
                by_word
            });
            let accepted = lexicon.accepted_words(verb).take(4 * MAX_CANDIDATES);
            by_name.extend(
                accepted.filter_map(|word| by_word.get(&word)).flat_map(|pieces| pieces.iter().take(4)),
            );
        }
        let ends =
            [fragment.objects[0], fragment.objects[fragment.objects.len() - 1]].map(|end| board.cell(end));
        let is_elsewhere = |piece: &Piece| {
            let cell = board.cell(piece.object);
            !((ends[0].x..=ends[1].x).contains(&cell.x) && (ends[0].y..=ends[1].y).contains(&cell.y))
        };
        let beside =
            gap.cell.neighbours().into_iter().flat_map(|cell| book.tiles.at(cell).iter().take(4).copied());
        let beside =
            beside.filter(|piece| (self.holds)(piece.object) && gap.wants.accepts(lexicon, piece.word));
        let by_role = gap.wants.roles(lexicon).iter().flat_map(|&role| {
            self.by_role[role as usize].iter().copied().filter(is_elsewhere).take(MAX_CANDIDATES)
        });
        let mut nearest = HashMap::with_capacity_and_hasher(MAX_CANDIDATES, Default::default());
        for piece in
            beside.chain(by_name).filter(is_elsewhere).chain(by_role).filter(|piece| can_fill(piece.object))
        {
            let place = (board.cell(piece.object).distance(gap.cell), piece.object);
            nearest.entry(piece.word).and_modify(|best| *best = place.min(*best)).or_insert(place);
        }
        let mut places: Vec<_> = nearest.into_values().collect();
        places.sort_unstable();
        places.into_iter().map(|(_, object)| object).collect()
    }
}
