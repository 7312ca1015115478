//! Code actions: each lint's fixes, "mark as intended", all safe fixes at once, and accepting a shortcut.

use std::sync::Arc;

use super::verdict::{PuzzleId, Searched, place_of_shortcuts};
use crate::analysis::solving::{self, Shortcut};
use crate::analysis::{Analysis, CompiledLevel, LocatedFinding, rewrite};
use crate::config::storing::{self, SolutionEdits};
use crate::config::{self, FileSettings, SettingsFile, marks};
use crate::format::edit::Change;
use crate::format::{cursor, word_list};
use crate::lint::Place;
use crate::text::{self, Edit, Span, cancel, paths, phrase};

/// A selection can hold thousands of findings; only the first ones get actions.
const MAX_FINDINGS: usize = 20;

pub struct Action<'a> {
    pub title: String,
    pub finding: &'a LocatedFinding,
    pub is_preferred: bool,
    /// The config or word list to edit, if not the level's own file.
    pub file: Option<Arc<SettingsFile>>,
    pub edits: Vec<Edit>,
}

pub fn actions<'a>(analysis: &'a Analysis, settings: &FileSettings, range: Span) -> Vec<Action<'a>> {
    let findings = findings_at(analysis, range);
    let fixes = findings.iter().flat_map(|finding| fixes(analysis, settings, finding));
    fixes.chain(findings.iter().filter_map(|finding| mark(analysis, settings, finding))).collect()
}

/// The finding here that a new solution would mend.
pub fn mended_by_search(analysis: &Analysis, range: Span) -> Option<&LocatedFinding> {
    let mut findings = findings_at(analysis, range).into_iter();
    findings.find(|finding| matches!(finding.lint.code, "broken-solution" | "no-solution"))
}

fn findings_at(analysis: &Analysis, range: Span) -> Vec<&LocatedFinding> {
    let is_here = |finding: &&LocatedFinding| {
        let objects = analysis
            .level_of(finding)
            .into_iter()
            .flat_map(|level| finding.objects.iter().filter_map(|&object| level.map.of(object)));
        let reach = |span| {
            if finding.lint.is_about_syntax() { cursor::repair_reach(analysis.text(), span) } else { span }
        };
        finding
            .span
            .map(reach)
            .into_iter()
            .chain(objects.map(|spans| spans.whole))
            .any(|span| span.meets(range))
    };
    analysis.findings.iter().filter(is_here).take(MAX_FINDINGS).collect()
}

fn fixes<'a>(analysis: &Analysis, settings: &FileSettings, finding: &'a LocatedFinding) -> Vec<Action<'a>> {
    cancel::checkpoint();
    let mut actions = Vec::new();
    for (index, fix) in finding.fixes.iter().enumerate() {
        let action = |title, file, edits| Action {
            title,
            finding,
            is_preferred: index == 0 && !matches!(fix.changes[..], [Change::Define(_)]),
            file,
            edits,
        };
        let here = analysis.edits(analysis.level_of(finding), &fix.changes);
        if let ([Change::Define(word)], Some(list)) = (&fix.changes[..], settings.config.word_lists().last())
        {
            let name = list.file.path.file_name().unwrap_or_default().to_string_lossy();
            let edit = word_list::add_word(list.file.text.content(), list.list, word);
            actions.extend(edit.map(|edit| {
                action(format!("{}, in {name}", fix.title), Some(list.file.clone()), vec![edit])
            }));
            actions.extend(here.map(|edits| action(format!("{}, for this level", fix.title), None, edits)));
        } else {
            actions.extend(here.map(|edits| action(fix.title.clone(), None, edits)));
        }
    }
    actions
}

fn mark<'a>(analysis: &Analysis, settings: &FileSettings, finding: &'a LocatedFinding) -> Option<Action<'a>> {
    let level = analysis
        .level_of(finding)
        .filter(|_| !finding.lint.is_about_reading() && !matches!(finding.place, Place::Mark(_)))?;
    let title = format!("Mark this {} as intended", finding.lint.code);
    if level.notes.traits.carries_marks {
        let edits =
            analysis.edits(Some(level), &[Change::Allow(finding.object_to_mark, vec![finding.lint.code])])?;
        return Some(Action { title, finding, is_preferred: false, file: None, edits });
    }
    let Some(file) = settings.config.file.clone() else {
        let edits = analysis.edits(Some(level), &[Change::Allow(None, vec![finding.lint.code])])?;
        return Some(Action {
            title: format!("{title}, for this level"),
            finding,
            is_preferred: false,
            file: None,
            edits,
        });
    };
    if settings.config.no_additions.is_some() {
        return None;
    }
    let entry = marks::config_entry(analysis, finding, settings, &settings.config.root).ok()?;
    let edits = config::edits(&file.text.exact()?.content, &[config::ConfigChange::Allow(entry)]).ok()?;
    Some(Action {
        title: format!("{title}, in {}", paths::CONFIG_NAME),
        finding,
        is_preferred: false,
        file: Some(file),
        edits,
    })
}

/// What `check --fix` would do.
pub fn fix_all(analysis: &Analysis, settings: &FileSettings) -> Option<Vec<Edit>> {
    let fixed = rewrite::fix(analysis, &settings.resolve())?;
    let mut edits = rewrite::safe_fixes(analysis).edits;
    edits.sort();
    let is_one_step =
        fixed.rounds == 1 && edits.windows(2).all(|pair| pair[0].span.end() < pair[1].span.start());
    Some(if is_one_step { edits } else { vec![text::difference(analysis.text(), fixed.analysis.text())] })
}

/// The edits that accept a shortcut into a level's `expect`.
pub struct Accept<'a> {
    pub title: String,
    /// The config, if the `expect` stands there.
    pub file: Option<&'a SettingsFile>,
    pub edits: Vec<Edit>,
}

/// One for each shortcut that is reported within `span`.
pub fn accepts<'a>(
    analysis: &Analysis,
    file: &'a FileSettings,
    searched: &Searched,
    span: Span,
) -> Vec<Accept<'a>> {
    let is_here = |level: &&CompiledLevel| {
        let place = place_of_shortcuts(level);
        place.start() <= span.end() && span.start() <= place.end()
    };
    let Some(level) = analysis.level_at(span.start()).filter(is_here) else { return Vec::new() };
    let accept = |shortcut: &Shortcut| {
        let update = solving::accept(level, &shortcut.moves).ok()?;
        let (file, edits) = match storing::plan(file, analysis, level.index, &update, &file.path).ok()? {
            SolutionEdits::InLevel(edits) => (None, edits),
            SolutionEdits::InConfig { edits, .. } => (Some(file.config.file.as_deref()?), edits),
        };
        let title = format!("Accept the win in {} into expect", phrase::count(shortcut.moves.len(), "move"));
        Some(Accept { title, file, edits })
    };
    let solved = searched.results.get(&PuzzleId::of(level));
    solved.iter().flat_map(|solved| &solved.shortcuts).filter_map(accept).collect()
}
