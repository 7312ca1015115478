//! Searches. Each runs in a worker of its own, and the page hands its result to the worker that draws the board.

use std::sync::Arc;
use std::time::Duration;

use babalint::__core::analysis::CompiledLevel;
use babalint::__core::analysis::solving::Solved;
use babalint::__core::engine::search::{Budget, Supervisor};
use babalint::__core::engine::write_moves;
use babalint::__core::ide::review;
use babalint::__core::ide::search::{self, FoundWin};
use babalint::__core::ide::verdict::{self, PuzzleId, Searched};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::files::{File, Files};

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    /// In milliseconds.
    safe fn now() -> f64;
}

/// One thread, which nothing can stop from within: the page ends the worker.
pub struct Clock;

impl Supervisor for Clock {
    fn now(&self) -> Duration {
        Duration::from_secs_f64(now() / 1000.0)
    }
}

/// As JSON text, since JavaScript's numbers would round a hash.
fn opaque(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("it has no map")
}

fn read<T: DeserializeOwned>(opaque: Option<String>) -> Result<Option<T>, String> {
    opaque.map(|text| serde_json::from_str(&text)).transpose().map_err(|error| error.to_string())
}

/// What tells a level from its edits, and whether it waits for a search.
pub fn puzzle(file: &File, level: &CompiledLevel) -> Value {
    let puzzle = PuzzleId::of(level);
    let known = file.searched.results.get(&puzzle);
    let win =
        known.and_then(|solved| search::win_to_store(solved)).map(|win| FoundWin::new(level.index, &win));
    json!({
        "id": opaque(&puzzle),
        "board": opaque(&PuzzleId::of_board(level)),
        "wantsSearch": known.is_none() && verdict::wants_search(level),
        "win": win,
    })
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Effort {
    Short,
    Long,
    /// With no time limit, the result is the same as that of `solve --states`.
    States(usize),
}

#[derive(Deserialize)]
pub struct SearchParams {
    effort: Effort,
}

pub fn search(level: &CompiledLevel, SearchParams { effort }: SearchParams) -> Result<Value, String> {
    let budget = match effort {
        Effort::Short => search::SHORT,
        Effort::Long => search::LONG,
        Effort::States(states) => Budget { time: None, states: Some(states), ..search::LONG },
    };
    let solved = search::solve(level, budget, &Clock).ok_or("That level cannot be played.")?;
    Ok(json!({
        "status": solved.status.name(),
        "moves": solved.win.as_deref().map(write_moves),
        "states": solved.states,
        "report": search::report(&solved),
        "found": opaque(&(PuzzleId::of(level), solved)),
    }))
}

pub fn review(level: &CompiledLevel) -> Result<Value, String> {
    Ok(opaque(&review::run(level, &Clock).ok_or("That level cannot be played.")?).into())
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct RecordParams {
    found: Option<String>,
    /// Whether a level with no result is about to get one.
    is_running: bool,
    /// The puzzle that a long search is working on.
    long_search: Option<String>,
    /// The puzzle that is being reviewed, a review that has ended, and the board whose review is closed.
    reviewing: Option<String>,
    reviewed: Option<String>,
    closed: Option<String>,
}

/// Takes note of a search's result, and of the searches that are running.
pub fn record(files: &mut Files, name: &str, params: RecordParams) -> Result<Value, String> {
    let levels = files.get(name)?.analysis.levels.clone();
    let searched = files.searched(name).ok_or("That file is no longer open.")?;
    searched.is_running = params.is_running;
    searched.long_search = read(params.long_search)?;
    searched.reviews.running = read(params.reviewing)?;
    read(params.reviewed)?.into_iter().for_each(|reviewed| searched.reviews.record(reviewed));
    read(params.closed)?.into_iter().for_each(|board| searched.reviews.close(board));
    if let Some((puzzle, solved)) = read::<(PuzzleId, Solved)>(params.found)? {
        let results = Arc::make_mut(&mut searched.results);
        // The results for earlier texts serve an undo, until they far outnumber the levels.
        if results.len() > levels.len() + 200 {
            let current = Vec::from_iter(levels.iter().map(PuzzleId::of));
            results.retain(|puzzle, _| current.contains(puzzle));
        }
        Searched::record(&mut searched.results, puzzle, Arc::new(solved));
    }
    Ok(Value::Null)
}
