//! The rules of harmony, written literally. Each is a field of [`Rules`] that a mistake can replace.

use std::ops::ControlFlow;

use utoipa::ToSchema;

use super::PICTURES;
use crate::error::Result;
use crate::grid::{Grid, Offsets, Regions, SIDES};
use crate::work::Cancel;

pub struct Rules {
    pub pictures: usize,
    pub adjacent: Offsets,
    pub groups: fn(&Grid, &Regions) -> Vec<Group>,
    pub points: fn(Group, Group, u64) -> u64,
    /// Turns the whole picture; only the cross is kept.
    pub turn_cross: fn(&Grid) -> Grid,
    pub turn_square: fn(&Grid) -> Grid,
}

pub const LITERAL: Rules = Rules {
    pictures: PICTURES,
    adjacent: SIDES,
    groups,
    points,
    turn_cross: Grid::turned_counter_clockwise,
    turn_square: Grid::turned_clockwise,
};

/// One picture, scored.
pub struct PlayedRound {
    pub picture: Grid,
    pub labels: Grid<u32>,
    pub groups: Vec<Group>,
    pub pairs: Vec<Pair>,
}

#[derive(Clone, Copy, ToSchema)]
#[schema(as = HarmonyGroup)]
pub struct Group {
    pub id: u32,
    pub value: u32,
    pub size: u32,
}

#[derive(ToSchema)]
#[schema(as = HarmonyPair)]
pub struct Pair {
    pub a: u32,
    pub b: u32,
    pub sides: u64,
    pub points: u64,
}

impl PlayedRound {
    pub fn points(&self) -> u64 {
        self.pairs.iter().map(|pair| pair.points).sum()
    }
}

impl Rules {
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
            if watch(PlayedRound {
                picture,
                labels: regions.labels,
                groups,
                pairs,
            })
            .is_break()
            {
                break;
            }
            picture = next;
        }
        Ok(())
    }

    fn pairs(&self, labels: &Grid<u32>, groups: &[Group]) -> Vec<Pair> {
        let below = labels.cells().iter().zip(&labels.cells()[labels.cols()..]);
        let right = labels.iter_rows().flat_map(|row| row.iter().zip(&row[1..]));
        let mut shared_sides = Vec::with_capacity(2 * labels.cells().len());
        below
            .chain(right)
            .filter(|(a, b)| a != b)
            .for_each(|(&a, &b)| shared_sides.push((a.min(b), a.max(b))));
        shared_sides.sort_unstable_by_key(|&(a, b)| u64::from(a) << 32 | u64::from(b));
        let pair = |same_pair: &[(u32, u32)]| {
            let ((a, b), sides) = (same_pair[0], same_pair.len() as u64);
            Pair {
                a,
                b,
                sides,
                points: (self.points)(groups[a as usize - 1], groups[b as usize - 1], sides),
            }
        };
        shared_sides.chunk_by(PartialEq::eq).map(pair).collect()
    }

    fn rotated(&self, picture: &Grid) -> Grid {
        let half = picture.rows() / 2;
        let mut rotated = (self.turn_cross)(picture);
        if half == 0 {
            return rotated;
        }
        for (top, left) in [(0, 0), (0, half + 1), (half + 1, 0), (half + 1, half + 1)] {
            let square = (self.turn_square)(&Grid::from_fn(half, half, |row, col| {
                picture[(top + row, left + col)]
            }));
            for pos in square.positions() {
                rotated[(top + pos.row(), left + pos.col())] = square[pos];
            }
        }
        rotated
    }
}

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

pub fn points(a: Group, b: Group, sides: u64) -> u64 {
    u64::from(a.size + b.size) * u64::from(a.value * b.value) * sides
}
