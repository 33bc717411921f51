//! The shape and limits of a puzzle's input, and the checks that both readers share.

use std::ops::RangeInclusive;

use super::Input;
use crate::error::{Code, Error, Result, count};
use crate::grid::Grid;
use crate::i18n::{Message, Text, message};

/// What a number on the first line of the text form stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measure {
    Rows,
    /// A header without it describes a square.
    Cols,
    /// The highest value that a cell may have.
    Colors,
}

#[derive(Debug)]
pub struct Limits {
    /// For rows and columns alike.
    pub side: RangeInclusive<usize>,
    pub max_cells: usize,
    pub values: RangeInclusive<i8>,
    /// Whether a grid of a single value is ruled out.
    pub mixed: bool,
}

#[derive(Debug)]
pub struct Format {
    /// The numbers of the first line, with the statement's names for them. `Rows` comes first.
    pub header: &'static [(&'static str, Measure)],
    pub odd_side: bool,
    /// The original problem's limits. Past them there is a warning.
    pub contest: Limits,
    /// What gridjudge solves. Past them there is an error.
    pub service: Limits,
}

impl Format {
    pub fn header_names(&self) -> Vec<&'static str> {
        self.header.iter().map(|&(name, _)| name).collect()
    }

    /// Where in the first line a measure stands, if it is there.
    pub fn place_of(&self, wanted: Measure) -> Option<usize> {
        self.header
            .iter()
            .position(|&(_, measure)| measure == wanted)
    }

    pub fn is_square(&self) -> bool {
        self.place_of(Measure::Cols).is_none()
    }

    /// The distance between one allowed side and the next.
    pub fn side_step(&self) -> usize {
        if self.odd_side { 2 } else { 1 }
    }

    /// Wraps a grid that is known to be valid, with the smallest header that fits it.
    pub fn input(&self, grid: Grid) -> Input {
        let number = |&(_, measure): &(&str, Measure)| match measure {
            Measure::Rows => grid.rows(),
            Measure::Cols => grid.cols(),
            Measure::Colors => grid.cells().iter().copied().fold(1, i8::max) as usize,
        };
        Input {
            header: self.header.iter().map(number).collect(),
            grid,
        }
    }

    fn colors_of(&self, input: &Input) -> Option<i8> {
        self.place_of(Measure::Colors)
            .map(|place| input.header[place] as i8)
    }

    /// Checks a size before anything is allocated for it.
    pub fn check_size(&self, rows: usize, cols: usize) -> Result<()> {
        let bad_size = |detail| Err(Error::new(Code::BadSize, detail));
        if rows == 0 || cols == 0 {
            return bad_size(message!(
                "the grid is empty; it needs at least one row and one column",
                "격자가 비어 있습니다. 행과 열이 하나 이상 있어야 합니다"
            ));
        }
        self.check_room(rows, cols)?;
        if self.is_square() && rows != cols {
            let (lines, numbers) = (count(rows, "row"), count(cols, "number"));
            return bad_size(message!(
                "the grid has {lines} of {numbers}; it must be square",
                "격자가 {rows}행 {cols}열입니다. 행과 열의 수가 같아야 합니다"
            ));
        }
        if self.odd_side && rows.is_multiple_of(2) {
            return bad_size(message!(
                "the side is {rows}; it must be odd, so that there is a middle row and column",
                "한 변의 길이가 {rows}입니다. 가운데 행과 열이 있도록 홀수여야 합니다"
            ));
        }
        Ok(())
    }

    /// The part of [`Self::check_size`] that can be settled while the grid is still growing.
    pub(super) fn check_room(&self, rows: usize, cols: usize) -> Result<()> {
        let (max_side, max_cells) = (*self.service.side.end(), self.service.max_cells);
        let (limit, unit) = if rows > max_side {
            (max_side, Text("rows", "행"))
        } else if cols > max_side {
            (max_side, Text("columns", "열"))
        } else if rows * cols > max_cells {
            (max_cells, Text("cells", "칸"))
        } else {
            return Ok(());
        };
        Err(Error::new(
            Code::OutsideServiceLimits,
            message!(
                "the grid has more than {limit} {unit}, the most that gridjudge solves",
                "격자의 {unit}이 gridjudge가 풀 수 있는 {limit}개를 넘습니다",
                unit = unit
            ),
        ))
    }

    /// The cell values that a colour count of `colors` allows.
    pub(super) fn values_up_to(&self, colors: i64) -> Result<RangeInclusive<i8>> {
        let most = *self.service.values.end();
        match i8::try_from(colors) {
            Ok(colors) if (1..=most).contains(&colors) => Ok(*self.service.values.start()..=colors),
            _ => {
                let code = if colors < 1 {
                    Code::BadHeader
                } else {
                    Code::OutsideServiceLimits
                };
                Err(Error::new(
                    code,
                    message!(
                        "M, the number of colours, must be from 1 to {most}",
                        "색의 수 M은 1 이상 {most} 이하여야 합니다"
                    ),
                ))
            }
        }
    }

    /// The values that a cell of this input may have.
    pub fn values_of(&self, input: &Input) -> RangeInclusive<i8> {
        *self.service.values.start()..=self.colors_of(input).unwrap_or(*self.service.values.end())
    }

    /// How a valid input goes past the contest limits, if it does.
    pub fn contest_breach(&self, input: &Input) -> Option<Message> {
        let Limits {
            side,
            values,
            mixed,
            ..
        } = &self.contest;
        let (rows, cols, cells) = (input.grid.rows(), input.grid.cols(), input.grid.cells());
        let (least, most, highest, first) = (side.start(), side.end(), values.end(), cells[0]);
        if !side.contains(&rows) || !side.contains(&cols) {
            Some(message!(
                "the grid is {rows}×{cols}; the contest allows sides from {least} to {most}",
                "격자가 {rows}×{cols}입니다. 원래 문제에서 한 변은 {least} 이상 {most} 이하입니다"
            ))
        } else if let Some(colors) = self.colors_of(input).filter(|colors| colors > highest) {
            Some(message!(
                "M is {colors}; the contest allows up to {highest} colours",
                "M이 {colors}입니다. 원래 문제에서 색은 {highest}가지까지입니다"
            ))
        } else if *values != self.service.values && !all_within(cells, values) {
            Some(message!(
                "a cell is above {highest}, the largest value that the contest allows",
                "원래 문제의 최댓값인 {highest}보다 큰 칸이 있습니다"
            ))
        } else if *mixed && cells[1..] == cells[..cells.len() - 1] {
            Some(message!(
                "every cell is {first}; the contest has at least one of each value",
                "모든 칸이 {first}입니다. 원래 문제에는 각 값이 하나 이상 있습니다"
            ))
        } else {
            None
        }
    }
}

