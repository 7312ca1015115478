//! A quick yes, for the many levels in which the way is plainly open.
//!
//! It follows one player under the rules of the start, past whatever can be pushed aside. That is a small
//! part of what the fixpoint allows, at a fraction of its cost. Its no means only that the fixpoint must be asked.

use smallvec::{SmallVec, smallvec};

use crate::engine::meaning::Rulebook;
use crate::engine::model::{Board, Cell, Direction, Known, ObjectId, TileSet, WordSet};

// These keep it quick on any input, so its work need not be counted. A level of the game fits them.
const MAX_TILES: i64 = 1024;
const MAX_RULES: usize = 64;
const MAX_QUESTIONS: usize = 16;
/// How often it goes round the four directions, and how often it clears the way.
const MAX_ROUNDS: usize = 6;

/// A thing with one of these keeps a player from walking on.
const OBSTACLES: WordSet =
    WordSet::of(&[Known::Stop, Known::Push, Known::Pull, Known::Sink, Known::Defeat, Known::Hot]);

pub struct Glance {
    /// The tiles with no obstacle, or only one that the player can push away.
    floor: TileSet,
    /// The obstacles that can be pushed.
    movable: TileSet,
    /// Where the player can walk.
    region: TileSet,
    goals: TileSet,
    questions: usize,
}

impl Glance {
    /// None for a level with no player, or with a rule that has NOT, a condition, MIMIC or a subject such as TEXT.
    pub fn new(book: &Rulebook) -> Option<Self> {
        let board = &book.board;
        let fits =
            board.width > 0 && board.height > 0 && board.width.saturating_mul(board.height) <= MAX_TILES;
        let properties =
            (fits && book.rules.len() <= MAX_RULES).then(|| properties_by_kind(book)).flatten()?;
        let of = |object| properties[board.kind_id(object).index()];
        let player = board.objects_on_board().find(|&object| of(object).has(Known::You))?;
        let whole = TileSet::full(board.width as usize, board.height as usize);
        let [mut fixed, mut movable, mut region, mut goals] = std::array::from_fn(|_| whole.cleared());
        for object in board.objects_on_board() {
            let (own, cell) = (of(object), board.cell(object));
            if own.has(Known::Push) && !own.has(Known::Stop) {
                movable.insert(cell);
            } else if own.meets(OBSTACLES) {
                fixed.insert(cell);
            }
            if own.meets(WordSet::GOALS) && own.has(Known::Float) == of(player).has(Known::Float) {
                goals.insert(cell);
            }
        }
        region.insert(board.cell(player));
        movable.remove(&fixed);
        let floor = &(&whole - &fixed) - &movable;
        in_rounds(|way| region.spread(way, &floor));
        Some(Self { floor, movable, region, goals, questions: 0 })
    }

    pub fn sees_win(&mut self) -> bool {
        self.sees(|glance| glance.region.meets(&glance.goals))
    }

    /// Whether a word can be pushed to a tile.
    pub fn sees_way(&mut self, board: &Board, word: ObjectId, cell: Cell) -> bool {
        let mut range = self.floor.cleared();
        if board.contains(board.cell(word)) {
            range.insert(board.cell(word));
        }
        self.sees(|glance| {
            let open = &glance.floor | &glance.movable;
            let targets =
                Direction::ALL.map(|way| &(&glance.region.shifted(way) & &open).shifted(way) & &glance.floor);
            in_rounds(|way| !range.contains(cell) && range.spread(way, &targets[way as usize]));
            range.contains(cell)
        })
    }

    /// Clears more of the way until the answer is yes.
    fn sees(&mut self, mut question: impl FnMut(&Self) -> bool) -> bool {
        self.questions += 1;
        self.questions <= MAX_QUESTIONS
            && (question(self) || (0..MAX_ROUNDS).any(|_| self.clear_way() && question(self)))
    }

    /// Takes away each thing that the player can push onto the floor. Returns whether there was one.
    fn clear_way(&mut self) -> bool {
        let mut pushed = self.floor.cleared();
        for way in Direction::ALL {
            pushed.add(&(&self.region.shifted(way) & &self.floor.shifted(way.opposite())));
        }
        let has_cleared = self.floor.add(&(&pushed & &self.movable));
        in_rounds(|way| has_cleared && self.region.spread(way, &self.floor));
        has_cleared
    }
}

/// Takes a step in each direction in turn, for as long as one of them gains something.
fn in_rounds(mut step: impl FnMut(Direction) -> bool) {
    _ = (0..MAX_ROUNDS).all(|_| Direction::ALL.into_iter().fold(false, |gained, way| step(way) | gained));
}

fn properties_by_kind(book: &Rulebook) -> Option<SmallVec<[WordSet; 64]>> {
    let lexicon = &book.lexicon;
    let mut given: SmallVec<[_; 16]> = smallvec![];
    for rule in &book.rules {
        let (subject, argument) = (rule.subject.term, rule.argument.term);
        let is_plain = !subject.negated
            && !argument.negated
            && lexicon.is_ordinary(subject.word)
            && !lexicon.means(rule.verb, Known::Mimic)
            && book.sentences[rule.sentence].conditions.is_empty();
        is_plain.then_some(())?;
        if lexicon.means(rule.verb, Known::Is) {
            given.extend(lexicon.known(argument.word).map(|property| (subject.word, property)));
        }
    }
    let properties = |(kind, name)| match book.tiles.word_of_kind(kind) {
        Some(_) => WordSet::of(&[Known::Push]),
        None => {
            let noun = lexicon.noun_for(name);
            let own = given.iter().filter(|&&(subject, _)| Some(subject) == noun);
            own.fold(WordSet::default(), |all, &(_, property)| all.and(&[property]))
        }
    };
    Some(book.board.kinds().map(properties).collect())
}
