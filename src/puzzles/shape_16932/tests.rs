//! The tests that only 16932 needs, and its [`Fixture`] for the tests that all puzzles share.

use super::PUZZLE;
use crate::grid::Grid;
use crate::puzzles::random::{MAX_SEED, Random};
use crate::puzzles::test_support::brute_force::{NestedGrid, all_cells, connected_cells};
use crate::puzzles::test_support::{
    Fixture, MistakeScores, assert_fast_equals_literal, region_sizes, suite_grids,
};

/// What the shared tests know about 16932.
pub const FIXTURE: Fixture = Fixture {
    brute_force,
    mistake_scores: &[
        MistakeScores {
            id: "shape-added-twice",
            right: 4,
            wrong: 7,
        },
        MistakeScores {
            id: "counted-when-queued",
            right: 5,
            wrong: 6,
        },
        MistakeScores {
            id: "flip-counted-twice",
            right: 2,
            wrong: 3,
        },
        MistakeScores {
            id: "no-flip",
            right: 2,
            wrong: 1,
        },
        MistakeScores {
            id: "same-size-merged",
            right: 3,
            wrong: 2,
        },
        MistakeScores {
            id: "joins-two-at-most",
            right: 4,
            wrong: 3,
        },
        MistakeScores {
            id: "diagonals-connect",
            right: 2,
            wrong: 3,
        },
    ],
    lookalikes: &[],
    twins: &[],
    shrinks_to: 4,
    pins: include_str!("pins.txt"),
};

/// Sets each cell to 1 in a copy of the grid, and measures the shape around that cell.
fn brute_force(grid: NestedGrid) -> u64 {
    let flipped_size = |(row, col): (usize, usize)| {
        let mut flipped = grid.clone();
        flipped[row][col] = 1;
        connected_cells(&flipped, (row, col), |cell| cell == 1).len() as u64
    };
    all_cells(&grid)
        .into_iter()
        .map(flipped_size)
        .max()
        .unwrap()
}

#[test]
fn fast_equals_literal_on_the_largest_noise() {
    let mut random = Random::new(1, "limits");
    // The shapes are most tangled when 59% of the cells are 1.
    let grid = Grid::from_fn(1024, 10_000, |_, _| random.chance(59).into());
    assert_fast_equals_literal(&PUZZLE, &grid);
}

/// The fast solver takes short cuts where a row equals the one above it.
#[test]
fn fast_equals_literal_with_repeated_rows_at_any_density() {
    let mut random = Random::new(2, "bands");
    for _ in 0..3000 {
        let cols = random.between(1, 200);
        let density = random.between(0, 100);
        let mut cells = Vec::new();
        for _ in 0..random.between(1, 8) {
            let row: Vec<i8> = (0..cols).map(|_| random.chance(density).into()).collect();
            let copies = if random.chance(30) {
                random.between(2, 5)
            } else {
                1
            };
            cells.extend(row.repeat(copies));
        }
        assert_fast_equals_literal(&PUZZLE, &Grid::new(cols, cells));
    }
}

/// Some programs have the right rules, but are too slow or overflow on an extreme grid.
#[test]
fn the_suite_covers_the_failures_that_are_no_change_of_rule() {
    for seed in [0, MAX_SEED] {
        let large = suite_grids(&PUZZLE, seed, usize::MAX)
            .into_iter()
            .filter(|grid| grid.cells().len() == 1_000_000);
        let shapes: Vec<Vec<u32>> = large
            .map(|grid| region_sizes(&grid, |cell| cell == 1))
            .collect();
        assert!(
            shapes.iter().any(|sizes| sizes.len() == 500_000),
            "a checkerboard"
        );
        for (size, name) in [
            (1, "a single 1"),
            (999_999, "a single 0"),
            (500_500, "a snake"),
        ] {
            assert!(shapes.contains(&vec![size]), "{name}");
        }
    }
}
