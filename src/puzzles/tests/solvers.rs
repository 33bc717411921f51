use proptest::prelude::*;
use serde_json::Value;

use crate::error::Code;
use crate::grid::{Grid, Size};
use crate::puzzles::test_support::{any_puzzle_and_grid, fast_score, played, puzzle, seeded};
use crate::puzzles::trace::PAGE_BYTES;
use crate::puzzles::{PUZZLES, Puzzle, Trace};
use crate::work::Cancel;

fn assert_fast_equals_literal(puzzle: &Puzzle, seed: u64, size: Size) {
    for pattern in puzzle.patterns {
        let grid = puzzle.generate(pattern, seed, size).grid;
        assert_eq!(
            fast_score(puzzle, &grid),
            played(puzzle.literal, &grid),
            "{} {} {size:?} seed {seed}",
            puzzle.id,
            pattern.id
        );
    }
}

#[test]
fn fast_equals_literal_for_every_pattern_around_word_boundaries() {
    for puzzle in PUZZLES {
        let sides = (1..=9).chain([19, 20, 21, 31, 32, 33, 62, 63, 64, 65, 127, 128, 129, 192]);
        for side in sides {
            for size in [(side, side), (1, side), (side, 1), (7, side), (side, 2)]
                .map(|(rows, cols)| Size::new(rows, cols))
            {
                if puzzle.format.check_size(size.rows, size.cols).is_ok() {
                    (0..if side < 30 { 8 } else { 1 })
                        .for_each(|seed| assert_fast_equals_literal(puzzle, seed, size));
                }
            }
        }
    }
}

#[test]
fn fast_equals_literal_at_the_service_limits() {
    for puzzle in PUZZLES {
        let side = *puzzle.format.service.side.end();
        for size in [(side, side), (side, 3), (3, side)].map(|(rows, cols)| Size::new(rows, cols)) {
            if puzzle.format.check_size(size.rows, size.cols).is_ok() {
                assert_fast_equals_literal(puzzle, 1, size);
            }
        }
    }
}

#[test]
fn every_solver_stops_when_cancelled() {
    let cancel = Cancel::default();
    drop(cancel.on_drop());
    for puzzle in PUZZLES {
        let grid = puzzle.built_in(puzzle.example).grid;
        assert_eq!(
            puzzle.score(&grid, &cancel).unwrap_err().code,
            Code::Deadline
        );
        assert_eq!(
            Trace::page(puzzle.literal, &grid, 1, PAGE_BYTES, &cancel)
                .unwrap_err()
                .code,
            Code::Deadline
        );
    }
}

fn page(
    puzzle: &Puzzle,
    grid: &Grid,
    from_round: u64,
    room: usize,
) -> (u64, Vec<Value>, Option<u64>) {
    let (score, trace) =
        Trace::page(puzzle.literal, grid, from_round, room, &Cancel::default()).unwrap();
    let rounds = trace
        .rounds
        .iter()
        .map(|round| serde_json::from_slice(round.as_bytes()).unwrap());
    (score, rounds.collect(), trace.next_round)
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn both_solvers_agree_with_brute_force((id, grid) in any_puzzle_and_grid(7)) {
        let expected = (puzzle(id).fixture().brute_force)(grid.iter_rows().map(<[i8]>::to_vec).collect());
        prop_assert_eq!((played(puzzle(id).literal, &grid), fast_score(puzzle(id), &grid)), (expected, expected));
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn fast_equals_literal_on_noise((id, grid) in any_puzzle_and_grid(26)) {
        prop_assert_eq!(fast_score(puzzle(id), &grid), played(puzzle(id).literal, &grid));
    }

    #[test]
    fn points_add_up_to_the_score((id, grid) in any_puzzle_and_grid(9)) {
        let (score, rounds, _) = page(puzzle(id), &grid, 1, PAGE_BYTES);
        let mut total = 0;
        for round in rounds {
            total += round["points"].as_u64().unwrap();
            prop_assert_eq!(round["score"].as_u64(), Some(total));
        }
        prop_assert_eq!((score, total), (total, fast_score(puzzle(id), &grid)));
    }

    #[test]
    fn pages_join_into_the_whole_trace((id, grid) in any_puzzle_and_grid(7), room in 0..3000_usize) {
        let (score, whole, _) = page(puzzle(id), &grid, 1, PAGE_BYTES);
        let (mut joined, mut next) = (Vec::new(), Some(1));
        while let Some(from_round) = next {
            let (page_score, rounds, next_round) = page(puzzle(id), &grid, from_round, room);
            prop_assert_eq!(page_score, score);
            joined.extend(rounds);
            next = next_round;
        }
        prop_assert_eq!(joined, whole);
    }
}
