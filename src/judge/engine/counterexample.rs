//! Chooses the failure that a report shows.
//!
//! A program can fail on many inputs, and in several ways. The *counterexample* is the simplest
//! input for the most serious way. [`consider`] is called with every run, and replaces the
//! counterexample if the run is an [`Improvement`].

use serde::{Deserialize, Serialize};

use super::observation::{Finding, Refusal, RunEnding, RunOutput};
use super::run::{Failure, JudgedRun};
use super::state::TestState;
use super::{Engine, Origin, limits};
use crate::grid::Size;
use crate::input::Input;
use crate::judge::verdict::{Reason, Verdict, number_in};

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

/// How a newly failed run is better than the counterexample that we already hold.
enum Improvement {
    /// A more serious kind of failure, or a smaller case. Shrinking starts again from it.
    NewFailure,
    /// The same failure on fewer cells.
    Smaller,
    /// The same failure at the same size, with lower values.
    Lower,
}

/// How much a kind of failure matters, the least first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Severity {
    /// The program was stopped. Its debug prints may be all that makes it slow.
    Stopped,
    /// The program prints more than the answer.
    Format,
    /// The logic is wrong, which stays true when the debug prints are gone.
    Fault,
}

/// Makes a run the counterexample if it is better than the one so far. If the run is a fault of
/// another kind than the counterexample, it may become the state's `other_fault` instead.
pub fn consider(engine: &mut Engine, run: &JudgedRun, input: &Input, observed: &RunOutput) {
    if let Some(new) = better_than_kept(engine, run, input, observed) {
        let state = &mut engine.state;
        if is_other_fault(state, new.failure) {
            state.other_fault = Some(new);
        } else {
            state.counterexample = Some(new);
        }
    }
}

/// Whether [`consider`] would keep this run.
pub fn would_keep(engine: &Engine, run: &JudgedRun, input: &Input, observed: &RunOutput) -> bool {
    better_than_kept(engine, run, input, observed).is_some()
}

fn is_other_fault(state: &TestState, failure: Failure) -> bool {
    let shown = state.counterexample.as_ref();
    shown.is_some_and(|shown| {
        shown.failure.is_fault() && failure.is_fault() && failure != shown.failure
    })
}

fn better_than_kept(
    engine: &Engine,
    run: &JudgedRun,
    input: &Input,
    observed: &RunOutput,
) -> Option<Counterexample> {
    let failure = run.failure()?;
    // A run that was stopped at the short limit may only have been slow.
    let limit = limits::seconds_for(engine, run.origin, run.size);
    if failure == Failure::TimedOut && limit < limits::full_seconds(engine) {
        return None;
    }

    let state = &engine.state;
    let kept = if is_other_fault(state, failure) {
        &state.other_fault
    } else {
        &state.counterexample
    };
    let mut new = Counterexample::new(run, failure, input, observed);
    if let Some(old) = kept {
        match old.improvement(&new)? {
            Improvement::NewFailure => {}
            Improvement::Smaller => new.found_on = old.found_on,
            Improvement::Lower => {
                new.found_on = old.found_on;
                new.shrunk_at = old.shrunk_at;
            }
        }
    }
    Some(new)
}

impl Counterexample {
    /// Describes a run as if its failure were first seen on it. [`consider`] corrects that for a run
    /// that has shrunk an earlier one.
    fn new(run: &JudgedRun, failure: Failure, input: &Input, observed: &RunOutput) -> Self {
        let reason = number_in(&observed.output).err();
        Self {
            id: run.id,
            failure,
            size: run.size,
            cell_sum: input.grid.cells().iter().map(|&cell| i64::from(cell)).sum(),
            text: input.to_text(),
            found_on: run.origin,
            shrunk_at: run.id,
            ending: observed.true_ending(),
            output: observed.kept_output(),
            reason: (failure.verdict() == Verdict::Wa)
                .then(|| reason.unwrap_or(Reason::WrongNumber)),
            stderr: observed.kept_stderr(),
            exit_code: observed.exit_code,
            signal: observed.signal,
            exception: observed.exception(),
            refusal: observed.refusal,
        }
    }

    fn improvement(&self, new: &Self) -> Option<Improvement> {
        if new.failure != self.failure {
            return (new.severity() > self.severity()).then_some(Improvement::NewFailure);
        }
        let is_smaller = new.size.cells() < self.size.cells();
        let is_lower = new.size.cells() == self.size.cells() && new.cell_sum < self.cell_sum;
        if is_smaller && new.found_on.is_case() {
            Some(Improvement::NewFailure)
        } else if !self.failure.is_fault() {
            None
        } else if is_smaller {
            Some(Improvement::Smaller)
        } else {
            is_lower.then_some(Improvement::Lower)
        }
    }

    fn severity(&self) -> Severity {
        if self.failure.is_fault() {
            Severity::Fault
        } else if self.failure.was_stopped() {
            Severity::Stopped
        } else {
            Severity::Format
        }
    }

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
