//! Works out how a log ends: with an answer, in the middle of a board, or with neither.
//!
//! The ending shows what a missing board means. If the program printed an answer, it ran to its
//! end. If the log was cut off, the missing boards prove nothing.
//!
//! The hard case is a number alone on the last line. `77` with a line break is an answer, but `2`
//! without a line break is more likely the first cell of a row that was cut off.

use super::cutting::MatchedLog;
use super::log::Log;
use crate::input::{number, text};
use crate::judge::verdict::last_number;

const LINE_BREAKS: [char; 2] = ['\n', '\r'];
/// The most characters that a single cell usually has, as in `-1`.
const MAX_CELL_LENGTH: usize = 2;

/// What the last lines of a log say.
#[derive(Clone, Copy)]
pub struct LogEnd {
    /// Whether the last number outside the rows of boards is the right score.
    pub has_right_answer: bool,
    /// The number that stands alone on the last line, unless it is the start of a row.
    pub answer: Option<i64>,
    /// Whether at most one line is a number alone. A running score would make several such lines.
    pub is_only_lone_number: bool,
    /// Whether the log ends with a line break.
    pub ends_with_line_break: bool,
    /// Whether the log stops in the middle of a board.
    pub is_inside_board: bool,
}

impl LogEnd {
    /// Looks at the end of the text `whole`, from which `log` was read. `score` is the right answer,
    /// and `highest_value` is the highest number that a cell is likely to hold.
    pub fn of(whole: &str, log: &Log, matched: &MatchedLog, score: u64, highest_value: i8) -> Self {
        // In the original text, a row with blank cells can look like a number alone.
        let whole = log.filled_text().unwrap_or(whole);
        let ends_with_line_break = whole.ends_with(LINE_BREAKS);
        let has_right_answer = ends_with_score(whole, log.size.cols, score);
        let last_line = lines_from_end(whole).next().unwrap_or_default();
        let lone_number = number::integer(last_line.trim());
        let spare_rows = log.spare_rows(matched.end);

        // A number that is too high for a cell is still one if a separator follows it, or if a
        // board has clearly begun.
        let fits_in_cell =
            lone_number.is_none_or(|number| number <= highest_value.into() || log.has_cell(number));
        let may_be_cells = fits_in_cell || last_line.ends_with([' ', '\t']) || spare_rows > 1;
        let stops_in_tokens = !ends_with_line_break
            && log.partial_row() > 0
            && may_be_cells
            && !is_one_long_token(last_line);
        let stops_in_blank_cells =
            log.filled_text().is_some() && fits_in_cell && ends_with_nearly_blank_line(whole);
        let is_right_answer = lone_number.is_some() && has_right_answer;
        let stops_inside_row = (stops_in_tokens || stops_in_blank_cells) && !is_right_answer;
        let stops_between_rows =
            spare_rows > 0 && log.ends_with_row(ends_with_line_break) && lone_number.is_none();
        Self {
            has_right_answer,
            answer: lone_number.filter(|_| !stops_inside_row),
            is_only_lone_number: !has_several_lone_numbers(whole),
            ends_with_line_break,
            is_inside_board: stops_inside_row || stops_between_rows,
        }
    }
}

/// Yields the lines that are not blank, the last one first.
fn lines_from_end(whole: &str) -> impl Iterator<Item = &str> {
    let lines = whole.rsplit(LINE_BREAKS);
    lines.filter(|line| !line.trim().is_empty())
}

/// Whether `score` is the last number in the lines that do not look like rows.
fn ends_with_score(whole: &str, cols: usize, score: u64) -> bool {
    let mut other_lines = lines_from_end(whole).filter(|line| !looks_like_row(line, cols));
    other_lines.find_map(last_number) == Some(&score.to_string())
}

/// Whether a line has enough numbers for a row. With one column, such a line may be the answer.
fn looks_like_row(line: &str, cols: usize) -> bool {
    let tokens = line.split([' ', '\t', ',']);
    let numbers = tokens.filter(|token| number::is_number(token.trim_matches(['[', ']'])));
    cols > 1 && numbers.count() >= cols
}

/// Whether a line is one token that is too long for a cell, as the ruler `-----` is.
fn is_one_long_token(line: &str) -> bool {
    line.len() > MAX_CELL_LENGTH && !line.contains([' ', '\t', ',', '[', '('])
}

/// Whether the last line that is not empty holds spaces or tabs, and at most one number. If empty
/// cells are printed as spaces, such a line may be the start of a board.
fn ends_with_nearly_blank_line(whole: &str) -> bool {
    let mut lines = whole.rsplit(LINE_BREAKS);
    let line = lines.find(|line| !line.is_empty()).unwrap_or_default();
    let text = line.trim();
    text.len() < line.len() && (text.is_empty() || number::is_number(text))
}

fn has_several_lone_numbers(whole: &str) -> bool {
    let mut lone_numbers = text::lines(whole).filter(|(_, line)| number::is_number(line.trim()));
    lone_numbers.nth(1).is_some()
}
