//! The building blocks of the brute-force solvers in each puzzle's `tests.rs`.
//!
//! Those solvers check the real ones, so they must share no code with them. They work on nested
//! vectors in place of a `Grid`, and are written to be plainly right, not to be fast.

use std::collections::BTreeSet;

/// A grid as a vector of rows.
pub type NestedGrid = Vec<Vec<i8>>;
/// The row and the column of a cell.
pub type RowCol = (usize, usize);
/// A set of cells, which is in row-major order.
pub type CellSet = BTreeSet<RowCol>;

/// Every cell of a grid, in row-major order.
pub fn all_cells(grid: &NestedGrid) -> Vec<RowCol> {
    let cols = grid[0].len();
    (0..grid.len())
        .flat_map(|row| (0..cols).map(move |col| (row, col)))
        .collect()
}

/// Whether two cells share a side.
pub fn share_a_side((row_a, col_a): RowCol, (row_b, col_b): RowCol) -> bool {
    row_a.abs_diff(row_b) + col_a.abs_diff(col_b) == 1
}

/// `start` and the cells that are connected to it through values that `joins` accepts. It sweeps
/// the whole grid again and again, until a sweep adds nothing.
pub fn connected_cells(grid: &NestedGrid, start: RowCol, joins: impl Fn(i8) -> bool) -> CellSet {
    let mut group = CellSet::from([start]);
    loop {
        let size_before = group.len();
        for cell @ (row, col) in all_cells(grid) {
            if joins(grid[row][col]) && group.iter().any(|&member| share_a_side(member, cell)) {
                group.insert(cell);
            }
        }
        if group.len() == size_before {
            return group;
        }
    }
}
