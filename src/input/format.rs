//! Describes a puzzle's input: the numbers on its first line, and the limits on its grid.
//!
//! Each puzzle declares one [`Format`], which has two sets of [`Limits`]. The readers refuse a grid
//! that is outside the service limits. A grid that is outside only the contest limits is solved,
//! and the reply carries a warning.

use std::ops::RangeInclusive;

use super::Input;
use super::cells::all_within;
use crate::error::{Code, Error, Result, count};
use crate::grid::{Grid, Size};
use crate::i18n::{Message, Text, message};

/// What a number on the first line of the text form stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measure {
    /// The number of rows.
    Rows,
    /// The number of columns. If a header does not have it, the grid is square.
    Cols,
    /// The number of colours, which is also the highest value that a cell may have.
    Colors,
}

/// The sizes and values that a grid may have.
#[derive(Debug)]
pub struct Limits {
    /// The range for the number of rows, and also for the number of columns.
    pub side: RangeInclusive<usize>,
    /// The most cells in all. This can be less than the square of the longest side.
    pub max_cells: usize,
    /// The values that a cell may have.
    pub values: RangeInclusive<i8>,
    /// Whether the grid must hold at least two different values.
    pub mixed: bool,
}

/// Everything that the readers need to know about one puzzle's input.
pub struct Format {
    /// The numbers of the first line, each with the name that the statement gives it, such as `N`.
    /// `Rows` comes first.
    pub header: &'static [(&'static str, Measure)],
    /// Whether the number of rows must be odd.
    pub odd_side: bool,
    /// The limits of the original problem. A grid outside them causes a warning.
    pub contest: Limits,
    /// The wider limits of what gridjudge solves. A grid outside them causes an error.
    pub service: Limits,
    /// What a valid grid must have besides. Every size within the contest limits must allow it.
    pub rule: Option<InputRule>,
}

/// A puzzle's own rule on valid grids. It counts among the service's limits, so the solver is never
/// given a grid that breaks it. The validator in an exported archive does not check it.
pub struct InputRule {
    pub holds: fn(&Grid) -> bool,
    /// The rule as one sentence, for the statement and for errors.
    pub text: Text,
}

impl Format {
    /// The statement's names for the numbers of the first line, such as `["N", "M"]`.
    pub fn header_names(&self) -> Vec<&'static str> {
        self.header.iter().map(|&(name, _)| name).collect()
    }

    /// The index of a measure among the numbers of the first line, if the line has that measure.
    pub fn header_index(&self, wanted: Measure) -> Option<usize> {
        self.header
            .iter()
            .position(|&(_, measure)| measure == wanted)
    }

    /// Whether a grid must have as many columns as rows.
    pub fn is_square(&self) -> bool {
        self.header_index(Measure::Cols).is_none()
    }

    /// The difference between one allowed length of a side and the next.
    pub fn side_step(&self) -> usize {
        if self.odd_side { 2 } else { 1 }
    }

    /// Makes an input from a grid that is known to be valid. If the header has a number of colours,
    /// that is the smallest number that fits the grid.
    pub fn input(&self, grid: Grid) -> Input {
        let header_number = |&(_, measure): &(&str, Measure)| match measure {
            Measure::Rows => grid.rows(),
            Measure::Cols => grid.cols(),
            Measure::Colors => grid.cells().iter().copied().fold(1, i8::max) as usize,
        };
        Input {
            header: self.header.iter().map(header_number).collect(),
            grid,
        }
    }

    /// Checks that gridjudge solves grids of this size. Call it before you allocate such a grid.
    pub fn check_size(&self, Size { rows, cols }: Size) -> Result<()> {
        if rows == 0 || cols == 0 {
            return Err(empty_grid());
        }
        self.check_not_too_large(rows, cols)?;
        if self.is_square() && rows != cols {
            return Err(not_square(rows, cols));
        }
        if self.odd_side && rows.is_multiple_of(2) {
            return Err(even_side(rows));
        }
        Ok(())
    }

    /// Checks only the upper limits of [`Self::check_size`]. A reader calls this while its grid is
    /// still growing, so that it stops as soon as the grid is too large.
    pub(super) fn check_not_too_large(&self, rows: usize, cols: usize) -> Result<()> {
        let max_side = *self.service.side.end();
        let max_cells = self.service.max_cells;
        if rows > max_side {
            Err(too_large(max_side, Text("rows", "행")))
        } else if cols > max_side {
            Err(too_large(max_side, Text("columns", "열")))
        } else if rows * cols > max_cells {
            Err(too_large(max_cells, Text("cells", "칸")))
        } else {
            Ok(())
        }
    }

    /// Checks a declared number of colours, and returns the values that it allows a cell to have.
    pub(super) fn values_for_colors(&self, colors: i64) -> Result<RangeInclusive<i8>> {
        let max_colors = *self.service.values.end();
        if colors < 1 {
            Err(bad_color_count(Code::BadHeader, max_colors))
        } else if colors > i64::from(max_colors) {
            Err(bad_color_count(Code::OutsideServiceLimits, max_colors))
        } else {
            Ok(*self.service.values.start()..=colors as i8)
        }
    }

    /// The values that a cell of this input may have.
    pub fn values_of(&self, input: &Input) -> RangeInclusive<i8> {
        let values = &self.service.values;
        let highest = self.colors_of(input).unwrap_or(*values.end());
        *values.start()..=highest
    }

    /// The number of colours that an input declares, if this puzzle's header has one.
    fn colors_of(&self, input: &Input) -> Option<i8> {
        let place = self.header_index(Measure::Colors)?;
        Some(input.header[place] as i8)
    }

    pub fn check_rule(&self, grid: &Grid) -> Result<()> {
        match &self.rule {
            Some(rule) if !(rule.holds)(grid) => {
                let detail = message!(
                    "the grid breaks this rule: {rule}",
                    "격자가 다음 규칙에 어긋납니다: {rule}",
                    rule = rule.text
                );
                Err(Error::new(Code::OutsideServiceLimits, detail))
            }
            _ => Ok(()),
        }
    }

    /// Says which contest limit an input breaks, or returns `None` if it is within all of them.
    pub fn contest_breach(&self, input: &Input) -> Option<Message> {
        let contest = &self.contest;
        let size = input.grid.size();
        if !contest.side.contains(&size.rows) || !contest.side.contains(&size.cols) {
            return Some(side_outside_contest(size, &contest.side));
        }

        let max_value = *contest.values.end();
        if let Some(colors) = self.colors_of(input)
            && colors > max_value
        {
            return Some(colors_outside_contest(colors, max_value));
        }

        // Every input is within the service's values, so only a narrower range needs a scan.
        let cells = input.grid.cells();
        if contest.values != self.service.values && !all_within(cells, &contest.values) {
            return Some(cell_outside_contest(&contest.values));
        }
        if contest.mixed && all_equal(cells) {
            return Some(only_one_value(cells[0]));
        }
        self.check_rule(&input.grid)
            .err()
            .map(|error| error.message())
    }
}

