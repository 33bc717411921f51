//! The policy on time and memory: what one run may take, and what a stage may lose on slow runs.
//!
//! Unless they are called the runner's own, times here are seconds *on a judge's machine*. A runner
//! that is twice as slow is offered twice the time, and the seconds that it reports are halved. So a
//! busy machine makes a test longer, but should not change its verdict. Only the number of *extra*
//! random cases, which the commands run, is as high as the wall clock allows.
//!
//! A runner may become slower in the middle of a test, so that a case times out before it has had
//! its time, and any run can be unlucky. So a case gets a *second try* if it was cut short, or ended
//! only a little over its limit. That try's limit fits the new measurement of the slowness. The
//! other inputs keep their limits, because the runner may soon be as fast as before.
//!
//! A run that is over a limit may still go on for a while, so that its answer is checked too. A run
//! that takes too long is *late*, whether or not it is stopped. The engine's header lists the *stages* of a test.
//!
//! A program that hangs would cost a whole time limit on every input. Three rules prevent that:
//!
//! 1. After a run was stopped or late, no large input of that size or more is offered.
//! 2. A small input gets only a short limit once the program is known to fail: after a small one
//!    was stopped, and while shrinking and probing. That limit follows its own slowest small run.
//! 3. A stage ends when it has lost too much time on further slow runs.
//!
//! With the setting `all`, the first stage is *marking*: a hang on one case must not skip another. Every
//! small case then runs, under the second rule alone, and the case of a part keeps its whole limit until
//! another case of that part has used it up. The large cases are given up after four of them were
//! stopped, or if no small one has ended.

use super::observation::{RunEnding, RunOutput};
use super::run::{Failure, JudgedRun, RunOutcome, SkipReason};
use super::state::{Peak, QueuedInput};
use super::{Engine, MAX_SMALL_CASE_CELLS, Origin, TestSettings, is_small};
use crate::grid::Size;
use crate::puzzles::{LARGE_CASES_OF_PART, Language, ProgramLimits, Puzzle};

/// A run that ends within this many times its limit gets a second try.
const A_LITTLE_OVER: f64 = 1.5;
/// A run may go on for this many times its limit, but not past the most generous language's limit.
const MAX_PATIENCE: f64 = 4.0;
/// It gets at least this many times its limit, until some run has been stopped.
const MIN_PATIENCE: f64 = 1.1;
/// A stage ends when its runs that ended over the time limit have taken this long in all.
const MAX_LATE_SECONDS: f64 = 30.0;
/// The short limit is this many times the slowest small run so far.
const SHORT_FACTOR: f64 = 3.0;
/// It is at least this share of the full limit, which allows for the start of a language's runtime.
const SHORT_SHARE: f64 = 1.0 / 8.0;
/// That share is kept between these two numbers of seconds.
const MIN_SHORT_FLOOR_SECONDS: f64 = 0.2;
const MAX_SHORT_FLOOR_SECONDS: f64 = 0.35;
/// While marking, no more large cases are offered once this many were stopped. Each case of a part
/// therefore runs.
const MAX_STOPPED_LARGE_CASES: usize = LARGE_CASES_OF_PART;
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

/// A run may always go on until it holds this much memory.
const MIN_MEMORY_CAP_MIB: u64 = 1024;

/// The limits of a run whose result can decide the verdict or a mark.
pub fn program_limits(puzzle: &Puzzle, settings: &TestSettings) -> ProgramLimits {
    let usual = puzzle.program_limits(settings.language.unwrap_or(Language::MOST_GENEROUS));
    ProgramLimits {
        time_seconds: settings.time_limit_seconds.unwrap_or(usual.time_seconds),
        memory_mib: settings.memory_limit_mib.unwrap_or(usual.memory_mib),
        ..usual
    }
}

/// The time limit of a run whose result can decide the verdict or a mark.
pub fn full_seconds(engine: &Engine) -> f64 {
    program_limits(engine.puzzle, &engine.state.settings).time_seconds
}

pub fn memory_mib(engine: &Engine) -> u64 {
    program_limits(engine.puzzle, &engine.state.settings).memory_mib
}

/// The memory at which a driver stops a run that has this limit. It is a little above the limit, so that
/// the measured peak is surely over it.
pub fn memory_cap_mib(limit_mib: u64) -> u64 {
    MIN_MEMORY_CAP_MIB.max(limit_mib + limit_mib / 16)
}

