//! The breadth-first search behind every literal rule about groups and shapes.
//!
//! It works on a copy of the grid with an empty border, and empties each cell that it takes. So one
//! test of a neighbour's value also says whether it is on the grid and whether it is new. On noise
//! a branch on that test would be mispredicted half the time, so there is none.

use std::hint::select_unpredictable;

use super::{EMPTY, Grid, Offsets, Pos};

pub struct Flood {
    stride: usize,
    open: Vec<i8>,
    queue: Vec<Pos>,
    reached: usize,
}

impl Flood {
    pub fn new(grid: &Grid) -> Self {
        let stride = grid.cols() + 1;
        let mut open = vec![EMPTY; stride * (grid.rows() + 2) + 1];
        for (padded, row) in open[stride + 1..]
            .chunks_exact_mut(stride)
            .zip(grid.iter_rows())
        {
            padded[..row.len()].copy_from_slice(row);
        }
        Self {
            stride,
            open,
            queue: vec![Pos::new(0, 0); 64],
            reached: 0,
        }
    }

    /// The cell's value, or [`EMPTY`] once it is taken.
    pub fn value_at(&self, pos: Pos) -> i8 {
        self.open[place(pos, self.stride)]
    }

    /// Takes `start` and every cell that it reaches through values that `joins` accepts, which
    /// [`EMPTY`] must not be. They are in the order found.
    #[inline(always)]
    pub fn fill(&mut self, start: Pos, steps: Offsets, joins: impl Fn(i8) -> bool) -> &[Pos] {
        let (open, stride) = (&mut self.open[..], self.stride);
        (open[place(start, stride)], self.queue[0]) = (EMPTY, start);
        let (mut next, mut reached) = (0, 1);
        while next < reached {
            if self.queue.len() < reached + steps.len() {
                self.queue.resize(2 * reached + steps.len(), start);
            }
            let (pos, queue) = (self.queue[next], &mut self.queue[..]);
            for &(down, right) in steps {
                let offset = isize::from(down) * stride.cast_signed() + isize::from(right);
                let cell = &mut open[place(pos, stride).wrapping_add_signed(offset)];
                let joins = joins(*cell);
                *cell = select_unpredictable(joins, EMPTY, *cell);
                queue[reached] = pos.moved((down, right));
                reached += usize::from(joins);
            }
            next += 1;
        }
        self.reached = reached;
        &self.queue[..reached]
    }

    /// Lets later searches take again the cells that the last one reached, where `grid` has this value.
    pub fn put_back(&mut self, grid: &Grid, value: i8) {
        for &pos in &self.queue[1..self.reached] {
            self.open[place(pos, self.stride)] =
                select_unpredictable(grid[pos] == value, value, EMPTY);
        }
    }
}

fn place(pos: Pos, stride: usize) -> usize {
    (pos.row() + 1) * stride + pos.col() + 1
}
