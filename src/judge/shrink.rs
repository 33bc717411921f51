//! Making a failing input small, knowing nothing of why it fails.
//!
//! Rows and columns go first, in halves, quarters and so on; then cells become simpler. Either can
//! open the way for the other, so they take turns until neither helps.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::ops::{ControlFlow, Range};

use crate::grid::Grid;
use crate::input::{Format, Input};

/// Whether a candidate still fails. `Break` ends the search, for instance when time is up.
pub type StillFails = ControlFlow<(), bool>;

/// The smallest and simplest failing input found. Every candidate is within the contest limits.
pub fn shrink(format: &Format, failing: Input, fails: impl FnMut(&Input) -> StillFails) -> Input {
    let mut shrinker =
        Shrinker { format, best: failing, fails, tried: HashSet::new(), hasher: RandomState::new() };
    let _ = shrinker.run();
    shrinker.best
}

struct Shrinker<'a, F> {
    format: &'a Format,
    best: Input,
    fails: F,
    tried: HashSet<u64>,
    hasher: RandomState,
}

impl<F: FnMut(&Input) -> StillFails> Shrinker<'_, F> {
    fn run(&mut self) -> ControlFlow<()> {
        loop {
            while self.cut()? || self.cut_turned()? {}
            if !self.simplify()? {
                return ControlFlow::Continue(());
            }
        }
    }

    fn attempt(&mut self, grid: Grid) -> StillFails {
        let input = self.format.input(grid);
        let worth_trying =
            self.format.contest_breach(&input).is_none() && self.tried.insert(self.hasher.hash_one(&input));
        let fails = worth_trying && (self.fails)(&input)?;
        if fails {
            self.best = input;
        }
        ControlFlow::Continue(fails)
    }

    fn cut(&mut self) -> StillFails {
        self.cut_from(&self.best.grid.clone())
    }

    /// A smaller failure is often there but faces another way, so small grids are tried turned too.
    fn cut_turned(&mut self) -> StillFails {
        let mut grid = self.best.grid.clone();
        for turn in 1..if grid.cells().len() <= 64 { 8 } else { 0 } {
            grid = if turn == 4 { grid.transposed() } else { grid.turned_clockwise() };
            if self.cut_from(&grid)? {
                return ControlFlow::Continue(true);
            }
        }
        ControlFlow::Continue(false)
    }

    /// Tries `grid` without a band of rows or columns (both, in a square), widest bands first.
    fn cut_from(&mut self, grid: &Grid) -> StillFails {
        let (rows, cols, step) = (grid.rows(), grid.cols(), self.format.side_step());
        for width in halvings(rows.max(cols) / step / 2).map(|width| width * step) {
            let (row_bands, col_bands) = (bands(rows, width), bands(cols, width));
            let cuts: Vec<(&Band, &Band)> = if self.format.is_square() {
                row_bands.iter().flat_map(|rows| col_bands.iter().map(move |cols| (rows, cols))).collect()
            } else {
                row_bands
                    .iter()
                    .map(|rows| (rows, &NO_BAND))
                    .chain(col_bands.iter().map(|cols| (&NO_BAND, cols)))
                    .collect()
            };
            for (row_band, col_band) in cuts {
                let (kept_rows, kept_cols) = (outside(row_band, rows), outside(col_band, cols));
                if self.attempt(Grid::from_fn(kept_rows.len(), kept_cols.len(), |row, col| {
                    grid[(kept_rows[row], kept_cols[col])]
                }))? {
                    return ControlFlow::Continue(true);
                }
            }
        }
        ControlFlow::Continue(false)
    }

    /// Lowers stretches of cells to the lowest value, and then whole values to lower ones.
    fn simplify(&mut self) -> StillFails {
        let (values, cols, cells) =
            (self.format.contest.values.clone(), self.best.grid.cols(), self.best.grid.cells().len());
        let mut simpler = false;
        for length in halvings(cells / 2) {
            for start in (0..cells).step_by(length) {
                let mut lowered = self.best.grid.cells().to_vec();
                lowered[start..cells.min(start + length)].fill(*values.start());
                if lowered != self.best.grid.cells() {
                    simpler |= self.attempt(Grid::new(cols, lowered))?;
                }
            }
        }
        for from in values.clone() {
            for to in *values.start()..from {
                if self.best.grid.cells().contains(&from) {
                    simpler |=
                        self.attempt(self.best.grid.map(|cell| if cell == from { to } else { cell }))?;
                }
            }
        }
        ControlFlow::Continue(simpler)
    }
}

/// Rows or columns to leave out, in up to two stretches.
type Band = [Range<usize>; 2];

static NO_BAND: Band = [0..0, 0..0];

fn bands(length: usize, width: usize) -> Vec<Band> {
    if width >= length {
        return Vec::new();
    }
    let starts = (0..length - width).step_by(width).chain([length - width]);
    let mut bands: Vec<Band> = starts.map(|start| [start..start + width, 0..0]).collect();
    if width == 2 {
        // Mirrored pairs keep the middle row and column in the middle.
        bands.extend((0..length / 2).map(|near| [near..near + 1, length - 1 - near..length - near]));
    }
    bands
}

fn outside(band: &Band, length: usize) -> Vec<usize> {
    (0..length).filter(|index| !band.iter().any(|stretch| stretch.contains(index))).collect()
}

/// `from`, half of it, and so on down to 1.
fn halvings(from: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(from.max(1)), |&size| (size > 1).then_some(size / 2))
}
