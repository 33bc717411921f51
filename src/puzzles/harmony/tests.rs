//! The tests that only harmony needs, and its [`Fixture`] for the tests that all puzzles share.

use std::collections::BTreeSet;

use super::PUZZLE;
use crate::grid::Grid;
use crate::puzzles::random::MAX_SEED;
use crate::puzzles::test_support::brute_force::{
    CellSet, NestedGrid, all_cells, connected_cells, share_a_side,
};
use crate::puzzles::test_support::{
    Fixture, MistakeScores, assert_fast_equals_literal, region_sizes, suite_grids,
};

/// What the shared tests know about harmony.
pub const FIXTURE: Fixture = Fixture {
    brute_force,
    mistake_scores: &[
        MistakeScores {
            id: "square-centre-lost",
            right: 216,
            wrong: 84,
        },
        MistakeScores {
            id: "ring-shifted-once",
            right: 1176,
            wrong: 1470,
        },
        MistakeScores {
            id: "scans-5x5-only",
            right: 1372,
            wrong: 0,
        },
        MistakeScores {
            id: "three-pictures",
            right: 144,
            wrong: 108,
        },
        MistakeScores {
            id: "cross-clockwise",
            right: 1152,
            wrong: 1064,
        },
        MistakeScores {
            id: "sides-counted-twice",
            right: 216,
            wrong: 432,
        },
        MistakeScores {
            id: "squares-counter-clockwise",
            right: 1628,
            wrong: 1624,
        },
        MistakeScores {
            id: "one-side-per-pair",
            right: 144,
            wrong: 72,
        },
        MistakeScores {
            id: "groups-by-value",
            right: 384,
            wrong: 432,
        },
    ],
    lookalikes: &[],
    twins: &[["cross-clockwise", "squares-counter-clockwise"]],
    shrinks_to: 7,
    pins: include_str!("pins.txt"),
};

/// Plays a game by comparing every cell of every group with every cell of every other group.
fn brute_force(mut picture: NestedGrid) -> u64 {
    let mut total = 0;
    for _ in 0..4 {
        total += picture_score(&picture);
        picture = rotated(&picture);
    }
    total
}

fn picture_score(picture: &NestedGrid) -> u64 {
    // Each cell gives its value and its group, and the set keeps each group once.
    let mut groups: BTreeSet<(i8, CellSet)> = BTreeSet::new();
    for (row, col) in all_cells(picture) {
        let value = picture[row][col];
        let group = connected_cells(picture, (row, col), |other| other == value);
        groups.insert((value, group));
    }

    let mut score = 0;
    for (index, (a_value, a)) in groups.iter().enumerate() {
        for (b_value, b) in groups.iter().skip(index + 1) {
            let sides_with_b = |&cell| b.iter().filter(|&&other| share_a_side(cell, other)).count();
            let sides: usize = a.iter().map(sides_with_b).sum();
            score += (a.len() + b.len()) * *a_value as usize * *b_value as usize * sides;
        }
    }
    score as u64
}

/// Moves each cell on its own to where a rotation takes it.
fn rotated(picture: &NestedGrid) -> NestedGrid {
    let side = picture.len();
    let half = side / 2;
    let mut rotated = picture.clone();
    for (row, col) in all_cells(picture) {
        let (new_row, new_col) = if row == half || col == half {
            (side - 1 - col, row)
        } else {
            let top = if row > half { half + 1 } else { 0 };
            let left = if col > half { half + 1 } else { 0 };
            (top + (col - left), left + half - 1 - (row - top))
        };
        rotated[new_row][new_col] = picture[row][col];
    }
    rotated
}

/// The fast solver keeps a group's weight in 32 bits, and this picture makes that weight very
/// large.
#[test]
fn fast_equals_literal_on_the_heaviest_group() {
    let specks = Grid::from_fn(255, 255, |row, col| {
        if row % 2 == 1 && col % 2 == 1 {
            99
        } else {
            100
        }
    });
    assert_fast_equals_literal(&PUZZLE, &specks);
}

/// Some programs have the right rules, but fail at one size or on the most groups.
#[test]
fn the_suite_covers_the_failures_that_are_no_change_of_rule() {
    for seed in [0, MAX_SEED] {
        let pictures = suite_grids(&PUZZLE, seed, usize::MAX);
        for side in (3..=29).step_by(2) {
            assert!(pictures.iter().any(|grid| grid.rows() == side), "{side}");
        }
        let has_every_value = |grid: &Grid| (1..=10).all(|value| grid.cells().contains(&value));
        let has_most_groups = |grid: &Grid| region_sizes(grid, |_| true).len() == 29 * 29;
        assert!(
            pictures
                .iter()
                .any(|grid| has_most_groups(grid) && has_every_value(grid))
        );
    }
}
