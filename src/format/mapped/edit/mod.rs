//! Writes changes into a mapped file, where its format can express them.

mod grid;
mod job;
mod lines;
mod notation;
mod rows;
mod speller;
mod tree;

pub use notation::MappedNotation;
