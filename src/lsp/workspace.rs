//! Checks the files that are not open, at the start and when they change.

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use tokio::sync::watch;
use tower_lsp::jsonrpc::Result;
use tower_lsp::lsp_types::{Diagnostic, MessageType};

use super::convert::{self, Converter};
use super::events::Events;
use super::outbox::Outbox;
use super::pool::{Lane, Pool};
use super::session::Session;
use super::snapshot::{self, DocumentKey};
use super::state::ServerState;
use crate::project::{Resolver, Tracker, Update};

/// How many files one job checks, and so how many can be published ahead of an open one.
const BATCH: usize = 16;

struct WorkspaceScanner {
    events: Events<ServerState>,
    outbox: Outbox,
    pool: Pool,
    session: Arc<Session>,
    resolvers: watch::Receiver<Arc<Resolver>>,
    /// What was last shown on configs and word lists.
    problems: BTreeMap<PathBuf, Vec<Diagnostic>>,
}

pub fn start(state: &mut ServerState) {
    let (sender, signals) = std::sync::mpsc::channel();
    state.signals = Some(sender.clone());
    let scanner = WorkspaceScanner {
        events: state.events.clone(),
        outbox: state.outbox.clone(),
        pool: state.pool.clone(),
        session: state.session.clone(),
        resolvers: state.resolver.subscribe(),
        problems: BTreeMap::new(),
    };
    tokio::spawn(scanner.follow(Tracker::new(sender, signals)));
}

impl WorkspaceScanner {
    async fn follow(mut self, mut tracker: Tracker) -> Result<()> {
        loop {
            let resolvers = self.resolvers.clone();
            let poll = move || (tracker.poll(|| resolvers.borrow().clone()), tracker);
            let update;
            (update, tracker) = self.pool.run(Lane::Scan, poll).await?;
            if self.apply(update, &mut tracker).await.is_err() {
                self.outbox.log("some files on disk could not be checked".into());
            }
        }
    }

    async fn apply(&mut self, mut update: Update, tracker: &mut Tracker) -> Result<()> {
        if update.settings_changed {
            self.events.ask(ServerState::renew_settings).await;
            self.events.post(ServerState::check_edited);
        }
        for warning in update.warnings {
            // Trouble with watching changes what the user can rely on; a skipped file does not.
            if tracker.is_polling() {
                self.outbox.show(MessageType::WARNING, &warning);
            }
            self.outbox.log(warning);
        }
        let is_renewed = self.are_settings_outdated();
        let resolver = self.resolvers.borrow_and_update().clone();
        let mut folders = Vec::new();
        if is_renewed {
            self.events.post(|state| state.refresh_views());
            update.changed = tracker.files().cloned().collect();
            folders.extend(tracker.folders().cloned());
        }
        for path in update.removed.into_iter().chain(update.untracked.iter().cloned()) {
            self.events.post(|state| state.publish_closed(path, Vec::new()));
        }
        for batch in update.changed.chunks(BATCH) {
            // Newer settings will have every file checked again anyway.
            if !self.are_settings_outdated() {
                self.check(batch.to_vec(), resolver.clone()).await?;
            }
        }
        let session = self.session.clone();
        let problems = self.pool.run(Lane::Scan, move || {
            // Reading the configs again brings back their problems, and drops those that are mended.
            for folder in folders {
                resolver.config_in(&folder);
            }
            convert::settings_diagnostics(&resolver, &session)
        });
        let problems = problems.await?;
        self.publish_problems(problems, &[update.changed, update.untracked].concat());
        Ok(())
    }

    fn are_settings_outdated(&self) -> bool {
        self.resolvers.has_changed().unwrap_or_default()
    }

    async fn check(&self, mut paths: Vec<PathBuf>, resolver: Arc<Resolver>) -> Result<()> {
        let closed = self.events.ask(|state| {
            paths.retain(|path| !state.documents.contains_key(&DocumentKey::File(path.clone())));
            paths
        });
        let (paths, session, outbox) = (closed.await, self.session.clone(), self.outbox.clone());
        let found = self.pool.run(Lane::Scan, move || {
            // A panic costs one file its diagnostics, and the panic hook has logged it.
            let check = |path: &Path| {
                catch_unwind(AssertUnwindSafe(|| diagnostics(path, &resolver, &session, &outbox)))
            };
            paths.into_iter().filter_map(|path| Some((check(&path).ok()??, path))).collect::<Vec<_>>()
        });
        for (diagnostics, path) in found.await? {
            self.events.post(|state| state.publish_closed(path, diagnostics));
        }
        Ok(())
    }

    /// Shows the mistakes in configs and word lists on those files. What was last shown no longer
    /// holds for the files in `overwritten`.
    fn publish_problems(&mut self, now: BTreeMap<PathBuf, Vec<Diagnostic>>, overwritten: &[PathBuf]) {
        let mended = self.problems.keys().filter(|path| !now.contains_key(*path));
        let new = now
            .keys()
            .filter(|path| self.problems.get(*path) != now.get(*path) || overwritten.contains(path));
        for path in mended.chain(new).cloned() {
            let diagnostics = now.get(&path).cloned().unwrap_or_default();
            self.events.post(|state| {
                let key = DocumentKey::File(path.clone());
                state.forget_check(&key);
                state.check(&key);
                state.publish_closed(path, diagnostics);
            });
        }
        self.problems = now;
    }
}

/// None for a word list, whose diagnostics come with its config's.
fn diagnostics(
    path: &Path,
    resolver: &Resolver,
    session: &Session,
    outbox: &Outbox,
) -> Option<Vec<Diagnostic>> {
    let settings = Some(resolver.settings(path.to_owned())).filter(|settings| !settings.is_word_list())?;
    let uri = convert::uri(path)?;
    Some(match snapshot::check_closed(settings) {
        Ok(Ok(file)) => Converter::new(file.analysis.text(), session).diagnostics(&file.analysis, &uri, true),
        Err(failure) if path.exists() => {
            outbox.log(failure);
            Vec::new()
        }
        _ => Vec::new(),
    })
}
