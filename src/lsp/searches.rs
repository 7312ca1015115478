//! The short search that follows an edit, and what all searches have found.

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use foldhash::{HashMap, HashSet};
use serde_json::json;
use tokio::sync::oneshot;
use tower_lsp::jsonrpc::Result;
use tower_lsp::lsp_types::request::CodeLensRefresh;
use tower_lsp::lsp_types::{ProgressToken, Url};

use super::convert::Converter;
use super::events::Events;
use super::outbox::Outbox;
use super::pool::{AbortOnDrop, Lane, Pool};
use super::published::PublishedDiagnostics;
use super::session::Session;
use super::snapshot::{DocumentKey, LevelFile};
use crate::analysis::solving::Solved;
use crate::engine::search::{ParallelJob, Supervisor};
use crate::ide::review::Reviews;
use crate::ide::search::{self, SHORT};
use crate::ide::verdict::{self, PuzzleId, Searched};
use crate::project::machine;
use crate::text::cancel;
use crate::text::limits::SHOWN_FINDINGS;

/// No search starts while the author is typing.
const QUIET: Duration = Duration::from_millis(200);
/// For all the levels of a set together.
const FILE_TIME: Duration = Duration::from_secs(60);
/// How often the client hears of a set's new verdicts.
const ROUND: Duration = Duration::from_millis(250);

#[derive(Default)]
pub struct Searches {
    files: HashMap<DocumentKey, FileSearch>,
    /// There is one at a time, which bounds their memory.
    pub long: Option<LongSearch>,
    /// No search starts after `shutdown`.
    is_stopped: bool,
}

#[derive(Default)]
struct FileSearch {
    results: Arc<HashMap<PuzzleId, Arc<Solved>>>,
    reviews: Reviews,
    /// The levels as they last were, so that the one that was edited can go first.
    known: HashSet<PuzzleId>,
    task: Option<AbortOnDrop>,
    is_done: bool,
}

/// Dropping it stops the search.
pub struct LongSearch {
    pub key: DocumentKey,
    pub puzzle: PuzzleId,
    pub is_review: bool,
    pub token: ProgressToken,
    pub stop: oneshot::Sender<()>,
}

/// The parts of the server's state that a search reports to.
pub trait SearchOwner: 'static {
    fn searches(&mut self) -> &mut Searches;
    fn published(&mut self) -> &mut PublishedDiagnostics;
}

/// What a search of one file works with.
pub struct SearchContext<S> {
    pub events: Events<S>,
    pub pool: Pool,
    pub outbox: Outbox,
    pub session: Arc<Session>,
    pub uri: Url,
}

impl Searches {
    pub fn searched(&self, key: &DocumentKey, session: &Session) -> Searched {
        let file = self.files.get(key);
        let long = self.long.as_ref().filter(|long| long.key == *key && !long.stop.is_closed());
        let working_on = |is_review| long.filter(|long| long.is_review == is_review).map(|long| long.puzzle);
        let mut reviews = file.map(|file| file.reviews.clone()).unwrap_or_default();
        reviews.running = working_on(true);
        Searched {
            reviews,
            results: file.map(|file| file.results.clone()).unwrap_or_default(),
            is_running: session.searches() && file.is_none_or(|file| !file.is_done),
            long_search: working_on(false),
        }
    }

    pub fn start<S: SearchOwner>(
        &mut self,
        key: DocumentKey,
        file: Arc<LevelFile>,
        search_context: SearchContext<S>,
    ) {
        let search = self.files.entry(key.clone()).or_default();
        search.is_done = false;
        search.task = (!self.is_stopped).then(|| AbortOnDrop::spawn(search_context.search_file(key, file)));
    }

    /// For a file that is not open, whose board is being looked at. The board asks again after each
    /// verdict, so this must neither restart a running search nor drop the results of another file.
    pub fn start_closed<S: SearchOwner>(
        &mut self,
        key: DocumentKey,
        file: Arc<LevelFile>,
        search_context: SearchContext<S>,
    ) {
        if self.files.get(&key).is_none_or(|search| search.is_done || search.task.is_none()) {
            self.start(key, file, search_context);
        }
    }

    /// Takes the place of any other long search.
    pub fn start_long(&mut self, search: LongSearch) {
        self.long = Some(search).filter(|_| !self.is_stopped);
    }

    pub fn stop_all(&mut self) {
        *self = Self { is_stopped: true, ..Self::default() };
    }

    /// For new settings. Results and the long search stay, until `plan` finds that their level has changed.
    pub fn interrupt_all(&mut self) {
        self.files.values_mut().for_each(|search| (search.task, search.is_done) = (None, false));
    }

    /// Stops the short search, until the edited file has been checked.
    pub fn interrupt(&mut self, key: &DocumentKey) {
        if let Some(search) = self.files.get_mut(key) {
            (search.task, search.is_done) = (None, false);
        }
    }

    pub fn forget(&mut self, key: &DocumentKey) {
        self.files.remove(key);
        self.long.take_if(|long| long.key == *key);
    }

    pub fn record(&mut self, key: &DocumentKey, found: Vec<(PuzzleId, Arc<Solved>)>) {
        if let Some(search) = self.files.get_mut(key) {
            found
                .into_iter()
                .for_each(|(puzzle, solved)| Searched::record(&mut search.results, puzzle, solved));
        }
    }

