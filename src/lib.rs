//! Reads the rules that a Baba Is You-style level spells.

mod engine;
mod format;
mod limits;
mod lint;
mod text;
