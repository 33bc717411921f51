//! The drawings that the patterns of several puzzles have in common.
//!
//! A function here only says which cells belong to the drawing. Each puzzle's `patterns.rs` then
//! paints those cells with its own values.
//!
//! ```text
//! checkerboard    snake        comb         rings
//! x . x . x       x x x x x    x . . . x    0 0 0 0 0
//! . x . x .       . . . . x    x . x . x    0 1 1 1 0
//! x . x . x       x x x x x    x . x . x    0 1 2 1 0
//! . x . x .       x . . . .    x . x . x    0 1 1 1 0
//! x . x . x       x x x x x    x x x x x    0 0 0 0 0
//! ```

use crate::grid::Grid;
use crate::i18n::Text;
use crate::puzzles::random::Random;

/// Marks every other cell. The seed decides whether the top left cell is marked.
pub fn checkerboard(random: &mut Random, rows: usize, cols: usize) -> Grid<bool> {
    let shift = random.below(2);
    Grid::from_fn(rows, cols, |row, col| (row + col + shift).is_multiple_of(2))
}

/// Marks one path that runs along every other row and turns at alternate ends.
pub fn snake(random: &mut Random, rows: usize, cols: usize) -> Grid<bool> {
    let shift = random.below(2);
    Grid::from_fn(rows, cols, |row, col| {
        let turns_on_the_left = (row / 2 + shift).is_multiple_of(2);
        let turning_col = if turns_on_the_left { 0 } else { cols - 1 };
        row.is_multiple_of(2) || col == turning_col
    })
}

/// Marks teeth of uneven length that meet only in the last row. A scan from the top learns only
/// there that they are connected.
pub fn comb(random: &mut Random, rows: usize, cols: usize) -> Grid<bool> {
    let tips: Vec<usize> = (0..cols).map(|_| random.below(rows.div_ceil(3))).collect();
    Grid::from_fn(rows, cols, |row, col| {
        row == rows - 1 || (col.is_multiple_of(2) && row >= tips[col])
    })
}

/// Gives each cell its distance from the border.
pub fn rings(rows: usize, cols: usize) -> Grid<u16> {
    Grid::from_fn(rows, cols, |row, col| {
        row.min(col).min(rows - 1 - row).min(cols - 1 - col) as u16
    })
}

/// Fills a grid with squares of the given side, and calls `value` once for each square.
pub fn tiles(rows: usize, cols: usize, side: usize, mut value: impl FnMut() -> i8) -> Grid {
    let values = Grid::from_fn(rows.div_ceil(side), cols.div_ceil(side), |_, _| value());
    Grid::from_fn(rows, cols, |row, col| values[(row / side, col / side)])
}

/// Fills a grid with irregular patches. A third of the cells copy the cell above, a third copy the
/// cell on the left, and the others get their value from `fresh`.
pub fn patches(
    random: &mut Random,
    rows: usize,
    cols: usize,
    fresh: impl Fn(&mut Random) -> i8,
) -> Grid {
    let mut grid = Grid::filled(rows, cols, 0);
    for pos in grid.positions() {
        let row = pos.row();
        let col = pos.col();
        grid[pos] = match random.below(3) {
            0 if row > 0 => grid[(row - 1, col)],
            1 if col > 0 => grid[(row, col - 1)],
            _ => fresh(random),
        };
    }
    grid
}

/// The description of every pattern that is made from [`checkerboard`].
pub const CHECKERBOARD: Text = Text(
    "A checkerboard: as many separate groups as can fit.",
    "체커보드입니다. 그룹의 수가 가장 많아집니다.",
);

/// The description of every pattern that is made from [`snake`].
pub const SNAKE: Text = Text(
    "One long winding path, which takes a recursive search very deep.",
    "길게 굽이치는 길 하나입니다. 재귀 탐색이 매우 깊어집니다.",
);

/// The description of every pattern that is made from [`comb`].
pub const COMB: Text = Text(
    "Teeth that turn out to be one group only in the last row.",
    "마지막 행에 가서야 한 그룹임이 드러나는 빗 모양입니다.",
);
