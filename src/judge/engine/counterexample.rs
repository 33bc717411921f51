//! The failure that a report shows. The module `choosing` says which one that is.

use serde::{Deserialize, Serialize};

use super::Origin;
use super::observation::{Finding, Refusal, RunEnding};
use super::run::Failure;
use crate::grid::Size;
use crate::judge::verdict::Reason;

/// A program that has to be stopped on up to this many cells has a loop without end. On more cells
/// it may only be slow.
pub const MAX_HANG_CELLS: usize = 100;

/// A failing input, with all that was observed of its run.
#[derive(Serialize, Deserialize)]
pub struct Counterexample {
    /// The id of the run.
    pub id: u16,
    pub failure: Failure,
    pub size: Size,
    /// The sum of the cells. Of two inputs of one size, the one with the lower sum is easier to read.
    pub cell_sum: i64,
    /// The input.
    pub text: String,
    /// The case on which this kind of failure was first seen.
    pub found_on: Origin,
    /// The id of the last run that made the counterexample smaller, and not only lower.
    pub shrunk_at: u16,

    pub ending: RunEnding,
    /// The end of the output.
    pub output: String,
    /// For a `WA`, what is wrong with the whole output.
    pub reason: Option<Reason>,
    pub stderr: Option<String>,
    pub exit_code: Option<u32>,
    pub signal: Option<u8>,
    pub exception: Option<Finding>,
    /// Only a driver in this process has the sandbox, so this never travels in a state.
    #[serde(skip)]
    pub refusal: Option<Refusal>,
}

impl Counterexample {
    /// Whether the program had to be stopped on an input that is too small for it to be only slow.
    pub fn is_hang(&self) -> bool {
        self.failure.was_stopped()
            && self.ending != RunEnding::Exited
            && self.size.cells() <= MAX_HANG_CELLS
    }

    /// Whether the facts of the inputs can say anything about this failure.
    pub fn can_be_explained(&self) -> bool {
        self.failure.is_fault() || self.is_hang()
    }
}