/// The memory that a runner must be able to give before a run's lack of memory counts. On a small
/// input, no language needs more than the contest allows.
pub fn needed_memory_mib(engine: &Engine, size: Size) -> u64 {
    if is_small(size) {
        memory_mib(engine).min(engine.puzzle.memory_limit_mb)
    } else {
        memory_mib(engine)
    }
}

/// The limit that a run has surely gone over. A driver that measures only roughly also sends the least
/// that the run can have taken, and that counts here.
pub fn sure_excess(engine: &Engine, queued: &QueuedInput, observed: &RunOutput) -> Option<Failure> {
    let seconds = observed.least_seconds.or(observed.seconds);
    excess(
        engine,
        on_a_judge(engine, queued, observed, seconds),
        observed.least_memory_mib.or(observed.memory_mib),
    )
}

/// Whether a run is over a limit if its driver's rough measurements are not too high.
pub fn may_be_over(engine: &Engine, queued: &QueuedInput, observed: &RunOutput) -> bool {
    excess(
        engine,
        seconds_on_a_judge(engine, queued, observed),
        observed.memory_mib,
    )
    .is_some()
}

fn excess(engine: &Engine, seconds: Option<f64>, mib: Option<f64>) -> Option<Failure> {
    if seconds > Some(full_seconds(engine)) {
        Some(Failure::TimedOut)
    } else {
        (mib > Some(memory_mib(engine) as f64)).then_some(Failure::OutOfMemory)
    }
}

/// The time limit of one input.
fn seconds_for(engine: &Engine, origin: Origin, size: Size) -> f64 {
    let usage = &engine.state.usage;
    let full = full_seconds(engine);
    // Until a small run has finished, nothing says how long the program takes just to start.
    let is_searching = !origin.is_case() && usage.slowest_small_seconds.is_some();
    if !is_small(size) || !(is_searching || has_hung_on_a_similar_input(engine, origin)) {
        return full;
    }
    let floor = (SHORT_SHARE * full).clamp(MIN_SHORT_FLOOR_SECONDS, MAX_SHORT_FLOOR_SECONDS);
    let needed = SHORT_FACTOR * usage.slowest_small_seconds.unwrap_or(0.0);
    full.min(needed.max(floor))
}

/// Whether a small run was stopped. For the case of a part, only a run of the same part counts.
fn has_hung_on_a_similar_input(engine: &Engine, origin: Origin) -> bool {
    let state = &engine.state;
    let Some(part) = state.part_of(origin) else {
        return state.usage.has_stopped_a_small_run;
    };
    let mut stopped = state.runs.iter().filter(|run| run.outcome.was_stopped());
    stopped.any(|run| state.part_of(run.origin) == Some(part))
}

