mod allow;
mod calm;
mod commands;
mod config;
mod diff;
mod discovery;
mod docs;
mod extreme;
mod fix;
mod formats;
mod game_files;
mod grammar;
mod init;
mod json;
mod keke;
mod keys;
mod lints;
mod reading;
mod replays;
mod show;
mod solve;
mod storing;
#[cfg(unix)]
mod terminal;
#[cfg(unix)]
mod unix;
mod watch;
mod writes;
