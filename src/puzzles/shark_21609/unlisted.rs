//! Wrong solvers that are not listed as mistakes. The suite must catch them, and name none.

use super::mistakes::{anchored_at, normal_blocks, ranked_by, with_gravity};
use super::rules::{Group, LITERAL, Rank, Rules, fall_except, search};
use super::{BLACK, RAINBOW};
use crate::grid::{EMPTY, Grid, Pos};
use crate::puzzles::Step::{Capacity, Falling, Grouping, Ranking, Turning};
use crate::puzzles::test_support::Unlisted;

pub const UNLISTED: &[Unlisted] = &[
    (
        "fewer rainbows win",
        &[Ranking],
        &Rules {
            rank: |g| ranked_by(g, |row, col| [g.size(), -g.rainbows(), row, col]),
            ..LITERAL
        },
    ),
    (
        "fewest rainbows, smallest anchor",
        &[Ranking],
        &Rules {
            rank: |g| ranked_by(g, |row, col| [g.size(), -g.rainbows(), -row, -col]),
            ..LITERAL
        },
    ),
    (
        "colour breaks ties",
        &[Ranking],
        &Rules {
            rank: |g| {
                ranked_by(g, |row, col| {
                    [g.size(), g.rainbows(), color(g), row * 64 + col]
                })
            },
            ..LITERAL
        },
    ),
    (
        "row plus column",
        &[Ranking],
        &Rules {
            rank: |g| ranked_by(g, |row, col| [g.size(), g.rainbows(), row + col, row]),
            ..LITERAL
        },
    ),
    (
        "anchor packed in base ten",
        &[Ranking, Capacity],
        &Rules {
            rank: |g| ranked_by(g, |row, col| [g.size(), g.rainbows(), row * 10 + col, 0]),
            ..LITERAL
        },
    ),
    (
        "anchor is last cell of any kind",
        &[Ranking],
        &Rules {
            rank: |g| anchored_at(g, g.cells.iter().copied().max()),
            ..LITERAL
        },
    ),
    // These three slip through noise, and are why the suite has its stored boards.
    (
        "anchor is top right",
        &[Ranking],
        &Rules {
            rank: |g| {
                anchored_at(
                    g,
                    normal_blocks(g).min_by_key(|pos| (pos.row(), !pos.col())),
                )
            },
            ..LITERAL
        },
    ),
    (
        "anchor is found last",
        &[Ranking],
        &Rules {
            rank: |g| anchored_at(g, normal_blocks(g).last()),
            ..LITERAL
        },
    ),
    (
        "anchor is the box's corner",
        &[Ranking],
        &Rules {
            rank: box_corner,
            ..LITERAL
        },
    ),
    (
        "needs three blocks",
        &[Grouping],
        &Rules {
            smallest_group: 3,
            ..LITERAL
        },
    ),
    (
        "needs two normal blocks",
        &[Grouping],
        &Rules {
            search: two_normal_blocks,
            ..LITERAL
        },
    ),
    (
        "last corner never starts a search",
        &[Grouping],
        &Rules {
            search: not_from_the_corner,
            ..LITERAL
        },
    ),
    (
        "size in a byte",
        &[Capacity],
        &Rules {
            points: |size| (size % 256).pow(2),
            ..LITERAL
        },
    ),
    (
        "at most 100 rounds",
        &[Capacity],
        &Rules {
            max_rounds: 100,
            ..LITERAL
        },
    ),
    (
        "rainbows do not fall",
        &[Falling],
        &with_gravity(|board| fall_except(board, |block| block <= RAINBOW)),
    ),
    (
        "falls one cell",
        &[Falling],
        &with_gravity(fall_at_most::<1>),
    ),
    (
        "falls five cells",
        &[Falling],
        &with_gravity(fall_at_most::<5>),
    ),
    (
        "no first gravity",
        &[Falling],
        &Rules {
            fall: Grid::clone,
            ..LITERAL
        },
    ),
    (
        "transposes",
        &[Turning],
        &Rules {
            turn: Grid::transposed,
            ..LITERAL
        },
    ),
    (
        "never turns",
        &[Turning],
        &Rules {
            turn: Grid::clone,
            ..LITERAL
        },
    ),
];

fn box_corner(group: Group) -> Rank {
    anchored_at(
        group,
        normal_blocks(group)
            .map(Pos::col)
            .min()
            .map(|col| Pos::new(group.anchor().row(), col)),
    )
}

fn color(group: Group) -> i32 {
    group.board[group.anchor()].into()
}

fn two_normal_blocks(board: &Grid, visit: &mut dyn FnMut(Group)) {
    search(board, true, &mut |group| {
        if normal_blocks(group).count() > 1 {
            visit(group);
        }
    });
}

fn not_from_the_corner(board: &Grid, visit: &mut dyn FnMut(Group)) {
    search(board, true, &mut |group| {
        if Some(group.anchor()) != board.positions().last() {
            visit(group);
        }
    });
}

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
