//! The score of 21609 on bitboards.
//!
//! A row is one word, and a *plane* holds one bit for every cell. A block's code (0 for none, its
//! colour, or all ones for a rainbow) is spread over a few planes, so one operation on words moves
//! or compares whole rows, and a vector instruction several rows.
//!
//! **The board never turns.** Gravity turns instead: down, left, up, right. Only an anchor needs
//! the turned coordinates, and only for groups that tie on size and rainbows.
//!
//! **Most groups are never flooded.** Counting neighbours shows where a large one must be:
//!
//! ```text
//! 2 or more:  x o      3 or more:  o x o      4 or more:  o x x o   or   o x o
//!                                                                          o
//! ```
//!
//! The search floods from the `x` cells of the last kind, and tries the smaller kinds only if that
//! finds no group.

mod plane;

use multiversion::multiversion;

use self::plane::{Plane, Word};
use super::{BLACK, RAINBOW};
use crate::error::Result;
use crate::grid::Grid;
use crate::work::Cancel;

pub fn score(grid: &Grid, cancel: &Cancel) -> Result<u64> {
    let colors = grid.cells().iter().copied().fold(0, i8::max) as usize;
    // Planes of exactly the contest size stay in vector registers, which halves the time.
    if grid.rows() <= 20 && colors <= 6 {
        play::<u32, 20, 3>(grid, colors, cancel)
    } else {
        play::<u64, 64, 5>(grid, colors, cancel)
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn play<W: Word, const ROWS: usize, const BITS: usize>(
    grid: &Grid,
    colors: usize,
    cancel: &Cancel,
) -> Result<u64> {
    let mut board = Bitboard::<W, ROWS, BITS>::new(grid, colors);
    let mut score = 0;
    while let Some((size, group)) = board.best_group() {
        cancel.check()?;
        score += u64::from(size * size);
        for plane in &mut board.code {
            *plane = *plane & !group;
        }
        board.fall();
        board.turns = (board.turns + 1) % 4;
        board.fall();
    }
    Ok(score)
}

struct Bitboard<W, const ROWS: usize, const BITS: usize> {
    code: [Plane<W, ROWS>; BITS],
    /// The cells that are on the board and not black.
    open: Plane<W, ROWS>,
    colors: usize,
    /// The quarter turns that the real board has made.
    turns: usize,
}

/// Size, rainbows, and the anchor's row and column.
type BitboardRank = (u32, u32, (i32, i32));

impl<W: Word, const ROWS: usize, const BITS: usize> Bitboard<W, ROWS, BITS> {
    const RAINBOW_CODE: usize = (1 << BITS) - 1;

    #[inline(always)]
    fn new(grid: &Grid, colors: usize) -> Self {
        let mut board = Self {
            code: [Plane::EMPTY; BITS],
            open: Plane::EMPTY,
            colors,
            turns: 0,
        };
        for (row, cells) in grid.iter_rows().enumerate() {
            let (mut open, mut code) = (W::ZERO, [W::ZERO; BITS]);
            for &cell in cells.iter().rev() {
                let value = if cell == RAINBOW {
                    Self::RAINBOW_CODE
                } else {
                    cell.max(0) as usize
                };
                open = open << 1 | W::from(cell != BLACK);
                for (bit, word) in code.iter_mut().enumerate() {
                    *word = *word << 1 | W::from(value >> bit & 1 == 1);
                }
            }
            board.open.0[row] = open;
            for (plane, word) in board.code.iter_mut().zip(code) {
                plane.0[row] = word;
            }
        }
        board
    }

    #[inline(always)]
    fn cells_with(&self, code: usize) -> Plane<W, ROWS> {
        let mut cells = self.open;
        for (bit, &plane) in self.code.iter().enumerate() {
            let invert = if code >> bit & 1 == 1 {
                W::ZERO
            } else {
                !W::ZERO
            };
            cells = cells & (plane ^ Plane([invert; ROWS]));
        }
        cells
    }

    #[inline(always)]
    fn fall(&mut self) {
        match self.turns {
            0 => self.slide(Plane::down, Plane::up),
            1 => self.slide(Plane::left, Plane::right),
            2 => self.slide(Plane::up, Plane::down),
            _ => self.slide(Plane::right, Plane::left),
        }
    }

    /// Moves every block that has a free cell ahead, until none has.
    #[inline(always)]
    fn slide(
        &mut self,
        ahead: impl Fn(Plane<W, ROWS>) -> Plane<W, ROWS>,
        back: impl Fn(Plane<W, ROWS>) -> Plane<W, ROWS>,
    ) {
        loop {
            let free = self.cells_with(0);
            let moving = self.open & !free & back(free);
            if moving.is_empty() {
                return;
            }
            for plane in &mut self.code {
                *plane = *plane & !moving | ahead(*plane & moving);
            }
        }
    }

    #[inline(always)]
    fn best_group(&self) -> Option<(u32, Plane<W, ROWS>)> {
        let rainbows = self.cells_with(Self::RAINBOW_CODE);
        let mut best: BitboardRank = (0, 0, (0, 0));
        let mut best_cells = Plane::EMPTY;
        for min_size in [4, 3, 2] {
            for color in 1..=self.colors {
                let within = self.cells_with(color) | rainbows;
                let mut seeds = within.seeds(min_size);
                let mut seeded_rows = seeds.occupied_rows();
                while seeded_rows != 0 {
                    let group =
                        ConnectedSet::from(seeded_rows.trailing_zeros() as usize, &seeds, &within);
                    let (mut size, mut rainbow_count) = (0, 0);
                    for row in group.top..=group.bottom {
                        let cells = group.cells.0[row];
                        size += cells.into().count_ones();
                        rainbow_count += (cells & rainbows.0[row]).into().count_ones();
                        seeds.0[row] = seeds.0[row] & !cells;
                        seeded_rows &= !(u64::from(seeds.0[row] == W::ZERO) << row);
                    }
                    if (size, rainbow_count) >= (best.0, best.1) && size > rainbow_count {
                        let rank = (size, rainbow_count, self.anchor(&group, &rainbows));
                        if rank > best {
                            (best, best_cells) = (rank, group.cells);
                        }
                    }
                }
            }
            if best.0 > 0 {
                return Some((best.0, best_cells));
            }
        }
        None
    }

    /// The anchor on the turned board, up to an offset that is the same for every group.
    #[inline(always)]
    fn anchor(&self, group: &ConnectedSet<W, ROWS>, rainbows: &Plane<W, ROWS>) -> (i32, i32) {
        let mut anchor = (i32::MAX, i32::MAX);
        for row in group.top..=group.bottom {
            let normal: u64 = (group.cells.0[row] & !rainbows.0[row]).into();
            if normal != 0 {
                let (row, first, last) = (
                    row as i32,
                    normal.trailing_zeros() as i32,
                    normal.ilog2() as i32,
                );
                anchor = anchor
                    .min([(row, first), (-last, row), (-row, -last), (first, -row)][self.turns]);
            }
        }
        anchor
    }
}

/// A connected set, and the rows that it spans.
struct ConnectedSet<W, const ROWS: usize> {
    cells: Plane<W, ROWS>,
    top: usize,
    bottom: usize,
}

impl<W: Word, const ROWS: usize> ConnectedSet<W, ROWS> {
    /// Grows the first seed of `row`. A row is looked at again only when it has new cells.
    #[inline(always)]
    fn from(row: usize, seeds: &Plane<W, ROWS>, within: &Plane<W, ROWS>) -> Self {
        let mut flood = Self {
            cells: Plane::EMPTY,
            top: row,
            bottom: row,
        };
        flood.cells.0[row] = W::from(true) << seeds.0[row].into().trailing_zeros();
        let mut pending = 1_u64 << row;
        while pending != 0 {
            let row = pending.trailing_zeros() as usize;
            let before = flood.cells.0[row];
            let cells = (before | before << 1 | before >> 1) & within.0[row];
            let widens = (cells << 1 | cells >> 1) & within.0[row] & !cells != W::ZERO;
            pending ^= u64::from(!widens) << row;
            flood.cells.0[row] = cells;
            (flood.top, flood.bottom) = (flood.top.min(row), flood.bottom.max(row));
            for next in [row.saturating_sub(1), (row + 1).min(ROWS - 1)] {
                let gained = cells & within.0[next] & !flood.cells.0[next];
                flood.cells.0[next] = flood.cells.0[next] | gained;
                pending |= u64::from(gained != W::ZERO) << next;
            }
        }
        flood
    }
}
