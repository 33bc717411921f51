//! Seeded random numbers that stay the same in every release.
//!
//! Patterns, cases and the test engine make all their random choices with [`Random`]. It uses only
//! the raw output of its generator, because a library may change how it makes ranges and shuffles.

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng as _;
use serde::Deserialize;
use utoipa::ToSchema;

/// The largest seed. It is the largest integer up to which JavaScript's numbers are safe.
pub const MAX_SEED: u64 = (1 << 53) - 1;

/// The field or query parameter `seed`.
#[derive(Clone, Copy, Deserialize, ToSchema)]
pub struct Seed {
    /// The number that fixes every random choice. A private seed gives you inputs of your own.
    #[serde(default)]
    #[schema(maximum = 9_007_199_254_740_991_u64, default = 0)]
    pub seed: u64,
}

/// The 64-bit FNV-1a hash. Unlike the standard library's hash, it is the same on every machine and
/// in every release.
pub fn fnv1a(bytes: &[u8]) -> u64 {
    // Both numbers are part of the definition of the hash.
    const OFFSET_BASIS: u64 = 0xcbf2_9ce4_8422_2325;
    const PRIME: u64 = 0x100_0000_01b3;
    bytes.iter().fold(OFFSET_BASIS, |hash, &byte| {
        (hash ^ u64::from(byte)).wrapping_mul(PRIME)
    })
}

/// A stream of random numbers that a seed and a name fix.
pub struct Random(Pcg32);

impl Random {
    /// Starts the stream for a seed and a name. Each name has a stream of its own, so adding a case
    /// or a pattern changes no other.
    pub fn new(seed: u64, name: &str) -> Self {
        let state = fnv1a(&seed.to_le_bytes());
        let stream = fnv1a(name.as_bytes());
        Self(Pcg32::new(state, stream))
    }

    /// A number from 0 to `bound - 1`.
    pub fn below(&mut self, bound: usize) -> usize {
        // The raw output is read as a fraction of 2^32, and that fraction of `bound` is taken.
        let fraction = u64::from(self.0.next_u32());
        ((fraction * bound as u64) >> u32::BITS) as usize
    }

    /// A number from `low` to `high`, both included.
    pub fn between(&mut self, low: usize, high: usize) -> usize {
        low + self.below(high - low + 1)
    }

    /// A cell value from 1 to `max`.
    pub fn value(&mut self, max: usize) -> i8 {
        self.between(1, max) as i8
    }

    /// One of the items, which must not be empty.
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> &'a T {
        &items[self.below(items.len())]
    }

    /// Returns true in `percent` out of 100 calls, on average.
    pub fn chance(&mut self, percent: usize) -> bool {
        self.below(100) < percent
    }

    /// The cell values from 1 to `max`, in a random order.
    pub fn palette(&mut self, max: i8) -> Vec<i8> {
        let mut values: Vec<i8> = (1..=max).collect();
        for last in (1..values.len()).rev() {
            values.swap(last, self.below(last + 1));
        }
        values
    }
}
