//! The game in a terminal: keys in, pictures out, and on a win an offer to store the moves.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::keys::KeyAction;
use super::pack;
use super::replays::NO_PHYSICS;
use super::round::{LevelGame, Prompt};
use super::session::PlaySession;
use super::terminal::{self, Terminal};
use crate::analysis::update::PuzzleUpdate;
use crate::analysis::{Analysis, Depth};
use crate::cli::boards::Printer;
use crate::cli::context::{ReadFlags, working_directory};
use crate::cli::inspect::{OnlyLevel, each_file, only_level_of};
use crate::cli::outcome::{CommandResult, ExitStatus};
use crate::cli::output;
use crate::config::storing;
use crate::engine::write_moves;
use crate::project::{Candidate, paths, solutions};
use crate::replay;
use crate::text::phrase;

pub fn run(paths: &[PathBuf], reading: &ReadFlags, printer: Printer) -> CommandResult {
    if !terminal::is_interactive() || reading.is_stdin(paths) {
        return Err("playing by hand needs a terminal; replay with --moves MOVES or --stored".into());
    }
    let (files, outcome) = each_file(paths, reading, Depth::Keys, |file, analysis| (file.clone(), analysis))?;
    if files.iter().map(|(_, analysis)| analysis.levels.len()).sum::<usize>() > 1 {
        return pack::run(files, printer).map(|()| outcome);
    }
    match only_level_of(paths, files, outcome)? {
        Some(only) => play_alone(only, printer),
        None => Ok(ExitStatus::Findings),
    }
}

fn play_alone(OnlyLevel { name, file, analysis }: OnlyLevel, printer: Printer) -> CommandResult {
    let analysis = Arc::new(analysis);
    let level = &analysis.levels[0];
    let game = level.game().ok_or_else(|| format!("{name} was not played: {NO_PHYSICS}"))?;
    if game.outcome().is_over() {
        output::print(format!("{}\n", replay::ending(&game)))?;
        return Ok(ExitStatus::Findings);
    }
    let cwd = working_directory()?;
    let mut round =
        LevelGame::new(&name, &analysis, 0, PlaySession::new(game), printer).map_err(terminal::unusable)?;
    let wants_storing = key_loop(&mut round, &|session| offer(&file, &analysis, session, &cwd))
        .map_err(terminal::unusable)?;
    let session = round.session;
    if !session.moves.is_empty() {
        output::print(format!(
            "{}\nMoves: {}\n",
            replay::ending(&session.game),
            write_moves(&session.moves)
        ))?;
    }
    if wants_storing {
        let update = PuzzleUpdate::with_solution(level, &session.moves);
        let written = solutions::store(&file.settings, &analysis, level.index, &update, &cwd)?;
        output::print(format!("Stored them in {}.\n", paths::shown(&paths::relative(&cwd, &written))))?;
    }
    Ok(ExitStatus::Clean)
}

/// Returns whether the moves are to be stored.
fn key_loop(
    round: &mut LevelGame,
    offer: &dyn Fn(&PlaySession) -> Result<String, String>,
) -> io::Result<bool> {
    let mut terminal = Terminal::take()?;
    loop {
        let offer = round.is_won().then(|| offer(&round.session));
        let prompt = match offer.clone() {
            Some(Ok(question)) => Prompt {
                remarks: vec![question],
                first_keys: &["y store and quit", "n quit"],
                last_keys: &[],
            },
            offer => Prompt {
                remarks: Vec::from_iter(offer.and_then(Result::err)),
                first_keys: &[],
                last_keys: &["q quit"],
            },
        };
        match round.step(&mut terminal, &prompt)? {
            Some(KeyAction::Yes) if matches!(offer, Some(Ok(_))) => return Ok(true),
            Some(KeyAction::No) if offer.is_some() => return Ok(false),
            Some(KeyAction::Quit | KeyAction::Back) => return Ok(false),
            _ => {}
        }
    }
}

/// The question to ask after a win, or why there is none.
fn offer(file: &Candidate, analysis: &Analysis, session: &PlaySession, cwd: &Path) -> Result<String, String> {
    let (level, stored) = (&analysis.levels[0], &analysis.levels[0].puzzle.solutions);
    if stored.iter().any(|stored| stored.starts_with(&session.moves)) {
        return Err("That is the stored solution.".into());
    }
    storing::plan(
        &file.settings,
        analysis,
        level.index,
        &PuzzleUpdate::with_solution(level, &session.moves),
        cwd,
    )
    .map_err(|reason| format!("The moves cannot be stored: {reason}"))?;
    Ok(match &stored[..] {
        [old] => {
            format!("Store them in place of the solution of {}? (y/n)", phrase::count(old.len(), "move"))
        }
        [] => "Store them as the level's solution? (y/n)".into(),
        _ => "Add them to the level's solutions? (y/n)".into(),
    })
}
