//! What each kind of object looks like. The drawings are data, in `sprites.txt`, whose top explains its notation.
//! `catalog.rs` reads that file, and `badges.rs` gives a look to each kind that it lacks.

mod badges;
mod catalog;
mod colour;

pub use badges::{Badge, Badges};
pub use catalog::{Layer, Shade, Shown, Sprite, Turning, sprite};
pub use colour::{Colour, Rgb};

#[derive(Clone, Debug)]
pub enum Drawing {
    Sprite(&'static Sprite),
    Badge(Badge),
}

impl Drawing {
    pub fn sprite(&self) -> Option<&'static Sprite> {
        match self {
            Drawing::Sprite(sprite) => Some(sprite),
            Drawing::Badge(_) => None,
        }
    }

    pub fn colour(&self) -> Colour {
        match self {
            Drawing::Sprite(sprite) => sprite.colour,
            Drawing::Badge(badge) => badge.colour,
        }
    }
}
