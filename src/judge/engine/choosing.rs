//! Chooses the failure that a report shows.
//!
//! A program can fail on many inputs, and in several ways. The *counterexample* is the simplest
//! input for the most serious way. [`consider`] is called with every run, and replaces the
//! counterexample if the run is an [`Improvement`].

use super::Engine;
use super::counterexample::Counterexample;
use super::observation::RunOutput;
use super::run::{Failure, JudgedRun};
use super::state::TestState;
use crate::input::Input;
use crate::judge::verdict::{Reason, Verdict, number_in};

/// How a newly failed run is better than the counterexample that we already hold.
enum Improvement {
    /// A more serious kind of failure, or a smaller case. Shrinking starts again from it.
    Restart,
    /// The same failure on fewer cells.
    Smaller,
    /// The same failure at the same size, with lower values.
    Lower,
}

/// How much a kind of failure matters, the least first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Severity {
    /// The program went over a limit. Its debug prints may be all that makes it slow.
    OverLimit,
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
    let failure = run.failure().filter(|_| !run.was_stopped_early())?;
    let state = &engine.state;
    let kept = if is_other_fault(state, failure) {
        &state.other_fault
    } else {
        &state.counterexample
    };
    let mut new = Counterexample::new(run, failure, input, observed);
    if let Some(old) = kept {
        match old.improvement(&new)? {
            Improvement::Restart => {}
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
            return (new.severity() > self.severity()).then_some(Improvement::Restart);
        }
        let is_smaller = new.size.cells() < self.size.cells();
        let is_lower = new.size.cells() == self.size.cells() && new.cell_sum < self.cell_sum;
        if is_smaller && new.found_on.is_case() {
            Some(Improvement::Restart)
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
            Severity::OverLimit
        } else {
            Severity::Format
        }
    }
}
