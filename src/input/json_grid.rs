//! The fields that carry a grid in any JSON request: `grid` or `input`, with `n` and `m`.

use super::format::{bad_cell, read_cell, row_length};
use super::json::{Json, Object, describe};
use super::{Format, Input, Measure, Warning, json_fast, pasted};
use crate::error::{Code, Error, Result};
use crate::grid::Grid;
use crate::i18n::{Message, Text, message};

pub const INPUT_FIELDS: [&str; 6] = ["grid", "input", "n", "m", "N", "M"];

pub fn read_input(object: &Object, format: &Format) -> Result<(Input, Vec<Warning>)> {
    read_input_with(object, format, |grid| read_grid(grid, format))
}

/// Like [`read_input`], with `grid` as the reader of that field.
pub(super) fn read_input_with(
    object: &Object,
    format: &Format,
    grid: impl FnOnce(Json) -> Result<Grid>,
) -> Result<(Input, Vec<Warning>)> {
    let source = object.one_of(&["grid", "input"])?;
    let (mut input, warnings) = match source {
        Some("grid") => (format.input(object.require("grid", grid)?), Vec::new()),
        Some(_) => object.require("input", |input| pasted::read(&input.string()?, format))?,
        None => {
            return Err(Error::new(
                Code::MissingField,
                message!(
                    "send the grid as grid (rows of integers) or as input (the text form)",
                    "격자를 grid(정수 행의 배열) 또는 input(텍스트 형식) 필드로 보내세요"
                ),
            )
            .at(""));
        }
    };
    if let Some(name) = object.one_of(&["n", "N"])? {
        object.require(name, |n| {
            agree(
                n,
                name,
                input.grid.rows(),
                Text("the number of rows", "행의 수"),
            )
        })?;
    }
    if let Some(name) = object.one_of(&["m", "M"])? {
        match (format.place_of(Measure::Colors), source) {
            (Some(place), Some("grid")) => {
                input.header[place] = declared_colors(object, name, format, &input.grid)?
            }
            (Some(place), _) => object.require(name, |m| {
                agree(
                    m,
                    name,
                    input.header[place],
                    Text("M in the input", "입력의 M"),
                )
            })?,
            (None, _) => object.require(name, |m| {
                agree(
                    m,
                    name,
                    input.grid.cols(),
                    Text("the number of columns", "열의 수"),
                )
            })?,
        }
    }
    Ok((input, warnings))
}

fn agree(field: Json, name: &str, actual: usize, meaning: Text) -> Result<()> {
    match field.integer(0..=u32::MAX.into())? {
        declared if declared == actual as u64 => Ok(()),
        declared => Err(Error::new(
            Code::ConflictingFields,
            message!(
                "{name} is {declared}, but {meaning} is {actual}",
                "{name} 값은 {declared}인데 {meaning} 값은 {actual}입니다",
                meaning = meaning
            ),
        )),
    }
}

fn declared_colors(object: &Object, name: &str, format: &Format, grid: &Grid) -> Result<usize> {
    let values = object.require(name, |m| {
        format.values_up_to(m.integer(0..=u32::MAX.into())? as i64)
    })?;
    if let Some(pos) = grid.positions().find(|&pos| !values.contains(&grid[pos])) {
        let error = bad_cell(
            Code::CellOutOfRange,
            pos.row(),
            pos.col(),
            &Message::verbatim(grid[pos]),
            &values,
        );
        return Err(error.at(format!("/grid/{}/{}", pos.row(), pos.col())));
    }
    Ok(*values.end() as usize)
}

fn read_grid(json: Json, format: &Format) -> Result<Grid> {
    json_fast::read_whole_grid(json.source(), format)
        .map_or_else(|| read_grid_carefully(json, format), Ok)
}

/// Reads any spelling of a grid that serde_json accepts, and explains every refusal.
pub(super) fn read_grid_carefully(json: Json, format: &Format) -> Result<Grid> {
    let mut cells = Vec::new();
    let mut cols = 0;
    let rows = json.each(
        Text("the grid, an array of rows", "격자(행의 배열)"),
        |row, numbers| {
            format.check_room(row + 1, cols)?;
            let found = numbers.each(
                Text("a row, an array of integers", "행(정수의 배열)"),
                |col, number| {
                    if row == 0 {
                        format.check_room(1, col + 1)?;
                        cols += 1;
                    }
                    if col < cols {
                        cells.push(read_cell(
                            number.source(),
                            (row, col),
                            &format.service.values,
                            describe,
                        )?);
                    }
                    Ok(())
                },
            )?;
            if found == cols {
                Ok(())
            } else {
                Err(row_length(row, found, cols))
            }
        },
    )?;
    format
        .check_size(rows, cols)
        .map_err(|error| error.at(""))?;
    Ok(Grid::new(cols, cells))
}
