//! Tests of the notes that a report adds to its verdict.

use super::{
    Engine, RunEnding, RunOutput, TestSettings, drive, ends, mistaken, prints, right, test,
    test_with,
};
use crate::judge::engine::{RunnerProfile, Runtime};
use crate::judge::verdict::{Reason, Verdict};
use crate::puzzles::test_support::{fast_score, puzzle};

/// A run of a Python program that crashes on its line 12.
fn index_error() -> RunOutput {
    let traceback = "Traceback (most recent call last):\n  File \"main.py\", line 12, in <module>\n\
                     IndexError: list index out of range\n";
    RunOutput {
        exit_code: Some(1),
        stderr: Some(traceback.into()),
        ..RunOutput::default()
    }
}

#[test]
fn debug_prints_hide_neither_right_answers_nor_a_mistake() {
    let harmony = puzzle("harmony");
    let right = test(harmony, |grid| {
        prints(format!("{grid:?}\n{}", fast_score(harmony, grid)))
    });
    assert_eq!(right.report.verdict, Verdict::Wa);
    assert_eq!(right.report.reason, Some(Reason::ExtraOutput));
    assert_eq!(right.report.passed, 0);
    assert!(right.conditions().is_empty());
    assert_eq!(right.noted(), ["debug-output"]);
    assert!(
        right.report.notes[0]
            .detail
            .starts_with("The last number is right")
    );

    let wrong = test(harmony, |grid| {
        prints(format!(
            "{grid:?}\n{}",
            mistaken(harmony, "three-pictures", grid)
        ))
    });
    assert_eq!(wrong.named(), ["three-pictures"]);
    assert_eq!(wrong.noted(), ["debug-output"]);
}

#[test]
fn a_right_number_in_the_wrong_spelling_is_told_that_and_nothing_else() {
    let harmony = puzzle("harmony");
    for (prefix, suffix) in [("", ".0"), ("0", ""), ("+", "")] {
        let tested = test(harmony, |grid| {
            prints(format!("{prefix}{}{suffix}\n", fast_score(harmony, grid)))
        });
        assert_eq!(tested.report.verdict, Verdict::Wa);
        assert_eq!(tested.noted(), ["number-format"]);
        assert!(tested.named().is_empty() && tested.conditions().is_empty());
    }
}

#[test]
fn an_output_that_varies_is_noted_and_explained_no_further() {
    let shark = puzzle("21609");
    let mut is_lucky = true;
    let tested = test(shark, |grid| {
        is_lucky = !is_lucky;
        match is_lucky {
            true => right(shark, grid),
            false => prints(mistaken(shark, "singles-score", grid)),
        }
    });
    assert_eq!(tested.noted(), ["varies"]);
    assert!(tested.named().is_empty() && tested.conditions().is_empty());
}

#[test]
fn a_crash_whose_line_is_known_is_not_probed() {
    let harmony = puzzle("harmony");
    let test_crashing = |crash: fn() -> RunOutput| {
        test(harmony, |grid| {
            if grid.rows() > 5 {
                crash()
            } else {
                right(harmony, grid)
            }
        })
    };
    let with_line = test_crashing(index_error);
    assert_eq!(with_line.noted(), ["crash"]);
    assert_eq!(with_line.report.notes[0].line, Some(12));
    assert!(with_line.runs < test_crashing(|| ends(RunEnding::Crashed)).runs);
}

#[test]
fn a_crash_beside_a_wrong_answer_gets_its_line_and_its_input() {
    let harmony = puzzle("harmony");
    let tested = test(harmony, |grid| match grid.rows() {
        3 => prints(fast_score(harmony, grid) + 1),
        _ => index_error(),
    });
    assert_eq!(tested.report.verdict, Verdict::Wa);
    assert_eq!(tested.noted(), ["crash", "other-failures"]);
    let [crash, other] = &tested.report.notes[..] else {
        unreachable!()
    };
    assert_eq!(
        crash.detail,
        "line 12: IndexError: list index out of range (on a 5×5 input)"
    );
    let (_, input) = other.detail.split_once('\n').unwrap();
    assert_eq!(harmony.built_in(input).grid.rows(), 5);
}

#[test]
fn an_unfinished_program_is_told_that_it_prints_no_answer() {
    let tested = test(puzzle("harmony"), |grid| {
        let first_row = grid.cells()[..grid.cols()]
            .iter()
            .map(|cell| format!("{cell} "));
        prints(String::from_iter(first_row))
    });
    assert_eq!(tested.noted(), ["no-answer"]);
    assert!(tested.conditions().is_empty() && tested.named().is_empty());
}

#[test]
fn a_big_int_and_a_bad_exit_code_after_the_right_answer_get_their_own_advice() {
    let harmony = puzzle("harmony");
    let big_int = test(harmony, |grid| prints(right(harmony, grid).output + "n"));
    assert_eq!(big_int.noted(), ["number-format"]);
    assert!(big_int.report.text.contains("BigInt"));

    let void_main = test(harmony, |grid| RunOutput {
        exit_code: Some(4),
        ..right(harmony, grid)
    });
    assert_eq!(void_main.noted(), ["exit-code"]);
}

#[test]
fn pypy_is_suggested_for_a_slow_program_and_not_for_an_endless_loop() {
    let harmony = puzzle("harmony");
    for (first_slow_side, suggests_pypy) in [(3, false), (21, true)] {
        let runner = RunnerProfile {
            runtime: Some(Runtime::Cpython),
            ..RunnerProfile::default()
        };
        let settings = TestSettings {
            runner,
            ..TestSettings::default()
        };
        let tested = test_with(harmony, settings, |grid| {
            match grid.rows() < first_slow_side {
                true => right(harmony, grid),
                false => ends(RunEnding::TimedOut),
            }
        });
        assert_eq!(tested.report.text.contains("PyPy"), suggests_pypy);
    }
}

#[test]
fn a_failure_outside_the_contest_limits_says_so() {
    let shape = puzzle("16932");
    let without_a_zero = shape.built_in("2 2 1 1 1 1");
    let engine = Engine::start(shape, TestSettings::default(), &[without_a_zero]);
    let tested = drive(engine, |grid| match grid.cells().contains(&0) {
        true => right(shape, grid),
        false => prints(0),
    });
    assert_eq!(tested.noted(), ["outside-contest-limits"]);
    assert!(tested.conditions().is_empty());
}
