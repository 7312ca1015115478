//! Works out what an unknown, damaged or misplaced object would mend if it were right, so that
//! one mistake gets one finding.

use foldhash::HashSet;

use super::kinds::{Kinds, Misspelling};
use super::level::LevelView;
use crate::engine::{Axis, Cell, Known, ObjectId, Rulebook, Trials, WordId, word_name};

/// Past this many trials, too much is wrong to say anything about sentences.
const MAX_TRIALS: usize = 200_000;

/// An object that is unknown, off the board or unreadable.
#[derive(Clone, Copy)]
pub enum Mistake {
    UnknownWord(ObjectId),
    UnknownObject(ObjectId),
    OffBoard(ObjectId),
    Damaged,
}

/// How a mistake's own finding is reported.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum ReportedAs {
    /// Not at all: it is off or allowed.
    Silenced,
    Minor,
    /// With at least the severity of `half-sentence`.
    Major,
    Error,
}

#[derive(Default)]
pub struct PendingRepairs {
    pub exist: bool,
    pub has_error: bool,
    /// Nothing about the sentences can be trusted.
    pub hide_everything: bool,
    /// Tiles that may be meant to hold a word.
    cells: HashSet<Cell>,
    /// Words that would be in a sentence in that direction.
    mended: HashSet<(ObjectId, Axis)>,
    /// Those of them that are loose because of a major mistake.
    spoken_for: HashSet<ObjectId>,
    /// Words that would be loose, and so free to finish a sentence.
    pub spare_words: Vec<WordId>,
}

impl PendingRepairs {
    pub fn new(level: LevelView, kinds: &Kinds, weigh: &dyn Fn(Mistake) -> ReportedAs) -> Self {
        let LevelView { book, board, lexicon, notes, .. } = level;
        let hide_everything = notes.is_partial || book.overflowed;
        let repairs = PendingRepairs {
            exist: hide_everything || !notes.damaged.is_empty(),
            has_error: hide_everything || !notes.damaged.is_empty(),
            hide_everything,
            ..PendingRepairs::default()
        };
        let mut search = RepairSearch {
            level,
            book,
            trials: book.trials(),
            trials_left: MAX_TRIALS,
            weight: ReportedAs::Minor,
            repairs,
        };

        for (object, unknown) in kinds.unknown_objects(board) {
            search.weight = weigh(if unknown.is_text {
                Mistake::UnknownWord(object)
            } else {
                Mistake::UnknownObject(object)
            });
            search.repairs.has_error |= search.weight == ReportedAs::Error;
            // Scenery that the author has accepted is no mistake, and hides none.
            search.repairs.exist |=
                unknown.is_text || !unknown.words.is_empty() || search.weight != ReportedAs::Silenced;
            let may_be_word = unknown.is_text
                || !unknown.words.is_empty()
                || unknown.cause == Misspelling::Unknown
                    && board.kind(object).chars().any(char::is_uppercase);
            if may_be_word && !search.at(board.cell(object), &unknown.words) {
                search.spare(&unknown.words[..unknown.words.len().min(1)]);
            } else if unknown.cause == Misspelling::LetterCase && !may_be_word {
                // `Rock` may be the word as well as the object.
                search.at(board.cell(object), &unknown.objects);
            }
        }
        for object in board.objects().filter(|&object| !board.contains(board.cell(object))) {
            search.repairs.exist = true;
            search.weight = weigh(Mistake::OffBoard(object));
            search.repairs.has_error |= search.weight == ReportedAs::Error;
            if let Some(word) = book.word(object) {
                search.off_board(word, board.cell(object));
            }
        }
        for damaged in &notes.damaged {
            let kind = damaged.kind.as_deref();
            if kind.is_some_and(|kind| lexicon.noun_for(kind).is_some()) {
                continue;
            }
            search.weight = weigh(Mistake::Damaged);
            let word = kind.and_then(word_name).and_then(|name| lexicon.get(name));
            let is_placed = match (damaged.x, damaged.y) {
                (Some(x), Some(y)) => search.at(Cell::new(x, y), word.as_slice()),
                (x, y) => {
                    search.somewhere(x, y, word.as_slice(), false);
                    false
                }
            };
            if !is_placed {
                search.spare(&search.candidates(word.as_slice()));
            }
        }
        search.repairs
    }