    /// None once the file has been closed.
    pub fn reviews(&mut self, key: &DocumentKey) -> Option<&mut Reviews> {
        self.files.get_mut(key).map(|search| &mut search.reviews)
    }

    /// Forgets the levels that are gone or changed, and returns those that lack a result.
    fn plan(&mut self, key: &DocumentKey, mut levels: Vec<(usize, PuzzleId)>) -> VecDeque<(usize, PuzzleId)> {
        let Some(search) = self.files.get_mut(key) else { return VecDeque::new() };
        let before = std::mem::replace(&mut search.known, levels.iter().map(|&(_, puzzle)| puzzle).collect());
        Arc::make_mut(&mut search.results).retain(|puzzle, _| search.known.contains(puzzle));
        self.long.take_if(|long| long.key == *key && !search.known.contains(&long.puzzle));
        levels.retain(|(_, puzzle)| !search.results.contains_key(puzzle));
        let (mut new, old): (VecDeque<_>, VecDeque<_>) =
            levels.into_iter().partition(|(_, puzzle)| !before.contains(puzzle));
        new.extend(old);
        new
    }
}

impl<S: SearchOwner> SearchContext<S> {
    async fn search_file(self, key: DocumentKey, file: Arc<LevelFile>) -> Result<()> {
        tokio::time::sleep(QUIET).await;
        let (levels, own_key) = (file.clone(), key.clone());
        let identify = move || {
            let levels = levels.analysis.levels.iter().inspect(|_| cancel::checkpoint());
            levels.map(PuzzleId::of).enumerate().collect()
        };
        let levels = self.pool.run(Lane::Search, identify).await?;
        let mut waiting = self.events.ask(move |state| state.searches().plan(&own_key, levels)).await;
        self.publish_problems(&key, &file).await?;
        let start = Instant::now();
        let mut is_done = !self.session.searches();
        while !is_done {
            let (levels, own_key) = (file.clone(), key.clone());
            let found;
            (found, waiting) =
                self.pool.run(Lane::Search, move || (one_round(&levels, &mut waiting), waiting)).await?;
            is_done = waiting.is_empty() || start.elapsed() > FILE_TIME;
            let has_news = !found.is_empty() || is_done && !waiting.is_empty();
            let record = move |state: &mut S| {
                state.searches().record(&own_key, found);
                state.searches().files.entry(own_key).and_modify(|search| search.is_done = is_done);
            };
            self.events.ask(record).await;
            if has_news {
                self.publish_problems(&key, &file).await?;
                self.announce();
            }
        }
        Ok(())
    }

    /// Shows what the searches have found wrong with the file, or spare in it, among its diagnostics.
    async fn publish_problems(&self, key: &DocumentKey, file: &Arc<LevelFile>) -> Result<()> {
        let (own_key, session) = (key.clone(), self.session.clone());
        let searched = self.events.ask(move |state| state.searches().searched(&own_key, &session)).await;
        let (file, session) = (file.clone(), self.session.clone());
        let convert = move || {
            let converter = Converter::new(file.analysis.text(), &session);
            let problems = verdict::problems(&file.analysis, &searched).into_iter();
            let spare = session.has_unnecessary_tag.then(|| searched.reviews.spare_places(&file.analysis));
            let spare = spare.into_iter().flatten().map(|place| converter.spare(place));
            problems
                .map(|problem| converter.search_problem(problem))
                .chain(spare)
                .take(SHOWN_FINDINGS)
                .collect()
        };
        let (diagnostics, key, uri) =
            (self.pool.run(Lane::Request, convert).await?, key.clone(), self.uri.clone());
        self.events.post(|state| state.published().show_from_searches(key, uri, diagnostics));
        Ok(())
    }

    /// Tells the client that a verdict has changed.
    pub fn announce(&self) {
        if self.session.is_plugin() {
            self.outbox.notify_custom("babalint/verdict", json!({ "uri": self.uri }));
        }
        if self.session.refreshes_lenses {
            self.outbox.request_and_forget::<CodeLensRefresh>(());
        }
    }
}

fn one_round(file: &LevelFile, waiting: &mut VecDeque<(usize, PuzzleId)>) -> Vec<(PuzzleId, Arc<Solved>)> {
    let (start, mut found) = (Instant::now(), Vec::new());
    while start.elapsed() < ROUND
        && let Some((index, puzzle)) = waiting.pop_front()
    {
        cancel::checkpoint();
        let level = &file.analysis.levels[index];
        if verdict::wants_search(level) {
            let solved = search::solve(level, SHORT, &StateCounter::new(1));
            found.extend(solved.map(|solved| (puzzle, Arc::new(solved))));
        }
    }
    found
}

/// Keeps `states` at the number searched so far. A search stops when its job is cancelled.
pub struct StateCounter {
    threads: usize,
    pub states: Arc<AtomicUsize>,
}

impl StateCounter {
    pub fn new(threads: usize) -> Self {
        Self { threads, states: Arc::default() }
    }
}

impl Supervisor for StateCounter {
    fn now(&self) -> Duration {
        machine::now()
    }

    fn run_all(&self, jobs: Vec<ParallelJob>) {
        machine::run_all(jobs);
    }

    fn should_stop(&self, states: usize) -> bool {
        self.states.store(states, Ordering::Relaxed);
        false
    }

    fn threads(&self) -> usize {
        self.threads
    }
}
