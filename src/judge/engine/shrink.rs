//! Making a failing input small, knowing nothing of why it fails.
//!
//! Each batch tries three things at once: the input without some rows and columns, smaller inputs
//! that are like the failures, and the input with lower cells. The simplest that fails is the next
//! to be shrunk.

use std::ops::Range;

use super::run::Counterexample;
use super::search::{InputSearch, SearchGoal};
use super::{DerivedInputs, Engine, Origin, state};
use crate::error::Result;
use crate::grid::{Grid, Size};
use crate::input::{Format, Input};
use crate::judge::diagnosis::MAX_SMALL_CASE_CELLS;
use crate::work::Cancel;

const MAX_BATCHES: u8 = 14;
/// Of each of the three kinds, in a batch.
const SHARE: usize = 5;
/// The runs after which an input that has become no smaller is left as it is.
const PATIENCE: usize = 45;
const REPEATS: usize = 3;
/// The cells that may be copied in looking for candidates that are new.
const CELLS_COPIED: usize = 20_000_000;

impl Engine {
    pub(super) fn plan_shrinking(
        &self,
        counterexample: &Counterexample,
        cancel: &Cancel,
    ) -> Result<Vec<(Origin, Input)>> {
        let in_vain = self
            .state
            .runs
            .iter()
            .filter(|run| run.origin == Origin::Shrunk && run.id > counterexample.shrunk_at);
        if self.state.batches >= MAX_BATCHES || in_vain.count() >= PATIENCE {
            return Ok(Vec::new());
        }
        let (format, failing) = (
            &self.puzzle.format,
            state::read_input(self.puzzle, &counterexample.text)?,
        );
        let (grid, cells) = (&failing.grid, counterexample.cells());
        let (mut batch, mut search) = (
            DerivedInputs::new(self),
            InputSearch::new(self, counterexample, cancel)?,
        );
        if self.state.batches == 0 {
            // To see whether its output varies.
            let repeats = if cells <= MAX_SMALL_CASE_CELLS {
                REPEATS
            } else {
                1
            };
            batch.inputs.extend(std::iter::repeat_n(
                (Origin::Repeat, failing.clone()),
                repeats,
            ));
            batch.cells += repeats * cells;
        }

        let mut offer = |candidates: &mut dyn Iterator<Item = Grid>, most: usize| {
            let examined = candidates.take((CELLS_COPIED / cells).min(1000));
            examined
                .filter(|grid| batch.add(Origin::Shrunk, grid.clone()))
                .take(most)
                .count()
        };
        let mut room = 3 * SHARE;
        room -= offer(
            &mut cuts(format, grid),
            if cells <= MAX_SMALL_CASE_CELLS {
                SHARE
            } else {
                2 * SHARE
            },
        );
        if cells <= MAX_SMALL_CASE_CELLS {
            let (smaller, mut alike) = (cuts(format, grid).collect::<Vec<_>>(), Vec::new());
            for _ in 0..SHARE.min(smaller.len()) {
                let start = search.random.pick(&smaller).clone();
                alike.extend(search.climb(
                    start,
                    SearchGoal {
                        lacking: None,
                        max_cells: cells - 1,
                        stays_close: false,
                    },
                )?);
            }
            room -= offer(&mut alike.into_iter(), SHARE);
        }
        // What has worked one change at a time may work all at once.
        let siblings = search
            .failures
            .iter()
            .filter(|other| other.size() == grid.size())
            .rev()
            .take(2 * SHARE);
        let lowest = |low: Grid, other: &Grid| {
            Grid::from_fn(grid.rows(), grid.cols(), |row, col| {
                low[(row, col)].min(other[(row, col)])
            })
        };
        offer(
            &mut [siblings.fold(grid.clone(), lowest)]
                .into_iter()
                .chain(lowered(format, grid)),
            room,
        );
        Ok(batch.inputs)
    }
}

/// The grid without a band of rows or columns (both, in a square), the smallest results first.
fn cuts<'a>(format: &'a Format, grid: &'a Grid) -> impl Iterator<Item = Grid> + 'a {
    let (Size { rows, cols }, step) = (grid.size(), format.side_step());
    // A corner first, as halving a large grid again and again would take too many batches.
    let corners = [8, 3]
        .into_iter()
        .filter(move |part| rows.min(cols) >= 8 * part)
        .flat_map(move |part| {
            let ends = |length: usize| {
                let width = (length - length / part) / step * step;
                [[0..width, 0..0], [length - width..length, 0..0]]
            };
            ends(rows).into_iter().zip(ends(cols))
        });
    let of_width = move |width: usize| -> Vec<(Band, Band)> {
        let (row_bands, col_bands) = (bands(rows, width * step), bands(cols, width * step));
        if format.is_square() {
            row_bands
                .iter()
                .flat_map(|rows| col_bands.iter().map(|cols| (rows.clone(), cols.clone())))
                .collect()
        } else {
            let of_rows = row_bands.into_iter().map(|rows| (rows, NO_BAND));
            of_rows
                .chain(col_bands.into_iter().map(|cols| (NO_BAND, cols)))
                .collect()
        }
    };
    let all = corners.chain(halvings(rows.max(cols) / step / 2).flat_map(of_width));
    all.map(move |(row_band, col_band)| {
        grid.picked(&outside(&row_band, rows), &outside(&col_band, cols))
    })
}

/// The grid with a whole value lowered, or with a stretch of cells at the lowest value.
fn lowered<'a>(format: &'a Format, grid: &'a Grid) -> impl Iterator<Item = Grid> + 'a {
    let (lowest, cells) = (*format.contest.values.start(), grid.cells());
    // Values below 1 have meanings of their own, and the others are only names.
    let unused = (1..*format.contest.values.end()).find(|value| !cells.contains(value));
    let highest = cells.iter().copied().fold(lowest, i8::max);
    let renamed = unused.filter(|&unused| unused < highest).map(|unused| {
        let mut used: Vec<i8> = cells
            .iter()
            .copied()
            .filter(|&cell| cell >= unused)
            .collect();
        used.sort_unstable();
        used.dedup();
        grid.map(|cell| {
            used.binary_search(&cell)
                .map_or(cell, |rank| unused + rank as i8)
        })
    });
    let stretches = halvings(cells.len() / 2).flat_map(move |length| {
        (0..cells.len())
            .step_by(length)
            .map(move |start| start..cells.len().min(start + length))
    });
    renamed.into_iter().chain(stretches.map(move |stretch| {
        let mut lowered = cells.to_vec();
        lowered[stretch].fill(lowest);
        Grid::new(grid.cols(), lowered)
    }))
}

/// Rows or columns to leave out, in up to two stretches.
type Band = [Range<usize>; 2];

const NO_BAND: Band = [0..0, 0..0];

fn bands(length: usize, width: usize) -> Vec<Band> {
    if width >= length {
        return Vec::new();
    }
    let starts = (0..length - width).step_by(width).chain([length - width]);
    let mut bands: Vec<Band> = starts.map(|start| [start..start + width, 0..0]).collect();
    if width == 2 {
        // Mirrored pairs keep the middle row and column in the middle.
        bands
            .extend((0..length / 2).map(|near| [near..near + 1, length - 1 - near..length - near]));
    }
    bands
}

fn outside(band: &Band, length: usize) -> Vec<usize> {
    (0..length)
        .filter(|index| !band.iter().any(|stretch| stretch.contains(index)))
        .collect()
}

/// `from`, half of it, and so on down to 1.
fn halvings(from: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(from.max(1)), |&size| (size > 1).then_some(size / 2))
}
