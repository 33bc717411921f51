//! The fast solver of harmony, which computes the score without listing a single pair. It answers
//! every request for a score that needs no trace.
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
use super::rules::square_corners;
use crate::error::Result;
use crate::grid::Grid;
use crate::puzzles::union_find::find_root;
use crate::work::Cancel;

/// The score of a game by the right rules. It is compiled twice, and the version with AVX2 runs
/// where the processor has it.
#[multiversion(targets("x86_64+avx2"))]
pub fn score(grid: &Grid, cancel: &Cancel) -> Result<u64> {
    let side = grid.rows();
    // A stored row has one more cell, for the border.
    let stride = side + 1;
    let mut picture = vec![0_u8; stride * (side + 2)];
    let padded_rows = picture[stride..].chunks_exact_mut(stride);
    for (padded, row) in padded_rows.zip(grid.iter_rows()) {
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

/// A union-find over the cells between the top and the bottom border. Its arrays are reused for all
/// four pictures.
struct Groups {
    /// Each cell's parent in the union-find.
    parent: Vec<u32>,
    /// For a root, the number of cells in its group.
    size: Vec<u32>,
    /// For a root, the total weight of its group. That is at most 65,025 cells × 4 sides × 100 ×
    /// 99, which fits in 32 bits.
    weight: Vec<u32>,
    /// Room for a list of the cells that equal their left neighbour, or their upper one.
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

    /// The score of one picture, which is stored with its border in rows of `stride` cells.
    #[inline(always)]
    fn score(&mut self, picture: &[u8], stride: usize) -> u64 {
        let cells = self.parent.len();
        // Five shifted views of the picture, in which one index gives a cell and its neighbours.
        let [above, left, here, right, below] =
            [0, stride - 1, stride, stride + 1, 2 * stride].map(|start| &picture[start..][..cells]);

        // First, score the picture as if every cell were a group of its own.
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

        // Then join equal neighbours: those in a row, and after them those in a column.
        for (neighbours, distance) in [(left, 1), (above, stride)] {
            // Listing the links first keeps an unpredictable branch out of the loop over cells.
            // Every cell is written, and the next one overwrites it unless it is linked.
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

    /// Joins the groups of two cells, and returns what that adds to the score.
    #[inline(always)]
    fn join(&mut self, a: usize, b: usize) -> u64 {
        let a = self.root(a);
        let b = self.root(b);
        if a == b {
            return 0;
        }
        let kept = a.min(b);
        let merged = a.max(b);
        let gain = u64::from(self.size[a]) * u64::from(self.weight[b])
            + u64::from(self.size[b]) * u64::from(self.weight[a]);
        self.parent[merged] = kept as u32;
        self.size[kept] += self.size[merged];
        self.weight[kept] += self.weight[merged];
        gain
    }

    #[inline(always)]
    fn root(&mut self, cell: usize) -> usize {
        find_root(&mut self.parent, cell as u32) as usize
    }
}

/// Writes the picture after one rotation into `to`. Both pictures are stored with their border.
#[inline(always)]
fn rotate(from: &[u8], to: &mut [u8], side: usize) {
    let half = side / 2;
    let stride = side + 1;
    let at = |row: usize, col: usize| (row + 1) * stride + col + 1;
    // The cross turns counter-clockwise.
    for along in 0..side {
        to[at(half, along)] = from[at(along, half)];
        to[at(along, half)] = from[at(half, side - 1 - along)];
    }
    // Each square turns clockwise: a new row is an old column, read from the bottom up.
    for (top, left) in square_corners(half) {
        for row in 0..half {
            let bottom = at(top + half - 1, left + row);
            for (col, cell) in to[at(top + row, left)..][..half].iter_mut().enumerate() {
                *cell = from[bottom - col * stride];
            }
        }
    }
}
