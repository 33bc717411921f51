//! The parts of 21609 that `gridjudge grade` marks one by one.

use super::rules::{LITERAL, Rules};
use crate::grid::Grid;
use crate::i18n::Text;
use crate::puzzles::Part;

pub const PARTS: &[Part] = &[
    Part {
        id: "groups",
        title: Text("groups", "그룹 찾기"),
        mistakes: &[
            "rainbow-stays-visited",
            "rainbow-only-group",
            "singles-score",
            "score-not-squared",
        ],
        more_faults: &[],
    },
    Part {
        id: "ties",
        title: Text("tie-breaks", "우선순위"),
        mistakes: &[
            "anchor-is-last-cell",
            "anchor-includes-rainbow",
            "no-rainbow-tiebreak",
            "smallest-anchor-wins",
            "first-largest-wins",
        ],
        more_faults: &[],
    },
    Part {
        id: "falling",
        title: Text("falling", "중력"),
        mistakes: &["black-falls", "falls-through-black", "no-second-gravity"],
        more_faults: &[
            &Rules {
                fall: Grid::clone,
                ..LITERAL
            },
            &Rules {
                fall: Grid::clone,
                settle: Grid::clone,
                ..LITERAL
            },
        ],
    },
    Part {
        id: "turning",
        title: Text("turning", "회전"),
        mistakes: &["rotates-clockwise"],
        more_faults: &[
            &Rules {
                turn: Grid::clone,
                ..LITERAL
            },
            &Rules {
                turn: Grid::transposed,
                ..LITERAL
            },
        ],
    },
];
