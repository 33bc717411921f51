//! Looking for inputs that are likely to fail, without running the program.
//!
//! The runs so far show which traits go with failure. A climb makes small random changes to a grid,
//! and keeps each one that leaves it as like the failures as it was.

use super::run::{Counterexample, JudgedRun, RunOutcome};
use super::task::{any_pattern, any_size};
use super::{Engine, state};
use crate::error::Result;
use crate::grid::{Grid, Size};
use crate::puzzles::random::Random;
use crate::puzzles::{Mistake, Puzzle};
use crate::work::Cancel;

/// The weight of a trait that all failures have and no right run has.
const CERTAIN: i64 = 1000;
/// Every fact counts for something, so that an input is rich in all that it may have.
const ANY_FACT: i64 = 30;
/// Playing a mistake costs a game, so only those that go best with the failures are played.
const MISTAKES_PLAYED: usize = 3;
/// The time of one climb, in games at the puzzle's own estimate.
const CLIMB_NANOS: u64 = 800_000;
const MAX_STEPS: u64 = 60;

pub struct InputSearch<'a> {
    puzzle: &'static Puzzle,
    pub random: Random,
    /// The smallest first.
    pub failures: Vec<Grid>,
    /// For each fact: a value that most failures reach, and how well that tells them from right runs.
    facts: Vec<(u32, i64)>,
    mistakes: Vec<(&'static Mistake, i64)>,
    cancel: &'a Cancel,
}

/// What a climb is after, besides likeness.
#[derive(Clone, Copy)]
pub struct SearchGoal {
    /// The index of a fact, and a value to stay below.
    pub lacking: Option<(usize, u32)>,
    pub max_cells: usize,
    /// Whether to change no more than the goal needs.
    pub stays_close: bool,
}

impl<'a> InputSearch<'a> {
    pub fn new(
        engine: &Engine,
        counterexample: &Counterexample,
        cancel: &'a Cancel,
    ) -> Result<Self> {
        let puzzle = engine.puzzle;
        let [failed, right] =
            [counterexample.outcome, RunOutcome::Right].map(|outcome| engine.runs_with(outcome));
        let weigh = |index: usize| {
            let mut values: Vec<u32> = failed.iter().map(|run| run.traits[index]).collect();
            values.sort_unstable();
            let usual = values
                .get(values.len() / 4)
                .map_or(1, |&value| value.max(1));
            let share = |runs: &[&JudgedRun]| {
                CERTAIN * runs.iter().filter(|run| run.traits[index] >= usual).count() as i64
                    / runs.len().max(1) as i64
            };
            (usual, (share(&failed) - share(&right)).max(0))
        };
        let fact_count = engine.facts()?.len();
        let mut mistakes: Vec<_> = puzzle
            .mistakes
            .iter()
            .zip((fact_count..).map(|index| weigh(index).1))
            .collect();
        mistakes.sort_by_key(|&(_, weight)| -weight);
        mistakes.truncate(MISTAKES_PLAYED);

        let texts = failed
            .iter()
            .filter_map(|run| run.text.as_ref())
            .chain([&counterexample.text]);
        let mut failures = texts
            .map(|text| Ok(state::read_input(puzzle, text)?.grid))
            .collect::<Result<Vec<_>>>()?;
        failures.sort_by_key(|grid| grid.cells().len());
        let random = Random::new(
            engine.state.seed,
            &format!("search-{}", engine.state.issued),
        );
        Ok(Self {
            puzzle,
            random,
            failures,
            facts: (0..fact_count).map(weigh).collect(),
            mistakes,
            cancel,
        })
    }

    /// A failing input, more often a small one.
    pub fn any_failure(&mut self) -> Grid {
        let among = self.random.between(1, self.failures.len());
        self.random.pick(&self.failures[..among]).clone()
    }

    /// A new input, about as large as the small failures.
    pub fn fresh(&mut self) -> Grid {
        let side = self.any_failure().cells().len().isqrt();
        let size = any_size(self.puzzle, side + 3, &mut self.random);
        let pattern = any_pattern(self.puzzle, &mut self.random);
        self.puzzle
            .generate(pattern, self.random.below(1 << 30) as u64, size)
            .grid
    }

