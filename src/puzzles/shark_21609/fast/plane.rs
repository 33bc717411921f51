//! A set of cells, stored as one word of bits for each row.
//!
//! The fast solver of 21609 keeps its board in such planes. Every operation is a plain loop over
//! the rows, which the compiler turns into vector instructions.

use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

/// A set of cells. Bit `col` of word `row` says whether that cell is in the set.
#[derive(Clone, Copy)]
pub struct Plane<W, const ROWS: usize>(pub [W; ROWS]);

impl<W: Word, const ROWS: usize> Plane<W, ROWS> {
    /// The set with no cell in it.
    pub const EMPTY: Self = Self([W::ZERO; ROWS]);

    /// Makes a plane by calling `word` for each row.
    #[inline(always)]
    fn by_row(word: impl Fn(usize) -> W) -> Self {
        let mut plane = Self::EMPTY;
        for row in 0..ROWS {
            plane.0[row] = word(row);
        }
        plane
    }

    /// The set moved one cell to the left. As with the other three moves, cells that leave the
    /// plane are lost.
    #[inline(always)]
    pub fn left(self) -> Self {
        Self::by_row(|row| self.0[row] >> 1)
    }

    #[inline(always)]
    pub fn right(self) -> Self {
        Self::by_row(|row| self.0[row] << 1)
    }

    #[inline(always)]
    pub fn up(self) -> Self {
        Self::by_row(|row| {
            if row + 1 < ROWS {
                self.0[row + 1]
            } else {
                W::ZERO
            }
        })
    }

    #[inline(always)]
    pub fn down(self) -> Self {
        Self::by_row(|row| if row > 0 { self.0[row - 1] } else { W::ZERO })
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0.iter().fold(W::ZERO, |any, &word| any | word) == W::ZERO
    }

    /// A word in which bit `row` is set if that row has any cell.
    #[inline(always)]
    pub fn occupied_rows(&self) -> u64 {
        (0..ROWS).fold(0, |rows, row| {
            rows | u64::from(self.0[row] != W::ZERO) << row
        })
    }

    /// The cells to flood from in order to find the connected sets of `min_size` cells or more,
    /// where `min_size` is 2, 3 or 4. Every such set has a seed, and no smaller set has one.
    #[inline(always)]
    pub fn seeds(self, min_size: u32) -> Self {
        // Each of these holds the cells that have a neighbour in one direction.
        let has_right = self.left();
        let has_left = self.right();
        let has_below = self.up();
        let has_above = self.down();

        let in_row = has_right | has_left;
        let in_col = has_below | has_above;
        let both_in_row = has_right & has_left;
        let both_in_col = has_below & has_above;
        let two_neighbours = self & (both_in_row | both_in_col | in_row & in_col);
        match min_size {
            2 => self & (in_row | in_col),
            3 => two_neighbours,
            // A cell has three neighbours, or two adjacent cells have two neighbours each.
            _ => {
                let three_neighbours = both_in_row & in_col | both_in_col & in_row;
                two_neighbours & (three_neighbours | two_neighbours.left() | two_neighbours.up())
            }
        }
    }
}

/// Implements bitwise operators for planes by applying them to each row.
macro_rules! row_by_row {
    ($($operator:ident $method:ident),*) => {$(
        impl<W: Word, const ROWS: usize> $operator for Plane<W, ROWS> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self::by_row(|row| self.0[row].$method(other.0[row]))
            }
        }
    )*};
}
row_by_row!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl<W: Word, const ROWS: usize> Not for Plane<W, ROWS> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self::by_row(|row| !self.0[row])
    }
}

/// An unsigned integer that holds one row of a plane.
pub trait Word:
    Copy
    + Eq
    + From<bool>
    + Into<u64>
    + Not<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    /// The row with no cell in it.
    const ZERO: Self;
}

impl Word for u32 {
    const ZERO: Self = 0;
}

impl Word for u64 {
    const ZERO: Self = 0;
}
