//! What the lens and the board say of whether a level can be won.

use std::sync::Arc;

use foldhash::HashMap;
use serde::Serialize;

pub use super::puzzle_id::PuzzleId;
use super::review::Reviews;
use crate::analysis::solving::{self, Shortcut, Solved, Status, Stored};
use crate::analysis::{Analysis, CompiledLevel};
use crate::engine::Move;
use crate::engine::search::Doubt;
use crate::text::{Span, cancel, escape, phrase};

/// What searches have found in one file.
#[derive(Clone, Default)]
pub struct Searched {
    pub results: Arc<HashMap<PuzzleId, Arc<Solved>>>,
    /// Levels without a result are about to get one.
    pub is_running: bool,
    /// The level that a long search is working on.
    pub long_search: Option<PuzzleId>,
    pub reviews: Reviews,
}

impl Searched {
    pub fn record(results: &mut Arc<HashMap<PuzzleId, Arc<Solved>>>, puzzle: PuzzleId, solved: Arc<Solved>) {
        // A short search may end after a longer one of the same level.
        if results.get(&puzzle).is_none_or(|known| known.states <= solved.states) {
            Arc::make_mut(results).insert(puzzle, solved);
        }
    }
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Tone {
    Good,
    Bad,
    Open,
}

pub struct LevelVerdict {
    pub tone: Tone,
    pub text: String,
    /// For a board, which tells the shortcuts below it.
    pub brief: String,
    /// A long search is working on the level.
    pub is_searching: bool,
    /// A win that a search found.
    pub found: Option<Vec<Move>>,
    pub shortcuts: Vec<Shortcut>,
    pub offer: Option<SearchOffer>,
}

/// What asking for a search would do.
pub struct SearchOffer {
    pub title: String,
    /// For a lens, after the verdict.
    pub short: &'static str,
}

/// Whether a search could tell more than the stored solution does.
pub fn wants_search(level: &CompiledLevel) -> bool {
    solving::is_solvable(level) && needs_search(level, &solving::stored(level))
}

fn needs_search(level: &CompiledLevel, stored: &Stored) -> bool {
    !level.puzzle.expect.is_empty() || matches!(stored, Stored::None | Stored::Fails { .. })
}

impl LevelVerdict {
    /// None for a level that is damaged, is a world map, or has no physics.
    pub fn of(level: &CompiledLevel, searched: &Searched) -> Option<Self> {
        let stored = solving::is_solvable(level).then(|| solving::stored(level))?;
        let is_open = needs_search(level, &stored);
        let solved =
            is_open.then(|| searched.results.get(&PuzzleId::of(level))).flatten().map(|solved| &**solved);
        let (mut tone, mut text) = match (&stored, solved) {
            (Stored::Wins { at, used_chance }, _) => {
                (Tone::Good, format!("wins in {}{}", phrase::count(*at, "move"), luck(*used_chance)))
            }
            (Stored::Fails { at, used_chance, .. }, _) => {
                let (tone, luck) = (if *used_chance { Tone::Open } else { Tone::Bad }, luck(*used_chance));
                (
                    tone,
                    format!(
                        "the stored solution fails at move {at}{luck}{}",
                        solved.map(search_remark).unwrap_or_default()
                    ),
                )
            }
            (Stored::Unplayed { .. }, _) => (Tone::Open, stored.trouble()?),
            (Stored::None, Some(solved)) => match solved.status {
                Status::Solved => (Tone::Good, solved.summary()),
                Status::Unwinnable => (Tone::Bad, solved.summary()),
                Status::Undecided | Status::Unplayed => (Tone::Open, solved.summary()),
            },
            (Stored::None, None) if searched.is_running => (Tone::Open, "searching for a win…".into()),
            (Stored::None, None) => (Tone::Open, "no solution is stored".into()),
        };
        let shortcuts = solved.map(|solved| solved.shortcuts.clone()).unwrap_or_default();
        let mut remarks = String::new();
        if solved.is_some_and(Solved::has_sure_shortcut) {
            tone = Tone::Bad;
        }
        // The win may not be what the author asked for, so it is not shown as good news.
        if let Some(unread) = level.notes.unread.first() {
            remarks += &format!("; \"{}\" cannot be read", escape::name(&unread.written));
            tone = if tone == Tone::Good { Tone::Open } else { tone };
        } else if tone == Tone::Good
            && solved.iter().flat_map(|solved| &solved.expectations).any(|it| it.is_idle)
        {
            (tone, remarks) = (Tone::Open, remarks + "; part of \"expect\" checks nothing");
        }
        let is_searching = searched.long_search.is_some_and(|puzzle| puzzle == PuzzleId::of(level));
        if is_searching && stored == Stored::None && tone == Tone::Open {
            (text, remarks) = ("searching for a win, for up to a minute…".into(), String::new());
        } else if is_searching {
            remarks += "; searching for up to a minute…";
        }
        let text = phrase::capitalised(text);
        let (stories, count) = match &shortcuts[..] {
            [] => Default::default(),
            [only] => (format!(", but {}", only.story), ", but has a shortcut".into()),
            [first, others @ ..] => (
                format!(", but {}; {} too", first.story, phrase::count(others.len(), "other shortcut")),
                format!(", but has {} shortcuts", shortcuts.len()),
            ),
        };
        Some(Self {
            tone,
            text: format!("{text}{stories}{remarks}"),
            brief: format!("{text}{count}{remarks}"),
            is_searching,
            found: solved.filter(|solved| solved.is_found).and_then(|solved| solved.win.clone()),
            shortcuts,
            offer: (is_open && !is_searching).then(|| offer(&stored, solved)).flatten(),
        })
    }
}

fn luck(used_chance: bool) -> &'static str {
    if used_chance { solving::BY_CHANCE } else { "" }
}

