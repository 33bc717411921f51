//! The parts of 21609 that `gridjudge grade` marks one by one.

use std::ops::ControlFlow;

use super::mistakes::{with_anchor_reversed, with_gravity};
use super::rules::{LITERAL, Rank, Rules};
use crate::error::Result;
use crate::grid::Grid;
use crate::i18n::Text;
use crate::puzzles::parts::LARGE_INPUTS;
use crate::puzzles::{Part, Step};
use crate::work::Cancel;

const NEITHER_FALLS_NOR_TURNS: Rules = Rules {
    turn: Grid::clone,
    ..with_gravity(Grid::clone)
};

pub const PARTS: &[Part] = &[
    Part {
        id: "groups",
        title: Text("groups", "그룹 찾기"),
        step: Step::Grouping,
        mistakes: &[
            "rainbow-stays-visited",
            "rainbow-only-group",
            "singles-score",
        ],
        ..Part::PLAIN
    },
    Part {
        id: "ties",
        title: Text("tie-breaks", "우선순위"),
        step: Step::Ranking,
        mistakes: &[
            "anchor-is-last-cell",
            "anchor-includes-rainbow",
            "no-rainbow-tiebreak",
            "smallest-anchor-wins",
            "first-largest-wins",
        ],
        // A program that compares only the sizes takes the first of the largest groups, or the last.
        omissions: &[
            &Rules {
                rank: |group| with_anchor_reversed(without_rainbows(group.rank())),
                ..LITERAL
            },
            &Rules {
                rank: |group| without_rainbows(group.rank()),
                ..LITERAL
            },
        ],
        ..Part::PLAIN
    },
    Part {
        id: "falling",
        title: Text("falling", "중력"),
        step: Step::Falling,
        mistakes: &["black-falls", "falls-through-black", "no-second-gravity"],
        omissions: &[&with_gravity(Grid::clone), &NEITHER_FALLS_NOR_TURNS],
        ..Part::PLAIN
    },
    Part {
        id: "turning",
        title: Text("turning", "회전"),
        step: Step::Turning,
        mistakes: &["rotates-clockwise"],
        omissions: &[
            &Rules {
                turn: Grid::clone,
                ..LITERAL
            },
            &NEITHER_FALLS_NOR_TURNS,
        ],
        ..Part::PLAIN
    },
    LARGE_INPUTS,
    Part {
        id: "scoring",
        title: Text("scoring", "점수 계산"),
        step: Step::Scoring,
        mistakes: &["score-not-squared"],
        omissions: &[
            &Rules {
                points: |size| size,
                ..LITERAL
            },
            &Rules {
                points: |size| 2 * size,
                ..LITERAL
            },
        ],
        point_terms: Some(rounds_by_group_size),
    },
];

fn without_rainbows(rank: Rank) -> Rank {
    Rank {
        rainbows: 0,
        ..rank
    }
}

/// For each size, the number of rounds that remove a group of that size.
fn rounds_by_group_size(grid: &Grid, cancel: &Cancel) -> Result<Vec<u64>> {
    let mut counts = vec![0; super::PUZZLE.format.contest.max_cells + 1];
    LITERAL.play(grid, cancel, |round| {
        counts[round.group.cells.len()] += 1;
        ControlFlow::Continue(())
    })?;
    Ok(counts)
}
