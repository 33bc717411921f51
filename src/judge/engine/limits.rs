//! The policy on time and memory: what one run may take, and what a stage may lose on slow runs.
//!
//! All times here are seconds *on a judge's machine*. A runner that is twice as slow is offered
//! twice the time, and the seconds that it reports are halved. So a busy machine makes a test
//! longer, but should not change its verdict. Only the number of *extra* random cases, which the
//! commands run, is as high as the wall clock allows.
//!
//! A runner may become slower in the middle of a test, so that a case times out before it has had
//! its time. That case gets a *second try*, with a limit that fits the new measurement. The other
//! inputs keep their limits, because the runner may soon be as fast as before.
//!
//! A program that hangs would cost a whole time limit on every input. Three rules prevent that:
//!
//! 1. After a run was stopped, no large input of that size or more is offered.
//! 2. A small input gets only a short limit if it cannot change the verdict any more: after a small
//!    one was stopped, and while shrinking and probing.
//! 3. A stage ends when it has lost more than one whole limit on further slow runs.
//!
//! None of them applies to the suite if the setting `all` is on, with which a teacher counts the
//! passed cases for a mark. So a mark does not depend on which case happened to hang first.

use serde::{Deserialize, Serialize};

use super::observation::{RunEnding, RunOutput};
use super::queue::QueuedInput;
use super::run::{JudgedRun, RunOutcome, SkipReason};
use super::{Engine, MAX_SMALL_CASE_CELLS, Origin, is_small};
use crate::grid::Size;
use crate::puzzles::Puzzle;

/// By default a run gets this many times the contest's limit, as a right CPython program may need.
const TIME_FACTOR: f64 = 3.0;
/// By default a run also gets this much time on top of that.
const EXTRA_SECONDS: f64 = 2.0;
/// The short limit is this many times the slowest small run so far.
const SHORT_FACTOR: f64 = 3.0;
/// The short limit also has this much time on top of that.
const SHORT_EXTRA_SECONDS: f64 = 0.3;
/// A small run that its driver has not timed is taken to have needed this long, as a JVM may.
const UNTIMED_SMALL_SECONDS: f64 = 0.3;

/// A runner that is slower than this gets no more time, because a hang would then take minutes to
/// show. So its wall timeouts on large inputs prove nothing.
const MAX_SLOWNESS: f64 = 4.0;
/// Two measurements of one runner's slowness can differ by this factor with no change in the runner.
const SLOWNESS_NOISE: f64 = 1.5;
/// A run on a large input has had its time if it got this share of its limit. Timers are not exact.
const ENOUGH_OF_LARGE_LIMIT: f64 = 0.95;
/// On a small input this share is enough, because a right program needs far less.
const ENOUGH_OF_SMALL_LIMIT: f64 = 1.0 / 3.0;
/// After this many timeouts in a row that prove nothing, more runs would only waste time.
const MAX_USELESS_TIMEOUTS: usize = 5;

/// The most random cases of a test that has extra ones. Some faults are that rare.
const MAX_RANDOM_CASES: usize = 5000;
/// No extra random case is offered once the random cases have taken this long in all,
/// which is three seconds on two cores.
const RANDOM_WALL_SECONDS: f64 = 6.0;

/// A run may always hold this much memory, which is enough for a JVM with a lazy garbage collector.
const MIN_MEMORY_CAP_MIB: u64 = 1024;
/// A run may also hold this many times the contest's limit.
const MEMORY_FACTOR: u64 = 3;

/// The time and the memory that the runs so far have taken.
#[derive(Default, Serialize, Deserialize)]
pub struct UsageSoFar {
    /// The highest `seconds` of any run, as the driver sent it.
    pub longest_sent_seconds: Option<f64>,
    /// The most seconds of a run that ended by itself.
    pub slowest: Option<Peak>,
    /// The most MiB of a run that ended by itself.
    pub largest: Option<Peak>,
    /// The most seconds of a run on a small input that ended by itself.
    slowest_small_seconds: Option<f64>,
    /// The time that the current stage has lost on slow runs.
    pub lost_seconds: f64,
    random_wall_seconds: f64,
}

