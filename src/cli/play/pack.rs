//! Several levels in a terminal: their list, the next one after a win, and the wins that are remembered.

use std::io;
use std::sync::Arc;

use super::keys::KeyAction;
use super::level_list::{self, ListEntry, ListState};
use super::replays::NO_PHYSICS;
use super::round::{LevelGame, Prompt};
use super::session::PlaySession;
use super::terminal::{self, Terminal};
use crate::analysis::{Analysis, CompiledLevel};
use crate::cli::boards::Printer;
use crate::cli::inspect::name_of;
use crate::cli::outcome::CommandError;
use crate::cli::output;
use crate::engine::{Direction, Game, Move, write_moves};
use crate::project::wins::PastWins;
use crate::project::{Candidate, paths};
use crate::replay::{self, Standing};
use crate::text::{escape, phrase};

struct PackLevel {
    file: Candidate,
    analysis: Arc<Analysis>,
    /// In `analysis.levels`.
    place: usize,
    /// The player's shortest win.
    win: Option<Vec<Move>>,
    /// The moves with which the level was last left unfinished.
    attempt: Vec<Move>,
}

struct PackGame {
    levels: Vec<PackLevel>,
    /// The level that is being played, or that the list's cursor is on.
    current: usize,
    printer: Printer,
    /// What the player must know of files and of their progress.
    troubles: Vec<String>,
}

enum View {
    List,
    Level,
}

/// Plays until the player quits, and then prints their moves.
pub fn run(files: Vec<(Candidate, Analysis)>, printer: Printer) -> Result<(), CommandError> {
    let unread =
        files.iter().filter(|(_, analysis)| analysis.levels.is_empty() && analysis.faults().next().is_some());
    let unread = Vec::from_iter(unread.map(|(file, _)| paths::shown(&file.shown)));
    let mut troubles = Vec::from_iter(
        (!unread.is_empty()).then(|| format!("No level can be read from {}.", phrase::some_of(&unread, 2))),
    );
    let wins = PastWins::load().map_err(|reason| troubles.push(not_saved(&reason))).unwrap_or_default();
    let mut levels = Vec::new();
    for (file, analysis) in files {
        let analysis = Arc::new(analysis);
        levels.extend((0..analysis.levels.len()).map(|place| PackLevel::new(&file, &analysis, place, &wins)));
    }
    let mut pack = PackGame { current: 0, levels, printer, troubles };
    pack.current = pack.next_to_win(0).unwrap_or(0);
    let played = pack.play();
    output::print(pack.moves_for_the_author())?;
    Ok(played.map_err(terminal::unusable)?)
}

fn not_saved(reason: &str) -> String {
    format!("Your wins are not remembered: {reason}.")
}

impl PackLevel {
    /// A win counts for as long as it still wins, so a level that was changed may be open again.
    fn new(file: &Candidate, analysis: &Arc<Analysis>, place: usize, wins: &PastWins) -> Self {
        let mut new =
            Self { file: file.clone(), analysis: analysis.clone(), place, win: None, attempt: Vec::new() };
        new.win = wins.get(&file.settings.path, new.level().index).and_then(|mut moves| {
            let mut game = new.start().ok()?;
            game.play_all(&moves);
            moves.truncate(game.at());
            (Standing::of(&game) == Standing::Wins).then_some(moves)
        });
        new
    }

    fn level(&self) -> &CompiledLevel {
        &self.analysis.levels[self.place]
    }

    /// The game, or a sentence on why there is none.
    fn start(&self) -> Result<Game, String> {
        if !self.level().is_whole {
            return Err("Part of this level cannot be read; `babalint check` says where.".into());
        }
        let game = self.level().game().ok_or_else(|| format!("This level is not played: {NO_PHYSICS}."))?;
        if game.outcome().is_over() { Err(replay::ending(&game)) } else { Ok(game) }
    }

    fn title(&self) -> String {
        let file =
            || escape::name(&self.file.shown.file_name().unwrap_or_default().to_string_lossy()).into_owned();
        match &self.level().notes.name {
            Some(name) if !name.trim().is_empty() => escape::name(name).into_owned(),
            _ if self.analysis.is_set => format!("{}, level {}", file(), self.level().index),
            _ => file(),
        }
    }
}

impl PackGame {
    fn play(&mut self) -> io::Result<()> {
        let (mut terminal, mut view) = (Terminal::take()?, Some(View::List));
        while let Some(shown) = view {
            view = match shown {
                View::List => self.choose(&mut terminal)?,
                View::Level => self.play_level(&mut terminal)?,
            };
        }
        Ok(())
    }

    /// The first level from `from` on, and then from the top, that can be played and is not won.
    fn next_to_win(&self, from: usize) -> Option<usize> {
        let is_open = |&index: &usize| self.levels[index].win.is_none() && self.levels[index].start().is_ok();
        (from..self.levels.len()).chain(0..from).find(is_open)
    }

