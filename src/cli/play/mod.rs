//! `babalint play`: replays, their pictures, and the game in a terminal.

mod animation;
mod command;
mod interactive;
mod replays;
mod screen;
mod session;
mod terminal;

pub use command::Play;
