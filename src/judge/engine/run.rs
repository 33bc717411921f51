//! Decides what one run means, and holds what the engine remembers of it.
//!
//! [`RunOutcome::decide`] is the one place where an observation becomes a verdict. Its rule is that
//! a failure counts only if the program would have failed on a judge too. A failure that may be the
//! runner's own, such as the overflow of a browser's small stack, is skipped.
//!
//! An output is judged by its last number, so that debug prints do not hide a fault in the logic.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::observation::{RunEnding, RunOutput};
use super::queue::QueuedInput;
use super::{Engine, Origin, Reveal, is_small, limits, state};
use crate::error::Result;
use crate::grid::{Grid, Size};
use crate::input::Input;
use crate::input::number::is_digits;
use crate::judge::diagnosis::{MAX_REPLAYED_CELLS, caught_by};
use crate::judge::verdict::{Verdict, is_misspelt_number, last_number, number_in};
use crate::puzzles::Puzzle;
use crate::puzzles::random::fnv1a;
use crate::work::Cancel;

/// The characters that are kept of a printed number. No score has so many digits.
pub const NUMBER_KEPT: usize = 24;

/// What a run says about the program's logic.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum RunOutcome {
    /// The last number of the output is the answer.
    Right,
    Failed(Failure),
    /// The run says nothing about the program.
    Skipped(SkipReason),
}

/// A way in which a program can fail.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Failure {
    WrongNumber,
    NoNumber,
    Crashed,
    /// The number is right, but the output has a [`FormatFlaw`]. Only a counterexample has this
    /// failure. The run itself counts as right, since its logic is.
    WrongFormat,
    TimedOut,
    OutOfMemory,
    Flooded,
}

/// Why a run does not count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum SkipReason {
    /// The driver says that it could not run the input.
    NotRun,
    /// The runner's stack is too small for a right program on this input.
    SmallStack,
    /// The runner has less memory than a program may use.
    LittleMemory,
    /// The runner was too slow or too busy to give the run its time.
    LittleTime,
    /// The runner measures too roughly to tell whether the run was within its limits.
    RoughMeasure,
}

/// A way in which an output that has a number is more than a plain integer.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum FormatFlaw {
    /// Something was printed besides the number, such as debug prints.
    ExtraOutput,
    /// The same, and the last line is a row of numbers.
    EndsWithRow,
    /// The number stands alone, but is a BigInt of JavaScript, as in `216n`.
    BigInt,
    /// The number stands alone, but is spelled like `216.0`, `+216` or `0216`.
    MisspeltNumber,
}

/// One run, as the engine remembers it.
#[derive(Serialize, Deserialize)]
pub struct JudgedRun {
    pub id: u16,
    pub origin: Origin,
    pub size: Size,
    /// The [`hash`] of the input, by which a second run on the same input is recognised.
    pub hash: u64,
    /// The input, if it is within the contest limits and small enough for the known mistakes to be
    /// tried on it.
    pub text: Option<String>,
    pub is_within_contest: bool,
    pub outcome: RunOutcome,
    /// The last number of the output, if the run ended normally.
    pub printed: Option<String>,
    /// What is wrong with the form of the output, whether or not its last number is right.
    pub format_flaw: Option<FormatFlaw>,
    /// The limit that the run went over, if it still ended by itself: `TimedOut` or `OutOfMemory`.
    pub excess: Option<Failure>,
    pub is_by_shortcut: bool,
    /// What the run used. It is kept only for the cases that count for a mark.
    pub usage: Option<RunUsage>,
    /// See [`measure_if_needed`]. An input outside the contest limits is never measured.
    pub features: Option<InputFeatures>,
}

/// The time and the memory of one run, as its driver sent them.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize, ToSchema)]
pub struct RunUsage {
    #[schema(required)]
    pub seconds: Option<f64>,
    #[schema(required)]
    pub memory_mib: Option<f64>,
}

/// What can be measured about an input without running the program.
#[derive(Serialize, Deserialize)]
pub struct InputFeatures {
    /// The value of each of the puzzle's facts, in their order.
    pub facts: Vec<u32>,
    /// For each known mistake, whether it gives a wrong answer. All are false for a large input.
    pub catches: Vec<bool>,
}

