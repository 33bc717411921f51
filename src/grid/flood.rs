//! A flood fill: the breadth-first search that finds the cells connected to a starting cell.
//!
//! The literal rules of 21609 call it to find groups, and the other puzzles reach it through
//! [`Regions`](super::Regions).
//!
//! It works on a copy of the grid with an empty border, and it empties each cell that it reaches.
//! So one test of a neighbour's value also says whether the neighbour is on the grid and whether it
//! is new. One column serves as both the left and the right border:
//!
//! ```text
//! grid       copy       after a fill from the top left
//!            . . . .    . . . .
//! 1 1 2      . 1 1 2    . . . 2
//! 3 1 2      . 3 1 2    . 3 . 2
//!            . . . .    . . . .
//! ```

use std::hint::select_unpredictable;

use super::{EMPTY, Grid, Offsets, Pos};

/// The length with which the queue starts. It grows when a fill needs more.
const INITIAL_QUEUE_LENGTH: usize = 64;

/// A series of fills over one grid. A cell that one fill has reached is closed to later fills.
pub struct Flood {
    /// The length of a row of `open`: the grid's columns and one for the border.
    stride: usize,
    /// The copy of the grid. The border and the cells already reached are [`EMPTY`].
    open: Vec<i8>,
    /// The cells of the latest fill, followed by spare room.
    queue: Vec<Pos>,
    /// How many cells the latest fill reached.
    reached: usize,
}

impl Flood {
    pub fn new(grid: &Grid) -> Self {
        let stride = grid.cols() + 1;
        // The last cell of the grid needs one more entry as its lower right neighbour.
        let mut open = vec![EMPTY; stride * (grid.rows() + 2) + 1];
        let padded_rows = open[stride + 1..].chunks_exact_mut(stride);
        for (padded, row) in padded_rows.zip(grid.iter_rows()) {
            padded[..row.len()].copy_from_slice(row);
        }
        Self {
            stride,
            open,
            queue: vec![Pos::new(0, 0); INITIAL_QUEUE_LENGTH],
            reached: 0,
        }
    }

    /// The value of a cell, or [`EMPTY`] if a fill has already reached the cell.
    pub fn value_at(&self, pos: Pos) -> i8 {
        self.open[padded_index(pos, self.stride)]
    }

    /// Returns `start` and every cell that is connected to it through values that `joins` accepts,
    /// in the order found. `joins` must not accept [`EMPTY`].
    #[inline(always)]
    pub fn fill(&mut self, start: Pos, adjacent: Offsets, joins: impl Fn(i8) -> bool) -> &[Pos] {
        let open = &mut self.open[..];
        let stride = self.stride;
        open[padded_index(start, stride)] = EMPTY;
        self.queue[0] = start;
        let mut next = 0;
        let mut reached = 1;
        while next < reached {
            if self.queue.len() < reached + adjacent.len() {
                self.queue.resize(2 * reached + adjacent.len(), start);
            }
            let pos = self.queue[next];
            let queue = &mut self.queue[..];
            for &(down, right) in adjacent {
                let offset = isize::from(down) * stride.cast_signed() + isize::from(right);
                let cell = &mut open[padded_index(pos, stride).wrapping_add_signed(offset)];
                let joins = joins(*cell);
                // On a random grid, a branch on `joins` would be mispredicted half the time. So
                // every neighbour is written to the queue, and the next one overwrites it unless it
                // joins.
                *cell = select_unpredictable(joins, EMPTY, *cell);
                queue[reached] = pos.moved((down, right));
                reached += usize::from(joins);
            }
            next += 1;
        }
        self.reached = reached;
        &self.queue[..reached]
    }

    /// Opens again those cells of the latest fill, apart from its start, that have `value` in
    /// `grid`. This is how several groups of 21609 can share a rainbow block.
    pub fn put_back(&mut self, grid: &Grid, value: i8) {
        for &pos in &self.queue[1..self.reached] {
            self.open[padded_index(pos, self.stride)] =
                select_unpredictable(grid[pos] == value, value, EMPTY);
        }
    }
}

/// Where a cell of the grid is in the copy that has a border.
fn padded_index(pos: Pos, stride: usize) -> usize {
    (pos.row() + 1) * stride + pos.col() + 1
}
