//! The parts of 16932 that `gridjudge grade` marks one by one.

use crate::i18n::Text;
use crate::puzzles::Part;

pub const PARTS: &[Part] = &[
    Part {
        id: "shapes",
        title: Text("shapes", "모양 찾기"),
        mistakes: &["counted-when-queued", "diagonals-connect"],
        more_faults: &[],
    },
    Part {
        id: "joining",
        title: Text("joining shapes", "모양 잇기"),
        mistakes: &[
            "shape-added-twice",
            "flip-counted-twice",
            "same-size-merged",
            "joins-two-at-most",
        ],
        more_faults: &[],
    },
];
