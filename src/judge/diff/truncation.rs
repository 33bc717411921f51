//! Says which grids cannot be trusted because the log is truncated.
//!
//! A console keeps only the last lines of a log, and a learner may copy any part of it. What is left
//! can look like a wrong board in three ways. These are logs of 2×2 boards:
//!
//! ```text
//! 2 .  ┐ The end of one board      1 .  ┐ The first number was -1,      0 1  ┐ A stray line and
//! . 1  ┘ and the start of          . 2  ┘ and has lost its sign.        3 2  ┘ the start of a board
//! . 2    the next
//! ```
//!
//! A stretch that has exactly the height of a grid shows where that grid starts and ends.

use std::iter::zip;
use std::ops::Range;

use super::cutting::{Cut, LogReading, LoggedGrid};
use super::ending::LogEnd;
use super::game::RecordedGame;
use super::labels;
use super::log::Log;
use crate::grid::{EMPTY, Grid, Pos, Size};
use crate::puzzles::boards::Board;

/// What is known of how a log starts and ends.
pub struct Truncation<'a> {
    reading: LogReading<'a>,
    grids: &'a [LoggedGrid],
    /// Whether the log's very last character is a part of its last grid.
    ends_in_last_cell: bool,
    /// Whether the log stops in the middle of a row.
    ends_inside_row: bool,
    /// Whether the log ends with the program's answer, and so has not lost its end.
    has_answer: bool,
    /// Whether the log has a part of a row or of a grid, which shows that something is cut off.
    is_truncated: bool,
    /// Whether a right board, or the answer at the log's end, shows where grids start.
    shows_grid_starts: bool,
}

impl<'a> Truncation<'a> {
    pub fn new(reading: LogReading<'a>, grids: &'a [LoggedGrid], ending: LogEnd) -> Self {
        let log = reading.log;
        let is_whole = |rows: &Range<usize>| rows.len().is_multiple_of(log.size.rows);
        let is_truncated = log.starts_with_partial_row
            || ending.is_inside_board
            || !reading.stretches.iter().all(is_whole)
            || grids.iter().any(|grid| grid.cut == Cut::Ragged);
        let has_answer = ending.answer.is_some();
        let has_right_board = grids.iter().any(LoggedGrid::is_right);
        Self {
            reading,
            grids,
            ends_in_last_cell: !ending.ends_with_line_break
                && log.partial_row() == 0
                && log.ends_with_row(ending.ends_with_line_break),
            ends_inside_row: ending.is_inside_board && log.partial_row() > 0,
            has_answer,
            is_truncated,
            shows_grid_starts: has_answer || has_right_board,
        }
    }

