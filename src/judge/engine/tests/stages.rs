use super::{Engine, ExitKind, RunOutput, drive, ends, prints, test};
use crate::grid::Grid;
use crate::i18n::Lang;
use crate::judge::engine::Stage;
use crate::judge::verdict::{Reason, Verdict, last_number};
use crate::puzzles::test_support::{fast_score, puzzle, score_by};
use crate::puzzles::{Puzzle, Rulebook};
use crate::work::Cancel;

fn mistaken(puzzle: &Puzzle, id: &str, grid: &Grid) -> u64 {
    score_by(puzzle.mistake(id).unwrap().rules, grid)
}

fn transposes() -> &'static dyn Rulebook {
    puzzle("21609")
        .fixture()
        .unlisted
        .iter()
        .find(|unlisted| unlisted.name == "transposes")
        .unwrap()
        .rules
}

#[test]
fn the_last_number_is_found_behind_what_learners_print() {
    let outputs = [
        ("[1, 2]\n77\n", Some("77")),
        ("score=77", Some("77")),
        ("점수: 77점\r\n끝", Some("77")),
        ("77======", Some("77")),
        ("-----77", Some("77")),
        ("wait...70.", Some("70")),
        ("770.0", Some("770")),
        ("+077", Some("77")),
        ("00.0", Some("0")),
        ("0.5", Some("0.5")),
        ("77.5", Some("77.5")),
        ("1 -1", Some("-1")),
        ("0", Some("0")),
        ("done", None),
    ];
    for (output, number) in outputs {
        assert_eq!(last_number(output), number, "{output}");
    }
}

#[test]
fn debug_prints_hide_neither_right_answers_nor_a_mistake() {
    let harmony = puzzle("harmony");
    let right = test(harmony, |grid| {
        prints(format!("{grid:?}\n{}", fast_score(harmony, grid)))
    });
    assert_eq!(
        (right.report.verdict, right.report.reason),
        (Verdict::Wa, Some(Reason::ExtraOutput))
    );
    assert_eq!(
        (
            right.noted(),
            right.report.passed,
            right.report.conditions.len()
        ),
        (vec!["debug-output"], 0, 0)
    );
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
    assert_eq!(
        (wrong.named(), wrong.noted()),
        (vec!["three-pictures"], vec!["debug-output"])
    );
}

#[test]
fn crashes_and_timeouts_on_some_cases_hide_no_mistake_on_the_others() {
    let shark = puzzle("21609");
    for (exit, verdict, note) in [
        (ExitKind::Crashed, Verdict::Rte, "other-failures"),
        (ExitKind::TimedOut, Verdict::Wa, "slow"),
        (ExitKind::OutOfMemory, Verdict::Wa, "memory"),
    ] {
        let tested = test(shark, |grid| match grid.rows() {
            1 | 7 => ends(exit),
            _ => prints(mistaken(shark, "black-falls", grid)),
        });
        assert_eq!(
            (tested.report.verdict, tested.named(), tested.noted()),
            (verdict, vec!["black-falls"], vec![note])
        );
    }
}

#[test]
fn a_slow_program_hears_that_it_is_right_and_from_what_size_it_is_slow() {
    let (harmony, mut timeouts) = (puzzle("harmony"), 0);
    let mut engine = Engine::start(harmony, 0, &[], false);
    let cancel = Cancel::default();
    // As a client that answers no more after a timeout.
    while let Some(offer) = engine.next(&cancel).unwrap().into_iter().next() {
        let grid = harmony.built_in(&offer.input).grid;
        timeouts += usize::from(grid.rows() > 20);
        let run_output = if grid.rows() > 20 {
            ends(ExitKind::TimedOut)
        } else {
            prints(fast_score(harmony, &grid))
        };
        engine.record(offer.id, &run_output, &cancel).unwrap();
    }
    let report = engine.report(Lang::En, &cancel).unwrap();
    assert_eq!(
        (report.verdict, report.conditions.len(), timeouts),
        (Verdict::Tle, 0, 3)
    );
    let detail = &report.notes[0].detail;
    assert!(
        detail.starts_with("Every answer that it gave was right") && detail.contains("21×21"),
        "{detail}"
    );
}

#[test]
fn an_endless_loop_gets_a_condition() {
    let shark = puzzle("21609");
    let tested = test(shark, |grid| match fast_score(shark, grid) {
        0 => ends(ExitKind::TimedOut),
        score => prints(score),
    });
    assert_eq!(
        (tested.report.verdict, tested.report.conditions[0].id),
        (Verdict::Tle, "no-round")
    );
}

