//! `babalint check`. Start in `command.rs`; `rewrite.rs` does `--fix` and `--add-allow`.

mod command;
mod patch;
mod rewrite;
mod summary;
mod watch;

pub use command::CheckArgs;
