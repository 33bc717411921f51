//! Tests of `diff` on single logs that are written out here, each for one thing that a log can do.

use super::{
    PrintStyle, STYLES, boards, diff_of, place, place_of, print_plainly, rows, try_diff, warnings,
};
use crate::error::Code;
use crate::grid::{Grid, Pos};
use crate::input::Input;
use crate::judge::diff::Diff;
use crate::puzzles::Puzzle;
use crate::puzzles::test_support::{puzzle, puzzles_with_boards, score_by};

fn diff<'a>(
    puzzle: &'static Puzzle,
    input: &Input,
    boards: impl IntoIterator<Item = &'a Grid<i32>>,
    style: PrintStyle,
) -> Diff {
    try_diff(puzzle, input, boards.into_iter().map(style).collect(), None).unwrap()
}

fn example(id: &str) -> (&'static Puzzle, Input, Vec<Grid<i32>>) {
    let input = puzzle(id).built_in(puzzle(id).example);
    let right = boards(puzzle(id).literal, &input);
    (puzzle(id), input, right)
}

#[test]
fn a_wrong_cell_is_found_in_every_phase_and_print_style() {
    for id in puzzles_with_boards().map(|puzzle| puzzle.id) {
        let (puzzle, input, right) = example(id);
        let cell = Pos::new(1.min(input.grid.rows() - 1), 2.min(input.grid.cols() - 1));
        for (name, style) in STYLES {
            let clean = diff(puzzle, &input, &right, style);
            assert_eq!(
                (clean.boards_read, place(&clean)),
                (right.len(), None),
                "{id}, {name}"
            );
            for step in 0..right.len() {
                let mut logged = right.clone();
                logged[step][cell] = if right[step][cell] == 1 { 2 } else { 1 };
                let log = logged.iter().map(style).collect::<String>() + "4000\n";
                let found = try_diff(puzzle, &input, log, None).unwrap();
                assert_eq!(place(&found), Some(place_of(puzzle, step)), "{id}, {name}");
                assert_eq!(
                    found.first_difference.unwrap().cells,
                    [cell],
                    "{id}, {name}"
                );
            }
        }
    }
}

#[test]
fn any_choice_of_phases_is_worked_out_with_or_without_the_initial_board() {
    let (puzzle, input, right) = example("21609");
    let initial = input.grid.map(i32::from);
    for (mask, with_initial) in (1..16).flat_map(|mask| [(mask, false), (mask, true)]) {
        let steps: Vec<usize> = (0..right.len())
            .filter(|step| mask >> (step % 4) & 1 == 1)
            .collect();
        let log = |boards: &[Grid<i32>]| {
            diff(
                puzzle,
                &input,
                with_initial
                    .then_some(&initial)
                    .into_iter()
                    .chain(steps.iter().map(|&step| &boards[step])),
                print_plainly,
            )
        };
        assert_eq!(place(&log(&right)), None, "phases {mask:04b}");
        for &step in &steps {
            let mut wrong = right.clone();
            wrong[step][(4, 0)] = 2 + i32::from(right[step][(4, 0)] == 2);
            assert_eq!(
                place(&log(&wrong)),
                Some((step / 4 + 1, puzzle.boards.phases[step % 4].name)),
                "phases {mask:04b}"
            );
        }
    }
}

#[test]
fn a_listed_mistake_is_placed_at_its_first_wrong_board_and_named() {
    let mut missed = Vec::new();
    for puzzle in puzzles_with_boards() {
        // On their own counterexamples, one prints the halfway states of a right turn, and one a single picture.
        let unclear = ["ring-shifted-once", "three-pictures"];
        for mistake in puzzle
            .mistakes
            .iter()
            .filter(|mistake| !unclear.contains(&mistake.id))
        {
            let input = puzzle.built_in(mistake.counterexample);
            let (right, wrong) = (
                boards(puzzle.literal, &input),
                boards(mistake.rules, &input),
            );
            let step =
                (0..right.len().max(wrong.len())).find(|&step| right.get(step) != wrong.get(step));
            // On the smallest boards, a stray number or tuple makes a board too, and one mark passes for another.
            let is_readable = |&(name, _): &(&str, PrintStyle)| match input.grid.cells().len() {
                1 => name == "plain",
                ..=4 if name.contains("mark") => false,
                cells => cells > 25 || !name.starts_with("a tuple"),
            };
            for (name, style) in STYLES.into_iter().filter(is_readable) {
                let log = format!(
                    "{}{}\n",
                    wrong.iter().map(style).collect::<String>(),
                    score_by(mistake.rules, &input.grid)
                );
                let found = try_diff(puzzle, &input, log, None).unwrap();
                let is_named = found
                    .diagnosis
                    .iter()
                    .any(|found| found.mistake == mistake.id);
                let expected = step.map(|step| place_of(puzzle, step));
                let stops_after_it = found.first_difference.as_ref().zip(expected).is_some_and(
                    |(found, (_, phase))| {
                        found.actual.is_none() && found.possible_phases.contains(&phase)
                    },
                );
                let is_told =
                    (place(&found) == expected || stops_after_it) && is_named == step.is_some();
                missed.extend((!is_told).then(|| (mistake.id, name, place(&found))));
            }
        }
    }
    assert_eq!(missed, []);
}

