//! What a log of harmony can show, and which part of a rotation a wrong picture points at.

use crate::grid::{EMPTY, Grid, Pos};
use crate::i18n::Text;
use crate::puzzles::boards::{
    Boards, CellRules, FaultLocation, NextBoards, Phase, cells_apart, values_apart,
};

pub const BOARDS: Boards = Boards {
    phases: &[
        Phase {
            name: "picture",
            step: Text("how you rotate the picture", "그림을 회전하는 부분"),
            captions: &[],
            is_labelling: false,
        },
        Phase {
            name: "labels",
            step: Text(
                "how you find and number the groups",
                "그룹을 찾아 번호를 매기는 부분",
            ),
            captions: &[],
            is_labelling: true,
        },
    ],
    cells: Some(CellRules {
        marked: None,
        is_attempt,
        is_unfinished,
        locate_fault,
    }),
};

const CROSS: usize = 4;

/// A rotation leaves the centre alone, and a wrong one still keeps most of the numbers.
fn is_attempt(NextBoards { last, .. }: &NextBoards, logged: &Grid) -> bool {
    let centre = (logged.rows() / 2, logged.cols() / 2);
    logged[centre] == last[centre] && 3 * values_apart(logged, last) <= logged.cells().len()
}

/// Each part is done, untouched or still blank. Some programs turn the whole picture to get the cross.
fn is_unfinished(_: usize, before: &Grid, after: &Grid, logged: &Grid) -> bool {
    let (blank, whole) = (before.map(|_| EMPTY), before.turned_counter_clockwise());
    let states = [after, before, &blank, &whole].map(|state| parts_alike(logged, state));
    *logged != blank && (0..=CROSS).all(|part| states.iter().any(|state| state[part]))
}

fn locate_fault(NextBoards { last, next }: &NextBoards, logged: &Grid) -> Option<FaultLocation> {
    // The first picture is the input, which many programs do not print.
    let (shown, right) = next.iter().enumerate().find_map(|(place, next)| {
        let right = next.board.filter(|_| next.penalty.is_some())?;
        (right != *last || next.step > 1 || cells_apart(logged, right) == 1)
            .then_some((place, right))
    })?;
    let (alike, untouched) = (parts_alike(logged, right), parts_alike(logged, last));
    let remark = match (
        alike[CROSS],
        (0..CROSS).all(|square| alike[square] || untouched[square]),
    ) {
        _ if next[shown].step == 1 => {
            Text("It is not the input as given.", "주어진 입력과 다릅니다.")
        }
        (true, _) => Text(
            "The cross is right, and the squares are not.",
            "십자는 맞고 정사각형이 틀립니다.",
        ),
        (false, true) => Text("The cross is wrong.", "십자가 틀립니다."),
        (false, false) => Text(
            "Both the cross and the squares differ.",
            "십자와 정사각형이 모두 다릅니다.",
        ),
    };
    Some(FaultLocation {
        shown,
        suspects: vec![shown],
        action: None,
        remark: Some(remark),
    })
}

/// For the four squares, and then the cross.
fn parts_alike(a: &Grid, b: &Grid) -> [bool; 5] {
    let (half, mut alike) = (a.rows() / 2, [true; 5]);
    let part = |pos: Pos| match (pos.row(), pos.col()) {
        (row, col) if row == half || col == half => CROSS,
        (row, col) => 2 * usize::from(row > half) + usize::from(col > half),
    };
    a.positions()
        .filter(|&pos| a[pos] != b[pos])
        .for_each(|pos| alike[part(pos)] = false);
    alike
}
