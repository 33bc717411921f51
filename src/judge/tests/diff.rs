use crate::cancel::Cancel;
use crate::error::{Code, Result};
use crate::grid::{EMPTY, Grid, Pos};
use crate::input::Input;
use crate::judge::diff::{Diff, DiffRequest};
use crate::lang::Lang;
use crate::puzzles::{PUZZLES, Puzzle, Rulebook};
use crate::testing::puzzle;

type Style = fn(&Grid<i32>) -> String;

fn rows(board: &Grid<i32>, mark: &str, separator: &str, width: usize) -> Vec<String> {
    let cell = |&cell: &i32| {
        format!("{:>width$}", if cell == i32::from(EMPTY) { mark.into() } else { cell.to_string() })
    };
    board.iter_rows().map(|row| row.iter().map(cell).collect::<Vec<_>>().join(separator)).collect()
}

const STYLES: [(&str, Style); 14] = [
    ("plain", |board| rows(board, "-2", " ", 0).join("\n") + "\n\n"),
    ("no gaps", |board| rows(board, "9", " ", 0).join("\n") + "\n"),
    ("captions", |board| {
        format!("after step 3 of the game\n{}\nscore = 12\n", rows(board, ".", " ", 3).join("\r\n"))
    }),
    ("Korean captions", |board| {
        format!("=== 중력 후 ===\n{}\n------\n", rows(board, "X", "\t", 0).join("\n"))
    }),
    ("a caption as wide as a row", |board| {
        format!("{}1\n{}\n", "step ".repeat(board.cols() - 1), rows(board, "_", " ", 0).join("\n"))
    }),
    ("a tuple as wide as a row", |board| {
        format!("\n{}\n{}\n", "1 ".repeat(board.cols()), rows(board, "-9", " ", 0).join("\n"))
    }),
    ("double spaced", |board| rows(board, "9", " ", 0).join("\n\n") + "\n\n"),
    ("Python rows", |board| format!("[{}]\n\n", rows(board, "None", ", ", 0).join("]\n["))),
    ("Python strings", |board| format!("[{}]\n\n", rows(board, "' '", ", ", 0).join("]\n["))),
    ("pprint", |board| format!("[[{}]]\n", rows(board, "''", ", ", 0).join("],\n ["))),
    ("deepToString", |board| format!("[debug] map = [[{}]]\n", rows(board, "null", ", ", 0).join("], ["))),
    ("tuples", |board| format!("({})\n", rows(board, "-2", ", ", 0).join(")\n("))),
    ("a labelled list as wide as a row", |board| {
        format!("sizes {:?}\n[{}]\n", vec![1; board.cols()], rows(board, "9", ", ", 0).join("]\n["))
    }),
    ("numpy", |board| format!("[[{}]]\n", rows(board, "-2", " ", 2).join("]\n ["))),
];

fn boards(rules: &dyn Rulebook, input: &Input) -> Vec<Grid<i32>> {
    let mut boards = Vec::new();
    rules.boards(&input.grid, &Cancel::default(), &mut |board| boards.push(board)).unwrap();
    boards
}

fn try_diff(puzzle: &Puzzle, input: &Input, log: String, phases: Option<Vec<usize>>) -> Result<Diff> {
    DiffRequest { input: input.clone(), warnings: Vec::new(), log, phases }.compare(
        puzzle,
        Lang::En,
        &Cancel::default(),
    )
}

fn diff<'a>(
    puzzle: &Puzzle,
    input: &Input,
    boards: impl IntoIterator<Item = &'a Grid<i32>>,
    style: Style,
) -> Diff {
    try_diff(puzzle, input, boards.into_iter().map(style).collect(), None).unwrap()
}

fn place(diff: &Diff) -> Option<(usize, &'static str)> {
    diff.first_difference.as_ref().map(|difference| (difference.round, difference.phase))
}

