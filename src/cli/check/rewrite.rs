//! `check --fix`, `--add-allow` and `--diff`: works out the new files, and writes or shows them.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::{Args, ValueEnum};

use super::patch::patch;
use super::summary::RewriteSummary;
use crate::analysis::intent::Intent;
use crate::analysis::{Analysis, rewrite};
use crate::cli::context::{Context, Inputs};
use crate::cli::outcome::{CommandError, ExitStatus};
use crate::cli::output;
use crate::cli::stdin;
use crate::config::marks::{Acceptance, Acceptor, AllowChanges};
use crate::config::{Config, ConfigChange};
use crate::format::Decoded;
use crate::project::write::FileDraft;
use crate::project::{Around, Disk};
use crate::project::{Candidate, paths};
use crate::text::escape;

#[derive(Args)]
pub struct RewriteFlags {
    /// Apply the safe fixes
    #[arg(long)]
    fix: bool,
    /// Only show what --fix or --add-allow would change
    #[arg(long, conflicts_with = "format")]
    pub diff: bool,
    /// Mark each failing warning or info as intended, by default in its level
    #[arg(long, value_name = "WHERE", num_args = 0..=1, require_equals = true, default_missing_value = "level")]
    add_allow: Option<AllowIn>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum AllowIn {
    Level,
    Config,
}

impl RewriteFlags {
    /// To be called once the check has ended, however it did.
    pub fn give_back_input(&self, is_stdin: bool) -> Result<(), String> {
        if is_stdin && self.fix && !self.diff { stdin::give_back() } else { Ok(()) }
    }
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
pub struct FileRewrite {
    done: RewriteSummary,
    patch: String,
    warnings: Vec<String>,
    errors: Vec<String>,
    /// By the path of the config, which may not exist yet.
    for_configs: BTreeMap<PathBuf, (Arc<Config>, AllowChanges)>,
}

impl<'a> Rewriter<'a> {
    pub fn new(
        arguments: &RewriteFlags,
        force_exclude: bool,
        context: &'a Context,
        inputs: &Inputs,
    ) -> Result<Self, CommandError> {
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
    pub fn rewrite(&self, file: &Candidate, mut original: Analysis) -> (Analysis, FileRewrite) {
        let mut changes = FileRewrite::default();
        if !self.is_active() {
            return (original, changes);
        }
        if file.settings.config.file.as_ref().is_some_and(|config| config.path == file.settings.path) {
            self.accept(file, &mut changes, &mut |accepting| accepting.config(&mut original));
            return (original, changes);
        }
        match self.rewrite_level(file, &original, &mut changes) {
            Ok(Some(mut analysis)) => {
                self.context.pick_level(&mut analysis);
                (analysis, changes)
            }
            Ok(None) => (original, changes),
            Err(cause) => (
                original,
                FileRewrite { errors: vec![left_alone(&file.shown, &cause)], ..FileRewrite::default() },
            ),
        }
    }

    fn rewrite_level(
        &self,
        file: &Candidate,
        original: &Analysis,
        changes: &mut FileRewrite,
    ) -> Result<Option<Analysis>, String> {
        let (settings, only) = (file.settings.resolve(), self.context.reading.level);
        let mut draft = None;
        let mut revise = |analysis: &Analysis, intent| {
            let text = original.exact_text().ok_or("it cannot be written back as it was")?;
            let mut next = draft.take().unwrap_or_else(|| FileDraft::of_level(&file.settings.path, text));
            next.revise(&*settings.format, analysis.text(), intent).map(|()| draft = Some(next))
        };

        let mut result = None;
        if let Some(fixed) = self.fixes.then(|| rewrite::fix_level(original, &settings, only)).flatten() {
            match revise(&fixed.analysis, Intent::Fixes(only)) {
                Ok(()) => (changes.done.fixed, result) = (fixed.count, Some(fixed.analysis)),
                // What is left is reported as a finding, which is no failure of the run.
                Err(cause) => changes.warnings.push(left_alone(&file.shown, &cause)),
            }
        }
        let current = result.as_ref().unwrap_or(original);
        if let Some(accepted) = self.accept(file, changes, &mut |accepting| accepting.level(current)) {
            if accepted.text() != current.text() {
                revise(&accepted, Intent::Marks)?;
                changes.done.compare_marks(&file.shown, current, &accepted);
            }
            result = Some(accepted);
        }
        if let Some(draft) = draft {
            changes.patch = self.deliver(&file.shown, &draft)?;
        }
        Ok(result)
    }

    /// Runs `work` under `--add-allow`, and keeps what it asks of the config for the end.
    fn accept(
        &self,
        file: &Candidate,
        changes: &mut FileRewrite,
        work: &mut dyn FnMut(&Acceptor) -> Acceptance,
    ) -> Option<Analysis> {
        let marks_levels = self.marks? == AllowIn::Level;
        let path = file.settings.config_to_write(&self.context.cwd);
        let sharing = self.context.resolver.sharing(&path);
        let Acceptance { analysis, entries, obstacle } = work(&Acceptor {
            file: &file.settings,
            files: &Around(&Disk),
            root: path.parent()?,
            marks_levels,
            only_level: self.context.reading.level,
            no_additions: sharing.no_additions(),
            no_removals: sharing.no_removals(),
        });
        let unsettled = |cause| format!("--add-allow cannot clear {}: {cause}", paths::shown(&file.shown));
        changes.warnings.extend(obstacle.map(unsettled));
        if entries != AllowChanges::default() {
            changes.for_configs.insert(path, (file.settings.config.clone(), entries));
        }
        analysis
    }

    /// Writes a draft, or prints it, or returns its patch.
    fn deliver(&self, shown: &Path, draft: &FileDraft) -> Result<String, String> {
        if self.is_preview {
            // No patch applies to UTF-16, but one of the decoded text still shows the change.
            let [old, new] = [draft.old_bytes(), draft.new_bytes()].map(|bytes| {
                String::from_utf8(bytes)
                    .unwrap_or_else(|utf16| Decoded::new(utf16.as_bytes()).content().into())
            });
            // `patch` refuses to follow a link.
            let target = shown.is_symlink().then(|| dunce::canonicalize(shown).ok()).flatten();
            let name =
                target.map_or_else(|| shown.to_owned(), |target| paths::relative(&self.context.cwd, &target));
            return Ok(patch(&name, &old, &new));
        }
        if self.is_stdin { stdin::answer(&draft.new_bytes()) } else { draft.write() }.map(|()| String::new())
    }

    /// Writes the configs and prints what is to be printed. Returns lines for the summary.
    pub fn finish(&self, files: Vec<FileRewrite>) -> Result<(String, ExitStatus), CommandError> {
        let mut all = FileRewrite::default();
        for changes in files {
            all.done.add(changes.done);
            all.patch += &changes.patch;
            all.warnings.extend(changes.warnings);
            all.errors.extend(changes.errors);
            for (path, (config, entries)) in changes.for_configs {
                let (_, gathered) = all.for_configs.entry(path).or_insert((config, AllowChanges::default()));
                gathered.new.extend(entries.new);
                gathered.stale.extend(entries.stale);
            }
        }
        for (path, (config, entries)) in std::mem::take(&mut all.for_configs) {
            let shown = paths::relative(&self.context.cwd, &path);
            if let Err(cause) = self.change_config(&path, &shown, &config, entries, &mut all) {
                all.errors.push(left_alone(&shown, &cause));
            }
        }
        output::print(&all.patch)?;
        all.warnings.iter().for_each(|warning| output::warning(warning));
        let notes = all.done.lines(self.is_preview);
        let (notes, outcome) = match (self.is_preview, notes.is_empty()) {
            (true, true) => ("Nothing to change.\n".into(), ExitStatus::Clean),
            (true, false) => (notes, ExitStatus::Findings),
            (false, _) => (notes, ExitStatus::Clean),
        };
        Ok((notes, if all.errors.is_empty() { outcome } else { CommandError(all.errors).report() }))
    }

    fn change_config(
        &self,
        path: &Path,
        shown: &Path,
        config: &Config,
        entries: AllowChanges,
        all: &mut FileRewrite,
    ) -> Result<(), String> {
        let (text, added) = (config.text(), entries.new.len());
        let removals = entries.stale.keys().copied().map(ConfigChange::Remove);
        let changes = removals.chain(entries.new.into_iter().map(ConfigChange::Allow)).collect();
        all.patch += &self.deliver(shown, &FileDraft::of_config(path, text, changes)?)?;
        for (span, code) in entries.stale {
            all.done.removed_entry(
                shown,
                code,
                &escape::plain(text.map_or("", |text| span.of(&text.content))),
            );
        }
        all.done.added_entries(shown, added);
        Ok(())
    }
}

fn left_alone(shown: &Path, cause: &str) -> String {
    format!("{} was left alone: {cause}", paths::shown(shown))
}
