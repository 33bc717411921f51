//! The policy on shortcuts, which may search for a failure but never decide a verdict.
//!
//! A *plain run* is the learner's unchanged source, in the toolchain's ordinary process. A *shortcut*
//! is any quicker way to run it, such as one JVM for many inputs. It may differ from a plain run in
//! ways that nobody has thought of. So:
//!
//! - The suite's large cases always get plain runs, which measure the time and the memory.
//! - The first few cases run both ways, and so does every input that is about to become the
//!   counterexample. The engine holds the shortcut's result back, and offers the input again.
//! - If the two ways ever disagree, the engine forgets all that the shortcut has shown, and the test
//!   goes on with plain runs alone.

use super::observation::RunOutput;
use super::run::JudgedRun;
use super::state::QueuedInput;
use super::{Engine, Origin, Stage, choosing, is_small, limits};
use crate::input::Input;

/// This many cases at the start of a test run both ways.
const COMPARED_CASES: usize = 3;
/// A shortcut saves little on an input with more cells. No random case has more.
const MAX_CELLS: usize = 1600;
/// A run that takes more than this share of a limit is measured plainly.
const NEAR_A_LIMIT: f64 = 0.25;

/// Whether a driver may use its shortcut on this input.
pub fn is_allowed(engine: &Engine, queued: &QueuedInput) -> bool {
    let fits = match queued.origin {
        Origin::Own(_) | Origin::Suite(_) => is_small(queued.size),
        _ => queued.size.cells() <= MAX_CELLS,
    };
    fits && engine.state.trusts_shortcut && !queued.is_offered_again()
}

/// Whether a run by the shortcut counts only after a plain run has agreed with it.
pub fn needs_plain_run(
    engine: &Engine,
    run: &JudgedRun,
    input: &Input,
    observed: &RunOutput,
) -> bool {
    let seconds = NEAR_A_LIMIT * limits::full_seconds(engine);
    let mib = NEAR_A_LIMIT * limits::memory_mib(engine) as f64;
    let is_near_a_limit = observed.seconds > Some(seconds) || observed.memory_mib > Some(mib);
    let cannot_be_run_again = matches!(run.origin, Origin::Own(_)) && run.text.is_none();
    engine.state.runs.len() < COMPARED_CASES
        || cannot_be_run_again
        || is_near_a_limit
        || !run.outcome.has_finished()
        || choosing::would_keep(engine, run, input, observed)
}

/// Forgets every run by the shortcut, and goes back to the suite for the cases that they were of.
pub fn give_up(engine: &mut Engine) {
    let state = &mut engine.state;
    state.trusts_shortcut = false;
    state
        .queue
        .retain(|queued| matches!(queued.origin, Origin::Own(_)));
    for run in Vec::from_iter(state.runs.extract_if(.., |run| run.is_by_shortcut)) {
        if matches!(run.origin, Origin::Own(_)) {
            state.enqueue(run.origin, run.size, run.text);
        }
    }
    state.stage = Stage::Suite;
    state.batches = 0;
    engine.enqueue_suite();
}
