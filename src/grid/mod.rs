//! The grid that every puzzle is played on, with its positions and sizes.
//!
//! A [`Grid`] keeps its cells in one flat vector, in row-major order: the top row from left to
//! right, then the second row, and so on. `input` reads grids, `puzzles` plays on them, and `judge`
//! shrinks and compares them. [`Flood`] and [`Regions`] find connected cells.

mod flood;
mod regions;

use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize, Serializer};

pub use flood::Flood;
pub use regions::Regions;

/// The row and the column of a cell, counted from 0 at the top left. Positions sort in row-major
/// order. In JSON a position is `[row, col]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Pos(u16, u16);

impl Pos {
    pub fn new(row: usize, col: usize) -> Self {
        Self(row as u16, col as u16)
    }

    pub fn row(self) -> usize {
        self.0.into()
    }

    pub fn col(self) -> usize {
        self.1.into()
    }

    /// The position at an offset from this one. A move past the top or the left edge wraps round to
    /// a position that is outside every grid.
    fn moved(self, (down, right): (i16, i16)) -> Self {
        Self(
            self.0.wrapping_add_signed(down),
            self.1.wrapping_add_signed(right),
        )
    }
}

impl std::fmt::Display for Pos {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "[{}, {}]", self.0, self.1)
    }
}

/// The number of rows and columns of a grid. In JSON it is `[rows, cols]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(from = "[usize; 2]", into = "[usize; 2]")]
pub struct Size {
    pub rows: usize,
    pub cols: usize,
}

impl Size {
    pub const fn new(rows: usize, cols: usize) -> Self {
        Self { rows, cols }
    }

    pub const fn square(side: usize) -> Self {
        Self::new(side, side)
    }

    pub const fn cells(self) -> usize {
        self.rows * self.cols
    }
}

impl From<[usize; 2]> for Size {
    fn from([rows, cols]: [usize; 2]) -> Self {
        Self { rows, cols }
    }
}

impl From<Size> for [usize; 2] {
    fn from(size: Size) -> Self {
        [size.rows, size.cols]
    }
}

/// Says which cells count as adjacent to a cell. Each offset is `(rows down, columns right)`.
pub type Offsets = &'static [(i16, i16)];

/// The four cells that share a side with a cell: up, left, right and down, in that order.
pub const SIDES: Offsets = &[(-1, 0), (0, -1), (0, 1), (1, 0)];
/// Half of [`SIDES`]. Looking in these directions from every cell meets each side exactly once.
pub const RIGHT_AND_DOWN: Offsets = &[(0, 1), (1, 0)];
/// The eight cells that share a side or a corner with a cell.
pub const SIDES_AND_CORNERS: Offsets = &[
    (-1, -1),
    (-1, 0),
    (-1, 1),
    (0, -1),
    (0, 1),
    (1, -1),
    (1, 0),
    (1, 1),
];

/// The value of a cell whose block has been removed. No input has this value.
pub const EMPTY: i8 = i8::MIN;

/// A rectangle of at least one cell. Index it with a [`Pos`] or with `(row, col)`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grid<T = i8> {
    rows: usize,
    cols: usize,
    cells: Vec<T>,
}

impl<T: Copy> Grid<T> {
    /// Makes a grid from cells in row-major order. It panics unless they fill whole rows.
    pub fn new(cols: usize, cells: Vec<T>) -> Self {
        assert!(
            !cells.is_empty() && cells.len().is_multiple_of(cols),
            "a grid is a rectangle"
        );
        Self {
            rows: cells.len() / cols,
            cols,
            cells,
        }
    }

    pub fn filled(rows: usize, cols: usize, value: T) -> Self {
        Self::new(cols, vec![value; rows * cols])
    }

    /// Makes a grid by calling `cell(row, col)` for each cell. The calls are in row-major order,
    /// which seeded patterns rely on.
    pub fn from_fn(rows: usize, cols: usize, mut cell: impl FnMut(usize, usize) -> T) -> Self {
        let mut cells = Vec::with_capacity(rows * cols);
        for row in 0..rows {
            cells.extend((0..cols).map(|col| cell(row, col)));
        }
        Self::new(cols, cells)
    }

