//! Decides what one run means.
//!
//! [`RunOutcome::decide`] turns an observation into an outcome. Its rule is that
//! a failure counts only if the program would have failed on a judge too. A failure that may be the
//! runner's own, such as the overflow of a browser's small stack, is skipped.
//!
//! An output is judged by its last number, so that debug prints do not hide a fault in the logic.

use super::observation::{RunEnding, RunOutput};
use super::run::{
    Failure, FormatFlaw, InputFeatures, JudgedRun, NUMBER_KEPT, RunOutcome, RunUsage, SkipReason,
    hash,
};
use super::state::QueuedInput;
use super::{Engine, Reveal, is_small, limits, state};
use crate::error::Result;
use crate::grid::Grid;
use crate::input::Input;
use crate::input::number::is_digits;
use crate::judge::diagnosis::{MAX_REPLAYED_CELLS, caught_by};
use crate::judge::verdict::{is_misspelt_number, last_number, number_in};
use crate::puzzles::Puzzle;
use crate::work::Cancel;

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
            had_short_limit: limits::has_short_limit(engine, queued),
            is_by_shortcut: observed.by_shortcut == Some(true),
            usage: engine.state.is_marking().then_some(RunUsage {
                seconds: observed.seconds,
                memory_mib: observed.memory_mib,
            }),
            features,
        })
    }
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
/// many times as long as judging, so the test of a right program is spared it.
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
