//! The command line: a file for each subcommand, and what they share.

mod arguments;
mod boards;
mod check;
mod context;
mod convert;
mod diff;
mod diff_boards;
mod diff_report;
mod explain;
mod init;
mod inspect;
mod json;
mod lsp;
mod new;
mod outcome;
mod output;
mod parallel;
mod patch;
mod play;
mod progress;
mod report;
mod rewrite;
mod rewrite_report;
mod rules;
mod schema;
mod show;
mod solve;
mod stdin;
mod watch;

pub use arguments::run;
