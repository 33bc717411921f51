//! Lists simpler versions of a grid, for shrinking to try.
//!
//! [`smaller`] cuts rows and columns out, and [`lower`] lowers values. Both start with the boldest
//! change and then halve it, as delta debugging does, because one bold change that still fails saves
//! many small ones.

use std::ops::Range;

use crate::grid::{Grid, Size};
use crate::input::Format;

/// A large grid is first cut down to a corner whose sides are these fractions of its own. Halving
/// it again and again would take too many batches.
const CORNER_DIVISORS: [usize; 2] = [8, 3];
/// No corner has a shorter side than this.
const MIN_CORNER_SIDE: usize = 8;

/// The rows, or the columns, to leave out. They lie in up to two stretches.
#[derive(Clone, Default)]
struct Band {
    first: Range<usize>,
    second: Range<usize>,
}

/// One way to make a grid smaller.
struct Cut {
    rows: Band,
    cols: Band,
}

/// Lists the grid without some of its rows and columns, the smallest results first.
pub fn smaller<'a>(format: &'a Format, grid: &'a Grid) -> impl Iterator<Item = Grid> + 'a {
    let size = grid.size();
    let step = format.side_step();
    let widest = size.rows.max(size.cols) / step / 2;
    let band_cuts = halvings(widest).flat_map(move |width| band_cuts(format, size, width * step));
    let cuts = corner_cuts(size, step).into_iter().chain(band_cuts);
    cuts.map(move |cut| grid.picked(&cut.rows.kept_of(size.rows), &cut.cols.kept_of(size.cols)))
}

/// The cuts that leave only the bottom right corner or the top left one.
fn corner_cuts(size: Size, step: usize) -> Vec<Cut> {
    let mut cuts = Vec::new();
    for divisor in CORNER_DIVISORS {
        if size.rows.min(size.cols) >= MIN_CORNER_SIDE * divisor {
            let removed = |length: usize| (length - length / divisor) / step * step;
            let at_start = |length: usize| Band::of(0..removed(length));
            let at_end = |length: usize| Band::of(length - removed(length)..length);
            cuts.push(Cut {
                rows: at_start(size.rows),
                cols: at_start(size.cols),
            });
            cuts.push(Cut {
                rows: at_end(size.rows),
                cols: at_end(size.cols),
            });
        }
    }
    cuts
}

/// The cuts that remove `width` rows or `width` columns. A square loses both, to stay square.
fn band_cuts(format: &Format, size: Size, width: usize) -> Vec<Cut> {
    let row_bands = bands(size.rows, width);
    let col_bands = bands(size.cols, width);
    let mut cuts = Vec::new();
    if format.is_square() {
        for rows in &row_bands {
            for cols in &col_bands {
                cuts.push(Cut {
                    rows: rows.clone(),
                    cols: cols.clone(),
                });
            }
        }
    } else {
        let none = Band::default;
        cuts.extend(row_bands.into_iter().map(|rows| Cut { rows, cols: none() }));
        cuts.extend(col_bands.into_iter().map(|cols| Cut { rows: none(), cols }));
    }
    cuts
}

/// The bands of `width` lines that together cover `length` lines.
fn bands(length: usize, width: usize) -> Vec<Band> {
    if width >= length {
        return Vec::new();
    }
    let last_start = length - width;
    let starts = (0..last_start).step_by(width).chain([last_start]);
    let mut bands: Vec<Band> = starts.map(|start| Band::of(start..start + width)).collect();
    if width == 2 {
        // A line and its mirror image leave the middle line in the middle, which harmony needs.
        bands.extend((0..length / 2).map(|near| Band {
            first: near..near + 1,
            second: length - 1 - near..length - near,
        }));
    }
    bands
}

impl Band {
    fn of(first: Range<usize>) -> Self {
        Self {
            first,
            second: 0..0,
        }
    }

    /// The lines below `length` that are not in the band.
    fn kept_of(&self, length: usize) -> Vec<usize> {
        let is_kept = |line: &usize| !self.first.contains(line) && !self.second.contains(line);
        (0..length).filter(is_kept).collect()
    }
}

/// Lists the grid with lower values: first with its values renumbered, and then with one stretch
/// of its cells set to the lowest value.
pub fn lower<'a>(format: &'a Format, grid: &'a Grid) -> impl Iterator<Item = Grid> + 'a {
    let lowest = *format.contest.values.start();
    let cell_count = grid.cells().len();
    let stretches = halvings(cell_count / 2).flat_map(move |length| {
        let starts = (0..cell_count).step_by(length);
        starts.map(move |start| start..cell_count.min(start + length))
    });
    let with_low_stretch = stretches.map(move |stretch| {
        let mut cells = grid.cells().to_vec();
        cells[stretch].fill(lowest);
        Grid::new(grid.cols(), cells)
    });
    [renumbered(grid)].into_iter().chain(with_low_stretch)
}

/// Renumbers the positive values as 1, 2, 3 and so on. Lower values have meanings of their own.
fn renumbered(grid: &Grid) -> Grid {
    let mut used: Vec<i8> = grid
        .cells()
        .iter()
        .copied()
        .filter(|&cell| cell > 0)
        .collect();
    used.sort_unstable();
    used.dedup();
    grid.map(|cell| {
        used.binary_search(&cell)
            .map_or(cell, |rank| rank as i8 + 1)
    })
}

/// Counts from a number down to 1, halving it each time.
fn halvings(from: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(from.max(1)), |&size| (size > 1).then_some(size / 2))
}