/// Whether each cell equals the next. One comparison of two slices is faster than a loop.
fn all_equal(cells: &[i8]) -> bool {
    cells[1..] == cells[..cells.len() - 1]
}

// The errors for a grid that gridjudge does not solve.

fn empty_grid() -> Error {
    let detail = message!(
        "the grid is empty; it needs at least one row and one column",
        "격자가 비어 있습니다. 행과 열이 하나 이상 있어야 합니다"
    );
    Error::new(Code::BadSize, detail)
}

fn not_square(rows: usize, cols: usize) -> Error {
    let row_count = count(rows, "row");
    let numbers = count(cols, "number");
    let detail = message!(
        "the grid has {row_count} of {numbers}; it must be square",
        "격자가 {rows}행 {cols}열입니다. 행과 열의 수가 같아야 합니다"
    );
    Error::new(Code::BadSize, detail)
}

fn even_side(side: usize) -> Error {
    let detail = message!(
        "the side is {side}; it must be odd, so that there is a middle row and column",
        "한 변의 길이가 {side}입니다. 가운데 행과 열이 있도록 홀수여야 합니다"
    );
    Error::new(Code::BadSize, detail)
}

fn too_large(limit: usize, unit: Text) -> Error {
    let detail = message!(
        "the grid has more than {limit} {unit}, the most that gridjudge solves",
        "격자의 {unit}이 gridjudge가 풀 수 있는 {limit}개를 넘습니다",
        unit = unit
    );
    Error::new(Code::OutsideServiceLimits, detail)
}

fn bad_color_count(code: Code, max_colors: i8) -> Error {
    let detail = message!(
        "M, the number of colours, must be from 1 to {max_colors}",
        "색의 수 M은 1 이상 {max_colors} 이하여야 합니다"
    );
    Error::new(code, detail)
}

// The messages for a grid that gridjudge solves, but that the contest does not allow.

fn side_outside_contest(Size { rows, cols }: Size, sides: &RangeInclusive<usize>) -> Message {
    let (min, max) = (sides.start(), sides.end());
    message!(
        "the grid is {rows}×{cols}; the contest allows sides from {min} to {max}",
        "격자가 {rows}×{cols}입니다. 원래 문제에서 한 변은 {min} 이상 {max} 이하입니다"
    )
}

fn colors_outside_contest(colors: i8, max_colors: i8) -> Message {
    message!(
        "M is {colors}; the contest allows up to {max_colors} colours",
        "M이 {colors}입니다. 원래 문제에서 색은 {max_colors}가지까지입니다"
    )
}

fn cell_outside_contest(values: &RangeInclusive<i8>) -> Message {
    let (min, max) = (values.start(), values.end());
    message!(
        "a cell is outside the values that the contest allows, from {min} to {max}",
        "원래 문제의 범위({min} 이상 {max} 이하)를 벗어난 칸이 있습니다"
    )
}

fn only_one_value(value: i8) -> Message {
    message!(
        "every cell is {value}; the contest has at least one of each value",
        "모든 칸이 {value}입니다. 원래 문제에는 각 값이 하나 이상 있습니다"
    )
}
