use std::collections::BTreeSet;

use super::PUZZLE;
use crate::grid::Grid;
use crate::puzzles::random::MAX_SEED;
use crate::puzzles::test_support::{
    CellSet, Fixture, MistakeScores, NestedGrid, assert_fast_equals_literal, cells, grow,
    region_sizes, suite_grids, touch,
};

pub const FIXTURE: Fixture = Fixture {
    brute_force: every_pair,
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
    unlisted: super::unlisted::UNLISTED,
    shrinks_to: 7,
    pins: include_str!("pins.txt"),
};

fn every_pair(mut rows: NestedGrid) -> u64 {
    let (n, mut total) = (rows.len(), 0);
    for _ in 0..4 {
        let groups: BTreeSet<(i8, CellSet)> = cells(&rows)
            .into_iter()
            .map(|(r, c)| (rows[r][c], grow(&rows, (r, c), |cell| cell == rows[r][c])))
            .collect();
        for (index, (a_value, a)) in groups.iter().enumerate() {
            for (b_value, b) in groups.iter().skip(index + 1) {
                let sides: usize = a
                    .iter()
                    .map(|&x| b.iter().filter(|&&y| touch(x, y)).count())
                    .sum();
                total +=
                    ((a.len() + b.len()) * *a_value as usize * *b_value as usize * sides) as u64;
            }
        }
        let (before, half) = (rows.clone(), n / 2);
        for (r, c) in cells(&before) {
            let (top, left) = (
                if r > half { half + 1 } else { 0 },
                if c > half { half + 1 } else { 0 },
            );
            let (to_r, to_c) = if r == half || c == half {
                (n - 1 - c, r)
            } else {
                (top + c - left, left + half - 1 - (r - top))
            };
            rows[to_r][to_c] = before[r][c];
        }
    }
    total
}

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

#[test]
fn the_suite_covers_the_failures_that_are_no_change_of_rule() {
    for seed in [0, MAX_SEED] {
        let pictures = suite_grids(&PUZZLE, seed, usize::MAX);
        assert!(
            (3..=29)
                .step_by(2)
                .all(|side| pictures.iter().any(|grid| grid.rows() == side))
        );
        let has_every_value = |grid: &Grid| (1..=10).all(|value| grid.cells().contains(&value));
        assert!(
            pictures
                .iter()
                .any(|grid| region_sizes(grid, |_| true).len() == 841 && has_every_value(grid))
        );
    }
}
