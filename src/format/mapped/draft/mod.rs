//! Drafts a `[[format]]` table from a sample of a project's levels.

mod json;
mod names;
mod sample;
mod table;
mod text;

pub use table::{Draft, draft};
