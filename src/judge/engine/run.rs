//! What the engine remembers of one run. The module `judging` decides it.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::Origin;
use crate::grid::Size;
use crate::input::Input;
use crate::judge::verdict::Verdict;
use crate::puzzles::random::fnv1a;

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
    /// Whether the run was given less than the whole time limit.
    pub had_short_limit: bool,
    pub is_by_shortcut: bool,
    /// What the run used. It is kept only for the cases that count for a mark.
    pub usage: Option<RunUsage>,
    /// `judging` fills this in when it is needed. An input outside the contest limits is never measured.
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

impl JudgedRun {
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

    /// Whether the run was stopped at a short limit, so that it might have ended within the whole one.
    pub fn was_stopped_early(&self) -> bool {
        self.had_short_limit && self.failure() == Some(Failure::TimedOut)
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

/// A hash of an input that is the same on every machine.
pub fn hash(input: &Input) -> u64 {
    fnv1a(input.to_text().as_bytes())
}
