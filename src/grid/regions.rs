//! Finds the connected regions of equal cells in a grid, with one flood fill for each region.
//!
//! The literal rules use it for the groups of harmony and for the shapes of 16932.
//!
//! ```text
//! grid       labels of the 1s      sizes
//! 1 0 1      1 0 2
//! 1 0 0      1 0 0                 [2, 1]
//! ```

use super::{EMPTY, Flood, Grid, Offsets};
use crate::error::Result;
use crate::work::Cancel;

/// The regions of one grid. They are numbered from 1, in row-major order of their first cells.
pub struct Regions {
    /// The number of each cell's region, or 0 for a cell that is in no region.
    pub labels: Grid<u32>,
    /// `sizes[label - 1]` is the number of cells in the region with that label.
    pub sizes: Vec<u32>,
}

impl Regions {
    /// Labels the cells whose value `include` accepts.
    pub fn find(
        grid: &Grid,
        adjacent: Offsets,
        include: impl Fn(i8) -> bool,
        cancel: &Cancel,
    ) -> Result<Self> {
        let mut labels = Grid::filled(grid.rows(), grid.cols(), 0);
        let mut sizes = Vec::new();
        let mut flood = Flood::new(grid);
        for start in grid.positions() {
            let value = flood.value_at(start);
            if value == EMPTY || !include(value) {
                continue;
            }
            // One region can cover the whole grid, so the fill itself has to notice a cancellation.
            // `&` in place of `&&` keeps a branch out of its inner loop.
            let cells = flood.fill(start, adjacent, |cell| {
                (cell == value) & cancel.check().is_ok()
            });
            cancel.check()?;
            sizes.push(cells.len() as u32);
            let label = sizes.len() as u32;
            for &pos in cells {
                labels[pos] = label;
            }
        }
        Ok(Self { labels, sizes })
    }
}
