//! 16932, Making a Shape: change one 0 to 1 for the largest shape.

mod boards;
mod facts;
mod fast;
mod mistakes;
mod patterns;
mod rounds;
mod rules;
mod suite;
#[cfg(test)]
pub mod tests;
#[cfg(test)]
mod unlisted;

use std::sync::LazyLock;
use std::time::Duration;

use super::{Costs, Puzzle};
use crate::grid::Size;
use crate::i18n::Text;
use crate::input::{Format, Limits, Measure};
use crate::json::schema;
use crate::work::Cost;

pub static PUZZLE: Puzzle = Puzzle {
    id: "16932",
    title: Text("Making a Shape", "모양 만들기"),
    rules: &[
        Text(
            "The grid has N rows and M columns of 0s and 1s. The 1s that are linked through shared sides make one shape, and its size is their number.",
            "N행 M열 격자의 각 칸은 0 또는 1입니다. 변을 맞대어 이어진 1들이 한 모양이고, 그 칸의 수가 모양의 크기입니다.",
        ),
        Text(
            "Change one 0 to 1. The answer is the size of the largest shape that this can give.",
            "0인 칸 하나를 1로 바꿉니다. 이렇게 만들 수 있는 가장 큰 모양의 크기가 답입니다.",
        ),
        Text(
            "The contest always has both values. Outside it, a grid of 0s scores 1, and a grid of 1s scores N × M with no cell changed.",
            "대회 입력에는 0과 1이 항상 모두 있습니다. 그 밖의 경우, 0뿐인 격자는 1점이고 1뿐인 격자는 아무 칸도 바꾸지 않고 N × M점입니다.",
        ),
    ],
    samples: &[
        (
            "3 3\n1 0 1\n1 0 0\n0 1 1\n",
            Text(
                "Changing the middle cell joins two shapes of two cells each: 2 + 2 + 1 = 5.",
                "가운데 칸을 바꾸면 크기가 2인 모양 두 개가 이어지므로 2 + 2 + 1 = 5입니다.",
            ),
        ),
        (
            "2 3\n1 0 1\n1 1 1\n",
            Text(
                "The 0 touches the same shape on three sides, and that shape counts once: 5 + 1 = 6.",
                "0인 칸이 같은 모양과 세 변에서 맞닿지만 그 모양은 한 번만 세므로 5 + 1 = 6입니다.",
            ),
        ),
    ],
    format: Format {
        header: &[("N", Measure::Rows), ("M", Measure::Cols)],
        odd_side: false,
        contest: Limits {
            side: 2..=1000,
            max_cells: 1000 * 1000,
            values: 0..=1,
            mixed: true,
        },
        service: Limits {
            side: 1..=10_000,
            max_cells: 10_240_000,
            values: 0..=1,
            mixed: false,
        },
    },
    time_limit: Duration::from_secs(2),
    memory_limit_mb: 512,
    example: "5 4\n1 1 0 0\n1 0 1 0\n1 0 1 0\n0 1 1 0\n1 0 0 1\n",
    solution: include_str!("solution.cpp"),
    fast_solver: fast::score,
    literal: &rules::LITERAL,
    round_schema: schema::collect::<rounds::ShapeRound>,
    cost_model: costs,
    boards: boards::BOARDS,
    mistakes: mistakes::MISTAKES,
    fact_finder: facts::facts,
    edits: &[],
    patterns: patterns::PATTERNS,
    suite: LazyLock::new(|| PUZZLE.suite_with(suite::cases())),
};

fn costs(Size { rows, cols }: Size) -> Costs {
    let cells = rows * cols;
    Costs {
        // Each row is padded to whole words.
        fast: Cost::new(7 * cells + 100 * rows, 6 * cells),
        // The labels, a copy of the grid, and either one huge flood or many sizes.
        literal: Cost::new(13 * cells + 8 * rows, 40 * cells),
        max_rounds: 1,
        round_bytes: if cells > rounds::MAX_LABELS {
            256
        } else {
            7 * cells
        },
    }
}
