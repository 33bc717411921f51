//! The known mistakes of 16932: the ways in which learners misread its rules.
//!
//! Each one is the literal rules with a rule replaced. A diagnosis names a mistake when it gives
//! the same scores as a learner's program. The functions for the wrong rules come first, and
//! [`MISTAKES`] at the end lists every mistake with its words.

use std::cmp::Reverse;

use super::rules::{LITERAL, Rules, Shape, distinct};
use crate::grid::{RIGHT_AND_DOWN, Regions, SIDES_AND_CORNERS};
use crate::i18n::Text;
use crate::puzzles::Mistake;

/// Measures shapes as a search does that marks a cell only when it leaves the queue. It counts the
/// first cell, and one more for each side between two cells of the shape.
fn count_inner_sides(shapes: &mut Regions) {
    let labels = &shapes.labels;
    shapes.sizes.fill(1);
    for pos in labels.positions().filter(|&pos| labels[pos] != 0) {
        let inner = labels
            .neighbours(pos, RIGHT_AND_DOWN)
            .filter(|&other| labels[other] != 0);
        shapes.sizes[labels[pos] as usize - 1] += inner.count() as u32;
    }
}

/// Keeps one shape of each size, as a program does that tells shapes apart by their sizes.
fn distinct_sizes(shapes: &mut Vec<Shape>) {
    shapes.sort_unstable_by_key(|shape| shape.size);
    shapes.dedup_by_key(|shape| shape.size);
}

/// Keeps only the `COUNT` largest shapes.
pub fn largest<const COUNT: usize>(shapes: &mut Vec<Shape>) {
    distinct(shapes);
    shapes.sort_unstable_by_key(|shape| Reverse(shape.size));
    shapes.truncate(COUNT);
}

/// Every known mistake of 16932.
pub const MISTAKES: &[Mistake] = &[
    Mistake {
        id: "shape-added-twice",
        title: Text(
            "A shape is added once for each side it touches",
            "같은 모양을 맞닿은 변마다 더함",
        ),
        hint: Text(
            "Reread what a shape is: one shape can wrap round a 0 and touch it on several sides, \
             and it is still one shape. Give shapes ids, and add each id once.",
            "모양의 정의를 다시 읽어 보세요. 한 모양이 0을 감싸 여러 변에서 맞닿아도 여전히 한 \
             모양입니다. 모양마다 번호를 붙이고 같은 번호는 한 번만 더하세요.",
        ),
        counterexample: "2 2\n0 1\n1 1\n",
        rules: &Rules {
            join: |_| (),
            ..LITERAL
        },
    },
    Mistake {
        id: "counted-when-queued",
        title: Text(
            "A cell is counted each time it is queued",
            "큐에 넣을 때마다 칸을 셈",
        ),
        hint: Text(
            "Reread what a size is: the number of cells, each once. A cell that is marked only \
             when it leaves the queue can enter from two neighbours, so mark it as it enters.",
            "크기의 정의를 다시 읽어 보세요. 각 칸을 한 번씩 센 값입니다. 큐에서 꺼낼 때 방문 \
             표시를 하면 같은 칸이 두 이웃에게서 들어올 수 있으니, 넣을 때 표시하세요.",
        ),
        counterexample: "3 2\n0 0\n1 1\n1 1\n",
        rules: &Rules {
            measure: count_inner_sides,
            ..LITERAL
        },
    },
    Mistake {
        id: "flip-counted-twice",
        title: Text("The changed cell counts as two", "바꾼 칸을 두 번 셈"),
        hint: Text(
            "Reread what changes: one cell, which adds exactly 1. Check that the sum does not both \
             start at 1 and have 1 added at the end.",
            "무엇이 바뀌는지 다시 읽어 보세요. 한 칸만 바뀌므로 정확히 1이 늘어납니다. 합을 1에서 \
             시작하고 끝에서 또 1을 더하지 않는지 확인하세요.",
        ),
        counterexample: "2 2\n0 0\n0 1\n",
        rules: &Rules {
            flip_size: 2,
            ..LITERAL
        },
    },
    Mistake {
        id: "no-flip",
        title: Text("No cell is changed", "아무 칸도 바꾸지 않음"),
        hint: Text(
            "Reread the question: it asks for the largest shape after one 0 becomes 1, which is \
             always more than the largest shape before.",
            "문제를 다시 읽어 보세요. 0 하나를 1로 바꾼 뒤의 가장 큰 모양을 묻고 있으며, 이는 \
             바꾸기 전의 가장 큰 모양보다 항상 큽니다.",
        ),
        counterexample: "2 2\n0 1\n0 0\n",
        rules: &Rules {
            join: Vec::clear,
            flip_size: 0,
            ..LITERAL
        },
    },
    Mistake {
        id: "same-size-merged",
        title: Text(
            "Shapes of equal size are taken for one",
            "크기가 같은 모양을 하나로 봄",
        ),
        hint: Text(
            "Reread what a shape is: two separate shapes can have the same size, and the changed \
             cell joins both. Tell neighbours apart by id, not by size.",
            "모양의 정의를 다시 읽어 보세요. 떨어진 두 모양의 크기가 같을 수 있고, 바꾼 칸은 둘 다 \
             잇습니다. 이웃한 모양은 크기가 아니라 번호로 구별하세요.",
        ),
        counterexample: "2 2\n0 1\n1 0\n",
        rules: &Rules {
            join: distinct_sizes,
            ..LITERAL
        },
    },
    Mistake {
        id: "joins-two-at-most",
        title: Text("At most two shapes are joined", "모양을 두 개까지만 이음"),
        hint: Text(
            "Reread what is adjacent: a cell has four sides, so changing it can join up to four \
             shapes at once.",
            "인접의 정의를 다시 읽어 보세요. 칸에는 변이 네 개 있으므로 한 번에 모양을 네 개까지 \
             이을 수 있습니다.",
        ),
        counterexample: "3 2\n0 1\n1 0\n0 1\n",
        rules: &Rules {
            join: largest::<2>,
            ..LITERAL
        },
    },
    Mistake {
        id: "diagonals-connect",
        title: Text(
            "Cells that share a corner are connected",
            "대각선 칸도 이어진 것으로 봄",
        ),
        hint: Text(
            "Reread what is adjacent: only cells that share a side. Use four directions, not \
             eight.",
            "인접의 정의를 다시 읽어 보세요. 변을 맞댄 칸만 인접합니다. 여덟 방향이 아니라 네 \
             방향을 쓰세요.",
        ),
        counterexample: "3 2\n1 0\n0 0\n0 1\n",
        rules: &Rules {
            adjacent: SIDES_AND_CORNERS,
            ..LITERAL
        },
    },
];
