//! `babalint check --watch`.

use std::io::IsTerminal;
use std::path::PathBuf;
use std::sync::{Arc, mpsc};

use crate::cli::context::{Context, ReadFlags, STDIN, or_here};
use crate::cli::outcome::{CommandError, CommandResult, ExitStatus};
use crate::cli::output;
use crate::project::{Disk, Signal, Tracker, cannot_read, paths};

const CLEAR_SCREEN: &str = "\x1b[2J\x1b[H";

/// Calls `check` at once, and again after each change to the levels in `named`.
pub fn run(
    named: &[PathBuf],
    reading: &ReadFlags,
    polls: bool,
    check: impl Fn() -> CommandResult,
) -> CommandResult {
    if named.iter().any(|path| path == STDIN) {
        return Err("--watch needs files; it cannot watch standard input".into());
    }
    let context = Context::new(reading, None)?;
    let named = or_here(named);
    if let Some(Err(error)) = named
        .iter()
        .map(|path| path.metadata().map_err(|error| cannot_read(path, &error)))
        .find(Result::is_err)
    {
        return Err(error.into());
    }
    let (sender, signals) = mpsc::channel();
    for signal in [
        if polls { Signal::Poll } else { Signal::Watch },
        Signal::Roots(named.iter().map(|path| paths::absolute(&context.cwd, path)).collect()),
    ] {
        let _ = sender.send(signal);
    }
    let mut tracker = Tracker::new(sender, signals);
    let mut resolver = context.resolver;
    let mut is_first = true;
    while !output::is_closed() {
        let update = tracker.poll(|| resolver.clone());
        if update.settings_changed {
            resolver = Arc::new(resolver.renewed(Arc::new(Disk)));
        }
        let is_stale = std::mem::take(&mut is_first)
            || update.settings_changed
            || !update.changed.is_empty()
            || !update.removed.is_empty();
        if is_stale {
            if std::io::stdout().is_terminal() {
                output::print(CLEAR_SCREEN)?;
            }
            // A mistake in the config is something to mend while the watch goes on.
            check().unwrap_or_else(CommandError::report);
        }
        update.warnings.iter().for_each(|warning| output::warning(warning));
        if is_stale {
            output::log("Watching for changes. Press Ctrl-C to stop.\n");
        }
    }
    Ok(ExitStatus::Clean)
}
