//! The long search for a win, which is then stored.

use std::path::PathBuf;
use std::sync::Arc;

use serde_json::{Value, json};
use tower_lsp::jsonrpc::{Error, Result};
use tower_lsp::lsp_types::{MessageType, ProgressToken, Url};

use super::context::{Backend, RequestContext};
use super::long_search::{SearchKind, SearchTarget};
use super::session::SOLVE;
use super::snapshot;
use super::view::{FileEdits, FileView};
use crate::analysis::Depth;
use crate::analysis::update::PuzzleUpdate;
use crate::config::storing::{self, SolutionEdits};
use crate::engine::{Move, write_moves};
use crate::ide::search::{self, FoundWin, LONG, LONG_TIME, level_of};
use crate::ide::verdict::PuzzleId;
use crate::project::paths;
use crate::project::solutions;
use crate::text::{escape, phrase};

/// What is left to do for a win to be stored.
enum PendingStore {
    Apply(FileEdits),
    Written(PathBuf),
}

const KIND: SearchKind = SearchKind {
    is_review: false,
    title: "Searching the level",
    time: LONG_TIME,
    notice: "searching for up to a minute. An edit to the level stops that.",
};

/// `token` is the client's own, if it has sent one. A plug-in that runs the command itself gets the win
/// as the reply, and stores it as it stores a win that is played.
pub async fn run(
    backend: &Backend,
    uri: Url,
    index: usize,
    token: Option<ProgressToken>,
) -> Result<Option<Value>> {
    let _unanswered = backend.solve_requests.subscribe();
    let target = SearchTarget::find(backend, &uri, index).await?;
    let (context, puzzle) = (&target.context, target.puzzle);
    let solved = match context.searched.results.get(&puzzle).filter(|solved| solved.is_worth_storing) {
        Some(solved) => Some(solved.clone()),
        None => {
            let search = target.search(
                KIND,
                token,
                |level, supervisor| search::solve(level, LONG, supervisor).map(Arc::new),
                move |searches, key, solved| searches.record(key, vec![(puzzle, solved)]),
            );
            search.await?
        }
    };
    let Some(solved) = solved else { return Ok(None) };
    let (win, client_stores) = (search::win_to_store(&solved), context.session.client_runs(SOLVE));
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
