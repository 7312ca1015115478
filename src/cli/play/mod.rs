//! `babalint play`. `command.rs` picks one of three modes: `replays.rs` prints where moves lead,
//! `animation.rs` draws them as SVG, and `interactive.rs` runs the game in a terminal. That plays one level
//! as a `round.rs`, and leaves several to `pack.rs`.

mod adviser;
mod animation;
mod command;
mod interactive;
mod keys;
mod level_list;
mod pack;
mod replays;
mod round;
mod screen;
mod session;
mod terminal;

pub use command::PlayArgs;
