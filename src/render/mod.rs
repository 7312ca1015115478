//! Draws boards. One `Scene` feeds both the text and the SVG, so they always say the same.

mod builder;
pub mod compact;
mod facings;
pub mod fit;
mod scene;
mod sprites;
mod stacks;
pub mod svg;
mod symbols;
pub mod text;
mod window;

pub use builder::{SceneBuilder, in_play};
pub use scene::Scene;
pub use svg::Theme;
pub use symbols::Symbols;
pub use window::Window;
