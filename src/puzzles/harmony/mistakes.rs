//! The known mistakes of harmony: the ways in which learners misread its rules.
//!
//! Each one is the literal rules with one rule replaced. A diagnosis names a mistake when it gives
//! the same scores as a learner's program. The functions for the wrong rules come first, and
//! [`MISTAKES`] at the end lists every mistake with its words.

use super::rules::{Group, LITERAL, Rules, groups, points};
use crate::grid::{Grid, Regions};
use crate::i18n::Text;
use crate::puzzles::Mistake;

/// The side of the original problem's samples, which learners sometimes write in place of n.
const SAMPLE_SIDE: usize = 5;

/// Turns a square clockwise, but leaves 0 in its centre cell if it has one.
fn turn_without_centre(square: &Grid) -> Grid {
    let side = square.rows();
    let mut turned = square.turned_clockwise();
    if side % 2 == 1 {
        turned[(side / 2, side / 2)] = 0;
    }
    turned
}

/// Moves the cells on a square's border clockwise by one cell, and leaves the inner cells alone.
fn shift_border(square: &Grid) -> Grid {
    let last = square.rows() - 1;
    Grid::from_fn(square.rows(), square.cols(), |row, col| {
        let source = if row == 0 && col > 0 {
            (row, col - 1)
        } else if col == last && row > 0 {
            (row - 1, col)
        } else if row == last && col < last {
            (row, col + 1)
        } else if col == 0 && row < last {
            (row + 1, col)
        } else {
            (row, col)
        };
        square[source]
    })
}

/// Finds only the groups that have a cell in the top left 5×5. Any other group gets the value 0, so
/// its pairs score nothing.
fn groups_in_top_left(picture: &Grid, regions: &Regions) -> Vec<Group> {
    let top_rows = regions.labels.iter_rows().take(SAMPLE_SIDE);
    let found: Vec<u32> = top_rows
        .flat_map(|row| row.iter().take(SAMPLE_SIDE))
        .copied()
        .collect();
    let mut groups = groups(picture, regions);
    for group in &mut groups {
        if !found.contains(&group.id) {
            group.value = 0;
        }
    }
    groups
}

/// Takes as a group's size the number of cells with its value in the whole picture.
fn groups_sized_by_value(picture: &Grid, regions: &Regions) -> Vec<Group> {
    let mut cells_with_value = [0; i8::MAX as usize + 1];
    for &value in picture.cells() {
        cells_with_value[value as usize] += 1;
    }
    let mut groups = groups(picture, regions);
    for group in &mut groups {
        group.size = cells_with_value[group.value as usize];
    }
    groups
}

