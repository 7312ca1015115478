//! Changes a file until it settles: `--fix`, `--add-allow` and "fix all" in the editor.

use std::collections::{BTreeMap, BTreeSet};

use super::{Analysis, LocatedFinding};
use crate::format::edit::Change;
use crate::lint::Place;
use crate::settings::{Settings, Severity};
use crate::text::{self, Edit, Span};

/// One fix can uncover the next, as a key's letter case hides its value's quotes.
const MAX_ROUNDS: usize = 100;

pub struct Rewritten {
    pub analysis: Analysis,
    /// How many findings were dealt with.
    pub count: usize,
    pub rounds: usize,
}

/// The edits of one round, and how many findings they deal with.
#[derive(Default)]
pub struct Round {
    pub edits: Vec<Edit>,
    count: usize,
}

impl Round {
    /// Takes each step whole, or leaves it for the next round if it touches an earlier one.
    fn of(steps: impl Iterator<Item = (usize, Vec<Edit>)>) -> Self {
        let (mut round, mut taken) = (Self::default(), BTreeSet::<Span>::new());
        for (count, edits) in steps {
            let is_free = |edit: &Edit| {
                taken
                    .range(..=Span::at(edit.span.end()))
                    .next_back()
                    .is_none_or(|before| before.end() <= edit.span.start() && *before != edit.span)
            };
            if edits.iter().all(is_free) {
                taken.extend(edits.iter().map(|edit| edit.span));
                round.edits.extend(edits);
                round.count += count;
            }
        }
        round
    }
}

pub fn safe_fixes(analysis: &Analysis) -> Round {
    Round::of(analysis.findings.iter().filter_map(|finding| Some((1, analysis.safe_edits(finding)?))))
}

/// Applies the safe fixes. None if there is nothing to do.
pub fn fix(analysis: &Analysis, settings: &Settings) -> Option<Rewritten> {
    settle(analysis, settings, safe_fixes)
}

/// Marks, in a native level, each finding that `needs_mark`. None if there is nothing to do.
pub fn add_marks(analysis: &Analysis, settings: &Settings) -> Option<Rewritten> {
    settle(analysis, settings, |analysis| {
        let Some(level) = analysis.levels.first().filter(|_| can_carry_marks(analysis)) else {
            return Round::default();
        };
        let mut codes: BTreeMap<_, Vec<_>> = BTreeMap::new();
        let mut removals = Vec::new();
        for finding in analysis.findings_in(level).filter(|finding| needs_mark(finding)) {
            match finding.place {
                // A mark on a stale mark would be silly; the stale one goes instead, and first.
                Place::Mark(index) => {
                    removals.push((1, vec![Edit::delete(level.notes.marks[index].removal)]))
                }
                _ => codes.entry(finding.object_to_mark()).or_default().push(finding.lint.code),
            }
        }
        let marks = codes.into_iter().filter_map(|(object, codes)| {
            let distinct = BTreeSet::from_iter(codes.iter().copied()).into_iter().collect();
            Some((codes.len(), analysis.edits(Some(level), &[Change::Allow(object, distinct)])?))
        });
        if removals.is_empty() { Round::of(marks) } else { Round::of(removals.into_iter()) }
    })
}

fn can_carry_marks(analysis: &Analysis) -> bool {
    analysis.exact_text().is_some()
        && !analysis.has_syntax_fault
        && analysis.levels.iter().all(|level| level.notes.traits.carries_marks)
}

/// Whether a finding is short of an error, and would fail the run.
pub fn needs_mark(finding: &LocatedFinding) -> bool {
    finding.fails && finding.severity < Severity::Error
}

fn settle(start: &Analysis, settings: &Settings, round: impl Fn(&Analysis) -> Round) -> Option<Rewritten> {
    let mut result: Option<Rewritten> = None;
    for rounds in 1..=MAX_ROUNDS {
        let current = result.as_ref().map_or(start, |result| &result.analysis);
        let Round { count, edits } = round(current);
        let Some(source) = current.exact_text().filter(|_| !edits.is_empty()) else { break };
        let next = Analysis::of_text(source.with_content(text::apply(&source.content, edits)), settings);
        if next.text() == current.text() || next.has_syntax_fault && !current.has_syntax_fault {
            break;
        }
        result = Some(Rewritten {
            analysis: next,
            count: count + result.map_or(0, |result| result.count),
            rounds,
        });
    }
    result
}
