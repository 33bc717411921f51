//! The fast solver of 21609, which computes the score on bitboards. It answers every request for a
//! score that needs no trace.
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

/// The longest side that the small bitboard holds, which is the contest's limit.
const SMALL_SIDE: usize = 20;
/// The bits of a block's code on the small bitboard.
const SMALL_CODE_BITS: usize = 3;
/// The most colours that the small bitboard holds. Two codes are taken by "none" and "rainbow".
const MAX_SMALL_COLORS: usize = (1 << SMALL_CODE_BITS) - 2;
/// The longest side that the large bitboard holds, which is the service's limit.
const LARGE_SIDE: usize = 64;
/// The bits of a block's code on the large bitboard, which are enough for the service's 15 colours.
const LARGE_CODE_BITS: usize = 5;

/// The score of a game by the right rules.
pub fn score(grid: &Grid, cancel: &Cancel) -> Result<u64> {
    let colors = grid.cells().iter().copied().fold(0, i8::max) as usize;
    // Planes of exactly the contest size stay in vector registers, which halves the time.
    if grid.rows() <= SMALL_SIDE && colors <= MAX_SMALL_COLORS {
        play::<u32, SMALL_SIDE, SMALL_CODE_BITS>(grid, colors, cancel)
    } else {
        play::<u64, LARGE_SIDE, LARGE_CODE_BITS>(grid, colors, cancel)
    }
}

/// Plays a game on a bitboard with `ROWS` words of type `W` in each of `BITS` planes. It is
/// compiled twice, and the version with AVX2 runs where the processor has it.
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

/// The state of a game. It always lies as the input did, however often the real board has turned.
struct Bitboard<W, const ROWS: usize, const BITS: usize> {
    /// Plane `bit` holds that bit of each cell's code.
    code: [Plane<W, ROWS>; BITS],
    /// The cells that are on the board and not black.
    open: Plane<W, ROWS>,
    colors: usize,
    /// The number of quarter turns that the real board has made, from 0 to 3.
    turns: usize,
}

/// What groups are compared by. The fields count in the order written, and the larger value wins.
#[derive(Default, PartialEq, Eq, PartialOrd, Ord)]
struct BitboardRank {
    size: u32,
    rainbows: u32,
    /// The row and the column that [`Bitboard::anchor`] gives.
    anchor: (i32, i32),
}

impl<W: Word, const ROWS: usize, const BITS: usize> Bitboard<W, ROWS, BITS> {
    /// The code of a cell that is empty, black or off the board.
    const NO_BLOCK_CODE: usize = 0;
    /// The code of a rainbow block, in which every bit is set.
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
            let mut open = W::ZERO;
            let mut code = [W::ZERO; BITS];
            // The cells are shifted in from the last column, so that column 0 ends in bit 0.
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

    /// The open cells that have this code.
    #[inline(always)]
    fn cells_with(&self, code: usize) -> Plane<W, ROWS> {
        let mut cells = self.open;
        for (bit, &plane) in self.code.iter().enumerate() {
            // A plane is inverted where the code has a 0, so a match is a 1 in every plane.
            let invert = if code >> bit & 1 == 1 {
                W::ZERO
            } else {
                !W::ZERO
            };
            cells = cells & (plane ^ Plane([invert; ROWS]));
        }
        cells
    }

    /// Lets the blocks fall in the direction that is "down" on the real board.
    #[inline(always)]
    fn fall(&mut self) {
        match self.turns {
            0 => self.slide(Plane::down, Plane::up),
            1 => self.slide(Plane::left, Plane::right),
            2 => self.slide(Plane::up, Plane::down),
            _ => self.slide(Plane::right, Plane::left),
        }
    }

    /// Moves every block that has a free cell ahead by one cell, until no block has. `ahead` shifts
    /// a plane in the direction of the fall, and `back` shifts it the other way.
    #[inline(always)]
    fn slide(
        &mut self,
        ahead: impl Fn(Plane<W, ROWS>) -> Plane<W, ROWS>,
        back: impl Fn(Plane<W, ROWS>) -> Plane<W, ROWS>,
    ) {
        loop {
            let free = self.cells_with(Self::NO_BLOCK_CODE);
            let moving = self.open & !free & back(free);
            if moving.is_empty() {
                return;
            }
            for plane in &mut self.code {
                *plane = *plane & !moving | ahead(*plane & moving);
            }
        }
    }

