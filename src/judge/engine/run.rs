//! What is kept of one run of a program, and of the failure that the report shows.

use serde::{Deserialize, Serialize};

use super::task::{Origin, QueuedInput};
use crate::error::Result;
use crate::grid::Size;
use crate::input::Input;
use crate::judge::diagnosis::{MAX_REPLAYED_CELLS, MAX_SMALL_CASE_CELLS, caught_by};
use crate::judge::verdict::{Reason, Verdict, is_misspelt_number, last_number, number_in};
use crate::puzzles::Puzzle;
use crate::puzzles::random::fnv1a;
use crate::work::Cancel;

/// The characters kept from the end of the shown failure's output.
pub const OUTPUT_KEPT: usize = 4096;
/// More digits than any score has.
pub const NUMBER_KEPT: usize = 24;

/// What a driver saw.
pub struct RunOutput {
    pub exit: ExitKind,
    pub output: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ExitKind {
    Normal,
    Crashed,
    TimedOut,
    OutOfMemory,
    /// It was stopped for printing too much.
    Flooded,
    /// It cannot be run here, which is no failure.
    Skipped,
}

/// An output is judged by its last number, so that debug prints hide nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum RunOutcome {
    Right,
    Wrong,
    NoNumber,
    Crashed,
    TimedOut,
    OutOfMemory,
    Flooded,
    Skipped,
}

impl RunOutcome {
    /// A failure that is cheap to see again, and so can be shrunk.
    pub fn is_fault(self) -> bool {
        matches!(self, Self::Wrong | Self::NoNumber | Self::Crashed)
    }

    pub fn was_stopped(self) -> bool {
        matches!(self, Self::TimedOut | Self::OutOfMemory | Self::Flooded)
    }

    pub fn has_finished(self) -> bool {
        self == Self::Right || self.is_fault()
    }

    /// Of a run that has failed.
    pub fn verdict(self) -> Verdict {
        match self {
            Self::Right | Self::Wrong | Self::NoNumber | Self::Flooded => Verdict::Wa,
            Self::Crashed => Verdict::Rte,
            Self::TimedOut => Verdict::Tle,
            Self::OutOfMemory => Verdict::Mle,
            Self::Skipped => Verdict::Skip,
        }
    }
}

#[derive(Serialize, Deserialize)]
pub struct JudgedRun {
    pub id: u16,
    pub origin: Origin,
    pub size: Size,
    pub hash: u64,
    /// Kept if it is small enough to replay.
    pub text: Option<String>,
    pub within_contest: bool,
    /// The puzzle's facts, and then for each known mistake whether the input catches it.
    pub traits: Vec<u32>,
    pub outcome: RunOutcome,
    pub printed: Option<String>,
    /// What is wrong with the form of the output, whether or not its last number is right.
    pub format_fault: Option<FormatFault>,
}

/// A way in which an output that has a number is more than a plain integer.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum FormatFault {
    /// Something was printed besides the number, such as debug prints.
    ExtraOutput,
    /// The number stands alone, but is spelled like `216.0`, `+216` or `0216`.
    MisspeltNumber,
}

impl FormatFault {
    fn of(output: &str) -> Option<Self> {
        if is_misspelt_number(output) {
            Some(Self::MisspeltNumber)
        } else {
            number_in(output).is_err().then_some(Self::ExtraOutput)
        }
    }
}

