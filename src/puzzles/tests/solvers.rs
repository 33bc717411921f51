use proptest::prelude::*;
use serde_json::Value;

use crate::cancel::Cancel;
use crate::error::Code;
use crate::grid::Grid;
use crate::puzzles::{PUZZLES, Puzzle, Tracer};
use crate::random::Random;
use crate::testing::{any_puzzle_and_grid, played, puzzle, seeded, tuned};

fn assert_tuned_is_literal(puzzle: &Puzzle, seed: u64, size: (usize, usize)) {
    for pattern in puzzle.patterns {
        let grid = puzzle.generate(pattern, seed, size).grid;
        assert_eq!(
            tuned(puzzle, &grid),
            played(puzzle.literal, &grid),
            "{} {} {size:?} seed {seed}",
            puzzle.id,
            pattern.id
        );
    }
}

#[test]
fn tuned_equals_literal_for_every_pattern_around_word_boundaries() {
    for puzzle in PUZZLES {
        let sides = (1..=9).chain([19, 20, 21, 31, 32, 33, 62, 63, 64, 65, 127, 128, 129, 192]);
        for side in sides {
            for size in [(side, side), (1, side), (side, 1), (7, side), (side, 2)] {
                if puzzle.format.check_size(size.0, size.1).is_ok() {
                    (0..if side < 30 { 8 } else { 1 })
                        .for_each(|seed| assert_tuned_is_literal(puzzle, seed, size));
                }
            }
        }
    }
}

#[test]
fn tuned_equals_literal_at_the_service_limits() {
    assert_tuned_is_literal(puzzle("harmony"), 1, (255, 255));
    assert_tuned_is_literal(puzzle("16932"), 1, (10_000, 3));
    assert_tuned_is_literal(puzzle("16932"), 1, (3, 10_000));

    let mut random = Random::new(1, "limits");
    let extremes = [
        ("21609", Grid::from_fn(64, 64, |_, _| random.value(17) - 2)),
        ("harmony", Grid::from_fn(255, 255, |row, col| if row % 2 == 1 && col % 2 == 1 { 99 } else { 100 })),
        ("16932", Grid::from_fn(1024, 10_000, |_, _| random.chance(59).into())),
    ];
    for (id, grid) in extremes {
        assert_eq!(tuned(puzzle(id), &grid), played(puzzle(id).literal, &grid), "{id}");
    }
}

#[test]
fn tuned_equals_literal_for_16932_with_repeated_rows_at_any_density() {
    let mut random = Random::new(2, "bands");
    for _ in 0..3000 {
        let (cols, density) = (random.between(1, 200), random.below(101));
        let mut cells = Vec::new();
        for _ in 0..random.between(1, 8) {
            let row: Vec<i8> = (0..cols).map(|_| random.chance(density).into()).collect();
            cells.extend(row.repeat(if random.chance(30) { random.between(2, 5) } else { 1 }));
        }
        let grid = Grid::new(cols, cells);
        assert_eq!(tuned(puzzle("16932"), &grid), played(puzzle("16932").literal, &grid), "{grid:?}");
    }
}

#[test]
fn every_solver_stops_when_cancelled() {
    let cancel = Cancel::default();
    drop(cancel.on_drop());
    for puzzle in PUZZLES {
        let grid = puzzle.built_in(puzzle.example).grid;
        assert_eq!((puzzle.score)(&grid, &cancel).unwrap_err().code, Code::Deadline);
        assert_eq!(
            puzzle.literal.trace(&grid, &cancel, &mut Tracer::page(1)).unwrap_err().code,
            Code::Deadline
        );
    }
}

#[test]
fn a_trace_is_no_larger_than_the_memory_claimed_for_it() {
    for (id, side) in [("21609", 20), ("harmony", 29), ("16932", 300)] {
        let puzzle = puzzle(id);
        for pattern in puzzle.patterns {
            let (_, rounds, _) =
                page(puzzle, &puzzle.generate(pattern, 0, (side, side)).grid, Tracer::page(1));
            assert!(
                2 * Value::from(rounds).to_string().len() <= (puzzle.memory)(side * side).trace,
                "{id} {}",
                pattern.id
            );
        }
    }
}

fn page(puzzle: &Puzzle, grid: &Grid, mut tracer: Tracer) -> (u64, Vec<Value>, Option<u64>) {
    puzzle.literal.trace(grid, &Cancel::default(), &mut tracer).unwrap();
    let (score, trace) = tracer.finish();
    (
        score,
        trace.rounds.iter().map(|round| serde_json::from_str(round.get()).unwrap()).collect(),
        trace.next_round,
    )
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn tuned_equals_literal_on_noise((id, grid) in any_puzzle_and_grid(26)) {
        prop_assert_eq!(tuned(puzzle(id), &grid), played(puzzle(id).literal, &grid));
    }

    #[test]
    fn points_add_up_to_the_score((id, grid) in any_puzzle_and_grid(9)) {
        let (score, rounds, _) = page(puzzle(id), &grid, Tracer::page(1));
        let mut total = 0;
        for round in rounds {
            total += round["points"].as_u64().unwrap();
            prop_assert_eq!(round["score"].as_u64(), Some(total));
        }
        prop_assert_eq!((score, total), (total, tuned(puzzle(id), &grid)));
    }

    #[test]
    fn pages_join_into_the_whole_trace((id, grid) in any_puzzle_and_grid(7), room in 0..3000_usize) {
        let (score, whole, _) = page(puzzle(id), &grid, Tracer::page(1));
        let (mut joined, mut next) = (Vec::new(), Some(1));
        while let Some(from_round) = next {
            let (page_score, rounds, next_round) = page(puzzle(id), &grid, Tracer::with_room(from_round, room));
            prop_assert_eq!(page_score, score);
            joined.extend(rounds);
            next = next_round;
        }
        prop_assert_eq!(joined, whole);
    }
}
