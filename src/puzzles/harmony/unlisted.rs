//! Wrong solvers that are neither listed as mistakes nor used to search for cases.

use super::rules::{Group, LITERAL, Rules, points};
use crate::grid::{Grid, SIDES_AND_CORNERS};
use crate::puzzles::Step::{Capacity, Grouping, Scoring, Turning};
use crate::puzzles::test_support::Unlisted;

pub const UNLISTED: &[Unlisted] = &[
    (
        "five pictures",
        &[Scoring],
        &Rules {
            pictures: 5,
            ..LITERAL
        },
    ),
    (
        "diagonals connect",
        &[Grouping],
        &Rules {
            adjacent: SIDES_AND_CORNERS,
            ..LITERAL
        },
    ),
    (
        "cross stays",
        &[Turning],
        &Rules {
            turn_cross: Grid::clone,
            ..LITERAL
        },
    ),
    (
        "cross is transposed",
        &[Turning],
        &Rules {
            turn_cross: Grid::transposed,
            ..LITERAL
        },
    ),
    (
        "squares stay",
        &[Turning],
        &Rules {
            turn_square: Grid::clone,
            ..LITERAL
        },
    ),
    (
        "squares are transposed",
        &[Turning],
        &Rules {
            turn_square: Grid::transposed,
            ..LITERAL
        },
    ),
    (
        "only the outer ring turns",
        &[Turning],
        &Rules {
            turn_square: turn_outer_ring,
            ..LITERAL
        },
    ),
    (
        "sizes are multiplied",
        &[Scoring],
        &Rules {
            points: |a, b, sides| u64::from(a.size * b.size * a.value * b.value) * sides,
            ..LITERAL
        },
    ),
    (
        "sides in a byte",
        &[Capacity],
        &Rules {
            points: |a, b, sides| points(a, b, sides % 256),
            ..LITERAL
        },
    ),
    (
        "size in a byte",
        &[Capacity],
        &Rules {
            points: |a, b, sides| {
                points(
                    Group {
                        size: a.size % 256,
                        ..a
                    },
                    b,
                    sides,
                )
            },
            ..LITERAL
        },
    ),
    (
        "value 10 is skipped",
        &[Capacity],
        &Rules {
            points: |a, b, sides| points(a, b, sides) * u64::from(a.value.max(b.value) < 10),
            ..LITERAL
        },
    ),
    (
        "table for 30 groups",
        &[Capacity],
        &Rules {
            points: |a, b, sides| points(a, b, sides) * u64::from(b.id <= 30),
            ..LITERAL
        },
    ),
    (
        "table for 840 groups",
        &[Capacity],
        &Rules {
            points: |a, b, sides| points(a, b, sides) * u64::from(b.id <= 840),
            ..LITERAL
        },
    ),
];

fn turn_outer_ring(square: &Grid) -> Grid {
    let (turned, last) = (square.turned_clockwise(), square.rows() - 1);
    Grid::from_fn(last + 1, last + 1, |row, col| {
        if row.min(col) == 0 || row.max(col) == last {
            turned[(row, col)]
        } else {
            square[(row, col)]
        }
    })
}
