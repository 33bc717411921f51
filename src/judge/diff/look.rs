//! Says what a logged grid looks like, if it is not a board of the game.
//!
//! A log has many such grids that are no fault: visited marks, sizes, and boards that are half done.
//! The [`Look`] of a grid sets the price of ignoring it, and the price of blaming it. It depends on
//! how far the game has got, and the puzzle's own `CellRules` decide most of it.

use super::game::RecordedGame;
use super::labels::{self, LabelMatch};
use super::log::Log;
use super::trail::{Cut, LogReading, LoggedGrid};
use crate::grid::{EMPTY, Grid};
use crate::puzzles::boards::{CellRules, NextBoard, NextBoards, cells_apart, values_apart};

/// The marks for an empty cell are learned from this many right boards.
const BOARDS_FOR_MARKS: usize = 32;
/// If a log has lost its beginning, this many grids can come before its first right board.
const MAX_GRIDS_BEFORE_A_BOARD: usize = 4;

/// What a grid seems to be, and whether as a board of cells or as a labelling.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Look {
    pub kind: LookKind,
    pub is_labelling: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LookKind {
    /// The log is cut off in or beside the grid, so nothing can be said of it.
    Unreadable,
    /// It is a table of something else.
    Foreign,
    /// A right program can hold it half way through a step.
    Unfinished,
    /// It seems to be meant as one of the next boards, and is wrong.
    Attempt,
    /// It is clearly meant as one of the next boards, such as by differing from it in only one cell.
    CloseAttempt,
}

/// A log's grids, and all that is needed to look at them.
pub struct Viewer<'a> {
    pub reading: LogReading<'a>,
    pub grids: &'a [LoggedGrid],
    pub rules: Option<&'static CellRules>,
    /// Whether the log's very last character is a part of its last grid.
    ends_in_last_cell: bool,
    /// The symbols that the right boards have in their empty cells.
    empty_marks: Vec<i32>,
}

impl<'a> Viewer<'a> {
    pub fn new(
        reading: LogReading<'a>,
        grids: &'a [LoggedGrid],
        rules: Option<&'static CellRules>,
        ends_with_line_break: bool,
    ) -> Self {
        let LogReading { log, notation, .. } = reading;
        let right_boards = grids
            .iter()
            .filter(|grid| grid.is_right())
            .take(BOARDS_FOR_MARKS);
        let symbols = right_boards.flat_map(|grid| log.grid(grid.row)).copied();
        let mut empty_marks: Vec<i32> = symbols
            .filter(|&symbol| notation.value(symbol) == EMPTY)
            .collect();
        empty_marks.sort_unstable();
        empty_marks.dedup();
        Self {
            reading,
            grids,
            rules,
            ends_in_last_cell: !ends_with_line_break
                && log.partial_row() == 0
                && log.ends_with_row(false),
            empty_marks,
        }
    }

