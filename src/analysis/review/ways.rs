//! Finds the wins that differ in idea: in the changes of rule that they depend on.

use crate::analysis::CompiledLevel;
use crate::analysis::solving::{Expectation, Hunt, Requirement, Searcher, Trace, hunt};
use crate::engine::search::{Constraint, Goal};
use crate::engine::{Expect, Known, Move, Outcome, WordId};

const MAX_WAYS: usize = 8;
/// How many rules are tried as the heart of a further way.
const MAX_PROBES: usize = 6;

#[derive(Clone, Debug)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub struct Way {
    pub moves: Vec<Move>,
    pub used_chance: bool,
    /// The table of `expect` that lets it pass. Its `forms` and `breaks` are the rules that it depends on.
    pub expect: Expect,
    /// Whether the level's `expect` lets it pass. None if there is none.
    pub is_expected: Option<bool>,
    /// "breaks WALL IS STOP at move 4", in the order of play. Safe to print.
    pub deeds: Vec<String>,
}

/// Adds wins of further ways to the searcher's. Returns whether it is proved that every win takes one of the ways.
pub fn search(searcher: &mut Searcher) -> bool {
    let level = searcher.level;
    let ideas =
        |searcher: &Searcher| Vec::from_iter(distinct(searcher).iter().map(|win| win.idea(level).to_vec()));
    let is_complete = loop {
        let ways = Requirement(ideas(searcher));
        if ways.0.len() >= MAX_WAYS || ways.0.iter().any(Vec::is_empty) {
            break false;
        }
        // The probes get what this leaves.
        match hunt(searcher, &ways) {
            Hunt::Found if ideas(searcher) != ways.0 => {}
            result => break result == Hunt::Proved,
        }
    };
    probe(searcher, &ideas(searcher).concat());
    is_complete
}

/// A win can do all that a known way does and still be another idea, if it has another player or goal. So each
/// rule that would give it one is tried, a new goal on a board that lacks the old ones.
fn probe(searcher: &mut Searcher, known: &[Expectation]) {
    let level = searcher.level;
    let Some((bounds, mut start)) =
        (!searcher.is_spent()).then(|| level.bounds().zip(level.game())).flatten()
    else {
        return;
    };
    let is_new =
        |rule: &String| is_pivotal(level, rule) && !known.contains(&Expectation::Forms(rule.clone()));
    let rules = Vec::from_iter(bounds.can_form(&level.book).into_iter().filter(is_new).take(MAX_PROBES));
    let (whole, goals) = (start.board(), start.things_that_are(Known::Win));
    let goalless = whole.without(&goals);
    for (sharers, rule) in (1..=rules.len()).rev().zip(rules) {
        let board =
            if argument_of(level, &rule).is_some_and(|word| level.book.lexicon.means(word, Known::You)) {
                &whole
            } else {
                &goalless
            };
        let answer = searcher.share(sharers, |searcher| {
            searcher.search_on(board, &[], Goal::Win, &[Constraint::OnceInForce(rule)])
        });
        let win = answer.win.filter(|moves| start.clone().play_all(moves) == Outcome::Won);
        searcher.wins.extend(win.map(|moves| Trace::of(level, &moves)));
    }
}

/// The last word of a rule of three, unless it is the first too.
fn argument_of(level: &CompiledLevel, rule: &str) -> Option<WordId> {
    let [subject, _, argument] = Vec::from_iter(rule.split(' '))[..] else { return None };
    level.book.lexicon.get(argument).filter(|_| subject != argument)
}

/// Whether a rule makes a player or a goal.
fn is_pivotal(level: &CompiledLevel, rule: &str) -> bool {
    let (book, lexicon) = (&level.book, &level.book.lexicon);
    let is_goal = |word| Known::GOALS.into_iter().any(|goal| lexicon.means(word, goal));
    argument_of(level, rule).is_some_and(|word| {
        let names_goal = || {
            book.rules.iter().any(|rule| rule.subject.term.word == word && is_goal(rule.argument.term.word))
        };
        is_goal(word) || lexicon.means(word, Known::You) || names_goal()
    })
}

/// The best win of each way, the best first. A win that only adds to the idea of a better one is the same way,
/// unless it is the author's, or what it adds is pivotal.
fn distinct<'a>(searcher: &'a Searcher) -> Vec<&'a Trace> {
    let (level, mut wins) = (searcher.level, Vec::from_iter(&searcher.wins));
    wins.sort_by_key(|win| win.rank());
    let mut ways: Vec<&Trace> = Vec::new();
    for win in wins {
        let (idea, is_stored) =
            (win.idea(level), level.puzzle.solutions.iter().any(|moves| moves.starts_with(&win.moves)));
        let sets_apart = |deed: &Expectation| {
            is_stored || matches!(deed, Expectation::Forms(rule) if is_pivotal(level, rule))
        };
        let is_same = |better: &&Trace| {
            let other = better.idea(level);
            other.iter().all(|deed| idea.contains(deed))
                && !idea.iter().any(|deed| !other.contains(deed) && sets_apart(deed))
        };
        if !ways.iter().any(is_same) {
            ways.push(win);
        }
    }
    ways
}

pub fn is_expected(level: &CompiledLevel, win: &Trace) -> Option<bool> {
    let requirements = Requirement::all_of(&level.puzzle.expect);
    (!requirements.is_empty()).then(|| requirements.iter().all(|it| win.way_in(it).is_some()))
}

pub fn list(searcher: &Searcher) -> Vec<Way> {
    let level = searcher.level;
    let way = |win: &Trace| Way {
        moves: win.moves.clone(),
        used_chance: win.used_chance,
        expect: win.as_way(level),
        is_expected: is_expected(level, win),
        deeds: win.idea(level).iter().map(|deed| win.dated(deed)).collect(),
    };
    distinct(searcher).into_iter().map(way).collect()
}