#[test]
fn an_unlisted_wrong_turn_is_placed_in_the_first_round() {
    let (puzzle, input, right) = example("21609");
    let logged: Vec<_> = right
        .iter()
        .enumerate()
        .map(|(step, board)| {
            if step < 2 {
                board.clone()
            } else {
                board.transposed()
            }
        })
        .collect();
    let found = diff(puzzle, &input, &logged, print_plainly);
    assert_eq!(
        (
            found.first_difference.unwrap().round,
            found.phases.len(),
            found.diagnosis.len()
        ),
        (1, 4, 0)
    );
}

#[test]
fn a_step_that_the_log_does_not_show_is_blamed_if_the_later_ones_are_right() {
    let (puzzle, input, _) = example("21609");
    let transposed_and_fallen = "9 9 9 -1 9\n9 9 2 9 2\n-1 9 2 1 2\n3 0 1 3 2\n1 -1 2 2 1\n";
    let found = try_diff(puzzle, &input, transposed_and_fallen.into(), None).unwrap();
    assert_eq!(
        (place(&found), found.guide.unwrap().shown.phase),
        (Some((1, "rotated")), "settled")
    );

    let turned_with_no_fall = "2 -1 1\n. . .\n2 1 .\n\n1 . .\n-1 . 1\n2 . 2\n";
    let found = diff_of("21609", "3 3\n2 -1 1\n3 3 0\n2 1 0\n", turned_with_no_fall);
    assert_eq!(
        found.last_right.map(|right| (right.round, right.phase)),
        Some((1, "removed"))
    );
    assert_eq!(found.first_difference.unwrap().possible_phases, ["fallen"]);
}

#[test]
fn letters_for_colours_are_learned_from_the_right_boards() {
    let (puzzle, input, mut logged) = example("21609");
    logged.truncate(7);
    logged[6] = logged[5].turned_clockwise();
    let log: String = logged
        .iter()
        .map(|board| rows(board, ".", " ", 0).join("\n") + "\n\n")
        .collect();
    let letters = [("-1", "■"), ("0", "*"), ("1", "R"), ("2", "G"), ("3", "B")];
    let log = letters
        .iter()
        .fold(log, |log, (number, letter)| log.replace(number, letter));
    assert_eq!(
        place(&try_diff(puzzle, &input, log, None).unwrap()),
        Some((2, "rotated"))
    );
}

#[test]
fn a_log_that_is_cut_off_or_unclear_gets_a_warning_and_no_mistake() {
    let input = "2 2\n1 1\n2 2\n";
    let first_round = "1 1\n. .\n\n. .\n1 1\n\n. 1\n. 1\n\n. 1\n. 1\n\n";
    let logs = [
        (format!("{first_round}. .\n"), None, "cut-off-board"),
        (format!("{first_round}."), None, "cut-off-board"),
        (first_round.into(), Some((2, "removed")), "cut-off-log"),
        ("1 0\n0 0\n\n1 1\n0 0\n".into(), None, "unclear-log"),
    ];
    for (log, stop, warning) in logs {
        let found = diff_of("21609", input, &log);
        assert_eq!(
            (place(&found), warnings(&found), found.diagnosis.len()),
            (stop, vec![warning], 0),
            "{log}"
        );
    }
    assert_eq!(
        diff_of("21609", input, &format!("{first_round}4\n")).diagnosis[0].mistake,
        "one-round-only"
    );
}

#[test]
fn a_caption_as_wide_as_a_row_still_names_its_phase() {
    let input = puzzle("21609").built_in("2 2\n1 2\n0 2\n");
    let found = try_diff(
        puzzle("21609"),
        &input,
        "after removal\n. 2\n. 2\n".into(),
        None,
    )
    .unwrap();
    assert_eq!(place(&found), Some((1, "removed")));
}