/// Every known mistake of harmony.
pub const MISTAKES: &[Mistake] = &[
    Mistake {
        id: "square-centre-lost",
        title: Text(
            "A square's centre is lost in the rotation",
            "회전할 때 정사각형의 가운데 칸이 사라짐",
        ),
        hint: Text(
            "Reread the rotation: every cell of a square takes part. When n is 3, 7, 11 and so on, \
             a square has a centre cell, and turning ring by ring into a new array leaves it 0.",
            "회전 규칙을 다시 읽어 보세요. 정사각형의 모든 칸이 회전에 포함됩니다. n이 3, 7, 11 \
             등이면 정사각형에 가운데 칸이 생기는데, 테두리를 한 겹씩 새 배열로 옮기면 이 칸이 \
             0으로 남습니다.",
        ),
        counterexample: "3\n1 1 1\n1 1 2\n1 1 1\n",
        rules: &Rules {
            turn_square: turn_without_centre,
            ..LITERAL
        },
    },
    Mistake {
        id: "ring-shifted-once",
        title: Text(
            "A square's border shifts by one cell",
            "정사각형의 테두리를 한 칸만 밂",
        ),
        hint: Text(
            "Reread the rotation: a square turns by 90° as a whole. Shifting its border by one \
             cell gives the same result only for the 2×2 squares of n = 5.",
            "회전 규칙을 다시 읽어 보세요. 정사각형은 통째로 90도 돕니다. 테두리를 한 칸 미는 것은 \
             n = 5의 2×2 정사각형에서만 우연히 같습니다.",
        ),
        counterexample: "7\n\
                         1 1 1 1 1 1 1\n\
                         1 1 1 1 1 1 1\n\
                         1 1 1 1 1 1 1\n\
                         1 1 1 1 1 1 1\n\
                         1 1 1 1 1 1 1\n\
                         1 1 1 1 1 1 1\n\
                         1 1 1 1 2 1 1\n",
        rules: &Rules {
            turn_square: shift_border,
            ..LITERAL
        },
    },
    Mistake {
        id: "scans-5x5-only",
        title: Text(
            "Only the top-left 5×5 is searched for groups",
            "왼쪽 위 5×5에서만 그룹을 찾음",
        ),
        hint: Text(
            "Reread the limits: n goes up to 29, though the contest's samples have n = 5. Look for a 5 or a \
             2 in your loops that should come from n.",
            "입력 범위를 다시 읽어 보세요. 대회 예제는 둘 다 n = 5지만 n은 29까지입니다. 반복문에 n \
             대신 5나 2를 적은 곳이 없는지 찾아보세요.",
        ),
        counterexample: "7\n\
                         1 1 1 1 1 1 1\n\
                         1 1 1 1 1 1 1\n\
                         1 1 1 1 1 1 1\n\
                         1 1 1 1 1 1 1\n\
                         1 1 1 1 1 1 1\n\
                         1 1 1 1 1 1 1\n\
                         1 1 1 1 1 2 1\n",
        rules: &Rules {
            groups: groups_in_top_left,
            ..LITERAL
        },
    },
    Mistake {
        id: "three-pictures",
        title: Text("Three pictures are summed", "그림 세 장만 더함"),
        hint: Text(
            "Reread what is summed: three rotations make four pictures, counting the first. Score \
             once more after the last rotation.",
            "무엇을 더하는지 다시 읽어 보세요. 세 번 회전하면 처음 것을 포함해 그림이 네 장입니다. \
             마지막 회전 뒤에도 점수를 구해야 합니다.",
        ),
        counterexample: "3\n1 1 1\n1 1 1\n2 1 1\n",
        rules: &Rules {
            pictures: 3,
            ..LITERAL
        },
    },
    Mistake {
        id: "cross-clockwise",
        title: Text("The cross turns clockwise", "십자를 시계 방향으로 돌림"),
        hint: Text(
            "Reread the rotation: the cross turns counter-clockwise, so its right arm becomes its \
             top arm. Only the squares turn clockwise.",
            "회전 규칙을 다시 읽어 보세요. 십자는 반시계 방향으로 돌아 오른쪽 팔이 위쪽 팔이 \
             됩니다. 시계 방향으로 도는 것은 정사각형뿐입니다.",
        ),
        counterexample: "5\n1 1 1 1 1\n1 1 1 1 1\n1 1 1 1 1\n1 1 1 1 1\n2 1 2 1 1\n",
        rules: &Rules {
            turn_cross: Grid::turned_clockwise,
            ..LITERAL
        },
    },
    Mistake {
        id: "sides-counted-twice",
        title: Text("Each shared side is counted twice", "맞닿은 변을 두 번 셈"),
        hint: Text(
            "Reread how a picture scores: each pair of groups counts once. Looking in four \
             directions from every cell meets each side from both of its cells.",
            "그림의 점수 규칙을 다시 읽어 보세요. 그룹 쌍은 한 번씩만 셉니다. 모든 칸에서 네 \
             방향을 보면 같은 변을 양쪽에서 한 번씩 만나게 됩니다.",
        ),
        counterexample: "3\n1 1 1\n1 1 2\n1 1 1\n",
        rules: &Rules {
            points: |a, b, sides| points(a, b, 2 * sides),
            ..LITERAL
        },
    },
    Mistake {
        id: "squares-counter-clockwise",
        title: Text(
            "The squares turn counter-clockwise",
            "정사각형을 반시계 방향으로 돌림",
        ),
        hint: Text(
            "Reread the rotation: each square turns clockwise, so its left column becomes its top \
             row. Only the cross turns counter-clockwise.",
            "회전 규칙을 다시 읽어 보세요. 정사각형은 시계 방향으로 돌아 맨 왼쪽 열이 맨 위 행이 \
             됩니다. 반시계 방향으로 도는 것은 십자뿐입니다.",
        ),
        counterexample: "5\n1 1 1 1 1\n1 1 1 1 1\n1 1 1 1 1\n1 1 1 1 2\n1 2 2 2 1\n",
        rules: &Rules {
            turn_square: Grid::turned_counter_clockwise,
            ..LITERAL
        },
    },
    Mistake {
        id: "one-side-per-pair",
        title: Text(
            "Touching groups count one side",
            "맞닿은 그룹의 변을 하나로만 셈",
        ),
        hint: Text(
            "Reread how a pair scores: the last factor is how many sides the two groups share, not \
             whether they touch.",
            "그룹 쌍의 점수 규칙을 다시 읽어 보세요. 마지막에 곱하는 값은 맞닿았는지 여부가 아니라 \
             맞닿은 변의 개수입니다.",
        ),
        counterexample: "3\n1 1 1\n1 1 1\n1 1 2\n",
        rules: &Rules {
            points: |a, b, _| points(a, b, 1),
            ..LITERAL
        },
    },
    Mistake {
        id: "groups-by-value",
        title: Text(
            "Cells with one number count as one group",
            "같은 수의 칸을 모두 한 그룹으로 셈",
        ),
        hint: Text(
            "Reread what a group is: its cells are connected. Two patches with the same number are \
             two groups, each with its own size.",
            "그룹의 정의를 다시 읽어 보세요. 그룹의 칸들은 이어져 있어야 합니다. 수가 같아도 \
             떨어져 있으면 크기가 따로인 두 그룹입니다.",
        ),
        counterexample: "3\n1 1 1\n1 2 1\n1 1 2\n",
        rules: &Rules {
            groups: groups_sized_by_value,
            ..LITERAL
        },
    },
];