    /// None if the goal was not reached.
    pub fn climb(&mut self, mut grid: Grid, goal: SearchGoal) -> Result<Option<Grid>> {
        let steps =
            (CLIMB_NANOS / self.puzzle.costs(grid.size()).literal.nanos.max(1)).clamp(1, MAX_STEPS);
        let mut height = self.height(&grid, goal)?;
        for _ in 0..steps {
            if goal.stays_close && height >= 0 {
                break;
            }
            let changed = self.changed(&grid);
            let reached = self.height(&changed, goal)?;
            if reached >= height {
                (grid, height) = (changed, reached);
            }
        }
        Ok((height >= 0).then_some(grid))
    }

    /// Likeness to the failures, or below 0 the distance from the goal.
    fn height(&self, grid: &Grid, goal: SearchGoal) -> Result<i64> {
        let format = &self.puzzle.format;
        if grid.cells().len() > goal.max_cells
            || format.contest_breach(&format.input(grid.clone())).is_some()
        {
            return Ok(i64::MIN);
        }
        let facts = self.puzzle.facts(grid, self.cancel)?;
        if let Some((index, limit)) = goal
            .lacking
            .filter(|&(index, limit)| facts[index].value >= limit)
        {
            return Ok(i64::from(limit) - i64::from(facts[index].value) - 1);
        }
        let mut likeness = 0;
        for (fact, &(usual, weight)) in facts.iter().zip(&self.facts) {
            likeness += (ANY_FACT + weight) * i64::from(fact.value.min(usual)) / i64::from(usual);
        }
        let right = self.puzzle.score(grid, self.cancel)?;
        for &(mistake, weight) in self.mistakes.iter().filter(|&&(_, weight)| weight > 0) {
            likeness += 2 * weight * i64::from(mistake.rules.score(grid, self.cancel)? != right);
        }
        Ok(likeness)
    }

    pub fn changed(&mut self, grid: &Grid) -> Grid {
        let (random, format, Size { rows, cols }) =
            (&mut self.random, &self.puzzle.format, grid.size());
        let values: Vec<i8> = format.contest.values.clone().collect();
        let from = if random.chance(70) {
            grid.cells()
        } else {
            &values
        };
        let (value, other) = (*random.pick(from), *random.pick(grid.cells()));
        let (top, left) = (random.below(rows), random.below(cols));
        let painted = |height: usize, width: usize| {
            let is_inside = |row, col| {
                (top..top + height).contains(&row) && (left..left + width).contains(&col)
            };
            Grid::from_fn(rows, cols, |row, col| {
                if is_inside(row, col) {
                    value
                } else {
                    grid[(row, col)]
                }
            })
        };
        match random.below(if self.puzzle.edits.is_empty() { 20 } else { 24 }) {
            0..10 => painted(1, 1),
            10..14 => painted(
                random.between(1, rows.div_ceil(2)),
                random.between(1, cols.div_ceil(2)),
            ),
            14 => grid.map(|cell| if cell == other { value } else { cell }),
            15 => grid.turned_clockwise(),
            16 => grid.transposed(),
            17..20 => {
                let (step, grows) = (format.side_step(), random.chance(50));
                // A square changes both ways at once.
                let (down, across) = if format.is_square() {
                    (true, true)
                } else {
                    *random.pick(&[(true, false), (false, true)])
                };
                let [kept_rows, kept_cols] =
                    [(rows, down), (cols, across)].map(|(length, changes)| {
                        let mut lines: Vec<usize> = (0..length).collect();
                        for _ in 0..if changes && (grows || length > step) {
                            step
                        } else {
                            0
                        } {
                            let line = random.below(lines.len());
                            if grows {
                                lines.insert(line, lines[line])
                            } else {
                                _ = lines.remove(line)
                            }
                        }
                        lines
                    });
                grid.picked(&kept_rows, &kept_cols)
            }
            _ => random.pick(self.puzzle.edits)(random, grid),
        }
    }
}
