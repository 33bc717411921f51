//! Pond, a puzzle that exists only in the tests. It is the example to copy for a new puzzle.

use std::time::Duration;

use super::random::Random;
use super::statement::Sample;
use super::{Core, Pattern, Puzzle};
use crate::grid::{Grid, SIDES};
use crate::i18n::Text;
use crate::input::{Format, InputRule, Limits, Measure};

const WATER: i8 = 0;

const LIMITS: Limits = Limits {
    side: 2..=20,
    max_cells: 20 * 20,
    values: 0..=9,
    mixed: false,
};

pub static PUZZLE: Puzzle = Puzzle::new(Core {
    id: "pond",
    title: Text("Pond", "연못"),
    rules: &[Text(
        "A 0 is water, and any other number is land of that height. Add up the heights of the land \
         that shares a side with water.",
        "0은 물이고, 다른 수는 그 높이의 땅입니다. 물과 변을 맞댄 땅의 높이를 모두 더하세요.",
    )],
    samples: &[Sample {
        input: "2 3\n0 4 7\n0 0 2\n",
        explanation: Text(
            "The 4 and the 2 touch water, so the score is 6.",
            "4와 2가 물에 닿아 있으므로 점수는 6입니다.",
        ),
    }],
    format: Format {
        // A header without `Measure::Cols` makes every grid square.
        header: &[("N", Measure::Rows), ("M", Measure::Cols)],
        odd_side: false,
        contest: LIMITS,
        service: Limits {
            side: 1..=20,
            ..LIMITS
        },
        rule: Some(InputRule {
            holds: |grid| grid.cells().iter().filter(|&&cell| cell == WATER).count() >= 3,
            text: Text(
                "At least three cells are water.",
                "물인 칸이 적어도 세 개 있습니다.",
            ),
        }),
    },
    time_limit: Duration::from_secs(1),
    memory_limit_mb: 256,
    solver: &solve,
    patterns: &[Pattern {
        id: "random",
        about: Text("Water and land at random.", "물과 땅을 무작위로 놓습니다."),
        draw,
    }],
});

fn solve(grid: &Grid) -> u64 {
    let is_shore = |&pos: &_| grid.neighbours(pos, SIDES).any(|next| grid[next] == WATER);
    grid.positions()
        .filter(is_shore)
        .map(|pos| grid[pos] as u64)
        .sum()
}

/// Three cells in ten are water, and the others are from 1 to 9. A grid that breaks the rule is drawn
/// again.
fn draw(random: &mut Random, rows: usize, cols: usize) -> Grid {
    Grid::from_fn(rows, cols, |_, _| {
        if random.chance(30) {
            WATER
        } else {
            random.value(9)
        }
    })
}