    fn log(&self) -> &'a Log {
        self.reading.log
    }

    /// Whether a grid may be made of rows that do not belong together.
    pub fn may_span_two_boards(&self, index: usize) -> bool {
        let grid = &self.grids[index];
        if self.is_truncated && !self.shows_grid_starts && !self.is_a_stretch_of_its_own(grid) {
            return true;
        }
        match grid.cut {
            Cut::RightBoard => false,
            _ if !self.log().is_evenly_spaced(grid.row) => true,
            // The half row after it may be its true last row. Its first row is then some other line.
            Cut::Whole => self.ends_inside_row && self.has_last_row(grid),
            Cut::Ragged => !self.has_answer && index + 1 == self.grids.len(),
            Cut::Torn => true,
        }
    }

    /// Whether a grid's rows surely belong together, given that [`Self::may_span_two_boards`] has
    /// let it pass. `is_past_the_input` says whether a right board other than the input came before it.
    ///
    /// A grid that is not ragged needs such a board, or the answer at the log's end. A ragged grid
    /// needs the answer, and also either such a board or top rows that cannot have been cut off.
    pub fn is_surely_one_grid(&self, index: usize, is_past_the_input: bool) -> bool {
        let grid = &self.grids[index];
        if grid.cut != Cut::Ragged {
            return self.has_answer || is_past_the_input;
        }
        let log = self.log();
        // If grids follow each other with no gap, any of them may take rows from the one above.
        let shares_its_stretch = self.stretch_of(grid).len() >= 2 * log.size.rows;
        let may_lack_top_rows =
            log.starts_with_row || log.starts_with_partial_row || shares_its_stretch;
        self.has_answer && (is_past_the_input || !may_lack_top_rows)
    }

    /// Whether the log starts in the middle of a grid.
    pub fn seems_to_start_inside_a_grid(&self) -> bool {
        let log = self.log();
        let first_rows = self.reading.stretches.first().map_or(0, Range::len);
        (log.starts_with_row && first_rows < log.size.rows)
            || (log.starts_with_partial_row && !first_rows.is_multiple_of(log.size.rows))
    }

    /// Whether a grid is a whole stretch, and another stretch follows.
    fn is_a_stretch_of_its_own(&self, grid: &LoggedGrid) -> bool {
        let stretch = self.stretch_of(grid);
        stretch.len() == self.log().size.rows && Some(stretch) != self.reading.stretches.last()
    }

    fn stretch_of(&self, grid: &LoggedGrid) -> &'a Range<usize> {
        let stretches = self.reading.stretches;
        &stretches[stretches.partition_point(|rows| rows.end <= grid.row)]
    }

    fn has_last_row(&self, grid: &LoggedGrid) -> bool {
        grid.row + self.log().size.rows == self.log().row_count()
    }

    /// Whether a grid's first rows are a right board's last ones, and too full to be so by chance.
    pub fn starts_inside_a_board(&self, logged: &Grid, game: &RecordedGame) -> bool {
        let cols = logged.cols();
        let is_end_of_a_board = |start: &[i8]| {
            let mut boards = (0..=game.last_step()).filter_map(|step| game.cells(step));
            self.is_too_full_for_chance(start) && boards.any(|right| right.cells().ends_with(start))
        };
        let mut starts = (1..logged.rows()).map(|rows| &logged.cells()[..rows * cols]);
        self.log().starts_with_row && starts.any(is_end_of_a_board)
    }

    /// Whether a grid may be one stray line and then a right board whose last row is cut off.
    ///
    /// This is so only in a log with no right board and no answer. A right board would show whether
    /// the program prints such a line, and an answer would show that nothing is cut off.
    pub fn ends_inside_a_board(&self, index: usize, game: &RecordedGame) -> bool {
        let log = self.log();
        let grid = &self.grids[index];
        let may_be_cut = self.has_last_row(grid) && log.may_lack_next_row();
        if !may_be_cut || self.shows_grid_starts {
            return false;
        }
        let later_rows = &log.grid(grid.row)[log.size.cols..];
        let notation = self.reading.notation;
        let values = Vec::from_iter(later_rows.iter().map(|&symbol| notation.value(symbol)));
        let starts_with_those_rows = |board: &Board| match board {
            Board::Cells(right) => right.cells().starts_with(&values),
            Board::Labels(right) => {
                zip(later_rows, right.cells()).all(|(&symbol, &label)| symbol == label as i32)
            }
        };
        self.is_too_full_for_chance(&values) && game.boards.iter().any(starts_with_those_rows)
    }

    /// Whether some rows have at least a row's worth of cells that are not empty. Emptier rows fit
    /// many boards.
    fn is_too_full_for_chance(&self, cells: &[i8]) -> bool {
        let filled = cells.iter().filter(|&&cell| cell != EMPTY).count();
        filled >= self.log().size.cols
    }

    /// The cells of a grid whose number may be cut in two where the log starts or stops.
    fn cells_at_an_end(&self, index: usize) -> Vec<Pos> {
        let grid = &self.grids[index];
        let Size { rows, cols } = self.log().size;
        let may_lack_first_character = grid.row == 0 && self.log().starts_with_row;
        let may_lack_last_character = self.ends_in_last_cell && self.has_last_row(grid);
        let first = may_lack_first_character.then_some(Pos::new(0, 0));
        let last = may_lack_last_character.then_some(Pos::new(rows - 1, cols - 1));
        first.into_iter().chain(last).collect()
    }

    /// A grid with the numbers that the truncation may have shortened, as -1 to 1 or 10 to 1, taken from a
    /// right board. It is `None` if there is no such number.
    ///
    /// We do not know which marks the program prints, so any value in such a corner is excused if the
    /// right cell is empty, negative or above 9.
    pub fn with_whole_numbers(&self, index: usize, logged: &Grid, right: &Grid) -> Option<Grid> {
        let has_one_character = |value: i8| (0..10).contains(&value);
        let mut restored = None;
        for pos in self.cells_at_an_end(index) {
            // If empty cells are spaces, a number that is cut away altogether looks like one.
            let is_cut_away = logged[pos] == EMPTY && self.log().filled_text().is_some();
            if logged[pos] != right[pos] && (is_cut_away || !has_one_character(right[pos])) {
                restored.get_or_insert_with(|| logged.clone())[pos] = right[pos];
            }
        }
        restored
    }

    /// Whether a grid is a right board whose first or last number is cut in two.
    pub fn has_shortened_number(&self, index: usize, game: &RecordedGame) -> bool {
        let at_an_end = self.cells_at_an_end(index);
        if at_an_end.is_empty() {
            return false;
        }
        let logged = self
            .reading
            .notation
            .grid(self.log(), self.grids[index].row);
        let symbols = self.log().grid(self.grids[index].row);
        let is_shortened_board =
            |right: &Grid| self.with_whole_numbers(index, &logged, right).as_ref() == Some(right);
        // If a label is 9 or more, the next one has two digits, and could lose one of them.
        let has_long_label = symbols.iter().any(|&label| label >= 9);
        let is_shortened_labelling = |right: &Grid<u32>| {
            let misfits = || labels::misfits(right, symbols);
            has_long_label && misfits().iter().all(|pos| at_an_end.contains(pos))
        };
        (0..=game.last_step()).any(|step| {
            game.cells(step).is_some_and(is_shortened_board)
                || game.labels(step).is_some_and(is_shortened_labelling)
        })
    }
}