/// The highest value of some measure, and the size of the input on which it was reached.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Peak {
    pub value: f64,
    pub size: Size,
}

/// The memory at which a run is stopped. Judges give some languages much more than the contest's
/// limit, so only a runaway gets `MLE`.
pub fn memory_cap_mib(puzzle: &Puzzle) -> u64 {
    MIN_MEMORY_CAP_MIB.max(MEMORY_FACTOR * puzzle.memory_limit_mb)
}

/// The memory that a runner must be able to give before a run's lack of memory counts. On a small
/// input, no language needs more than the contest allows.
pub fn needed_memory_mib(puzzle: &Puzzle, size: Size) -> u64 {
    if is_small(size) {
        puzzle.memory_limit_mb
    } else {
        memory_cap_mib(puzzle)
    }
}

/// The time limit of a run whose result can decide the verdict or a mark.
pub fn full_seconds(engine: &Engine) -> f64 {
    let default = TIME_FACTOR * engine.puzzle.time_limit.as_secs_f64() + EXTRA_SECONDS;
    engine.state.settings.time_limit_seconds.unwrap_or(default)
}

/// The time limit of one input.
pub fn seconds_for(engine: &Engine, origin: Origin, size: Size) -> f64 {
    let state = &engine.state;
    let was_any_small_run_stopped = || {
        let mut runs = state.runs.iter();
        runs.any(|run| run.outcome.was_stopped() && is_small(run.size))
    };
    let may_be_short =
        is_small(size) && !state.is_marking() && (!origin.is_case() || was_any_small_run_stopped());
    // Until a small run has finished, nothing says how long the program takes just to start.
    match state.usage.slowest_small_seconds {
        Some(slowest) if may_be_short => {
            full_seconds(engine).min(SHORT_FACTOR * slowest + SHORT_EXTRA_SECONDS)
        }
        _ => full_seconds(engine),
    }
}

/// The runner's slowness that the time limit of this input allows for.
fn expected_slowness(engine: &Engine, queued: &QueuedInput) -> f64 {
    let at_the_start = engine.state.settings.runner.slowness;
    queued.second_try_slowness.or(at_the_start).unwrap_or(1.0)
}

/// The time limit of one input in the runner's own seconds, rounded up to a hundredth.
pub fn offered_seconds(engine: &Engine, queued: &QueuedInput) -> f64 {
    let slowness = expected_slowness(engine, queued);
    let seconds = seconds_for(engine, queued.origin, queued.size) * slowness.min(MAX_SLOWNESS);
    (seconds * 100.0).ceil() / 100.0
}

/// The time that a run would have taken on a judge's machine, if the driver has timed it. A
/// slowness that was measured after the run counts only as far as noise cannot explain it.
pub fn seconds_on_a_judge(
    engine: &Engine,
    queued: &QueuedInput,
    observed: &RunOutput,
) -> Option<f64> {
    let before_the_run = expected_slowness(engine, queued);
    let after_the_run = observed.slowness.unwrap_or(1.0) / SLOWNESS_NOISE;
    Some(observed.seconds? / before_the_run.max(after_the_run))
}

/// Whether the wall clock stopped a run before it had got enough time to count as a timeout.
pub fn was_cut_short(engine: &Engine, queued: &QueuedInput, observed: &RunOutput) -> bool {
    let share = if is_small(queued.size) {
        ENOUGH_OF_SMALL_LIMIT
    } else {
        ENOUGH_OF_LARGE_LIMIT
    };
    let enough = share * seconds_for(engine, queued.origin, queued.size);
    let seconds = seconds_on_a_judge(engine, queued, observed);
    let has_had_its_time = seconds.is_some_and(|seconds| seconds >= enough);
    observed.ending == RunEnding::WallTimeout && !has_had_its_time
}

