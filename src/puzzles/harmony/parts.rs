//! The parts of harmony that `gridjudge grade` marks one by one.

use std::ops::ControlFlow;

use super::rules::{LITERAL, Rules};
use crate::error::Result;
use crate::grid::Grid;
use crate::i18n::Text;
use crate::puzzles::parts::LARGE_INPUTS;
use crate::puzzles::{Part, Step};
use crate::work::Cancel;

pub const PARTS: &[Part] = &[
    Part {
        id: "groups",
        title: Text("groups", "그룹 찾기"),
        step: Step::Grouping,
        mistakes: &["groups-by-value", "scans-5x5-only"],
        omissions: &[&Rules {
            adjacent: &[],
            ..LITERAL
        }],
        ..Part::PLAIN
    },
    Part {
        id: "turning",
        title: Text("turning", "회전"),
        step: Step::Turning,
        mistakes: &[
            "cross-clockwise",
            "square-centre-lost",
            "ring-shifted-once",
            "squares-counter-clockwise",
        ],
        omissions: &[&Rules {
            turn_cross: Grid::clone,
            turn_square: Grid::clone,
            ..LITERAL
        }],
        ..Part::PLAIN
    },
    LARGE_INPUTS,
    Part {
        id: "scoring",
        title: Text("scoring", "점수 계산"),
        step: Step::Scoring,
        mistakes: &["sides-counted-twice", "one-side-per-pair", "three-pictures"],
        omissions: &[&Rules {
            points: |_, _, sides| sides,
            ..LITERAL
        }],
        point_terms: Some(sums_of_products),
    },
];

/// A pair's points may use five numbers: two sizes, two values and the shared sides. For each choice
/// among those, this adds up their product over all the pairs of a game.
fn sums_of_products(grid: &Grid, cancel: &Cancel) -> Result<Vec<u64>> {
    let mut sums = vec![0; 1 << 5];
    LITERAL.play(grid, cancel, |round| {
        for pair in &round.pairs {
            let [a, b] = [pair.a, pair.b].map(|id| round.groups[id as usize - 1]);
            let numbers = [
                a.size.into(),
                b.size.into(),
                a.value.into(),
                b.value.into(),
                pair.sides,
            ];
            for (choice, sum) in sums.iter_mut().enumerate() {
                let chosen = (0..numbers.len()).filter(|bit| choice >> bit & 1 == 1);
                *sum += chosen.map(|bit| numbers[bit]).product::<u64>();
            }
        }
        ControlFlow::Continue(())
    })?;
    Ok(sums)
}