    fn log(&self) -> &'a Log {
        self.reading.log
    }

    /// The grid with this index, as the puzzle's values.
    pub fn cells(&self, index: usize) -> Grid {
        self.reading
            .notation
            .grid(self.log(), self.grids[index].row)
    }

    /// The grid with this index, as it was printed.
    pub fn symbols(&self, index: usize) -> &'a [i32] {
        self.log().grid(self.grids[index].row)
    }

    /// The look of a grid that comes after the board of the step `after`.
    pub fn look(&self, index: usize, game: &RecordedGame, after: usize) -> Look {
        let of_cells = |kind| Look {
            kind,
            is_labelling: false,
        };
        if self.grids[index].cut == Cut::Torn || self.is_frayed(index, game) {
            return of_cells(LookKind::Unreadable);
        }
        let as_cells = self.look_as_cells(index, game, after);
        match self.look_as_labelling(index, game, after) {
            Some(kind) if as_cells == LookKind::Foreign => Look {
                kind,
                is_labelling: true,
            },
            _ => of_cells(as_cells),
        }
    }

    fn look_as_cells(&self, index: usize, game: &RecordedGame, after: usize) -> LookKind {
        let Some(rules) = self.rules.filter(|_| self.has_only_marks_of_boards(index)) else {
            return LookKind::Foreign;
        };
        let logged = self.cells(index);
        let round = game.phases.len();
        let may_follow_lost_start =
            after == 0 && index < MAX_GRIDS_BEFORE_A_BOARD && !self.grids[0].is_right();
        let mut near_steps = if may_follow_lost_start {
            1..=game.last_step()
        } else {
            after.saturating_sub(round) + 1..=game.unchanged_until(after) + round
        };
        let is_under_way = |step: usize| {
            let before = game.cells_at(step - 1);
            game.cells(step).is_some_and(|done| {
                before != done && (rules.is_unfinished)(game.phase(step), before, done, &logged)
            })
        };
        if near_steps.any(is_under_way) {
            return LookKind::Unfinished;
        }
        if may_follow_lost_start && self.starts_inside_a_board(&logged, game) {
            return LookKind::Unreadable;
        }

        let next = next_boards(game, after, |_| Some(0));
        // Parts of two grids can pass for a board, but they seldom have all of its blocks.
        let is_ragged = self.grids[index].cut == Cut::Ragged;
        let is_patchwork = is_ragged && next.boards().all(|right| values_apart(&logged, right) > 0);
        // A right program may fall and turn once more before it sees that the game is over.
        let is_harmless =
            || next.boards().next().is_none() && (rules.locate_fault)(&next, &logged).is_none();
        if next.boards().any(|right| cells_apart(&logged, right) == 1) {
            LookKind::CloseAttempt
        } else if is_patchwork || !(rules.is_attempt)(&next, &logged) {
            LookKind::Foreign
        } else if is_harmless() {
            LookKind::Unfinished
        } else {
            LookKind::Attempt
        }
    }

    /// The look of a grid as the next labelling, if it has anything to do with one.
    fn look_as_labelling(
        &self,
        index: usize,
        game: &RecordedGame,
        after: usize,
    ) -> Option<LookKind> {
        let compare = |step: usize| {
            Some(labels::look(
                game.labels(step)?,
                game.cells_at(step),
                self.symbols(index),
            ))
        };
        let next = (after + 1..=game.last_step()).find(|&step| game.is_labelling(step))?;
        // A log can lose its beginning, so the grid may be a half-done labelling of any round.
        if (1..=game.last_step()).any(|step| compare(step) == Some(LabelMatch::Unfinished)) {
            return Some(LookKind::Unfinished);
        }
        let is_ragged = self.grids[index].cut == Cut::Ragged;
        match compare(next)? {
            LabelMatch::Wrong { counts_up: true } if !is_ragged => Some(LookKind::CloseAttempt),
            LabelMatch::Wrong { .. } if !is_ragged || !self.is_at_an_end(index) => {
                Some(LookKind::Attempt)
            }
            // It labels a wrong picture that the log does not show. The first picture cannot be wrong.
            LabelMatch::Unrelated if !is_ragged && game.round(next) > 1 => Some(LookKind::Attempt),
            _ => None,
        }
    }

    /// Whether the log may be cut off just before or just after a grid.
    fn is_at_an_end(&self, index: usize) -> bool {
        let log = self.log();
        (index == 0 && log.starts_with_row)
            || (index + 1 == self.grids.len() && log.ends_with_row(false))
    }

    /// Whether a grid marks its empty cells as the right boards do. A table of labels or distances
    /// has many symbols that are no value of the puzzle, and a board has only one.
    pub fn has_only_marks_of_boards(&self, index: usize) -> bool {
        if self.rules.is_none_or(|rules| rules.marked.is_none()) {
            return true;
        }
        let is_empty = |symbol: &&i32| self.reading.notation.value(**symbol) == EMPTY;
        let mut marks = self.symbols(index).iter().filter(is_empty);
        if self.empty_marks.is_empty() {
            marks
                .next()
                .is_none_or(|first| marks.all(|mark| mark == first))
        } else {
            marks.all(|mark| self.empty_marks.binary_search(mark).is_ok())
        }
    }

    /// Whether a grid's first rows are a right board's last ones, with too many blocks for chance.
    fn starts_inside_a_board(&self, logged: &Grid, game: &RecordedGame) -> bool {
        let cols = logged.cols();
        let is_end_of_a_board = |start: &[i8]| {
            let mut boards = (0..=game.last_step()).filter_map(|step| game.cells(step));
            let blocks = start.iter().filter(|&&cell| cell != EMPTY).count();
            blocks >= cols && boards.any(|right| right.cells().ends_with(start))
        };
        let mut starts = (1..logged.rows()).map(|rows| &logged.cells()[..rows * cols]);
        self.log().starts_with_row && starts.any(is_end_of_a_board)
    }

    /// Whether a grid is a right board whose first or last number is cut in two, as -1 is to 1, or
    /// 10 to 1.
    pub fn is_frayed(&self, index: usize, game: &RecordedGame) -> bool {
        let log = self.log();
        let row = self.grids[index].row;
        let may_lack_start = row == 0 && log.starts_with_row;
        let may_lack_end = self.ends_in_last_cell && row + log.size.rows == log.row_count();
        if !may_lack_start && !may_lack_end {
            return false;
        }
        let is_at_cut = |cell: usize| {
            (may_lack_start && cell == 0) || (may_lack_end && cell + 1 == log.size.cells())
        };
        let logged = self.cells(index);
        let is_frayed_board = |right: &Grid| {
            let has_one_character = |value: &i8| (0..10).contains(value);
            let mut pairs = std::iter::zip(logged.cells(), right.cells()).enumerate();
            pairs.all(|(cell, (own, right))| {
                own == right || (is_at_cut(cell) && !has_one_character(right))
            })
        };
        let is_frayed_labelling = |right: &Grid<u32>| {
            let misfits = labels::misfits(right, self.symbols(index));
            let mut cells = misfits
                .iter()
                .map(|pos| pos.row() * log.size.cols + pos.col());
            let has_long_label = self.symbols(index).iter().any(|&label| label >= 9);
            has_long_label && cells.all(is_at_cut)
        };
        (0..=game.last_step()).any(|step| {
            game.cells(step).is_some_and(is_frayed_board)
                || game.labels(step).is_some_and(is_frayed_labelling)
        })
    }
}

/// The boards of cells in the round after a step, for a puzzle's rules to compare a grid with.
pub fn next_boards(
    game: &RecordedGame,
    after: usize,
    penalty: impl Fn(usize) -> Option<u8>,
) -> NextBoards<'_> {
    let steps = after + 1..=game.unchanged_until(after) + game.phases.len();
    let with_cells = steps.filter(|&step| !game.is_labelling(step));
    let next_board = |step| NextBoard {
        step,
        phase: game.phase(step),
        board: game.cells(step),
        penalty: penalty(step),
    };
    NextBoards {
        last: game.cells_at(after),
        next: with_cells.map(next_board).collect(),
    }
}
