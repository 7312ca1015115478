//! Reads the rules that a Baba Is You-style level spells.

mod analysis;
mod engine;
mod format;
mod limits;
mod lint;
mod project;
mod text;
