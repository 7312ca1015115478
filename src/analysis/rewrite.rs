//! Edits a file in rounds until nothing more changes: `--fix`, `--add-allow` and "fix all" in the editor.

use std::collections::{BTreeMap, BTreeSet};

use super::{Analysis, LocatedFinding};
use crate::format::edit::Change;
use crate::lint::{self, Place};
use crate::settings::{Settings, Severity};
use crate::text::{self, Edit, Span};

/// One fix can uncover the next: once `"X"` is renamed to `"x"`, its value may turn out to be wrong too.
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
    /// Each step is a count of findings and their edits. A step that overlaps an earlier one waits for the
    /// next round.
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
    settle(analysis, settings, &safe_fixes)
}

/// As `fix`, but if `only` names a level of a set, the other levels stay as they are.
pub fn fix_level(analysis: &Analysis, settings: &Settings, only: Option<usize>) -> Option<Rewritten> {
    let Some(only) = only else { return fix(analysis, settings) };
    // Analyse the text again: `analysis` may have dropped the other levels, and their spans are needed.
    settle(&Analysis::of_text(analysis.source.clone()?, settings), settings, &|analysis| {
        let is_in_other_level = |edit: &Edit| {
            analysis.level_at(edit.span.start()).is_some_and(|level| {
                level.index != only
                    && (level.map.whole.start() + 1..level.map.whole.end()).contains(&edit.span.start())
            })
        };
        let own = analysis.findings.iter().filter(|finding| finding.level.is_none_or(|level| level == only));
        let steps = own.filter_map(|finding| analysis.safe_edits(finding));
        Round::of(steps.filter(|edits| !edits.iter().any(is_in_other_level)).map(|edits| (1, edits)))
    })
}

/// Adds a mark for each finding that `needs_mark`, if the level can hold marks. None if there is nothing to
/// do.
pub fn add_marks(analysis: &Analysis, settings: &Settings) -> Option<Rewritten> {
    settle(analysis, settings, &|analysis| {
        let Some(level) = analysis.levels.first().filter(|_| can_carry_marks(analysis)) else {
            return Round::default();
        };
        let removals = stale_marks(analysis, None);
        if !removals.edits.is_empty() {
            return removals;
        }
        let mut codes: BTreeMap<_, BTreeSet<_>> = BTreeMap::new();
        // A finding on a mark gets no mark itself, since that `allow` list may belong to the author's
        // engine.
        let is_markable =
            |finding: &&LocatedFinding| needs_mark(finding) && !matches!(finding.place, Place::Mark(_));
        for finding in analysis.findings_in(level).filter(is_markable) {
            codes.entry(finding.object_to_mark).or_default().insert(finding.lint.code);
        }
        Round::of(codes.into_iter().filter_map(|(object, codes)| {
            Some((codes.len(), analysis.edits(Some(level), &[Change::Allow(object, Vec::from_iter(codes))])?))
        }))
    })
}

/// Removes the marks that would fail the run by being stale. None if there is nothing to do.
pub fn remove_stale_marks(
    analysis: &Analysis,
    settings: &Settings,
    only: Option<usize>,
) -> Option<Rewritten> {
    settle(analysis, settings, &|analysis| stale_marks(analysis, only))
}

/// Only lint codes are removed. Any other entry of an `allow` list may belong to the author's engine.
fn stale_marks(analysis: &Analysis, only: Option<usize>) -> Round {
    let removal = |finding: &LocatedFinding| {
        let Place::Mark(index) = finding.place else { return None };
        let level = analysis.level_of(finding).filter(|level| only.is_none_or(|only| only == level.index))?;
        let mark = &level.notes.marks[index];
        lint::by_code(&mark.code).map(|_| (1, vec![Edit::delete(mark.removal)]))
    };
    Round::of(
        analysis
            .findings
            .iter()
            .filter(|finding| needs_mark(finding) && !analysis.has_syntax_fault)
            .filter_map(removal),
    )
}

fn can_carry_marks(analysis: &Analysis) -> bool {
    analysis.exact_text().is_some()
        && !analysis.has_syntax_fault
        && analysis.levels.iter().all(|level| level.notes.traits.carries_marks)
}

/// Whether a finding would fail the run, but is not an error. Errors are never marked as intended.
pub fn needs_mark(finding: &LocatedFinding) -> bool {
    finding.fails && finding.severity < Severity::Error
}

fn settle(start: &Analysis, settings: &Settings, round: &dyn Fn(&Analysis) -> Round) -> Option<Rewritten> {
    let mut result: Option<Rewritten> = None;
    for rounds in 1..=MAX_ROUNDS {
        text::cancel::checkpoint();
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
