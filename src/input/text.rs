//! The contest's text form, perhaps with a title above it and its answer below.

use std::ops::RangeInclusive;

use super::format::{all_within, read_cell, row_length};
use super::number::{self, is_digits, is_number};
use super::{Format, Input, Measure, Warning, small_ints};
use crate::error::{Code, Error, Result, count, quote};
use crate::grid::Grid;
use crate::i18n::{Message, message};

/// Lines with their numbers from 1, whether they end in LF, CRLF or CR.
pub fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut rest = text;
    (1..).zip(std::iter::from_fn(move || {
        let end = memchr::memchr2(b'\n', b'\r', rest.as_bytes());
        let (line, after) = rest.split_at(end.unwrap_or(rest.len()));
        rest = after
            .strip_prefix("\r\n")
            .or(after.get(1..))
            .unwrap_or_default();
        (end.is_some() || !line.is_empty()).then_some(line)
    }))
}

fn tokens(line: &str) -> impl Iterator<Item = &str> + Clone {
    let is_separator =
        |c: char| c.is_whitespace() || matches!(c, ',' | ';' | '"' | '\u{200b}' | '\u{feff}');
    line.split(is_separator).filter(|token| !token.is_empty())
}

/// Whether a line is a title, a note or a ruler, and not a damaged row of numbers.
pub(super) fn is_prose(line: &str) -> bool {
    // Text in a legacy encoding such as CP949 decodes to replacement characters.
    let is_letter = |c: char| c.is_alphabetic() || c == char::REPLACEMENT_CHARACTER;
    !line.contains(|c: char| c.is_numeric())
        || tokens(line).any(|token| token.contains(is_letter) && !is_number(token))
}

fn filled_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    lines(text).filter(|(_, line)| tokens(line).next().is_some())
}

/// Whether a number alone on the first line is followed by a whole input.
pub(super) fn starts_with_a_count(text: &str, format: &Format) -> bool {
    let mut lines = filled_lines(text).skip_while(|(_, line)| is_prose(line));
    lines.next().is_some_and(|(_, line)| is_digits(line.trim())) && starts_an_input(lines, format)
}

fn starts_an_input<'a>(mut lines: impl Iterator<Item = (usize, &'a str)>, format: &Format) -> bool {
    let header = lines
        .next()
        .filter(|(_, line)| tokens(line).count() == format.header.len());
    let body = header.and_then(|(_, line)| Body::after(line, format).ok());
    body.is_some_and(|mut body| body.read_rows(&mut lines, 0).is_ok())
}

pub fn read(text: &str, format: &Format) -> Result<(Input, Vec<Warning>)> {
    let mut lines = filled_lines(text);
    let mut skipped = Skipped::default();
    let Some((header_number, header_line)) =
        lines.find(|&(number, line)| !skipped.skip(number, line))
    else {
        return Err(header_error(
            format,
            &message!("no line holds only numbers", "수로만 된 줄이 없습니다"),
        )
        .on_line(skipped.first.map_or(1, |(number, _)| number)));
    };

    let header_length = format.header.len();
    let found = tokens(header_line).count();
    let mut body = if found == header_length {
        let mut body =
            Body::after(header_line, format).map_err(|error| error.on_line(header_number))?;
        // A header alone must not be able to reserve a large grid.
        body.cells
            .reserve_exact((body.rows * body.cols).min(text.len()));
        body.read_rows(&mut lines, header_number)?;
        body
    } else if found > header_length && lines.all(|(number, line)| skipped.skip(number, line)) {
        let body =
            Body::after(header_line, format).and_then(|body| body.read_one_line(header_line));
        body.map_err(|error| error.on_line(header_number))?
    } else {
        let numbers = count(found, "number");
        let found = message!(
            "this line has {numbers}",
            "이 줄에는 수가 {found}개 있습니다"
        );
        return Err(header_error(format, &found).on_line(header_number));
    };

    let (mut has_answer, mut is_captioned) = (false, false);
    for (number, line) in lines {
        if skipped.skip(number, line) {
            is_captioned = true;
        } else if starts_an_input(
            filled_lines(text).skip_while(|line| line.0 < number),
            format,
        ) {
            return Err(another_input().on_line(number));
        } else if !has_answer && is_an_answer(line) && (is_captioned || !body.could_be_row(line)) {
            skipped.add(number, line);
            has_answer = true;
        } else {
            let (rows, said) = (body.rows, count(body.rows, "row"));
            let detail = message!(
                "there are numbers after the grid, whose header says {said}",
                "첫 줄에는 {rows}행이라고 되어 있는데 격자 뒤에 수가 더 있습니다"
            );
            return Err(Error::new(Code::RowCount, detail).on_line(number));
        }
    }
    let input = Input {
        grid: Grid::new(body.cols, std::mem::take(&mut body.cells)),
        header: body.header,
    };
    Ok((input, skipped.warning().into_iter().collect()))
}

/// `3`, `=> 3` or `(3)`.
fn is_an_answer(line: &str) -> bool {
    let number = line.trim_matches(|c: char| !c.is_ascii_digit());
    is_digits(number)
        && !line
            .split(|c: char| c.is_ascii_digit())
            .next()
            .is_some_and(|lead| lead.ends_with('-'))
}

