//! The tests that only 21609 needs, and its [`Fixture`] for the tests that all puzzles share.

use super::{BLACK, PUZZLE, RAINBOW};
use crate::grid::Grid;
use crate::puzzles::random::{MAX_SEED, Random};
use crate::puzzles::test_support::brute_force::{CellSet, NestedGrid, all_cells, connected_cells};
use crate::puzzles::test_support::{
    Fixture, MistakeScores, assert_fast_equals_literal, fast_score, region_sizes, suite_grids,
};

/// What the shared tests know about 21609.
pub const FIXTURE: Fixture = Fixture {
    brute_force,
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
    shrinks_to: 4,
    pins: include_str!("pins.txt"),
};

/// An empty cell on the brute-force solver's board.
const GONE: i8 = -2;

/// Plays a game by growing a group from every normal block in every round.
fn brute_force(mut board: NestedGrid) -> u64 {
    let mut total = 0;
    while let Some(group) = best_group(&board) {
        total += (group.len() * group.len()) as u64;
        for (row, col) in group {
            board[row][col] = GONE;
        }
        fall(&mut board);
        // The columns from right to left become the rows from top to bottom.
        let column = |col: usize| board.iter().map(|row| row[col]).collect();
        board = (0..board.len()).rev().map(column).collect();
        fall(&mut board);
    }
    total
}

fn best_group(board: &NestedGrid) -> Option<CellSet> {
    let is_normal = |&(row, col): &(usize, usize)| board[row][col] > 0;
    let group_of = |(row, col): (usize, usize)| {
        connected_cells(board, (row, col), |block| {
            block == 0 || block == board[row][col]
        })
    };
    let groups = all_cells(board).into_iter().filter(is_normal).map(group_of);
    groups.filter(|group| group.len() > 1).max_by_key(|group| {
        let rainbows = group.iter().filter(|cell| !is_normal(cell)).count();
        let anchor = group.iter().copied().find(is_normal);
        (group.len(), rainbows, anchor)
    })
}

/// Moves one block down by one cell at a time, until no block can move.
fn fall(board: &mut NestedGrid) {
    loop {
        let can_fall = |&(row, col): &(usize, usize)| {
            row + 1 < board.len() && board[row][col] >= 0 && board[row + 1][col] == GONE
        };
        let Some((row, col)) = all_cells(board).into_iter().find(can_fall) else {
            return;
        };
        board[row + 1][col] = board[row][col];
        board[row][col] = GONE;
    }
}

#[test]
fn fast_equals_literal_with_every_colour_on_the_largest_board() {
    let mut random = Random::new(1, "limits");
    // The blocks go from -1 to 15, which is everything that the service allows.
    let board = Grid::from_fn(64, 64, |_, _| random.value(17) - 2);
    assert_fast_equals_literal(&PUZZLE, &board);
}

/// Some programs have the right rules, but crash or overflow on an extreme board.
#[test]
fn the_suite_covers_the_failures_that_are_no_change_of_rule() {
    let is_filled_with = |board: &Grid, value: i8| {
        board.rows() > 1 && board.cells().iter().all(|&block| block == value)
    };
    let max_cells = 20 * 20;
    for seed in [0, MAX_SEED] {
        let boards = suite_grids(&PUZZLE, seed, usize::MAX);
        let has = |wanted: &dyn Fn(&Grid) -> bool| boards.iter().any(wanted);
        assert!(
            has(&|board| is_filled_with(board, RAINBOW)),
            "only rainbows"
        );
        assert!(has(&|board| is_filled_with(board, BLACK)), "only black");
        assert!(has(&|board| board.rows() == 1), "a single cell");
        assert!(
            has(&|board| fast_score(&PUZZLE, board) == (max_cells * max_cells) as u64),
            "the highest score"
        );
        assert!(
            has(&|board| region_sizes(board, |block| block > RAINBOW).len() == max_cells),
            "the most single blocks"
        );
    }
}
