//! Native levels: `{"width", "height", "objects": [{"kind", "x", "y"}]}`.

mod object;
mod reader;
pub mod schema;
pub mod write;

pub use object::salvage;
pub use reader::NativeReader;
