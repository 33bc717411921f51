use std::collections::HashSet;
use std::fmt::Write;

use sha2::{Digest, Sha256};

use crate::grid::{Grid, Size};
use crate::i18n::Lang;
use crate::input::{Input, text};
use crate::judge::diagnosis::{Evidence, SMALL_CASE};
use crate::puzzles::random::MAX_SEED;
use crate::puzzles::test_support::{SEEDS, Unlisted, fast_score, played, suite_grids};
use crate::puzzles::{PUZZLES, Puzzle, Rulebook};
use crate::work::Cancel;

fn diagnose(puzzle: &Puzzle, rules: &dyn Rulebook, grids: &[Grid]) -> Vec<&'static str> {
    let mut evidence = Evidence::default();
    for grid in grids {
        evidence.record(
            grid,
            fast_score(puzzle, grid),
            &played(rules, grid).to_string(),
        );
    }
    evidence
        .diagnose(puzzle, Lang::En, &Cancel::default())
        .unwrap()
        .iter()
        .map(|found| found.mistake)
        .collect()
}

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
        let suite = &puzzle.suite;
        assert!(
            (2..=100).contains(&suite.len()),
            "{} has {} cases",
            puzzle.id,
            suite.len()
        );
        assert!(suite.is_sorted_by_key(|case| case.cells()));
        assert!(
            suite
                .iter()
                .filter(|case| case.cells() == 1_000_000)
                .count()
                <= 10
        );
        assert_eq!(
            suite
                .iter()
                .map(|case| &case.id)
                .collect::<HashSet<_>>()
                .len(),
            suite.len()
        );
        for (case, seed) in suite.iter().flat_map(|case| [(case, 0), (case, MAX_SEED)]) {
            let input = puzzle.build(case, seed);
            assert_eq!(
                (input.grid.rows(), input.grid.cols()),
                (case.rows, case.cols),
                "{}",
                case.id
            );
            assert_strictly_valid(puzzle, &input, &case.id);
        }
    }
}

#[test]
fn patterns_pass_strict_at_contest_sizes() {
    for puzzle in PUZZLES {
        let sides = puzzle
            .format
            .contest
            .side
            .clone()
            .step_by(puzzle.format.side_step())
            .take(20);
        for (side, seed) in sides.flat_map(|side| SEEDS.map(|seed| (side, seed))) {
            for pattern in puzzle.patterns {
                assert_strictly_valid(
                    puzzle,
                    &puzzle.generate(pattern, seed, Size::square(side)),
                    pattern.id,
                );
            }
        }
    }
}

#[test]
fn the_small_cases_catch_and_name_every_listed_mistake() {
    for (puzzle, seed) in PUZZLES
        .iter()
        .flat_map(|puzzle| SEEDS.map(|seed| (puzzle, seed)))
    {
        let grids = suite_grids(puzzle, seed, SMALL_CASE);
        assert!(diagnose(puzzle, puzzle.literal, &grids).is_empty());
        for mistake in puzzle.mistakes {
            let twins = puzzle
                .fixture()
                .twins
                .iter()
                .find(|twins| twins.contains(&mistake.id));
            let expected = twins.map_or(vec![mistake.id], |twins| twins.to_vec());
            assert_eq!(
                diagnose(puzzle, mistake.rules, &grids),
                expected,
                "seed {seed}"
            );
        }
    }
}

#[test]
fn unlisted_mistakes_are_caught_and_never_named() {
    for puzzle in PUZZLES {
        for seed in SEEDS {
            let (id, all, small) = (
                puzzle.id,
                suite_grids(puzzle, seed, 250_000),
                suite_grids(puzzle, seed, SMALL_CASE),
            );
            for &Unlisted { name, rules, .. } in puzzle.fixture().unlisted {
                assert!(
                    all.iter()
                        .any(|grid| played(rules, grid) != fast_score(puzzle, grid)),
                    "{id}, seed {seed}, misses: {name}"
                );
                assert_eq!(
                    diagnose(puzzle, rules, &small),
                    [""; 0],
                    "{id}, seed {seed}: {name}"
                );
            }
        }
    }
}

/// A line may be added to the pins, but none may ever change.
#[test]
fn cases_and_patterns_keep_their_bytes() {
    for puzzle in PUZZLES {
        let mut hashes = String::new();
        let mut pin = |name: String, inputs: &mut dyn Iterator<Item = Input>| {
            let hash = inputs
                .fold(Sha256::new(), |hash, input| {
                    hash.chain_update(input.to_text())
                })
                .finalize();
            writeln!(hashes, "{} {name}", &format!("{hash:x}")[..16]).unwrap();
        };
        let sizes = [(1, 1), (3, 3), (9, 9), (63, 63), (6, 11), (70, 5)]
            .into_iter()
            .filter(|&(rows, cols)| puzzle.format.check_size(rows, cols).is_ok());
        for pattern in puzzle.patterns {
            pin(
                format!("{} pattern {}", puzzle.id, pattern.id),
                &mut sizes.clone().flat_map(|(rows, cols)| {
                    SEEDS.map(|seed| puzzle.generate(pattern, seed, Size::new(rows, cols)))
                }),
            );
        }
        for case in puzzle.suite.iter() {
            pin(
                format!("{} case {}", puzzle.id, case.id),
                &mut [0, MAX_SEED]
                    .into_iter()
                    .map(|seed| puzzle.build(case, seed)),
            );
        }
        let pinned = puzzle.fixture().pins;
        let missing_from = |all: &str, lines: &str| {
            lines
                .lines()
                .filter(|&line| !all.lines().any(|other| other == line))
                .collect::<Vec<_>>()
                .join("\n")
        };
        let (changed, new) = (missing_from(&hashes, pinned), missing_from(pinned, &hashes));
        assert!(
            changed.is_empty(),
            "these have changed or are gone:\n{changed}"
        );
        assert!(new.is_empty(), "add these to the puzzle's pins.txt:\n{new}");
    }
}
