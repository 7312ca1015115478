//! Works out which marks and `[[allow]]` entries to add and remove, so that a file passes `check`.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use super::{ConfigChange, FileSettings, NewAllow, name_for};
use crate::analysis::rewrite::{self, needs_mark};
use crate::analysis::{Analysis, Depth, LocatedFinding};
use crate::engine::Cell;
use crate::format::Surroundings;
use crate::lint::Place;
use crate::settings::{Allowance, ConfigLine, Settings};
use crate::text::{Edit, Span};

/// Accepting one finding can uncover or end others, so it takes several rounds.
const MAX_ROUNDS: usize = 10;

/// The `[[allow]]` that silences one finding, for a config in the folder `root`.
pub fn config_entry(
    analysis: &Analysis,
    finding: &LocatedFinding,
    settings: &FileSettings,
    root: &Path,
) -> Result<NewAllow, &'static str> {
    Ok(NewAllow {
        file: name_for(root, &settings.path)?,
        level: finding.level.filter(|_| analysis.is_set),
        code: finding.lint.code,
        cell: finding.cell_to_allow(analysis.level_of(finding)),
    })
}

/// The edits of the config that take a level's entries along when its objects move. `to` is None for a
/// tile that stays. An entry for all the levels of a set stays too, since the others need it.
pub fn moved_allows(
    file: &FileSettings,
    is_alone: bool,
    level: usize,
    to: &dyn Fn(Cell) -> Option<Cell>,
) -> Result<Vec<Edit>, String> {
    let moved = |entry: &Allowance| {
        let from = entry.cell.filter(|_| entry.level.map_or(is_alone, |own| own == level))?;
        Some(ConfigChange::MoveAllow(entry.written_at?.span, to(from).filter(|&cell| cell != from)?))
    };
    let changes: Vec<_> = file.config.allowed(&file.path).iter().filter_map(moved).collect();
    if changes.is_empty() { Ok(Vec::new()) } else { file.config.edits(&changes) }
}

/// What a config must gain and lose.
#[derive(Clone, Default, PartialEq)]
pub struct AllowChanges {
    pub new: BTreeSet<NewAllow>,
    /// The code of each entry that silences nothing, by where it stands.
    pub stale: BTreeMap<Span, &'static str>,
}

/// `check --add-allow`, for one file.
pub struct Acceptor<'a> {
    pub file: &'a FileSettings,
    /// A binary level has no text to analyse again, so it is read again from these.
    pub files: &'a dyn Surroundings,
    /// The folder of the config, which may not exist yet.
    pub root: &'a Path,
    /// Whether a level that can carry new marks gets them.
    pub marks_levels: bool,
    pub only_level: Option<usize>,
    /// Why the config must not gain entries, and why it must not lose any.
    pub no_additions: Option<&'static str>,
    pub no_removals: Option<&'static str>,
}

#[derive(Default)]
pub struct Acceptance {
    /// The file as it will be, under the config as it will be. None if neither changes.
    pub analysis: Option<Analysis>,
    pub entries: AllowChanges,
    /// Why some finding is left.
    pub obstacle: Option<&'static str>,
}

