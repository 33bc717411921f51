//! Tests of the known mistakes and the conditions that a report gives as the cause of a failure.

use std::collections::HashSet;
use std::ops::ControlFlow;

use super::{
    RunEnding, TestSettings, ends, grid_of, mistaken, prints, report_of, right, start, taking,
    test, test_with,
};
use crate::grid::Grid;
use crate::judge::verdict::Verdict;
use crate::puzzles::Unlisted;
use crate::puzzles::random::fnv1a;
use crate::puzzles::test_support::{fast_score, puzzle, region_sizes, score_by};
use crate::puzzles::{PUZZLES, Puzzle, Rulebook, Step, Tracer};
use crate::work::Cancel;

/// The rules of an unlisted mistake of 21609 that fits some known ones on the first few cases.
fn transposes() -> &'static dyn Rulebook {
    let mut unlisted = puzzle("21609").unlisted.iter();
    unlisted
        .find(|mistake| mistake.name == "transposes")
        .unwrap()
        .rules
}

/// The points of each round of the right game.
fn points_of_rounds(puzzle: &Puzzle, grid: &Grid) -> Vec<u64> {
    let mut points: Vec<u64> = Vec::new();
    Tracer::play(
        puzzle.literal,
        grid,
        &Cancel::default(),
        &mut |totals, _| {
            points.push(totals.score - points.iter().sum::<u64>());
            ControlFlow::Continue(())
        },
    )
    .unwrap();
    points
}

fn value_of_fact(puzzle: &Puzzle, id: &str, grid: &Grid) -> u32 {
    let facts = puzzle.facts(grid, &Cancel::default()).unwrap();
    facts.iter().find(|fact| fact.id == id).unwrap().value
}

/// With `--nocapture` this prints the figures in docs/evidence.md. `SEED` chooses another seed.
#[test]
fn nearly_all_unlisted_mistakes_are_pointed_to_their_step_and_none_to_another() {
    let seed = std::env::var("SEED").map_or(0, |seed| seed.parse().unwrap());
    let mut runs = Vec::new();
    let mut most_requests = 0;
    let mut unexplained = Vec::new();
    let mut misled = Vec::new();
    for puzzle in PUZZLES {
        for &Unlisted { name, steps, rules } in puzzle.unlisted {
            let settings = TestSettings {
                seed,
                ..TestSettings::default()
            };
            let tested = test_with(puzzle, settings, |grid| prints(score_by(rules, grid)));
            assert!(tested.named().is_empty(), "{name}");
            println!("{name}: {:?} in {} runs", tested.conditions(), tested.runs);
            runs.push(tested.runs);
            most_requests = most_requests.max(tested.requests);
            match tested.report.conditions.first() {
                Some(first) if first.steps.iter().any(|step| steps.contains(step)) => {}
                Some(_) => misled.push(name),
                None => unexplained.push(name),
            }
        }
    }
    let mean_runs = runs.iter().sum::<usize>() / runs.len();
    let most_runs = runs.iter().max().unwrap();
    println!(
        "of {}, unexplained: {unexplained:?}, misled: {misled:?}",
        runs.len()
    );
    println!("{mean_runs} runs on average, at most {most_runs} runs and {most_requests} requests");
    assert!(unexplained.len() <= 2 && misled.is_empty());
    assert!(most_requests <= 40 && *most_runs <= 600);
}

#[test]
fn a_known_mistake_is_named_alone_and_needs_only_the_small_cases() {
    for puzzle in PUZZLES {
        let small_cases = puzzle
            .suite()
            .iter()
            .filter(|case| case.cells() <= 225)
            .count();
        for mistake in puzzle.mistakes {
            let tested = test(puzzle, |grid| prints(score_by(mistake.rules, grid)));
            assert!(tested.named().contains(&mistake.id), "{}", mistake.id);
            assert!(tested.conditions().is_empty(), "{}", mistake.id);
            assert_eq!(tested.runs, small_cases, "{}", mistake.id);
        }
    }
}

#[test]
fn no_mistake_is_named_from_the_first_few_cases() {
    let cancel = Cancel::default();
    for answered in 1..40 {
        let mut engine = start(puzzle("21609"));
        for offer in &engine.next(&cancel).unwrap()[..answered] {
            let score = score_by(transposes(), &grid_of(&engine, offer));
            engine.record(offer.id, &prints(score), &cancel).unwrap();
        }
        engine.finish();
        assert!(report_of(&engine).diagnosis.is_empty(), "after {answered}");
    }
}

#[test]
fn no_mistake_is_named_if_only_the_smallest_cases_got_an_answer() {
    for ending in [RunEnding::TimedOut, RunEnding::Crashed, RunEnding::NotRun] {
        let tested = test(puzzle("21609"), |grid| match grid.rows() {
            ..=3 => prints(score_by(transposes(), grid)),
            _ => ends(ending),
        });
        assert!(tested.named().is_empty(), "{ending:?}");
    }
}

#[test]
fn crashes_and_timeouts_on_some_cases_hide_no_mistake_on_the_others() {
    let shark = puzzle("21609");
    for (ending, verdict, note) in [
        (RunEnding::Crashed, Verdict::Wa, "other-failures"),
        (RunEnding::TimedOut, Verdict::Wa, "slow"),
        (RunEnding::OutOfMemory, Verdict::Wa, "memory"),
    ] {
        let tested = test(shark, |grid| match grid.rows() {
            7 | 8 => ends(ending),
            _ => taking(0.02, prints(mistaken(shark, "black-falls", grid))),
        });
        assert_eq!(tested.report.verdict, verdict);
        assert_eq!(tested.named(), ["black-falls"]);
        assert_eq!(tested.noted(), [note]);
    }
}

