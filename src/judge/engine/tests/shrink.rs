use super::{Engine, ExitKind, drive, ends, prints};
use crate::grid::{Grid, Size};
use crate::puzzles::PUZZLES;
use crate::puzzles::test_support::{fast_score, puzzle, score_by};

/// Starts from one input, and skips the suite.
fn shrunk(
    puzzle: &'static crate::puzzles::Puzzle,
    start: Grid,
    fails: impl Fn(&Grid) -> bool,
) -> super::Tested {
    let mut engine = Engine::start(puzzle, 0, &[puzzle.format.input(start)], false);
    engine.state.queue.truncate(1);
    drive(engine, |grid| {
        if fails(grid) {
            ends(ExitKind::Crashed)
        } else {
            prints(fast_score(puzzle, grid))
        }
    })
}

#[test]
fn a_million_cells_shrink_to_what_an_unknown_predicate_needs() {
    let puzzle = puzzle("16932");
    let has_five_in_a_row = |grid: &Grid| {
        grid.iter_rows()
            .any(|row| row.windows(5).any(|cells| cells == [1; 5]))
    };
    let tested = shrunk(
        puzzle,
        puzzle
            .generate(&puzzle.patterns[0], 1, Size::square(1000))
            .grid,
        has_five_in_a_row,
    );
    assert_eq!(tested.shown_size(), [2, 5]);
}

#[test]
fn rule_mistakes_typically_shrink_from_the_largest_failing_case_to_a_few_cells() {
    for puzzle in PUZZLES {
        let grids = crate::puzzles::test_support::suite_grids(puzzle, 0, 400);
        let ends_small = puzzle.mistakes.iter().filter(|mistake| {
            let fails = |grid: &Grid| score_by(mistake.rules, grid) != fast_score(puzzle, grid);
            let [rows, cols] = shrunk(
                puzzle,
                grids.iter().rfind(|grid| fails(grid)).unwrap().clone(),
                fails,
            )
            .shown_size();
            rows.max(cols) <= puzzle.fixture().shrinks_to
        });
        assert!(
            4 * ends_small.count() >= 3 * puzzle.mistakes.len(),
            "{}",
            puzzle.id
        );
    }
}
