//! Checking, under `cargo test`, that a job takes no more memory than it said it would.
//!
//! The memory budget holds only if every estimate is an upper bound. So in this crate's unit tests
//! a counting allocator measures each job, and a job that takes too much panics, which the test
//! sees as a 500. In every other build these functions only call their closure.

use crate::http::admission::UNCOUNTED_BYTES;
use crate::input::ParseMemory;
use crate::work::Cost;

/// The memory that a closure allocated.
struct Allocated {
    /// The most bytes that it held at once.
    peak: usize,
    /// The bytes that it still held when it returned.
    kept: usize,
}

/// Runs the parsing of a body, and checks its memory against the estimate.
pub fn check_parsing_in_tests<T>(estimate: &ParseMemory, parse: impl FnOnce() -> T) -> T {
    let (parsed, allocated) = measure(parse);
    if let Some(Allocated { peak, kept }) = allocated {
        assert_within("parsing", peak, estimate.peak);
        assert_within("the parsed request", kept, estimate.kept);
    }
    parsed
}

/// Runs the work of a plan, and checks its memory against the plan's cost.
pub fn check_work_in_tests<T>(estimate: Cost, work: impl FnOnce() -> T) -> T {
    let (result, allocated) = measure(work);
    if let Some(Allocated { peak, .. }) = allocated {
        assert_within("the work", peak, estimate.memory);
    }
    result
}

fn assert_within(what: &str, bytes: usize, estimate: usize) {
    assert!(
        bytes <= estimate + UNCOUNTED_BYTES,
        "{what} took {bytes} bytes, and the estimate was {estimate}"
    );
}

#[cfg(test)]
fn measure<T>(work: impl FnOnce() -> T) -> (T, Option<Allocated>) {
    let mut result = None;
    let counts = allocation_counter::measure(|| result = Some(work()));
    let allocated = Allocated {
        peak: counts.bytes_max as usize,
        kept: counts.bytes_current.max(0) as usize,
    };
    (result.expect("the closure has run"), Some(allocated))
}

#[cfg(not(test))]
fn measure<T>(work: impl FnOnce() -> T) -> (T, Option<Allocated>) {
    (work(), None)
}