    /// The size and the cells of the group to remove, or `None` if the game is over.
    #[inline(always)]
    fn best_group(&self) -> Option<(u32, Plane<W, ROWS>)> {
        let rainbows = self.cells_with(Self::RAINBOW_CODE);
        let mut best = BitboardRank::default();
        let mut best_cells = Plane::EMPTY;
        for min_size in [4, 3, 2] {
            for color in 1..=self.colors {
                let within = self.cells_with(color) | rainbows;
                let mut seeds = within.seeds(min_size);
                let mut seeded_rows = seeds.occupied_rows();
                while seeded_rows != 0 {
                    let first_row = seeded_rows.trailing_zeros() as usize;
                    let group = ConnectedSet::flood(first_row, &seeds, &within);
                    let mut size = 0;
                    let mut rainbow_count = 0;
                    for row in group.top..=group.bottom {
                        let cells = group.cells.0[row];
                        size += cells.into().count_ones();
                        rainbow_count += (cells & rainbows.0[row]).into().count_ones();
                        // The group's other seeds would only find it again. A row with no seed left
                        // is dropped, without a branch.
                        seeds.0[row] = seeds.0[row] & !cells;
                        seeded_rows &= !(u64::from(seeds.0[row] == W::ZERO) << row);
                    }
                    let may_win = (size, rainbow_count) >= (best.size, best.rainbows);
                    let has_normal_block = size > rainbow_count;
                    if may_win && has_normal_block {
                        let rank = BitboardRank {
                            size,
                            rainbows: rainbow_count,
                            anchor: self.anchor(&group, &rainbows),
                        };
                        if rank > best {
                            best = rank;
                            best_cells = group.cells;
                        }
                    }
                }
            }
            if best.size > 0 {
                return Some((best.size, best_cells));
            }
        }
        None
    }

    /// The row and the column of a group's anchor on the real, turned board. Both are off by an
    /// amount that is the same for every group, so they serve only to compare groups.
    #[inline(always)]
    fn anchor(&self, group: &ConnectedSet<W, ROWS>, rainbows: &Plane<W, ROWS>) -> (i32, i32) {
        let mut anchor = (i32::MAX, i32::MAX);
        for row in group.top..=group.bottom {
            let normal: u64 = (group.cells.0[row] & !rainbows.0[row]).into();
            if normal != 0 {
                let row = row as i32;
                let first = normal.trailing_zeros() as i32;
                let last = normal.ilog2() as i32;
                // A turn takes (row, col) to (-col, row). After 0, 1, 2 and 3 turns, these are
                // where the earliest of this row's blocks stands.
                let turned = [(row, first), (-last, row), (-row, -last), (first, -row)];
                anchor = anchor.min(turned[self.turns]);
            }
        }
        anchor
    }
}

/// Connected cells, with the first and the last row in which there are any.
struct ConnectedSet<W, const ROWS: usize> {
    cells: Plane<W, ROWS>,
    top: usize,
    bottom: usize,
}

impl<W: Word, const ROWS: usize> ConnectedSet<W, ROWS> {
    /// Finds the cells of `within` that are connected to the first seed of `row`.
    #[inline(always)]
    fn flood(row: usize, seeds: &Plane<W, ROWS>, within: &Plane<W, ROWS>) -> Self {
        let mut set = Self {
            cells: Plane::EMPTY,
            top: row,
            bottom: row,
        };
        set.cells.0[row] = W::from(true) << seeds.0[row].into().trailing_zeros();
        // One bit for each row that has new cells to spread from. The bits are set and cleared by
        // arithmetic, because branches here would often be mispredicted.
        let mut pending = 1_u64 << row;
        while pending != 0 {
            let row = pending.trailing_zeros() as usize;

            // Spread one cell to each side. The row stays pending if it can spread further.
            let before = set.cells.0[row];
            let cells = (before | before << 1 | before >> 1) & within.0[row];
            let widens = (cells << 1 | cells >> 1) & within.0[row] & !cells != W::ZERO;
            pending ^= u64::from(!widens) << row;
            set.cells.0[row] = cells;
            set.top = set.top.min(row);
            set.bottom = set.bottom.max(row);

            // Spread up and down. At an edge, `next` is this same row, which gains nothing.
            for next in [row.saturating_sub(1), (row + 1).min(ROWS - 1)] {
                let gained = cells & within.0[next] & !set.cells.0[next];
                set.cells.0[next] = set.cells.0[next] | gained;
                pending |= u64::from(gained != W::ZERO) << next;
            }
        }
        set
    }
}
