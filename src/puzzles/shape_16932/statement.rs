//! The statement of 16932, in English and Korean.
//!
//! `GET /16932`, the page and the exports show this text. The input format is not here, because
//! [`Puzzle::statement`](crate::puzzles::Puzzle::statement) words it from the limits.

use crate::i18n::Text;
use crate::puzzles::statement::Sample;

/// The title of the original problem.
pub const TITLE: Text = Text("Making a Shape", "모양 만들기");

/// The rules, one paragraph each.
pub const RULES: &[Text] = &[
    Text(
        "The grid has N rows and M columns of 0s and 1s. The 1s that are linked through shared \
         sides make one shape, and its size is their number.",
        "N행 M열 격자의 각 칸은 0 또는 1입니다. 변을 맞대어 이어진 1들이 한 모양이고, 그 칸의 수가 \
         모양의 크기입니다.",
    ),
    Text(
        "Change one 0 to 1. The answer is the size of the largest shape that this can give.",
        "0인 칸 하나를 1로 바꿉니다. 이렇게 만들 수 있는 가장 큰 모양의 크기가 답입니다.",
    ),
    Text(
        "The contest always has both values. Outside it, a grid of 0s scores 1, and a grid of 1s \
         scores N × M with no cell changed.",
        "대회 입력에는 0과 1이 항상 모두 있습니다. 그 밖의 경우, 0뿐인 격자는 1점이고 1뿐인 격자는 \
         아무 칸도 바꾸지 않고 N × M점입니다.",
    ),
];

/// The sample inputs, each with an explanation of its answer.
pub const SAMPLES: &[Sample] = &[
    Sample {
        input: "3 3\n1 0 1\n1 0 0\n0 1 1\n",
        explanation: Text(
            "Changing the middle cell joins two shapes of two cells each: 2 + 2 + 1 = 5.",
            "가운데 칸을 바꾸면 크기가 2인 모양 두 개가 이어지므로 2 + 2 + 1 = 5입니다.",
        ),
    },
    Sample {
        input: "2 3\n1 0 1\n1 1 1\n",
        explanation: Text(
            "The 0 touches the same shape on three sides, and that shape counts once: 5 + 1 = 6.",
            "0인 칸이 같은 모양과 세 변에서 맞닿지만 그 모양은 한 번만 세므로 5 + 1 = 6입니다.",
        ),
    },
];