#[test]
fn an_output_that_varies_is_noted_and_explained_no_further() {
    let (shark, mut calls) = (puzzle("21609"), 0);
    let tested = test(shark, |grid| {
        calls += 1;
        prints(if calls % 2 == 0 {
            fast_score(shark, grid)
        } else {
            mistaken(shark, "singles-score", grid)
        })
    });
    assert_eq!(
        (
            tested.noted(),
            tested.named().len(),
            tested.report.conditions.len()
        ),
        (vec!["varies"], 0, 0)
    );
}

#[test]
fn no_mistake_is_named_from_the_first_few_cases() {
    let (shark, cancel) = (puzzle("21609"), Cancel::default());
    for answered in 1..40 {
        let mut engine = Engine::start(shark, 0, &[], false);
        for offer in &engine.next(&cancel).unwrap()[..answered] {
            engine
                .record(
                    offer.id,
                    &prints(score_by(transposes(), &shark.built_in(&offer.input).grid)),
                    &cancel,
                )
                .unwrap();
        }
        engine.finish();
        assert!(
            engine
                .report(Lang::En, &cancel)
                .unwrap()
                .diagnosis
                .is_empty(),
            "after {answered}"
        );
    }
    for exit in [ExitKind::TimedOut, ExitKind::Crashed, ExitKind::Skipped] {
        let tested = test(shark, |grid| {
            if grid.rows() > 3 {
                ends(exit)
            } else {
                prints(score_by(transposes(), grid))
            }
        });
        assert_eq!(tested.named(), [""; 0], "{exit:?}");
    }
}

#[test]
fn a_skip_is_counted_and_is_no_failure() {
    let (harmony, mut skips) = (puzzle("harmony"), 0);
    let tested = test(harmony, |grid| {
        skips += usize::from(grid.rows() == 29);
        if grid.rows() == 29 {
            ends(ExitKind::Skipped)
        } else {
            prints(fast_score(harmony, grid))
        }
    });
    assert_eq!(
        (tested.report.verdict, tested.report.skipped, tested.noted()),
        (Verdict::Ac, skips, vec!["untested"])
    );
    assert_eq!(
        test(harmony, |_| ends(ExitKind::Skipped)).report.verdict,
        Verdict::Skip
    );
}

#[test]
fn with_all_the_whole_suite_is_marked() {
    let harmony = puzzle("harmony");
    let program = |grid: &Grid| -> RunOutput {
        match grid.rows() {
            5 => prints(1),
            19.. => ends(ExitKind::TimedOut),
            _ => prints(fast_score(harmony, grid)),
        }
    };
    let report = drive(Engine::start(harmony, 0, &[], true), program).report;
    let passed = harmony
        .suite
        .iter()
        .filter(|case| case.rows != 5 && case.rows < 19)
        .count();
    assert_eq!(
        (report.suite_passed, report.suite_total),
        (Some(passed), Some(harmony.suite.len()))
    );
}

#[test]
fn a_failure_outside_the_contest_limits_says_so() {
    let shape = puzzle("16932");
    let engine = Engine::start(shape, 0, &[shape.built_in("2 2 1 1 1 1")], false);
    let tested = drive(engine, |grid| {
        prints(if grid.cells().contains(&0) {
            fast_score(shape, grid)
        } else {
            0
        })
    });
    assert_eq!(
        (tested.noted(), tested.report.conditions.len()),
        (vec!["outside-contest-limits"], 0)
    );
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
        assert!(tested.named().is_empty());
        assert!(tested.report.conditions.is_empty());
    }
}

#[test]
fn finishing_among_the_random_cases_says_that_some_were_not_run() {
    let harmony = puzzle("harmony");
    let cancel = Cancel::default();
    let mut engine = Engine::start(harmony, 0, &[], false);
    let mut offers = engine.next(&cancel).unwrap();
    while engine.stage() == Stage::Suite {
        for offer in offers {
            let score = fast_score(harmony, &harmony.built_in(&offer.input).grid);
            engine.record(offer.id, &prints(score), &cancel).unwrap();
        }
        offers = engine.next(&cancel).unwrap();
    }
    engine.finish();

    let report = engine.report(Lang::En, &cancel).unwrap();
    assert_eq!(report.verdict, Verdict::Ac);
    assert_eq!(report.skipped, engine.random_cases);
    assert_eq!(report.notes[0].code, "untested");
}
