//! The parts of harmony that `gridjudge grade` marks one by one.

use super::rules::{LITERAL, Rules};
use crate::grid::Grid;
use crate::i18n::Text;
use crate::puzzles::Part;

pub const PARTS: &[Part] = &[
    Part {
        id: "groups",
        title: Text("groups and their score", "그룹과 점수"),
        mistakes: &[
            "groups-by-value",
            "sides-counted-twice",
            "one-side-per-pair",
        ],
        more_faults: &[],
    },
    Part {
        id: "turning",
        title: Text("turning", "회전"),
        mistakes: &[
            "cross-clockwise",
            "square-centre-lost",
            "ring-shifted-once",
            "squares-counter-clockwise",
        ],
        more_faults: &[
            &Rules {
                turn_cross: Grid::clone,
                ..LITERAL
            },
            &Rules {
                turn_square: Grid::clone,
                ..LITERAL
            },
        ],
    },
];
