//! Makes new inputs from a failure, for the stages `shrink` and `probe`.
//!
//! | Module | Job |
//! |---|---|
//! | `shrink` | Plans a batch of inputs that are simpler than the counterexample. |
//! | `simplify` | Lists the ways to make one grid smaller or lower. |
//! | `probe` | Plans a batch of inputs that test a guess about the cause. |
//! | `climb` | Finds an input that is like the failures, without running the program. |
//! | `change` | Makes one random change to a grid, which is one step of a climb. |
//!
//! Both planners collect their inputs in a [`Batch`].

mod change;
mod climb;
pub mod probe;
pub mod shrink;
mod simplify;

use std::collections::HashSet;

use super::{Engine, Origin, run};
use crate::grid::Grid;
use crate::input::Input;
use crate::puzzles::Puzzle;

/// The most cells that the inputs of one batch may have together.
pub const MAX_BATCH_CELLS: usize = 2_000_000;

/// The inputs that are planned for one batch. It takes only those that are new and within the
/// contest limits.
struct Batch {
    puzzle: &'static Puzzle,
    /// The hashes of the inputs that have run, or are in this batch.
    known: HashSet<u64>,
    cells: usize,
    inputs: Vec<(Origin, Input)>,
}

impl Batch {
    fn new(engine: &Engine) -> Self {
        Self {
            puzzle: engine.puzzle,
            known: engine.state.runs.iter().map(|run| run.hash).collect(),
            cells: 0,
            inputs: Vec::new(),
        }
    }

    fn has_room_for(&self, cells: usize) -> bool {
        self.cells + cells <= MAX_BATCH_CELLS
    }

    /// Adds a grid if it is wanted, and returns whether it was.
    fn add(&mut self, origin: Origin, grid: Grid) -> bool {
        let format = &self.puzzle.format;
        let input = format.input(grid);
        let is_wanted = self.has_room_for(input.grid.cells().len())
            && format.contest_breach(&input).is_none()
            && self.known.insert(run::hash(&input));
        if is_wanted {
            self.push(origin, input);
        }
        is_wanted
    }

    /// Adds an input without any check.
    fn push(&mut self, origin: Origin, input: Input) {
        self.cells += input.grid.cells().len();
        self.inputs.push((origin, input));
    }
}
