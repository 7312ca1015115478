//! Colours that can be mixed.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rgb(pub [u8; 3]);

/// One of the drawings' colours, as dark and light themes show it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Colour {
    pub on_dark: Rgb,
    pub on_light: Rgb,
}

impl Rgb {
    pub const BLACK: Self = Self([0; 3]);
    pub const WHITE: Self = Self([255; 3]);

    /// From `#rrggbb`.
    pub fn parse(text: &str) -> Option<Self> {
        let [_, red, green, blue] = u32::from_str_radix(text.strip_prefix('#')?, 16).ok()?.to_be_bytes();
        Some(Self([red, green, blue]))
    }

    /// `percent` of the way to `other`.
    pub fn towards(self, other: Self, percent: u32) -> Self {
        let mixed = |at: usize| u32::from(self.0[at]) * (100 - percent) + u32::from(other.0[at]) * percent;
        Self([0, 1, 2].map(|at| (mixed(at) / 100) as u8))
    }
}

impl fmt::Display for Rgb {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let [red, green, blue] = self.0;
        write!(out, "#{:06x}", u32::from_be_bytes([0, red, green, blue]))
    }
}