#[test]
fn a_log_that_stops_early_or_runs_on_differs() {
    let (puzzle, input, right) = example("21609");
    let short = diff(puzzle, &input, &right[..6], print_plainly)
        .first_difference
        .unwrap();
    assert_eq!(
        (
            short.round,
            short.phase,
            short.expected.is_some(),
            short.actual
        ),
        (2, "rotated", true, None)
    );
    let emptied = right[11].map(|block| {
        if block == 3 {
            crate::grid::EMPTY.into()
        } else {
            block
        }
    });
    let long = diff(
        puzzle,
        &input,
        right.iter().chain([&emptied]),
        print_plainly,
    )
    .first_difference
    .unwrap();
    assert_eq!(
        (long.round, long.phase, long.expected, long.actual.is_some()),
        (4, "removed", None, true)
    );
}

#[test]
fn given_phases_are_not_second_guessed() {
    let (puzzle, input, right) = example("21609");
    let rotated_only: String = right.iter().skip(2).step_by(4).map(print_plainly).collect();
    assert_eq!(
        place(&try_diff(puzzle, &input, rotated_only, Some(vec![3])).unwrap()),
        Some((1, "settled"))
    );
}

#[test]
fn harmony_may_print_after_each_rotation_only() {
    let (puzzle, input, right) = example("harmony");
    let pictures = |boards: Vec<Grid<i32>>| -> Vec<_> { boards.into_iter().step_by(2).collect() };
    let right = pictures(right);
    assert_eq!(
        place(&diff(puzzle, &input, &right[1..], print_plainly)),
        None
    );
    assert_eq!(
        place(&diff(
            puzzle,
            &input,
            right[1..].iter().chain(&right[..1]),
            print_plainly
        )),
        None
    );
    let wrong = pictures(boards(
        puzzle.mistake("cross-clockwise").unwrap().rules,
        &input,
    ));
    let found = diff(
        puzzle,
        &input,
        wrong[1..].iter().chain(&wrong[..1]),
        print_plainly,
    );
    assert_eq!(
        (place(&found), found.diagnosis[0].mistake),
        (Some((2, "picture")), "cross-clockwise")
    );
    assert_eq!(
        place(&diff(puzzle, &input, &right[..3], print_plainly)),
        Some((4, "picture"))
    );
}

#[test]
fn labels_are_compared_up_to_renaming() {
    let (puzzle, input, right) = example("16932");
    let renamed = right[0].map(|label| if label == 0 { -1 } else { 700 - label });
    assert_eq!(
        place(&diff(
            puzzle,
            &input,
            [&input.grid.map(i32::from), &renamed],
            print_plainly
        )),
        None
    );
    let merged = right[0].map(|label| if label == 4 { 2 } else { label });
    assert_eq!(
        diff(puzzle, &input, [&merged], print_plainly)
            .first_difference
            .unwrap()
            .cells,
        [Pos::new(4, 3)]
    );
}

#[test]
fn columns_padded_by_printf_need_no_space_before_a_minus() {
    let (puzzle, input, right) = example("21609");
    assert_eq!(
        place(&diff(puzzle, &input, &right, |board| rows(
            board, "-2", "", 2
        )
        .join("\n")
            + "\n\n")),
        None
    );
}

#[test]
fn a_log_without_a_board_is_refused() {
    let (puzzle, input, _) = example("21609");
    assert_eq!(
        try_diff(puzzle, &input, "start\n1 2 3\n77\n".into(), None)
            .unwrap_err()
            .code,
        Code::NoBoards
    );
}

/// The total is right, because the two groups that tie have the same size.
#[test]
fn boards_are_not_called_right_if_an_ignored_grid_could_be_one() {
    let puzzle = puzzle("21609");
    let input = puzzle.built_in("3 4\n4 0 1\n4 -1 3\n2 3 0\n");
    let logged = boards(
        puzzle.mistake("smallest-anchor-wins").unwrap().rules,
        &input,
    );
    let log = print_plainly(&input.grid.map(i32::from))
        + &String::from_iter(logged.iter().map(print_plainly))
        + "18\n";
    let found = try_diff(puzzle, &input, log, None).unwrap();
    assert!(
        found.first_difference.is_some() || !found.warnings.is_empty(),
        "{found:?}"
    );
}

#[test]
fn a_fault_in_falling_may_be_in_either_fall_if_a_round_is_printed_once() {
    let puzzle = puzzle("21609");
    let input = puzzle.built_in("3 3\n2 3 2\n3 2 3\n1 1 1\n");
    let last_column_does_not_fall = "2 3 -2\n-2 3 2\n-2 2 3\n".into();
    let found = try_diff(puzzle, &input, last_column_does_not_fall, Some(vec![3])).unwrap();
    let phases = found.first_difference.unwrap().possible_phases;
    assert!(
        phases.contains(&"fallen") && phases.contains(&"settled"),
        "{phases:?}"
    );
}
