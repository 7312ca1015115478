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
mod json;
mod keke;
mod lints;
mod reading;
#[cfg(unix)]
mod unix;