impl JudgedRun {
    pub fn judge(
        puzzle: &Puzzle,
        task: &QueuedInput,
        input: &Input,
        run_output: &RunOutput,
        cancel: &Cancel,
    ) -> Result<Self> {
        let (grid, text) = (&input.grid, input.to_text());
        let printed =
            last_number(&run_output.output).filter(|_| run_output.exit == ExitKind::Normal);
        let outcome = match (run_output.exit, printed) {
            (ExitKind::Normal, Some(number))
                if number == puzzle.score(grid, cancel)?.to_string() =>
            {
                RunOutcome::Right
            }
            (ExitKind::Normal, Some(_)) => RunOutcome::Wrong,
            (ExitKind::Normal, None) => RunOutcome::NoNumber,
            (ExitKind::Crashed, _) => RunOutcome::Crashed,
            (ExitKind::TimedOut, _) => RunOutcome::TimedOut,
            (ExitKind::OutOfMemory, _) => RunOutcome::OutOfMemory,
            (ExitKind::Flooded, _) => RunOutcome::Flooded,
            (ExitKind::Skipped, _) => RunOutcome::Skipped,
        };
        let within_contest = puzzle.format.contest_breach(input).is_none();
        let mut traits = Vec::new();
        if within_contest {
            let caught = if task.cells() <= MAX_SMALL_CASE_CELLS {
                caught_by(puzzle, grid, cancel)?
            } else {
                Vec::new()
            };
            traits.extend(puzzle.facts(grid, cancel)?.iter().map(|fact| fact.value));
            traits.extend(
                puzzle
                    .mistakes
                    .iter()
                    .map(|mistake| u32::from(caught.contains(&mistake.id))),
            );
        }
        Ok(Self {
            id: task.id,
            origin: task.origin,
            size: task.size,
            hash: hash(&text),
            text: (within_contest && task.cells() <= MAX_REPLAYED_CELLS).then_some(text),
            within_contest,
            traits,
            outcome,
            printed: printed.map(|number| number.chars().take(NUMBER_KEPT).collect()),
            format_fault: printed.and_then(|_| FormatFault::of(&run_output.output)),
        })
    }

    pub fn cells(&self) -> usize {
        self.size.cells()
    }

    /// Whether a contest would accept this run: the right number, and nothing else printed.
    pub fn has_passed(&self) -> bool {
        self.outcome == RunOutcome::Right && self.format_fault.is_none()
    }

    pub fn has_failed(&self) -> bool {
        !self.has_passed() && self.outcome != RunOutcome::Skipped
    }
}

pub fn hash(text: &str) -> u64 {
    fnv1a(text.as_bytes())
}

/// The failure that the report shows: the simplest of the kind that matters most.
#[derive(Serialize, Deserialize)]
pub struct Counterexample {
    pub id: u16,
    /// `Right` here is a right number in an output with a [`FormatFault`].
    pub outcome: RunOutcome,
    pub size: Size,
    /// The sum of its cells: of two inputs of one size, the lower is easier to read.
    pub weight: i64,
    pub text: String,
    pub output: String,
    pub reason: Option<Reason>,
    /// The case on which this kind of failure was first seen.
    pub found_on: Origin,
    /// The id of the last run that made it smaller, and not only simpler.
    pub shrunk_at: u16,
}

impl Counterexample {
    pub fn consider(
        shown: &mut Option<Self>,
        run: &JudgedRun,
        input: &Input,
        run_output: &RunOutput,
    ) {
        // Debug prints make a program slow, and hide its faults.
        let severity = |outcome: RunOutcome| (outcome.is_fault(), outcome.has_finished());
        let weight = input.grid.cells().iter().map(|&cell| i64::from(cell)).sum();
        let (found_on, shrunk_at) = match shown.as_ref() {
            _ if !run.has_failed() => return,
            None => (run.origin, run.id),
            Some(shown) if severity(run.outcome) > severity(shown.outcome) => (run.origin, run.id),
            Some(shown) if run.outcome != shown.outcome => return,
            Some(shown) if run.origin.is_case() && run.cells() < shown.cells() => {
                (run.origin, run.id)
            }
            Some(_) if !run.outcome.is_fault() => return,
            Some(shown) if run.cells() < shown.cells() => (shown.found_on, run.id),
            Some(shown) if run.cells() == shown.cells() && weight < shown.weight => {
                (shown.found_on, shown.shrunk_at)
            }
            Some(_) => return,
        };
        let end = run_output
            .output
            .char_indices()
            .nth_back(OUTPUT_KEPT - 1)
            .map_or(0, |(start, _)| start);
        *shown = Some(Self {
            id: run.id,
            outcome: run.outcome,
            size: run.size,
            weight,
            text: input.to_text(),
            output: run_output.output[end..].into(),
            reason: (run.outcome.verdict() == Verdict::Wa).then(|| {
                number_in(&run_output.output)
                    .err()
                    .unwrap_or(Reason::WrongNumber)
            }),
            found_on,
            shrunk_at,
        });
    }

    pub fn cells(&self) -> usize {
        self.size.cells()
    }
}
