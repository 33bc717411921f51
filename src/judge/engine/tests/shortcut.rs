//! Tests that a shortcut saves plain runs, and never changes a verdict.

use super::{
    Engine, Report, RunOutput, TestSettings, grid_of, mistaken, prints, report_of, right, test,
};
use crate::grid::Grid;
use crate::judge::engine::RunnerProfile;
use crate::judge::verdict::Verdict;
use crate::puzzles::test_support::puzzle;
use crate::work::Cancel;

/// Tests a program for harmony that runs in two ways. It returns the report and the number of plain runs.
fn test_both_ways(
    plain: impl Fn(&Grid) -> RunOutput,
    shortcut: impl Fn(&Grid) -> RunOutput,
) -> (Report, usize) {
    let runner = RunnerProfile {
        has_shortcut: Some(true),
        ..RunnerProfile::default()
    };
    let mut engine = Engine::start(
        puzzle("harmony"),
        TestSettings {
            runner,
            ..TestSettings::default()
        },
        &[],
    );
    let cancel = Cancel::default();
    let mut plain_runs = 0;
    loop {
        let offers = engine.next(&cancel).unwrap();
        if offers.is_empty() {
            return (report_of(&engine), plain_runs);
        }
        for offer in &offers {
            if !engine.still_offers(offer) {
                break;
            }
            let grid = grid_of(&engine, offer);
            let observed = if offer.shortcut {
                RunOutput {
                    by_shortcut: Some(true),
                    ..shortcut(&grid)
                }
            } else {
                plain_runs += 1;
                plain(&grid)
            };
            engine.record(offer.id, &observed, &cancel).unwrap();
        }
    }
}

fn is_right(grid: &Grid) -> RunOutput {
    right(puzzle("harmony"), grid)
}

#[test]
fn a_faithful_shortcut_gives_the_same_report_with_few_plain_runs() {
    let harmony = puzzle("harmony");
    let is_mistaken = |grid: &Grid| prints(mistaken(harmony, "cross-clockwise", grid));
    let is_wrong_on_some = |grid: &Grid| {
        if grid[(0, 0)] == 7 {
            prints(1)
        } else {
            is_right(grid)
        }
    };
    let programs: [&dyn Fn(&Grid) -> RunOutput; 3] = [&is_right, &is_mistaken, &is_wrong_on_some];
    for program in programs {
        let (report, plain_runs) = test_both_ways(program, program);
        assert_eq!(report.text, test(harmony, program).report.text);
        assert!((3..40).contains(&plain_runs), "{plain_runs}");
    }
}

#[test]
fn a_program_that_is_right_only_by_the_shortcut_fails() {
    let on_large = |grid: &Grid| {
        if grid.rows() == 29 {
            prints("")
        } else {
            is_right(grid)
        }
    };
    assert_eq!(
        test_both_ways(|_| prints(""), is_right).0.verdict,
        Verdict::Wa
    );
    assert_eq!(test_both_ways(on_large, is_right).0.verdict, Verdict::Wa);
}

#[test]
fn a_program_that_is_wrong_only_by_the_shortcut_passes_every_case_plainly() {
    let shortcut = |grid: &Grid| {
        if grid.rows() == 27 {
            prints(1)
        } else {
            is_right(grid)
        }
    };
    let (report, plain_runs) = test_both_ways(is_right, shortcut);
    assert_eq!((report.verdict, report.passed), (Verdict::Ac, report.total));
    assert_eq!(plain_runs, report.total);
}