    pub fn may_hold_word(&self, cell: Cell) -> bool {
        self.cells.contains(&cell)
    }

    pub fn would_serve(&self, object: ObjectId, axis: Axis) -> bool {
        self.hide_everything || self.mended.contains(&(object, axis))
    }

    pub fn would_mend(&self, object: ObjectId) -> bool {
        Axis::BOTH.into_iter().any(|axis| self.would_serve(object, axis))
    }

    /// Whether a word is loose only for a mistake that must be mended anyway.
    pub fn is_spoken_for(&self, object: ObjectId) -> bool {
        self.spoken_for.contains(&object)
    }
}

struct RepairSearch<'a> {
    level: LevelView<'a>,
    book: &'a Rulebook,
    trials: Trials<'a>,
    trials_left: usize,
    /// Of the mistake at hand.
    weight: ReportedAs,
    repairs: PendingRepairs,
}

impl RepairSearch<'_> {
    /// With no guess, one word of each kind stands in.
    fn candidates(&self, guesses: &[WordId]) -> Vec<WordId> {
        match guesses {
            [] => [Known::Text, Known::Push, Known::Is, Known::And]
                .into_iter()
                .filter_map(|known| self.book.lexicon.word_for(known))
                .collect(),
            _ => guesses.to_vec(),
        }
    }

    fn spare(&mut self, words: &[WordId]) {
        for word in words {
            if self.repairs.spare_words.len() < 64 && !self.repairs.spare_words.contains(word) {
                self.repairs.spare_words.push(*word);
            }
        }
    }

    /// A word belongs on this very tile. Returns whether it would be in a sentence.
    fn at(&mut self, cell: Cell, guesses: &[WordId]) -> bool {
        self.repairs.cells.insert(cell);
        let has_neighbour = cell.neighbours().into_iter().any(|cell| !self.book.tiles.at(cell).is_empty());
        has_neighbour && (self.mends(cell, guesses) || !guesses.is_empty() && self.mends(cell, &[]))
    }

    /// Tries the likely slips first: just over the edge, x and y swapped, then one of them wrong.
    fn off_board(&mut self, word: WordId, cell: Cell) {
        let board = &self.book.board;
        let x = Some(cell.x).filter(|x| (0..board.width).contains(x));
        let y = Some(cell.y).filter(|y| (0..board.height).contains(y));
        let is_placed = (self.mends(cell, &[word]) | self.mends(self.level.swapped(cell), &[word]))
            || (x.is_some() || y.is_some()) && self.somewhere(x, y, &[word], false)
            || self.somewhere(None, None, &[word], true);
        if !is_placed {
            self.spare(&[word]);
        }
    }

    /// Tries the free tiles beside words, in the column and the row where those are known.
    fn somewhere(&mut self, x: Option<i64>, y: Option<i64>, guesses: &[WordId], first_only: bool) -> bool {
        let book = self.book;
        let mut found = false;
        for cell in book.tiles.stacks().flat_map(|stack| book.board.cell(stack[0].object).neighbours()) {
            if !self.spend() || found && first_only {
                break;
            }
            let fits = x.is_none_or(|x| x == cell.x) && y.is_none_or(|y| y == cell.y);
            found |= fits
                && book.board.contains(cell)
                && book.tiles.at(cell).is_empty()
                && self.mends(cell, guesses);
        }
        found
    }

    fn mends(&mut self, cell: Cell, guesses: &[WordId]) -> bool {
        let mut mends = false;
        for word in self.candidates(guesses) {
            for axis in Axis::BOTH {
                if self.spend() {
                    for partner in self.trials.partners(word, cell, axis) {
                        self.repairs.mended.insert((partner, axis));
                        self.repairs.spoken_for.extend((self.weight >= ReportedAs::Major).then_some(partner));
                        mends = true;
                    }
                }
            }
        }
        if mends {
            self.repairs.cells.insert(cell);
        }
        mends
    }

    fn spend(&mut self) -> bool {
        self.trials_left = self.trials_left.saturating_sub(1);
        self.repairs.hide_everything |= self.trials_left == 0;
        !self.repairs.hide_everything
    }
}
