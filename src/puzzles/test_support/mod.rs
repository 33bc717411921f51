//! Helpers for the unit tests of the whole crate: short ways to solve a grid, and generators of
//! random grids.
//!
//! They panic where the real functions return an error, and nothing cancels them.

pub mod brute_force;
mod fixture;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

pub use self::fixture::{Fixture, MistakeScores, fixtures};
use crate::grid::{Grid, Regions, SIDES, Size};
use crate::puzzles::random::MAX_SEED;
use crate::puzzles::{PUZZLES, Puzzle, Rulebook, find};
use crate::work::Cancel;

/// The seeds that tests try: the smallest ones, an arbitrary one and the largest.
pub const SEEDS: [u64; 5] = [0, 1, 2, 20_260_401, MAX_SEED];

/// The configuration for a property test that tries the same `cases` inputs every time.
pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(21609),
        failure_persistence: None,
        ..Config::default()
    }
}

/// The puzzle with this id, which must exist.
pub fn puzzle(id: &str) -> &'static Puzzle {
    find(id).unwrap()
}

/// The right score of a grid, from the puzzle's fast solver.
pub fn fast_score(puzzle: &Puzzle, grid: &Grid) -> u64 {
    puzzle.score(grid, &Cancel::default()).unwrap()
}

/// The score of a grid by the given rules.
pub fn score_by(rules: &dyn Rulebook, grid: &Grid) -> u64 {
    rules.score(grid, &Cancel::default()).unwrap()
}

/// Generates valid grids with sides up to `max_side`. Where a side must be odd, an even one is
/// rounded up. Noise that breaks the puzzle's own rule is replaced by a grid of its first pattern.
pub fn grids(puzzle: &'static Puzzle, max_side: usize) -> impl Strategy<Value = Grid> {
    let format = &puzzle.format;
    let min_value = *format.service.values.start();
    let max_value = *format.service.values.end();
    // Three grids in four have only low values, because those make large groups and ties.
    let highest = prop_oneof![3 => 1..=max_value.min(3), 1 => 1..=max_value];
    let max_side = max_side.min(*format.service.side.end());
    (1..=max_side, 1..=max_side, highest)
        .prop_flat_map(move |(rows, cols, highest)| {
            let rows = if format.odd_side && rows % 2 == 0 {
                rows + 1
            } else {
                rows
            };
            let cols = if format.is_square() { rows } else { cols };
            prop::collection::vec(min_value..=highest, rows * cols)
                .prop_map(move |cells| Grid::new(cols, cells))
        })
        .prop_map(move |noise| {
            if format.check_rule(&noise).is_ok() {
                return noise;
            }
            let size = Size::square(*format.contest.side.start());
            let seed = noise.cells().len() as u64;
            puzzle.generate(&puzzle.patterns[0], seed, size).grid
        })
}

/// Generates the id of any puzzle, together with a valid grid for that puzzle.
pub fn any_puzzle_and_grid(max_side: usize) -> impl Strategy<Value = (&'static str, Grid)> {
    let ids: Vec<&str> = PUZZLES.iter().map(|puzzle| puzzle.id).collect();
    prop::sample::select(ids).prop_flat_map(move |id| (Just(id), grids(puzzle(id), max_side)))
}

/// The grids of the suite's cases that have at most `max_cells` cells.
pub fn suite_grids(puzzle: &Puzzle, seed: u64, max_cells: usize) -> Vec<Grid> {
    let cases = puzzle
        .suite()
        .iter()
        .filter(|case| case.cells() <= max_cells);
    cases.map(|case| puzzle.build(case, seed).grid).collect()
}

/// The sizes of the connected regions of equal cells, among the values that `include` accepts.
pub fn region_sizes(grid: &Grid, include: fn(i8) -> bool) -> Vec<u32> {
    Regions::find(grid, SIDES, include, &Cancel::default())
        .unwrap()
        .sizes
}

/// Checks that the fast solver and the literal rules give a grid the same score.
#[track_caller]
pub fn assert_fast_equals_literal(puzzle: &Puzzle, grid: &Grid) {
    assert_eq!(
        fast_score(puzzle, grid),
        score_by(puzzle.literal, grid),
        "{} {}×{}",
        puzzle.id,
        grid.rows(),
        grid.cols()
    );
}

/// The puzzles that `diff` works for.
pub fn puzzles_with_boards() -> impl Iterator<Item = &'static Puzzle> {
    let puzzles = PUZZLES.iter().copied();
    puzzles.filter(|puzzle| !puzzle.boards.phases.is_empty())
}
