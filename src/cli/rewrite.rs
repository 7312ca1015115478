//! `check --fix`, `--add-allow` and `--diff`: works out the new files, and writes or shows them.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::{Args, ValueEnum};

use super::context::{Context, Inputs};
use super::outcome::{Failure, Outcome};
use super::output;
use super::patch::patch;
use crate::analysis::Analysis;
use crate::analysis::rewrite;
use crate::format::Text;
use crate::project::allowing::{self, ConfigChanges};
use crate::project::config::{self, SettingsFile};
use crate::project::{self, Candidate, describe, paths};
use crate::text::phrase;

#[derive(Args)]
pub struct Rewriting {
    /// Apply the safe fixes
    #[arg(long)]
    fix: bool,
    /// Show what --fix or --add-allow would change, and write nothing
    #[arg(long, conflicts_with = "format")]
    pub diff: bool,
    /// Mark as intended each finding that would fail the check, short of errors
    #[arg(long, value_name = "WHERE", num_args = 0..=1, require_equals = true, default_missing_value = "level")]
    add_allow: Option<AllowIn>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum AllowIn {
    Level,
    Config,
}

pub struct Rewriter<'a> {
    context: &'a Context<'a>,
    fixes: bool,
    marks: Option<AllowIn>,
    is_preview: bool,
    is_stdin: bool,
}

/// What was done to one file, and what is left to do.
#[derive(Default)]
pub struct Changes {
    fixed: usize,
    marked: usize,
    /// A patch, or the new text of standard input.
    output: Vec<u8>,
    error: Option<String>,
    for_config: Option<ConfigChange>,
}

struct ConfigChange {
    path: PathBuf,
    /// None for a config that does not exist yet.
    existing: Option<Arc<SettingsFile>>,
    entries: ConfigChanges,
}

impl<'a> Rewriter<'a> {
    pub fn new(
        arguments: &Rewriting,
        force_exclude: bool,
        context: &'a Context,
        inputs: &Inputs,
    ) -> Result<Self, Failure> {
        if inputs.is_stdin && arguments.add_allow.is_some() {
            return Err("--add-allow needs files; it cannot mark standard input".into());
        }
        if inputs.is_stdin && arguments.fix && force_exclude && !arguments.diff {
            return Err("--fix must print standard input back, so --force-exclude cannot skip it".into());
        }
        let fixes = arguments.fix || arguments.diff && arguments.add_allow.is_none();
        Ok(Self {
            context,
            fixes,
            marks: arguments.add_allow,
            is_preview: arguments.diff,
            is_stdin: inputs.is_stdin,
        })
    }

    pub fn is_active(&self) -> bool {
        self.fixes || self.marks.is_some()
    }

    /// Returns the analysis of the file as it stands afterwards.
    pub fn rewrite(&self, file: &Candidate, original: Analysis) -> (Analysis, Changes) {
        let mut changes = Changes::default();
        if !self.is_active() {
            return (original, changes);
        }
        let settings = file.settings.resolve();
        let fixed = self.fixes.then(|| rewrite::fix(&original, &settings)).flatten();
        let after_fixes = fixed.as_ref().map_or(&original, |fixed| &fixed.analysis);
        let marked = (self.marks == Some(AllowIn::Level))
            .then(|| rewrite::add_marks(after_fixes, &settings))
            .flatten();
        (changes.fixed, changes.marked) =
            (fixed.as_ref().map_or(0, |fixed| fixed.count), marked.as_ref().map_or(0, |marked| marked.count));

        let mut analysis = match marked.or(fixed).map(|rewritten| rewritten.analysis) {
            Some(mut new) => {
                match self.store(&file.shown, &file.settings.path, original.exact_text(), new.text()) {
                    Ok(output) => {
                        changes.output = output;
                        self.context.pick_level(&mut new);
                        new
                    }
                    Err(error) => return (original, Changes { error: Some(error), ..Changes::default() }),
                }
            }
            None if self.is_stdin && !self.is_preview => {
                changes.output = original.exact_text().map(Text::encode).unwrap_or_default();
                original
            }
            None => original,
        };
        if self.marks.is_some() {
            changes.for_config = self.take_for_config(file, &mut analysis);
        }
        (analysis, changes)
    }

