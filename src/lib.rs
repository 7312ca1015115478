//! Reads the rules that a Baba Is You-style level spells.

mod analysis;
mod engine;
mod format;
mod ide;
mod limits;
mod lint;
mod lsp;
mod project;
mod render;
mod text;
