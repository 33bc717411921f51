//! Tests of the verdict and the counts that each kind of observation leads to.

use super::{
    RunEnding, RunOutput, TestSettings, ends, grid_of, prints, report_of, right, start, taking,
    test, test_with, wall_timeout,
};
use crate::judge::engine::{Finding, FindingKind, RunnerProfile, Stage};
use crate::judge::verdict::{Verdict, last_number};
use crate::puzzles::PUZZLES;
use crate::puzzles::test_support::puzzle;
use crate::work::Cancel;

/// The verdict of a program for harmony that is right, but for one observation on grids of one side.
fn verdict_with(runner: &RunnerProfile, side: usize, observed: RunOutput) -> Verdict {
    let harmony = puzzle("harmony");
    let settings = TestSettings {
        runner: runner.clone(),
        ..TestSettings::default()
    };
    let tested = test_with(harmony, settings, |grid| {
        let right = right(harmony, grid);
        if grid.rows() == side {
            RunOutput {
                output: right.output,
                ..observed.clone()
            }
        } else {
            right
        }
    });
    tested.report.verdict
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
fn a_right_program_passes_every_case_and_a_wrong_one_has_the_same_total() {
    for puzzle in PUZZLES {
        let report = test(puzzle, |grid| right(puzzle, grid)).report;
        assert_eq!(report.verdict, Verdict::Ac);
        assert_eq!(report.passed, puzzle.suite().len() + 200);
        assert_eq!(report.total, report.passed);
        assert_eq!(
            report.text,
            format!("AC  Passed all {} cases.\n", report.total)
        );

        let wrong = test(puzzle, |_| prints(1)).report;
        assert_eq!(wrong.total, report.total);
    }
}

#[test]
fn on_a_judge_s_machine_every_bad_ending_counts() {
    let like_a_judge = RunnerProfile::default();
    let exits = RunOutput::default;
    for (observed, verdict) in [
        (ends(RunEnding::StackOverflow), Verdict::Rte),
        (ends(RunEnding::OutOfMemory), Verdict::Mle),
        (ends(RunEnding::Flooded), Verdict::Wa),
        (ends(RunEnding::Stalled), Verdict::Tle),
        (taking(0.1, ends(RunEnding::TimedOut)), Verdict::Tle),
        (taking(5.0, ends(RunEnding::WallTimeout)), Verdict::Tle),
        (taking(5.1, exits()), Verdict::Tle),
        (taking(4.9, exits()), Verdict::Ac),
        (
            RunOutput {
                exit_code: Some(3),
                ..exits()
            },
            Verdict::Rte,
        ),
        (
            RunOutput {
                exit_code: Some(0),
                ..exits()
            },
            Verdict::Ac,
        ),
        (
            RunOutput {
                signal: Some(11),
                ..exits()
            },
            Verdict::Rte,
        ),
    ] {
        let ending = observed.ending;
        assert_eq!(
            verdict_with(&like_a_judge, 29, observed),
            verdict,
            "{ending:?}"
        );
    }
}

#[test]
fn a_failure_that_may_be_the_runner_s_own_is_no_failure() {
    let weak = RunnerProfile {
        slowness: Some(2.0),
        max_depth: Some(100),
        max_memory_mib: Some(100),
        ..RunnerProfile::default()
    };
    let after_ten_seconds = || taking(10.0, ends(RunEnding::WallTimeout));
    let on_a_busy_runner = || wall_timeout(10.0, 4.0);
    for (side, observed, verdict) in [
        (29, ends(RunEnding::StackOverflow), Verdict::Skip),
        (5, ends(RunEnding::StackOverflow), Verdict::Rte),
        (29, ends(RunEnding::OutOfMemory), Verdict::Skip),
        (5, ends(RunEnding::OutOfMemory), Verdict::Mle),
        (29, after_ten_seconds(), Verdict::Tle),
        (29, on_a_busy_runner(), Verdict::Skip),
        (5, on_a_busy_runner(), Verdict::Tle),
        (5, taking(0.2, ends(RunEnding::WallTimeout)), Verdict::Skip),
    ] {
        let ending = observed.ending;
        assert_eq!(
            verdict_with(&weak, side, observed),
            verdict,
            "{ending:?} on {side}"
        );
    }
}

#[test]
fn using_a_file_is_wa_even_with_right_answers() {
    for (kind, verdict) in [
        (FindingKind::ReadsFile, Verdict::Wa),
        (FindingKind::WritesFile, Verdict::Wa),
        (FindingKind::BadIndex, Verdict::Ac),
    ] {
        let findings = vec![Finding::new(kind, Some(2))];
        let observed = RunOutput {
            findings,
            ..RunOutput::default()
        };
        assert_eq!(
            verdict_with(&RunnerProfile::default(), 3, observed),
            verdict
        );
    }
}

#[test]
fn a_skip_is_counted_and_is_no_failure() {
    let harmony = puzzle("harmony");
    let mut skips = 0;
    let tested = test(harmony, |grid| {
        if grid.rows() < 29 {
            return right(harmony, grid);
        }
        skips += 1;
        ends(RunEnding::NotRun)
    });
    assert_eq!(tested.report.verdict, Verdict::Skip);
    assert!(tested.report.text.starts_with("SKIP  Not fully tested"));
    assert_eq!(tested.report.skipped, skips);
    assert_eq!(tested.noted(), ["untested"]);

    let nothing_ran = test(harmony, |_| ends(RunEnding::NotRun));
    assert_eq!(nothing_ran.report.verdict, Verdict::Skip);
}

#[test]
fn finishing_among_the_random_cases_says_that_some_were_not_run() {
    let harmony = puzzle("harmony");
    let cancel = Cancel::default();
    let mut engine = start(harmony);
    let mut offers = engine.next(&cancel).unwrap();
    while engine.stage() == Stage::Suite {
        for offer in offers {
            let observed = right(harmony, &grid_of(&engine, &offer));
            engine.record(offer.id, &observed, &cancel).unwrap();
        }
        offers = engine.next(&cancel).unwrap();
    }
    engine.finish();

    let report = report_of(&engine);
    assert_eq!(report.verdict, Verdict::Skip);
    assert_eq!(report.skipped, 200);
    assert_eq!(report.notes[0].code, "untested");
}

#[test]
fn a_quick_program_gets_extra_random_cases_that_do_not_change_the_total() {
    let harmony = puzzle("harmony");
    let planned = harmony.suite().len() + 200;
    let test_taking = |wall_seconds| {
        let settings = TestSettings {
            extra_random_cases: true,
            ..TestSettings::default()
        };
        test_with(harmony, settings, |grid| RunOutput {
            wall_seconds,
            ..right(harmony, grid)
        })
    };
    assert_eq!(test_taking(1.0).runs, planned);

    let quick = test_taking(0.021);
    assert_eq!(quick.runs, planned + 100);
    assert_eq!(quick.report.total, planned);
    assert_eq!(quick.report.passed, planned);
}
