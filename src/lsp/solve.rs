//! The search that an author asks for: a long one, which can be cancelled, and whose win is stored.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::time::Duration;

use futures::FutureExt;
use tokio::sync::oneshot;
use tower_lsp::jsonrpc::{Error, Result};
use tower_lsp::lsp_types::{MessageType, ProgressToken, Url};

use super::context::{Backend, RequestContext};
use super::pool::Lane;
use super::progress::SearchProgress;
use super::searches::{self, LongSearch};
use super::snapshot::LevelFile;
use super::view::{FileEdits, FileView};
use crate::analysis::solving::Solved;
use crate::engine::search::Budget;
use crate::engine::{Move, write_moves};
use crate::ide::verdict::{PuzzleId, Searched, Verdict};
use crate::project::paths;
use crate::project::solutions::{self, Storing};
use crate::text::{escape, phrase};

const TIME: Duration = Duration::from_secs(60);
const LONG: Budget = Budget { time: Some(TIME), states: None, memory: 512 << 20 };

/// What is left to do for a win to be stored.
enum PendingStore {
    Apply(FileEdits),
    Written(PathBuf),
}

/// `token` is the client's own, if it has sent one.
pub async fn run(backend: &Backend, uri: Url, index: usize, token: Option<ProgressToken>) -> Result<()> {
    let _unanswered = backend.solve_requests.subscribe();
    let context = backend.context(&uri).await;
    let file = context.file().await?.map_err(Error::invalid_params)?;
    let levels = file.clone();
    let identify = move || {
        let level = levels.analysis.level(index)?;
        Verdict::of(level, &Searched::default()).map(|_| PuzzleId::of(level))
    };
    let puzzle = context.pool.run(Lane::Request, identify).await?;
    let puzzle = puzzle.ok_or(Error::invalid_params("that level cannot be played"))?;

    let solved = match context.searched.results.get(&puzzle).filter(|solved| solved.is_worth_storing) {
        Some(solved) => solved.clone(),
        None => match search(backend, &context, file, (index, puzzle), token).await? {
            Some(solved) => solved,
            None => return Ok(()),
        },
    };
    let (found, win) =
        (vec![(puzzle, solved.clone())], solved.win.clone().filter(|_| solved.is_worth_storing));
    let recorded = backend.events.ask(move |state| {
        state.searches.record(&context.key, found);
        state.search_context(context.uri).announce();
    });
    recorded.await;
    match win {
        Some(moves) => store(backend, uri, puzzle, moves).await?,
        None => {
            let findings = std::iter::once(solved.summary())
                .chain(solved.expectations.iter().map(|expected| expected.summary()));
            backend.outbox.show(MessageType::INFO, &findings.collect::<Vec<_>>().join("; "));
        }
    }
    Ok(())
}

/// None if it is cancelled, the level changes, another search takes its place, or the server shuts down.
async fn search(
    backend: &Backend,
    context: &RequestContext,
    file: Arc<LevelFile>,
    (index, puzzle): (usize, PuzzleId),
    clients_token: Option<ProgressToken>,
) -> Result<Option<Arc<Solved>>> {
    let (stop, stopped) = oneshot::channel();
    let (key, is_clients) = (context.key.clone(), clients_token.is_some());
    let token = backend.events.ask(move |state| {
        let token =
            clients_token.unwrap_or_else(|| ProgressToken::String(format!("babalint-{}", state.new_id())));
        state.searches.start_long(LongSearch { key, puzzle, token: token.clone(), _stop: stop });
        token
    });
    let states = Arc::new(AtomicUsize::new(0));
    let outbox = &backend.outbox;
    let progress = SearchProgress { outbox, token: token.await, time: TIME, states: states.clone() };
    let show = async {
        if is_clients {
            progress.show().await;
        } else if context.session.has_progress {
            progress.create_and_show().await;
        } else {
            outbox.show(MessageType::INFO, "searching for up to a minute. An edit to the level stops that.");
        }
    };
    let job = context.pool.run(Lane::LongSearch, move || {
        // One core is left to the editor and to the diagnostics.
        let threads =
            std::thread::available_parallelism().map_or(1, |cores| cores.get().saturating_sub(1).max(1));
        searches::solve(&file.analysis.levels[index], LONG, threads, &states)
    });
    tokio::select! {
        biased;
        _ = stopped => Ok(None),
        never = show.then(|()| std::future::pending()) => never,
        solved = job => solved,
    }
}

/// The text may have changed since the search began, so the level is looked up anew.
async fn store(backend: &Backend, uri: Url, puzzle: PuzzleId, moves: Vec<Move>) -> Result<()> {
    let (context, roots) =
        backend.events.ask(|state| (RequestContext::new(state, uri), state.roots.clone())).await;
    let (win, letters) = (format!("a win in {}", phrase::count(moves.len(), "move")), write_moves(&moves));
    let (session, own_uri) = (context.session.clone(), context.uri.clone());
    let next = context.with_file(move |view| plan(view, puzzle, &moves, &roots)).await?.flatten();
    let outbox = backend.outbox.clone();
    tokio::spawn(async move {
        let outcome = match next {
            Ok(PendingStore::Written(path)) => {
                Ok(format!(" in {}", paths::shown(path.file_name().unwrap_or_default().as_ref())))
            }
            Ok(PendingStore::Apply(edits)) if session.can_apply_edits => {
                let place =
                    if edits.uri == own_uri { "" } else { " in babalint.toml, which you must still save" };
                let is_applied = outbox.apply_edit(serde_json::json!(edits.for_client(&session))).await;
                is_applied.then(|| place.to_owned()).ok_or("the editor did not make the edit".to_owned())
            }
            Ok(PendingStore::Apply(_)) => Err("this editor takes no edits from a server".into()),
            Err(cause) => Err(escape::without_markdown(&cause)),
        };
        match outcome {
            Ok(place) => outbox.show(MessageType::INFO, &format!("stored {win}{place}")),
            Err(cause) => outbox
                .show(MessageType::WARNING, &format!("found {win}, {letters}, but cannot store it: {cause}")),
        }
    });
    Ok(())
}

/// A file that is open is changed in the editor, and any other on the disk.
fn plan(
    view: &FileView,
    puzzle: PuzzleId,
    moves: &[Move],
    roots: &[PathBuf],
) -> std::result::Result<PendingStore, String> {
    let FileView { analysis, settings, .. } = *view;
    let level =
        analysis.levels.iter().find(|level| PuzzleId::of(level) == puzzle).ok_or("the level has changed")?;
    let root = roots.iter().map(PathBuf::as_path).find(|root| settings.path.starts_with(root));
    let folder = root.or(settings.path.parent()).unwrap_or(&settings.path);
    let in_editor = match solutions::plan(settings, analysis, level.index, moves, folder)? {
        Storing::InLevel(edits) => view.own_edits(edits),
        Storing::InConfig { .. } if !settings.path.is_absolute() => return Err("save the level first".into()),
        Storing::InConfig { edits, .. } => match &settings.config.file {
            Some(file) => view.settings_edits(file, edits).ok_or("babalint.toml has a mistake")?,
            None => {
                return solutions::store(settings, analysis, level.index, moves, folder)
                    .map(PendingStore::Written);
            }
        },
    };
    match in_editor.version {
        Some(_) => Ok(PendingStore::Apply(in_editor)),
        None => solutions::store(settings, analysis, level.index, moves, folder).map(PendingStore::Written),
    }
}
