//! A progress bar on a terminal, for a run that takes long enough to need one.

use std::io::IsTerminal;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use crossterm::cursor::MoveToColumn;
use crossterm::execute;
use crossterm::style::Print;
use crossterm::terminal::{Clear, ClearType};

const WIDTH: usize = 24;
const DELAY: Duration = Duration::from_secs(1);
const REDRAW: Duration = Duration::from_millis(100);

/// Runs `work`, which calls its argument once for each of `total` steps.
pub fn during<T>(total: usize, work: impl FnOnce(&(dyn Fn() + Sync)) -> T) -> T {
    if !std::io::stderr().is_terminal() {
        return work(&|| {});
    }
    let done = &AtomicUsize::new(0);
    let (running, finished) = mpsc::channel::<()>();
    std::thread::scope(|scope| {
        scope.spawn(move || {
            let goes_on = |wait| finished.recv_timeout(wait) == Err(RecvTimeoutError::Timeout);
            if goes_on(DELAY) {
                loop {
                    let done = done.load(Ordering::Relaxed);
                    draw(&format!("Checking {} {done}/{total} files", bar(done, total)));
                    if !goes_on(REDRAW) {
                        break draw("");
                    }
                }
            }
        });
        let _running = running;
        work(&|| _ = done.fetch_add(1, Ordering::Relaxed))
    })
}

fn bar(done: usize, total: usize) -> String {
    let full = WIDTH * done.min(total) / total.max(1);
    "█".repeat(full) + &"░".repeat(WIDTH - full)
}

/// Replaces the last line of the terminal.
fn draw(line: &str) {
    let _ = execute!(std::io::stderr(), MoveToColumn(0), Print(line), Clear(ClearType::UntilNewLine));
}
