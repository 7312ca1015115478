//! The `[[allow]]` entries that a config must gain and lose for a file to pass.

use std::collections::BTreeSet;
use std::path::Path;

use super::config::NewAllow;
use super::{FileSettings, paths};
use crate::analysis::rewrite::needs_mark;
use crate::analysis::{Analysis, LocatedFinding};
use crate::lint::Place;
use crate::settings::Allowance;
use crate::text::Span;

/// The `[[allow]]` that silences one finding, for a config in the folder `root`.
pub fn config_entry(
    analysis: &Analysis,
    finding: &LocatedFinding,
    settings: &FileSettings,
    root: &Path,
) -> NewAllow {
    NewAllow {
        file: paths::with_slashes(&paths::relative(root, &settings.path)),
        level: finding.level.filter(|_| analysis.is_set),
        code: finding.lint.code,
        cell: finding.cell_to_allow(analysis.level_of(finding)),
    }
}

/// What a config must gain and lose for a file to pass.
#[derive(Default)]
pub struct ConfigChanges {
    pub new: BTreeSet<NewAllow>,
    /// Where the entries that silence nothing stand.
    pub stale: BTreeSet<Span>,
}

/// Takes the findings that `needs_mark` out of an analysis, and says how the config deals with them.
pub fn take_config_changes(analysis: &mut Analysis, settings: &FileSettings, root: &Path) -> ConfigChanges {
    let mut changes = ConfigChanges::default();
    let mut note = |analysis: &Analysis| {
        for finding in analysis.findings.iter().filter(|finding| needs_mark(finding)) {
            match finding.place {
                Place::Allowance(span) => changes.stale.extend([span]),
                _ => changes.new.extend([config_entry(analysis, finding, settings, root)]),
            }
        }
    };
    note(analysis);
    let is_one_level = !analysis.is_set && analysis.levels.len() == 1;
    // Accepted scenery stops hiding other findings, which then need their entries too.
    if let Some(source) = analysis
        .source
        .clone()
        .filter(|_| is_one_level && analysis.findings.iter().any(|finding| needs_mark(finding)))
    {
        let accepted =
            analysis.findings.iter().filter(|finding| needs_mark(finding) && finding.object().is_some());
        let allowed = accepted.map(|finding| Allowance {
            code: finding.lint.code,
            level: None,
            cell: finding.cell_to_allow(analysis.level_of(finding)),
            written_at: None,
        });
        let mut resolved = settings.resolve();
        resolved.allowed.extend(allowed);
        *analysis = Analysis::of_text(source, &resolved);
        note(analysis);
    }
    analysis.findings.retain(|finding| !needs_mark(finding));
    changes
}
