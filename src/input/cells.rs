//! Checks the cells and rows of a grid, in the same way for the text form and for JSON.
//!
//! The functions here take rows and columns that count from 0. Their messages count from 1, as a
//! person who reads the input does.

use std::ops::RangeInclusive;

use super::number;
use crate::error::{Code, Error, Result, count};
use crate::i18n::{Message, message};

/// Whether every cell is one of `values`.
pub(super) fn all_within(cells: &[i8], values: &RangeInclusive<i8>) -> bool {
    // A cell below the range wraps round to a large distance, so one comparison checks both ends.
    // The loop has no early exit, so that it compiles to vector instructions.
    let max_distance = values.end().abs_diff(*values.start());
    let largest_distance = cells.iter().fold(0, |largest, cell| {
        largest.max(cell.wrapping_sub(*values.start()) as u8)
    });
    largest_distance <= max_distance
}

/// Reads the token of one cell, which must be an integer within `values`.
///
/// `describe` words the token for an error, because the text form and JSON show it differently.
pub(super) fn read_cell(
    token: &str,
    row: usize,
    col: usize,
    values: &RangeInclusive<i8>,
    describe: fn(&str) -> Message,
) -> Result<i8> {
    let error = |code| bad_cell(code, row, col, &describe(token), values);
    let number = number::integer(token).ok_or_else(|| error(Code::NotAnInteger))?;
    match i8::try_from(number) {
        Ok(cell) if values.contains(&cell) => Ok(cell),
        _ => Err(error(Code::CellOutOfRange)),
    }
}

/// The error for a cell that holds `found` in place of one of `values`.
pub(super) fn bad_cell(
    code: Code,
    row: usize,
    col: usize,
    found: &Message,
    values: &RangeInclusive<i8>,
) -> Error {
    let (row, col) = (row + 1, col + 1);
    let (min, max) = (values.start(), values.end());
    let detail = message!(
        "row {row}, column {col} is {found}; expected an integer from {min} to {max}",
        "{row}행 {col}열의 값이 {found}입니다. {min} 이상 {max} 이하의 정수여야 합니다",
        found = found
    );
    Error::new(code, detail)
}

/// The error for a row that has `found` numbers in place of `expected`.
pub(super) fn wrong_row_length(row: usize, found: usize, expected: usize) -> Error {
    let row = row + 1;
    let numbers = count(found, "number");
    let detail = message!(
        "row {row} has {numbers}; expected {expected}",
        "{row}행에 수가 {found}개 있습니다. {expected}개여야 합니다"
    );
    Error::new(Code::RowLength, detail)
}