/// Has no early exit, so that it compiles to vector instructions.
pub(super) fn all_within(cells: &[i8], values: &RangeInclusive<i8>) -> bool {
    let span = values.end().abs_diff(*values.start());
    cells.iter().fold(0, |most, cell| {
        most.max(cell.wrapping_sub(*values.start()) as u8)
    }) <= span
}

// Messages count rows and columns from 1, as a person reading the input does.

pub(super) fn row_length(row: usize, found: usize, expected: usize) -> Error {
    let (row, numbers) = (row + 1, count(found, "number"));
    Error::new(
        Code::RowLength,
        message!(
            "row {row} has {numbers}; expected {expected}",
            "{row}행에 수가 {found}개 있습니다. {expected}개여야 합니다"
        ),
    )
}

pub(super) fn bad_cell(
    code: Code,
    row: usize,
    col: usize,
    found: &Message,
    values: &RangeInclusive<i8>,
) -> Error {
    let (row, col, low, high) = (row + 1, col + 1, values.start(), values.end());
    let detail = message!(
        "row {row}, column {col} is {found}; expected an integer from {low} to {high}",
        "{row}행 {col}열의 값이 {found}입니다. {low} 이상 {high} 이하의 정수여야 합니다",
        found = found
    );
    Error::new(code, detail)
}

/// Reads one cell exactly, or says what is wrong with it. `shown` describes a token that is no integer.
pub(super) fn read_cell(
    token: &str,
    (row, col): (usize, usize),
    values: &RangeInclusive<i8>,
    shown: fn(&str) -> Message,
) -> Result<i8> {
    let Some(number) = super::number::integer(token) else {
        return Err(bad_cell(
            Code::NotAnInteger,
            row,
            col,
            &shown(token),
            values,
        ));
    };
    i8::try_from(number)
        .ok()
        .filter(|cell| values.contains(cell))
        .ok_or_else(|| bad_cell(Code::CellOutOfRange, row, col, &shown(token), values))
}
