use super::PUZZLE;
use crate::grid::Grid;
use crate::puzzles::random::{MAX_SEED, Random};
use crate::puzzles::test_support::{
    CellSet, Fixture, NestedGrid, assert_fast_equals_literal, cells, fast_score, grow,
    region_sizes, suite_grids,
};

pub const FIXTURE: Fixture = Fixture {
    brute_force: every_group,
    mistake_scores: &[
        ("rainbow-stays-visited", 9, 8),
        ("anchor-is-last-cell", 20, 16),
        ("anchor-includes-rainbow", 32, 25),
        ("rainbow-only-group", 0, 4),
        ("no-rainbow-tiebreak", 13, 18),
        ("smallest-anchor-wins", 18, 13),
        ("first-largest-wins", 4, 8),
        ("singles-score", 0, 1),
        ("score-not-squared", 4, 2),
        ("one-round-only", 8, 4),
        ("black-falls", 4, 8),
        ("falls-through-black", 8, 4),
        ("rotates-clockwise", 16, 20),
        ("no-second-gravity", 20, 16),
    ],
    lookalikes: &[["smallest-anchor-wins", "first-largest-wins"]],
    twins: &[],
    unlisted: super::unlisted::UNLISTED,
    shrinks_to: 4,
    pins: include_str!("pins.txt"),
};

fn every_group(mut rows: NestedGrid) -> u64 {
    const GONE: i8 = -2;
    let (n, mut total) = (rows.len(), 0);
    let fall = |rows: &mut NestedGrid| {
        while let Some((r, c)) = cells(rows)
            .into_iter()
            .find(|&(r, c)| r + 1 < n && rows[r][c] >= 0 && rows[r + 1][c] == GONE)
        {
            (rows[r + 1][c], rows[r][c]) = (rows[r][c], GONE);
        }
    };
    loop {
        let groups = cells(&rows)
            .into_iter()
            .filter(|&(r, c)| rows[r][c] > 0)
            .map(|(r, c)| grow(&rows, (r, c), |cell| cell == 0 || cell == rows[r][c]));
        let rank = |group: &CellSet| {
            (
                group.len(),
                group.iter().filter(|&&(r, c)| rows[r][c] == 0).count(),
                group.iter().copied().find(|&(r, c)| rows[r][c] > 0),
            )
        };
        let Some(best) = groups.filter(|group| group.len() > 1).max_by_key(rank) else {
            return total;
        };
        total += (best.len() * best.len()) as u64;
        best.into_iter().for_each(|(r, c)| rows[r][c] = GONE);
        fall(&mut rows);
        rows = (0..n)
            .rev()
            .map(|c| rows.iter().map(|row| row[c]).collect())
            .collect();
        fall(&mut rows);
    }
}

#[test]
fn fast_equals_literal_with_every_colour_on_the_largest_board() {
    let mut random = Random::new(1, "limits");
    assert_fast_equals_literal(&PUZZLE, &Grid::from_fn(64, 64, |_, _| random.value(17) - 2));
}

#[test]
fn the_suite_covers_the_failures_that_are_no_change_of_rule() {
    let all =
        |grid: &Grid, value: i8| grid.rows() > 1 && grid.cells().iter().all(|&cell| cell == value);
    for seed in [0, MAX_SEED] {
        let boards = suite_grids(&PUZZLE, seed, usize::MAX);
        assert!(boards.iter().any(|grid| all(grid, 0)) && boards.iter().any(|grid| all(grid, -1)));
        assert!(boards.iter().any(|grid| grid.rows() == 1));
        assert!(
            boards
                .iter()
                .any(|grid| fast_score(&PUZZLE, grid) == 400 * 400)
        );
        assert!(
            boards
                .iter()
                .any(|grid| region_sizes(grid, |cell| cell > 0).len() == 400)
        );
    }
}
