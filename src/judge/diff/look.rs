//! Says what a logged grid looks like, if it is not a board of the game.
//!
//! A log has many such grids that are no fault: visited marks, sizes, and boards that are half done.
//! The [`Look`] of a grid sets the price of ignoring it, and the price of blaming it. It depends on
//! how far the game has got, and the puzzle's own `CellRules` decide most of it.

use super::cutting::{Cut, LogReading, LoggedGrid};
use super::ending::LogEnd;
use super::game::RecordedGame;
use super::labels::{self, LabelMatch};
use super::log::Log;
use super::truncation::Truncation;
use crate::grid::{EMPTY, Grid};
use crate::puzzles::boards::{
    CellRules, NextBoard, NextBoards, cells_apart, count_changes, values_apart,
};

/// The symbols for an empty cell are learned from this many right boards, which bounds the time.
const BOARDS_FOR_MARKS: usize = 32;
/// If a log has lost its beginning, about one round's grids can come before its first right board.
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
    /// It is a board of the game, at some step. Only `align` gives this look, and [`Viewer`] never does.
    OfTheGame,
    /// A right program can print it: half way through a step, or after one more move at the game's end.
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
    pub truncation: Truncation<'a>,
    /// The symbols that the right boards have in their empty cells.
    empty_marks: Vec<i32>,
}

impl<'a> Viewer<'a> {
    pub fn new(
        reading: LogReading<'a>,
        grids: &'a [LoggedGrid],
        rules: Option<&'static CellRules>,
        ending: LogEnd,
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
            truncation: Truncation::new(reading, grids, ending),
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
        let truncation = &self.truncation;
        if truncation.may_span_two_boards(index)
            || truncation.has_shortened_number(index, game)
            || truncation.ends_inside_a_board(index, game)
        {
            return of_cells(LookKind::Unreadable);
        }
        let mut labellings = (1..=game.last_step()).filter_map(|step| game.labels(step));
        if labellings.any(|right| labels::is_table_of_sizes(right, self.symbols(index))) {
            return of_cells(LookKind::Foreign);
        }
        // A grid that looks like a board of cells is taken for one. The exception is a half-done
        // labelling, because that reading accuses nobody. It does not excuse a close attempt.
        let as_cells = self.look_as_cells(index, game, after);
        match (self.look_as_labelling(index, game, after), as_cells) {
            (Some(kind), LookKind::Foreign)
            | (Some(kind @ LookKind::Unfinished), LookKind::Attempt) => Look {
                kind,
                is_labelling: true,
            },
            _ => of_cells(as_cells),
        }
    }

    /// Whether a grid that is no right board may still be meant as a board, at any point of the game.
    /// That is so if it is written in a board's values, or is related to one of the labellings.
    pub fn could_be_a_board(&self, index: usize, game: &RecordedGame) -> bool {
        let symbols = self.symbols(index);
        let labellings = || {
            (1..=game.last_step())
                .filter_map(|step| Some((game.labels(step)?, game.cells_at(step))))
        };
        if self.is_table_of_visited_cells(index)
            || labellings().any(|(right, _)| labels::is_table_of_sizes(right, symbols))
        {
            return false;
        }
        let has_a_board_s_values = self.rules.is_some_and(|rules| {
            let gained = count_changes(game.cells_at(0), &self.cells(index))
                .into_iter()
                .filter(|change| change.gained > 0);
            let is_known = |value| {
                game.cells_at(0).cells().contains(&value)
                    || (value == EMPTY && rules.has_empty_cells)
            };
            gained.map(|change| change.value).all(is_known)
                && self.shows_empty_cells_like_a_board(index)
        });
        has_a_board_s_values
            || labellings()
                .any(|(right, cells)| labels::look(right, cells, symbols) != LabelMatch::Unrelated)
    }

    /// The look of a grid as a board of cells. The caller has already failed to match the grid.
    ///
    /// A grid that equals one of the next boards is an `Attempt`. Any other grid can have an innocent
    /// cause and still resemble a wrong board, so we look for such a cause before we judge the likeness.
    fn look_as_cells(&self, index: usize, game: &RecordedGame, after: usize) -> LookKind {
        let Some(rules) = self.rules else {
            return LookKind::Foreign;
        };
        if !self.shows_empty_cells_like_a_board(index) {
            return LookKind::Foreign;
        }
        let logged = self.cells(index);
        let next = next_boards(game, after, |_| Some(0));
        if next.boards().any(|right| *right == logged) {
            // It was not matched, so its phase was not requested, and it stands where another board should.
            return LookKind::Attempt;
        }

        let may_follow_lost_rounds = self.may_follow_lost_rounds(index, after);
        if self.is_half_way_through_a_step(rules, index, &logged, game, after) {
            LookKind::Unfinished
        } else if may_follow_lost_rounds && self.truncation.starts_inside_a_board(&logged, game) {
            LookKind::Unreadable
        } else if self.is_table_of_visited_cells(index) {
            LookKind::Foreign
        } else {
            self.look_as_wrong_board(rules, index, &logged, &next)
        }
    }

