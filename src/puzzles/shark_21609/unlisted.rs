//! The unlisted mistakes of 21609: wrong solvers that reports do not know.
//!
//! They only serve to tell which part of a solution a wrong program has got wrong, for its mark.
//! Tests also use them in place of learners' programs. The suite must catch each one, a diagnosis
//! must not take it for a known mistake, and a report should point at its steps.

use std::cmp::Reverse;

use super::mistakes::{anchored_at, normal_blocks, with_anchor_reversed, with_gravity};
use super::rules::{Group, LITERAL, Rank, Rules, fall_except};
use super::{BLACK, RAINBOW};
use crate::grid::{EMPTY, Grid, Pos};
use crate::puzzles::Step::{Capacity, Ending, Falling, Grouping, Ranking, Turning};
use crate::puzzles::Unlisted;

/// Every unlisted mistake of 21609.
pub const UNLISTED: &[Unlisted] = &[
    Unlisted {
        name: "fewer rainbows win",
        steps: &[Ranking],
        rules: &Rules {
            rank: |group| Rank {
                rainbows: -group.rainbows(),
                ..group.rank()
            },
            ..LITERAL
        },
    },
    Unlisted {
        name: "fewest rainbows, smallest anchor",
        steps: &[Ranking],
        rules: &Rules {
            rank: |group| Rank {
                rainbows: -group.rainbows(),
                ..with_anchor_reversed(group.rank())
            },
            ..LITERAL
        },
    },
    Unlisted {
        name: "colour breaks ties",
        steps: &[Ranking],
        rules: &Rules {
            rank: color_before_anchor,
            ..LITERAL
        },
    },
    Unlisted {
        name: "row plus column",
        steps: &[Ranking],
        rules: &Rules {
            rank: |group| {
                let rank = group.rank();
                Rank {
                    row: rank.row + rank.col,
                    col: rank.row,
                    ..rank
                }
            },
            ..LITERAL
        },
    },
    Unlisted {
        name: "anchor packed in base ten",
        steps: &[Ranking, Capacity],
        rules: &Rules {
            rank: |group| {
                let rank = group.rank();
                Rank {
                    row: rank.row * 10 + rank.col,
                    col: 0,
                    ..rank
                }
            },
            ..LITERAL
        },
    },
    Unlisted {
        name: "anchor is last cell of any kind",
        steps: &[Ranking],
        rules: &Rules {
            rank: |group| anchored_at(group, group.cells.iter().copied().max()),
            ..LITERAL
        },
    },
    // Random boards seldom expose the next three, so the suite has stored boards for them.
    Unlisted {
        name: "anchor is top right",
        steps: &[Ranking],
        rules: &Rules {
            rank: |group| {
                let top_right =
                    normal_blocks(group).min_by_key(|pos| (pos.row(), Reverse(pos.col())));
                anchored_at(group, top_right)
            },
            ..LITERAL
        },
    },
    Unlisted {
        name: "anchor is found last",
        steps: &[Ranking],
        rules: &Rules {
            rank: |group| anchored_at(group, normal_blocks(group).last()),
            ..LITERAL
        },
    },
    Unlisted {
        name: "anchor is the box's corner",
        steps: &[Ranking],
        rules: &Rules {
            rank: box_corner,
            ..LITERAL
        },
    },
    Unlisted {
        name: "needs three blocks",
        steps: &[Grouping, Ending],
        rules: &Rules {
            min_group_size: 3,
            ..LITERAL
        },
    },
    Unlisted {
        name: "needs two normal blocks",
        steps: &[Grouping],
        rules: &Rules {
            search: two_normal_blocks,
            ..LITERAL
        },
    },
    Unlisted {
        name: "last corner never starts a search",
        steps: &[Grouping],
        rules: &Rules {
            search: not_from_the_corner,
            ..LITERAL
        },
    },
    Unlisted {
        name: "size in a byte",
        steps: &[Capacity],
        rules: &Rules {
            points: |size| (size % 256).pow(2),
            ..LITERAL
        },
    },
    Unlisted {
        name: "at most 100 rounds",
        steps: &[Capacity, Ending],
        rules: &Rules {
            max_rounds: 100,
            ..LITERAL
        },
    },
    Unlisted {
        name: "rainbows do not fall",
        steps: &[Falling],
        rules: &with_gravity(|board| fall_except(board, |block| block <= RAINBOW)),
    },
    Unlisted {
        name: "falls one cell",
        steps: &[Falling],
        rules: &with_gravity(fall_at_most::<1>),
    },
    Unlisted {
        name: "falls five cells",
        steps: &[Falling],
        rules: &with_gravity(fall_at_most::<5>),
    },
    Unlisted {
        name: "no first gravity",
        steps: &[Falling],
        rules: &Rules {
            fall: Grid::clone,
            ..LITERAL
        },
    },
    Unlisted {
        name: "transposes",
        steps: &[Turning],
        rules: &Rules {
            turn: Grid::transposed,
            ..LITERAL
        },
    },
    Unlisted {
        name: "never turns",
        steps: &[Turning],
        rules: &Rules {
            turn: Grid::clone,
            ..LITERAL
        },
    },
];

/// Takes the top left corner of the box around the normal blocks as the anchor.
fn box_corner(group: Group) -> Rank {
    let top = group.anchor().row();
    let left = normal_blocks(group).map(Pos::col).min();
    anchored_at(group, left.map(|left| Pos::new(top, left)))
}

/// Compares the colours of two groups before their anchors.
fn color_before_anchor(group: Group) -> Rank {
    /// No board within the service limits is wider than this.
    const MAX_COLS: i32 = 64;
    let rank = group.rank();
    Rank {
        row: group.color().into(),
        col: rank.row * MAX_COLS + rank.col,
        ..rank
    }
}

/// Visits only the groups that have at least two normal blocks.
fn two_normal_blocks(board: &Grid, visit: &mut dyn FnMut(Group)) {
    (LITERAL.search)(board, &mut |group| {
        if normal_blocks(group).count() > 1 {
            visit(group);
        }
    });
}

/// Skips a group whose anchor is the bottom right cell.
fn not_from_the_corner(board: &Grid, visit: &mut dyn FnMut(Group)) {
    (LITERAL.search)(board, &mut |group| {
        if Some(group.anchor()) != board.positions().last() {
            visit(group);
        }
    });
}

/// Lets each block fall by at most `CELLS` cells.
fn fall_at_most<const CELLS: usize>(board: &Grid) -> Grid {
    let mut board = board.clone();
    for _ in 0..CELLS {
        for row in (1..board.rows()).rev() {
            for col in 0..board.cols() {
                if board[(row, col)] == EMPTY && board[(row - 1, col)] != BLACK {
                    board[(row, col)] = std::mem::replace(&mut board[(row - 1, col)], EMPTY);
                }
            }
        }
    }
    board
}
