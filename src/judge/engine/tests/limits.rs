//! Tests of the time limits that the engine offers, and of how many timeouts a test may cost.

use super::{
    RunEnding, RunOutput, TestSettings, ends, grid_of, holding, prints, report_of, right, start,
    taking, test, test_with, wall_timeout,
};
use crate::grid::Grid;
use crate::judge::engine::{Engine, RunnerProfile};
use crate::judge::verdict::Verdict;
use crate::puzzles::test_support::puzzle;
use crate::puzzles::{Language, PartCases};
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
fn a_program_that_always_hangs_costs_less_than_three_timeouts() {
    let tested = test(puzzle("21609"), |_| ends(RunEnding::TimedOut));
    assert_eq!(tested.report.verdict, Verdict::Tle);
    assert!(tested.timeouts.iter().sum::<f64>() < 3.0 * FULL_LIMIT);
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
fn a_hang_costs_no_other_small_case_that_counts_for_a_mark() {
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
            .suite()
            .iter()
            .filter(|case| is_wanted(case.rows))
            .count()
    };
    assert_eq!(
        tested.report.suite_passed,
        Some(cases_with(|side| matches!(side, 7..19)))
    );
    assert_eq!(tested.report.suite_total, Some(harmony.suite().len()));

    // One small case and four large ones get the whole time, and only those are listed as too slow.
    let whole = tested
        .timeouts
        .iter()
        .filter(|&&seconds| seconds == FULL_LIMIT);
    assert_eq!(whole.count(), 5);
    let listed = tested.report.cases.iter().flatten();
    assert_eq!(
        listed.filter(|case| case.verdict == Verdict::Tle).count(),
        5
    );
}

#[test]
fn a_slow_case_of_a_part_gets_its_whole_time_after_a_hang_in_another_part() {
    let shark = puzzle("21609");
    let all_cases = shark.part_cases().unwrap();
    let (hanging, others) = all_cases.split_first().unwrap();
    let is_in = |cases: &PartCases, grid: &Grid| cases.inputs.iter().any(|case| case.grid == *grid);
    let hangs_on =
        |grid: &Grid| is_in(hanging, grid) && !others.iter().any(|cases| is_in(cases, grid));

    let cancel = Cancel::default();
    let mut first_test = start(shark);
    let id = first_test.next(&cancel).unwrap()[0].id;
    first_test
        .record(id, &ends(RunEnding::TimedOut), &cancel)
        .unwrap();
    let mut engine = first_test.for_parts(&all_cases);
    while let Some(offer) = engine.next(&cancel).unwrap().first() {
        let (grid, seconds) = (grid_of(&engine, offer), 0.9 * FULL_LIMIT);
        let observed = if hangs_on(&grid) || offer.time_limit_seconds < seconds {
            ends(RunEnding::TimedOut)
        } else {
            taking(seconds, right(shark, &grid))
        };
        engine.record(offer.id, &observed, &cancel).unwrap();
    }
    let numbers = engine.numbers_on_own_cases();
    let (of_hanging, of_others) = numbers.split_at(hanging.inputs.len());
    assert!(of_hanging.contains(&None) && !of_others.contains(&None));
}

#[test]
fn a_runner_that_never_gives_a_run_its_time_is_soon_given_up() {
    let tested = test(puzzle("21609"), |_| {
        taking(0.0, ends(RunEnding::WallTimeout))
    });
    assert_eq!(tested.report.verdict, Verdict::Skip);
    assert_eq!(tested.runs, 5);
}

/// Starts a test of harmony whose first case is too large to count as small.
fn starting_with_a_large_case() -> Engine {
    let harmony = puzzle("harmony");
    let side = 17;
    let row = "1 ".repeat(side) + "\n";
    let large = harmony.built_in(&format!("{side}\n{}", row.repeat(side)));
    Engine::start(harmony, TestSettings::default(), &[large])
}

/// Records a run of the first input on offer. Returns its new limit if it is still on offer then.
fn limit_of_next_try(engine: &mut Engine, observed: &RunOutput) -> Option<f64> {
    let cancel = Cancel::default();
    let id = engine.next(&cancel).unwrap()[0].id;
    engine.record(id, observed, &cancel).unwrap();
    let offers = engine.next(&cancel).unwrap();
    let again = offers.iter().find(|offer| offer.id == id)?;
    Some(again.time_limit_seconds)
}

#[test]
fn a_hang_is_found_on_a_runner_that_has_become_slower() {
    let mut engine = starting_with_a_large_case();
    let limit = limit_of_next_try(&mut engine, &wall_timeout(FULL_LIMIT, 2.0));
    assert_eq!(limit, Some(2.0 * FULL_LIMIT));
    assert_eq!(engine.verdict_so_far(), None);

    limit_of_next_try(&mut engine, &wall_timeout(2.0 * FULL_LIMIT, 2.0));
    assert_eq!(engine.verdict_so_far(), Some(Verdict::Tle));
}

