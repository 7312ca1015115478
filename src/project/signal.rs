//! The messages that a `Tracker` receives.

use std::path::PathBuf;

pub enum Signal {
    Changed(Vec<PathBuf>),
    /// Events were lost, or something else calls for a look at everything.
    Rescan,
    /// A file needs another look though it has not changed, as when its buffer is closed.
    Recheck(PathBuf),
    Roots(Vec<PathBuf>),
    /// Ask the operating system to report changes.
    Watch,
    /// Look at everything again and again, for a file system that reports nothing.
    Poll,
}
