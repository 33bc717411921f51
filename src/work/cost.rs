//! The memory and the time that a piece of work will take, stated before it starts.
//!
//! Each puzzle knows the cost of its worst grid of a given size, and the judge combines those into
//! the cost of a request. The server's admission control then reserves that much, or makes the
//! request wait. There are two ways to combine costs: `a.then(b)` if `a` has freed its memory when
//! `b` starts, and `a + b` if both hold their memory at once.

use std::ops::Add;

/// An upper bound on the memory of some work, and an estimate of its CPU time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cost {
    /// The most bytes that the work holds at once. The tests check it with a counting allocator.
    pub memory: usize,
    /// The work's time on one core, in nanoseconds. This only chooses a lane, so the order of
    /// magnitude is enough.
    pub nanos: u64,
}

impl Cost {
    pub fn new(memory: usize, nanos: usize) -> Self {
        Self {
            memory,
            nanos: nanos as u64,
        }
    }

    /// The cost of holding this many bytes, which takes no time.
    pub fn memory(bytes: usize) -> Self {
        Self::new(bytes, 0)
    }

    /// The cost of building an answer and writing it as a response of this length.
    pub fn of_reply(bytes: usize) -> Self {
        /// An answer exists as a value and as text, and later as text and compressed.
        const COPIES: usize = 2;
        const BYTES_PER_NANO: usize = 2;
        Self::new(COPIES * bytes, bytes / BYTES_PER_NANO)
    }

    /// The cost of this work followed by `next`, when this work's memory is free again by then.
    pub fn then(self, next: Self) -> Self {
        Self {
            memory: self.memory.max(next.memory),
            nanos: self.nanos + next.nanos,
        }
    }

    /// The cost of doing this work several times, one after the other.
    pub fn repeated(self, times: usize) -> Self {
        Self {
            memory: self.memory,
            nanos: self.nanos * times as u64,
        }
    }
}

/// The cost of two pieces of work that hold their memory at the same time.
impl Add for Cost {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            memory: self.memory + other.memory,
            nanos: self.nanos + other.nanos,
        }
    }
}
