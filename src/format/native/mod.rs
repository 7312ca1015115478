//! Native levels: `{"width", "height", "objects": [{"kind", "x", "y"}]}`.
//!
//! Start at `reader.rs`. `edit.rs` changes an existing level, and `write.rs` prints a whole one.

mod edit;
mod object;
mod reader;
mod reuse;
pub mod schema;
mod starter;
pub mod write;

pub use object::salvage;
pub use reader::NativeReader;
pub use reuse::Unchanged;
pub use starter::starter_in;
