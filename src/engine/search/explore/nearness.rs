//! About how many pushes it takes to spell NOUN IS WIN, if nothing stands in the way.

use crate::engine::play::Spot;

/// This many pushes or more count as never.
pub const NEVER: u16 = 40;

#[derive(Clone, Copy)]
pub struct WordTile {
    pub kind: u16,
    pub spot: Spot,
    /// Whether the walls let it be pushed across, and up or down.
    pub is_free: [bool; 2],
}

/// The pushes that put three words in a line, in this order, across or down.
pub fn pushes(words: [WordTile; 3]) -> u16 {
    let along = |line: usize| {
        let align = |axis: usize| {
            // Where each word would have the sentence start, if it stayed.
            let starts = [0, 1, 2].map(|place| {
                let Spot { x, y } = words[place].spot;
                [x, y][axis] - if axis == line { place as i16 } else { 0 }
            });
            let median = starts[0].clamp(starts[1].min(starts[2]), starts[1].max(starts[2]));
            let start =
                (0..3).find(|&place| !words[place].is_free[axis]).map_or(median, |place| starts[place]);
            let cost = |place: usize| match starts[place].abs_diff(start) {
                1.. if !words[place].is_free[axis] => NEVER,
                distance => distance,
            };
            (0..3).map(cost).sum::<u16>()
        };
        align(0) + align(1)
    };
    along(0).min(along(1))
}
