//! Groups the rows of a log into *stretches*, which are runs of rows that were printed together.
//!
//! A stretch holds any number of boards, but a board never spans two stretches. There are two ways
//! to group the rows:
//!
//! - The *strict* way ends a stretch at any gap or change of style, and leaves out every row that
//!   has an unusual word.
//! - The *lax* way goes on over blank lines, for logs that are double spaced, and over any change of
//!   style but that of the border. It also accepts one unusual word, for logs that print a word such
//!   as `gone` for an empty cell.
//!
//! In both ways, a new stretch also starts where the program's own row numbers start again, and at
//! a list with a *prefix*, such as `sizes [1, 2]`, if the row above has none.
//!
//! A row's *style* is how it is printed, such as in brackets or with tabs. An *unusual word* is one
//! that programs seldom print for a cell.

use std::collections::HashMap;
use std::ops::Range;

use super::{Log, LogRow, Padding, Separator};

/// A log with at most this many stretches might be nothing but pieces of boards: one that is cut
/// off at its start, and one at its end.
const MAX_CUT_BOARDS: usize = 2;

impl Log {
    /// The stretches of the log, as ranges of row numbers, without the rows of any border.
    pub fn stretches(&self, is_lax: bool) -> Vec<Range<usize>> {
        let cell_word = if is_lax { self.cell_word() } else { None };
        let is_of_board = |row: &LogRow| row.word.is_none() || row.word == cell_word;
        let belong_together = |above: &LogRow, below: &LogRow| {
            is_of_board(above)
                && is_of_board(below)
                && below.continues(above, is_lax)
                && !below.starts_a_new_print(above)
        };
        let mut stretches = Vec::new();
        let mut start = 0;
        for rows in self.rows.chunk_by(belong_together) {
            if is_of_board(&rows[0]) {
                stretches.push(start..start + rows.len());
            }
            start += rows.len();
        }
        if self.border == Padding::NONE {
            stretches
        } else {
            self.without_border_rows(stretches)
        }
    }

    /// Whether blank lines separate all the rows of the grid that starts at this row, or none of them.
    /// A lax stretch can join the end of one board to the start of the next, across a blank line. Blank
    /// lines are not counted, so this cannot show such a join in a log that is double spaced.
    pub fn is_evenly_spaced(&self, first_row: usize) -> bool {
        // A row's gap stands above it, so the first row's gap is outside the grid.
        let lower_rows = &self.rows[first_row + 1..first_row + self.size.rows];
        lower_rows.windows(2).all(|two| two[0].gap == two[1].gap)
    }

    /// The most frequent unusual word, if the log seems to print it for a cell.
    fn cell_word(&self) -> Option<i32> {
        let mut counts: HashMap<i32, usize> = HashMap::new();
        for word in self.rows.iter().filter_map(|row| row.word) {
            *counts.entry(word).or_default() += 1;
        }
        let (&word, _) = counts.iter().max_by_key(|&(word, count)| (count, word))?;
        (self.is_in_adjacent_rows(word) || self.changes_columns(word)).then_some(word)
    }

    /// Whether two rows in sequence have this word. A caption stands alone between two boards.
    fn is_in_adjacent_rows(&self, word: i32) -> bool {
        let mut pairs = self.rows.windows(2);
        pairs.any(|pair| pair.iter().all(|row| row.word == Some(word)))
    }

    /// Whether two rows have this word in different columns. In a caption it keeps its place.
    fn changes_columns(&self, word: i32) -> bool {
        let places = |row: usize| self.row(row).iter().map(move |&symbol| symbol == word);
        let mut rows = (0..self.rows.len()).filter(|&row| self.rows[row].word == Some(word));
        let first = rows.next();
        first.is_some_and(|first| rows.any(|row| !places(row).eq(places(first))))
    }

    /// Narrows the stretches to the boards between their border rows. If the program prints only
    /// the columns of its border, the stretches stay as they are. If the log has only pieces of
    /// bordered boards, no stretch is left.
    fn without_border_rows(&self, stretches: Vec<Range<usize>>) -> Vec<Range<usize>> {
        let boards = self.framed_boards(&stretches);
        let has_border_row = |rows: &Range<usize>| {
            (self.border.before > 0 && self.is_border(rows.start))
                || (self.border.after > 0 && self.is_border(rows.end - 1))
        };
        let has_only_cut_boards =
            stretches.len() <= MAX_CUT_BOARDS && stretches.iter().any(has_border_row);
        if boards.is_empty() && !has_only_cut_boards {
            stretches
        } else {
            boards
        }
    }

    /// Finds the boards that have all their border rows, and returns the rows inside the borders.
    fn framed_boards(&self, stretches: &[Range<usize>]) -> Vec<Range<usize>> {
        let Padding { before, after } = self.border;
        let framed_height = before + self.size.rows + after;
        let mut boards = Vec::new();
        for stretch in stretches {
            let mut top = stretch.start;
            while top + framed_height <= stretch.end {
                let end = top + framed_height;
                let board = top + before..end - after;
                let mut frame = (top..board.start).chain(board.end..end);
                if frame.all(|row| self.is_border(row)) {
                    boards.push(board);
                    top = end;
                } else {
                    top += 1;
                }
            }
        }
        boards
    }
}

impl LogRow {
    /// Whether this row is close enough to the row above, and enough like it, to share its stretch.
    fn continues(&self, above: &Self, is_lax: bool) -> bool {
        if is_lax {
            self.gap < Separator::Text && self.style.border == above.style.border
        } else {
            self.gap == Separator::None && self.style == above.style
        }
    }

    /// Whether the text before this row's cells shows that the row above was printed for something
    /// else. That text is a lower row number than the one above, or a row number or a prefix where
    /// the row above has none.
    fn starts_a_new_print(&self, above: &Self) -> bool {
        let restarts_numbering = match (above.row_number, self.row_number) {
            (Some(previous), Some(number)) => number < previous,
            (None, Some(_)) => true,
            (_, None) => false,
        };
        restarts_numbering || (self.style.has_prefix && !above.style.has_prefix)
    }
}
