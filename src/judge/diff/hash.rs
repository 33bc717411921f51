//! The hashes by which a logged grid is compared with the boards of a game.
//!
//! A board's hash is a polynomial in [`BASE`], with the hashes of its rows as the coefficients. So
//! the hash of any run of rows in a log takes only one subtraction, as in the Rabin–Karp search.

use std::collections::HashMap;

use crate::grid::Grid;

/// An odd number with well-mixed bits: 2^64 divided by the golden ratio.
pub const BASE: u64 = 0x9e37_79b9_7f4a_7c15;

pub fn row_hash(cells: impl Iterator<Item = i8>) -> u64 {
    const FNV_PRIME: u64 = 0x100_0000_01b3;
    let add_cell = |hash: u64, cell: i8| {
        let mixed = hash ^ u64::from(cell.cast_unsigned());
        mixed.wrapping_add(1).wrapping_mul(FNV_PRIME)
    };
    let hash = cells.fold(0, add_cell);
    // This last mixing keeps rows that differ in one cell from cancelling out in the polynomial.
    (hash ^ hash >> 29).wrapping_mul(BASE).rotate_left(32)
}

/// The hash of some rows and then one more row.
pub fn with_row(hash: u64, row: impl Iterator<Item = i8>) -> u64 {
    hash.wrapping_mul(BASE).wrapping_add(row_hash(row))
}

pub fn grid_hash(grid: &Grid) -> u64 {
    let rows = grid.iter_rows();
    rows.fold(0, |hash, row| with_row(hash, row.iter().copied()))
}

/// A hash that is the same for all ways to rename the symbols, such as `5 5 2` and `1 1 7`. It
/// numbers the symbols in the order in which they first appear, and hashes those numbers.
pub fn renamed_hash(symbols: impl Iterator<Item = i32>) -> u64 {
    // Most labels and marks are small numbers, for which a table is much faster than a map.
    const LOWEST_IN_TABLE: i32 = -128;
    let mut table = [0; 1024];
    let mut map = HashMap::new();
    let mut count = 0_u32;
    symbols.fold(BASE, |hash, symbol| {
        let number = match table.get_mut(symbol.wrapping_sub(LOWEST_IN_TABLE) as usize) {
            Some(number) => number,
            None => map.entry(symbol).or_default(),
        };
        if *number == 0 {
            count += 1;
            *number = count;
        }
        (hash.rotate_left(23) ^ u64::from(*number)).wrapping_mul(BASE)
    })
}