pub(super) fn another_input() -> Error {
    let detail = message!(
        "a second input starts here; keep one input at a time",
        "여기서 두 번째 입력이 시작됩니다. 입력을 하나만 남기세요"
    );
    Error::new(Code::RowCount, detail)
}

fn header_error(format: &Format, found: &Message) -> Error {
    let names = format.header_names().join(" ");
    let detail = message!(
        "expected the header \"{names}\" before the grid, but {found}",
        "격자 앞에 \"{names}\" 줄이 있어야 하는데, {found}",
        found = found
    );
    Error::new(Code::BadHeader, detail)
}

fn quoted(token: &str) -> Message {
    Message::verbatim(quote(token))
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
        let header = format
            .header
            .iter()
            .zip(tokens(header_line))
            .map(|((name, _), token)| {
                let positive = number::integer(token).filter(|&value| value > 0);
                let value = positive.ok_or_else(|| {
                    let token = quote(token);
                    header_error(
                        format,
                        &message!(
                            "{name} is {token}, not a positive integer",
                            "{name} 값이 양의 정수가 아닌 {token}입니다"
                        ),
                    )
                })?;
                Ok(usize::try_from(value).unwrap_or(usize::MAX))
            });
        let header = header.collect::<Result<Vec<usize>>>()?;
        let (rows, cols) = (
            header[0],
            header[format.place_of(Measure::Cols).unwrap_or(0)],
        );
        format.check_size(rows, cols)?;
        let values = match format.place_of(Measure::Colors) {
            Some(place) => format.values_up_to(header[place] as i64)?,
            None => format.service.values.clone(),
        };
        let unspaced_rows =
            *format.service.values.start() >= 0 && *format.service.values.end() <= 9;
        Ok(Self {
            header,
            rows,
            cols,
            values,
            unspaced_rows,
            cells: Vec::new(),
        })
    }

    fn read_rows<'a>(
        &mut self,
        lines: &mut impl Iterator<Item = (usize, &'a str)>,
        mut last_line: usize,
    ) -> Result<()> {
        for row in 0..self.rows {
            let Some((number, line)) = lines.next() else {
                let (read, rows) = (count(row, "row"), self.rows);
                let detail = message!(
                    "the grid ends after {read}; the header says {rows}",
                    "격자가 {row}행에서 끝납니다. 첫 줄에는 {rows}행이라고 되어 있습니다"
                );
                return Err(Error::new(Code::RowCount, detail).on_line(last_line));
            };
            self.read_row(row, line)
                .map_err(|error| error.on_line(number))?;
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

    /// Of a line that holds one number.
    fn could_be_row(&self, line: &str) -> bool {
        let digits = line.trim();
        let is_cell = |digit: u8| self.values.contains(&((digit - b'0') as i8));
        let is_unspaced_row =
            || self.unspaced_rows && digits.len() == self.cols && digits.bytes().all(is_cell);
        is_digits(digits) && (self.cols == 1 || is_unspaced_row())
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
        if found == self.cols {
            Ok(())
        } else {
            Err(row_length(row, found, self.cols))
        }
    }

    fn read_one_line(mut self, line: &str) -> Result<Self> {
        let numbers = tokens(line).skip(self.header.len());
        let (found, expected) = (numbers.clone().count(), self.rows * self.cols);
        if found != expected {
            let (rows, cols, numbers) = (self.rows, self.cols, count(found, "number"));
            let detail = message!(
                "the header asks for {rows}×{cols} cells, but is followed by {numbers}",
                "{rows}×{cols} 격자여야 하는데 뒤에 수가 {found}개 있습니다"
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
            return Err(super::format::bad_cell(
                Code::CellOutOfRange,
                row,
                col,
                &quoted(token),
                &self.values,
            ));
        }
        self.cells
            .push(read_cell(token, (row, col), &self.values, quoted)?);
        Ok(())
    }
}

/// The lines of prose around the grid.
#[derive(Default)]
pub(super) struct Skipped<'a> {
    first: Option<(usize, &'a str)>,
    count: usize,
}

impl<'a> Skipped<'a> {
    /// Notes the line and returns true if it is prose.
    fn skip(&mut self, number: usize, line: &'a str) -> bool {
        let prose = is_prose(line);
        if prose {
            self.add(number, line);
        }
        prose
    }

    pub fn add(&mut self, number: usize, line: &'a str) {
        self.first.get_or_insert((number, line));
        self.count += 1;
    }

    pub fn warning(&self) -> Option<Warning> {
        let (number, line) = self.first?;
        let (skipped, lines, line) = (self.count, count(self.count, "line"), quote(line.trim()));
        let detail = message!(
            "skipped {lines} of text around the grid, from line {number}: {line}",
            "격자가 아닌 줄 {skipped}개를 건너뛰었습니다. 처음은 {number}번째 줄입니다: {line}"
        );
        Some(Warning {
            code: "skipped-lines",
            detail,
        })
    }
}
