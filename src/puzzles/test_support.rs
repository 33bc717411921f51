//! What the unit tests share.

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::grid::{Grid, Regions, SIDES};
use crate::puzzles::random::MAX_SEED;
use crate::puzzles::{PUZZLES, Puzzle, Rulebook, Step, find};
use crate::work::Cancel;

/// What the shared tests need to know about a puzzle. It is in that puzzle's `tests.rs`.
pub struct Fixture {
    /// A slow solver that shares no code with the real ones.
    pub brute_force: fn(NestedGrid) -> u64,
    /// Each mistake with the right and the wrong score of its counterexample.
    pub mistake_scores: &'static [MistakeScores],
    /// Mistakes that the counterexamples alone do not tell apart, though the suite does.
    pub lookalikes: &'static [[&'static str; 2]],
    /// Mistakes that no score tells apart.
    pub twins: &'static [[&'static str; 2]],
    /// Wrong solvers that are not on the list.
    pub unlisted: &'static [Unlisted],
    /// The side to which most mistakes' failures shrink.
    pub shrinks_to: usize,
    /// The hashes of every pattern and case.
    pub pins: &'static str,
}

impl Puzzle {
    /// The puzzle's test data. A new puzzle needs a line here.
    pub fn fixture(&self) -> &'static Fixture {
        match self.id {
            "21609" => &super::shark_21609::tests::FIXTURE,
            "harmony" => &super::harmony::tests::FIXTURE,
            "16932" => &super::shape_16932::tests::FIXTURE,
            id => panic!("the puzzle {id} has no fixture"),
        }
    }
}

/// The two scores of a mistake's counterexample.
#[derive(Debug, PartialEq, Eq)]
pub struct MistakeScores {
    /// The id of the mistake.
    pub id: &'static str,
    /// The score by the right rules.
    pub right: u64,
    /// The score by the rules with the mistake.
    pub wrong: u64,
}

/// A mistake that reports do not know. Tests use it in place of a learner's program whose fault
/// nobody foresaw.
#[derive(Clone, Copy)]
pub struct Unlisted {
    pub name: &'static str,
    /// The steps in which the fault lies. A good report points at one of them.
    pub steps: &'static [Step],
    pub rules: &'static dyn Rulebook,
}

pub const SEEDS: [u64; 5] = [0, 1, 2, 20_260_401, MAX_SEED];

/// The same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(21609),
        failure_persistence: None,
        ..Config::default()
    }
}

pub fn puzzle(id: &str) -> &'static Puzzle {
    find(id).unwrap()
}

pub fn fast_score(puzzle: &Puzzle, grid: &Grid) -> u64 {
    puzzle.score(grid, &Cancel::default()).unwrap()
}

pub fn played(rules: &dyn Rulebook, grid: &Grid) -> u64 {
    rules.score(grid, &Cancel::default()).unwrap()
}

/// Valid grids up to a side, with few or many different values.
pub fn grids(puzzle: &'static Puzzle, max_side: usize) -> impl Strategy<Value = Grid> {
    let (format, values) = (&puzzle.format, puzzle.format.service.values.clone());
    let highest = prop_oneof![3 => 1..=*values.end().min(&3), 1 => 1..=*values.end()];
    let max_side = max_side.min(*format.service.side.end());
    (1..=max_side, 1..=max_side, highest).prop_flat_map(move |(rows, cols, highest)| {
        let rows = if format.odd_side { rows | 1 } else { rows };
        let cols = if format.is_square() { rows } else { cols };
        prop::collection::vec(*values.start()..=highest, rows * cols)
            .prop_map(move |cells| Grid::new(cols, cells))
    })
}

pub fn any_puzzle_and_grid(max_side: usize) -> impl Strategy<Value = (&'static str, Grid)> {
    prop::sample::select(PUZZLES.iter().map(|puzzle| puzzle.id).collect::<Vec<_>>())
        .prop_flat_map(move |id| (Just(id), grids(puzzle(id), max_side)))
}

/// The suite's grids of up to so many cells.
pub fn suite_grids(puzzle: &Puzzle, seed: u64, max_cells: usize) -> Vec<Grid> {
    let cases = puzzle.suite.iter().filter(|case| case.cells() <= max_cells);
    cases.map(|case| puzzle.build(case, seed).grid).collect()
}

pub fn region_sizes(grid: &Grid, include: fn(i8) -> bool) -> Vec<u32> {
    Regions::find(grid, SIDES, include, &Cancel::default())
        .unwrap()
        .sizes
}

#[track_caller]
pub fn assert_fast_equals_literal(puzzle: &Puzzle, grid: &Grid) {
    assert_eq!(
        fast_score(puzzle, grid),
        played(puzzle.literal, grid),
        "{} {}×{}",
        puzzle.id,
        grid.rows(),
        grid.cols()
    );
}

// For the brute-force solvers, which work on nested vectors.

pub type NestedGrid = Vec<Vec<i8>>;
pub type CellSet = BTreeSet<(usize, usize)>;

pub fn cells(rows: &NestedGrid) -> Vec<(usize, usize)> {
    (0..rows.len())
        .flat_map(|r| (0..rows[0].len()).map(move |c| (r, c)))
        .collect()
}

pub fn touch(a: (usize, usize), b: (usize, usize)) -> bool {
    a.0.abs_diff(b.0) + a.1.abs_diff(b.1) == 1
}

pub fn grow(rows: &NestedGrid, start: (usize, usize), joins: impl Fn(i8) -> bool) -> CellSet {
    let mut group = CellSet::from([start]);
    loop {
        let before = group.len();
        for cell in cells(rows) {
            if joins(rows[cell.0][cell.1]) && group.iter().any(|&member| touch(member, cell)) {
                group.insert(cell);
            }
        }
        if group.len() == before {
            return group;
        }
    }
}
