//! Reads a grid that is written as an array literal in source code.
//!
//! ```text
//! int[][] board = {
//!     {1, 0},
//!     {0, 1},
//! };
//! ```
//!
//! The literal is rewritten as JSON, with square brackets and no trailing commas, and `json_grid`
//! reads that. The readers come here only after text has failed as the text form or as JSON. Each
//! of the two `read` functions returns `None` if the text is not such a literal either, so that its
//! caller can report the first failure.

use super::json::Json;
use super::json_grid::read_grid_carefully;
use super::text::{SkippedLines, is_prose, lines, second_input};
use super::{Format, Input, Warning};
use crate::error::{Error, Result};

/// The longest text that is searched for a grid in source code. Nobody types a longer one.
pub(super) const MAX_SOURCE_BYTES: usize = 1 << 20;

/// The most lines of other text that may stand around the literal. With more, the text is probably
/// a whole program, and the literal may be its table of directions.
const MAX_LINES_AROUND: usize = 4;

/// The brackets that open an array, in one language or another.
const OPENING_BRACKETS: [char; 2] = ['[', '{'];
/// The brackets that close an array.
const CLOSING_BRACKETS: [char; 2] = [']', '}'];

/// Reads an array of arrays of numbers that has little more than a declaration around it.
pub(super) fn read(text: &str, format: &Format) -> Option<Result<(Input, Vec<Warning>)>> {
    let literal = ArrayLiteral::find(text)?;
    if let Some(second) = ArrayLiteral::find(&text[literal.end..]) {
        let line = line_number_at(text, literal.end + second.start);
        return Some(Err(second_input().on_line(line)));
    }

    let skipped = lines_around(&literal, text)?;
    let json = Json::parse(&literal.json).ok()?;
    Some(match read_grid_carefully(json, format) {
        Ok(grid) => Ok((format.input(grid), skipped.into_warnings())),
        // The pointer would lead into JSON that the sender never wrote, so give the line instead.
        Err(error) => Err(Error {
            pointer: None,
            ..error.on_line(line_number_at(text, literal.start))
        }),
    })
}

/// Reads a literal that starts like JSON but is not JSON, such as `{{1, 0}, {0, 1}}` or
/// `[[1, 0], [0, 1],];`. Text with a letter or a double quote in it was meant to be JSON, and gives
/// `None`.
pub(super) fn read_bare(text: &str, format: &Format) -> Option<Result<(Input, Vec<Warning>)>> {
    if text.len() > MAX_SOURCE_BYTES || text.contains(|c: char| c.is_alphabetic() || c == '"') {
        return None;
    }
    read(text, format)
}

/// An array of arrays of numbers that was found in some text.
struct ArrayLiteral {
    /// The byte offset of its first bracket.
    start: usize,
    /// The byte offset just after its last bracket.
    end: usize,
    /// The literal with square brackets and without trailing commas.
    json: String,
}

impl ArrayLiteral {
    /// Finds the first literal in the text. Returns `None` if there is none, or if it never closes.
    fn find(text: &str) -> Option<Self> {
        let start = text
            .match_indices(OPENING_BRACKETS)
            .map(|(offset, _)| offset)
            .find(|&offset| starts_with_a_row(&text[offset + 1..]))?;

        let mut json = String::new();
        let mut depth = 0;
        for (offset, character) in text[start..].char_indices() {
            if OPENING_BRACKETS.contains(&character) {
                json.push('[');
                depth += 1;
            } else if CLOSING_BRACKETS.contains(&character) {
                let without_trailing_comma = json.trim_end().trim_end_matches(',');
                json.truncate(without_trailing_comma.len());
                json.push(']');
                depth -= 1;
            } else {
                json.push(character);
            }
            if depth == 0 {
                let end = start + offset + 1;
                return Some(Self { start, end, json });
            }
        }
        None
    }
}

/// Whether the text starts with an opening bracket and a number.
fn starts_with_a_row(text: &str) -> bool {
    let Some(row) = text.trim_start().strip_prefix(OPENING_BRACKETS) else {
        return false;
    };
    row.trim_start()
        .starts_with(|c: char| c.is_ascii_digit() || c == '-')
}

/// Collects the text before and after the literal, for a warning.
///
/// Returns `None` if that text is not safe to skip: if there is too much of it, if it has a line of
/// numbers, or if its brackets show that the literal is a part of something larger.
fn lines_around<'a>(literal: &ArrayLiteral, text: &'a str) -> Option<SkippedLines<'a>> {
    let before = lines(&text[..literal.start]);
    // The text after the literal starts on the literal's last line.
    let last_line = line_number_at(text, literal.end - 1);
    let after = lines(&text[literal.end..]).map(|(number, line)| (last_line + number - 1, line));
    let around = before
        .chain(after)
        .filter(|(_, line)| !matches!(line.trim(), "" | ";"));

    let mut skipped = SkippedLines::default();
    for (index, (number, line)) in around.enumerate() {
        if index == MAX_LINES_AROUND || !is_prose(line) || has_unmatched_bracket(line) {
            return None;
        }
        skipped.add(number, line);
    }
    Some(skipped)
}

fn has_unmatched_bracket(line: &str) -> bool {
    line.matches(OPENING_BRACKETS).count() != line.matches(CLOSING_BRACKETS).count()
}

/// The number of the line that holds the bracket at this byte offset. The first line is 1.
fn line_number_at(text: &str, bracket_offset: usize) -> usize {
    lines(&text[..=bracket_offset]).count()
}
