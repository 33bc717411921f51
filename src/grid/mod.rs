//! The flat grid that every puzzle is played on.

mod flood;
mod regions;

use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize, Serializer};

pub use flood::Flood;
pub use regions::Regions;

/// `[row, col]`, from 0 at the top left. Positions sort in row-major order.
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

    /// A step off the top or the left wraps round to a place that no grid has.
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

/// The offsets of the cells that count as adjacent.
pub type Offsets = &'static [(i16, i16)];

pub const SIDES: Offsets = &[(-1, 0), (0, -1), (0, 1), (1, 0)];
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

/// A cell whose block has been removed.
pub const EMPTY: i8 = i8::MIN;

/// A rectangle of at least one cell, in row-major order.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grid<T = i8> {
    rows: usize,
    cols: usize,
    cells: Vec<T>,
}

impl<T: Copy> Grid<T> {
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

    /// Calls `cell` in row-major order, which seeded patterns rely on.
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

    pub fn cells(&self) -> &[T] {
        &self.cells
    }

    pub fn iter_rows(&self) -> std::slice::ChunksExact<'_, T> {
        self.cells.chunks_exact(self.cols)
    }

    pub fn positions(&self) -> impl Iterator<Item = Pos> + use<T> {
        let cols = self.cols;
        (0..self.rows).flat_map(move |row| (0..cols).map(move |col| Pos::new(row, col)))
    }

    /// In row-major order. Listing them first keeps an unpredictable branch out of the caller's loop.
    pub fn positions_of(&self, wanted: impl Fn(T) -> bool) -> Vec<Pos> {
        let (mut found, mut count) = (vec![Pos(0, 0); self.cells.len()], 0);
        for (row, cells) in self.iter_rows().enumerate() {
            for (col, &cell) in cells.iter().enumerate() {
                found[count] = Pos::new(row, col);
                count += usize::from(wanted(cell));
            }
        }
        found.truncate(count);
        found
    }

    pub fn neighbours(&self, pos: Pos, steps: Offsets) -> impl Iterator<Item = Pos> + use<T> {
        let (rows, cols) = (self.rows, self.cols);
        steps
            .iter()
            .map(move |&step| pos.moved(step))
            .filter(move |next| next.row() < rows && next.col() < cols)
    }

    pub fn map<U: Copy>(&self, cell: impl FnMut(T) -> U) -> Grid<U> {
        Grid::new(self.cols, self.cells.iter().copied().map(cell).collect())
    }

    /// The cells where these rows and columns meet.
    pub fn picked(&self, rows: &[usize], cols: &[usize]) -> Self {
        Self::from_fn(rows.len(), cols.len(), |row, col| {
            self[(rows[row], cols[col])]
        })
    }

    pub fn turned_counter_clockwise(&self) -> Self {
        Self::from_fn(self.cols, self.rows, |row, col| {
            self[(col, self.cols - 1 - row)]
        })
    }

    pub fn turned_clockwise(&self) -> Self {
        Self::from_fn(self.cols, self.rows, |row, col| {
            self[(self.rows - 1 - col, row)]
        })
    }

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
