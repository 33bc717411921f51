//! What the unit tests share.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::cancel::Cancel;
use crate::grid::Grid;
use crate::puzzles::{Puzzle, Rulebook, find};

/// The same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(21609), failure_persistence: None, ..Config::default() }
}

pub fn puzzle(id: &str) -> &'static Puzzle {
    find(id).unwrap()
}

pub fn tuned(puzzle: &Puzzle, grid: &Grid) -> u64 {
    (puzzle.score)(grid, &Cancel::default()).unwrap()
}

pub fn played(rules: &dyn Rulebook, grid: &Grid) -> u64 {
    rules.score(grid, &Cancel::default()).unwrap()
}

/// Valid grids up to a side, with few or many different values.
pub fn grids(puzzle: &'static Puzzle, most_side: usize) -> impl Strategy<Value = Grid> {
    let (format, values) = (&puzzle.format, puzzle.format.service.values.clone());
    let highest = prop_oneof![3 => 1..=*values.end().min(&3), 1 => 1..=*values.end()];
    (1..=most_side, 1..=most_side, highest).prop_flat_map(move |(rows, cols, highest)| {
        let rows = if format.odd_side { rows | 1 } else { rows };
        let cols = if format.is_square() { rows } else { cols };
        prop::collection::vec(*values.start()..=highest, rows * cols)
            .prop_map(move |cells| Grid::new(cols, cells))
    })
}

pub fn any_puzzle_and_grid(most_side: usize) -> impl Strategy<Value = (&'static str, Grid)> {
    prop::sample::select(crate::puzzles::PUZZLES.map(|puzzle| puzzle.id).to_vec())
        .prop_flat_map(move |id| (Just(id), grids(puzzle(id), most_side)))
}
