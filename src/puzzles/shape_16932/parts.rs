//! The parts of 16932 that `gridjudge grade` marks one by one.

use super::mistakes::largest;
use super::rules::{LITERAL, Rules};
use crate::i18n::Text;
use crate::puzzles::parts::LARGE_INPUTS;
use crate::puzzles::{Part, Step};

pub const PARTS: &[Part] = &[
    Part {
        id: "shapes",
        title: Text("shapes", "모양 찾기"),
        step: Step::Grouping,
        mistakes: &["counted-when-queued", "diagonals-connect"],
        omissions: &[&Rules {
            measure: |shapes| shapes.sizes.fill(1),
            ..LITERAL
        }],
        ..Part::PLAIN
    },
    Part {
        id: "joining",
        title: Text("joining shapes", "모양 잇기"),
        step: Step::Joining,
        mistakes: &[
            "shape-added-twice",
            "flip-counted-twice",
            "same-size-merged",
            "joins-two-at-most",
            "no-flip",
        ],
        omissions: &[&Rules {
            join: largest::<1>,
            ..LITERAL
        }],
        ..Part::PLAIN
    },
    LARGE_INPUTS,
];
