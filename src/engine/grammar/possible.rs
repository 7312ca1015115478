//! Finds every rule that words could spell, when each word may stand on any of a set of tiles.
//!
//! It runs the parser's automaton on all tiles at once. It may find more than the parser ever would,
//! since it lets a sentence start anywhere and uses a word in several places. It never finds less.

use foldhash::fast::RandomState;
use indexmap::{IndexMap, IndexSet};

use super::automaton::{Nots, Phase, SentencePart, State, take};
use super::{Claim, Exhausted, ParseBudget, Sentence, Term};
use crate::engine::model::{Axis, Dialect, Direction, Lexicon, Role, TileSet, Trie, WordId};

/// Where a word may stand.
#[derive(Clone)]
pub struct Placement {
    pub word: WordId,
    pub tiles: TileSet,
    /// Rules that use this placement come back marked.
    pub is_marked: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PossibleRule {
    pub claim: Claim,
    pub has_conditions: bool,
    pub is_marked: bool,
}

impl PossibleRule {
    /// In normal form, without its conditions.
    pub fn text(&self, lexicon: &Lexicon) -> String {
        let ((subject, verb, argument), mut text) = (self.claim, String::new());
        [subject, Term::plain(verb), argument].into_iter().for_each(|term| term.write(lexicon, &mut text));
        text
    }
}

pub type PossibleRules = IndexSet<PossibleRule, RandomState>;

/// A sentence that is read up to some tile.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Progress {
    state: State,
    /// The one of its subjects that is followed.
    subject: Option<Term>,
    has_conditions: bool,
    is_marked: bool,
}

/// Adds the rules that could be read along one axis, by sentences that begin on a tile of `starts`.
pub fn add_possible_rules(
    lexicon: &Lexicon,
    placements: &[Placement],
    (axis, starts): (Axis, &TileSet),
    rules: &mut PossibleRules,
    budget: &mut ParseBudget,
) -> Result<(), Exhausted> {
    let way = axis.forward();
    let tokens = tokens(lexicon, placements, way, budget)?;
    let start = Progress { state: State::START, subject: None, has_conditions: false, is_marked: false };
    // For each progress, the tiles on which its next word would begin.
    let mut next_tiles: IndexMap<_, _, RandomState> = [(start, starts.clone())].into_iter().collect();
    let mut pending = std::collections::VecDeque::from([0]);
    while let Some(index) = pending.pop_front() {
        let (from, tiles) = next_tiles.get_index(index).map(|(&from, tiles)| (from, tiles.clone())).unwrap();
        budget.spend(tokens.len() * tiles.cost())?;
        for (token, length) in &tokens {
            let Some(step) = take(lexicon, from.state, token.word).filter(|_| tiles.meets(&token.tiles))
            else {
                continue;
            };
            let term = Term { word: token.word, negated: from.state.nots == Nots::Odd };
            let has_conditions =
                from.has_conditions || matches!(step.part, SentencePart::Prefix | SentencePart::Infix);
            let is_marked = from.is_marked || token.is_marked;
            let passed = Progress { state: step.to, has_conditions, ..from };
            let used = Progress { is_marked, ..passed };
            let successors = match (step.part, step.to.phase, from.subject) {
                (SentencePart::Subject, ..) => {
                    [Some(Progress { subject: Some(term), ..used }), from.subject.map(|_| passed)]
                }
                (SentencePart::Argument, Phase::Argument { taker, .. }, Some(subject)) => {
                    rules.insert(PossibleRule { claim: (subject, taker, term), has_conditions, is_marked });
                    [Some(passed), None]
                }
                _ => [Some(used), None],
            };
            let after = (0..*length).fold(&tiles & &token.tiles, |tiles, _| tiles.shifted(way));
            for progress in successors.into_iter().flatten() {
                budget.spend(4 * tiles.cost())?;
                let entry = next_tiles.entry(progress);
                let index = entry.index();
                if entry.or_insert_with(|| tiles.cleared()).add(&after) && !pending.contains(&index) {
                    pending.push_back(index);
                }
            }
        }
    }
    Ok(())
}

/// The words, whole or spelled in letters: where each may begin, and how many tiles it covers.
fn tokens(
    lexicon: &Lexicon,
    placements: &[Placement],
    way: Direction,
    budget: &mut ParseBudget,
) -> Result<Vec<(Placement, usize)>, Exhausted> {
    let (letters, whole): (Vec<_>, Vec<_>) =
        placements.iter().partition(|placement| lexicon.role(placement.word) == Role::Letter);
    let mut tokens: Vec<_> = whole.into_iter().map(|placement| (placement.clone(), 1)).collect();
    let mut runs = vec![(Trie::<WordId>::ROOT, None::<TileSet>, 0, false)];
    while let Some((node, next_tiles, length, is_marked)) = runs.pop() {
        for letter in &letters {
            budget.spend(letter.tiles.cost() * (1 + length))?;
            let Some(node) = lexicon.spellings().follow(node, lexicon.name(letter.word)) else { continue };
            let last = next_tiles.as_ref().map_or_else(|| letter.tiles.clone(), |next| next & &letter.tiles);
            if !last.is_empty() {
                let is_marked = is_marked || letter.is_marked;
                if let Some(word) = lexicon.spellings().value(node) {
                    let tiles = (0..length).fold(last.clone(), |tiles, _| tiles.shifted(way.opposite()));
                    tokens.push((Placement { word, tiles, is_marked }, length + 1));
                }
                runs.push((node, Some(last.shifted(way)), length + 1, is_marked));
            }
        }
    }
    Ok(tokens)
}

impl Sentence {
    /// Whether the sentence keeps its rules when a word with this role comes to stand right before it,
    /// whatever stands before that word. `may_have_conditions` says whether the board has such words.
    pub fn survives(&self, dialect: Dialect, before: Role, may_have_conditions: bool) -> bool {
        // After a verb or an AND, the game reads on as one sentence, and goes back only to its last noun.
        let starts_anew = dialect == Dialect::Classic
            || self.conditions.is_empty() && self.objects.get(1) == Some(&self.verb);
        match before {
            Role::Noun | Role::Property | Role::Decoration => true,
            Role::Verb => starts_anew,
            Role::And => starts_anew && !may_have_conditions,
            Role::Not | Role::Prefix | Role::Infix | Role::Letter | Role::Operator => false,
        }
    }
}
