//! Tests of `diff` on logs that are so short, small or symmetrical that they are easy to misread.

use super::{boards, diff_of, place, print_plainly, try_diff, warnings};
use crate::error::Code;
use crate::judge::diff::Diff;
use crate::puzzles::test_support::{puzzle, score_by};

/// Prints some boards of a known mistake's game plainly. `is_printed` gets each board's index.
fn log_of(id: &str, mistake: &str, input: &str, is_printed: fn(usize) -> bool) -> String {
    let rules = puzzle(id).mistake(mistake).unwrap().rules;
    let all = boards(rules, &puzzle(id).built_in(input));
    let printed = (0..all.len()).filter(|&index| is_printed(index));
    printed.map(|index| print_plainly(&all[index])).collect()
}

/// The last line that a program with a known mistake prints.
fn answer_of(id: &str, mistake: &str, input: &str) -> String {
    let rules = puzzle(id).mistake(mistake).unwrap().rules;
    format!("{}\n", score_by(rules, &puzzle(id).built_in(input).grid))
}

fn named(diff: &Diff) -> Vec<&str> {
    diff.diagnosis.iter().map(|found| found.mistake).collect()
}

#[test]
fn a_log_that_is_cut_inside_its_last_number_is_not_blamed() {
    let found = diff_of("harmony", "3\n2 8 4\n9 4 5\n8 9 10", "2 8 4\n9 4 5\n8 9 1");
    assert_eq!(place(&found), None);
    assert_eq!(warnings(&found), ["cut-off-board"]);
}

#[test]
fn two_mistakes_that_turn_in_opposite_ways_are_not_confused() {
    let input = "5\n1 2 2 3 3\n2 2 2 3 3\n2 2 1 3 1\n2 2 1 1 1\n2 2 1 1 1";
    for mistake in ["cross-clockwise", "squares-counter-clockwise"] {
        let two_pictures = log_of("harmony", mistake, input, |index| matches!(index, 0 | 2));
        let found = diff_of("harmony", input, &two_pictures);
        assert_eq!(place(&found), Some((2, "picture")));
        assert_eq!(named(&found), [mistake]);
    }
}

#[test]
fn labels_that_give_every_cell_a_number_of_its_own_can_be_wrong() {
    let input = "3\n1 7 8\n2 10 10\n8 3 5\n";
    let log = "0 1 2\n3 4 5\n6 7 8\n\n1 10 8\n7 10 3\n8 2 5\n\n0 1 2\n3 1 4\n5 6 7\n\n3756\n";
    assert_eq!(place(&diff_of("harmony", input, log)), Some((1, "labels")));
}

#[test]
fn right_pictures_in_the_wrong_order_differ() {
    let input = "3\n1 2 2\n1 1 1\n1 1 1";
    let pictures = log_of("harmony", "cross-clockwise", input, |index| index % 2 == 0);
    let found = diff_of("harmony", input, &pictures);
    assert_eq!(place(&found), Some((2, "picture")));
}

#[test]
fn a_wrong_turn_is_found_in_a_log_of_few_phases() {
    let input = "3 5\n4 3 1\n0 3 5\n4 3 1";
    let after_each_fall: fn(usize) -> bool = |index| index % 2 == 1;
    let once_a_round = |index| index % 4 == 3;
    for is_printed in [after_each_fall, once_a_round] {
        let log = log_of("21609", "rotates-clockwise", input, is_printed);
        let found = diff_of("21609", input, &log);
        assert_eq!(place(&found), Some((1, "rotated")), "{log}");
    }
}

#[test]
fn a_step_that_did_nothing_is_not_taken_for_a_board_printed_twice() {
    let input = "3 5\n4 0 5\n1 1 -1\n1 -1 1";
    let log = log_of("21609", "no-second-gravity", input, |_| true);
    let found = diff_of("21609", input, &log);
    assert!(place(&found).is_some() || warnings(&found) == ["ambiguous-log"]);
}

#[test]
fn right_boards_with_a_wrong_number_point_at_the_scoring() {
    let input = puzzle("21609").example;
    let log = log_of("21609", "score-not-squared", input, |_| true) + "76\n";
    let found = diff_of("21609", input, &log);
    assert_eq!(place(&found), None);
    assert_eq!(warnings(&found), ["wrong-answer"]);
    assert!(found.warnings[0].detail.contains("score"));
}

#[test]
fn a_cleanly_printed_wrong_log_gets_its_difference() {
    let ring = puzzle("harmony").mistake("ring-shifted-once").unwrap();
    for (id, mistake, input) in [
        ("harmony", ring.id, ring.counterexample),
        ("16932", "diagonals-connect", "2 4\n1 0 0 1\n0 1 0 0"),
    ] {
        let log = log_of(id, mistake, input, |_| true);
        for log in [log.clone(), log + &answer_of(id, mistake, input)] {
            let found = diff_of(id, input, &log);
            assert!(place(&found).is_some(), "{log}");
            assert_eq!(named(&found), [mistake], "{log}");
        }
    }
}

#[test]
fn a_wrong_labelling_that_looks_like_visited_marks_gets_no_advice_on_printing() {
    for log in ["1 0\n0 1\n", "2 0\n0 2\n"] {
        let found = diff_of("16932", "2 2\n1 0\n0 1", log);
        assert_eq!(warnings(&found), ["ambiguous-log"], "{log}");
    }
}

#[test]
fn an_echo_of_the_first_line_does_not_hide_a_wrong_first_board() {
    let input = puzzle("21609").example;
    let log = log_of("21609", "rotates-clockwise", input, |index| index % 4 == 3);
    let found = diff_of("21609", input, &format!("5 3\n{log}"));
    assert_eq!(place(&found), Some((1, "rotated")));
}

