//! Checks each puzzle's suite and patterns.
//!
//! Every input must be one that the contest could give. The suite must catch every mistake, and its
//! small cases must let a diagnosis name exactly the known ones.

use std::collections::HashSet;

use crate::grid::{Grid, Size};
use crate::i18n::Lang;
use crate::input::{Input, text};
use crate::judge::diagnosis::{Evidence, MAX_SMALL_CASE_CELLS};
use crate::puzzles::Unlisted;
use crate::puzzles::random::{MAX_SEED, Random};
use crate::puzzles::test_support::{SEEDS, fast_score, score_by, suite_grids};
use crate::puzzles::{PUZZLES, Puzzle, Rulebook};
use crate::work::Cancel;

/// The ids of the known mistakes that a diagnosis names for a program with these rules.
fn diagnose(puzzle: &Puzzle, rules: &dyn Rulebook, grids: &[Grid]) -> Vec<&'static str> {
    let mut evidence = Evidence::default();
    for grid in grids {
        let output = score_by(rules, grid).to_string();
        evidence.record(grid, fast_score(puzzle, grid), &output);
    }
    let diagnoses = evidence
        .diagnose(puzzle, Lang::En, &Cancel::default())
        .unwrap();
    diagnoses.iter().map(|found| found.mistake).collect()
}

/// Checks that an input reads back from its text form with no warning, and is within the contest
/// limits.
fn assert_strictly_valid(puzzle: &Puzzle, input: &Input, name: &str) {
    assert_eq!(
        text::read(&input.to_text(), &puzzle.format),
        Ok((input.clone(), Vec::new())),
        "{name}"
    );
    assert_eq!(puzzle.format.contest_breach(input), None, "{name}");
}

#[test]
fn suites_are_ordered_and_within_the_contest_limits() {
    for puzzle in PUZZLES {
        let suite = puzzle.suite();
        assert!(suite.len() >= 2, "{}", puzzle.id);
        assert!(suite.is_sorted_by_key(|case| case.cells()));

        let million_cell_cases = suite.iter().filter(|case| case.cells() == 1_000_000);
        assert!(million_cell_cases.count() <= 10);

        let ids: HashSet<_> = suite.iter().map(|case| &case.id).collect();
        assert_eq!(ids.len(), suite.len(), "the ids are not all different");

        for case in suite.iter() {
            for seed in [0, MAX_SEED] {
                let input = puzzle.build(case, seed);
                assert_eq!(input.grid.size(), case.size(), "{}", case.id);
                assert_strictly_valid(puzzle, &input, &case.id);
            }
        }
    }
}

#[test]
fn patterns_pass_strict_at_contest_sizes() {
    for puzzle in PUZZLES {
        let format = &puzzle.format;
        let sides = format.contest.side.clone().step_by(format.side_step());
        for side in sides.take(20) {
            for pattern in puzzle.patterns {
                for seed in SEEDS {
                    let input = puzzle.generate(pattern, seed, Size::square(side));
                    assert_strictly_valid(puzzle, &input, pattern.id);
                }
            }
        }
    }
}

/// A grid is drawn up to 1,000 times. At this rate, no seed that anyone tries will use those up.
#[test]
fn each_pattern_keeps_its_puzzle_s_rule_in_one_draw_of_twenty() {
    const DRAWS: usize = 400;
    for puzzle in PUZZLES {
        let format = &puzzle.format;
        let Some(rule) = &format.rule else { continue };
        let sides = Vec::from_iter(format.contest.side.clone().step_by(format.side_step()));
        for &side in sides.iter().take(20).chain(sides.last()) {
            for pattern in puzzle.patterns {
                let mut random = Random::new(0, pattern.id);
                let grids = (0..DRAWS).map(|_| (pattern.draw)(&mut random, side, side));
                let valid = grids.filter(|grid| (rule.holds)(grid)).count();
                assert!(
                    20 * valid >= DRAWS,
                    "{}: at {side}×{side}, only {valid} of {DRAWS} grids of the pattern {} keep the \
                     puzzle's rule; make its `draw` keep the rule",
                    puzzle.id,
                    pattern.id
                );
            }
        }
    }
}

#[test]
fn the_small_cases_catch_and_name_every_listed_mistake() {
    for puzzle in PUZZLES {
        let twins = puzzle.fixture.map_or(&[][..], |fixture| fixture.twins);
        for seed in SEEDS {
            let grids = suite_grids(puzzle, seed, MAX_SMALL_CASE_CELLS);
            assert!(diagnose(puzzle, puzzle.literal, &grids).is_empty());
            for mistake in puzzle.mistakes {
                // No input tells twins apart, so a diagnosis names both.
                let expected = match twins.iter().find(|pair| pair.contains(&mistake.id)) {
                    Some(pair) => pair.to_vec(),
                    None => vec![mistake.id],
                };
                let named = diagnose(puzzle, mistake.rules, &grids);
                assert_eq!(named, expected, "seed {seed}");
            }
        }
    }
}

#[test]
fn unlisted_mistakes_are_caught_and_never_named() {
    for puzzle in PUZZLES {
        for seed in SEEDS {
            let id = puzzle.id;
            // The largest cases would make this test slow, and no unlisted mistake needs them.
            let grids = suite_grids(puzzle, seed, 250_000);
            let small_grids = suite_grids(puzzle, seed, MAX_SMALL_CASE_CELLS);
            for &Unlisted { name, rules, .. } in puzzle.unlisted {
                let is_wrong = |grid| score_by(rules, grid) != fast_score(puzzle, grid);
                assert!(
                    grids.iter().any(is_wrong),
                    "{id}, seed {seed}, misses: {name}"
                );
                let named = diagnose(puzzle, rules, &small_grids);
                assert!(
                    named.is_empty(),
                    "{id}, seed {seed}: {name} is taken for {named:?}"
                );
            }
        }
    }
}
