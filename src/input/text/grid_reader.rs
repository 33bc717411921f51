//! Reads the header of the text form, and then the cells that the header announces.
//!
//! Each row goes first to the fast path in `small_ints`. If that declines the row, the row is split
//! into tokens and read one cell at a time, which also finds the exact error. The parent module
//! decides which lines belong to the grid.

use std::ops::RangeInclusive;

use super::errors;
use super::split::tokens;
use crate::error::{Code, Result, quote};
use crate::grid::{Grid, Size};
use crate::i18n::Message;
use crate::input::cells::{all_within, bad_cell, read_cell, wrong_row_length};
use crate::input::number::{self, is_digits, is_number};
use crate::input::{Format, Input, Measure, small_ints};

/// A line with more bytes than this for each column does not take the fast path. The fast path
/// stores every number that it finds, so a huge line would take a huge amount of memory.
const MAX_FAST_BYTES_PER_CELL: usize = 8;

/// A header that has been read, and the cells of its grid that have been read so far.
pub(super) struct GridReader {
    header: Vec<usize>,
    /// The size that the header announces.
    size: Size,
    /// The values that the header allows a cell to have.
    values: RangeInclusive<i8>,
    /// Whether a row may be written without separators, as in `0110`. That is so for a puzzle whose
    /// cells are always one digit.
    allows_unspaced_rows: bool,
    cells: Vec<i8>,
}

impl GridReader {
    /// Reads the header from the start of a line, and checks it against the service limits. The
    /// line must have at least as many tokens as the header has numbers.
    pub fn from_header(line: &str, format: &Format) -> Result<Self> {
        let mut header = Vec::new();
        for (&(name, _), token) in format.header.iter().zip(tokens(line)) {
            let Some(value @ 1..) = number::integer(token) else {
                return Err(errors::bad_header_number(format, name, token));
            };
            header.push(usize::try_from(value).unwrap_or(usize::MAX));
        }

        let rows = header[0];
        let size = match format.header_index(Measure::Cols) {
            Some(place) => Size::new(rows, header[place]),
            None => Size::square(rows),
        };
        format.check_size(size)?;

        let service_values = &format.service.values;
        let values = match format.header_index(Measure::Colors) {
            Some(place) => format.values_for_colors(header[place] as i64)?,
            None => service_values.clone(),
        };
        Ok(Self {
            header,
            size,
            values,
            allows_unspaced_rows: *service_values.start() >= 0 && *service_values.end() <= 9,
            cells: Vec::new(),
        })
    }

    /// The number of rows that the header announces.
    pub fn rows(&self) -> usize {
        self.size.rows
    }

    /// Makes room for the cells, but for no more than a text of this length can hold. So a header
    /// alone cannot make the server allocate a large grid.
    pub fn reserve_for_text(&mut self, max_text_bytes: usize) {
        self.cells
            .reserve_exact(self.size.cells().min(max_text_bytes));
    }

    /// Takes one line for each row. `header_number` is the number of the line above the first row.
    pub fn read_rows<'a>(
        &mut self,
        lines: &mut impl Iterator<Item = (usize, &'a str)>,
        header_number: usize,
    ) -> Result<()> {
        let mut last_number = header_number;
        for row in 0..self.size.rows {
            let Some((number, line)) = lines.next() else {
                return Err(errors::too_few_rows(row, self.size.rows).on_line(last_number));
            };
            self.read_row(row, line)
                .map_err(|error| error.on_line(number))?;
            last_number = number;
        }
        Ok(())
    }

    /// Reads every cell from the header's own line, for an input such as `2 2 1 0 0 1`.
    pub fn read_cells_after_header(&mut self, line: &str) -> Result<()> {
        let cell_tokens = tokens(line).skip(self.header.len());
        let found = cell_tokens.clone().count();
        if found != self.size.cells() {
            return Err(errors::wrong_cell_count(found, self.size));
        }
        self.cells.reserve_exact(found);
        for (index, token) in cell_tokens.enumerate() {
            self.push_cell(token, index / self.size.cols, index % self.size.cols)?;
        }
        Ok(())
    }

    /// Whether a line is one run of digits that could be a row of this grid. That needs a grid of
    /// one column, or a row without separators.
    pub fn could_be_row(&self, line: &str) -> bool {
        let digits = line.trim();
        if !is_digits(digits) {
            return false;
        }
        let is_cell = |digit: u8| self.values.contains(&((digit - b'0') as i8));
        let is_unspaced_row = self.allows_unspaced_rows
            && digits.len() == self.size.cols
            && digits.bytes().all(is_cell);
        self.size.cols == 1 || is_unspaced_row
    }

    /// Returns the finished input. Every cell must have been read.
    pub fn into_input(self) -> Input {
        Input {
            grid: Grid::new(self.size.cols, self.cells),
            header: self.header,
        }
    }

    fn read_row(&mut self, row: usize, line: &str) -> Result<()> {
        let row_start = self.cells.len();
        let fast_path_succeeded = line.len() <= MAX_FAST_BYTES_PER_CELL * self.size.cols
            && small_ints::append_row(line.as_bytes(), b' ', &mut self.cells)
            && self.cells.len() - row_start == self.size.cols
            && all_within(&self.cells[row_start..], &self.values);
        if fast_path_succeeded {
            return Ok(());
        }
        self.cells.truncate(row_start);

        let mut first_tokens = tokens(line);
        match (first_tokens.next(), first_tokens.next()) {
            (Some(digits), None) if self.allows_unspaced_rows && is_digits(digits) => {
                let each_digit = (0..digits.len()).map(|index| &digits[index..=index]);
                self.push_row(row, each_digit)
            }
            _ => self.push_row(row, tokens(line)),
        }
    }

    /// Appends a row that has one token for each cell.
    fn push_row<'a>(&mut self, row: usize, tokens: impl Iterator<Item = &'a str>) -> Result<()> {
        let mut found = 0;
        for token in tokens {
            // A number past the end of the row is only counted, for the error below. A word there
            // is passed on, because an error that quotes the word is more useful.
            if found < self.size.cols || !is_number(token) {
                self.push_cell(token, row, found)?;
            }
            found += 1;
        }
        if found != self.size.cols {
            return Err(wrong_row_length(row, found, self.size.cols));
        }
        Ok(())
    }

    fn push_cell(&mut self, token: &str, row: usize, col: usize) -> Result<()> {
        // Where cells are single digits, `01` is two cells that lost their space. To read it as the
        // number 1 would hide that.
        if self.allows_unspaced_rows && token.len() > 1 && is_digits(token) {
            let found = quoted(token);
            return Err(bad_cell(
                Code::CellOutOfRange,
                row,
                col,
                &found,
                &self.values,
            ));
        }
        let cell = read_cell(token, row, col, &self.values, quoted)?;
        self.cells.push(cell);
        Ok(())
    }
}

/// Words a token for an error about its cell.
fn quoted(token: &str) -> Message {
    Message::verbatim(quote(token))
}
