//! The resources that requests compete for, and amounts of them.
//!
//! There are three pools of memory and three lanes of solver slots. A [`Claim`] has one number for
//! each of the six. The same type says what one request holds, what all requests hold together, and
//! what the limits are.

use super::UNCOUNTED_BYTES;

/// A pool of memory, counted in bytes, or a lane, counted in slots.
#[derive(Clone, Copy)]
pub enum Resource {
    /// Request bodies.
    UploadBytes,
    /// The working memory of small jobs, and then their responses.
    SmallBytes,
    /// The working memory of all other jobs, and then their responses.
    LargeBytes,
    SmallSlots,
    MediumSlots,
    LargeSlots,
}

const RESOURCE_COUNT: usize = 6;

/// An amount of each resource. The default is none of any.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Claim([usize; RESOURCE_COUNT]);

impl Claim {
    /// A claim for a request body of this length, and for nothing else.
    pub fn upload(bytes: usize) -> Self {
        Self::default().with(Resource::UploadBytes, bytes)
    }

    /// The amount of one resource.
    pub fn of(self, resource: Resource) -> usize {
        self.0[resource as usize]
    }

    /// This claim with the amount of one resource replaced.
    pub(super) fn with(mut self, resource: Resource, amount: usize) -> Self {
        self.0[resource as usize] = amount;
        self
    }

    /// What is left of this claim when its thread is done: the body, at most `bytes` of the working
    /// memory, and no slot. That is never more than the claim itself, so it is always granted.
    pub(super) fn reduced_to_memory(self, bytes: usize) -> Self {
        let counted_bytes = if bytes > UNCOUNTED_BYTES { bytes } else { 0 };
        let mut kept = Self::upload(self.of(Resource::UploadBytes));
        for pool in [Resource::SmallBytes, Resource::LargeBytes] {
            kept = kept.with(pool, self.of(pool).min(counted_bytes));
        }
        kept
    }

    /// This total after one request has given back `held` and taken `wanted`.
    pub(super) fn after_exchange(self, held: Self, wanted: Self) -> Self {
        Self(std::array::from_fn(|index| {
            self.0[index] - held.0[index] + wanted.0[index]
        }))
    }

    /// Whether this total stays within the limits. Bodies count against the limit of the large pool
    /// as well as against their own.
    pub(super) fn fits_within(self, limits: Self) -> bool {
        let shared_bytes = self.of(Resource::UploadBytes) + self.of(Resource::LargeBytes);
        let amounts = self.with(Resource::LargeBytes, shared_bytes).0;
        std::iter::zip(amounts, limits.0).all(|(amount, limit)| amount <= limit)
    }
}