/// What a search adds to a stored solution that fails.
fn search_remark(solved: &Solved) -> String {
    match &solved.win {
        Some(win) => format!("; a search wins in {}", phrase::count(win.len(), "move")),
        None if solved.status == Status::Unwinnable => format!("; {}", solved.summary()),
        None => String::new(),
    }
}

fn offer(stored: &Stored, solved: Option<&Solved>) -> Option<SearchOffer> {
    let offer = |title: &str, short| Some(SearchOffer { title: title.into(), short });
    let Some(solved) = solved else {
        return match stored {
            Stored::Wins { .. } => offer("Search for a shortcut", "Search for a shortcut"),
            _ => offer("Search for a win, and store it", "Search"),
        };
    };
    let may_have_shortcut =
        solved.expectations.iter().any(|expected| expected.shortcut.is_none() && !expected.is_proved);
    match &solved.win {
        Some(win) if solved.is_worth_storing => offer(
            &format!("Store the solution that the search found, of {}", phrase::count(win.len(), "move")),
            "Store",
        ),
        Some(_) if may_have_shortcut => offer("Search longer for a shortcut", "Search longer for a shortcut"),
        None if solved.doubt == Some(Doubt::Budget) => {
            offer("Search longer for a win, and store it", "Search longer")
        }
        _ => None,
    }
}

/// A fault that only a search can show. Editors list it beside the findings of the lints.
pub struct SearchProblem {
    pub span: Span,
    pub code: &'static str,
    pub message: String,
}

pub fn place_of_shortcuts(level: &CompiledLevel) -> Span {
    level.map.expect.unwrap_or(level.map.anchor)
}

/// The levels that are proved unwinnable, and the shortcuts that need no luck.
pub fn problems(analysis: &Analysis, searched: &Searched) -> Vec<SearchProblem> {
    let is_bad = |solved: &Solved| solved.status == Status::Unwinnable || solved.has_sure_shortcut();
    let mut problems = Vec::new();
    if !searched.results.values().any(|solved| is_bad(solved)) {
        return problems;
    }
    for level in analysis.levels.iter() {
        cancel::checkpoint();
        let Some(solved) = searched.results.get(&PuzzleId::of(level)) else { continue };
        let title = analysis.title_of(level).filter(|_| analysis.is_set);
        let title = title.map_or_else(String::new, |title| title + ": ");
        let mut report =
            |span, code, what| problems.push(SearchProblem { span, code, message: format!("{title}{what}") });
        let mut codes = analysis.findings_in(level).map(|finding| finding.lint.code);
        let says_so_already = |code| matches!(code, "no-win" | "no-you" | "lost-at-start");
        if solved.status == Status::Unwinnable && !codes.any(says_so_already) {
            report(level.map.anchor, "unwinnable", solved.summary());
        }
        for shortcut in solved.shortcuts.iter().filter(|shortcut| !shortcut.used_chance) {
            let what = format!("there is a shortcut: {}", shortcut.summary());
            report(place_of_shortcuts(level), "shortcut", what);
        }
    }
    problems
}
