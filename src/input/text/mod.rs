//! Reads the text form, which is what a contest gives a program.
//!
//! People often copy more than the input itself. So the reader skips *prose*, which is any line
//! that is not made of numbers, above and below the grid. It also skips one answer below the grid.
//! A warning says what was skipped.
//!
//! ```text
//! Sample input 1      prose, skipped
//! 2 2                 the header
//! 1 0                 the rows
//! 0 1
//! Sample output 1     prose, skipped
//! 3                   the answer, skipped
//! ```
//!
//! The header and all the cells may also stand on one line, as in `2 2 1 0 0 1`. A number that is
//! not part of the header, the grid or one answer is an error, because to skip it could hide a
//! mistake in the input.
//!
//! A user's text comes here through the module `input::pasted`. The inputs that gridjudge wrote
//! itself are passed to [`read`] directly.

mod errors;
mod grid_reader;
mod skipped;
mod split;

pub(super) use self::errors::second_input;
use self::grid_reader::GridReader;
pub(super) use self::skipped::{SkippedLines, is_prose};
pub use self::split::lines;
use self::split::{non_blank_lines, tokens};
use super::number::is_digits;
use super::{Format, Input, Warning};
use crate::error::{Error, Result};

/// Reads one input in the text form. The warnings say which lines were skipped.
pub fn read(text: &str, format: &Format) -> Result<(Input, Vec<Warning>)> {
    let mut lines = non_blank_lines(text);
    let mut skipped = SkippedLines::default();
    let grid = read_header_and_grid(text, &mut lines, &mut skipped, format)?;
    skip_lines_after_grid(text, lines, &grid, &mut skipped, format)?;
    Ok((grid.into_input(), skipped.into_warnings()))
}

/// Takes lines from `lines` until it has read the header and every cell.
fn read_header_and_grid<'a>(
    text: &str,
    lines: &mut impl Iterator<Item = (usize, &'a str)>,
    skipped: &mut SkippedLines<'a>,
    format: &Format,
) -> Result<GridReader> {
    let first_line_of_numbers =
        lines.find(|&(line_number, line)| !skipped.add_if_prose(line_number, line));
    let Some((header_number, header)) = first_line_of_numbers else {
        let first_line = skipped.first_line_number().unwrap_or(1);
        return Err(errors::no_header(format).on_line(first_line));
    };
    let on_header_line = |error: Error| error.on_line(header_number);

    let numbers_found = tokens(header).count();
    if numbers_found == format.header.len() {
        let mut grid = GridReader::from_header(header, format).map_err(on_header_line)?;
        grid.reserve_for_text(text.len());
        grid.read_rows(lines, header_number)?;
        return Ok(grid);
    }

    // A longer line can be the whole input, but only if no other line has numbers.
    let is_whole_input = numbers_found > format.header.len()
        && lines.all(|(line_number, line)| skipped.add_if_prose(line_number, line));
    if !is_whole_input {
        return Err(on_header_line(errors::wrong_header_length(
            format,
            numbers_found,
        )));
    }
    let mut grid = GridReader::from_header(header, format).map_err(on_header_line)?;
    grid.read_cells_after_header(header)
        .map_err(on_header_line)?;
    Ok(grid)
}

/// Skips the prose and the one answer that may follow the grid, and refuses any other line.
fn skip_lines_after_grid<'a>(
    text: &str,
    lines: impl Iterator<Item = (usize, &'a str)>,
    grid: &GridReader,
    skipped: &mut SkippedLines<'a>,
    format: &Format,
) -> Result<()> {
    let mut has_seen_prose = false;
    let mut has_seen_answer = false;
    for (line_number, line) in lines {
        if skipped.add_if_prose(line_number, line) {
            has_seen_prose = true;
            continue;
        }

        let from_this_line =
            non_blank_lines(text).skip_while(|&(earlier, _)| earlier < line_number);
        if starts_with_an_input(from_this_line, format) {
            return Err(second_input().on_line(line_number));
        }

        // A row of 16932 may be written without spaces. So directly below the grid, a line such as
        // `10` may be one row too many and not an answer.
        let may_be_extra_row = !has_seen_prose && grid.could_be_row(line);
        if has_seen_answer || !looks_like_an_answer(line) || may_be_extra_row {
            return Err(errors::numbers_after_grid(grid.rows()).on_line(line_number));
        }
        skipped.add(line_number, line);
        has_seen_answer = true;
    }
    Ok(())
}

/// Whether a line holds exactly one number that is not negative, as in `3`, `=> 3` or `(3)`.
fn looks_like_an_answer(line: &str) -> bool {
    let Some(first_digit) = line.find(|c: char| c.is_ascii_digit()) else {
        return false;
    };
    let is_negative = line[..first_digit].ends_with('-');
    let line_number = line[first_digit..].trim_end_matches(|c: char| !c.is_ascii_digit());
    is_digits(line_number) && !is_negative
}

/// Whether the text starts with one number on a line, and then a whole input. Some judges put the
/// number of inputs first in this way.
pub(super) fn starts_with_a_count(text: &str, format: &Format) -> bool {
    let mut lines = non_blank_lines(text).skip_while(|(_, line)| is_prose(line));
    let starts_with_one_number = lines.next().is_some_and(|(_, line)| is_digits(line.trim()));
    starts_with_one_number && starts_with_an_input(lines, format)
}

/// Whether these lines start with a valid header and all of its rows.
fn starts_with_an_input<'a>(
    mut lines: impl Iterator<Item = (usize, &'a str)>,
    format: &Format,
) -> bool {
    let Some((header_number, header)) = lines.next() else {
        return false;
    };
    if tokens(header).count() != format.header.len() {
        return false;
    }
    GridReader::from_header(header, format)
        .and_then(|mut grid| grid.read_rows(&mut lines, header_number))
        .is_ok()
}
