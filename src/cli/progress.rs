//! A progress bar on a terminal, for a run that takes long enough to need one.

use std::io::IsTerminal;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use crossterm::cursor::MoveToColumn;
use crossterm::execute;
use crossterm::style::Print;
use crossterm::terminal::{Clear, ClearType};

const WIDTH: usize = 24;
const DELAY: Duration = Duration::from_secs(1);
const REDRAW: Duration = Duration::from_millis(100);

/// It shows nothing at first, and nothing where standard error is no terminal.
pub struct Bar {
    verb: &'static str,
    total: usize,
    things: &'static str,
    shows_from: Option<Instant>,
    is_shown: bool,
}

impl Bar {
    pub fn new(verb: &'static str, total: usize, things: &'static str) -> Self {
        let shows_from = std::io::stderr().is_terminal().then(|| Instant::now() + DELAY);
        Self { verb, total, things, shows_from, is_shown: false }
    }

    pub fn show(&mut self, done: usize) {
        if let Some(shown_for) =
            self.shows_from.and_then(|start| Instant::now().checked_duration_since(start))
        {
            let Self { verb, total, things, .. } = *self;
            let seconds = (shown_for + DELAY).as_secs();
            let full = WIDTH * done.min(total) / total.max(1);
            draw(&format!(
                "{verb} {}{} {done}/{total} {things}, {seconds} s",
                "█".repeat(full),
                "░".repeat(WIDTH - full)
            ));
            self.is_shown = true;
        }
    }

    /// Makes way for other output.
    pub fn hide(&mut self) {
        if std::mem::take(&mut self.is_shown) {
            draw("");
        }
    }
}

/// Runs `work`, which calls its argument once for each of `total` files.
pub fn during<T>(total: usize, work: impl FnOnce(&(dyn Fn() + Sync)) -> T) -> T {
    let mut bar = Bar::new("Checking", total, "files");
    if bar.shows_from.is_none() {
        return work(&|| {});
    }
    let done = &AtomicUsize::new(0);
    let (running, finished) = mpsc::channel::<()>();
    std::thread::scope(|scope| {
        scope.spawn(move || {
            while finished.recv_timeout(REDRAW) == Err(RecvTimeoutError::Timeout) {
                bar.show(done.load(Ordering::Relaxed));
            }
            bar.hide();
        });
        let _running = running;
        work(&|| _ = done.fetch_add(1, Ordering::Relaxed))
    })
}

/// Replaces the last line of the terminal.
fn draw(line: &str) {
    let _ = execute!(std::io::stderr(), MoveToColumn(0), Print(line), Clear(ClearType::UntilNewLine));
}