    /// Takes out the findings that the config is to allow: those that the level has not marked itself.
    fn take_for_config(&self, file: &Candidate, analysis: &mut Analysis) -> Option<ConfigChange> {
        if self.marks == Some(AllowIn::Level) && !analysis.is_set && analysis.has_syntax_fault {
            return None;
        }
        let existing = file.settings.config.file.clone();
        // A new config must lie above the level, or it would not apply.
        let folder = Some(&*self.context.cwd)
            .filter(|cwd| file.settings.path.starts_with(cwd))
            .or(file.settings.path.parent())?;
        let path = existing
            .as_ref()
            .map_or_else(|| folder.join(config::FILE_NAME), |existing| existing.path.clone());
        let entries = allowing::take_config_changes(analysis, &file.settings, path.parent()?);
        (entries.new.len() + entries.stale.len() > 0).then_some(ConfigChange { path, existing, entries })
    }

    /// Writes a file, or returns what to print in place of that.
    fn store(&self, shown: &Path, path: &Path, old: Option<&Text>, content: &str) -> Result<Vec<u8>, String> {
        let new = old
            .map_or_else(|| Text::new(content.to_owned()), |old| old.with_content(content.to_owned()))
            .encode();
        let old = old.map(Text::encode);
        if self.is_preview {
            return Ok(patch(
                shown,
                &String::from_utf8_lossy(&old.unwrap_or_default()),
                &String::from_utf8_lossy(&new),
            )
            .into_bytes());
        }
        if self.is_stdin {
            return Ok(new);
        }
        let written =
            old.map_or_else(|| project::create(path, &new), |old| project::replace(path, &old, &new));
        written
            .map(|()| Vec::new())
            .map_err(|error| format!("{} was left alone: {}", paths::shown(shown), describe(&error)))
    }

    /// Writes the configs and prints what is to be printed. Returns lines for the summary.
    pub fn finish(&self, files: Vec<Changes>) -> Result<(String, Outcome), Failure> {
        let (mut fixed, mut marked, mut outputs, mut errors) = (0, 0, Vec::new(), Vec::new());
        let mut configs: BTreeMap<PathBuf, ConfigChange> = BTreeMap::new();
        for changes in files {
            (fixed, marked) = (fixed + changes.fixed, marked + changes.marked);
            outputs.push(changes.output);
            errors.extend(changes.error);
            if let Some(mut change) = changes.for_config {
                let entries = std::mem::take(&mut change.entries);
                let all = &mut configs.entry(change.path.clone()).or_insert(change).entries;
                all.new.extend(entries.new);
                all.stale.extend(entries.stale);
            }
        }
        let mut notes = String::new();
        let mut note = |count: usize, verbs: [&str; 2], rest: &str| {
            notes.extend((count > 0).then(|| {
                format!(
                    "{} {}{rest}.\n",
                    verbs[usize::from(self.is_preview)],
                    phrase::count(count, "finding")
                )
            }));
        };
        note(fixed, ["Fixed", "Would fix"], "");
        note(marked, ["Marked", "Would mark"], " as intended");
        for ConfigChange { path, existing, entries } in configs.into_values() {
            let (shown, old) = (
                paths::relative(&self.context.cwd, &path),
                existing.as_ref().and_then(|file| file.text.exact()),
            );
            let content = old.map_or("", |text| &text.content);
            let changes = entries.stale.iter().copied().map(config::ConfigChange::Remove);
            let changes: Vec<_> =
                changes.chain(entries.new.iter().cloned().map(config::ConfigChange::Allow)).collect();
            match config::edit(content, content, &changes)
                .and_then(|new| self.store(&shown, &path, old, &new))
            {
                Ok(output) => {
                    outputs.push(output);
                    note(
                        entries.stale.len(),
                        ["Cleared", "Would clear"],
                        &format!(" by removing stale entries from {}", paths::shown(&shown)),
                    );
                    note(
                        entries.new.len(),
                        ["Marked", "Would mark"],
                        &format!(" as intended in {}", paths::shown(&shown)),
                    );
                }
                Err(error) => errors.push(error),
            }
        }
        output::print_all(outputs)?;
        let outcome = if self.is_preview && !notes.is_empty() { Outcome::Findings } else { Outcome::Clean };
        if self.is_preview && notes.is_empty() {
            notes.push_str("Nothing to change.\n");
        }
        Ok((notes, if errors.is_empty() { outcome } else { Failure(errors).report() }))
    }
}
