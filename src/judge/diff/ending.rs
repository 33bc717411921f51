//! How a log ends: with an answer, in the middle of a board, or with neither.

use super::log::Log;
use super::trail::MatchedLog;
use crate::input::{number, text};
use crate::judge::verdict::last_number;

#[derive(Clone, Copy)]
pub struct LogEnd {
    /// Its last line that has a number and is no row ends in the right score.
    pub has_right_answer: bool,
    /// A number alone on its last line.
    pub answer: Option<i64>,
    /// Whether no other line is a number alone, as a running score would be.
    pub is_only_number: bool,
    pub is_terminated: bool,
    pub is_inside_board: bool,
}

impl LogEnd {
    pub fn of(whole: &str, log: &Log, trail: &MatchedLog, score: u64, highest_value: i8) -> Self {
        let cols = log.size.cols;
        let is_row = |line: &str| {
            cols > 1
                && line
                    .split([' ', '\t', ','])
                    .filter(|token| number::is_number(token.trim_matches(['[', ']'])))
                    .count()
                    >= cols
        };
        let last_lines = whole
            .rsplit(['\n', '\r'])
            .filter(|line| !line.trim().is_empty());
        let score = score.to_string();
        let has_right_answer = last_lines
            .clone()
            .filter(|line| !is_row(line))
            .find_map(last_number)
            == Some(&score);

        let (last_line, is_terminated) = (
            last_lines.clone().next().unwrap_or_default(),
            whole.ends_with(['\n', '\r']),
        );
        let lone = number::integer(last_line.trim());
        let is_cell = lone.is_none_or(|number| number <= highest_value.into())
            || last_line.ends_with([' ', '\t'])
            || log.spare_rows(trail.end) > 1;
        let is_ruler = last_line.len() > 2 && !last_line.contains([' ', '\t', ',', '[', '(']);
        let has_stump = !is_terminated
            && log.partial_row() > 0
            && is_cell
            && !is_ruler
            && !(lone.is_some() && has_right_answer);
        let has_spare_rows = log.spare_rows(trail.end) > 0
            && log.ends_with_row(is_terminated)
            && (has_stump || lone.is_none());
        let mut lone_numbers =
            text::lines(whole).filter(|(_, line)| number::is_number(line.trim()));
        Self {
            has_right_answer,
            answer: lone.filter(|_| !has_stump),
            is_only_number: lone_numbers.nth(1).is_none(),
            is_terminated,
            is_inside_board: has_stump || has_spare_rows,
        }
    }

    pub fn has_wrong_answer(self) -> bool {
        self.answer.is_some() && !self.has_right_answer
    }
}
