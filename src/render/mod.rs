//! Draws boards. `builder.rs` turns a board into a `Scene`, which says what each tile shows. `text.rs`,
//! `compact.rs` and `svg/` each draw that scene, so they always agree. `fit.rs` picks the text form that
//! fits a width, and `art/` holds the drawings. Start with `scene.rs`.

mod art;
mod builder;
pub mod compact;
mod facings;
pub mod fit;
mod roster;
mod scene;
mod scenery;
mod stacks;
pub mod svg;
mod symbols;
pub mod text;
mod window;

pub use builder::{SceneBuilder, in_play};
pub use roster::Roster;
pub use scene::{Scene, SceneObject};
pub use scenery::Relevance;
pub use svg::Theme;
pub use symbols::ShortNames;
pub use window::Window;
