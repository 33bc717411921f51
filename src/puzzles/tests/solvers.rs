//! Checks that each puzzle's three solvers agree, and that traces are complete.
//!
//! A brute-force solver checks both real ones on small grids. The literal rules then check the fast
//! solver on every size up to the service limits.

use proptest::prelude::*;
use serde_json::Value;

use crate::error::Code;
use crate::grid::{Grid, Size};
use crate::puzzles::test_support::{any_puzzle_and_grid, fast_score, puzzle, score_by, seeded};
use crate::puzzles::trace::PAGE_BYTES;
use crate::puzzles::{PUZZLES, Puzzle, Trace};
use crate::work::Cancel;

/// Compares the two solvers on every pattern at one size, if the puzzle allows that size.
fn assert_patterns_agree(puzzle: &Puzzle, seed: u64, size: Size) {
    if puzzle.format.check_size(size).is_err() {
        return;
    }
    for pattern in puzzle.patterns {
        let grid = puzzle.generate(pattern, seed, size).grid;
        if puzzle.format.check_rule(&grid).is_err() {
            continue;
        }
        assert_eq!(
            fast_score(puzzle, &grid),
            score_by(puzzle.literal, &grid),
            "{} {} {size:?} seed {seed}",
            puzzle.id,
            pattern.id
        );
    }
}

#[test]
fn fast_equals_literal_for_every_pattern_around_word_boundaries() {
    // The fast solvers change their layout near 20 cells, and near multiples of 32 and 64.
    let boundaries = [19, 20, 21, 31, 32, 33, 62, 63, 64, 65, 127, 128, 129, 192];
    for puzzle in PUZZLES {
        for side in (1..=9).chain(boundaries) {
            // Large grids are slow, so they get only one seed.
            let seeds = if side < 30 { 8 } else { 1 };
            for size in [[side, side], [1, side], [side, 1], [7, side], [side, 2]] {
                for seed in 0..seeds {
                    assert_patterns_agree(puzzle, seed, size.into());
                }
            }
        }
    }
}

#[test]
fn fast_equals_literal_at_the_service_limits() {
    for puzzle in PUZZLES {
        let side = *puzzle.format.service.side.end();
        for size in [[side, side], [side, 3], [3, side]] {
            assert_patterns_agree(puzzle, 1, size.into());
        }
    }
}

#[test]
fn every_solver_stops_when_cancelled() {
    let cancel = Cancel::default();
    // Dropping the guard sets the flag.
    drop(cancel.on_drop());
    for puzzle in PUZZLES {
        let grid = puzzle.built_in(puzzle.example).grid;
        let fast = puzzle.score(&grid, &cancel);
        assert_eq!(fast.unwrap_err().code, Code::Deadline);
        let traced = Trace::page(puzzle.literal, &grid, 1, PAGE_BYTES, &cancel);
        assert_eq!(traced.unwrap_err().code, Code::Deadline);
    }
}

/// One page of a trace, with its rounds read back from their JSON.
struct ParsedPage {
    score: u64,
    rounds: Vec<Value>,
    next_round: Option<u64>,
}

fn trace_page(puzzle: &Puzzle, grid: &Grid, from_round: u64, max_bytes: usize) -> ParsedPage {
    let cancel = Cancel::default();
    let (score, trace) = Trace::page(puzzle.literal, grid, from_round, max_bytes, &cancel).unwrap();
    let rounds = trace
        .rounds
        .iter()
        .map(|round| serde_json::from_slice(round.as_bytes()).unwrap());
    ParsedPage {
        score,
        rounds: rounds.collect(),
        next_round: trace.next_round,
    }
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn both_solvers_agree_with_brute_force((id, grid) in any_puzzle_and_grid(7)) {
        let puzzle = puzzle(id);
        let Some(fixture) = puzzle.fixture else { return Ok(()) };
        let nested = grid.iter_rows().map(<[i8]>::to_vec).collect();
        let expected = (fixture.brute_force)(nested);
        prop_assert_eq!(score_by(puzzle.literal, &grid), expected);
        prop_assert_eq!(fast_score(puzzle, &grid), expected);
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn fast_equals_literal_on_noise((id, grid) in any_puzzle_and_grid(26)) {
        prop_assert_eq!(fast_score(puzzle(id), &grid), score_by(puzzle(id).literal, &grid));
    }

    #[test]
    fn points_add_up_to_the_score((id, grid) in any_puzzle_and_grid(9)) {
        let page = trace_page(puzzle(id), &grid, 1, PAGE_BYTES);
        let mut total = 0;
        for round in page.rounds {
            total += round["points"].as_u64().unwrap();
            prop_assert_eq!(round["score"].as_u64(), Some(total));
        }
        prop_assert_eq!(page.score, total);
        prop_assert_eq!(fast_score(puzzle(id), &grid), total);
    }

    #[test]
    fn pages_join_into_the_whole_trace(
        (id, grid) in any_puzzle_and_grid(7),
        max_bytes in 0..3000_usize,
    ) {
        let whole = trace_page(puzzle(id), &grid, 1, PAGE_BYTES);
        let mut joined = Vec::new();
        let mut next_round = Some(1);
        while let Some(from_round) = next_round {
            let page = trace_page(puzzle(id), &grid, from_round, max_bytes);
            prop_assert_eq!(page.score, whole.score);
            joined.extend(page.rounds);
            next_round = page.next_round;
        }
        prop_assert_eq!(joined, whole.rounds);
    }
}
