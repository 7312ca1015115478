//! A progress bar on a terminal, for a run that takes long enough to need one.

use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

const DELAY: Duration = Duration::from_secs(1);

/// It shows nothing at first, and nothing where standard error is no terminal.
pub struct Bar {
    style: ProgressStyle,
    total: usize,
    start: Instant,
    /// Dropping it clears its line.
    shown: Option<ProgressBar>,
}

impl Bar {
    pub fn new(verb: &str, total: usize, things: &str) -> Self {
        let template = format!("{verb} {{bar:24}} {{pos}}/{{len}} {things}, {{elapsed}}");
        let style = ProgressStyle::with_template(&template).expect("the template is valid");
        Self { style, total, start: Instant::now(), shown: None }
    }

    pub fn show(&mut self, done: usize) {
        let elapsed = self.start.elapsed();
        if elapsed >= DELAY {
            let new =
                || ProgressBar::new(self.total as u64).with_style(self.style.clone()).with_elapsed(elapsed);
            self.shown
                .get_or_insert_with(|| new().with_finish(ProgressFinish::AndClear))
                .set_position(done as u64);
        }
    }

    /// Makes way for other output.
    pub fn hide(&mut self) {
        self.shown = None;
    }
}

/// Runs `work`, which calls its argument once for each of `total` files.
pub fn during<T>(total: usize, work: impl FnOnce(&(dyn Fn() + Sync)) -> T) -> T {
    let progress = Mutex::new((Bar::new("Checking", total, "files"), 0));
    work(&|| {
        let (bar, done) = &mut *progress.lock().unwrap_or_else(PoisonError::into_inner);
        *done += 1;
        bar.show(*done);
    })
}