    /// Returns what to show next. None to quit.
    fn choose(&mut self, terminal: &mut Terminal) -> io::Result<Option<View>> {
        let entry =
            |level: &PackLevel| ListEntry { title: level.title(), win: level.win.as_ref().map(Vec::len) };
        let entries = Vec::from_iter(self.levels.iter().map(entry));
        loop {
            let (level, size) = (&self.levels[self.current], terminal.size);
            let why_not = level.start().err();
            let about =
                why_not.clone().or_else(|| level.win.as_ref().map(|win| moves_line(win, size.columns)));
            let state =
                ListState { entries: &entries, current: self.current, about, troubles: &self.troubles };
            let (lines, page) = level_list::draw(&state, self.printer, size);
            terminal.show(&lines)?;
            let step = match terminal.next_action(|| false) {
                Some(KeyAction::Play(Move::Go(Direction::Up))) => -1,
                Some(KeyAction::Play(Move::Go(Direction::Down))) => 1,
                Some(KeyAction::Page(pages)) => pages * page as isize,
                Some(KeyAction::Enter | KeyAction::Play(Move::Wait)) if why_not.is_none() => {
                    return Ok(Some(View::Level));
                }
                Some(KeyAction::Quit | KeyAction::Back) => return Ok(None),
                _ => 0,
            };
            self.current = self.current.saturating_add_signed(step).min(entries.len() - 1);
        }
    }

    fn play_level(&mut self, terminal: &mut Terminal) -> io::Result<Option<View>> {
        let level = &self.levels[self.current];
        let Ok(start) = level.start() else { return Ok(Some(View::List)) };
        let name = format!("{}/{}  {}", self.current + 1, self.levels.len(), level.title());
        let analysis = level.analysis.clone();
        let mut session = PlaySession::new(start);
        session.resume(&level.attempt);
        let mut round = LevelGame::new(&name, &analysis, level.place, session, self.printer)?;
        let (next, view) = loop {
            let (is_won, moves) = (round.is_won(), &round.session.moves);
            let mut prompt = Prompt { last_keys: &["l levels", "q quit"], ..Prompt::default() };
            let next = if is_won { self.note_win(moves) } else { None };
            if is_won {
                prompt.remarks.push(moves_line(moves, terminal.size.columns));
                prompt.remarks.extend(
                    self.levels
                        .iter()
                        .all(|level| level.win.is_some())
                        .then(|| "You have won every level.".into()),
                );
                prompt.remarks.extend(self.troubles.iter().cloned());
                prompt.first_keys = if next.is_some() { &["enter next level"] } else { &[] };
            }
            match round.step(terminal, &prompt)? {
                Some(KeyAction::Enter) if is_won => {
                    break (next, Some(next.map_or(View::List, |_| View::Level)));
                }
                Some(KeyAction::Levels | KeyAction::Back) => break (None, Some(View::List)),
                Some(KeyAction::Quit) => break (None, None),
                _ => {}
            }
        };
        self.levels[self.current].attempt = if round.is_won() { Vec::new() } else { round.session.moves };
        self.current = next.unwrap_or(self.current);
        Ok(view)
    }

    /// Remembers a win that is the player's best, and returns the level to go on with.
    fn note_win(&mut self, moves: &[Move]) -> Option<usize> {
        let level = &mut self.levels[self.current];
        if level.win.as_ref().is_none_or(|best| moves.len() < best.len()) {
            level.win = Some(moves.to_vec());
            let trouble = PastWins::remember(&level.file.settings.path, level.level().index, moves).err();
            let trouble =
                trouble.map(|reason| not_saved(&reason)).filter(|trouble| !self.troubles.contains(trouble));
            self.troubles.extend(trouble);
        }
        self.next_to_win(self.current + 1)
    }

    /// Each win, and where the player gave up.
    fn moves_for_the_author(&self) -> String {
        let mut text = String::new();
        for level in &self.levels {
            let name = || name_of(&level.file.shown, level.analysis.title_of(level.level()));
            if let Some(win) = &level.win {
                text += &format!(
                    "{}\n  Won in {}: {}\n",
                    name(),
                    phrase::count(win.len(), "move"),
                    write_moves(win)
                );
            } else if !level.attempt.is_empty() {
                let (count, moves) =
                    (phrase::count(level.attempt.len(), "move"), write_moves(&level.attempt));
                text += &format!("{}\n  Left after {count}: {moves}\n", name());
            }
        }
        text
    }
}

/// Moves that were cut short must not be copied by mistake, so those that do not fit are left out whole.
fn moves_line(moves: &[Move], columns: usize) -> String {
    let line = format!("Moves: {}", write_moves(moves));
    if line.len() <= columns { line } else { "Your moves are printed when you quit.".into() }
}
