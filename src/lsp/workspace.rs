//! The thread that checks the files that are not open, at the start and when they change.

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};

use tower_lsp::lsp_types::{Diagnostic, MessageType, Url};

use super::convert::{self, Converter};
use super::documents::Key;
use super::publisher::{clear_closed, publish_closed};
use super::state::State;
use crate::analysis::Depth;
use crate::project::{Disk, Resolver, Tracker, describe, paths};

pub fn run(state: &State, mut tracker: Tracker) {
    let mut problems = BTreeMap::new();
    loop {
        let mut update = tracker.poll(|| state.lock().resolver.clone());
        if update.settings_changed {
            state.renew_settings();
            state.wake_publisher();
        }
        let (resolver, is_renewed) = {
            let mut shared = state.lock();
            (shared.resolver.clone(), std::mem::take(&mut shared.is_renewed))
        };
        for warning in update.warnings {
            // Trouble with watching changes what the user can rely on; a skipped file does not.
            if tracker.is_polling() {
                state.runtime.block_on(
                    state.client.show_message(MessageType::WARNING, format!("babalint: {warning}")),
                );
            }
            log(state, warning);
        }
        if is_renewed {
            state.refresh_views();
            update.changed = tracker.files().cloned().collect();
            // Reading the configs again brings back their problems, and drops those that are mended.
            for folder in tracker.folders() {
                resolver.config_in(folder);
            }
        }
        for path in update.removed.into_iter().chain(update.untracked.iter().cloned()) {
            clear_closed(state, &Key::File(path));
        }
        for path in &update.changed {
            let _ = catch_unwind(AssertUnwindSafe(|| check(state, &resolver, path)));
        }
        publish_problems(state, &resolver, &mut problems, &[update.changed, update.untracked].concat());
    }
}

fn log(state: &State, message: String) {
    state.runtime.block_on(state.client.log_message(MessageType::WARNING, message));
}

fn check(state: &State, resolver: &Resolver, path: &Path) {
    let key = Key::File(path.to_owned());
    let settings = resolver.settings(path.to_owned());
    let Ok(uri) = Url::from_file_path(path) else { return };
    if state.lock().documents.contains_key(&key) || settings.is_word_list() {
        return;
    }
    let diagnostics = match settings.analyse(&Disk, Depth::Findings) {
        Ok(analysis) if settings.is_level(&analysis) && !settings.is_excluded() => {
            Converter::new(analysis.text(), state.session().unit).diagnostics(&analysis, &uri, true)
        }
        Err(error) if path.exists() => {
            log(state, format!("cannot read {}: {}", paths::shown(path), describe(&error)));
            Vec::new()
        }
        _ => Vec::new(),
    };
    publish_closed(state, &key, &uri, diagnostics);
}

/// Shows the mistakes in configs and word lists on those files. `known` is what was last shown,
/// which no longer holds for the files in `overwritten`.
fn publish_problems(
    state: &State,
    resolver: &Resolver,
    known: &mut BTreeMap<PathBuf, Vec<Diagnostic>>,
    overwritten: &[PathBuf],
) {
    let now = convert::settings_diagnostics(resolver, state.session().unit);
    for path in known.keys().filter(|path| !now.contains_key(*path)) {
        clear_closed(state, &Key::File(path.clone()));
        republish_if_open(state, path);
    }
    for (path, diagnostics) in now
        .iter()
        .filter(|(path, diagnostics)| known.get(*path) != Some(diagnostics) || overwritten.contains(path))
    {
        republish_if_open(state, path);
        if let Ok(uri) = Url::from_file_path(path) {
            publish_closed(state, &Key::File(path.clone()), &uri, diagnostics.clone());
        }
    }
    *known = now;
}

fn republish_if_open(state: &State, path: &Path) {
    let key = Key::File(path.to_owned());
    if state.lock().documents.contains_key(&key) {
        state.lock().dirty.insert(key);
        state.wake_publisher();
    }
}