    /// Whether a grid comes so early that the log may have lost any number of rounds before it.
    fn may_follow_lost_rounds(&self, index: usize, after: usize) -> bool {
        after == 0 && index < MAX_GRIDS_BEFORE_A_BOARD && !self.grids[0].is_right()
    }

    /// Whether a right program holds a grid during some step within a round of the step `after`.
    fn is_half_way_through_a_step(
        &self,
        rules: &CellRules,
        index: usize,
        logged: &Grid,
        game: &RecordedGame,
        after: usize,
    ) -> bool {
        let steps_in_a_round = game.phases.len();
        let mut near_steps = if self.may_follow_lost_rounds(index, after) {
            1..=game.last_step()
        } else {
            let first = after.saturating_sub(steps_in_a_round) + 1;
            first..=game.unchanged_until(after) + steps_in_a_round
        };
        near_steps.any(|step| {
            let before = game.cells_at(step - 1);
            let Some(done) = game.cells(step).filter(|&done| done != before) else {
                return false;
            };
            let is_unfinished =
                |grid: &Grid| (rules.is_unfinished)(game.phase(step), before, done, grid);
            let mut restored = [before, done]
                .into_iter()
                .filter_map(|right| self.truncation.with_whole_numbers(index, logged, right));
            is_unfinished(logged) || restored.any(|grid| is_unfinished(&grid))
        })
    }

    /// Whether a grid has only 0s and 1s. Programs for any puzzle print their visited cells like that.
    fn is_table_of_visited_cells(&self, index: usize) -> bool {
        self.symbols(index).iter().all(|cell| matches!(cell, 0 | 1))
    }

    /// Says how much a grid resembles a wrong attempt at one of the next boards.
    fn look_as_wrong_board(
        &self,
        rules: &CellRules,
        index: usize,
        logged: &Grid,
        next: &NextBoards,
    ) -> LookKind {
        if next.boards().any(|right| cells_apart(logged, right) == 1) {
            return LookKind::CloseAttempt;
        }
        // Parts of two grids can pass for a board, but they seldom have just its values.
        let is_ragged = self.grids[index].cut == Cut::Ragged;
        let is_parts_of_two =
            is_ragged && next.boards().all(|right| values_apart(logged, right) > 0);
        if is_parts_of_two || !(rules.is_attempt)(next, logged) {
            return LookKind::Foreign;
        }
        // A right program may fall and turn once more before it sees that the game is over.
        let is_game_over = next.boards().next().is_none();
        if is_game_over && (rules.locate_fault)(next, logged).is_none() {
            LookKind::Unfinished
        } else {
            LookKind::Attempt
        }
    }

    /// The look of a grid as the next labelling. It is `None` if the game has no more labellings, or
    /// if the grid has nothing to do with one.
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
        let is_cut_rightly = self.truncation.is_surely_one_grid(index, after > 0);
        match compare(next)? {
            LabelMatch::Wrong { counts_up: true } if !is_ragged => Some(LookKind::CloseAttempt),
            LabelMatch::Wrong { .. } if is_cut_rightly => Some(LookKind::Attempt),
            // It labels a wrong board of cells that the log does not show. In the first round that
            // board is the input, which cannot be wrong.
            LabelMatch::Unrelated if !is_ragged && game.round(next) > 1 => Some(LookKind::Attempt),
            _ => None,
        }
    }

    /// Whether a grid shows its empty cells as the right boards do. Any symbol that is no value of the
    /// puzzle reads as an empty cell. A board has one such symbol, and a table of distances has many.
    pub fn shows_empty_cells_like_a_board(&self, index: usize) -> bool {
        if self.rules.is_none_or(|rules| !rules.has_empty_cells) {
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
}

/// The boards of cells in the round after a step, for a puzzle's rules to compare a grid with.
/// `penalty` gives each step's [`NextBoard::penalty`]. With `Some(0)`, all are equally likely.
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
