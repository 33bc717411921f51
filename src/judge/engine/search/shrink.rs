//! Plans the inputs of the stage `shrink`, which makes the counterexample simpler.
//!
//! Shrinking knows nothing of why the program fails. Each batch makes three passes, and the simplest
//! input of the batch that still fails is the one that the next batch starts from:
//!
//! 1. *Cut*: the grid without some of its rows and columns.
//! 2. *Climb*: smaller grids that are like the failures. This gets past a grid from which no line
//!    can be cut, since in these puzzles one cell can change the whole game.
//! 3. *Lower*: the grid with lower values.
//!
//! The stage ends when no pass has a new input, or when many runs have not made the grid smaller.

use super::climb::{Climber, Goal};
use super::{Batch, simplify};
use crate::error::Result;
use crate::grid::Grid;
use crate::input::{Format, Input};
use crate::judge::engine::counterexample::Counterexample;
use crate::judge::engine::{Engine, Origin, cause, is_small, state};
use crate::work::Cancel;

const MAX_BATCHES: u8 = 14;
/// The number of inputs that one pass adds to a batch.
const PASS_INPUTS: usize = 5;
/// The number of inputs in a batch. The last pass fills the room that the others leave.
const BATCH_INPUTS: usize = 3 * PASS_INPUTS;
/// The stage ends after this many runs that have not made the counterexample smaller.
const MAX_RUNS_IN_VAIN: usize = 30;
/// How many more times a small counterexample is run, to see whether the output varies.
const REPEATS: usize = 3;
/// A pass looks at no more grids than this for ones that are new.
const MAX_EXAMINED_GRIDS: usize = 1000;
/// Nor does it look at more cells than this, since each grid is a copy.
const MAX_EXAMINED_CELLS: usize = 20_000_000;

/// Chooses the next batch. It returns no inputs if the stage is over.
pub fn plan(
    engine: &Engine,
    shown: &Counterexample,
    cancel: &Cancel,
) -> Result<Vec<(Origin, Input)>> {
    if !is_worth_a_batch(engine, shown, cancel)? {
        return Ok(Vec::new());
    }
    let format = &engine.puzzle.format;
    let failing = state::read_input(engine.puzzle, &shown.text)?;
    let grid = &failing.grid;
    let mut climber = Climber::new(engine, shown, cancel)?;
    let mut batch = Batch::new(engine);
    if engine.state.batches == 0 {
        for _ in 0..if is_small(shown.size) { REPEATS } else { 1 } {
            batch.push(Origin::Repeat, failing.clone());
        }
    }

    let max_examined = MAX_EXAMINED_GRIDS.min(MAX_EXAMINED_CELLS / shown.size.cells());
    let mut add_some = |grids: &mut dyn Iterator<Item = Grid>, count: usize| {
        let examined = grids.take(max_examined);
        let added = examined.filter(|grid| batch.add(Origin::Shrunk, grid.clone()));
        added.take(count).count()
    };
    let mut room = BATCH_INPUTS;
    if is_small(shown.size) {
        room -= add_some(&mut simplify::smaller(format, grid), PASS_INPUTS);
        room -= add_some(
            &mut climbed(format, grid, &mut climber)?.into_iter(),
            PASS_INPUTS,
        );
    } else {
        // Climbing on a large grid is too slow, so the cuts get its share.
        room -= add_some(&mut simplify::smaller(format, grid), 2 * PASS_INPUTS);
    }
    let merged = lowest_of_failures(grid, &climber.failures);
    add_some(
        &mut [merged].into_iter().chain(simplify::lower(format, grid)),
        room,
    );
    Ok(batch.inputs)
}

fn is_worth_a_batch(engine: &Engine, shown: &Counterexample, cancel: &Cancel) -> Result<bool> {
    let state = &engine.state;
    if !shown.failure.is_fault() {
        return Ok(false);
    }
    if state.batches == 0 {
        // The suite has the smallest known input for each known mistake.
        return Ok(cause::fitting_mistakes(engine, cancel)?.is_empty());
    }
    let shortest_side = *engine.puzzle.format.contest.side.start();
    let is_smallest = shown.size.rows.max(shown.size.cols) <= shortest_side;
    let shrunk = state.runs.iter().filter(|run| run.origin == Origin::Shrunk);
    let runs_in_vain = shrunk.filter(|run| run.id > shown.shrunk_at).count();
    Ok(!is_smallest && state.batches < MAX_BATCHES && runs_in_vain < MAX_RUNS_IN_VAIN)
}

/// Climbs from a few cuts of the grid to smaller grids that are like the failures.
fn climbed(format: &Format, grid: &Grid, climber: &mut Climber) -> Result<Vec<Grid>> {
    let starts: Vec<Grid> = simplify::smaller(format, grid).collect();
    let goal = Goal {
        lacking: None,
        max_cells: grid.cells().len() - 1,
        stays_close: false,
    };
    let mut grids = Vec::new();
    for _ in 0..PASS_INPUTS.min(starts.len()) {
        let start = climber.random.pick(&starts).clone();
        grids.extend(climber.climb(start, goal)?);
    }
    Ok(grids)
}

/// Gives each cell the lowest value that it has in the latest failures of the grid's size. The
/// changes that kept the failure one at a time may also keep it all at once.
fn lowest_of_failures(grid: &Grid, failures: &[Grid]) -> Grid {
    let same_size = failures.iter().filter(|other| other.size() == grid.size());
    let latest: Vec<&Grid> = same_size.rev().take(2 * PASS_INPUTS).collect();
    Grid::from_fn(grid.rows(), grid.cols(), |row, col| {
        let values = latest.iter().map(|other| other[(row, col)]);
        values.fold(grid[(row, col)], i8::min)
    })
}
