//! A set of cells as rows of bits. Every operation is a plain loop that compiles to vector code.

use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

/// One bit per cell: bit `col` of word `row`.
#[derive(Clone, Copy)]
pub struct Plane<W, const ROWS: usize>(pub [W; ROWS]);

impl<W: Word, const ROWS: usize> Plane<W, ROWS> {
    pub const EMPTY: Self = Self([W::ZERO; ROWS]);

    #[inline(always)]
    fn by_row(word: impl Fn(usize) -> W) -> Self {
        let mut plane = Self::EMPTY;
        for row in 0..ROWS {
            plane.0[row] = word(row);
        }
        plane
    }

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

    #[inline(always)]
    pub fn occupied_rows(&self) -> u64 {
        (0..ROWS).fold(0, |rows, row| {
            rows | u64::from(self.0[row] != W::ZERO) << row
        })
    }

    /// Cells of this plane such that every connected set of `least_size` or more has one, and no
    /// smaller set does.
    #[inline(always)]
    pub fn seeds(self, min_size: u32) -> Self {
        let (left, right, up, down) = (self.left(), self.right(), self.up(), self.down());
        let (across, along) = (left | right, up | down);
        let (both_across, both_along) = (left & right, up & down);
        let two_neighbours = self & (both_across | both_along | across & along);
        match min_size {
            2 => self & (across | along),
            3 => two_neighbours,
            _ => {
                two_neighbours
                    & (both_across & along
                        | both_along & across
                        | two_neighbours.left()
                        | two_neighbours.up())
            }
        }
    }
}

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
    const ZERO: Self;
}

impl Word for u32 {
    const ZERO: Self = 0;
}

impl Word for u64 {
    const ZERO: Self = 0;
}
