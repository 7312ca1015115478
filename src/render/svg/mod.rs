//! Draws scenes as SVG. It uses attributes alone, with no CSS, so a strict content security policy allows
//! it.
//!
//! Start at `still.rs`, or `animation.rs` for a replay. Both lay out a `page.rs` and fill it with `tile.rs`,
//! which draws words itself and leaves objects to `object.rs`.

mod animation;
mod mass;
mod object;
mod page;
mod still;
mod theme;
mod tile;

pub use animation::Animation;
pub use still::{draw, draw_as, icon};
pub use theme::Theme;
pub use tile::Density;
