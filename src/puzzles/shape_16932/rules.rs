//! The literal rules of 16932, which follow the statement line by line.
//!
//! Each rule is a field of [`Rules`], so a mistake is [`LITERAL`] with one field replaced. Traces,
//! facts and mistakes all come from [`Rules::play`]. It labels the shapes once, and then adds up
//! the shapes beside each 0:
//!
//! ```text
//! grid     labels
//! 1 0 1    1 . 2     Flipping the centre joins the shapes 1 and 3,
//! 1 0 0    1 * .     which gives 2 + 2 + 1 = 5 cells.
//! 0 1 1    . 3 3
//! ```

use serde::Serialize;
use utoipa::ToSchema;

use crate::error::Result;
use crate::grid::{Grid, Offsets, Pos, Regions, SIDES};
use crate::work::Cancel;

/// One reading of the rules, with a field for each rule that a learner can get wrong.
pub struct Rules {
    /// Which neighbours count as connected.
    pub adjacent: Offsets,
    /// Changes the shapes after they are labelled. The right rules change nothing, and a mistake
    /// uses this to count the sizes wrongly.
    pub measure: fn(&mut Regions),
    /// Gets the shapes beside a cell, with one entry for each side, and keeps those that a flip of
    /// the cell joins.
    pub join: fn(&mut Vec<Shape>),
    /// What the flipped cell itself adds to the size.
    pub flip_size: u64,
}

/// The right rules.
pub const LITERAL: Rules = Rules {
    adjacent: SIDES,
    measure: |_| (),
    join: distinct,
    flip_size: 1,
};

/// A set of connected 1s.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, ToSchema)]
#[schema(as = JoinedShape)]
pub struct Shape {
    /// The number of the shape. Shapes count from 1, in row-major order of their first cells.
    pub id: u32,
    /// How many cells it has.
    pub size: u32,
}

/// The result of the game, which has only one round.
pub struct PlayedRound {
    /// The shapes before the flip.
    pub shapes: Regions,
    /// The first of the best cells in row-major order, or `None` if the grid has no 0.
    pub flip: Option<Pos>,
    /// The shapes that this flip joins.
    pub joins: Vec<Shape>,
    pub score: u64,
}

impl Rules {
    /// Labels and measures the shapes of a grid.
    pub fn shapes(&self, grid: &Grid, cancel: &Cancel) -> Result<Regions> {
        let mut shapes = Regions::find(grid, self.adjacent, |cell| cell == 1, cancel)?;
        (self.measure)(&mut shapes);
        Ok(shapes)
    }

    /// The size of the shape that flipping one cell makes. The shapes that the flip joins are left
    /// in `joins`, which the caller reuses for every cell.
    pub fn flipped_size(&self, shapes: &Regions, flip: Pos, joins: &mut Vec<Shape>) -> u64 {
        let Regions { labels, sizes } = shapes;
        let neighbours = labels.neighbours(flip, self.adjacent);
        let ids = neighbours.map(|pos| labels[pos]).filter(|&id| id != 0);
        joins.clear();
        joins.extend(ids.map(|id| Shape {
            id,
            size: sizes[id as usize - 1],
        }));
        (self.join)(joins);
        self.flip_size + joins.iter().map(|shape| u64::from(shape.size)).sum::<u64>()
    }

    /// Tries every 0, and returns the best.
    pub fn play(&self, grid: &Grid, cancel: &Cancel) -> Result<PlayedRound> {
        let mut best = PlayedRound {
            shapes: self.shapes(grid, cancel)?,
            flip: None,
            joins: Vec::new(),
            score: 0,
        };
        let mut joins = Vec::new();
        for flip in grid.positions().filter(|&pos| grid[pos] == 0) {
            cancel.check()?;
            let size = self.flipped_size(&best.shapes, flip, &mut joins);
            if size > best.score {
                best.flip = Some(flip);
                best.score = size;
                best.joins.clone_from(&joins);
            }
        }
        // By the right rules, an existing shape wins only if there is no 0 to flip.
        let largest_shape = best.shapes.sizes.iter().copied().max().unwrap_or(0);
        best.score = best.score.max(largest_shape.into());
        Ok(best)
    }
}

/// Keeps each shape once, and sorts the shapes by id.
pub fn distinct(shapes: &mut Vec<Shape>) {
    shapes.sort_unstable_by_key(|shape| shape.id);
    shapes.dedup();
}
