//! The literal rules of harmony, which follow the statement line by line.
//!
//! Each rule is a field of [`Rules`], so a mistake is [`LITERAL`] with one field replaced. Traces,
//! facts and mistakes all come from [`Rules::play`]. A round scores one picture and then rotates
//! it. The *cross* turns counter-clockwise, and each of the four *squares* turns clockwise:
//!
//! ```text
//! a b 1 a b      c a 3 c a
//! c d 2 c d      d b 4 d b
//! 8 7 + 4 3  ->  1 2 + 6 5
//! a b 6 a b      c a 7 c a
//! c d 5 c d      d b 8 d b
//! ```

use std::ops::ControlFlow;

use utoipa::ToSchema;

use super::PICTURES;
use crate::error::Result;
use crate::grid::{Grid, Offsets, Pos, Regions, SIDES};
use crate::work::Cancel;

/// One reading of the rules, with a field for each rule that a learner can get wrong.
pub struct Rules {
    /// The number of pictures that are scored.
    pub pictures: usize,
    /// Which neighbours with the same number are in one group.
    pub adjacent: Offsets,
    /// Gives each connected region its number and its size.
    pub groups: fn(&Grid, &Regions) -> Vec<Group>,
    /// The points for two groups that share this many sides.
    pub points: fn(Group, Group, u64) -> u64,
    /// Turns the cross. It is given the whole picture, and only the cross of its result is kept.
    pub turn_cross: fn(&Grid) -> Grid,
    /// Turns one of the four squares.
    pub turn_square: fn(&Grid) -> Grid,
}

/// The right rules.
pub const LITERAL: Rules = Rules {
    pictures: PICTURES,
    adjacent: SIDES,
    groups,
    points,
    turn_cross: Grid::turned_counter_clockwise,
    turn_square: Grid::turned_clockwise,
};

/// One picture, with its groups and their points.
pub struct PlayedRound {
    pub picture: Grid,
    /// The id of each cell's group.
    pub labels: Grid<u32>,
    /// The groups in the order of their ids, which count from 1.
    pub groups: Vec<Group>,
    /// The pairs of groups that touch.
    pub pairs: Vec<Pair>,
}

/// Connected cells that hold the same number.
#[derive(Clone, Copy, ToSchema)]
#[schema(as = HarmonyGroup)]
pub struct Group {
    pub id: u32,
    /// The number in its cells.
    pub value: u32,
    /// How many cells it has.
    pub size: u32,
}

/// Two groups that touch.
#[derive(ToSchema)]
#[schema(as = HarmonyPair)]
pub struct Pair {
    /// The smaller of the two groups' ids.
    pub a: u32,
    /// The larger of the two groups' ids.
    pub b: u32,
    /// How many sides the two groups share.
    pub sides: u64,
    /// What the pair scores.
    pub points: u64,
}

impl PlayedRound {
    /// The score of this picture alone.
    pub fn points(&self) -> u64 {
        self.pairs.iter().map(|pair| pair.points).sum()
    }
}

impl Rules {
    /// Plays a game. It calls `watch` with each scored picture, and stops early if `watch` returns
    /// `Break`.
    pub fn play(
        &self,
        start: &Grid,
        cancel: &Cancel,
        mut watch: impl FnMut(PlayedRound) -> ControlFlow<()>,
    ) -> Result<()> {
        let mut picture = start.clone();
        for _ in 0..self.pictures {
            let regions = Regions::find(&picture, self.adjacent, |_| true, cancel)?;
            let groups = (self.groups)(&picture, &regions);
            let pairs = self.pairs(&regions.labels, &groups);
            let next = self.rotated(&picture);
            let round = PlayedRound {
                picture,
                labels: regions.labels,
                groups,
                pairs,
            };
            if watch(round).is_break() {
                break;
            }
            picture = next;
        }
        Ok(())
    }

    /// Lists and scores the pairs of groups that touch, sorted by their ids.
    fn pairs(&self, labels: &Grid<u32>, groups: &[Group]) -> Vec<Pair> {
        // Each side inside the picture is between a cell and the one below it or to its right.
        let below = labels.cells().iter().zip(&labels.cells()[labels.cols()..]);
        let right = labels.iter_rows().flat_map(|row| row.iter().zip(&row[1..]));
        let borders = below.chain(right).filter(|(a, b)| a != b);
        let mut shared_sides = Vec::with_capacity(2 * labels.cells().len());
        borders.for_each(|(&a, &b)| shared_sides.push((a.min(b), a.max(b))));

        // Sorting brings the sides of each pair together. Both ids go into one number, so that a
        // comparison is a single step.
        shared_sides.sort_unstable_by_key(|&(a, b)| u64::from(a) << u32::BITS | u64::from(b));
        let score_pair = |sides_of_pair: &[(u32, u32)]| {
            let (a, b) = sides_of_pair[0];
            let sides = sides_of_pair.len() as u64;
            let points = (self.points)(groups[a as usize - 1], groups[b as usize - 1], sides);
            Pair {
                a,
                b,
                sides,
                points,
            }
        };
        shared_sides
            .chunk_by(PartialEq::eq)
            .map(score_pair)
            .collect()
    }

    /// The picture after one rotation.
    pub fn rotated(&self, picture: &Grid) -> Grid {
        let half = picture.rows() / 2;
        let mut rotated = (self.turn_cross)(picture);
        // A picture of one cell has no squares.
        if half == 0 {
            return rotated;
        }
        for (top, left) in square_corners(half) {
            let square = Grid::from_fn(half, half, |row, col| picture[(top + row, left + col)]);
            let turned = (self.turn_square)(&square);
            for pos in turned.positions() {
                rotated[(top + pos.row(), left + pos.col())] = turned[pos];
            }
        }
        rotated
    }
}

/// The row and the column of the top left cell of each square, where the squares have this side.
#[inline(always)]
pub fn square_corners(side: usize) -> [(usize, usize); 4] {
    [(0, 0), (0, side + 1), (side + 1, 0), (side + 1, side + 1)]
}

/// Makes a group of each region, in the order of their labels.
pub fn groups(picture: &Grid, regions: &Regions) -> Vec<Group> {
    let mut groups: Vec<Group> = (1..)
        .zip(&regions.sizes)
        .map(|(id, &size)| Group { id, value: 0, size })
        .collect();
    for (&label, &value) in regions.labels.cells().iter().zip(picture.cells()) {
        groups[label as usize - 1].value = value as u32;
    }
    groups
}

/// The points for two groups that share `sides` sides, by the formula of the statement.
pub fn points(a: Group, b: Group, sides: u64) -> u64 {
    u64::from(a.size + b.size) * u64::from(a.value * b.value) * sides
}

/// The two kinds of cell in a picture, which a rotation moves in different ways.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Part {
    /// The middle row and the middle column.
    Cross,
    /// All the other cells.
    Squares,
}

impl Part {
    /// The cells of a picture that belong to this part, in row-major order.
    pub fn positions(self, picture: &Grid) -> impl Iterator<Item = Pos> {
        let middle = picture.rows() / 2;
        picture.positions().filter(move |pos| {
            let is_in_cross = pos.row() == middle || pos.col() == middle;
            match self {
                Self::Cross => is_in_cross,
                Self::Squares => !is_in_cross,
            }
        })
    }
}
