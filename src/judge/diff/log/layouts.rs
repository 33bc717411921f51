//! Splits a line into cells by their columns, so that a blank cell is not lost.
//!
//! These lines all show the row `1`, blank, `-1`:
//!
//! ```text
//! "  1    -1"     padded by `%3s`
//! "1     -1 "     padded by `%-3s`
//! " 1    -1 "     padded by `%2s`, with a space after each cell
//! "1   -1 "       unpadded, with a space after each cell
//! "1\t\t-1"       with tabs
//! ```
//!
//! A line must fit its [`Layout`] exactly, which keeps most other text from passing as a row.

use super::tokens::{self, CLOSING_BRACKETS, OPENING_BRACKETS};
use crate::input::number;

/// A padded cell has room for at least a character and a space.
const MIN_PADDED_WIDTH: usize = 2;
/// No learner pads a cell to more characters than this.
const MAX_PADDED_WIDTH: usize = 12;

/// A way to print the cells of a row. The separator after the last cell is always optional.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Layout {
    /// Each cell takes `width` characters, including any space after it.
    Padded { width: usize, alignment: Alignment },
    /// A space follows each cell, and a blank cell is one more space.
    Unpadded,
    /// A tab follows each cell, and a blank cell is nothing or spaces.
    Tabs,
}

/// Where the text of a padded cell stands.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Alignment {
    Left,
    Right,
    /// On the right, but before the space that separates the cells.
    RightBeforeSpace,
}

impl Layout {
    /// The layouts in which a line of this length could be a row of `cols` cells.
    pub fn candidates(line: &str, cols: usize) -> [Self; 5] {
        let width = line.chars().count().div_ceil(cols);
        let width = width.clamp(MIN_PADDED_WIDTH, MAX_PADDED_WIDTH);
        let padded = |alignment| Self::Padded { width, alignment };
        [
            padded(Alignment::Left),
            padded(Alignment::Right),
            padded(Alignment::RightBeforeSpace),
            Self::Unpadded,
            Self::Tabs,
        ]
    }

    /// The cells of a line, where a blank cell is an empty string. It is `None` if the line is not
    /// a row of `cols` cells in this layout.
    pub fn cells(self, line: &str, cols: usize) -> Option<Vec<&str>> {
        let mut cells = Vec::new();
        let mut rest = line;
        for col in 0..cols {
            let (cell, after) = self.split_first_cell(rest, col + 1 == cols)?;
            if !is_cell(cell) {
                return None;
            }
            cells.push(cell);
            rest = after;
        }
        // The answer `1234` must not become the cells `12` and `34`.
        let digits = line.trim();
        let cuts_a_number = number::is_digits(digits) && !cells.contains(&digits);
        (rest.is_empty() && !cuts_a_number).then_some(cells)
    }

    /// Returns the first cell of a text without its padding, and the text after its separator.
    fn split_first_cell(self, text: &str, is_last: bool) -> Option<(&str, &str)> {
        let after_separator =
            |rest, separator: char| str::strip_prefix(rest, separator).or(is_last.then_some(rest));
        match self {
            Self::Padded { width, alignment } => match alignment {
                Alignment::Left => {
                    let last_cell = || split_at_char(text, width - 1).filter(|_| is_last);
                    let (cell, rest) = split_at_char(text, width).or_else(last_cell)?;
                    Some((cell.trim_end_matches(' '), rest))
                }
                Alignment::Right => {
                    let (cell, rest) = split_at_char(text, width)?;
                    Some((cell.trim_start_matches(' '), rest))
                }
                Alignment::RightBeforeSpace => {
                    let (cell, rest) = split_at_char(text, width - 1)?;
                    Some((cell.trim_start_matches(' '), after_separator(rest, ' ')?))
                }
            },
            Self::Unpadded => {
                let (cell, rest) = match text.strip_prefix(' ') {
                    Some(rest) => ("", rest),
                    None if text.is_empty() => return None,
                    None => split_before(text, ' '),
                };
                Some((cell, after_separator(rest, ' ')?))
            }
            Self::Tabs => {
                let (cell, rest) = split_before(text, '\t');
                Some((cell.trim_matches(' '), after_separator(rest, '\t')?))
            }
        }
    }
}

/// Splits a text after `count` characters, or returns `None` if it has fewer.
fn split_at_char(text: &str, count: usize) -> Option<(&str, &str)> {
    let mut chars = text.chars();
    chars.nth(count - 1)?;
    Some(text.split_at(text.len() - chars.as_str().len()))
}

/// Splits a text before its first separator, or at its end if it has none.
fn split_before(text: &str, separator: char) -> (&str, &str) {
    text.split_at(text.find(separator).unwrap_or(text.len()))
}

/// Whether a text is nothing, a whole number, or a mark of one character such as `#`.
fn is_cell(text: &str) -> bool {
    let is_mark = || {
        text.chars().count() == 1
            && tokens::split(text).next().is_some()
            && !text.contains(OPENING_BRACKETS)
            && !text.contains(CLOSING_BRACKETS)
    };
    text.is_empty() || number::integer(text).is_some() || is_mark()
}