/// Whether an input gets less than the whole time limit.
pub fn has_short_limit(engine: &Engine, queued: &QueuedInput) -> bool {
    seconds_for(engine, queued.origin, queued.size) < full_seconds(engine)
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

/// The runner's own seconds after which a run is stopped. Once a run has had to be stopped, the
/// program is not worth waiting for.
pub fn stop_after_seconds(engine: &Engine, queued: &QueuedInput) -> f64 {
    let full = full_seconds(engine);
    let state = &engine.state;
    let was_any_stopped = state.usage.has_stopped_a_small_run
        || state.runs.iter().any(|run| run.outcome.was_stopped());
    let generous = engine
        .puzzle
        .program_limits(Language::MOST_GENEROUS)
        .time_seconds;
    let patience = if has_short_limit(engine, queued) || was_any_stopped {
        1.0
    } else {
        (generous / full).clamp(MIN_PATIENCE, MAX_PATIENCE)
    };
    (patience * offered_seconds(engine, queued) * 100.0).round() / 100.0
}

/// The time that a run would have taken on a judge's machine, if the driver has timed it. A
/// slowness that was measured after the run counts only as far as noise cannot explain it.
pub fn seconds_on_a_judge(
    engine: &Engine,
    queued: &QueuedInput,
    observed: &RunOutput,
) -> Option<f64> {
    on_a_judge(engine, queued, observed, observed.seconds)
}

fn on_a_judge(
    engine: &Engine,
    queued: &QueuedInput,
    observed: &RunOutput,
    seconds: Option<f64>,
) -> Option<f64> {
    let before_the_run = expected_slowness(engine, queued);
    let after_the_run = observed.slowness.unwrap_or(1.0) / SLOWNESS_NOISE;
    Some(seconds? / before_the_run.max(after_the_run))
}

/// Whether the wall clock stopped a run before it had got enough time to count as a timeout.
pub fn was_cut_short(engine: &Engine, queued: &QueuedInput, observed: &RunOutput) -> bool {
    let share = if is_small(queued.size) {
        ENOUGH_OF_SMALL_LIMIT
    } else {
        ENOUGH_OF_LARGE_LIMIT
    };
    let enough = share * seconds_for(engine, queued.origin, queued.size);
    let seconds = on_a_judge(
        engine,
        queued,
        observed,
        observed.least_seconds.or(observed.seconds),
    );
    let has_had_its_time = seconds.is_some_and(|seconds| seconds >= enough);
    observed.ending == RunEnding::WallTimeout && !has_had_its_time
}

/// The slowness to expect on a second try of this input, if it gets one. An input that shrinks or
/// probes is not worth the wait, since it cannot change the verdict.
pub fn second_try(
    engine: &Engine,
    queued: &QueuedInput,
    run: &JudgedRun,
    observed: &RunOutput,
) -> Option<f64> {
    if !queued.origin.is_case() || queued.second_try_slowness.is_some() {
        return None;
    }
    let expected = expected_slowness(engine, queued);
    // A longer limit helps only if the runner has become slower, and is still fast enough.
    let now = observed
        .slowness
        .filter(|&now| expected < now && now <= MAX_SLOWNESS);
    if was_cut_short(engine, queued, observed) {
        return now;
    }
    let seconds = seconds_on_a_judge(engine, queued, observed);
    let is_a_little_over = run.failure() == Some(Failure::TimedOut)
        && run.outcome.has_finished()
        && seconds <= Some(A_LITTLE_OVER * full_seconds(engine));
    let can_matter = engine.state.is_marking() || !engine.state.runs.iter().any(JudgedRun::is_late);
    (is_a_little_over && can_matter).then_some(now.unwrap_or(expected))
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
    let is_marking = engine.state.is_marking();

    let usage = &mut engine.state.usage;
    usage.lost_seconds += lost_seconds;
    if matches!(run.origin, Origin::Random(_)) {
        usage.random_wall_seconds += observed.wall_seconds;
    }
    if run.is_by_shortcut {
        return;
    }
    usage.longest_sent_seconds = higher(usage.longest_sent_seconds, observed.seconds);
    if run.outcome.is_skipped() {
        return;
    }
    raise(&mut usage.slowest, seconds, run.size);
    raise(
        &mut usage.largest,
        observed.least_memory_mib.or(observed.memory_mib),
        run.size,
    );
    if run.excess == Some(Failure::TimedOut) && !is_marking {
        usage.late_seconds += seconds.unwrap_or(0.0);
    }
    usage.has_stopped_a_small_run |= run.outcome.was_stopped() && is_small(run.size);
    if run.outcome.has_finished() && is_small(run.size) {
        let seconds = seconds.or(Some(UNTIMED_SMALL_SECONDS));
        usage.slowest_small_seconds = higher(usage.slowest_small_seconds, seconds);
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
        && engine.state.usage.late_seconds <= MAX_LATE_SECONDS
        && useless_in_a_row < MAX_USELESS_TIMEOUTS
}

/// The most cells that an input may have, given the runs that were stopped or late.
pub fn affordable_cells(engine: &Engine) -> usize {
    let runs = engine.state.runs.iter();
    let stopped = runs.filter(|run| run.outcome.was_stopped() || run.is_late());
    match stopped.map(|run| run.size.cells()).min() {
        Some(cells) => MAX_SMALL_CASE_CELLS.max(cells - 1),
        None => usize::MAX,
    }
}

/// Whether the large cases that count for a mark are given up.
pub fn gives_up_large_cases(engine: &Engine) -> bool {
    let state = &engine.state;
    let large_runs = state.runs.iter().filter(|run| !is_small(run.size));
    let stopped = large_runs.filter(|run| run.outcome.was_stopped()).count();
    let has_small_ones_left = state.queue.iter().any(|queued| is_small(queued.size));
    let always_hangs = state.usage.has_stopped_a_small_run
        && state.usage.slowest_small_seconds.is_none()
        && !has_small_ones_left;
    always_hangs || stopped >= MAX_STOPPED_LARGE_CASES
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
