//! Takes over the terminal, and gives it back as it was, however the game ends.

use std::io::{self, IsTerminal, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use crossterm::cursor::{Hide, MoveTo, Show};
use crossterm::event::{self, Event, KeyCode, KeyEventKind};
use crossterm::style::Print;
use crossterm::terminal::{
    self, Clear, ClearType, DisableLineWrap, EnableLineWrap, EnterAlternateScreen, LeaveAlternateScreen,
};
use crossterm::{execute, queue};
use signal_hook::consts::signal;

use super::keys::{self, KeyAction};
use crate::cli::output;
use crate::project::describe;

#[cfg(unix)]
const SIGNALS: [i32; 4] = [signal::SIGINT, signal::SIGTERM, signal::SIGHUP, signal::SIGQUIT];
#[cfg(not(unix))]
const SIGNALS: [i32; 2] = [signal::SIGINT, signal::SIGTERM];

/// How often to look for a signal, a new size or other news.
const TICK: Duration = Duration::from_millis(50);

/// How long an Esc waits for the rest of an arrow key, which a slow connection can deliver later.
const ESCAPE_TIMEOUT: Duration = Duration::from_millis(500);

static IS_TAKEN: AtomicBool = AtomicBool::new(false);

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Size {
    pub columns: usize,
    pub rows: usize,
}

pub struct Terminal {
    pub size: Size,
    events: Receiver<Event>,
    /// The signal that has come, or 0.
    signal: Arc<AtomicUsize>,
}

pub fn is_interactive() -> bool {
    io::stdin().is_terminal() && io::stdout().is_terminal()
}

pub fn unusable(error: io::Error) -> String {
    format!("cannot use the terminal: {}", describe(&error))
}

fn measure() -> Size {
    let (columns, rows) = output::terminal_size().filter(|&(_, rows)| rows > 0).unwrap_or((80, 24));
    Size { columns, rows }
}

fn restore() {
    if IS_TAKEN.swap(false, Ordering::SeqCst) {
        // A terminal that is gone needs nothing.
        let _ = execute!(io::stdout(), EnableLineWrap, Show, LeaveAlternateScreen);
        let _ = terminal::disable_raw_mode();
    }
}

/// crossterm takes an Esc that arrives alone for the key, though it may be the start of an escape sequence.
/// Windows reports keys, and has no such sequences.
fn read_event() -> io::Result<Event> {
    let event = event::read()?;
    if cfg!(windows) || event != Event::Key(KeyCode::Esc.into()) {
        return Ok(event);
    }
    if !matches!(next_key()?, Some(KeyCode::Char('[' | 'O'))) {
        return Ok(event);
    }
    let key = loop {
        match next_key()? {
            Some(KeyCode::Char('0'..='9' | ';')) => {}
            Some(KeyCode::Char('A')) => break KeyCode::Up,
            Some(KeyCode::Char('B')) => break KeyCode::Down,
            Some(KeyCode::Char('C')) => break KeyCode::Right,
            Some(KeyCode::Char('D')) => break KeyCode::Left,
            _ => break KeyCode::Null,
        }
    };
    Ok(Event::Key(key.into()))
}

/// None if no key comes in time.
fn next_key() -> io::Result<Option<KeyCode>> {
    while event::poll(ESCAPE_TIMEOUT)? {
        if let Event::Key(key) = event::read()? {
            return Ok(Some(key.code));
        }
    }
    Ok(None)
}

impl Terminal {
    pub fn take() -> io::Result<Self> {
        let signal = Arc::new(AtomicUsize::new(0));
        for number in SIGNALS {
            signal_hook::flag::register_usize(number, signal.clone(), number as usize)?;
        }
        // The message of a panic would be lost with the game's screen.
        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            restore();
            report(panic);
        }));
        terminal::enable_raw_mode()?;
        IS_TAKEN.store(true, Ordering::SeqCst);
        let (sender, events) = mpsc::channel();
        let taken = Self { size: measure(), events, signal };
        execute!(io::stdout(), EnterAlternateScreen, Hide, DisableLineWrap)?;
        // Reading never returns from a terminal that has hung up, so it gets a thread of its own.
        std::thread::Builder::new()
            .spawn(move || while read_event().is_ok_and(|event| sender.send(event).is_ok()) {})?;
        Ok(taken)
    }

    /// Waits for a key. None if it means nothing, or if a new size or `has_news` calls for a new picture first.
    /// A signal, or the loss of the terminal, counts as quitting.
    pub fn next_action(&mut self, mut has_news: impl FnMut() -> bool) -> Option<KeyAction> {
        loop {
            if self.signal.load(Ordering::SeqCst) != 0 || !is_interactive() {
                return Some(KeyAction::Quit);
            }
            match self.events.recv_timeout(TICK) {
                Ok(Event::Key(key)) if key.kind != KeyEventKind::Release => return keys::action_of(key),
                Err(RecvTimeoutError::Disconnected) => return Some(KeyAction::Quit),
                _ if std::mem::replace(&mut self.size, measure()) != self.size || has_news() => return None,
                _ => {}
            }
        }
    }

    /// Writes over the last picture in one go, so that nothing flickers.
    pub fn show(&self, lines: &[String]) -> io::Result<()> {
        let mut bytes = Vec::new();
        for row in 0..self.size.rows {
            let line = lines.get(row).map_or("", String::as_str);
            queue!(bytes, MoveTo(0, row as u16), Clear(ClearType::CurrentLine), Print(line))?;
        }
        let mut stdout = io::stdout().lock();
        stdout.write_all(&bytes)?;
        stdout.flush()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        restore();
        let signal = self.signal.load(Ordering::SeqCst);
        if signal != 0 {
            // The process ends as it would have without a handler, so that its parent can tell.
            let _ = signal_hook::low_level::emulate_default_handler(signal as i32);
        }
    }
}
