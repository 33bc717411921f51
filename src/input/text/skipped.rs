//! Decides which lines around a grid are prose, and counts the lines that a reader skips.
//!
//! The text reader and `array_literal` both skip such lines. The sender gets one `skipped-lines`
//! warning, which says how many there were and quotes the first.

use super::split::tokens;
use crate::error::{count, quote};
use crate::i18n::message;
use crate::input::Warning;
use crate::input::number::is_number;

/// Whether a line is a title, a remark or a ruler such as `-----`, and so can be skipped.
///
/// That is true of a line with a word in it, and of a line with no digit. A line such as `1 ? 0` is
/// not prose: it is more likely a damaged row.
pub fn is_prose(line: &str) -> bool {
    // Korean in an old encoding such as CP949 decodes to replacement characters.
    let is_letter = |c: char| c.is_alphabetic() || c == char::REPLACEMENT_CHARACTER;
    // A number such as `1e0` has a letter too.
    let is_word = |token: &str| token.contains(is_letter) && !is_number(token);
    !line.contains(char::is_numeric) || tokens(line).any(is_word)
}

/// A record of the lines that a reader has skipped around the grid.
#[derive(Default)]
pub struct SkippedLines<'a> {
    count: usize,
    /// The number of the first skipped line. It has no meaning while `count` is 0.
    first_number: usize,
    /// The text of the first skipped line.
    first_line: &'a str,
}

impl<'a> SkippedLines<'a> {
    /// Records that a line was skipped.
    pub fn add(&mut self, number: usize, line: &'a str) {
        if self.count == 0 {
            self.first_number = number;
            self.first_line = line;
        }
        self.count += 1;
    }

    /// Records the line if it is prose, and returns whether it is.
    pub(super) fn add_if_prose(&mut self, number: usize, line: &'a str) -> bool {
        let is_prose = is_prose(line);
        if is_prose {
            self.add(number, line);
        }
        is_prose
    }

    pub(super) fn first_line_number(&self) -> Option<usize> {
        (self.count > 0).then_some(self.first_number)
    }

    /// Returns one warning about all the skipped lines, or none if no line was skipped.
    pub fn into_warnings(self) -> Vec<Warning> {
        let Some(number) = self.first_line_number() else {
            return Vec::new();
        };
        vec![skipped_lines_warning(self.count, number, self.first_line)]
    }
}

fn skipped_lines_warning(skipped: usize, first_number: usize, first_line: &str) -> Warning {
    let lines = count(skipped, "line");
    let quoted = quote(first_line.trim());
    Warning {
        code: "skipped-lines",
        detail: message!(
            "skipped {lines} of text around the grid, from line {first_number}: {quoted}",
            "격자가 아닌 줄 {skipped}개를 건너뛰었습니다. \
             처음은 {first_number}번째 줄입니다: {quoted}"
        ),
    }
}
