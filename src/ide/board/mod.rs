//! The board of the editor plug-ins and the playground, which hold no level logic of their own.
//! Start at `requests.rs`. `view.rs` draws a level, `edit.rs` turns a gesture into text edits, and `play.rs` plays moves.
//! `advice.rs` has the requests that search.

mod advice;
mod brush;
mod edit;
mod gesture;
mod marks;
mod picture;
mod play;
mod reach;
mod replays;
mod report;
mod requests;
mod selection;
mod shape;
mod slides;
mod view;

pub use advice::{ADVICE_METHODS, AdviceRequest};
#[cfg(not(feature = "front-ends"))]
pub use requests::LevelChoice;
pub use requests::{ConfigEdit, METHODS, Request, Scope, starter};
#[cfg(any(test, fuzzing))]
pub use {picture::DrawOptions, view::board};
