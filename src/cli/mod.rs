//! The command line. Start in `arguments.rs`, which lists the subcommands. Each has a file or a folder of
//! its name. They share `context.rs`, which finds and analyses the levels, and `output.rs`, which prints.
//! `report/` has the formats of `check`.

mod arguments;
mod boards;
mod check;
mod context;
mod convert;
mod diff;
mod explain;
mod export;
mod help;
mod init;
mod inspect;
mod json;
mod lsp;
mod new;
mod outcome;
mod output;
mod parallel;
mod play;
mod progress;
mod report;
mod review;
mod rules;
mod schema;
mod searching;
mod show;
mod solve;
mod stdin;

pub use arguments::run;
