use super::PUZZLE;
use crate::grid::Grid;
use crate::puzzles::random::{MAX_SEED, Random};
use crate::puzzles::test_support::{
    CellSet, Fixture, MistakeScores, NestedGrid, assert_fast_equals_literal, cells, fast_score,
    grow, region_sizes, suite_grids,
};

pub const FIXTURE: Fixture = Fixture {
    brute_force: every_group,
    mistake_scores: &[
        MistakeScores {
            id: "rainbow-stays-visited",
            right: 9,
            wrong: 8,
        },
        MistakeScores {
            id: "anchor-is-last-cell",
            right: 20,
            wrong: 16,
        },
        MistakeScores {
            id: "anchor-includes-rainbow",
            right: 32,
            wrong: 25,
        },
        MistakeScores {
            id: "rainbow-only-group",
            right: 0,
            wrong: 4,
        },
        MistakeScores {
            id: "no-rainbow-tiebreak",
            right: 13,
            wrong: 18,
        },
        MistakeScores {
            id: "smallest-anchor-wins",
            right: 18,
            wrong: 13,
        },
        MistakeScores {
            id: "first-largest-wins",
            right: 4,
            wrong: 8,
        },
        MistakeScores {
            id: "singles-score",
            right: 0,
            wrong: 1,
        },
        MistakeScores {
            id: "score-not-squared",
            right: 4,
            wrong: 2,
        },
        MistakeScores {
            id: "one-round-only",
            right: 8,
            wrong: 4,
        },
        MistakeScores {
            id: "black-falls",
            right: 4,
            wrong: 8,
        },
        MistakeScores {
            id: "falls-through-black",
            right: 8,
            wrong: 4,
        },
        MistakeScores {
            id: "rotates-clockwise",
            right: 16,
            wrong: 20,
        },
        MistakeScores {
            id: "no-second-gravity",
            right: 20,
            wrong: 16,
        },
    ],
    lookalikes: &[["smallest-anchor-wins", "first-largest-wins"]],
    twins: &[],
    unlisted: super::unlisted::UNLISTED,
    shrinks_to: 4,
    pins: include_str!("pins.txt"),
};

fn every_group(mut rows: NestedGrid) -> u64 {
    const GONE: i8 = -2;
    let (n, mut total) = (rows.len(), 0);
    let fall = |rows: &mut NestedGrid| {
        while let Some((r, c)) = cells(rows)
            .into_iter()
            .find(|&(r, c)| r + 1 < n && rows[r][c] >= 0 && rows[r + 1][c] == GONE)
        {
            (rows[r + 1][c], rows[r][c]) = (rows[r][c], GONE);
        }
    };
    loop {
        let groups = cells(&rows)
            .into_iter()
            .filter(|&(r, c)| rows[r][c] > 0)
            .map(|(r, c)| grow(&rows, (r, c), |cell| cell == 0 || cell == rows[r][c]));
        let rank = |group: &CellSet| {
            (
                group.len(),
                group.iter().filter(|&&(r, c)| rows[r][c] == 0).count(),
                group.iter().copied().find(|&(r, c)| rows[r][c] > 0),
            )
        };
        let Some(best) = groups.filter(|group| group.len() > 1).max_by_key(rank) else {
            return total;
        };
        total += (best.len() * best.len()) as u64;
        best.into_iter().for_each(|(r, c)| rows[r][c] = GONE);
        fall(&mut rows);
        rows = (0..n)
            .rev()
            .map(|c| rows.iter().map(|row| row[c]).collect())
            .collect();
        fall(&mut rows);
    }
}

#[test]
fn fast_equals_literal_with_every_colour_on_the_largest_board() {
    let mut random = Random::new(1, "limits");
    assert_fast_equals_literal(&PUZZLE, &Grid::from_fn(64, 64, |_, _| random.value(17) - 2));
}

#[test]
fn the_suite_covers_the_failures_that_are_no_change_of_rule() {
    let all =
        |grid: &Grid, value: i8| grid.rows() > 1 && grid.cells().iter().all(|&cell| cell == value);
    for seed in [0, MAX_SEED] {
        let boards = suite_grids(&PUZZLE, seed, usize::MAX);
        assert!(boards.iter().any(|grid| all(grid, 0)) && boards.iter().any(|grid| all(grid, -1)));
        assert!(boards.iter().any(|grid| grid.rows() == 1));
        assert!(
            boards
                .iter()
                .any(|grid| fast_score(&PUZZLE, grid) == 400 * 400)
        );
        assert!(
            boards
                .iter()
                .any(|grid| region_sizes(grid, |cell| cell > 0).len() == 400)
        );
    }
}
