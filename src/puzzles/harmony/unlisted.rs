//! Wrong solvers that are neither listed as mistakes nor used to search for cases.

use super::rules::{Group, LITERAL, Rules, points};
use crate::grid::{Grid, SIDES_AND_CORNERS};
use crate::puzzles::Rulebook;

pub const UNLISTED: &[(&str, &dyn Rulebook)] = &[
    ("five pictures", &Rules { pictures: 5, ..LITERAL }),
    ("diagonals connect", &Rules { adjacent: SIDES_AND_CORNERS, ..LITERAL }),
    ("cross stays", &Rules { turn_cross: Grid::clone, ..LITERAL }),
    ("cross is transposed", &Rules { turn_cross: Grid::transposed, ..LITERAL }),
    ("squares stay", &Rules { turn_square: Grid::clone, ..LITERAL }),
    ("squares are transposed", &Rules { turn_square: Grid::transposed, ..LITERAL }),
    ("only the outer ring turns", &Rules { turn_square: turn_outer_ring, ..LITERAL }),
    (
        "sizes are multiplied",
        &Rules { points: |a, b, sides| u64::from(a.size * b.size * a.value * b.value) * sides, ..LITERAL },
    ),
    ("sides in a byte", &Rules { points: |a, b, sides| points(a, b, sides % 256), ..LITERAL }),
    (
        "size in a byte",
        &Rules { points: |a, b, sides| points(Group { size: a.size % 256, ..a }, b, sides), ..LITERAL },
    ),
    (
        "value 10 is skipped",
        &Rules {
            points: |a, b, sides| points(a, b, sides) * u64::from(a.value.max(b.value) < 10),
            ..LITERAL
        },
    ),
    (
        "table for 30 groups",
        &Rules { points: |a, b, sides| points(a, b, sides) * u64::from(b.id <= 30), ..LITERAL },
    ),
    (
        "table for 840 groups",
        &Rules { points: |a, b, sides| points(a, b, sides) * u64::from(b.id <= 840), ..LITERAL },
    ),
];

fn turn_outer_ring(square: &Grid) -> Grid {
    let (turned, last) = (square.turned_clockwise(), square.rows() - 1);
    Grid::from_fn(last + 1, last + 1, |row, col| {
        if row.min(col) == 0 || row.max(col) == last { turned[(row, col)] } else { square[(row, col)] }
    })
}
