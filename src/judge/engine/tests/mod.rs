//! Tests of the engine, with a Rust closure in place of the learner's program.
//!
//! [`test`] is the driver. It gives the closure each offered grid, and records what the closure
//! says it observed.

mod causes;
mod limits;
mod notes;
mod shortcut;
mod shrink;
mod state;
mod verdicts;

use super::{Engine, LocalKnowledge, OfferedInput, Report, RunEnding, RunOutput, TestSettings};
use crate::grid::Grid;
use crate::i18n::Lang;
use crate::puzzles::Puzzle;
use crate::puzzles::test_support::{fast_score, score_by};
use crate::work::Cancel;

/// A finished test, with what it cost.
struct FinishedTest {
    report: Report,
    /// The number of times that the driver asked for inputs.
    requests: usize,
    runs: usize,
    /// The time limit of each run that timed out.
    timeouts: Vec<f64>,
}

impl FinishedTest {
    /// The ids of the known mistakes that the report names.
    fn named(&self) -> Vec<&str> {
        let diagnosis = self.report.diagnosis.iter();
        diagnosis.map(|found| found.mistake).collect()
    }

    /// The codes of the report's notes.
    fn noted(&self) -> Vec<&str> {
        self.report.notes.iter().map(|note| note.code).collect()
    }

    /// The ids of the report's conditions.
    fn conditions(&self) -> Vec<&str> {
        let conditions = self.report.conditions.iter();
        conditions.map(|condition| condition.id).collect()
    }

    /// The rows and the columns of the counterexample.
    fn shown_size(&self) -> [usize; 2] {
        self.report.counterexample.as_ref().unwrap().size.into()
    }
}

/// A run that printed this and exited.
fn prints(output: impl ToString) -> RunOutput {
    RunOutput {
        output: output.to_string(),
        ..RunOutput::default()
    }
}

/// A run that printed nothing, and ended in this way.
fn ends(ending: RunEnding) -> RunOutput {
    RunOutput {
        ending,
        ..RunOutput::default()
    }
}

/// The same run, timed by its driver.
fn taking(seconds: f64, run: RunOutput) -> RunOutput {
    RunOutput {
        seconds: Some(seconds),
        ..run
    }
}

/// A timeout after these seconds, and the slowness that the runner then measured. Twice the
/// earlier slowness is more than the engine takes for noise.
fn wall_timeout(seconds: f64, slowness: f64) -> RunOutput {
    RunOutput {
        slowness: Some(slowness),
        ..taking(seconds, ends(RunEnding::WallTimeout))
    }
}

/// The same run, with its memory.
fn holding(mib: f64, run: RunOutput) -> RunOutput {
    RunOutput {
        memory_mib: Some(mib),
        ..run
    }
}

/// The run of a right program.
fn right(puzzle: &Puzzle, grid: &Grid) -> RunOutput {
    prints(fast_score(puzzle, grid))
}

/// The score that a program with a known mistake gives.
fn mistaken(puzzle: &Puzzle, id: &str, grid: &Grid) -> u64 {
    score_by(puzzle.mistake(id).unwrap().rules, grid)
}

fn start(puzzle: &'static Puzzle) -> Engine {
    Engine::start(puzzle, TestSettings::default(), &[])
}

fn grid_of(engine: &Engine, offer: &OfferedInput) -> Grid {
    engine.puzzle.built_in(&offer.input).grid
}

fn report_of(engine: &Engine) -> Report {
    let report = engine.report(&LocalKnowledge::default(), Lang::En, &Cancel::default());
    report.unwrap()
}

/// Tests a program with the default settings.
fn test(puzzle: &'static Puzzle, program: impl FnMut(&Grid) -> RunOutput) -> FinishedTest {
    drive(start(puzzle), program)
}

fn test_with(
    puzzle: &'static Puzzle,
    settings: TestSettings,
    program: impl FnMut(&Grid) -> RunOutput,
) -> FinishedTest {
    drive(Engine::start(puzzle, settings, &[]), program)
}

/// Drives an engine to its end. It also checks that every input is within the contest limits,
/// unless the test has cases of its own.
fn drive(mut engine: Engine, mut program: impl FnMut(&Grid) -> RunOutput) -> FinishedTest {
    let cancel = Cancel::default();
    let mut requests = 0;
    let mut runs = 0;
    let mut timeouts = Vec::new();
    loop {
        let offers = engine.next(&cancel).unwrap();
        requests += 1;
        if offers.is_empty() {
            let report = report_of(&engine);
            return FinishedTest {
                report,
                requests,
                runs,
                timeouts,
            };
        }
        for offer in &offers {
            if !engine.still_offers(offer) {
                break;
            }
            let input = engine.puzzle.built_in(&offer.input);
            if engine.state.own_cases == 0 {
                assert_eq!(engine.puzzle.format.contest_breach(&input), None);
            }
            let observed = program(&input.grid);
            if observed.ending == RunEnding::TimedOut {
                timeouts.push(offer.time_limit_seconds);
            }
            engine.record(offer.id, &observed, &cancel).unwrap();
            runs += 1;
        }
    }
}
