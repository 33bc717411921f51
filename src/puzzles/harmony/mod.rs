//! harmony, Artistry: score a picture by its touching groups, over three rotations.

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

const PICTURES: usize = 4;

pub static PUZZLE: Puzzle = Puzzle {
    id: "harmony",
    title: Text("Artistry", "예술성"),
    rules: &[
        Text(
            "A picture has n rows and n columns of numbers, and n is odd. Cells with the same number that are linked through shared sides make one group.",
            "그림은 수가 적힌 n행 n열 격자이고 n은 홀수입니다. 변을 맞대어 이어진 같은 수의 칸들이 한 그룹입니다.",
        ),
        Text(
            "Two groups a and b score (size of a + size of b) × number in a × number in b × the sides that they share. A picture scores the sum over all pairs of groups, each pair counted once.",
            "두 그룹 a와 b의 점수는 (a의 칸 수 + b의 칸 수) × a의 수 × b의 수 × 맞닿은 변의 수입니다. 그림의 점수는 모든 그룹 쌍의 점수를 한 번씩 더한 값입니다.",
        ),
        Text(
            "In a rotation, the cross made of the middle row and the middle column turns a quarter counter-clockwise. The four squares around it each stay in their corner and turn a quarter clockwise.",
            "한 번 회전할 때, 가운데 행과 가운데 열로 된 십자는 반시계 방향으로 90도 돕니다. 나머지 네 정사각형은 각자 제자리에서 시계 방향으로 90도 돕니다.",
        ),
        Text(
            "The answer is the sum of four pictures' scores: the one given, and those after one, two and three rotations.",
            "답은 처음 그림과 한 번, 두 번, 세 번 회전한 그림, 이렇게 네 그림의 점수를 더한 값입니다.",
        ),
    ],
    samples: &[
        (
            "3\n1 1 1\n1 2 1\n1 1 1\n",
            Text(
                "The two groups share four sides and score (8 + 1) × 1 × 2 × 4 = 72. No rotation changes the picture, so the answer is 288.",
                "두 그룹이 네 변을 맞대므로 (8 + 1) × 1 × 2 × 4 = 72점입니다. 회전해도 그림이 그대로이므로 답은 288입니다.",
            ),
        ),
        (
            "3\n1 2 2\n1 1 1\n1 1 1\n",
            Text(
                "One 2 goes round with the cross and the other stays in its corner. The four pictures score 54, 80, 80 and 54, which makes 268.",
                "2 하나는 십자와 함께 돌고 다른 하나는 모서리에 남습니다. 네 그림의 점수가 54, 80, 80, 54이므로 답은 268입니다.",
            ),
        ),
    ],
    format: Format {
        header: &[("n", Measure::Rows)],
        odd_side: true,
        contest: Limits {
            side: 3..=29,
            max_cells: 29 * 29,
            values: 1..=10,
            mixed: false,
        },
        service: Limits {
            side: 1..=255,
            max_cells: 255 * 255,
            values: 1..=100,
            mixed: false,
        },
    },
    time_limit: Duration::from_secs(1),
    memory_limit_mb: 80,
    example: "5\n1 2 2 3 3\n2 2 2 3 3\n2 2 1 3 1\n2 2 1 1 1\n2 2 1 1 1\n",
    solution: include_str!("solution.cpp"),
    fast_solver: fast::score,
    literal: &rules::LITERAL,
    round_schema: schema::collect::<rounds::HarmonyRound>,
    cost_model: costs,
    boards: boards::BOARDS,
    mistakes: mistakes::MISTAKES,
    fact_finder: facts::facts,
    edits: facts::EDITS,
    patterns: patterns::PATTERNS,
    suite: LazyLock::new(|| PUZZLE.suite_with(suite::cases())),
};

fn costs(Size { rows, cols }: Size) -> Costs {
    let cells = rows * cols;
    Costs {
        fast: Cost::new(32 * cells, 40 * cells),
        literal: Cost::new(128 * cells, 400 * cells),
        max_rounds: PICTURES,
        // A cell can be a group of its own, in two pairs.
        round_bytes: 150 * cells,
    }
}
