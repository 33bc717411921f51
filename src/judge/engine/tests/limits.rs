//! Tests of the time limits that the engine offers, and of how many timeouts a test may cost.

use super::{RunEnding, TestSettings, ends, prints, right, start, taking, test, test_with};
use crate::judge::engine::{Engine, RunnerProfile};
use crate::judge::verdict::Verdict;
use crate::puzzles::test_support::puzzle;
use crate::work::Cancel;

/// The default time limit of 21609 and of harmony.
const FULL_LIMIT: f64 = 5.0;

#[test]
fn the_first_limit_follows_the_puzzle_the_client_and_the_runner() {
    let first_limit =
        |mut engine: Engine| engine.next(&Cancel::default()).unwrap()[0].time_limit_seconds;
    assert_eq!(first_limit(start(puzzle("21609"))), FULL_LIMIT);
    assert_eq!(first_limit(start(puzzle("16932"))), 8.0);

    for (slowness, expected) in [(1.0, 2.0), (1.5, 3.0), (10.0, 8.0)] {
        let settings = TestSettings {
            time_limit_seconds: Some(2.0),
            runner: RunnerProfile {
                slowness: Some(slowness),
                ..RunnerProfile::default()
            },
            ..TestSettings::default()
        };
        assert_eq!(
            first_limit(Engine::start(puzzle("21609"), settings, &[])),
            expected
        );
    }
}

#[test]
fn a_program_that_always_hangs_costs_three_timeouts() {
    let tested = test(puzzle("21609"), |_| ends(RunEnding::TimedOut));
    assert_eq!(tested.report.verdict, Verdict::Tle);
    assert_eq!(tested.timeouts, [FULL_LIMIT; 3]);
}

#[test]
fn a_program_that_often_hangs_costs_no_more_time_than_that() {
    let shark = puzzle("21609");
    let tested = test(shark, |grid| match grid.cells().contains(&0) {
        true => ends(RunEnding::TimedOut),
        false => taking(0.02, right(shark, grid)),
    });
    assert_eq!(tested.report.verdict, Verdict::Tle);
    assert!(
        tested.timeouts.iter().sum::<f64>() <= 3.0 * FULL_LIMIT,
        "{:?}",
        tested.timeouts
    );
}

#[test]
fn a_slow_program_costs_one_timeout_and_hears_that_its_answers_are_right() {
    let harmony = puzzle("harmony");
    let tested = test(harmony, |grid| match grid.rows() {
        ..=20 => right(harmony, grid),
        _ => ends(RunEnding::TimedOut),
    });
    assert_eq!(tested.report.verdict, Verdict::Tle);
    assert_eq!(tested.timeouts, [FULL_LIMIT]);
    assert!(tested.conditions().is_empty());
    let detail = &tested.report.notes[0].detail;
    assert!(
        detail.starts_with("Every answer that it gave was right"),
        "{detail}"
    );
    assert!(detail.contains("21×21"), "{detail}");
}

#[test]
fn every_case_that_counts_for_a_mark_runs_with_its_full_time() {
    let harmony = puzzle("harmony");
    let marking = TestSettings {
        all: true,
        ..TestSettings::default()
    };
    let tested = test_with(harmony, marking, |grid| match grid.rows() {
        3 | 19.. => ends(RunEnding::TimedOut),
        5 => prints(1),
        _ => taking(0.4, right(harmony, grid)),
    });
    let cases_with = |is_wanted: fn(usize) -> bool| {
        harmony
            .suite
            .iter()
            .filter(|case| is_wanted(case.rows))
            .count()
    };
    assert_eq!(
        tested.report.suite_passed,
        Some(cases_with(|side| matches!(side, 7..19)))
    );
    assert_eq!(tested.report.suite_total, Some(harmony.suite.len()));

    let hanging_cases = cases_with(|side| matches!(side, 3 | 19..));
    assert_eq!(
        tested.timeouts[..hanging_cases],
        vec![FULL_LIMIT; hanging_cases]
    );
}

#[test]
fn a_runner_that_never_gives_a_run_its_time_is_soon_given_up() {
    let tested = test(puzzle("21609"), |_| {
        taking(0.0, ends(RunEnding::WallTimeout))
    });
    assert_eq!(tested.report.verdict, Verdict::Skip);
    assert_eq!(tested.runs, 5);
}
