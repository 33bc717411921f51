//! The contest's text form, as people paste and save it.

use std::ops::RangeInclusive;

use super::format::{all_within, read_cell, row_length};
use super::number::{self, is_digits, is_number};
use super::{Format, Input, Measure, Warning, small_ints};
use crate::error::{Code, Error, Result, count, quote};
use crate::grid::Grid;

pub fn read(text: &str, format: &Format) -> Result<(Input, Vec<Warning>)> {
    read_lines(text, format).map_err(|mut error| {
        if text.contains('\0') {
            error.detail += ". The input has NUL bytes: save it as UTF-8, or as UTF-16 with a byte-order mark";
        } else if error.code == Code::BadHeader && text.contains("[[") {
            error.detail += ". If this is JSON, remove whatever comes before its first { or [";
        } else if lines(text).nth(1).is_none() {
            error.detail += ". The input is a single line: curl -d drops a file's line breaks, so use --data-binary @file";
        }
        error
    })
}

/// Lines with their numbers from 1, whether they end in LF, CRLF or CR.
pub fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut rest = text;
    (1..).zip(std::iter::from_fn(move || {
        let end = memchr::memchr2(b'\n', b'\r', rest.as_bytes());
        let (line, after) = rest.split_at(end.unwrap_or(rest.len()));
        rest = after.strip_prefix("\r\n").or(after.get(1..)).unwrap_or_default();
        (end.is_some() || !line.is_empty()).then_some(line)
    }))
}

fn tokens(line: &str) -> impl Iterator<Item = &str> + Clone {
    let is_separator = |c: char| c.is_whitespace() || matches!(c, ',' | ';' | '"' | '\u{200b}' | '\u{feff}');
    line.split(is_separator).filter(|token| !token.is_empty())
}

/// Whether a line is a title, a note or a ruler, and not a damaged row of numbers.
fn is_prose(line: &str) -> bool {
    // Text in a legacy encoding such as CP949 decodes to replacement characters.
    let is_letter = |c: char| c.is_alphabetic() || c == char::REPLACEMENT_CHARACTER;
    !line.contains(|c: char| c.is_numeric())
        || tokens(line).any(|token| token.contains(is_letter) && !is_number(token))
}

fn read_lines(text: &str, format: &Format) -> Result<(Input, Vec<Warning>)> {
    let mut lines = lines(text).filter(|(_, line)| tokens(line).next().is_some());
    let mut skipped = Skipped::default();
    let Some((header_number, header_line)) = lines.find(|&(number, line)| !skipped.skip(number, line)) else {
        return Err(header_error(format, "no line holds only numbers")
            .on_line(skipped.first.map_or(1, |(number, _)| number)));
    };

    let header_length = format.header.len();
    let found = tokens(header_line).count();
    let mut body = if found == header_length {
        let mut body = Body::after(header_line, format).map_err(|error| error.on_line(header_number))?;
        // A header alone must not be able to reserve a large grid.
        body.cells.reserve_exact((body.rows * body.cols).min(text.len()));
        body.read_rows(&mut lines, header_number)?;
        body
    } else if found > header_length && lines.all(|(number, line)| skipped.skip(number, line)) {
        let body = Body::after(header_line, format).and_then(|body| body.read_one_line(header_line));
        body.map_err(|error| error.on_line(header_number))?
    } else {
        return Err(
            header_error(format, &format!("this line has {}", count(found, "number"))).on_line(header_number)
        );
    };

    if let Some((number, _)) = lines.find(|&(number, line)| !skipped.skip(number, line)) {
        let detail =
            format!("there are numbers after the grid, whose header says {}", count(body.rows, "row"));
        return Err(Error::new(Code::RowCount, detail).on_line(number));
    }
    let input = Input { grid: Grid::new(body.cols, std::mem::take(&mut body.cells)), header: body.header };
    Ok((input, skipped.warning().into_iter().collect()))
}

fn header_error(format: &Format, found: &str) -> Error {
    Error::new(
        Code::BadHeader,
        format!("expected the header \"{}\" before the grid, but {found}", format.header_names().join(" ")),
    )
}

/// The grid that a header announces, as it fills.
struct Body {
    header: Vec<usize>,
    rows: usize,
    cols: usize,
    values: RangeInclusive<i8>,
    /// Where every cell is one digit, a row may go without separators.
    unspaced_rows: bool,
    cells: Vec<i8>,
}

