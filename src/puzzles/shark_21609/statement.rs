//! The statement of 21609, in English and Korean.
//!
//! `GET /21609`, the page and the exports show this text. The input format is not here, because
//! [`Puzzle::statement`](crate::puzzles::Puzzle::statement) words it from the limits.

use crate::i18n::Text;
use crate::puzzles::statement::Sample;

/// The title of the original problem.
pub const TITLE: Text = Text("Shark Middle School", "상어 중학교");

/// The rules, one paragraph each.
pub const RULES: &[Text] = &[
    Text(
        "The board has N rows and N columns. Each cell holds a black block (-1), a rainbow block \
         (0) or a normal block with a colour from 1 to M. Cells are adjacent when they share a \
         side.",
        "N행 N열 격자의 각 칸에는 검은색 블록(-1), 무지개 블록(0), 또는 1부터 M까지의 색을 가진 \
         일반 블록이 있습니다. 변을 맞댄 칸끼리 인접합니다.",
    ),
    Text(
        "Start from a normal block and take every block that you can reach through its colour and \
         through rainbows. If that makes two or more blocks, they are a group. The same rainbow \
         may be in groups of several colours. A group's anchor is its topmost normal block, and \
         the leftmost of those.",
        "일반 블록 하나에서 출발해 같은 색 블록과 무지개 블록을 따라 닿는 블록을 모두 모읍니다. \
         모은 블록이 둘 이상이면 그룹입니다. 무지개 블록 하나가 색이 다른 여러 그룹에 함께 속할 수 \
         있습니다. 기준 블록은 그룹의 일반 블록 중 가장 위, 그중에서도 가장 왼쪽에 있는 \
         블록입니다.",
    ),
    Text(
        "A round begins by choosing the largest group. Ties go to the one with more rainbows, then \
         to the lower anchor, then to the anchor further right. The group is removed and scores \
         the square of its size.",
        "라운드마다 가장 큰 그룹을 고릅니다. 크기가 같으면 무지개 블록이 많은 쪽, 그다음은 기준 \
         블록이 더 아래인 쪽, 그다음은 기준 블록이 더 오른쪽인 쪽입니다. 고른 그룹을 없애고 크기의 \
         제곱만큼 점수를 얻습니다.",
    ),
    Text(
        "Then every block that is not black falls until it rests on another block or the floor, \
         the board turns a quarter counter-clockwise, and the blocks fall once more.",
        "이어서 검은색이 아닌 블록은 다른 블록이나 바닥에 닿을 때까지 떨어지고, 격자가 반시계 \
         방향으로 90도 돈 뒤, 블록이 한 번 더 떨어집니다.",
    ),
    Text(
        "Rounds go on while there is a group. The answer is the total score, which is 0 if no \
         round is played.",
        "그룹이 남아 있는 동안 라운드를 반복합니다. 답은 점수의 합이며, 처음부터 그룹이 없으면 \
         0입니다.",
    ),
];

/// The sample inputs, each with an explanation of its answer.
pub const SAMPLES: &[Sample] = &[
    Sample {
        input: "3 2\n1 1 -1\n0 2 2\n1 -1 2\n",
        explanation: Text(
            "Both groups have four blocks and share the rainbow, so colour 2 wins on its lower \
             anchor and scores 16. The three 1s then come together and score 9, which makes 25.",
            "두 그룹 모두 블록이 4개이고 무지개 블록을 함께 쓰므로, 기준 블록이 더 아래인 2번 색이 \
             16점을 얻습니다. 이어서 1번 색 블록 3개가 모여 9점을 얻으므로 답은 25입니다.",
        ),
    },
    Sample {
        input: "2 2\n1 2\n-1 1\n",
        explanation: Text(
            "The two 1s touch only at a corner, so there is no group and the answer is 0.",
            "1번 색 블록 두 개는 꼭짓점만 맞닿아 있어 그룹이 없으므로 답은 0입니다.",
        ),
    },
];
