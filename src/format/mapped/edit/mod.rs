//! Writes changes into a mapped file, where its format can express them.
//!
//! Start at `notation.rs`. It calls `lines.rs`, `grid.rs` or `tree.rs`, then reads the result to check it.

mod context;
mod grid;
mod lines;
mod notation;
mod rows;
mod speller;
mod tree;

pub use notation::MappedNotation;
