//! The statement of harmony, in English and Korean.
//!
//! `GET /harmony`, the page and the exports show this text. The input format is not here, because
//! [`Puzzle::statement`](crate::puzzles::Puzzle::statement) words it from the limits.

use crate::i18n::Text;
use crate::puzzles::statement::Sample;

/// The title of the original problem.
pub const TITLE: Text = Text("Artistry", "예술성");

/// The rules, one paragraph each.
pub const RULES: &[Text] = &[
    Text(
        "A picture has n rows and n columns of numbers, and n is odd. Cells with the same number \
         that are linked through shared sides make one group.",
        "그림은 수가 적힌 n행 n열 격자이고 n은 홀수입니다. 변을 맞대어 이어진 같은 수의 칸들이 한 \
         그룹입니다.",
    ),
    Text(
        "Two groups a and b score (size of a + size of b) × number in a × number in b × the sides \
         that they share. A picture scores the sum over all pairs of groups, each pair counted \
         once.",
        "두 그룹 a와 b의 점수는 (a의 칸 수 + b의 칸 수) × a의 수 × b의 수 × 맞닿은 변의 수입니다. \
         그림의 점수는 모든 그룹 쌍의 점수를 한 번씩 더한 값입니다.",
    ),
    Text(
        "In a rotation, the cross made of the middle row and the middle column turns a quarter \
         counter-clockwise. The four squares around it each stay in their corner and turn a \
         quarter clockwise.",
        "한 번 회전할 때, 가운데 행과 가운데 열로 된 십자는 반시계 방향으로 90도 돕니다. 나머지 네 \
         정사각형은 각자 제자리에서 시계 방향으로 90도 돕니다.",
    ),
    Text(
        "The answer is the sum of four pictures' scores: the one given, and those after one, two \
         and three rotations.",
        "답은 처음 그림과 한 번, 두 번, 세 번 회전한 그림, 이렇게 네 그림의 점수를 더한 값입니다.",
    ),
];

/// The sample inputs, each with an explanation of its answer.
pub const SAMPLES: &[Sample] = &[
    Sample {
        input: "3\n1 1 1\n1 2 1\n1 1 1\n",
        explanation: Text(
            "The two groups share four sides and score (8 + 1) × 1 × 2 × 4 = 72. No rotation \
             changes the picture, so the answer is 288.",
            "두 그룹이 네 변을 맞대므로 (8 + 1) × 1 × 2 × 4 = 72점입니다. 회전해도 그림이 \
             그대로이므로 답은 288입니다.",
        ),
    },
    Sample {
        input: "3\n1 2 2\n1 1 1\n1 1 1\n",
        explanation: Text(
            "One 2 goes round with the cross and the other stays in its corner. The four pictures \
             score 54, 80, 80 and 54, which makes 268.",
            "2 하나는 십자와 함께 돌고 다른 하나는 모서리에 남습니다. 네 그림의 점수가 54, 80, 80, \
             54이므로 답은 268입니다.",
        ),
    },
];
