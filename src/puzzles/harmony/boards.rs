//! Tells `diff` what a log of harmony can show, and which part of a rotation a wrong picture points
//! at.
//!
//! A rotation moves five parts separately: the cross and the four squares. So pictures are compared
//! part by part. `diff` checks the tables of labels by itself.

use super::rules::square_corners;
use crate::grid::{EMPTY, Grid};
use crate::i18n::Text;
use crate::puzzles::Step;
use crate::puzzles::boards::{
    Boards, CellRules, FaultLocation, NextBoard, NextBoards, Phase, cells_apart, values_apart,
};

/// A grid can be meant as a picture if at most one in this many of its cells has a wrong value.
const MIN_CELLS_PER_WRONG_VALUE: usize = 3;
/// The step of a game that shows the first picture, which is the input itself.
const FIRST_PICTURE: usize = 1;

/// What `diff` knows about the boards of harmony.
pub const BOARDS: Boards = Boards {
    phases: PHASES,
    last_step: Step::Scoring.name(),
    cells: Some(CellRules {
        marked: None,
        has_empty_cells: false,
        is_attempt,
        is_unfinished,
        locate_fault,
    }),
};

/// Whether a grid is meant as a picture. A rotation leaves the centre alone, and even a wrong one
/// keeps most of the numbers.
fn is_attempt(upcoming: &NextBoards, logged: &Grid) -> bool {
    let centre = (logged.rows() / 2, logged.cols() / 2);
    let max_wrong_values = logged.cells().len() / MIN_CELLS_PER_WRONG_VALUE;
    logged[centre] == upcoming.last[centre]
        && values_apart(logged, upcoming.last) <= max_wrong_values
}

/// Whether a right program may hold the logged grid during a rotation. Each part must be finished,
/// untouched, still blank, or turned with the whole picture, as some programs do to get the cross.
fn is_unfinished(_phase: usize, before: &Grid, after: &Grid, logged: &Grid) -> bool {
    let blank = before.map(|_| EMPTY);
    if *logged == blank {
        return false;
    }
    let turned_whole = before.turned_counter_clockwise();
    let states = [after, before, &blank, &turned_whole];
    cross_matches_any(logged, &states) && each_square_matches_any(logged, &states)
}

/// Finds the picture that `logged` is meant to be, and says which of its parts are wrong.
fn locate_fault(upcoming: &NextBoards, logged: &Grid) -> Option<FaultLocation> {
    let can_be_meant = |next: &NextBoard| {
        let Some(right) = next.board else {
            return false;
        };
        // Many programs do not print the input. So a grid is taken for the first picture only if it
        // differs from that picture in a single cell.
        let is_input = next.step <= FIRST_PICTURE && right == upcoming.last;
        next.penalty.is_some() && (!is_input || cells_apart(logged, right) == 1)
    };
    let shown = upcoming.next.iter().position(can_be_meant)?;
    let next = &upcoming.next[shown];
    let right = next.board?;

    let remark = if next.step == FIRST_PICTURE {
        NOT_THE_INPUT
    } else if cross_matches_any(logged, &[right]) {
        WRONG_SQUARES
    } else if each_square_matches_any(logged, &[right, upcoming.last]) {
        // A square that is untouched may only be waiting for its turn.
        WRONG_CROSS
    } else {
        WRONG_CROSS_AND_SQUARES
    };
    Some(FaultLocation {
        shown,
        suspects: vec![shown],
        action: None,
        remark: Some(remark),
    })
}

/// Whether the cross of `logged` equals the cross of one of the pictures.
fn cross_matches_any(logged: &Grid, pictures: &[&Grid]) -> bool {
    let middle = logged.rows() / 2;
    pictures.iter().any(|picture| {
        let mut cross = (0..logged.rows()).flat_map(|along| [(middle, along), (along, middle)]);
        cross.all(|cell| logged[cell] == picture[cell])
    })
}

/// Whether each square of `logged` equals the same square of one of the pictures. Different squares
/// may match different pictures.
fn each_square_matches_any(logged: &Grid, pictures: &[&Grid]) -> bool {
    let side = logged.rows() / 2;
    square_corners(side).into_iter().all(|(top, left)| {
        let matches = |picture: &Grid| {
            let row_matches =
                |row| (left..left + side).all(|col| logged[(row, col)] == picture[(row, col)]);
            (top..top + side).all(row_matches)
        };
        pictures.iter().copied().any(matches)
    })
}

/// The phases of a round, in order.
const PHASES: &[Phase] = &[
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
];

// The remarks that `locate_fault` can make about a wrong picture.
const NOT_THE_INPUT: Text = Text("It is not the input as given.", "주어진 입력과 다릅니다.");
const WRONG_SQUARES: Text = Text(
    "The cross is right, and the squares are not.",
    "십자는 맞고 정사각형이 틀립니다.",
);
const WRONG_CROSS: Text = Text("The cross is wrong.", "십자가 틀립니다.");
const WRONG_CROSS_AND_SQUARES: Text = Text(
    "Both the cross and the squares differ.",
    "십자와 정사각형이 모두 다릅니다.",
);