#[test]
fn a_crash_gets_its_exact_threshold_and_true_counts() {
    let harmony = puzzle("harmony");
    let mut crashed = HashSet::new();
    let mut answered = HashSet::new();
    let tested = test(harmony, |grid| {
        if value_of_fact(harmony, "groups", grid) > 30 {
            crashed.insert(grid.clone());
            ends(RunEnding::Crashed)
        } else {
            answered.insert(grid.clone());
            right(harmony, grid)
        }
    });
    let condition = &tested.report.conditions[0];
    let expected = "It crashes only when a picture has 31 groups or more.";
    assert!(condition.text.starts_with(expected), "{}", condition.text);
    assert_eq!(condition.steps, [Step::Capacity]);
    assert_eq!(condition.wrong_with, crashed.len());
    assert_eq!(condition.right_without, answered.len());
}

#[test]
fn a_fault_that_follows_no_rule_gets_no_condition() {
    for puzzle in PUZZLES {
        for seed in 0..3 {
            let settings = TestSettings {
                seed,
                ..TestSettings::default()
            };
            let tested = test_with(puzzle, settings, |grid| {
                let bytes: Vec<u8> = grid.cells().iter().map(|&cell| cell as u8).collect();
                let is_unlucky = fnv1a(&bytes).is_multiple_of(7);
                prints(fast_score(puzzle, grid) + if is_unlucky { 7 } else { 0 })
            });
            assert_eq!(tested.report.verdict, Verdict::Wa);
            assert!(tested.conditions().is_empty(), "{}", puzzle.id);
        }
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
        right(shape, &damaged)
    });
    assert_eq!(tested.conditions()[0], "shapes");
}

#[test]
fn a_game_that_ends_at_the_wrong_time_is_told_so() {
    let shark = puzzle("21609");
    let drops_the_last_round = test(shark, |grid| {
        let last_points = points_of_rounds(shark, grid).pop().unwrap_or(0);
        prints(fast_score(shark, grid) - last_points)
    });
    assert_eq!(drops_the_last_round.conditions(), ["ends-early"]);

    let scores_one_single_block = test(shark, |grid| {
        prints(fast_score(shark, grid) + u64::from(value_of_fact(shark, "normal-left", grid)))
    });
    assert_eq!(scores_one_single_block.conditions(), ["ends-late"]);
    assert_eq!(
        scores_one_single_block.report.conditions[0].steps,
        [Step::Ending]
    );
}

#[test]
fn a_turn_that_is_skipped_for_some_numbers_of_groups_points_at_the_rounds() {
    let harmony = puzzle("harmony");
    // With one number of groups, so few cases fail that the probes must supply the evidence.
    for groups in [3..=6, 5..=5] {
        let tested = test(harmony, |grid| {
            let points = points_of_rounds(harmony, grid);
            if groups.contains(&region_sizes(grid, |_| true).len()) {
                prints(2 * points[0] + points[1] + points[2])
            } else {
                right(harmony, grid)
            }
        });
        assert_eq!(tested.conditions(), ["wrong-rounds"], "{groups:?}");
    }
}

#[test]
fn a_hang_when_no_normal_block_is_left_points_at_the_end_of_the_game() {
    let shark = puzzle("21609");
    for seconds in [None, Some(0.02)] {
        let tested = test(shark, |grid| {
            match value_of_fact(shark, "no-normal-left", grid) {
                0 => super::RunOutput {
                    seconds,
                    ..right(shark, grid)
                },
                _ => ends(RunEnding::TimedOut),
            }
        });
        assert_eq!(tested.report.verdict, Verdict::Tle);
        assert_eq!(
            tested.report.conditions[0].steps,
            [Step::Ending],
            "{seconds:?}"
        );
    }
}

#[test]
fn a_program_that_is_wrong_almost_everywhere_is_judged_by_the_simplest_inputs() {
    let shark = puzzle("21609");
    let takes_rainbows_for_a_colour = test(shark, |grid| {
        let unused_colour = 6;
        right(
            shark,
            &grid.map(|block| if block == 0 { unused_colour } else { block }),
        )
    });
    assert_eq!(
        takes_rainbows_for_a_colour.conditions(),
        ["one-group-with-rainbows"]
    );
    assert_eq!(
        takes_rainbows_for_a_colour.report.conditions[0].steps,
        [Step::Grouping]
    );

    let never_right = test(shark, |grid| prints(3 * fast_score(shark, grid) + 2));
    assert_eq!(never_right.conditions(), ["one-group"]);

    let ignores_its_input = test(shark, |_| prints(77));
    assert!(ignores_its_input.conditions().is_empty());
}

#[test]
fn every_fact_is_worded_in_both_languages_with_its_threshold() {
    for puzzle in PUZZLES {
        let mut ids = HashSet::new();
        for fact in puzzle.fact_list() {
            assert!(ids.insert(fact.id), "{} appears twice", fact.id);
            let is_a_count = fact.min_threshold > 1;
            for wording in [fact.when.0, fact.when.1] {
                assert_eq!(wording.contains("{}"), is_a_count, "{}", fact.id);
            }
            assert!(!fact.when.1.is_ascii(), "{}", fact.id);
            assert!((1..=2).contains(&fact.steps.len()), "{}", fact.id);
        }
    }
}
