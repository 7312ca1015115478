//! Reads the rules that a Baba Is You-style level spells.
//!
//! This library is the small harness below. The lints, the other formats and the `game` dialect
//! are reached through the `babalint` binary, whose JSON output is made for scripts.
//!
//! ```
//! use babalint::{Level, Object, new_baba};
//!
//! let words = [Object::new("text:BABA", 0, 0), Object::new("text:IS", 1, 0)];
//! let mut baba = new_baba(Level::new(3, 1, words));
//! assert_eq!(baba.rules(), ["TEXT IS PUSH"]);
//!
//! baba.place("text:YOU", 2, 0);
//! assert_eq!(baba.rules(), ["BABA IS YOU", "TEXT IS PUSH"]);
//! ```

mod analysis;
mod cli;
mod engine;
mod format;
#[cfg(any(test, fuzzing))]
#[doc(hidden)]
pub mod fuzzing;
mod ide;
mod lint;
mod lsp;
mod project;
mod render;
mod settings;
mod text;

pub use engine::{Baba, Level, Object, ObjectId, TooManyRules, new_baba};

/// The binary's `main`. It is not part of the library's API.
#[doc(hidden)]
pub use cli::run as __main;