/// Whether a case that was cut short should be offered once more. That helps only if the
/// runner has become slower, and is still fast enough for a longer limit to make up for it. An
/// input that shrinks or probes is not worth the wait, since it cannot change the verdict.
pub fn deserves_second_try(engine: &Engine, queued: &QueuedInput, observed: &RunOutput) -> bool {
    let is_first_try = queued.second_try_slowness.is_none();
    let longer_limit_helps = observed.slowness.is_some_and(|slowness| {
        expected_slowness(engine, queued) < slowness && slowness <= MAX_SLOWNESS
    });
    queued.origin.is_case()
        && is_first_try
        && was_cut_short(engine, queued, observed)
        && longer_limit_helps
}

/// Adds a run to the usage. The run must not be among the state's runs yet.
pub fn count_usage(
    engine: &mut Engine,
    queued: &QueuedInput,
    run: &JudgedRun,
    observed: &RunOutput,
) {
    let seconds = seconds_on_a_judge(engine, queued, observed);
    let lost_seconds = seconds_lost_on(engine, run, seconds);

    let usage = &mut engine.state.usage;
    usage.lost_seconds += lost_seconds;
    usage.longest_sent_seconds = higher(usage.longest_sent_seconds, observed.seconds);
    if matches!(run.origin, Origin::Random(_)) {
        usage.random_wall_seconds += observed.wall_seconds;
    }
    let has_ended_by_itself = matches!(observed.ending, RunEnding::Exited | RunEnding::Crashed);
    if has_ended_by_itself && !run.outcome.was_stopped() {
        raise(&mut usage.slowest, seconds, run.size);
        raise(&mut usage.largest, observed.memory_mib, run.size);
        if is_small(run.size) {
            let seconds = seconds.or(Some(UNTIMED_SMALL_SECONDS));
            usage.slowest_small_seconds = higher(usage.slowest_small_seconds, seconds);
        }
    }
}

/// The time that a run takes from its stage. A stopped run takes its limit, but the first one is
/// free, since the verdict needs it. A large input that shrinks or probes takes its own time.
fn seconds_lost_on(engine: &Engine, run: &JudgedRun, seconds: Option<f64>) -> f64 {
    let state = &engine.state;
    let was_any_stopped = || state.runs.iter().any(|run| run.outcome.was_stopped());
    if state.is_marking() {
        0.0
    } else if run.outcome.was_stopped() && was_any_stopped() {
        seconds_for(engine, run.origin, run.size)
    } else if !run.origin.is_case() && !is_small(run.size) {
        seconds.unwrap_or(0.0)
    } else {
        0.0
    }
}

/// Whether the current stage may offer more inputs.
pub fn stage_has_time_left(engine: &Engine) -> bool {
    let is_short_of_time =
        |run: &&JudgedRun| run.outcome == RunOutcome::Skipped(SkipReason::LittleTime);
    let latest_runs = engine.state.runs.iter().rev();
    let useless_in_a_row = latest_runs.take_while(is_short_of_time).count();
    engine.state.usage.lost_seconds <= full_seconds(engine)
        && useless_in_a_row < MAX_USELESS_TIMEOUTS
}

/// The most cells that an input may have, given the runs that had to be stopped.
pub fn affordable_cells(engine: &Engine) -> usize {
    let runs = engine.state.runs.iter();
    let stopped = runs.filter(|run| run.outcome.was_stopped());
    match stopped.map(|run| run.size.cells()).min() {
        Some(cells) => MAX_SMALL_CASE_CELLS.max(cells - 1),
        None => usize::MAX,
    }
}

/// Whether the random case with this number may be offered, although it is past the usual ones.
pub fn allows_extra_random_case(engine: &Engine, number: usize) -> bool {
    let state = &engine.state;
    state.settings.extra_random_cases
        && state.counterexample.is_none()
        && number < MAX_RANDOM_CASES
        && state.usage.random_wall_seconds < RANDOM_WALL_SECONDS
}

fn higher(a: Option<f64>, b: Option<f64>) -> Option<f64> {
    a.into_iter().chain(b).reduce(f64::max)
}

fn raise(peak: &mut Option<Peak>, value: Option<f64>, size: Size) {
    if let Some(value) = value
        && peak.is_none_or(|peak| value > peak.value)
    {
        *peak = Some(Peak { value, size });
    }
}
