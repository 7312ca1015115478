//! Draws scenes as SVG. It uses attributes alone, with no CSS, so a strict policy can show it.

mod animation;
mod page;
mod still;
mod theme;
mod tile;

pub use animation::Animation;
pub use still::{draw, draw_as};
pub use theme::Theme;
pub use tile::Density;
