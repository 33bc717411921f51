//! Reads the fields that carry an input in a JSON object.
//!
//! The requests to solve, judge, diff and test all take an input in the same two ways:
//!
//! ```text
//! {"grid": [[1, 0], [0, 1]]}
//! {"input": "2 2\n1 0\n0 1\n"}
//! ```
//!
//! The object may also have `n` and `m`, the numbers of the text form's first line. They must agree
//! with the input. Only one use of them adds information: a `grid` does not say how many colours
//! there are, so `m` sets that number for a puzzle that has one.

use super::cells::bad_cell;
use super::json::{Json, Object};
use super::json_grid;
use super::{Format, Input, Measure, Warning, pasted};
use crate::error::{Code, Error, Result};
use crate::grid::Grid;
use crate::i18n::{Message, Text, message};

/// The names of the fields that [`read_input`] reads. `N` and `M` mean the same as `n` and `m`.
pub const INPUT_FIELDS: [&str; 6] = ["grid", "input", "n", "m", "N", "M"];

/// The largest `n` or `m` that is read as a number. It is far outside every puzzle's limits.
const MAX_HEADER_NUMBER: u64 = u32::MAX as u64;

/// Reads the input that an object carries, with any warnings about its text.
pub fn read_input(object: &Object, format: &Format) -> Result<(Input, Vec<Warning>)> {
    read_input_with(object, format, |json| json_grid::read_grid(json, format))
}

/// Does the same as [`read_input`], but reads the `grid` field with `read_grid`.
pub(super) fn read_input_with(
    object: &Object,
    format: &Format,
    read_grid: impl FnOnce(Json) -> Result<Grid>,
) -> Result<(Input, Vec<Warning>)> {
    let (mut input, warnings) = match object.one_of(&["grid", "input"])? {
        Some("grid") => {
            let grid = object.require("grid", read_grid)?;
            (format.input(grid), Vec::new())
        }
        Some(_) => object.require("input", |text| pasted::read(&text.string()?, format))?,
        None => return Err(missing_input()),
    };

    if let Some(name) = object.one_of(&["n", "N"])? {
        check_field_equals(object, name, input.grid.rows(), NUMBER_OF_ROWS)?;
    }
    if let Some(name) = object.one_of(&["m", "M"])? {
        match format.header_index(Measure::Colors) {
            Some(place) if object.has("grid") => {
                input.header[place] = read_colors(object, name, format, &input.grid)?;
            }
            Some(place) => check_field_equals(object, name, input.header[place], M_IN_THE_INPUT)?,
            None => check_field_equals(object, name, input.grid.cols(), NUMBER_OF_COLUMNS)?,
        }
    }
    Ok((input, warnings))
}

/// Checks that the field `name` holds the number `actual`. An error calls that number `meaning`.
fn check_field_equals(object: &Object, name: &str, actual: usize, meaning: Text) -> Result<()> {
    object.require(name, |field| {
        let declared = field.integer(0..=MAX_HEADER_NUMBER)?;
        if declared != actual as u64 {
            return Err(field_disagrees(name, declared, meaning, actual));
        }
        Ok(())
    })
}

/// Reads the number of colours from the field `name`, and checks that no cell is above it.
fn read_colors(object: &Object, name: &str, format: &Format, grid: &Grid) -> Result<usize> {
    let values = object.require(name, |field| {
        let colors = field.integer(0..=MAX_HEADER_NUMBER)?;
        format.values_for_colors(colors as i64)
    })?;
    if let Some(pos) = grid.positions().find(|&pos| !values.contains(&grid[pos])) {
        let (row, col) = (pos.row(), pos.col());
        let found = Message::verbatim(grid[pos]);
        let error = bad_cell(Code::CellOutOfRange, row, col, &found, &values);
        return Err(error.at(format!("/grid/{row}/{col}")));
    }
    Ok(*values.end() as usize)
}

// The errors, and their names for the numbers that `n` and `m` must agree with.

const NUMBER_OF_ROWS: Text = Text("the number of rows", "행의 수");
const NUMBER_OF_COLUMNS: Text = Text("the number of columns", "열의 수");
const M_IN_THE_INPUT: Text = Text("M in the input", "입력의 M");

fn field_disagrees(name: &str, declared: u64, meaning: Text, actual: usize) -> Error {
    let detail = message!(
        "{name} is {declared}, but {meaning} is {actual}",
        "{name} 값은 {declared}인데 {meaning} 값은 {actual}입니다",
        meaning = meaning
    );
    Error::new(Code::ConflictingFields, detail)
}

fn missing_input() -> Error {
    let detail = message!(
        "send the grid as grid (rows of integers) or as input (the text form)",
        "격자를 grid(정수 행의 배열) 또는 input(텍스트 형식) 필드로 보내세요"
    );
    Error::new(Code::MissingField, detail).at("")
}
