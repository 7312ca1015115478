//! A progress bar on a terminal, for a run that takes long enough to need one.

use std::io::IsTerminal;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

const DELAY: Duration = Duration::from_secs(1);
const REDRAW: Duration = Duration::from_millis(100);

/// Runs `work`, which calls its argument once for each of `total` steps.
pub fn during<T>(total: usize, work: impl FnOnce(&(dyn Fn() + Sync)) -> T) -> T {
    if !std::io::stderr().is_terminal() {
        return work(&|| {});
    }
    let done = &AtomicU64::new(0);
    let (running, finished) = mpsc::channel::<()>();
    std::thread::scope(|scope| {
        scope.spawn(move || {
            let goes_on = |wait| finished.recv_timeout(wait) == Err(RecvTimeoutError::Timeout);
            if goes_on(DELAY) {
                let style = ProgressStyle::with_template("Checking {bar:32} {pos}/{len} files")
                    .expect("the template is valid");
                let bar = ProgressBar::new(total as u64).with_style(style);
                loop {
                    bar.set_position(done.load(Ordering::Relaxed));
                    if !goes_on(REDRAW) {
                        break bar.finish_and_clear();
                    }
                }
            }
        });
        let _running = running;
        work(&|| _ = done.fetch_add(1, Ordering::Relaxed))
    })
}
