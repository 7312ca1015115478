//! The search that an author asks for: a long one, which can be cancelled, and whose win is stored.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::time::Duration;

use tokio::sync::oneshot;
use tower_lsp::jsonrpc::{Error, Result};
use tower_lsp::lsp_types::{MessageType, ProgressToken, Url};

use super::frames;
use super::pool::{self, Lane};
use super::progress::SearchProgress;
use super::searches::{self, LongSearch};
use super::server::{Server, Subject};
use super::snapshot::LevelFile;
use super::view::{FileEdits, View};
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
enum Next {
    Apply(FileEdits),
    Written(PathBuf),
}

/// `token` is the client's own, if it has sent one.
pub async fn run(server: &Server, uri: Url, index: usize, token: Option<ProgressToken>) -> Result<()> {
    let subject = server.subject(&uri).await;
    let file = subject.file().await?.map_err(Error::invalid_params)?;
    let levels = file.clone();
    let identify = move || {
        let level = levels.analysis.level(index)?;
        Verdict::of(level, &Searched::default()).map(|_| PuzzleId::of(level))
    };
    let puzzle = subject.pool.run(Lane::Request, identify).await?;
    let puzzle = puzzle.ok_or(Error::invalid_params("that level cannot be played"))?;

    let solved = match subject.searched.results.get(&puzzle).filter(|solved| solved.is_worth_storing) {
        Some(solved) => solved.clone(),
        None => match search(server, &subject, file, (index, puzzle), token).await? {
            Some(solved) => solved,
            None => return Ok(()),
        },
    };
    let (found, win) =
        (vec![(puzzle, solved.clone())], solved.win.clone().filter(|_| solved.is_worth_storing));
    let recorded = server.events.ask(move |state| {
        state.searches.record(&subject.key, found);
        state.searcher(subject.uri).announce();
    });
    recorded.await;
    match win {
        Some(moves) => store(server, uri, puzzle, moves).await?,
        None => {
            let findings = std::iter::once(solved.summary())
                .chain(solved.expectations.iter().map(|expected| expected.summary()));
            frames::show(MessageType::INFO, &findings.collect::<Vec<_>>().join("; "));
        }
    }
    Ok(())
}

/// None if it is cancelled, the level changes, or another search takes its place.
async fn search(
    server: &Server,
    subject: &Subject,
    file: Arc<LevelFile>,
    (index, puzzle): (usize, PuzzleId),
    clients_token: Option<ProgressToken>,
) -> Result<Option<Arc<Solved>>> {
    let ((stop, stopped), (end, ended)) = (oneshot::channel(), oneshot::channel());
    let (key, is_clients) = (subject.key.clone(), clients_token.is_some());
    let token = server.events.ask(move |state| {
        let token =
            clients_token.unwrap_or_else(|| ProgressToken::String(format!("babalint-{}", state.new_id())));
        state.searches.long = Some(LongSearch { key, puzzle, token: token.clone(), _stop: stop });
        token
    });
    let states = Arc::new(AtomicUsize::new(0));
    let progress = SearchProgress { token: token.await, time: TIME, states: states.clone() };
    let mut shown = None;
    if is_clients {
        shown = Some(pool::spawn(progress.show(ended)));
    } else if subject.session.has_progress {
        pool::spawn(progress.create_and_show(server.client.clone(), ended));
    } else {
        frames::show(MessageType::INFO, "searching for up to a minute. An edit to the level stops that.");
    }

    let job = subject.pool.run(Lane::LongSearch, move || {
        // One core is left to the editor and to the diagnostics.
        let threads =
            std::thread::available_parallelism().map_or(1, |cores| cores.get().saturating_sub(1).max(1));
        searches::solve(&file.analysis.levels[index], LONG, threads, &states)
    });
    let solved = tokio::select! {
        solved = job => solved,
        _ = stopped => Ok(None),
    };
    drop(end);
    // The client's token is good only until the reply.
    if let Some(shown) = shown {
        let _ = shown.await;
    }
    solved
}

/// The text may have changed since the search began, so the level is looked up anew.
async fn store(server: &Server, uri: Url, puzzle: PuzzleId, moves: Vec<Move>) -> Result<()> {
    let (subject, roots) = server.events.ask(|state| (Subject::new(state, uri), state.roots.clone())).await;
    let (win, letters) = (format!("a win in {}", phrase::count(moves.len(), "move")), write_moves(&moves));
    let (session, own_uri) = (subject.session.clone(), subject.uri.clone());
    let next = subject.with_file(move |view| plan(view, puzzle, &moves, &roots)).await?.flatten();
    let client = server.client.clone();
    pool::spawn(async move {
        let outcome = match next {
            Ok(Next::Written(path)) => {
                Ok(format!(" in {}", paths::shown(path.file_name().unwrap_or_default().as_ref())))
            }
            Ok(Next::Apply(edits)) if session.can_apply_edits => {
                let place =
                    if edits.uri == own_uri { "" } else { " in babalint.toml, which you must still save" };
                let is_applied = client.applies(serde_json::json!(edits.for_client(&session))).await;
                is_applied.then(|| place.to_owned()).ok_or("the editor did not make the edit".to_owned())
            }
            Ok(Next::Apply(_)) => Err("this editor takes no edits from a server".into()),
            Err(cause) => Err(escape::without_markdown(&cause)),
        };
        match outcome {
            Ok(place) => frames::show(MessageType::INFO, &format!("stored {win}{place}")),
            Err(cause) => frames::show(
                MessageType::WARNING,
                &format!("found {win}, {letters}, but cannot store it: {cause}"),
            ),
        }
    });
    Ok(())
}

/// A file that is open is changed in the editor, and any other on the disk.
fn plan(
    view: &View,
    puzzle: PuzzleId,
    moves: &[Move],
    roots: &[PathBuf],
) -> std::result::Result<Next, String> {
    let View { analysis, settings, .. } = *view;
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
                return solutions::store(settings, analysis, level.index, moves, folder).map(Next::Written);
            }
        },
    };
    match in_editor.version {
        Some(_) => Ok(Next::Apply(in_editor)),
        None => solutions::store(settings, analysis, level.index, moves, folder).map(Next::Written),
    }
}
