//! One level on the screen, and the keys that mean the same alone and in a pack.

use std::io;
use std::sync::Arc;

use super::adviser::Adviser;
use super::keys::KeyAction;
use super::screen::{Footer, Screen};
use super::session::PlaySession;
use super::terminal::Terminal;
use crate::analysis::Analysis;
use crate::cli::boards::Printer;
use crate::replay::Standing;

const KEYS: [&str; 6] = ["←↑↓→ move", "space wait", "z undo", "r restart", "h hint", "? legend"];
const KEYS_AT_THE_END: [&str; 2] = ["z undo", "r restart"];

pub struct LevelGame<'a> {
    pub session: PlaySession,
    screen: Screen<'a>,
    adviser: Adviser,
}

/// What the caller adds below the board.
#[derive(Default)]
pub struct Prompt {
    pub remarks: Vec<String>,
    /// Listed before and after the keys of the game.
    pub first_keys: &'static [&'static str],
    pub last_keys: &'static [&'static str],
}

impl<'a> LevelGame<'a> {
    /// `place` is that of the level in `analysis.levels`.
    pub fn new(
        name: &'a str,
        analysis: &'a Arc<Analysis>,
        place: usize,
        session: PlaySession,
        printer: Printer,
    ) -> io::Result<Self> {
        let mut adviser = Adviser::new(analysis.clone(), place)?;
        adviser.follow(&session.moves, session.game.outcome().is_over());
        Ok(Self { session, screen: Screen::new(name, &analysis.levels[place], printer), adviser })
    }

    pub fn is_won(&self) -> bool {
        Standing::of(&self.session.game) == Standing::Wins
    }

    /// Draws the level and waits until something happens. Returns a key that is not the game's own.
    pub fn step(&mut self, terminal: &mut Terminal, prompt: &Prompt) -> io::Result<Option<KeyAction>> {
        let Self { session, screen, adviser } = self;
        let is_over = session.game.outcome().is_over();
        let keys =
            [prompt.first_keys, if is_over { &KEYS_AT_THE_END } else { &KEYS }, prompt.last_keys].concat();
        let remarks = Vec::from_iter(adviser.remark().into_iter().chain(prompt.remarks.iter().cloned()));
        terminal.show(&screen.draw(session, &Footer { remarks: &remarks, keys: &keys }, terminal.size))?;

        let Some(action) = terminal.next_action(|| adviser.has_news()) else { return Ok(None) };
        screen.shows_legend = action == KeyAction::Legend && !screen.shows_legend;
        match action {
            KeyAction::Play(input) => session.play(input),
            KeyAction::Undo => session.undo(),
            KeyAction::Restart => session.restart(),
            KeyAction::Hint if !is_over => {
                adviser.ask_for_hint(&session.moves);
                return Ok(None);
            }
            _ => return Ok(Some(action)),
        }
        adviser.follow(&session.moves, session.game.outcome().is_over());
        Ok(None)
    }
}
