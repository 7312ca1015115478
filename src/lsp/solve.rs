//! The search that an author asks for: a long one, which can be cancelled, and whose win is stored.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;

use futures::FutureExt;
use serde_json::{Value, json};
use tokio::sync::oneshot;
use tower_lsp::jsonrpc::{Error, Result};
use tower_lsp::lsp_types::{MessageType, ProgressToken, Url};

use super::context::{Backend, RequestContext};
use super::pool::Lane;
use super::progress::SearchProgress;
use super::searches::{self, LongSearch, SearchContext};
use super::session::SOLVE;
use super::snapshot::{self, LevelFile};
use super::state::ServerState;
use super::view::{FileEdits, FileView};
use crate::analysis::Depth;
use crate::analysis::solving::Solved;
use crate::analysis::update::PuzzleUpdate;
use crate::config::storing::{self, SolutionEdits};
use crate::engine::{Move, write_moves};
use crate::ide::search::{self, FoundWin, LONG, LONG_TIME, level_of};
use crate::ide::verdict::{LevelVerdict, PuzzleId, Searched};
use crate::project::paths;
use crate::project::solutions;
use crate::text::{escape, phrase};

/// What is left to do for a win to be stored.
enum PendingStore {
    Apply(FileEdits),
    Written(PathBuf),
}

/// Makes the client ask for the verdict again when a long search ends, however it does.
struct AnnounceOnDrop(SearchContext<ServerState>);

impl Drop for AnnounceOnDrop {
    fn drop(&mut self) {
        self.0.announce();
    }
}

/// `token` is the client's own, if it has sent one. A plug-in that runs the command itself gets the win
/// as the reply, and stores it as it stores a win that is played.
pub async fn run(
    backend: &Backend,
    uri: Url,
    index: usize,
    token: Option<ProgressToken>,
) -> Result<Option<Value>> {
    let _unanswered = backend.solve_requests.subscribe();
    let context = backend.context(&uri).await;
    let file = context.file().await?.map_err(Error::invalid_params)?;
    let levels = file.clone();
    let identify = move || {
        let level = levels.analysis.level(index)?;
        LevelVerdict::of(level, &Searched::default()).map(|_| PuzzleId::of(level))
    };
    let puzzle = context.pool.run(Lane::Request, identify).await?;
    let puzzle = puzzle.ok_or(Error::invalid_params("that level cannot be played"))?;

    let solved = match context.searched.results.get(&puzzle).filter(|solved| solved.is_worth_storing) {
        Some(solved) => solved.clone(),
        None => match search(backend, &context, file, (index, puzzle), token).await? {
            Some(solved) => solved,
            None => return Ok(None),
        },
    };
    let (found, win) = (vec![(puzzle, solved.clone())], search::win_to_store(&solved));
    let client_stores = context.session.client_runs(SOLVE);
    let recorded = backend.events.ask(move |state| {
        state.searches.record(&context.key, found);
        // A new check brings the diagnostics of searches up to date.
        state.forget_check(&context.key);
        state.check(&context.key);
        state.search_context(context.uri).announce();
    });
    recorded.await;
    match win {
        Some(moves) if client_stores => {
            let find = move |view: &FileView| Ok(level_of(view.analysis, puzzle, index)?.index);
            let level = backend.context(&uri).await.with_file(find).await?.flatten();
            let level = level.map_err(Error::invalid_params)?;
            return Ok(Some(json!(FoundWin::new(level, &moves))));
        }
        Some(moves) => store(backend, uri, (index, puzzle), moves).await?,
        None => backend.outbox.show(MessageType::INFO, &search::report(&solved)),
    }
    Ok(None)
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
    let (key, uri, is_clients) = (context.key.clone(), context.uri.clone(), clients_token.is_some());
    let token = backend.events.ask(move |state| {
        let token =
            clients_token.unwrap_or_else(|| ProgressToken::String(format!("babalint-{}", state.new_id())));
        state.searches.start_long(LongSearch { key, puzzle, token: token.clone(), stop });
        (token, AnnounceOnDrop(state.search_context(uri)))
    });
    let (token, announcer) = token.await;
    announcer.0.announce();
    let states = Arc::new(AtomicUsize::new(0));
    let outbox = &backend.outbox;
    let progress = SearchProgress { outbox, token, time: LONG_TIME, states: states.clone() };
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

async fn store(backend: &Backend, uri: Url, level: (usize, PuzzleId), moves: Vec<Move>) -> Result<()> {
    let (context, roots) =
        backend.events.ask(|state| (RequestContext::new(state, uri), state.roots.clone())).await;
    let (win, letters) = (format!("a win in {}", phrase::count(moves.len(), "move")), write_moves(&moves));
    let (session, own_uri) = (context.session.clone(), context.uri.clone());
    let next = context.with_file(move |view| plan(view, level, &moves, &roots)).await?.flatten();
    let outbox = backend.outbox.clone();
    tokio::spawn(async move {
        let outcome = match next {
            Ok(PendingStore::Written(path)) => {
                Ok(format!(" in {}", paths::shown(path.file_name().unwrap_or_default().as_ref())))
            }
            Ok(PendingStore::Apply(edits)) if session.can_apply_edits => {
                let place =
                    if edits.uri == own_uri { "" } else { " in babalint.toml, which you must still save" };
                let is_applied = outbox.apply_edit(json!(edits.for_client(&session))).await;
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
    (index, puzzle): (usize, PuzzleId),
    moves: &[Move],
    roots: &[PathBuf],
) -> std::result::Result<PendingStore, String> {
    let FileView { analysis, settings, .. } = *view;
    let level = level_of(analysis, puzzle, index)?;
    // The config must not get a solution for a board that only the editor has.
    let is_on_disk = || {
        let on_disk = snapshot::read(settings, Depth::Findings);
        on_disk.is_ok_and(|saved| saved.level(level.index).map(PuzzleId::of) == Some(puzzle))
    };
    let root = roots.iter().map(PathBuf::as_path).find(|root| settings.path.starts_with(root));
    let folder = root.or(settings.path.parent()).unwrap_or(&settings.path);
    let update = &PuzzleUpdate::with_solution(level, moves);
    let in_editor = match storing::plan(settings, analysis, level.index, update, folder)? {
        SolutionEdits::InLevel(edits) => view.own_edits(edits),
        SolutionEdits::InConfig { .. } if !is_on_disk() => return Err("save the level first".into()),
        SolutionEdits::InConfig { edits, .. } => match &settings.config.file {
            Some(file) => view.settings_edits(file, edits).ok_or("babalint.toml has a mistake")?,
            None => {
                return solutions::store(settings, analysis, level.index, update, folder)
                    .map(PendingStore::Written);
            }
        },
    };
    match in_editor.version {
        Some(_) => Ok(PendingStore::Apply(in_editor)),
        None => solutions::store(settings, analysis, level.index, update, folder).map(PendingStore::Written),
    }
}
