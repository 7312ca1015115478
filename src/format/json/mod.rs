//! A JSON scanner that keeps byte ranges and goes on after a fault.
//!
//! No crate is both fast and tolerant, and half-typed JSON is the normal case in an editor.
//! The scanner builds no tree: callers pull values, and whatever they leave unread is skipped.
//! A *slip*, such as a trailing comma, is reported and read through. *Damage*, such as an unclosed
//! string, costs the list entry that holds it.
//!
//! Start at `scanner.rs`, then `containers.rs`. `plain.rs` is the fast path, and `recovery.rs` resumes after damage.

mod containers;
mod fields;
pub mod layout;
mod plain;
mod recovery;
mod scalars;
mod scanner;
mod separators;
mod token;

pub use fields::{Fields, integer, misnamed};
pub use plain::{PlainObject, PlainVisitor, plain_object};
pub use scalars::{characters, whole_number};
pub use scanner::Scanner;
pub use token::{Closed, Key, Token, Value};
