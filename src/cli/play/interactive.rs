//! The game in a terminal: keys in, pictures out, and on a win an offer to store the moves.

use std::path::{Path, PathBuf};

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use super::replays::NO_PHYSICS;
use super::screen::{Footer, Screen};
use super::session::PlaySession;
use super::terminal::{self, Terminal, TerminalEvent};
use crate::analysis::update::PuzzleUpdate;
use crate::cli::boards::Printer;
use crate::cli::context::{ReadFlags, working_directory};
use crate::cli::inspect::{OnlyLevel, only_level};
use crate::cli::outcome::{CommandResult, ExitStatus};
use crate::cli::output;
use crate::config::storing;
use crate::engine::{Direction, Move, write_moves};
use crate::project::{describe, paths, solutions};
use crate::replay::{self, Standing};
use crate::text::phrase;

const KEYS: [&str; 6] = ["←↑↓→ move", "space wait", "z undo", "r restart", "? legend", "q quit"];
const KEYS_AT_THE_END: [&str; 3] = ["z undo", "r restart", "q quit"];
const KEYS_OF_THE_OFFER: [&str; 4] = ["y store and quit", "n quit", "z undo", "r restart"];

enum KeyAction {
    Play(Move),
    Undo,
    Restart,
    Legend,
    Yes,
    No,
    Quit,
}

fn command_of(key: KeyEvent) -> Option<KeyAction> {
    let has_control = key.modifiers.contains(KeyModifiers::CONTROL);
    Some(match key.code {
        KeyCode::Left => KeyAction::Play(Move::Go(Direction::Left)),
        KeyCode::Right => KeyAction::Play(Move::Go(Direction::Right)),
        KeyCode::Up => KeyAction::Play(Move::Go(Direction::Up)),
        KeyCode::Down => KeyAction::Play(Move::Go(Direction::Down)),
        KeyCode::Backspace => KeyAction::Undo,
        KeyCode::Esc => KeyAction::Quit,
        KeyCode::Char('c' | 'd') if has_control => KeyAction::Quit,
        KeyCode::Char(letter) => match letter.to_ascii_lowercase() {
            'z' => KeyAction::Undo,
            _ if has_control => return None,
            ' ' | 'w' => KeyAction::Play(Move::Wait),
            'u' => KeyAction::Undo,
            'r' => KeyAction::Restart,
            '?' => KeyAction::Legend,
            'y' => KeyAction::Yes,
            'n' => KeyAction::No,
            'q' => KeyAction::Quit,
            _ => return None,
        },
        _ => return None,
    })
}

pub fn run(paths: &[PathBuf], reading: &ReadFlags, printer: Printer) -> CommandResult {
    if !terminal::is_interactive() || reading.is_stdin(paths) {
        return Err("playing by hand needs a terminal; replay with --moves MOVES or --stored".into());
    }
    let Some(only) = only_level(paths, reading)? else { return Ok(ExitStatus::Findings) };
    let level = &only.analysis.levels[0];
    let game = level.game().ok_or_else(|| format!("{} was not played: {NO_PHYSICS}", only.name))?;
    if game.outcome().is_over() {
        output::print(format!("{}\n", replay::ending(&game)))?;
        return Ok(ExitStatus::Findings);
    }
    let cwd = working_directory()?;
    let mut session = PlaySession::new(game);
    let screen = Screen::new(&only.name, level, printer);
    let wants_storing = key_loop(&mut session, screen, &|session| offer(&only, session, &cwd))
        .map_err(|error| format!("cannot use the terminal: {}", describe(&error)))?;
    if !session.moves.is_empty() {
        output::print(format!(
            "{}\nMoves: {}\n",
            replay::ending(&session.game),
            write_moves(&session.moves)
        ))?;
    }
    if wants_storing {
        let update = PuzzleUpdate::with_solution(level, &session.moves);
        let written = solutions::store(&only.file.settings, &only.analysis, level.index, &update, &cwd)?;
        output::print(format!("Stored them in {}.\n", paths::shown(&paths::relative(&cwd, &written))))?;
    }
    Ok(ExitStatus::Clean)
}

/// Returns whether the moves are to be stored.
fn key_loop(
    session: &mut PlaySession,
    mut screen: Screen,
    offer: &dyn Fn(&PlaySession) -> Result<String, String>,
) -> std::io::Result<bool> {
    let mut terminal = Terminal::take()?;
    loop {
        let offer = (Standing::of(&session.game) == Standing::Wins).then(|| offer(session));
        let (remark, keys): (_, &[&str]) = match &offer {
            Some(Ok(question)) => (question.as_str(), &KEYS_OF_THE_OFFER),
            Some(Err(why_not)) => (why_not.as_str(), &KEYS_AT_THE_END),
            None if session.game.outcome().is_over() => ("", &KEYS_AT_THE_END),
            None => ("", &KEYS),
        };
        terminal.show(&screen.draw(session, &Footer { remark, keys }, terminal.size))?;
        let command = match terminal.next() {
            TerminalEvent::Key(key) => command_of(key),
            TerminalEvent::Resized => None,
            TerminalEvent::Ended => Some(KeyAction::Quit),
        };
        if let Some(command) = &command {
            screen.shows_legend = matches!(command, KeyAction::Legend) && !screen.shows_legend;
        }
        match command {
            Some(KeyAction::Play(input)) => session.play(input),
            Some(KeyAction::Undo) => session.undo(),
            Some(KeyAction::Restart) => session.restart(),
            Some(KeyAction::Yes) if matches!(offer, Some(Ok(_))) => return Ok(true),
            Some(KeyAction::No) if offer.is_some() => return Ok(false),
            Some(KeyAction::Quit) => return Ok(false),
            _ => {}
        }
    }
}

/// The question to ask after a win, or why there is none.
fn offer(
    OnlyLevel { file, analysis, .. }: &OnlyLevel,
    session: &PlaySession,
    cwd: &Path,
) -> Result<String, String> {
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
