//! Looks for inputs on which the program is likely to fail, without running it.
//!
//! The runs so far show which facts go with failure, and which known mistakes fail on the same
//! inputs as the program. Together those give any grid a *likeness* to the failures. A climb starts
//! from some grid, makes small random changes, and keeps each one that does not lower the likeness.
//! This is ordinary hill climbing.

use std::cmp::Reverse;

use super::change::changed;
use crate::error::Result;
use crate::grid::Grid;
use crate::judge::engine::counterexample::Counterexample;
use crate::judge::engine::origin::{any_pattern, any_size};
use crate::judge::engine::run::{JudgedRun, RunOutcome};
use crate::judge::engine::{Engine, state};
use crate::puzzles::random::Random;
use crate::puzzles::{Mistake, Puzzle};
use crate::work::Cancel;

/// The weight of something that all failures have and no right run has.
const FULL_WEIGHT: i64 = 1000;
/// The weight that every fact has besides, so that a grid has all the facts that it can have.
const BASE_WEIGHT: i64 = 30;
/// Failing where a mistake fails says more than sharing a fact, by this factor.
const MISTAKE_FACTOR: i64 = 2;
/// Playing a mistake costs a game, so only this many of the most telling ones are played.
const MISTAKES_PLAYED: usize = 3;
/// The time for one climb, by the puzzle's own estimate of a game.
const CLIMB_NANOS: u64 = 800_000;
const MAX_STEPS: u64 = 60;
/// A new grid may have a side that is this much longer than that of a failure.
const EXTRA_SIDE: usize = 3;

/// What is known of the failures, and the random numbers with which to search for more.
pub struct Climber<'a> {
    puzzle: &'static Puzzle,
    pub random: Random,
    /// The grids on which the program failed, smallest first.
    pub failures: Vec<Grid>,
    /// One weight for each of the puzzle's facts, in their order.
    facts: Vec<FactWeight>,
    mistakes: Vec<MistakeWeight>,
    cancel: &'a Cancel,
}

struct FactWeight {
    /// A value of the fact that three in four failures reach.
    usual_value: u32,
    /// How well reaching that value tells a failure from a right run.
    weight: i64,
}

struct MistakeWeight {
    mistake: &'static Mistake,
    /// How well the mistake's failing tells a failure from a right run.
    weight: i64,
}

/// What a grid must be, besides like the failures.
#[derive(Clone, Copy)]
pub struct Goal {
    pub lacking: Option<FactBelow>,
    pub max_cells: usize,
    /// Whether to stop as soon as the goal is met, and so change the grid as little as possible.
    pub stays_close: bool,
}

/// The demand that the fact with this index stays below a value.
#[derive(Clone, Copy)]
pub struct FactBelow {
    pub index: usize,
    pub limit: u32,
}

/// How good a grid is for a climb. A later variant is better than an earlier one.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Height {
    /// The grid is too large, or outside the contest limits.
    NotAllowed,
    /// The grid still has the fact that it should lack, with this value.
    HasFact(Reverse<u32>),
    /// The grid meets the goal, and has this likeness to the failures.
    MeetsGoal(i64),
}

/// The measured runs, split by whether they failed as the counterexample did.
struct Evidence<'a> {
    failed: Vec<&'a JudgedRun>,
    right: Vec<&'a JudgedRun>,
}

impl Evidence<'_> {
    /// How much more common something is among the failures than among the right runs.
    fn weight_of(&self, has_it: impl Fn(&JudgedRun) -> bool) -> i64 {
        let share = |runs: &[&JudgedRun]| {
            let count = runs.iter().filter(|run| has_it(run)).count();
            FULL_WEIGHT * count as i64 / runs.len().max(1) as i64
        };
        (share(&self.failed) - share(&self.right)).max(0)
    }

    fn fact_weight(&self, index: usize) -> FactWeight {
        let mut values: Vec<u32> = self.failed.iter().map(|run| run.fact(index)).collect();
        values.sort_unstable();
        let lower_quartile = values.get(values.len() / 4);
        let usual_value = lower_quartile.map_or(1, |&value| value.max(1));
        let weight = self.weight_of(|run| run.fact(index) >= usual_value);
        FactWeight {
            usual_value,
            weight,
        }
    }

    fn most_telling_mistakes(&self, puzzle: &Puzzle) -> Vec<MistakeWeight> {
        let mut mistakes = Vec::new();
        for (index, mistake) in puzzle.mistakes.iter().enumerate() {
            let weight = self.weight_of(|run| run.exposes_mistake(index));
            if weight > 0 {
                mistakes.push(MistakeWeight { mistake, weight });
            }
        }
        mistakes.sort_by_key(|mistake| Reverse(mistake.weight));
        mistakes.truncate(MISTAKES_PLAYED);
        mistakes
    }
}

