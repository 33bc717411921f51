use std::collections::HashSet;

use super::{Engine, ExitKind, drive, ends, prints, test};
use crate::judge::verdict::Verdict;
use crate::puzzles::test_support::{Unlisted, fast_score, puzzle, region_sizes, score_by};
use crate::puzzles::{PUZZLES, Step};
use crate::work::Cancel;

/// With `--nocapture` it prints the figures in docs/evidence.md.
#[test]
fn most_unlisted_solvers_are_pointed_to_their_step_and_few_to_another() {
    let (mut solvers, mut right, mut wrong, mut most) = (0, 0, 0, [0; 2]);
    for puzzle in PUZZLES {
        for &Unlisted { name, steps, rules } in puzzle.fixture().unlisted {
            let tested = test(puzzle, |grid| prints(score_by(rules, grid)));
            assert_eq!(tested.named(), [""; 0], "{name}");
            most = [most[0].max(tested.requests), most[1].max(tested.runs)];
            solvers += 1;
            match tested.report.conditions.first() {
                Some(first) if first.steps.iter().any(|step| steps.contains(step)) => right += 1,
                Some(_) => wrong += 1,
                None => {}
            }
        }
    }
    println!(
        "of {solvers}: {right} to the true step, {wrong} to another; most requests and runs {most:?}"
    );
    assert!(
        100 * right >= 70 * solvers && 100 * wrong <= 5 * solvers,
        "{right} and {wrong} of {solvers}"
    );
    assert!(most[0] <= 40 && most[1] <= 600, "{most:?}");
}

#[test]
fn a_right_program_gets_no_condition_and_no_note() {
    for puzzle in PUZZLES {
        let tested = test(puzzle, |grid| prints(fast_score(puzzle, grid)));
        let (report, total) = (&tested.report, puzzle.suite.len() + 200);
        assert_eq!(
            (report.verdict, report.passed, report.total),
            (Verdict::Ac, total, total)
        );
        assert!(
            report.conditions.is_empty() && report.notes.is_empty() && report.diagnosis.is_empty()
        );
    }
}

#[test]
fn a_crash_gets_its_exact_threshold_and_true_counts() {
    let harmony = puzzle("harmony");
    let (mut crashed, mut right) = (HashSet::new(), HashSet::new());
    let tested = test(harmony, |grid| {
        let facts = harmony.facts(grid, &Cancel::default()).unwrap();
        let overflows = facts
            .iter()
            .any(|fact| fact.id == "groups" && fact.value > 30);
        if overflows { &mut crashed } else { &mut right }.insert(grid.clone());
        if overflows {
            ends(ExitKind::Crashed)
        } else {
            prints(fast_score(harmony, grid))
        }
    });
    let first = &tested.report.conditions[0];
    assert!(
        first
            .text
            .starts_with("It crashes only when a picture has 31 groups or more."),
        "{}",
        first.text
    );
    assert_eq!(
        (&first.steps[..], first.wrong_with, first.right_without),
        (&[Step::Capacity][..], crashed.len(), right.len())
    );
}

#[test]
fn a_fault_that_follows_no_rule_gets_no_condition() {
    for (puzzle, seed) in PUZZLES
        .iter()
        .flat_map(|puzzle| (0..3).map(move |seed| (puzzle, seed)))
    {
        let tested = drive(Engine::start(puzzle, seed, &[], false), |grid| {
            let hash = crate::puzzles::random::fnv1a(
                &grid
                    .cells()
                    .iter()
                    .map(|&cell| cell as u8)
                    .collect::<Vec<_>>(),
            );
            prints(fast_score(puzzle, grid) + u64::from(hash.is_multiple_of(7)))
        });
        assert_eq!(
            (tested.report.verdict, tested.report.conditions.len()),
            (Verdict::Wa, 0),
            "{}",
            puzzle.id
        );
    }
}

#[test]
fn a_table_that_overflows_into_the_start_of_the_grid_is_caught() {
    let shape = puzzle("16932");
    let tested = test(shape, |grid| {
        let mut damaged = grid.clone();
        if region_sizes(grid, |cell| cell == 1).len() > 100_000 {
            (0..grid.cols()).for_each(|col| damaged[(0, col)] = 0);
        }
        prints(fast_score(shape, &damaged))
    });
    assert_eq!(tested.report.conditions[0].id, "shapes");
}

#[test]
fn every_fact_is_worded_in_both_languages_with_its_threshold() {
    for puzzle in PUZZLES {
        let facts = Engine::start(puzzle, 0, &[], false).facts().unwrap();
        assert_eq!(
            facts
                .iter()
                .map(|fact| fact.id)
                .collect::<HashSet<_>>()
                .len(),
            facts.len()
        );
        for fact in facts {
            let is_count = fact.min_threshold > 1;
            assert_eq!(
                [fact.when.0, fact.when.1].map(|text| text.contains("{}")),
                [is_count; 2],
                "{}",
                fact.id
            );
            assert!(
                !fact.when.1.is_ascii() && (1..=2).contains(&fact.steps.len()),
                "{}",
                fact.id
            );
        }
    }
}
