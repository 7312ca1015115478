//! Hashes and random numbers that are the same on every machine, since they order the search.

pub fn mix(one: u64, other: u64) -> u64 {
    let product = (one.rotate_left(29) ^ other).wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let product = (product ^ product >> 32).wrapping_mul(0xd6e8_feb8_6659_fd93);
    product ^ product >> 32
}

#[derive(Default)]
pub struct Rng(pub u64);

impl Rng {
    /// 0 if the bound is 0.
    pub fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (((self.0 >> 32) * bound as u64) >> 32) as usize
    }

    pub fn percent(&mut self, chance: usize) -> bool {
        self.below(100) < chance
    }

    pub fn pick<T: Copy, const N: usize>(&mut self, items: [T; N]) -> T {
        items[self.below(N)]
    }

    /// Picks an item with a chance in proportion to its weight. None if all weights are 0.
    pub fn weighted<T>(&mut self, items: impl IntoIterator<Item = (T, usize)>) -> Option<T> {
        let mut total = 0;
        let mut picked = None;
        for (item, weight) in items.into_iter().filter(|(_, weight)| *weight > 0) {
            total += weight;
            if self.below(total) < weight {
                picked = Some(item);
            }
        }
        picked
    }
}
