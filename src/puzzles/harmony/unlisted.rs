//! Wrong solvers that are neither listed as mistakes nor used to search for cases.

use super::rules::{Group, LITERAL, Rules, points};
use crate::grid::{Grid, SIDES_AND_CORNERS};
use crate::puzzles::Step::{Capacity, Grouping, Scoring, Turning};
use crate::puzzles::test_support::Unlisted;

pub const UNLISTED: &[Unlisted] = &[
    Unlisted {
        name: "five pictures",
        steps: &[Scoring],
        rules: &Rules {
            pictures: 5,
            ..LITERAL
        },
    },
    Unlisted {
        name: "diagonals connect",
        steps: &[Grouping],
        rules: &Rules {
            adjacent: SIDES_AND_CORNERS,
            ..LITERAL
        },
    },
    Unlisted {
        name: "cross stays",
        steps: &[Turning],
        rules: &Rules {
            turn_cross: Grid::clone,
            ..LITERAL
        },
    },
    Unlisted {
        name: "cross is transposed",
        steps: &[Turning],
        rules: &Rules {
            turn_cross: Grid::transposed,
            ..LITERAL
        },
    },
    Unlisted {
        name: "squares stay",
        steps: &[Turning],
        rules: &Rules {
            turn_square: Grid::clone,
            ..LITERAL
        },
    },
    Unlisted {
        name: "squares are transposed",
        steps: &[Turning],
        rules: &Rules {
            turn_square: Grid::transposed,
            ..LITERAL
        },
    },
    Unlisted {
        name: "only the outer ring turns",
        steps: &[Turning],
        rules: &Rules {
            turn_square: turn_outer_ring,
            ..LITERAL
        },
    },
    Unlisted {
        name: "sizes are multiplied",
        steps: &[Scoring],
        rules: &Rules {
            points: |a, b, sides| u64::from(a.size * b.size * a.value * b.value) * sides,
            ..LITERAL
        },
    },
    Unlisted {
        name: "sides in a byte",
        steps: &[Capacity],
        rules: &Rules {
            points: |a, b, sides| points(a, b, sides % 256),
            ..LITERAL
        },
    },
    Unlisted {
        name: "size in a byte",
        steps: &[Capacity],
        rules: &Rules {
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
    },
    Unlisted {
        name: "value 10 is skipped",
        steps: &[Capacity],
        rules: &Rules {
            points: |a, b, sides| points(a, b, sides) * u64::from(a.value.max(b.value) < 10),
            ..LITERAL
        },
    },
    Unlisted {
        name: "table for 30 groups",
        steps: &[Capacity],
        rules: &Rules {
            points: |a, b, sides| points(a, b, sides) * u64::from(b.id <= 30),
            ..LITERAL
        },
    },
    Unlisted {
        name: "table for 840 groups",
        steps: &[Capacity],
        rules: &Rules {
            points: |a, b, sides| points(a, b, sides) * u64::from(b.id <= 840),
            ..LITERAL
        },
    },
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
