//! What a piece of work will take, stated before it starts.

use std::ops::Add;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cost {
    /// An upper bound on the bytes that it holds at once, which a counting allocator tests.
    pub memory: usize,
    /// Its time on one core in nanoseconds, for the slowest input of its size. This only chooses a
    /// lane, so the order of magnitude is enough.
    pub nanos: u64,
}

impl Cost {
    pub fn new(memory: usize, nanos: usize) -> Self {
        Self {
            memory,
            nanos: nanos as u64,
        }
    }

    /// Of building an answer and writing it as JSON of this length. It exists twice meanwhile, and
    /// again while it is compressed.
    pub fn of_reply(bytes: usize) -> Self {
        Self::new(2 * bytes, bytes / 2)
    }

    /// One after the other: the first has freed its memory when the second starts.
    pub fn then(self, next: Self) -> Self {
        Self {
            memory: self.memory.max(next.memory),
            nanos: self.nanos + next.nanos,
        }
    }

    /// So many times, one after the other.
    pub fn repeated(self, times: usize) -> Self {
        Self {
            memory: self.memory,
            nanos: self.nanos * times as u64,
        }
    }
}

/// Both, with their memory held at the same time.
impl Add for Cost {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            memory: self.memory + other.memory,
            nanos: self.nanos + other.nanos,
        }
    }
}