impl RunOutcome {
    fn decide(
        engine: &Engine,
        queued: &QueuedInput,
        grid: &Grid,
        observed: &RunOutput,
        cancel: &Cancel,
    ) -> Result<Self> {
        let runner = &engine.state.settings.runner;
        let may_recurse_too_deep = |depth: usize| queued.size.cells() > depth;
        let is_too_little = |mib: u64| mib < limits::needed_memory_mib(engine, queued.size);

        Ok(match observed.true_ending() {
            RunEnding::NotRun | RunEnding::CompileError => Self::Skipped(SkipReason::NotRun),
            RunEnding::StackOverflow if runner.max_depth.is_some_and(may_recurse_too_deep) => {
                Self::Skipped(SkipReason::SmallStack)
            }
            RunEnding::OutOfMemory if runner.max_memory_mib.is_some_and(is_too_little) => {
                Self::Skipped(SkipReason::LittleMemory)
            }
            RunEnding::WallTimeout if limits::was_cut_short(engine, queued, observed) => {
                Self::Skipped(SkipReason::LittleTime)
            }
            RunEnding::TimedOut | RunEnding::WallTimeout | RunEnding::Stalled => {
                Self::Failed(Failure::TimedOut)
            }
            RunEnding::OutOfMemory => Self::Failed(Failure::OutOfMemory),
            RunEnding::Flooded => Self::Failed(Failure::Flooded),
            RunEnding::Crashed | RunEnding::StackOverflow => Self::Failed(Failure::Crashed),
            RunEnding::Exited if observed.has_bad_exit() => Self::Failed(Failure::Crashed),
            RunEnding::Exited => {
                Self::of_output(&observed.output, engine.puzzle.score(grid, cancel)?)
            }
        })
    }

    fn of_output(output: &str, answer: u64) -> Self {
        match last_number(output) {
            Some(number) if number == answer.to_string() => Self::Right,
            Some(_) => Self::Failed(Failure::WrongNumber),
            None => Self::Failed(Failure::NoNumber),
        }
    }

    pub fn was_stopped(self) -> bool {
        matches!(self, Self::Failed(failure) if failure.was_stopped())
    }

    pub fn is_skipped(self) -> bool {
        matches!(self, Self::Skipped(_))
    }

    /// Whether the program ended by itself, with any answer or with a crash.
    pub fn has_finished(self) -> bool {
        !self.was_stopped() && !self.is_skipped()
    }
}

impl Failure {
    /// Whether this is a *fault*: a wrong answer, no answer or a crash. A fault is quick to see
    /// again, so it can be shrunk.
    pub fn is_fault(self) -> bool {
        matches!(self, Self::WrongNumber | Self::NoNumber | Self::Crashed)
    }

    /// Whether the program went over a limit, at which a runner usually has to stop it.
    pub fn was_stopped(self) -> bool {
        matches!(self, Self::TimedOut | Self::OutOfMemory | Self::Flooded)
    }

    /// The verdict to show for a run that failed in this way.
    pub fn verdict(self) -> Verdict {
        match self {
            Self::WrongNumber | Self::NoNumber | Self::WrongFormat | Self::Flooded => Verdict::Wa,
            Self::Crashed => Verdict::Rte,
            Self::TimedOut => Verdict::Tle,
            Self::OutOfMemory => Verdict::Mle,
        }
    }
}

impl FormatFlaw {
    fn of(output: &str) -> Option<Self> {
        if is_misspelt_number(output) {
            Some(Self::MisspeltNumber)
        } else if output.trim().strip_suffix('n').is_some_and(is_digits) {
            Some(Self::BigInt)
        } else if ends_with_row(output) {
            Some(Self::EndsWithRow)
        } else {
            number_in(output).is_err().then_some(Self::ExtraOutput)
        }
    }
}

/// Whether the last line that has a number has several, and no word.
fn ends_with_row(output: &str) -> bool {
    let line = output
        .lines()
        .rfind(|line| line.contains(|c: char| c.is_ascii_digit()))
        .unwrap_or_default();
    let numbers = line
        .split([' ', '\t', ','])
        .filter(|word| word.contains(|c: char| c.is_ascii_digit()));
    numbers.count() > 1 && !line.replace("None", "").contains(char::is_alphabetic)
}

