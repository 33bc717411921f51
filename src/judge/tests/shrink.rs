use std::ops::ControlFlow;

use crate::grid::Grid;
use crate::input::Input;
use crate::judge::shrink::shrink;
use crate::puzzles::{PUZZLES, Puzzle};
use crate::testing::{played, puzzle, tuned};

fn shrunk(puzzle: &Puzzle, start: Input, fails: impl Fn(&Grid) -> bool) -> Grid {
    assert!(fails(&start.grid));
    let small = shrink(&puzzle.format, start, |candidate| {
        assert_eq!(puzzle.format.contest_breach(candidate), None);
        ControlFlow::Continue(fails(&candidate.grid))
    });
    assert!(fails(&small.grid));
    small.grid
}

#[test]
fn a_million_cells_shrink_to_what_an_unknown_predicate_needs() {
    let puzzle = puzzle("16932");
    let has_five_in_a_row =
        |grid: &Grid| grid.iter_rows().any(|row| row.windows(5).any(|cells| cells == [1; 5]));
    let small = shrunk(puzzle, puzzle.generate(&puzzle.patterns[0], 1, (1000, 1000)), has_five_in_a_row);
    assert_eq!((small.cells().len(), small.cells().iter().sum::<i8>()), (10, 5));
}

#[test]
fn rule_mistakes_typically_shrink_from_the_largest_failing_case_to_a_few_cells() {
    for puzzle in PUZZLES {
        let inputs: Vec<Input> = puzzle
            .suite
            .iter()
            .filter(|case| case.cells() <= 400)
            .map(|case| puzzle.build(case, 0))
            .collect();
        let ends_small = puzzle.mistakes.iter().filter(|mistake| {
            let fails = |grid: &Grid| played(mistake.rules, grid) != tuned(puzzle, grid);
            let small =
                shrunk(puzzle, inputs.iter().rfind(|input| fails(&input.grid)).unwrap().clone(), fails);
            println!("{} {}x{}", mistake.id, small.rows(), small.cols());
            small.rows().max(small.cols()) <= puzzle.checks.shrinks_to
        });
        assert!(4 * ends_small.count() >= 3 * puzzle.mistakes.len(), "{}", puzzle.id);
    }
}

#[test]
fn shrinking_stops_when_told_and_keeps_the_best_so_far() {
    let puzzle = puzzle("harmony");
    let mut answers = [ControlFlow::Continue(true), ControlFlow::Break(())].into_iter();
    let small = shrink(&puzzle.format, puzzle.generate(&puzzle.patterns[0], 0, (29, 29)), |_| {
        answers.next().unwrap()
    });
    assert_eq!(small.grid.rows(), 15);
}
