//! The rules of 16932, written literally. Each is a field of [`Rules`] that a mistake can replace.

use serde::Serialize;
use utoipa::ToSchema;

use crate::error::Result;
use crate::grid::{Grid, Offsets, Pos, Regions, SIDES};
use crate::work::Cancel;

pub struct Rules {
    pub adjacent: Offsets,
    /// May correct the sizes that the labelling counted.
    pub measure: fn(&mut Regions),
    /// Reduces the shapes beside a cell, one entry for each side, to those that it joins.
    pub join: fn(&mut Vec<Shape>),
    /// What the changed cell itself adds.
    pub flip_size: u64,
}

pub const LITERAL: Rules = Rules {
    adjacent: SIDES,
    measure: |_| (),
    join: distinct,
    flip_size: 1,
};

#[derive(Clone, Copy, PartialEq, Eq, Serialize, ToSchema)]
#[schema(as = JoinedShape)]
pub struct Shape {
    pub id: u32,
    pub size: u32,
}

pub struct PlayedRound {
    pub shapes: Regions,
    /// The first of the best cells; none if there is no 0.
    pub flip: Option<Pos>,
    pub joins: Vec<Shape>,
    pub score: u64,
}

impl Rules {
    pub fn shapes(&self, grid: &Grid, cancel: &Cancel) -> Result<Regions> {
        let mut shapes = Regions::find(grid, self.adjacent, |cell| cell == 1, cancel)?;
        (self.measure)(&mut shapes);
        Ok(shapes)
    }

    /// The size of the shape that changing `flip` makes. Leaves the shapes that it joins in `joins`.
    pub fn flipped_size(&self, shapes: &Regions, flip: Pos, joins: &mut Vec<Shape>) -> u64 {
        let beside = shapes
            .labels
            .neighbours(flip, self.adjacent)
            .map(|pos| shapes.labels[pos]);
        joins.clear();
        joins.extend(beside.filter(|&id| id != 0).map(|id| Shape {
            id,
            size: shapes.sizes[id as usize - 1],
        }));
        (self.join)(joins);
        self.flip_size + joins.iter().map(|shape| u64::from(shape.size)).sum::<u64>()
    }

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
                (best.flip, best.score) = (Some(flip), size);
                best.joins.clone_from(&joins);
            }
        }
        // This matters only when there is nothing to change.
        best.score = best
            .shapes
            .sizes
            .iter()
            .fold(best.score, |score, &size| score.max(size.into()));
        Ok(best)
    }
}

/// Each shape once, sorted by id.
pub fn distinct(shapes: &mut Vec<Shape>) {
    shapes.sort_unstable_by_key(|shape| shape.id);
    shapes.dedup();
}
