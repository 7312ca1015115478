//! Decides which fragments are worth a finding, and which lint each goes to.

use foldhash::{HashMap, HashSet};

use super::Context;
use crate::engine::{
    Cell, Flaw, Fragment, Gap, Known, ObjectId, Piece, Role, Rule, TrialRule, Wants, WordId,
};

/// How many loose words are weighed for one gap.
const MAX_CANDIDATES: usize = 64;

#[derive(Debug)]
pub enum Verdict {
    Backwards,
    /// Nothing on the board could fill the gap.
    Stuck(Gap),
    Open(Gap, Finishers),
    Malformed,
}

/// What could fill a gap.
#[derive(Debug)]
pub enum Finishers {
    /// Loose words with distinct names, nearest first.
    Words(Vec<ObjectId>),
    /// Something other than a loose word, named for a message.
    Other(&'static str),
}

#[derive(Debug)]
pub struct Swap {
    pub object: ObjectId,
    pub outcome: TrialRule,
}

pub fn swaps(context: &Context) -> Vec<Swap> {
    let Context { book, board, .. } = *context;
    if !context.notes.traits.has_coordinates || !context.is_certain() {
        return Vec::new();
    }
    let backwards = book.fragments.iter().filter(|fragment| fragment.flaw == Flaw::Backwards);
    let explained: HashSet<ObjectId> =
        backwards.flat_map(|fragment| fragment.objects.iter().copied()).collect();
    let mut trials = book.trials();
    let swap = |Piece { word, object }| {
        let target = board.cell(object).swapped();
        let is_free =
            board.contains(target) && book.tiles.at(target).is_empty() && !explained.contains(&object);
        Some(Swap { object, outcome: is_free.then(|| trials.new_rule(word, target, Some(object)))?? })
    };
    let mut swaps: Vec<Swap> = book.loose_words().filter_map(swap).collect();
    // Where either of two words could move to the other, the verb stays, and one finding is enough.
    swaps.sort_by_key(|swap| book.role(swap.object) == Some(Role::Verb));
    let mut staying = HashSet::default();
    swaps.retain(|swap| {
        let moves = !staying.contains(&swap.object);
        staying.extend(swap.outcome.partners.iter().copied().filter(|_| moves));
        moves
    });
    swaps
}

pub fn judge<'a>(context: &Context<'a>) -> Vec<(&'a Fragment, Verdict)> {
    let Context { book, board, doubts, .. } = context;
    if doubts.are_total() {
        return Vec::new();
    }
    let swap_targets: HashSet<Cell> =
        context.swaps.iter().map(|swap| board.cell(swap.object).swapped()).collect();
    let swapped: HashSet<ObjectId> = context.swaps.iter().map(|swap| swap.object).collect();
    let mut pool = None;
    let verdict = |fragment: &'a Fragment| {
        let across = fragment.axis.other();
        let crosses = |&object: &ObjectId| book.serves(object, across) || doubts.would_serve(object, across);
        let crossing = fragment.objects.iter().filter(|object| crosses(object)).count();
        if crossing == fragment.objects.len() || doubts.would_serve(fragment.pivot, fragment.axis) {
            return None;
        }
        let verdict = match fragment.flaw {
            Flaw::Backwards if is_backwards_by_mistake(context, fragment) => Verdict::Backwards,
            _ if fragment.objects.iter().any(|object| swapped.contains(object)) => return None,
            Flaw::Backwards | Flaw::Malformed | Flaw::Dangling if crossing > 0 => return None,
            Flaw::Backwards | Flaw::Malformed | Flaw::Dangling => Verdict::Malformed,
            Flaw::Half(gap) if doubts.may_hold_word(gap.cell) || swap_targets.contains(&gap.cell) => {
                return None;
            }
            Flaw::Half(gap) if !board.contains(gap.cell) && crossing > 0 => return None,
            Flaw::Half(gap) if !board.contains(gap.cell) => Verdict::Stuck(gap),
            Flaw::Half(gap) => {
                match pool.get_or_insert_with(|| Pool::new(context)).finishers(fragment, gap) {
                    Some(finishers) => Verdict::Open(gap, finishers),
                    None => Verdict::Stuck(gap),
                }
            }
        };
        Some((fragment, verdict))
    };
    book.fragments.iter().filter_map(verdict).collect()
}