#[test]
fn visited_marks_are_not_a_wrong_picture_even_if_most_of_the_picture_is_1() {
    let marks = "1 1 1\n1 1 1\n1 1 1\n\n";
    let first = "1 5 1\n1 1 1\n1 1 1\n\n";
    let second = "1 1 1\n5 1 1\n1 1 1\n\n";
    let third = "1 1 1\n1 1 1\n1 5 1\n\n";
    let log = [marks, first, marks, second, marks, third, marks].concat();
    let found = diff_of("harmony", "3\n1 5 1\n1 1 1\n1 1 1", &log);
    // The log only lacks the fourth picture.
    assert_eq!(place(&found), Some((4, "picture")));
    assert_eq!(warnings(&found), ["cut-off-log"]);
}

#[test]
fn a_stray_line_above_each_board_is_not_taken_for_a_row_of_a_labelling() {
    let harmony = puzzle("harmony");
    let input = "3\n8 8 8\n4 1 8\n8 8 8";
    let all = boards(harmony.literal, &harmony.built_in(input));
    let with_stray_line = |board| format!("1 1 1\n{}", print_plainly(board));
    let each_once = String::from_iter(all.iter().map(with_stray_line));
    let labellings = all.iter().skip(1).step_by(2).map(with_stray_line);
    let labellings_twice = String::from_iter(labellings.map(|printed| printed.repeat(2)));
    let right_answer = 2868;
    for log in [each_once, labellings_twice] {
        let found = diff_of("harmony", input, &format!("{log}{right_answer}\n"));
        assert_eq!(place(&found), None, "{log}");
    }
}

#[test]
fn the_end_of_one_board_and_the_start_of_the_next_are_not_a_wrong_board() {
    let found = diff_of(
        "16932",
        "3 3\n1 0 1\n1 0 1\n1 0 1",
        "1 0 1\n\n1 0 2\n1 0 2\n",
    );
    assert_eq!(place(&found), None);
}

#[test]
fn a_log_of_two_rounds_is_not_told_that_it_stops_after_one() {
    let input = "3 5\n4 3 2\n5 4 1\n0 -1 4";
    let answer = answer_of("21609", "score-not-squared", input);
    assert_eq!(answer, answer_of("21609", "one-round-only", input));
    let log = log_of("21609", "score-not-squared", input, |_| true) + &answer;
    let found = diff_of("21609", input, &log);
    assert_eq!(warnings(&found), ["wrong-answer"]);
}

#[test]
fn rows_whose_numbering_starts_again_are_not_one_board() {
    let harmony = puzzle("harmony");
    let input = harmony.built_in("3\n2 2 2\n2 8 8\n2 2 2");
    for parts_of_two in [
        "\n2: 2 2 2\n0: 1 1 1\n1: 1 2 2\n",
        "2: [2, 2, 2]\n0: [1, 1, 1]\n1: [1, 2, 2]\n",
    ] {
        let error = try_diff(harmony, &input, parts_of_two.into(), None).unwrap_err();
        assert_eq!(error.code, Code::NoBoards);
    }

    let input = "2 3\n1 0 1\n1 0 1";
    let first_number_is_cut_off = "1 0 1\n0: 1 0 2\n1: 1 0 2\n0: 1 0 2\n1: 1 0 2\n5\n";
    let found = diff_of("16932", input, first_number_is_cut_off);
    assert_eq!(place(&found), None);
    assert_eq!(found.boards_read, 2);
}

#[test]
fn a_list_that_follows_some_text_is_not_the_last_row_of_a_board() {
    let log = "sizes [1, 1]\n[4, 1]\n[9, 1]\nsizes [1, 1]\n[4, 9]\n[9, 9]\n29\n";
    assert_eq!(place(&diff_of("21609", "2 4\n4 1\n1 1", log)), None);
}

#[test]
fn a_labelling_is_found_below_the_rest_of_a_grid_that_is_cut_off() {
    let input_row = "1 0 1\n";
    let labelled_row = "1 0 2\n";
    let input = format!("6 3\n{}", input_row.repeat(6));
    let log = format!("{}{}13\n", input_row.repeat(8), labelled_row.repeat(12));
    let found = diff_of("16932", &input, &log);
    assert_eq!(place(&found), None);
    assert_eq!(found.boards_read, 3);
}

#[test]
fn a_later_right_board_at_the_start_of_a_log_is_not_a_wrong_first_board() {
    let input = "4 5\n0 0 4 3\n4 1 2 2\n-1 2 -1 5\n5 -1 1 3";
    let later_board = ". . 5 3\n. . -1 1\n. . . -1\n3 1 -1 5\n\n";
    let log = later_board.repeat(3) + "45\n";
    let found = diff_of("21609", input, &log);
    assert_eq!(place(&found), None);
    assert_eq!(found.boards_read, 3);
}

#[test]
fn a_stray_line_and_the_start_of_a_right_board_are_not_a_wrong_board() {
    let input = "3\n5 9 5\n10 9 9\n3 7 7";
    let log = "1 1 1\n5 9 5\n10 9 9\n";
    let found = diff_of("harmony", input, log);
    assert_eq!(place(&found), None);
    assert_eq!(warnings(&found), ["ambiguous-log"]);

    // A blank line shows that the program has finished the grid.
    let found = diff_of("harmony", input, &format!("{log}\n"));
    assert_eq!(place(&found), Some((2, "picture")));
}