fn example(id: &str) -> (&'static Puzzle, Input, Vec<Grid<i32>>) {
    let input = puzzle(id).built_in(puzzle(id).example);
    let right = boards(puzzle(id).literal, &input);
    (puzzle(id), input, right)
}

#[test]
fn a_wrong_cell_is_found_in_every_phase_and_print_style() {
    for id in PUZZLES.iter().map(|puzzle| puzzle.id) {
        let (puzzle, input, right) = example(id);
        let phases = puzzle.boards.phases;
        let cell = Pos::new(1.min(input.grid.rows() - 1), 2.min(input.grid.cols() - 1));
        for (name, style) in STYLES {
            let clean = diff(puzzle, &input, &right, style);
            assert_eq!((clean.boards_read, place(&clean)), (right.len(), None), "{id}, {name}");
            for step in 0..right.len() {
                let mut logged = right.clone();
                logged[step][cell] = if right[step][cell] == 1 { 2 } else { 1 };
                let found = diff(puzzle, &input, &logged, style);
                assert_eq!(
                    place(&found),
                    Some((step / phases.len() + 1, phases[step % phases.len()])),
                    "{id}, {name}"
                );
                assert_eq!(found.first_difference.unwrap().cells, [cell], "{id}, {name}");
            }
        }
    }
}

#[test]
fn any_choice_of_phases_is_worked_out_with_or_without_the_initial_board() {
    let (puzzle, input, right) = example("21609");
    let initial = input.grid.map(i32::from);
    for (mask, with_initial) in (1..16).flat_map(|mask| [(mask, false), (mask, true)]) {
        let steps: Vec<usize> = (0..right.len()).filter(|step| mask >> (step % 4) & 1 == 1).collect();
        let log = |boards: &[Grid<i32>]| {
            diff(
                puzzle,
                &input,
                with_initial.then_some(&initial).into_iter().chain(steps.iter().map(|&step| &boards[step])),
                STYLES[0].1,
            )
        };
        assert_eq!(place(&log(&right)), None, "phases {mask:04b}");
        for &step in &steps {
            let mut wrong = right.clone();
            wrong[step][(4, 0)] = 2 + i32::from(right[step][(4, 0)] == 2);
            assert_eq!(
                place(&log(&wrong)),
                Some((step / 4 + 1, puzzle.boards.phases[step % 4])),
                "phases {mask:04b}"
            );
        }
    }
}

#[test]
fn a_listed_mistake_is_placed_at_its_first_wrong_board_and_named() {
    for puzzle in PUZZLES {
        let phases = puzzle.boards.phases;
        for mistake in puzzle.mistakes {
            let input = puzzle.built_in(mistake.counterexample);
            let (right, wrong) = (boards(puzzle.literal, &input), boards(mistake.rules, &input));
            let step = (0..right.len().max(wrong.len())).find(|&step| right.get(step) != wrong.get(step));
            for (name, style) in STYLES {
                let found = diff(puzzle, &input, &wrong, style);
                // On a board of one cell, a stray number is a board too.
                if input.grid.cells().len() > 1 || name == "plain" {
                    assert_eq!(
                        place(&found),
                        step.map(|step| (step / phases.len() + 1, phases[step % phases.len()])),
                        "{}, {name}",
                        mistake.id
                    );
                    assert_eq!(
                        found.diagnosis.iter().any(|found| found.mistake == mistake.id),
                        step.is_some(),
                        "{}, {name}",
                        mistake.id
                    );
                }
            }
        }
    }
}

#[test]
fn an_unlisted_wrong_turn_is_placed_in_the_first_round() {
    let (puzzle, input, right) = example("21609");
    let logged: Vec<_> = right
        .iter()
        .enumerate()
        .map(|(step, board)| if step < 2 { board.clone() } else { board.transposed() })
        .collect();
    let found = diff(puzzle, &input, &logged, STYLES[0].1);
    assert_eq!((found.first_difference.unwrap().round, found.phases.len(), found.diagnosis.len()), (1, 4, 0));
}

