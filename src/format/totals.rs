//! The limits on all the levels of one file together.

use super::{Fault, ParsedLevel};
use crate::text::limits;

#[derive(Default)]
pub struct Totals {
    levels: usize,
    objects: usize,
    moves: usize,
}

impl Totals {
    /// Counts a level, and returns the limit that the file has now passed.
    pub fn add(&mut self, level: &ParsedLevel) -> Option<Fault> {
        self.levels += 1;
        self.objects += level.board.object_count();
        self.moves += level.notes.solutions.iter().map(Vec::len).sum::<usize>();
        let counts = [
            (self.objects, limits::OBJECTS, "objects"),
            (self.moves, limits::STORED_MOVES, "moves in its solutions"),
            (self.levels, limits::LEVELS, "levels"),
        ];
        let (_, limit, what) = counts.into_iter().find(|(count, limit, _)| count > limit)?;
        Some(Fault::too_many(Some(level.map.anchor), limit, what))
    }

    pub fn room_for_objects(&self) -> usize {
        limits::OBJECTS.saturating_sub(self.objects)
    }
}
