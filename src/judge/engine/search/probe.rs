//! Plans the inputs of the stage `probe`, which tests guesses about the cause of a failure.
//!
//! A program that prints wrong numbers first gets inputs of the puzzle's simple kinds. If it is wrong
//! on those and on most cases too, no fact will tell its failures apart, and the stage is over.
//!
//! Otherwise each further batch has two sorts of probe:
//!
//! - Probes that are *aimed* at a candidate lack its fact, and are like the failures in all else. If
//!   the program fails on one, the candidate is refuted.
//! - *Free* probes are only like the failures. The test of a candidate needs failures too.
//!
//! A candidate *withstands* each aimed probe that the program gets right. The stage ends when the best
//! candidate has withstood enough of them, or when none is left. The module `climb` makes the probes.

use super::Batch;
use super::climb::{Climber, FactBelow, Goal};
use crate::error::Result;
use crate::input::Input;
use crate::judge::diagnosis::MAX_SMALL_CASE_CELLS;
use crate::judge::engine::cause::{self, Candidate};
use crate::judge::engine::counterexample::Counterexample;
use crate::judge::engine::run::{Failure, RunOutcome};
use crate::judge::engine::{Engine, Origin, report};
use crate::puzzles::random::Random;
use crate::work::Cancel;

/// This bounds the stage for a program whose candidates are refuted one after another.
const MAX_BATCHES: u8 = 12;
/// A counterexample with more cells than this is slow to probe, so it gets fewer batches.
const MAX_QUICK_CELLS: usize = 10_000;
const MAX_SLOW_BATCHES: u8 = 3;
/// The probes of a batch are dealt out in shares, each of which has one aim or is free.
const SHARES: usize = 4;
const PROBES_IN_A_SHARE: usize = 6;
/// Some climbs miss their goal, so there are this many tries for each place in a batch.
const TRIES_PER_PROBE: usize = 2;
/// A candidate that has withstood this many probes needs no more. That is three batches, and three
/// times what a report requires.
const ENOUGH_WITHSTOOD: usize = 36;
/// The number of inputs of each simple kind.
const INPUTS_OF_A_SIMPLE_KIND: usize = 6;

/// Where a climb starts, and how far it goes.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Approach {
    /// It starts from a new grid.
    Anew,
    /// It starts from a failure.
    FromFailure,
    /// It starts from a failure, and changes it as little as the goal allows. Such a grid often
    /// fails too, for reasons that no fact describes.
    NearFailure,
}

const APPROACHES: [Approach; 3] = [Approach::Anew, Approach::FromFailure, Approach::NearFailure];

/// Chooses the next batch. It returns no inputs if the stage is over.
pub fn plan(
    engine: &Engine,
    shown: &Counterexample,
    cancel: &Cancel,
) -> Result<Vec<(Origin, Input)>> {
    let max_batches = if shown.size.cells() <= MAX_QUICK_CELLS {
        MAX_BATCHES
    } else {
        MAX_SLOW_BATCHES
    };
    if engine.state.batches >= max_batches
        || !cause::can_have_conditions(engine, shown)
        || is_explained(engine, shown, cancel)?
    {
        return Ok(Vec::new());
    }
    if engine.state.batches == 0 && shown.failure == Failure::WrongNumber {
        let inputs = simple_inputs(engine);
        if !inputs.is_empty() {
            return Ok(inputs);
        }
    }

    let candidates = cause::candidates(engine, shown);
    let is_ever_right = !engine.state.measured_runs(RunOutcome::Right).is_empty();
    let is_settled = |best: &Candidate| best.withstood >= ENOUGH_WITHSTOOD && best.is_proven();
    if !is_ever_right || candidates.first().is_none_or(is_settled) {
        return Ok(Vec::new());
    }
    probes(engine, shown, &aims(&candidates, shown), cancel)
}

/// Whether the report already says where to look, so that probes would add nothing.
fn is_explained(engine: &Engine, shown: &Counterexample, cancel: &Cancel) -> Result<bool> {
    Ok(report::crash_line(engine, shown).is_some()
        || (cause::failed_simple_kind(engine, shown).is_some() && is_mostly_wrong(engine))
        || cause::fitting_symptom(engine, shown, cancel)?.is_some()
        || !cause::fitting_mistakes(engine, cancel)?.is_empty())
}

/// Whether the program gave a wrong number for at least two thirds of the cases.
fn is_mostly_wrong(engine: &Engine) -> bool {
    let cases = || engine.state.first_runs().filter(|run| run.origin.is_case());
    let wrong = cases().filter(|run| run.failure() == Some(Failure::WrongNumber));
    3 * wrong.count() >= 2 * cases().count()
}

fn simple_inputs(engine: &Engine) -> Vec<(Origin, Input)> {
    let mut batch = Batch::new(engine);
    for (index, kind) in (0..).zip(engine.puzzle.simple_kinds) {
        let mut random = Random::new(engine.state.settings.seed, kind.id);
        for _ in 0..INPUTS_OF_A_SIMPLE_KIND {
            batch.add(Origin::Simple(index), (kind.draw)(&mut random));
        }
    }
    batch.inputs
}

/// The aim of each share of the batch. A share without one is free.
fn aims<'a>(candidates: &'a [Candidate], shown: &Counterexample) -> Vec<Option<&'a Candidate>> {
    let best = &candidates[0];
    // The best candidate is the one that will be reported, so it gets two shares.
    let mut aims = vec![Some(best), Some(best)];
    aims.extend(candidates.get(1).map(Some));
    // Each failure of a program that hangs costs a timeout, so it gets no free probes.
    if shown.failure.is_fault() {
        if best.withstood >= ENOUGH_WITHSTOOD {
            // The candidate is still not proven, so Fisher's test lacks failures. Free probes find those.
            aims.truncate(1);
        }
        aims.resize(SHARES, None);
    }
    aims
}

fn probes(
    engine: &Engine,
    shown: &Counterexample,
    aims: &[Option<&Candidate>],
    cancel: &Cancel,
) -> Result<Vec<(Origin, Input)>> {
    let mut climber = Climber::new(engine, shown, cancel)?;
    let mut batch = Batch::new(engine);
    let places = PROBES_IN_A_SHARE * aims.len();
    for aim in aims.iter().cycle().take(TRIES_PER_PROBE * places) {
        if batch.inputs.len() == places || !batch.has_room_for(shown.size.cells()) {
            break;
        }
        let approach = *climber.random.pick(&APPROACHES);
        let start = match approach {
            Approach::Anew => climber.new_grid(),
            Approach::FromFailure | Approach::NearFailure => climber.changed_failure(),
        };
        let goal = Goal {
            lacking: aim.map(|candidate| without_fact(candidate, &mut climber.random)),
            max_cells: MAX_SMALL_CASE_CELLS.max(2 * shown.size.cells()),
            stays_close: approach == Approach::NearFailure,
        };
        if let Some(grid) = climber.climb(start, goal)? {
            let aimed_at = aim.map(|candidate| candidate.index as u8);
            batch.add(Origin::Probe(aimed_at), grid);
        }
    }
    Ok(batch.inputs)
}

/// The demand that a probe lacks a candidate's fact. For a count, half the probes may go right up
/// to the threshold. The others stay further below it, which lowers a false threshold faster.
fn without_fact(candidate: &Candidate, random: &mut Random) -> FactBelow {
    let threshold = candidate.threshold as usize;
    let limit = if random.chance(50) {
        threshold
    } else {
        random.between(threshold.div_ceil(2), threshold)
    };
    FactBelow {
        index: candidate.index,
        limit: limit as u32,
    }
}
