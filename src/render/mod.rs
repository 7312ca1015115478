//! Draws boards. One `Scene` feeds both the text and the SVG, so they always say the same.

mod scene;
mod sprites;
mod stacks;
pub mod svg;
pub mod text;
mod window;

pub use scene::{Scene, SceneBuilder};
pub use svg::Theme;
