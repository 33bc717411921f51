//! The unlisted mistakes of harmony: wrong solvers that reports do not know.
//!
//! They only serve to tell which part of a solution a wrong program has got wrong, for its mark.
//! Tests also use them in place of learners' programs. The suite must catch each one, a diagnosis
//! must not take it for a known mistake, and a report should point at its steps.

use super::rules::{Group, LITERAL, Rules, points};
use crate::grid::{Grid, SIDES_AND_CORNERS};
use crate::puzzles::Step::{Capacity, Ending, Grouping, Scoring, Turning};
use crate::puzzles::Unlisted;

/// Every unlisted mistake of harmony.
pub const UNLISTED: &[Unlisted] = &[
    Unlisted {
        name: "five pictures",
        steps: &[Scoring, Ending],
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
                let size = a.size % 256;
                points(Group { size, ..a }, b, sides)
            },
            ..LITERAL
        },
    },
    Unlisted {
        name: "value 10 is skipped",
        steps: &[Capacity],
        rules: &Rules {
            points: points_without_tens,
            ..LITERAL
        },
    },
    Unlisted {
        name: "table for 30 groups",
        steps: &[Capacity],
        rules: &Rules {
            points: points_of_first_groups::<30>,
            ..LITERAL
        },
    },
    Unlisted {
        name: "table for 840 groups",
        steps: &[Capacity],
        rules: &Rules {
            points: points_of_first_groups::<840>,
            ..LITERAL
        },
    },
];

/// Turns the border of a square clockwise, and leaves its inner cells alone.
fn turn_outer_ring(square: &Grid) -> Grid {
    let turned = square.turned_clockwise();
    let last = square.rows() - 1;
    Grid::from_fn(last + 1, last + 1, |row, col| {
        if row.min(col) == 0 || row.max(col) == last {
            turned[(row, col)]
        } else {
            square[(row, col)]
        }
    })
}

/// Scores a pair only if both groups fit in a table of `COUNT` groups. `b` has the larger id.
fn points_of_first_groups<const COUNT: u32>(a: Group, b: Group, sides: u64) -> u64 {
    if b.id <= COUNT {
        points(a, b, sides)
    } else {
        0
    }
}

/// Scores a pair only if both of its values are below 10.
fn points_without_tens(a: Group, b: Group, sides: u64) -> u64 {
    if a.value.max(b.value) < 10 {
        points(a, b, sides)
    } else {
        0
    }
}
