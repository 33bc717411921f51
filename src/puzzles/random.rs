//! Seeded numbers that stay the same in every release.
//!
//! Only the generator's raw output is used: a library's ranges and shuffles may change.

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng as _;
use serde::Deserialize;
use utoipa::ToSchema;

/// The largest integer that JavaScript holds exactly.
pub const MAX_SEED: u64 = (1 << 53) - 1;

/// The field or query parameter `seed`.
#[derive(Clone, Copy, Deserialize, ToSchema)]
pub struct Seed {
    /// A private seed gives inputs of your own.
    #[serde(default)]
    #[schema(maximum = 9_007_199_254_740_991_u64, default = 0)]
    pub seed: u64,
}

/// A hash that is the same on every machine and in every release, as the standard one is not.
pub fn fnv1a(bytes: &[u8]) -> u64 {
    bytes.iter().fold(0xcbf2_9ce4_8422_2325, |hash, &byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
    })
}

pub struct Random(Pcg32);

impl Random {
    /// Each `name` has a stream of its own, so adding a case or a pattern moves no other.
    pub fn new(seed: u64, name: &str) -> Self {
        Self(Pcg32::new(
            fnv1a(&seed.to_le_bytes()),
            fnv1a(name.as_bytes()),
        ))
    }

    pub fn below(&mut self, bound: usize) -> usize {
        ((u64::from(self.0.next_u32()) * bound as u64) >> 32) as usize
    }

    pub fn between(&mut self, low: usize, high: usize) -> usize {
        low + self.below(high - low + 1)
    }

    /// A cell value from 1 to `most`.
    pub fn value(&mut self, most: usize) -> i8 {
        self.between(1, most) as i8
    }

    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> &'a T {
        &items[self.below(items.len())]
    }

    pub fn chance(&mut self, percent: usize) -> bool {
        self.below(100) < percent
    }

    /// The values 1 to `most`, shuffled.
    pub fn palette(&mut self, most: i8) -> Vec<i8> {
        let mut values: Vec<i8> = (1..=most).collect();
        for last in (1..values.len()).rev() {
            values.swap(last, self.below(last + 1));
        }
        values
    }
}