#[test]
fn a_lone_wrong_board_is_placed_by_its_look_or_its_caption() {
    let (puzzle, input, _) = example("21609");
    let transposed_and_fallen = "9 9 9 -1 9\n9 9 9 9 2\n-1 9 2 1 2\n3 9 1 3 2\n1 -1 2 2 1\n";
    let phase = |caption: &str| {
        place(&try_diff(puzzle, &input, format!("{caption}\n{transposed_and_fallen}"), None).unwrap())
    };
    assert_eq!(
        [phase(""), phase("회전 후"), phase("before rotating")],
        [Some((1, "settled")), Some((1, "rotated")), Some((1, "settled"))]
    );
}

#[test]
fn a_caption_as_wide_as_a_row_still_names_its_phase() {
    let input = puzzle("21609").built_in("2 2\n1 2\n0 2\n");
    let found = try_diff(puzzle("21609"), &input, "after removal\n. 2\n. 2\n".into(), None).unwrap();
    assert_eq!(place(&found), Some((1, "removed")));
}

#[test]
fn a_log_that_stops_early_or_runs_on_differs() {
    let (puzzle, input, right) = example("21609");
    let short = diff(puzzle, &input, &right[..6], STYLES[0].1).first_difference.unwrap();
    assert_eq!(
        (short.round, short.phase, short.expected.is_some(), short.actual),
        (2, "rotated", true, None)
    );
    let long = diff(puzzle, &input, right.iter().chain(&right[11..]), STYLES[0].1).first_difference.unwrap();
    assert_eq!((long.round, long.phase, long.expected, long.actual.is_some()), (4, "removed", None, true));
}

#[test]
fn given_phases_are_not_second_guessed() {
    let (puzzle, input, right) = example("21609");
    let rotated_only: String = right.iter().skip(2).step_by(4).map(STYLES[0].1).collect();
    assert_eq!(place(&try_diff(puzzle, &input, rotated_only, Some(vec![3])).unwrap()), Some((1, "settled")));
}

#[test]
fn harmony_may_print_after_each_rotation_only() {
    let (puzzle, input, right) = example("harmony");
    assert_eq!(place(&diff(puzzle, &input, &right[1..], STYLES[0].1)), None);
    assert_eq!(place(&diff(puzzle, &input, right[1..].iter().chain(&right[..1]), STYLES[0].1)), None);
    let wrong = boards(puzzle.mistake("cross-clockwise").unwrap().rules, &input);
    let found = diff(puzzle, &input, wrong[1..].iter().chain(&wrong[..1]), STYLES[0].1);
    assert_eq!((place(&found), found.diagnosis[0].mistake), (Some((2, "picture")), "cross-clockwise"));
    assert_eq!(place(&diff(puzzle, &input, &right[..3], STYLES[0].1)), Some((4, "picture")));
}

#[test]
fn labels_are_compared_up_to_renaming() {
    let (puzzle, input, right) = example("16932");
    let renamed = right[0].map(|label| if label == 0 { -1 } else { 700 - label });
    assert_eq!(place(&diff(puzzle, &input, [&input.grid.map(i32::from), &renamed], STYLES[0].1)), None);
    let merged = right[0].map(|label| if label == 4 { 2 } else { label });
    assert_eq!(
        diff(puzzle, &input, [&merged], STYLES[0].1).first_difference.unwrap().cells,
        [Pos::new(4, 3)]
    );
}

#[test]
fn columns_padded_by_printf_need_no_space_before_a_minus() {
    let (puzzle, input, right) = example("21609");
    assert_eq!(
        place(&diff(puzzle, &input, &right, |board| rows(board, "-2", "", 2).join("\n") + "\n\n")),
        None
    );
}

#[test]
fn a_log_without_a_board_is_refused() {
    let (puzzle, input, _) = example("21609");
    assert_eq!(try_diff(puzzle, &input, "start\n1 2 3\n77\n".into(), None).unwrap_err().code, Code::NoBoards);
}