impl Acceptor<'_> {
    pub fn level(&self, start: &Analysis) -> Acceptance {
        let mut result = Acceptance::default();
        let mut settings = self.file.resolve();
        for _ in 0..MAX_ROUNDS {
            let current = result.analysis.as_ref().unwrap_or(start);
            let marked = match self.marks_levels {
                true => rewrite::add_marks(current, &settings),
                false => None,
            };
            let current = marked.as_ref().map_or(current, |marked| &marked.analysis);
            let cleared = rewrite::remove_stale_marks(current, &settings, self.only_level);
            if let Some(changed) = cleared.or(marked) {
                result.analysis = Some(changed.analysis);
            }
            let current = result.analysis.as_ref().unwrap_or(start);
            let entries = self.next_entries(current, &result.entries, &mut result.obstacle);
            if entries == result.entries {
                break;
            }
            settings = self.settings_with(&entries);
            let Some(analysis) = self.analyse_again(current, &settings) else { break };
            (result.entries, result.analysis) = (entries, Some(analysis));
        }
        result
    }

    /// For the config itself: removes its entries for files that are gone, and their findings from `analysis`.
    pub fn config(&self, analysis: &mut Analysis) -> Acceptance {
        let codes: BTreeMap<Span, &str> =
            self.file.config.allowed.values().flatten().filter_map(written).collect();
        let mut result = Acceptance::default();
        analysis.findings.retain(|finding| {
            let entry =
                finding.span.and_then(|span| codes.get_key_value(&span)).filter(|_| needs_mark(finding));
            result.obstacle = result.obstacle.or(entry.and(self.no_removals));
            let entry = entry.filter(|_| self.no_removals.is_none());
            result.entries.stale.extend(entry);
            entry.is_none()
        });
        result
    }

    fn next_entries(
        &self,
        analysis: &Analysis,
        so_far: &AllowChanges,
        obstacle: &mut Option<&'static str>,
    ) -> AllowChanges {
        let is_asked_for = |level: Option<usize>| level.zip(self.only_level).is_none_or(|(a, b)| a == b);
        let allowed = self.file.config.allowed(&self.file.path).iter();
        let in_config: BTreeMap<Span, &str> =
            allowed.filter(|entry| is_asked_for(entry.level)).filter_map(written).collect();
        let proposed: Vec<&NewAllow> = so_far.new.iter().collect();
        // A level whose JSON is broken gets its marks once that is mended.
        let waits = self.marks_levels && !analysis.is_set && analysis.has_syntax_fault;

        let mut entries = so_far.clone();
        for finding in analysis.findings.iter().filter(|finding| is_asked_for(finding.level) && !waits) {
            match finding.place {
                Place::Allowance(span) if span.start() >= UNWRITTEN => {
                    entries.new.remove(proposed[span.start() - UNWRITTEN]);
                }
                _ if !needs_mark(finding) => {}
                Place::Allowance(_) if self.no_removals.is_some() => *obstacle = self.no_removals,
                Place::Allowance(span) => entries.stale.extend(in_config.get_key_value(&span)),
                _ if self.no_additions.is_some() => *obstacle = self.no_additions,
                _ => match config_entry(analysis, finding, self.file, self.root) {
                    Ok(entry) => entries.new.extend([entry]),
                    Err(cause) => *obstacle = Some(cause),
                },
            }
        }
        entries
    }

    fn settings_with(&self, entries: &AllowChanges) -> Settings {
        let mut settings = self.file.resolve();
        settings
            .allowed
            .retain(|entry| written(entry).is_none_or(|(span, _)| !entries.stale.contains_key(&span)));
        settings.allowed.extend(entries.new.iter().zip(UNWRITTEN..).map(|(entry, place)| Allowance {
            code: entry.code,
            level: entry.level,
            cell: entry.cell,
            written_at: Some(ConfigLine { span: Span::at(place), number: 0 }),
        }));
        settings
    }

    fn analyse_again(&self, analysis: &Analysis, settings: &Settings) -> Option<Analysis> {
        if let Some(text) = &analysis.source {
            return Some(Analysis::of_text(text.clone(), settings));
        }
        let loaded =
            settings.format.load(&self.file.path, self.files.read(&self.file.path).ok()??, self.files);
        Some(Analysis::new(loaded.document, loaded.text, settings, Depth::Findings))
    }
}

/// An entry that is not written yet gets an offset from here on, past the end of any config. So the
/// linter can report it as unused too.
const UNWRITTEN: usize = 1 << 31;

fn written(entry: &Allowance) -> Option<(Span, &'static str)> {
    Some((entry.written_at?.span, entry.code))
}