#[test]
fn a_second_try_may_use_its_longer_limit_and_no_other_input_gets_it() {
    let mut engine = starting_with_a_large_case();
    limit_of_next_try(&mut engine, &wall_timeout(FULL_LIMIT, 2.0));
    let offers = engine.next(&Cancel::default()).unwrap();
    assert_eq!(offers[1].time_limit_seconds, FULL_LIMIT);

    let answer = right(engine.puzzle, &grid_of(&engine, &offers[0]));
    limit_of_next_try(&mut engine, &taking(1.5 * FULL_LIMIT, answer));
    engine.finish();
    let report = report_of(&engine);
    assert_eq!((report.verdict, report.passed), (Verdict::Skip, 1));
}

#[test]
fn a_case_is_skipped_if_another_try_would_not_help() {
    let slower_than_any_limit_allows = vec![wall_timeout(FULL_LIMIT, 5.0)];
    let stopped_early_but_no_slower = vec![wall_timeout(1.0, 1.0)];
    let slower_again_on_the_second_try = vec![
        wall_timeout(FULL_LIMIT, 2.0),
        wall_timeout(2.0 * FULL_LIMIT, 4.0),
    ];
    for tries in [
        slower_than_any_limit_allows,
        stopped_early_but_no_slower,
        slower_again_on_the_second_try,
    ] {
        let mut engine = starting_with_a_large_case();
        let limits = Vec::from_iter(tries.iter().map(|run| limit_of_next_try(&mut engine, run)));
        assert_eq!(limits.last(), Some(&None));
        engine.finish();
        assert_eq!(report_of(&engine).verdict, Verdict::Skip);
    }
}

fn in_language(language: Language) -> TestSettings {
    TestSettings {
        language: Some(language),
        ..TestSettings::default()
    }
}

#[test]
fn a_run_over_its_language_s_limit_fails_and_still_has_its_answer_checked() {
    let harmony = puzzle("harmony");
    for (language, seconds, mib, verdict) in [
        (Language::Cpp, 3.0, 10.0, Verdict::Tle),
        (Language::Cpp, 0.9, 302.0, Verdict::Mle),
        (Language::Java, 2.9, 176.0, Verdict::Ac),
        (Language::Java, 0.1, 177.0, Verdict::Mle),
        (Language::Python, 4.9, 192.0, Verdict::Ac),
    ] {
        let on_large = |grid: &Grid, run| {
            if grid.rows() == 29 {
                holding(mib, taking(seconds, run))
            } else {
                run
            }
        };
        let report = test_with(harmony, in_language(language), |grid| {
            on_large(grid, right(harmony, grid))
        })
        .report;
        assert_eq!(
            (report.verdict, report.peak_memory_mib),
            (verdict, Some(mib))
        );
        assert_eq!(
            report.text.contains("Every answer that it gave was right"),
            verdict != Verdict::Ac
        );

        let is_wrong = |grid: &Grid| {
            if grid.rows() == 29 {
                on_large(grid, prints(1))
            } else {
                right(harmony, grid)
            }
        };
        assert_eq!(
            test_with(harmony, in_language(language), is_wrong)
                .report
                .verdict,
            Verdict::Wa
        );
    }
}

#[test]
fn a_run_that_is_a_little_over_gets_one_second_try() {
    let harmony = puzzle("harmony");
    for (times, verdict) in [
        (vec![1.2, 0.8], Verdict::Ac),
        (vec![1.2, 1.2], Verdict::Tle),
        (vec![2.0], Verdict::Tle),
    ] {
        let mut times = times.into_iter();
        let program = |grid: &Grid| taking(times.next().unwrap_or(0.1), right(harmony, grid));
        let report = test_with(harmony, in_language(Language::C), program).report;
        assert_eq!(report.verdict, verdict);
    }
}

#[test]
fn a_run_that_may_or_may_not_be_within_a_limit_is_skipped() {
    let harmony = puzzle("harmony");
    for (least, verdict) in [(10.0, Verdict::Skip), (90.0, Verdict::Mle)] {
        let program = |grid: &Grid| RunOutput {
            least_memory_mib: Some(least),
            ..holding(100.0, right(harmony, grid))
        };
        let report = test_with(harmony, in_language(Language::C), program).report;
        assert_eq!(report.verdict, verdict);
    }
}

#[test]
fn a_runtime_s_last_words_decide_between_a_crash_a_lack_of_memory_and_the_machine_s_fault() {
    for (stderr, verdict) in [
        ("java.lang.OutOfMemoryError: Java heap space", Verdict::Mle),
        ("Traceback\nMemoryError\n", Verdict::Mle),
        ("OSError: [Errno 28] No space left on device", Verdict::Skip),
        ("IndexError: list index out of range", Verdict::Rte),
    ] {
        let dies = RunOutput {
            exit_code: Some(1),
            stderr: Some(stderr.into()),
            ..RunOutput::default()
        };
        assert_eq!(
            test(puzzle("harmony"), |_| dies.clone()).report.verdict,
            verdict,
            "{stderr}"
        );
    }
}
