//! `babalint play`. `command.rs` picks one of three modes: `replays.rs` prints where moves lead,
//! `animation.rs` draws them as SVG, and `interactive.rs` runs the game in a terminal.

mod animation;
mod command;
mod interactive;
mod replays;
mod screen;
mod session;
mod terminal;

pub use command::PlayArgs;
