//! Finding the known mistakes that explain a program's outputs.

use std::collections::HashSet;
use std::ops::ControlFlow;

use serde::Serialize;
use utoipa::ToSchema;

use super::verdict::{check, number_in};
use crate::error::Result;
use crate::grid::{Grid, Size};
use crate::i18n::Lang;
use crate::puzzles::{Mistake, Puzzle, Rulebook, Tracer};
use crate::work::{Cancel, Cost};

/// The largest grid on which mistakes are played.
pub const REPLAYED_CELLS: usize = 900;
/// The suite's cases up to this many cells are enough to tell the mistakes apart.
pub const SMALL_CASE: usize = 225;

/// A mistake that the outputs are consistent with. It is no claim about the program's code.
#[derive(Debug, Serialize, ToSchema)]
pub struct Diagnosis {
    pub mistake: &'static str,
    pub title: &'static str,
    /// Which rule to reread, and why.
    pub hint: &'static str,
    /// How many wrong outputs the mistake reproduces.
    pub evidence: usize,
    pub counterexample: KnownCounterexample,
}

/// The smallest known input on which a mistake shows.
#[derive(Debug, Serialize, ToSchema)]
#[schema(as = Counterexample)]
pub struct KnownCounterexample {
    pub input: &'static str,
    pub expected: u64,
    /// What a program with the mistake prints.
    pub output: u64,
}

impl Diagnosis {
    pub fn new(puzzle: &Puzzle, mistake: &Mistake, evidence: usize, lang: Lang) -> Result<Self> {
        let (title, hint) = (mistake.title.get(lang), mistake.hint.get(lang));
        Ok(Self {
            mistake: mistake.id,
            title,
            hint,
            evidence,
            counterexample: KnownCounterexample::of(puzzle, mistake)?,
        })
    }
}

impl KnownCounterexample {
    pub fn of(puzzle: &Puzzle, mistake: &Mistake) -> Result<Self> {
        let (grid, cancel) = (
            puzzle.built_in(mistake.counterexample).grid,
            Cancel::default(),
        );
        Ok(Self {
            input: mistake.counterexample,
            expected: puzzle.score(&grid, &cancel)?,
            output: mistake.rules.score(&grid, &cancel)?,
        })
    }
}

/// The numbers that a program printed, right and wrong, on grids small enough to replay.
#[derive(Default)]
pub struct Evidence(Vec<Observation>);

#[derive(PartialEq, Eq, Hash)]
struct Observation {
    grid: Grid,
    printed: String,
    wrong: bool,
}

impl Evidence {
    pub fn record(&mut self, grid: &Grid, expected: u64, output: &str) {
        if let (Ok(printed), true) = (number_in(output), grid.cells().len() <= REPLAYED_CELLS) {
            self.0.push(Observation {
                grid: grid.clone(),
                printed: printed.into(),
                wrong: check(printed, expected).is_err(),
            });
        }
    }

    /// Each mistake that reproduces every number, where at least one of them is wrong.
    pub fn diagnose(
        mut self,
        puzzle: &Puzzle,
        lang: Lang,
        cancel: &Cancel,
    ) -> Result<Vec<Diagnosis>> {
        let wrong = self
            .0
            .iter()
            .filter(|observation| observation.wrong)
            .count();
        // A small wrong answer rules most mistakes out at once.
        self.0
            .sort_by_key(|observation| (!observation.wrong, observation.grid.cells().len()));
        let mut diagnosis = Vec::new();
        for mistake in puzzle.mistakes {
            if wrong > 0 && self.fits(mistake, cancel)? {
                diagnosis.push(Diagnosis::new(puzzle, mistake, wrong, lang)?);
            }
        }
        Ok(diagnosis)
    }

    fn fits(&self, mistake: &Mistake, cancel: &Cancel) -> Result<bool> {
        let mut replayed = HashSet::new();
        for observation in &self.0 {
            if replayed.insert(observation) && !prints(mistake.rules, observation, cancel)? {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

/// A score only grows, so the game is given up once it is past the number that was printed.
fn prints(
    rules: &dyn Rulebook,
    Observation { grid, printed, .. }: &Observation,
    cancel: &Cancel,
) -> Result<bool> {
    let Ok(wanted) = printed.parse::<u64>() else {
        return Ok(false);
    };
    let score = Tracer::play(
        rules,
        grid,
        cancel,
        &mut |counters, _| match counters.score > wanted {
            true => ControlFlow::Break(()),
            false => ControlFlow::Continue(()),
        },
    )?;
    Ok(check(printed, score).is_ok())
}

/// Of playing every known mistake on a grid of this size.
pub fn replay_cost(puzzle: &Puzzle, size: Size) -> Cost {
    if size.cells() > REPLAYED_CELLS {
        return Cost::default();
    }
    puzzle.costs(size).literal.repeated(puzzle.mistakes.len())
}

/// The ids of the mistakes that get a grid wrong.
pub fn caught_by(puzzle: &Puzzle, grid: &Grid, cancel: &Cancel) -> Result<Vec<&'static str>> {
    let expected = puzzle.score(grid, cancel)?;
    let mut caught = Vec::new();
    for mistake in puzzle.mistakes {
        if mistake.rules.score(grid, cancel)? != expected {
            caught.push(mistake.id);
        }
    }
    Ok(caught)
}