    pub fn rows(&self) -> usize {
        self.rows
    }

    pub fn cols(&self) -> usize {
        self.cols
    }

    pub fn size(&self) -> Size {
        Size::new(self.rows, self.cols)
    }

    /// All the cells, in row-major order.
    pub fn cells(&self) -> &[T] {
        &self.cells
    }

    pub fn iter_rows(&self) -> std::slice::ChunksExact<'_, T> {
        self.cells.chunks_exact(self.cols)
    }

    /// Every position of the grid, in row-major order.
    pub fn positions(&self) -> impl Iterator<Item = Pos> + use<T> {
        let cols = self.cols;
        (0..self.rows).flat_map(move |row| (0..cols).map(move |col| Pos::new(row, col)))
    }

    /// The positions of the cells that `wanted` accepts, in row-major order. Listing them first
    /// keeps an unpredictable branch out of the caller's loop.
    pub fn positions_of(&self, wanted: impl Fn(T) -> bool) -> Vec<Pos> {
        // To avoid a branch, every position is written, and the next one overwrites it unless it is
        // wanted.
        let mut found = vec![Pos::new(0, 0); self.cells.len()];
        let mut count = 0;
        for (row, cells) in self.iter_rows().enumerate() {
            for (col, &cell) in cells.iter().enumerate() {
                found[count] = Pos::new(row, col);
                count += usize::from(wanted(cell));
            }
        }
        found.truncate(count);
        found
    }

    /// The positions that are adjacent to `pos` and inside the grid.
    pub fn neighbours(&self, pos: Pos, adjacent: Offsets) -> impl Iterator<Item = Pos> + use<T> {
        let Size { rows, cols } = self.size();
        adjacent
            .iter()
            .map(move |&offset| pos.moved(offset))
            .filter(move |next| next.row() < rows && next.col() < cols)
    }

    pub fn map<U: Copy>(&self, cell: impl FnMut(T) -> U) -> Grid<U> {
        Grid::new(self.cols, self.cells.iter().copied().map(cell).collect())
    }

    /// A grid of only the given rows and columns, in the given order.
    pub fn picked(&self, rows: &[usize], cols: &[usize]) -> Self {
        Self::from_fn(rows.len(), cols.len(), |row, col| {
            self[(rows[row], cols[col])]
        })
    }

    /// The grid after a quarter turn in which the rightmost column becomes the top row.
    pub fn turned_counter_clockwise(&self) -> Self {
        Self::from_fn(self.cols, self.rows, |row, col| {
            self[(col, self.cols - 1 - row)]
        })
    }

    /// The grid after a quarter turn in which the leftmost column becomes the top row.
    pub fn turned_clockwise(&self) -> Self {
        Self::from_fn(self.cols, self.rows, |row, col| {
            self[(self.rows - 1 - col, row)]
        })
    }

    /// The grid with its rows as columns.
    pub fn transposed(&self) -> Self {
        Self::from_fn(self.cols, self.rows, |row, col| self[(col, row)])
    }
}

impl<T> Index<(usize, usize)> for Grid<T> {
    type Output = T;

    fn index(&self, (row, col): (usize, usize)) -> &T {
        &self.cells[row * self.cols + col]
    }
}

impl<T> IndexMut<(usize, usize)> for Grid<T> {
    fn index_mut(&mut self, (row, col): (usize, usize)) -> &mut T {
        &mut self.cells[row * self.cols + col]
    }
}

impl<T> Index<Pos> for Grid<T> {
    type Output = T;

    fn index(&self, pos: Pos) -> &T {
        &self[(pos.row(), pos.col())]
    }
}

impl<T> IndexMut<Pos> for Grid<T> {
    fn index_mut(&mut self, pos: Pos) -> &mut T {
        &mut self[(pos.row(), pos.col())]
    }
}

impl<T: Copy + Serialize> Serialize for Grid<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter_rows())
    }
}