impl<'a> Climber<'a> {
    pub fn new(engine: &Engine, shown: &Counterexample, cancel: &'a Cancel) -> Result<Self> {
        let Engine { puzzle, state } = engine;
        let evidence = Evidence {
            failed: state.measured_runs(RunOutcome::Failed(shown.failure)),
            right: state.measured_runs(RunOutcome::Right),
        };
        let mut failures = Vec::new();
        let texts = evidence.failed.iter().filter_map(|run| run.text.as_ref());
        for text in texts.chain([&shown.text]) {
            failures.push(state::read_input(puzzle, text)?.grid);
        }
        failures.sort_by_key(|grid| grid.cells().len());

        let fact_indexes = 0..puzzle.fact_list().len();
        Ok(Self {
            puzzle,
            // The next id is different for each batch, so each batch has other random numbers.
            random: Random::new(state.settings.seed, &format!("search-{}", state.next_id)),
            failures,
            facts: fact_indexes
                .map(|index| evidence.fact_weight(index))
                .collect(),
            mistakes: evidence.most_telling_mistakes(puzzle),
            cancel,
        })
    }

    /// A failing grid with one random change.
    pub fn changed_failure(&mut self) -> Grid {
        let failure = self.any_failure();
        changed(self.puzzle, &failure, &mut self.random)
    }

    /// A new grid from one of the puzzle's patterns, about as large as a small failure.
    pub fn new_grid(&mut self) -> Grid {
        const SEEDS: usize = 1 << 30;
        let max_side = self.any_failure().cells().len().isqrt() + EXTRA_SIDE;
        let size = any_size(self.puzzle, max_side, &mut self.random);
        let pattern = any_pattern(self.puzzle, &mut self.random);
        let seed = self.random.below(SEEDS) as u64;
        self.puzzle.generate(pattern, seed, size).grid
    }

    /// Picks a failing grid, and a small one more often than a large one.
    fn any_failure(&mut self) -> Grid {
        let among_smallest = self.random.between(1, self.failures.len());
        self.random.pick(&self.failures[..among_smallest]).clone()
    }

    /// Climbs from a grid. It returns the best grid that it found, unless that misses the goal.
    pub fn climb(&mut self, mut grid: Grid, goal: Goal) -> Result<Option<Grid>> {
        let game_nanos = self.puzzle.costs(grid.size()).literal.nanos.max(1);
        let steps = (CLIMB_NANOS / game_nanos).clamp(1, MAX_STEPS);
        let mut height = self.height(&grid, goal)?;
        for _ in 0..steps {
            if goal.stays_close && matches!(height, Height::MeetsGoal(_)) {
                break;
            }
            let next = changed(self.puzzle, &grid, &mut self.random);
            let next_height = self.height(&next, goal)?;
            if next_height >= height {
                grid = next;
                height = next_height;
            }
        }
        Ok(matches!(height, Height::MeetsGoal(_)).then_some(grid))
    }

    fn height(&self, grid: &Grid, goal: Goal) -> Result<Height> {
        let format = &self.puzzle.format;
        let breach = format.contest_breach(&format.input(grid.clone()));
        if grid.cells().len() > goal.max_cells || breach.is_some() {
            return Ok(Height::NotAllowed);
        }
        let facts = self.puzzle.facts(grid, self.cancel)?;
        if let Some(FactBelow { index, limit }) = goal.lacking
            && facts[index].value >= limit
        {
            return Ok(Height::HasFact(Reverse(facts[index].value)));
        }

        let mut likeness = 0;
        for (
            fact,
            &FactWeight {
                usual_value,
                weight,
            },
        ) in std::iter::zip(&facts, &self.facts)
        {
            // A count that is below its usual value earns a part of the weight.
            let reached = i64::from(fact.value.min(usual_value));
            likeness += (BASE_WEIGHT + weight) * reached / i64::from(usual_value);
        }
        let answer = self.puzzle.score(grid, self.cancel)?;
        for MistakeWeight { mistake, weight } in &self.mistakes {
            if mistake.rules.score(grid, self.cancel)? != answer {
                likeness += MISTAKE_FACTOR * weight;
            }
        }
        Ok(Height::MeetsGoal(likeness))
    }
}
