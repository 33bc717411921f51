//! Connected regions of equal cells: harmony's groups and 16932's shapes.

use super::{Grid, Steps};
use crate::cancel::Cancel;
use crate::error::Result;

pub struct Regions {
    /// Each cell's region, from 1 in row-major order of first cells; 0 for none.
    pub labels: Grid<u32>,
    /// `sizes[label - 1]` counts that region's cells.
    pub sizes: Vec<u32>,
}

impl Regions {
    /// Labels the cells whose value passes `include`.
    pub fn find(grid: &Grid, steps: Steps, include: impl Fn(i8) -> bool, cancel: &Cancel) -> Result<Self> {
        let mut labels = Grid::filled(grid.rows(), grid.cols(), 0);
        let mut sizes = Vec::new();
        let mut reached = Vec::new();
        for start in grid.positions() {
            let value = grid[start];
            if labels[start] != 0 || !include(value) {
                continue;
            }
            let label = sizes.len() as u32 + 1;
            reached.clear();
            grid.flood(start, steps, &mut reached, |pos| {
                // One region can cover the whole grid, so the flood itself has to stop.
                let joins = grid[pos] == value && labels[pos] == 0 && cancel.check().is_ok();
                if joins {
                    labels[pos] = label;
                }
                joins
            });
            cancel.check()?;
            sizes.push(reached.len() as u32);
        }
        Ok(Self { labels, sizes })
    }
}
