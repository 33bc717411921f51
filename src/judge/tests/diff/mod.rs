//! Tests of `diff`, and the helpers with which they print debug logs.
//!
//! A test plays a game by the right rules or by a mistake, prints its boards in one of the
//! [`STYLES`] that learners use, and checks what `diff` says about that log.

mod corpus;
mod examples;
mod hard_logs;
mod printer;

use crate::error::Result;
use crate::grid::{EMPTY, Grid};
use crate::i18n::Lang;
use crate::input::Input;
use crate::judge::diff::{Diff, DiffRequest};
use crate::puzzles::boards::Board;
use crate::puzzles::test_support::puzzle;
use crate::puzzles::{Puzzle, Rulebook};
use crate::work::Cancel;

pub type PrintStyle = fn(&Grid<i32>) -> String;

pub fn rows(board: &Grid<i32>, mark: &str, separator: &str, width: usize) -> Vec<String> {
    let cell = |&cell: &i32| {
        format!(
            "{:>width$}",
            if cell == i32::from(EMPTY) {
                mark.into()
            } else {
                cell.to_string()
            }
        )
    };
    board
        .iter_rows()
        .map(|row| row.iter().map(cell).collect::<Vec<_>>().join(separator))
        .collect()
}

/// Prints a board in the plainest style: numbers with spaces between them, and then a blank line.
pub fn print_plainly(board: &Grid<i32>) -> String {
    rows(board, "-2", " ", 0).join("\n") + "\n\n"
}

/// The ways in which learners print a board, each with its name.
pub const STYLES: [(&str, PrintStyle); 22] = [
    ("plain", print_plainly),
    ("no gaps", |board| {
        rows(board, "9", " ", 0).join("\n") + "\n"
    }),
    ("captions", |board| {
        format!(
            "after step 3 of the game\n{}\nscore = 12\n",
            rows(board, ".", " ", 3).join("\r\n")
        )
    }),
    ("Korean captions", |board| {
        format!(
            "=== 중력 후 ===\n{}\n------\n",
            rows(board, "X", "\t", 0).join("\n")
        )
    }),
    ("a caption as wide as a row", |board| {
        format!(
            "{}1\n{}\n",
            "step ".repeat(board.cols() - 1),
            rows(board, "_", " ", 0).join("\n")
        )
    }),
    ("a tuple as wide as a row", |board| {
        format!(
            "\n{}\n{}\n",
            "1 ".repeat(board.cols()),
            rows(board, "-9", " ", 0).join("\n")
        )
    }),
    ("double spaced", |board| {
        rows(board, "9", " ", 0).join("\n\n") + "\n\n"
    }),
    ("Python rows", |board| {
        format!("[{}]\n\n", rows(board, "None", ", ", 0).join("]\n["))
    }),
    ("Python strings", |board| {
        format!("[{}]\n\n", rows(board, "' '", ", ", 0).join("]\n["))
    }),
    ("pprint", |board| {
        format!("[[{}]]\n", rows(board, "''", ", ", 0).join("],\n ["))
    }),
    ("deepToString", |board| {
        format!(
            "[debug] map = [[{}]]\n",
            rows(board, "null", ", ", 0).join("], [")
        )
    }),
    ("tuples", |board| {
        format!("({})\n", rows(board, "-2", ", ", 0).join(")\n("))
    }),
    ("a labelled list as wide as a row", |board| {
        format!(
            "sizes {:?}\n[{}]\n",
            vec![1; board.cols()],
            rows(board, "9", ", ", 0).join("]\n[")
        )
    }),
    ("numpy", |board| {
        format!("[[{}]]\n", rows(board, "-2", " ", 2).join("]\n ["))
    }),
    ("a mark for black", |board| {
        rows(board, "_", " ", 0).join("\n").replace("-1", "#") + "\n--\n"
    }),
    ("marks for all", |board| {
        let mark = |cell: i32| if cell == -1 { 8 } else { cell };
        rows(&board.map(mark), "·", " ", 2).join(" \n") + " \n\n"
    }),
    ("a border", |board| {
        rows(&bordered(board, (1, 1), -1), "-2", " ", 3).join("\n") + "\n\n"
    }),
    ("counted from 1", |board| {
        format!(
            "[{}]\n",
            rows(&bordered(board, (1, 0), 0), "-9", ", ", 0).join("]\n[")
        )
    }),
    ("numbered rows", |board| {
        (0..)
            .zip(rows(board, ".", " ", 0))
            .map(|(row, cells)| format!("{row}: {cells}\n"))
            .collect()
    }),
    ("spaces for empty cells", |board| {
        rows(board, " ", "", 3).join("\n") + "\n\n"
    }),
    ("unpadded spaces for empty cells", |board| {
        rows(board, " ", " ", 0).join(" \n") + " \n\n"
    }),
    ("printf", |board| {
        rows(board, "-2", "", 3).join("\n") + "\n\n"
    }),
];

fn bordered(board: &Grid<i32>, (before, after): (usize, usize), wall: i32) -> Grid<i32> {
    Grid::from_fn(
        before + board.rows() + after,
        before + board.cols() + after,
        |row, col| {
            let place = (row.wrapping_sub(before), col.wrapping_sub(before));
            if place.0 < board.rows() && place.1 < board.cols() {
                board[place]
            } else {
                wall
            }
        },
    )
}

fn boards(rules: &dyn Rulebook, input: &Input) -> Vec<Grid<i32>> {
    let mut boards = Vec::new();
    let numbers = |board| match board {
        Board::Cells(cells) => cells.map(i32::from),
        Board::Labels(labels) => labels.map(|label| label as i32),
    };
    rules
        .boards(&input.grid, &Cancel::default(), &mut |board| {
            boards.push(numbers(board))
        })
        .unwrap();
    boards
}

fn try_diff(
    puzzle: &'static Puzzle,
    input: &Input,
    log: String,
    phases: Option<Vec<usize>>,
) -> Result<Diff> {
    DiffRequest {
        input: input.clone(),
        warnings: Vec::new(),
        log,
        phases,
    }
    .compare(puzzle, Lang::En, &Cancel::default())
}

/// Compares a log with the game of an input, both given as text.
fn diff_of(id: &str, input: &str, log: &str) -> Diff {
    try_diff(puzzle(id), &puzzle(id).built_in(input), log.into(), None).unwrap()
}

fn warnings(diff: &Diff) -> Vec<&str> {
    diff.warnings.iter().map(|warning| warning.code).collect()
}

/// The round and the phase of the first difference.
fn place(diff: &Diff) -> Option<(usize, &'static str)> {
    diff.first_difference
        .as_ref()
        .map(|difference| (difference.round, difference.phase))
}

/// The round and the phase of the board with this index among those that `boards` returns.
fn place_of(puzzle: &Puzzle, index: usize) -> (usize, &'static str) {
    let phases = puzzle.boards.phases;
    (index / phases.len() + 1, phases[index % phases.len()].name)
}
