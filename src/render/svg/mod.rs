//! Draws scenes as SVG. It uses attributes alone, with no CSS, so a strict content security policy allows
//! it.
//!
//! Start at `still.rs`, or `animation.rs` for a replay. Both lay out a `page.rs` and fill it with `tile.rs`.

mod animation;
mod page;
mod still;
mod theme;
mod tile;

pub use animation::Animation;
pub use still::{draw, draw_as};
pub use theme::Theme;
pub use tile::Density;
