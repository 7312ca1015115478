//! Reads the rules that a Baba Is You-style level spells, and plays it.
//!
//! This library is the small harness below. The lints, the other formats and the `game` dialect
//! are reached through the `babalint` binary, whose JSON output is made for scripts.
//!
//! ```
//! use babalint::{Level, Move, Object, Outcome, new_baba};
//!
//! let words = [Object::new("text:BABA", 0, 0), Object::new("text:IS", 1, 0)];
//! let mut baba = new_baba(Level::new(3, 2, words));
//! assert_eq!(baba.rules(), ["TEXT IS PUSH"]);
//!
//! baba.place("text:YOU", 2, 0);
//! assert_eq!(baba.rules(), ["BABA IS YOU", "TEXT IS PUSH"]);
//!
//! baba.place("baba", 0, 1);
//! assert_eq!(baba.play(Move::Right), Outcome::Playing);
//! assert!(baba.objects().contains(&Object::new("baba", 1, 1)));
//! ```
//!
//! The default feature `front-ends` builds that binary. With `default-features = false` the library
//! has far fewer dependencies, and also builds for `wasm32-unknown-unknown`.

// What `__core` exports is not API, so it need not be documented as such.
#![cfg_attr(not(feature = "front-ends"), allow(missing_docs))]

mod analysis;
#[cfg(feature = "front-ends")]
mod cli;
mod config;
mod engine;
mod format;
#[cfg(any(test, fuzzing))]
#[doc(hidden)]
pub mod fuzzing;
mod ide;
mod lint;
#[cfg(feature = "front-ends")]
mod lsp;
#[cfg(feature = "front-ends")]
mod project;
mod render;
mod replay;
mod settings;
mod text;

pub use engine::ObjectId;
pub use engine::harness::{Baba, Facing, Level, Move, Object, Outcome, TooManyRules, new_baba};

/// The binary's `main`. It is not part of the library's API.
#[cfg(feature = "front-ends")]
#[doc(hidden)]
pub use cli::run as __main;

/// The layers that use no files, clock or threads, for a front end outside this crate, such as a
/// web page. It is not part of the library's API. The default build leaves it out, so that the
/// compiler still reports code that no front end uses.
#[cfg(not(feature = "front-ends"))]
#[doc(hidden)]
pub mod __core {
    macro_rules! export {
        ($($layer:ident),*) => { $(pub mod $layer { pub use crate::$layer::*; })* };
    }
    export!(text, engine, format, settings, replay, lint, analysis, config, render, ide);
}
