//! Tests of how small a failing input becomes.

use super::{Engine, FinishedTest, RunEnding, TestSettings, drive, ends, prints, right, test};
use crate::grid::{Grid, Size};
use crate::judge::engine::Reveal;
use crate::puzzles::test_support::{fast_score, puzzle, score_by, suite_grids};
use crate::puzzles::{PUZZLES, Puzzle};

/// Shrinks one failing grid, without the suite and without probes.
fn shrink(puzzle: &'static Puzzle, failing: Grid, fails: impl Fn(&Grid) -> bool) -> FinishedTest {
    let settings = TestSettings {
        reveal: Reveal::Input,
        ..TestSettings::default()
    };
    let mut engine = Engine::start(puzzle, settings, &[puzzle.format.input(failing)]);
    engine.state.queue.truncate(1);
    drive(engine, |grid| {
        if fails(grid) {
            ends(RunEnding::Crashed)
        } else {
            right(puzzle, grid)
        }
    })
}

#[test]
fn a_million_cells_shrink_to_what_the_fault_needs() {
    let puzzle = puzzle("16932");
    let has_five_in_a_row = |grid: &Grid| {
        grid.iter_rows()
            .any(|row| row.windows(5).any(|cells| cells == [1; 5]))
    };
    let largest = puzzle.generate(&puzzle.patterns[0], 1, Size::square(1000));
    assert_eq!(
        shrink(puzzle, largest.grid, has_five_in_a_row).shown_size(),
        [2, 5]
    );
}

#[test]
fn shrinking_stops_when_nothing_smaller_exists() {
    let harmony = puzzle("harmony");
    let smallest = harmony.generate(&harmony.patterns[0], 1, Size::square(3));
    // The first request offers the input, the second one batch of lower ones, and the third nothing.
    assert_eq!(shrink(harmony, smallest.grid, |_| true).requests, 3);
}

#[test]
fn most_known_mistakes_shrink_from_their_largest_failing_case_to_a_few_cells() {
    for puzzle in PUZZLES {
        let grids = suite_grids(puzzle, 0, 400);
        let ends_small = puzzle.mistakes.iter().filter(|mistake| {
            let fails = |grid: &Grid| score_by(mistake.rules, grid) != fast_score(puzzle, grid);
            let largest = grids.iter().rfind(|grid| fails(grid)).unwrap();
            let [rows, cols] = shrink(puzzle, largest.clone(), fails).shown_size();
            rows.max(cols)
                <= puzzle
                    .fixture
                    .map_or(usize::MAX, |fixture| fixture.shrinks_to)
        });
        let has_three_in_four = 4 * ends_small.count() >= 3 * puzzle.mistakes.len();
        assert!(has_three_in_four, "{}", puzzle.id);
    }
}

/// The driver of these tests checks that each input obeys the puzzle's own rule.
#[test]
fn a_puzzle_with_only_its_core_shrinks_to_the_least_that_its_rule_allows() {
    let pond = puzzle("pond");
    let tested = test(pond, |grid| {
        let has_a_nine = grid.cells().contains(&9) && grid.cells().len() > 3;
        prints(fast_score(pond, grid) + u64::from(has_a_nine))
    });
    let input = pond.built_in(&tested.report.counterexample.unwrap().input);
    let mut cells = input.grid.cells().to_vec();
    cells.sort();
    assert_eq!(cells, [0, 0, 0, 9]);
}
