//! A position as its differences from the start: about three bytes for each thing that has changed.

use crate::engine::meaning::Noun;
use crate::engine::model::Direction;
use crate::engine::play::catalog::{Kind, KindCatalog};
use crate::engine::play::position::{Id, NOBODY, Position, ThingState};

/// The flags that outlast a turn. With the facing and `HAS_MEMORY` they fit one byte.
const LASTING: u8 = ThingState::GONE | ThingState::READS | ThingState::BROKEN;
const FACING_SHIFT: u8 = 3;
const HAS_MEMORY: u8 = 1 << 5;

pub fn write(bytes: &mut Vec<u8>, mut number: usize) {
    while number >= 0x80 {
        bytes.push(number as u8 | 0x80);
        number >>= 7;
    }
    bytes.push(number as u8);
}

pub struct Input<'a>(pub &'a [u8]);

impl Input<'_> {
    /// Past the end, every number is 0.
    pub fn number(&mut self) -> usize {
        let (mut number, mut shift) = (0, 0);
        while let Some(&byte) = self.0.split_off_first() {
            number |= usize::from(byte & 0x7f) << shift;
            shift += 7;
            if byte < 0x80 {
                break;
            }
        }
        number
    }
}

/// Leaves out what no rule of the level could ever look at, so that more states are equal.
#[derive(Clone)]
pub struct Codec {
    pub start: Position,
    /// By noun.
    pub keeps_facing: Vec<bool>,
    pub keeps_origin: bool,
}

impl Codec {
    /// A thing's lasting flags and facing, and whether it remembers anything.
    #[inline]
    fn details(&self, thing: &ThingState) -> u8 {
        let facing = if self.keeps_facing[thing.noun.index()] { thing.facing as u8 } else { 0 };
        let has_memory = thing.followed != NOBODY || self.keeps_origin && thing.origin != thing.kind;
        thing.flags & LASTING | facing << FACING_SHIFT | if has_memory { HAS_MEMORY } else { 0 }
    }

    /// Each entry starts with a number above 0, and a 0 ends the list.
    pub fn save(&self, position: &Position, bytes: &mut Vec<u8>) {
        let mut next = 0;
        for id in position.touched() {
            let (thing, first) = (&position[id], &self.start[id]);
            let details = if thing.has(ThingState::GONE) { ThingState::GONE } else { self.details(thing) };
            let has_details = details != self.details(first) || details & HAS_MEMORY != 0;
            if has_details || thing.spot != first.spot {
                write(bytes, 1 + 2 * usize::from(id - next) + usize::from(has_details));
                bytes.extend(has_details.then_some(details));
                self.save_place(position, thing, details, bytes);
                next = id + 1;
            }
        }
        bytes.push(0);
        for thing in (position.starters()..position.next_id()).map(|id| &position[id]) {
            write(bytes, 1 + usize::from(thing.kind.0));
            bytes.push(self.details(thing));
            self.save_place(position, thing, self.details(thing), bytes);
        }
        bytes.push(0);
        position.late_nouns.iter().for_each(|noun| write(bytes, noun.index()));
        bytes.push(0);
    }

    #[inline]
    fn save_place(&self, position: &Position, thing: &ThingState, details: u8, bytes: &mut Vec<u8>) {
        if details != ThingState::GONE {
            write(bytes, position.size.index(thing.spot).unwrap_or(0));
        }
        if details & HAS_MEMORY != 0 {
            write(bytes, if self.keeps_origin { thing.origin } else { thing.kind }.0.into());
            write(bytes, thing.followed.wrapping_add(1).into());
        }
    }

    /// `position` must be a copy of the start.
    pub fn load(&self, catalog: &KindCatalog, position: &mut Position, input: &mut Input) {
        let mut next = 0;
        while let Some(head) = input.number().checked_sub(1) {
            let id = next + (head / 2) as Id;
            let details = if head % 2 == 1 { input.number() as u8 } else { self.details(&position[id]) };
            if details == ThingState::GONE {
                position.remove(id);
            } else {
                let spot = position.size.spot(input.number());
                if spot != position[id].spot {
                    position.relocate(id, spot);
                }
                self.load_details(position, id, details, input);
            }
            next = id + 1;
        }
        while let Some(kind) = input.number().checked_sub(1) {
            let (details, spot) = (input.number() as u8, position.size.spot(input.number()));
            let id = position.add(catalog, Kind(kind as u16), spot, Direction::default());
            self.load_details(position, id, details, input);
        }
        position.late_nouns.clear();
        position
            .late_nouns
            .extend(std::iter::repeat_with(|| Noun(input.number() as u16)).take_while(|noun| noun.0 != 0));
    }

    fn load_details(&self, position: &mut Position, id: Id, details: u8, input: &mut Input) {
        position.face(id, Direction::ALL[usize::from(details >> FACING_SHIFT & 3)]);
        for flag in [ThingState::READS, ThingState::BROKEN] {
            position.set_flag(id, flag, details & flag != 0);
        }
        let (origin, followed) = match details & HAS_MEMORY {
            0 => (position[id].kind, NOBODY),
            _ => (Kind(input.number() as u16), (input.number() as Id).wrapping_sub(1)),
        };
        position.set_memory(id, origin, followed);
    }
}

/// Drops the zeros at the end of a state that starts at `start`, which read back the same.
pub fn trim(bytes: &mut Vec<u8>, start: usize) {
    while bytes.len() > start && bytes.last() == Some(&0) {
        bytes.pop();
    }
}
