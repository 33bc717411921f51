//! Connected regions of equal cells: harmony's groups and 16932's shapes.

use super::{EMPTY, Flood, Grid, Offsets};
use crate::error::Result;
use crate::work::Cancel;

pub struct Regions {
    /// Each cell's region, from 1 in row-major order of first cells; 0 for none.
    pub labels: Grid<u32>,
    /// `sizes[label - 1]` counts that region's cells.
    pub sizes: Vec<u32>,
}

impl Regions {
    /// Labels the cells whose value passes `include`.
    pub fn find(
        grid: &Grid,
        steps: Offsets,
        include: impl Fn(i8) -> bool,
        cancel: &Cancel,
    ) -> Result<Self> {
        let mut labels = Grid::filled(grid.rows(), grid.cols(), 0);
        let (mut sizes, mut flood) = (Vec::new(), Flood::new(grid));
        for start in grid.positions() {
            let value = flood.value_at(start);
            if value == EMPTY || !include(value) {
                continue;
            }
            // One region can cover the whole grid, so the flood itself has to stop.
            let cells = flood.fill(start, steps, |cell| {
                (cell == value) & cancel.check().is_ok()
            });
            cancel.check()?;
            sizes.push(cells.len() as u32);
            cells
                .iter()
                .for_each(|&pos| labels[pos] = sizes.len() as u32);
        }
        Ok(Self { labels, sizes })
    }
}
