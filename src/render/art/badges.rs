//! Badges, for the kinds that have no drawing: a shape with the kind's first letters.

use compact_str::{CompactString, ToCompactString};
use foldhash::{HashMap, HashSet};

use super::catalog::CATALOG;
use super::colour::Colour;
use crate::text::escape;

const COLOURS: [&str; 9] = ["red", "orange", "yellow", "olive", "green", "teal", "blue", "violet", "pink"];

#[derive(Clone, Debug)]
pub struct Badge {
    /// Path data in a box of 24 × 24.
    pub shape: &'static str,
    pub is_hollow: bool,
    pub colour: Colour,
    pub letters: CompactString,
}

/// The badges of one board. Each shape comes in two forms, filled and hollow. A kind picks its form by its name,
/// so it looks the same from level to level, unless another kind on the board has that form already.
#[derive(Default)]
pub struct Badges {
    given: HashMap<CompactString, Badge>,
    forms: HashSet<usize>,
    lettered_forms: HashSet<(usize, CompactString)>,
}

impl Badges {
    /// The badge of a kind, which is made if it has none. Those given before stay as they are.
    pub fn add(&mut self, kind: &str) -> &Badge {
        if !self.given.contains_key(kind) {
            let badge = self.make(kind);
            self.given.insert(kind.into(), badge);
        }
        &self.given[kind]
    }

    fn make(&mut self, kind: &str) -> Badge {
        let hash =
            kind.bytes().fold(7_u32, |hash, byte| hash.wrapping_mul(31).wrapping_add(byte.into())) as usize;
        let (shapes, count) = (&CATALOG.badge_shapes, 2 * CATALOG.badge_shapes.len());
        let free =
            (0..count).map(|step| (hash % count + step) % count).find(|form| !self.forms.contains(form));
        let form = free.unwrap_or(hash % count);
        let mut letters = CompactString::from_iter(escape::name(kind).chars().take(2));
        let mut number = self.given.len();
        // With more kinds than forms, the letters must tell them apart.
        while !self.lettered_forms.insert((form, letters.clone())) {
            (letters, number) = (number.to_compact_string(), number + 1);
        }
        self.forms.insert(form);
        let colour = CATALOG.colours[COLOURS[hash / count % COLOURS.len()]];
        Badge { shape: shapes[form % shapes.len()], is_hollow: form >= shapes.len(), colour, letters }
    }

    pub fn get(&self, kind: &str) -> Option<&Badge> {
        self.given.get(kind)
    }
}