/// Words that are at work in other rules stand beside this verb by accident. In the game's editor
/// the author sees the board, so there one such word is enough to tell.
fn is_backwards_by_mistake(context: &Context, fragment: &Fragment) -> bool {
    let is_loose = |&object: &ObjectId| context.book.is_loose(object) && !context.doubts.would_mend(object);
    match context.notes.traits.is_drawn {
        true => fragment.objects.iter().all(is_loose),
        false => fragment.objects.first().into_iter().chain(fragment.objects.last()).any(is_loose),
    }
}

/// The loose words of a board, by role and by word.
struct Pool<'c, 'a> {
    context: &'c Context<'a>,
    by_role: [Vec<Piece>; Role::ALL.len()],
    by_word: Option<HashMap<WordId, Vec<Piece>>>,
    other_source: Option<Option<&'static str>>,
}

impl<'c, 'a> Pool<'c, 'a> {
    fn new(context: &'c Context<'a>) -> Self {
        let mut by_role: [Vec<Piece>; Role::ALL.len()] = Default::default();
        for piece in context.book.loose_words() {
            by_role[context.lexicon.role(piece.word) as usize].push(piece);
        }
        Self { context, by_role, by_word: None, other_source: None }
    }

    fn finishers(&mut self, fragment: &Fragment, gap: Gap) -> Option<Finishers> {
        let Context { lexicon, doubts, .. } = self.context;
        let words = self.loose_words_for(fragment, gap);
        if !words.is_empty() {
            Some(Finishers::Words(words))
        } else if self.by_role[Role::Letter as usize].len() >= 2 {
            Some(Finishers::Other("loose letters"))
        } else if doubts.spare_words().iter().any(|&word| gap.wants.accepts(lexicon, word)) {
            Some(Finishers::Other("a word that has an error of its own"))
        } else {
            self.other_source(gap.wants).map(Finishers::Other)
        }
    }

    fn loose_words_for(&mut self, fragment: &Fragment, gap: Gap) -> Vec<ObjectId> {
        let Context { book, board, lexicon, .. } = *self.context;
        let mut by_name = Vec::new();
        if let Wants::ArgumentOf(verb) = gap.wants
            && lexicon.accepted_words(verb).next().is_some()
        {
            let by_word = self.by_word.get_or_insert_with(|| {
                let mut by_word: HashMap<_, Vec<_>> = HashMap::default();
                book.loose_words().for_each(|piece| by_word.entry(piece.word).or_default().push(piece));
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
            beside.filter(|piece| book.is_loose(piece.object) && gap.wants.accepts(lexicon, piece.word));
        let by_role = gap.wants.roles(lexicon).iter().flat_map(|&role| {
            self.by_role[role as usize].iter().copied().filter(is_elsewhere).take(MAX_CANDIDATES)
        });
        let mut pieces: Vec<Piece> = beside.chain(by_name).filter(is_elsewhere).chain(by_role).collect();
        let distance = |piece: &Piece| (board.cell(piece.object).distance(gap.cell), piece.object);
        pieces.sort_unstable_by_key(|piece| (piece.word, distance(piece)));
        pieces.dedup_by_key(|piece| piece.word);
        pieces.sort_unstable_by_key(distance);
        pieces.iter().map(|piece| piece.object).collect()
    }

    /// Some rules make nouns during play: `ROCK IS TEXT`, `BABA WRITE KEY`, `ROCK IS WORD`.
    fn other_source(&mut self, wants: Wants) -> Option<&'static str> {
        let context = self.context;
        let source = *self.other_source.get_or_insert_with(|| {
            let makes_text = |rule: &Rule| {
                context.lexicon.means(rule.verb, Known::Write)
                    || context.lexicon.means(rule.argument.term.word, Known::Text)
            };
            if !context.notes.traits.is_drawn {
                None
            } else if context.has_word(Known::Word) {
                Some("an object that is WORD")
            } else {
                context.book.rules.iter().any(makes_text).then_some("a word that a rule makes")
            }
        });
        source.filter(|_| wants.roles(context.lexicon).contains(&Role::Noun))
    }
}
