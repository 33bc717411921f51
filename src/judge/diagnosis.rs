//! Finds the known mistakes that explain a program's outputs.
//!
//! A mistake is a puzzle's literal rules with one rule replaced, so it can be played like the real
//! game. The modules `outputs` and `engine` each collect [`Evidence`]: the numbers that the
//! program printed, with their grids. A mistake is reported if it gives the same number on every
//! one of those grids, and at least one of the numbers is wrong.
//!
//! ```text
//!                 grid 1   grid 2   grid 3
//! right answer       9       13       20
//! the program        8       13       16
//! mistake A          8       13       16      reported
//! mistake B          8       10       16      not reported: it differs on grid 2
//! ```

use std::collections::HashSet;
use std::ops::ControlFlow;

use serde::Serialize;
use utoipa::ToSchema;

use super::verdict::{check, number_in};
use crate::error::Result;
use crate::grid::{Grid, Size};
use crate::i18n::Lang;
use crate::puzzles::{Mistake, Puzzle, Tracer};
use crate::work::{Cancel, Cost};

/// The most cells of a grid on which mistakes are played, because the literal rules are slow. It is
/// 30×30, which covers the contest limits of 21609 and harmony.
pub const MAX_REPLAYED_CELLS: usize = 900;

/// The most cells of a case that counts as small, which is 15×15. The small cases of a suite are
/// enough to tell all its known mistakes apart.
pub const MAX_SMALL_CASE_CELLS: usize = 225;

/// A known mistake that would have printed the same numbers as the program. The program's code was
/// not examined, so its real fault can be another one.
#[derive(Debug, Serialize, ToSchema)]
pub struct Diagnosis {
    /// The id of the mistake.
    pub mistake: &'static str,
    /// The mistake in a few words.
    pub title: &'static str,
    /// Which rule to reread, and why.
    pub hint: &'static str,
    /// How many wrong outputs the mistake reproduces.
    pub evidence: usize,
    pub counterexample: KnownCounterexample,
}

impl Diagnosis {
    /// Describes a mistake that reproduces `evidence` wrong outputs.
    pub fn new(puzzle: &Puzzle, mistake: &Mistake, evidence: usize, lang: Lang) -> Result<Self> {
        Ok(Self {
            mistake: mistake.id,
            title: mistake.title.get(lang),
            hint: mistake.hint.get(lang),
            evidence,
            counterexample: KnownCounterexample::of(puzzle, mistake)?,
        })
    }
}

/// The smallest known input on which a mistake gives a wrong answer.
#[derive(Debug, Serialize, ToSchema)]
#[schema(as = Counterexample)]
pub struct KnownCounterexample {
    /// The input, in the text form.
    pub input: &'static str,
    /// The right answer.
    pub expected: u64,
    /// What a program with the mistake prints.
    pub output: u64,
}

impl KnownCounterexample {
    /// Plays a mistake's counterexample by the right rules and by the mistaken ones.
    pub fn of(puzzle: &Puzzle, mistake: &Mistake) -> Result<Self> {
        let grid = puzzle.built_in(mistake.counterexample).grid;
        let cancel = Cancel::default();
        Ok(Self {
            input: mistake.counterexample,
            expected: puzzle.score(&grid, &cancel)?,
            output: mistake.rules.score(&grid, &cancel)?,
        })
    }
}

/// The numbers that a program printed, both right and wrong, on grids small enough to replay.
#[derive(Default)]
pub struct Evidence {
    observations: Vec<Observation>,
}

impl Evidence {
    /// Adds one output. It is ignored if it is not a single integer, or if the grid is too large.
    pub fn record(&mut self, grid: &Grid, expected: u64, output: &str) {
        if grid.cells().len() <= MAX_REPLAYED_CELLS
            && let Ok(printed) = number_in(output)
        {
            self.observations.push(Observation {
                grid: grid.clone(),
                printed: printed.into(),
                is_wrong: check(printed, expected).is_err(),
            });
        }
    }

    /// Returns each mistake that reproduces every number. If no number is wrong, it returns none.
    pub fn diagnose(
        mut self,
        puzzle: &Puzzle,
        lang: Lang,
        cancel: &Cancel,
    ) -> Result<Vec<Diagnosis>> {
        let observations = &mut self.observations;
        let wrong_count = observations.iter().filter(|seen| seen.is_wrong).count();
        if wrong_count == 0 {
            return Ok(Vec::new());
        }

        // Wrong answers go first, the smallest first. They rule most mistakes out at little cost.
        observations.sort_by_key(|seen| (!seen.is_wrong, seen.grid.cells().len()));
        let mut diagnoses = Vec::new();
        for mistake in puzzle.mistakes {
            if self.is_explained_by(mistake, cancel)? {
                diagnoses.push(Diagnosis::new(puzzle, mistake, wrong_count, lang)?);
            }
        }
        Ok(diagnoses)
    }

    /// Whether a mistake reproduces every observation. One that is repeated is played only once.
    fn is_explained_by(&self, mistake: &Mistake, cancel: &Cancel) -> Result<bool> {
        let mut replayed = HashSet::new();
        for observation in &self.observations {
            let is_new = replayed.insert(observation);
            if is_new && !observation.is_reproduced_by(mistake, cancel)? {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

/// The number that a program printed for one grid.
#[derive(PartialEq, Eq, Hash)]
struct Observation {
    grid: Grid,
    /// The number as the program spelled it.
    printed: String,
    is_wrong: bool,
}

impl Observation {
    /// Whether a program with this mistake would print the same number for the grid.
    fn is_reproduced_by(&self, mistake: &Mistake, cancel: &Cancel) -> Result<bool> {
        let Ok(printed_score) = self.printed.parse::<u64>() else {
            return Ok(false);
        };
        let score = Tracer::play(mistake.rules, &self.grid, cancel, &mut |totals, _| {
            // A score only grows, so there is no need to play on once it is too high.
            if totals.score > printed_score {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        })?;
        Ok(check(&self.printed, score).is_ok())
    }
}

/// The cost of playing every known mistake on a grid of this size. It is zero for a grid that is
/// too large to be replayed.
pub fn replay_cost(puzzle: &Puzzle, size: Size) -> Cost {
    if size.cells() > MAX_REPLAYED_CELLS {
        return Cost::default();
    }
    puzzle.costs(size).literal.repeated(puzzle.mistakes.len())
}

/// The ids of the known mistakes that give a wrong answer for this grid.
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
