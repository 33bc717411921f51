//! Reads a grid that is a JSON array of rows, such as `[[1, 0], [0, 1]]`.
//!
//! This is the careful reader. It accepts every spelling that is valid JSON, such as `1.0` for 1,
//! and its errors point at the row or the cell that is wrong. It is slower than `json_fast`, so
//! [`read_grid`] tries that first.

use super::Format;
use super::cells::{read_cell, wrong_row_length};
use super::json::{Json, describe};
use super::json_fast;
use crate::error::Result;
use crate::grid::{Grid, Size};
use crate::i18n::Text;

/// What an error says was expected, when the grid is not an array.
const EXPECTED_GRID: Text = Text("the grid, an array of rows", "격자(행의 배열)");
/// What an error says was expected, when a row is not an array.
const EXPECTED_ROW: Text = Text("a row, an array of integers", "행(정수의 배열)");

/// Reads a grid by the fast path if it can, and otherwise carefully.
pub(super) fn read_grid(json: Json, format: &Format) -> Result<Grid> {
    match json_fast::read_whole_grid(json.source(), format) {
        Some(grid) => Ok(grid),
        None => read_grid_carefully(json, format),
    }
}

/// Reads a grid one cell at a time, without the fast path.
pub(super) fn read_grid_carefully(json: Json, format: &Format) -> Result<Grid> {
    let values = &format.service.values;
    let mut cells = Vec::new();
    let mut cols = 0;
    let rows = json.each(EXPECTED_GRID, |row, row_json| {
        format.check_not_too_large(row + 1, cols)?;
        let length = row_json.each(EXPECTED_ROW, |col, cell| {
            // The first row decides how long every row must be.
            if row == 0 {
                format.check_not_too_large(1, col + 1)?;
                cols += 1;
            }
            // The extra cells of a row that is too long are only counted, for the error below.
            if col < cols {
                cells.push(read_cell(cell.source(), row, col, values, describe)?);
            }
            Ok(())
        })?;
        if length != cols {
            return Err(wrong_row_length(row, length, cols));
        }
        Ok(())
    })?;
    format
        .check_size(Size { rows, cols })
        .map_err(|error| error.at(""))?;
    Ok(Grid::new(cols, cells))
}
