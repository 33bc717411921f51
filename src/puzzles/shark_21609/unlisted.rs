//! Wrong solvers that are not listed as mistakes. The suite must catch them, and name none.

use super::mistakes::{anchored_at, normal_blocks, ranked_by, with_gravity};
use super::rules::{Group, LITERAL, Rank, Rules, fall_except, search};
use super::{BLACK, RAINBOW};
use crate::grid::{EMPTY, Grid, Pos};
use crate::puzzles::Step::{Capacity, Falling, Grouping, Ranking, Turning};
use crate::puzzles::test_support::Unlisted;

pub const UNLISTED: &[Unlisted] = &[
    Unlisted {
        name: "fewer rainbows win",
        steps: &[Ranking],
        rules: &Rules {
            rank: |g| ranked_by(g, |row, col| [g.size(), -g.rainbows(), row, col]),
            ..LITERAL
        },
    },
    Unlisted {
        name: "fewest rainbows, smallest anchor",
        steps: &[Ranking],
        rules: &Rules {
            rank: |g| ranked_by(g, |row, col| [g.size(), -g.rainbows(), -row, -col]),
            ..LITERAL
        },
    },
    Unlisted {
        name: "colour breaks ties",
        steps: &[Ranking],
        rules: &Rules {
            rank: |g| {
                ranked_by(g, |row, col| {
                    [g.size(), g.rainbows(), color(g), row * 64 + col]
                })
            },
            ..LITERAL
        },
    },
    Unlisted {
        name: "row plus column",
        steps: &[Ranking],
        rules: &Rules {
            rank: |g| ranked_by(g, |row, col| [g.size(), g.rainbows(), row + col, row]),
            ..LITERAL
        },
    },
    Unlisted {
        name: "anchor packed in base ten",
        steps: &[Ranking, Capacity],
        rules: &Rules {
            rank: |g| ranked_by(g, |row, col| [g.size(), g.rainbows(), row * 10 + col, 0]),
            ..LITERAL
        },
    },
    Unlisted {
        name: "anchor is last cell of any kind",
        steps: &[Ranking],
        rules: &Rules {
            rank: |g| anchored_at(g, g.cells.iter().copied().max()),
            ..LITERAL
        },
    },
    // These three slip through noise, and are why the suite has its stored boards.
    Unlisted {
        name: "anchor is top right",
        steps: &[Ranking],
        rules: &Rules {
            rank: |g| {
                anchored_at(
                    g,
                    normal_blocks(g).min_by_key(|pos| (pos.row(), !pos.col())),
                )
            },
            ..LITERAL
        },
    },
    Unlisted {
        name: "anchor is found last",
        steps: &[Ranking],
        rules: &Rules {
            rank: |g| anchored_at(g, normal_blocks(g).last()),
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
        steps: &[Grouping],
        rules: &Rules {
            smallest_group: 3,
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
        steps: &[Capacity],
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