impl Body {
    fn after(header_line: &str, format: &Format) -> Result<Self> {
        let header = format.header.iter().zip(tokens(header_line)).map(|((name, _), token)| {
            let positive = number::integer(token).filter(|&value| value > 0);
            let value = positive.ok_or_else(|| {
                header_error(format, &format!("{name} is {}, not a positive integer", quote(token)))
            })?;
            Ok(usize::try_from(value).unwrap_or(usize::MAX))
        });
        let header = header.collect::<Result<Vec<usize>>>()?;
        let (rows, cols) = (header[0], header[format.place_of(Measure::Cols).unwrap_or(0)]);
        format.check_size(rows, cols)?;
        let values = match format.place_of(Measure::Colors) {
            Some(place) => format.values_up_to(header[place] as i64)?,
            None => format.service.values.clone(),
        };
        let unspaced_rows = *format.service.values.start() >= 0 && *format.service.values.end() <= 9;
        Ok(Self { header, rows, cols, values, unspaced_rows, cells: Vec::new() })
    }

    fn read_rows<'a>(
        &mut self,
        lines: &mut impl Iterator<Item = (usize, &'a str)>,
        mut last_line: usize,
    ) -> Result<()> {
        for row in 0..self.rows {
            let Some((number, line)) = lines.next() else {
                let detail =
                    format!("the grid ends after {}; the header says {}", count(row, "row"), self.rows);
                return Err(Error::new(Code::RowCount, detail).on_line(last_line));
            };
            self.read_row(row, line).map_err(|error| error.on_line(number))?;
            last_line = number;
        }
        Ok(())
    }

    fn read_row(&mut self, row: usize, line: &str) -> Result<()> {
        let start = self.cells.len();
        // Far longer than a row can be, a line is left to the reader that only counts its surplus.
        if line.len() <= 8 * self.cols
            && small_ints::append_row(line.as_bytes(), b' ', &mut self.cells)
            && self.cells.len() - start == self.cols
            && all_within(&self.cells[start..], &self.values)
        {
            return Ok(());
        }
        self.cells.truncate(start);

        let mut all = tokens(line);
        match (all.next(), all.next()) {
            (Some(digits), None) if self.unspaced_rows && is_digits(digits) => {
                self.push_row(row, (0..digits.len()).map(|place| &digits[place..=place]))
            }
            _ => self.push_row(row, tokens(line)),
        }
    }

    fn push_row<'a>(&mut self, row: usize, tokens: impl Iterator<Item = &'a str>) -> Result<()> {
        let mut found = 0;
        for token in tokens {
            // A surplus number is only counted, but a word is the better thing to report.
            if found < self.cols || !is_number(token) {
                self.push(token, (row, found))?;
            }
            found += 1;
        }
        if found == self.cols { Ok(()) } else { Err(row_length(row, found, self.cols)) }
    }

    fn read_one_line(mut self, line: &str) -> Result<Self> {
        let numbers = tokens(line).skip(self.header.len());
        let (found, expected) = (numbers.clone().count(), self.rows * self.cols);
        if found != expected {
            let detail = format!(
                "the header asks for {}×{} cells, but is followed by {}",
                self.rows,
                self.cols,
                count(found, "number")
            );
            return Err(Error::new(Code::RowCount, detail));
        }
        self.cells.reserve_exact(expected);
        for (index, token) in numbers.enumerate() {
            self.push(token, (index / self.cols, index % self.cols))?;
        }
        Ok(self)
    }

    fn push(&mut self, token: &str, (row, col): (usize, usize)) -> Result<()> {
        if self.unspaced_rows && token.len() > 1 && is_digits(token) {
            // Read as a number, "01" would hide a lost space.
            return Err(super::format::bad_cell(Code::CellOutOfRange, row, col, quote(token), &self.values));
        }
        self.cells.push(read_cell(token, (row, col), &self.values, quote)?);
        Ok(())
    }
}

/// The lines of prose around the grid.
#[derive(Default)]
struct Skipped<'a> {
    first: Option<(usize, &'a str)>,
    count: usize,
}

impl<'a> Skipped<'a> {
    /// Notes the line and returns true if it is prose.
    fn skip(&mut self, number: usize, line: &'a str) -> bool {
        let prose = is_prose(line);
        if prose {
            self.first.get_or_insert((number, line));
            self.count += 1;
        }
        prose
    }

    fn warning(&self) -> Option<Warning> {
        let (number, line) = self.first?;
        let detail = format!(
            "skipped {} of text around the grid, from line {number}: {}",
            count(self.count, "line"),
            quote(line.trim())
        );
        Some(Warning { code: "skipped-lines", detail })
    }
}
