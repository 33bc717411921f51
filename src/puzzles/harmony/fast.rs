//! The score of harmony without listing a single pair.
//!
//! A side between unlike cells scores `(size a + size b) × value a × value b`. Give each of its
//! two cells the *weight* `value a × value b`, and a picture scores
//!
//! ```text
//! the sum over groups of   size × the weight of all its cells
//! ```
//!
//! A cell's weight depends on its four neighbours alone, so a loop without branches finds them
//! all. Every cell then starts as its own group, and when a union-find joins two, the score grows
//! by `size a × weight b + size b × weight a`.
//!
//! ```text
//! 0 0 0 0      The picture is stored with a border of zeros, which weighs nothing
//! 0 1 1 2      and equals no cell. One column serves as both the left and the
//! 0 3 1 2      right border.
//! ```

use multiversion::multiversion;

use super::PICTURES;
use crate::error::Result;
use crate::grid::Grid;
use crate::work::Cancel;

#[multiversion(targets("x86_64+avx2"))]
pub fn score(grid: &Grid, cancel: &Cancel) -> Result<u64> {
    let (side, stride) = (grid.rows(), grid.rows() + 1);
    let mut picture = vec![0_u8; stride * (side + 2)];
    for (padded, row) in picture[stride..]
        .chunks_exact_mut(stride)
        .zip(grid.iter_rows())
    {
        for (padded, &value) in padded[1..].iter_mut().zip(row) {
            *padded = value as u8;
        }
    }
    let mut spare = picture.clone();
    let mut groups = Groups::new(side * stride);
    let mut score = groups.score(&picture, stride);
    for _ in 1..PICTURES {
        cancel.check()?;
        rotate(&picture, &mut spare, side);
        std::mem::swap(&mut picture, &mut spare);
        score += groups.score(&picture, stride);
    }
    Ok(score)
}

/// A union-find over the cells between the top and the bottom border.
struct Groups {
    parent: Vec<u32>,
    size: Vec<u32>,
    /// At most 65,025 cells × 4 sides × 100 × 99, which fits.
    weight: Vec<u32>,
    /// Scratch: cells that equal one of their neighbours.
    linked: Vec<u32>,
}

impl Groups {
    fn new(cells: usize) -> Self {
        Self {
            parent: vec![0; cells],
            size: vec![0; cells],
            weight: vec![0; cells],
            linked: vec![0; cells],
        }
    }

    #[inline(always)]
    fn score(&mut self, picture: &[u8], stride: usize) -> u64 {
        let cells = self.parent.len();
        let [above, left, here, right, below] =
            [0, stride - 1, stride, stride + 1, 2 * stride].map(|start| &picture[start..][..cells]);

        let mut score = 0;
        for (cell, weight) in self.weight[..cells].iter_mut().enumerate() {
            let unlike = |other: u8| u32::from(if other == here[cell] { 0 } else { other });
            *weight = u32::from(here[cell])
                * (unlike(above[cell])
                    + unlike(left[cell])
                    + unlike(right[cell])
                    + unlike(below[cell]));
            score += u64::from(*weight);
        }
        self.size.fill(1);
        for (cell, parent) in self.parent.iter_mut().enumerate() {
            *parent = cell as u32;
        }

        for (neighbours, distance) in [(left, 1), (above, stride)] {
            // Listing the links first keeps an unpredictable branch out of the loop over cells.
            let mut links = 0;
            for cell in 0..cells {
                self.linked[links] = cell as u32;
                links += usize::from((here[cell] == neighbours[cell]) & (here[cell] != 0));
            }
            for link in 0..links {
                let cell = self.linked[link] as usize;
                score += self.join(cell - distance, cell);
            }
        }
        score
    }

    /// Returns what the join adds to the score.
    #[inline(always)]
    fn join(&mut self, a: usize, b: usize) -> u64 {
        let (a, b) = (self.root(a), self.root(b));
        if a == b {
            return 0;
        }
        let (kept, merged) = (a.min(b), a.max(b));
        let gain = u64::from(self.size[a]) * u64::from(self.weight[b])
            + u64::from(self.size[b]) * u64::from(self.weight[a]);
        self.parent[merged] = kept as u32;
        self.size[kept] += self.size[merged];
        self.weight[kept] += self.weight[merged];
        gain
    }

    #[inline(always)]
    fn root(&mut self, cell: usize) -> usize {
        crate::puzzles::union_find::find_root(&mut self.parent, cell as u32) as usize
    }
}

#[inline(always)]
fn rotate(from: &[u8], to: &mut [u8], side: usize) {
    let (half, stride) = (side / 2, side + 1);
    let at = |row: usize, col: usize| (row + 1) * stride + col + 1;
    for along in 0..side {
        to[at(half, along)] = from[at(along, half)];
        to[at(along, half)] = from[at(half, side - 1 - along)];
    }
    for (top, left) in [(0, 0), (0, half + 1), (half + 1, 0), (half + 1, half + 1)] {
        for row in 0..half {
            let bottom = at(top + half - 1, left + row);
            for (col, cell) in to[at(top + row, left)..][..half].iter_mut().enumerate() {
                *cell = from[bottom - col * stride];
            }
        }
    }
}