impl JudgedRun {
    pub fn judge(
        engine: &Engine,
        queued: &QueuedInput,
        input: &Input,
        observed: &RunOutput,
        cancel: &Cancel,
    ) -> Result<Self> {
        let puzzle = engine.puzzle;
        let mut outcome = RunOutcome::decide(engine, queued, &input.grid, observed, cancel)?;
        let excess =
            limits::sure_excess(engine, queued, observed).filter(|_| outcome.has_finished());
        if outcome == RunOutcome::Right
            && excess.is_none()
            && limits::may_be_over(engine, queued, observed)
        {
            outcome = RunOutcome::Skipped(SkipReason::RoughMeasure);
        }
        let printed = match outcome {
            RunOutcome::Right | RunOutcome::Failed(Failure::WrongNumber) => {
                last_number(&observed.output)
            }
            _ => None,
        };
        let is_within_contest = puzzle.format.contest_breach(input).is_none();
        let keeps_text = is_within_contest && queued.size.cells() <= MAX_REPLAYED_CELLS;
        let cannot_be_measured_later = !keeps_text && !queued.origin.is_seeded();
        let features = (is_within_contest && cannot_be_measured_later)
            .then(|| InputFeatures::of(puzzle, &input.grid, cancel))
            .transpose()?;
        Ok(Self {
            id: queued.id,
            origin: queued.origin,
            size: queued.size,
            hash: hash(input),
            text: keeps_text.then(|| input.to_text()),
            is_within_contest,
            outcome,
            printed: printed.map(|number| format!("{number:.NUMBER_KEPT$}")),
            format_flaw: printed.and_then(|_| FormatFlaw::of(&observed.output)),
            excess,
            is_by_shortcut: observed.by_shortcut == Some(true),
            usage: engine.state.is_marking().then_some(RunUsage {
                seconds: observed.seconds,
                memory_mib: observed.memory_mib,
            }),
            features,
        })
    }

    /// Why a contest would refuse this run, if it would.
    pub fn failure(&self) -> Option<Failure> {
        match self.outcome {
            RunOutcome::Failed(failure) => Some(failure),
            RunOutcome::Right => self
                .format_flaw
                .map(|_| Failure::WrongFormat)
                .or(self.excess),
            RunOutcome::Skipped(_) => None,
        }
    }

    /// Whether a contest would accept this run: the right number and nothing else, within the limits.
    pub fn has_passed(&self) -> bool {
        self.outcome == RunOutcome::Right && self.failure().is_none()
    }

    /// Whether the run took too long, whether or not it had to be stopped.
    pub fn is_late(&self) -> bool {
        self.outcome == RunOutcome::Failed(Failure::TimedOut)
            || self.excess == Some(Failure::TimedOut)
    }

    /// The value of the fact with this index, or 0 if the input has not been measured.
    pub fn fact(&self, index: usize) -> u32 {
        self.features.as_ref().map_or(0, |input| input.facts[index])
    }

    /// Whether the known mistake with this index gives a wrong answer on the input.
    pub fn exposes_mistake(&self, index: usize) -> bool {
        self.features
            .as_ref()
            .is_some_and(|input| input.catches[index])
    }
}

impl InputFeatures {
    fn of(puzzle: &Puzzle, grid: &Grid, cancel: &Cancel) -> Result<Self> {
        let caught = if is_small(grid.size()) {
            caught_by(puzzle, grid, cancel)?
        } else {
            Vec::new()
        };
        let facts = puzzle.facts(grid, cancel)?;
        let mistakes = puzzle.mistakes.iter();
        Ok(Self {
            facts: facts.iter().map(|fact| fact.value).collect(),
            catches: mistakes
                .map(|mistake| caught.contains(&mistake.id))
                .collect(),
        })
    }
}

/// Measures the inputs of all runs so far, once there is a failure to explain. Measuring takes
/// many times as long as judging, so the test of a right program never does it.
pub fn measure_if_needed(engine: &mut Engine, cancel: &Cancel) -> Result<()> {
    let state = &mut engine.state;
    let counterexample = state.counterexample.as_ref();
    let is_needed = counterexample.is_some_and(|shown| shown.can_be_explained());
    if !is_needed || state.settings.reveal == Reveal::Verdict {
        return Ok(());
    }
    for run in &mut state.runs {
        if run.is_within_contest && run.features.is_none() {
            let text = run.text.as_deref();
            let input = state::restore_input(engine.puzzle, state.settings.seed, run.origin, text)?;
            run.features = Some(InputFeatures::of(engine.puzzle, &input.grid, cancel)?);
        }
    }
    Ok(())
}

/// A hash of an input that is the same on every machine.
pub fn hash(input: &Input) -> u64 {
    fnv1a(input.to_text().as_bytes())
}
