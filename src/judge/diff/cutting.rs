//! Cuts the rows of a log into grids.
//!
//! A stretch of rows can hold several grids, and also stray lines that are as wide as a row. So this
//! module slides a window down each stretch, and cuts out every right board that it finds. The rows
//! that are left between those are cut into grids too.
//!
//! ```text
//! 1 1    a stray line
//! 1 .  ┐ a right board
//! . 2  ┘
//! . 1  ┐ the rows that are left make one grid
//! 2 .  ┘
//! ```
//!
//! A window is *aligned* if it starts a whole number of grids below the last right board in its
//! stretch, or below the start of the stretch if there is no such board.

use std::collections::HashSet;
use std::ops::Range;

use super::game::RecordedGame;
use super::habit::{PhaseSet, has_phase};
use super::hash::{BASE, with_row};
use super::labels;
use super::log::Log;
use super::notation::Notation;
use crate::error::Result;
use crate::grid::EMPTY;
use crate::puzzles::boards::{Board, cells_apart, values_apart};
use crate::work::Cancel;

/// The sliding window stops in an unexpected place only for a board that is within this many rounds
/// of the furthest one so far. Rows that are left over are compared with as many rounds.
const NEAR_ROUNDS: usize = 2;

/// One way to read a log.
#[derive(Clone, Copy)]
pub struct LogReading<'a> {
    pub log: &'a Log,
    pub stretches: &'a [Range<usize>],
    pub notation: &'a Notation,
    /// The phases that the log has, if the user has said so.
    pub requested_phases: Option<PhaseSet>,
}

/// The grids of a log.
#[derive(Default)]
pub struct MatchedLog {
    pub grids: Vec<LoggedGrid>,
    /// The furthest step of the right game whose board was found. A board that the game has more than
    /// once counts as the earliest of its steps that is still ahead.
    pub reached: Option<usize>,
    /// The row after the last grid.
    pub end: usize,
    /// The first step of each different right board that was found.
    found_steps: HashSet<usize>,
}

/// Some rows of a log that are taken for one grid.
#[derive(Clone, Copy)]
pub struct LoggedGrid {
    /// The first of its rows.
    pub row: usize,
    pub cut: Cut,
    /// Its hash as a board of cells.
    cells_hash: u64,
    /// Its hash as a labelling, if the puzzle has labellings.
    labels_hash: Option<u64>,
}

/// How sure it is that some rows make one grid, the surest first.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Cut {
    /// The rows are a board of the right game.
    RightBoard,
    /// The rows that were left over make a whole number of grids, or an earlier stretch has shown
    /// where the grid starts.
    Whole,
    /// The rows that were left over make no whole number of grids, or the log may be cut at both ends.
    /// So the grid's first row is a guess, but the grid can still be blamed.
    Ragged,
    /// The rows are so near to where the log is cut off that they may be parts of two grids. Such a
    /// grid is never blamed.
    Torn,
}

impl LoggedGrid {
    /// Whether this is a board of the right game, at any step.
    pub fn is_right(&self) -> bool {
        self.cut == Cut::RightBoard
    }

    pub fn is_same_as(&self, other: &Self) -> bool {
        self.cells_hash == other.cells_hash
    }

    /// The steps of a game whose board this grid is. With `requested_phases`, it can be no other one.
    pub fn steps_in(
        &self,
        game: &RecordedGame,
        requested_phases: Option<PhaseSet>,
    ) -> impl Iterator<Item = usize> {
        let hashes = [self.cells_hash].into_iter().chain(self.labels_hash);
        let steps = hashes.flat_map(|hash| game.steps_with(hash)).copied();
        steps.filter(move |&step| {
            step == 0 || requested_phases.is_none_or(|phases| has_phase(phases, game.phase(step)))
        })
    }
}

impl MatchedLog {
    /// Cuts a log into grids, with the help of the right game.
    pub fn follow(reading: LogReading, game: &RecordedGame, cancel: &Cancel) -> Result<Self> {
        let LogReading { log, notation, .. } = reading;
        let mut hashes_of_starts = vec![0];
        for row in 0..log.row_count() {
            let values = log.row(row).iter().map(|&symbol| notation.value(symbol));
            hashes_of_starts.push(with_row(hashes_of_starts[row], values));
        }
        let mut cutter = Cutter {
            reading,
            game,
            height: log.size.rows,
            hashes_of_starts,
            cancel,
            stray_lines: None,
            result: Self::default(),
        };
        for index in 0..reading.stretches.len() {
            cutter.cut_stretch(index)?;
        }
        Ok(cutter.result)
    }

    /// The number of different right boards that were found.
    pub fn right_board_count(&self) -> usize {
        self.found_steps.len()
    }
}

struct Cutter<'a> {
    reading: LogReading<'a>,
    game: &'a RecordedGame,
    /// The number of rows in a grid.
    height: usize,
    /// For each number of rows, the hash of that many rows from the start of the log.
    hashes_of_starts: Vec<u64>,
    cancel: &'a Cancel,
    /// The stray lines above the last right board that had any.
    stray_lines: Option<StrayLines>,
    result: MatchedLog,
}

/// How many stray lines stand above a board, in a stretch that holds only that one board.
#[derive(Clone, Copy)]
struct StrayLines {
    stretch_rows: usize,
    rows_above: usize,
}

/// Whether a window stands where a board is expected.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Place {
    /// The window is aligned, or stands where the board of an earlier stretch did. Any right board
    /// counts here.
    Expected,
    /// The window is anywhere else, so its rows may make a right board by chance.
    Unexpected,
}

impl Cutter<'_> {
    fn cut_stretch(&mut self, index: usize) -> Result<()> {
        let stretch = self.reading.stretches[index].clone();
        if let Some(top) = self.usual_top(&stretch)
            && self.is_right_board_at(top, Place::Expected, &stretch)
        {
            self.add(top, Cut::RightBoard);
            return Ok(());
        }
        let mut first_unused = stretch.start;
        let mut top = stretch.start;
        while top + self.height <= stretch.end {
            self.cancel.check()?;
            let is_aligned = (top - first_unused).is_multiple_of(self.height);
            let place = if is_aligned {
                Place::Expected
            } else {
                Place::Unexpected
            };
            if self.is_right_board_at(top, place, &stretch) {
                self.cut_leftovers(index, first_unused..top)?;
                self.add(top, Cut::RightBoard);
                if !is_aligned && stretch.len() < 2 * self.height {
                    self.stray_lines = Some(StrayLines {
                        stretch_rows: stretch.len(),
                        rows_above: top - stretch.start,
                    });
                }
                top += self.height;
                first_unused = top;
            } else {
                top += 1;
            }
        }
        self.cut_leftovers(index, first_unused..stretch.end)
    }

    /// The row at which a board starts in some rows, if an earlier stretch of as many rows has shown
    /// that. A program prints the same stray lines above each board.
    fn usual_top(&self, rows: &Range<usize>) -> Option<usize> {
        let earlier = self.stray_lines?;
        (earlier.stretch_rows == rows.len()).then_some(rows.start + earlier.rows_above)
    }

    /// Whether the window that starts at the row `top` is taken for a board of the right game.
    fn is_right_board_at(&self, top: usize, place: Place, stretch: &Range<usize>) -> bool {
        let game = self.game;
        let is_expected = place == Place::Expected;
        // A labelling's hash takes a whole grid's time, which is too long for every window. So it is
        // taken only in an expected place, or a whole number of grids from the stretch's end.
        let may_be_labelling = is_expected || (stretch.end - top).is_multiple_of(self.height);
        let grid = LoggedGrid {
            row: top,
            cut: Cut::Whole,
            cells_hash: self.hash_at(top),
            labels_hash: may_be_labelling.then(|| self.labels_hash_at(top)).flatten(),
        };
        let is_near = |step: usize| {
            let reach = NEAR_ROUNDS * game.phases.len();
            self.result
                .reached
                .is_none_or(|reached| step.abs_diff(reached) <= reach)
        };
        // Parts of two boards that are nearly empty often make a third one. So if the stretch divides
        // evenly into grids, a board with fewer filled cells than rows counts only where it is expected.
        let may_be_chance = |step: usize| {
            let filled = game
                .cells_at(step)
                .cells()
                .iter()
                .filter(|&&cell| cell != EMPTY);
            stretch.len().is_multiple_of(self.height) && filled.count() < self.height
        };
        let mut steps = grid.steps_in(game, self.reading.requested_phases);
        steps.any(|step| is_expected || (is_near(step) && !may_be_chance(step)))
    }

    /// Cuts rows in which the window found no right board into grids. Any stray rows go at the start
    /// or at the end, whichever makes the first grid more like a board.
    fn cut_leftovers(&mut self, stretch: usize, rows: Range<usize>) -> Result<()> {
        let count = rows.len() / self.height;
        let stray_rows = rows.len() % self.height;
        if count == 0 {
            return Ok(());
        }
        // An earlier stretch that shows where the grid starts outweighs every doubt of `cut_of`.
        if let Some(top) = self.usual_top(&rows) {
            self.add(top, Cut::Whole);
            return Ok(());
        }
        let cut = self.cut_of(stretch, &rows);
        let mut start = rows.start;
        if stray_rows > 0
            && self.distance_to_next_boards(start + stray_rows)
                < self.distance_to_next_boards(start)
        {
            start += stray_rows;
        }
        for number in 0..count {
            self.cancel.check()?;
            self.add(start + number * self.height, cut);
        }
        Ok(())
    }

    /// How sure it is that some rows, which hold no right board, are cut rightly.
    fn cut_of(&self, stretch: usize, rows: &Range<usize>) -> Cut {
        let LogReading { log, stretches, .. } = self.reading;
        let is_last = rows.end == log.row_count();
        // Rows that are lost at both ends of a log can add up to a whole grid. A log that stops inside
        // a row has a check of its own in `truncation`, so here the text is taken to end with a line break.
        let is_open_at_both_ends =
            rows.start == 0 && is_last && rows.len() > self.height && log.ends_with_row(true);
        let is_ragged = !rows.len().is_multiple_of(self.height) || is_open_at_both_ends;

        let is_first = stretch == 0 && rows.start < self.height;
        let is_torn_at_start =
            log.starts_with_partial_row && is_first && (is_ragged || rows.start > 0);
        // If the previous stretch has stray lines, the last one probably has too. So if it is exactly
        // one grid high, it may be a stray line and a board whose end is cut off.
        let previous = stretch
            .checked_sub(1)
            .map_or(0, |previous| stretches[previous].len());
        let has_strays_before = previous > self.height && !previous.is_multiple_of(self.height);
        let is_torn_at_end =
            is_last && has_strays_before && stretches[stretch].len() == self.height;
        if is_torn_at_start || is_torn_at_end {
            Cut::Torn
        } else if is_ragged {
            Cut::Ragged
        } else {
            Cut::Whole
        }
    }

    /// How far the grid at a row is from the nearest of the next right boards.
    fn distance_to_next_boards(&self, row: usize) -> usize {
        let LogReading { log, notation, .. } = self.reading;
        let cells = notation.grid(log, row);
        let symbols = log.grid(row);
        // A cell whose value the board lacks, or has fewer of, counts three times as much as a
        // misplaced one.
        let distance = |board: &Board| match board {
            Board::Cells(right) => cells_apart(&cells, right) + 2 * values_apart(&cells, right),
            Board::Labels(right) => {
                3 * labels::misfits(right, symbols).len()
                    + labels::background_misfits(right, symbols)
            }
        };
        let later = self
            .game
            .boards
            .iter()
            .skip(self.result.reached.unwrap_or(0) + 1);
        let next = later.take(NEAR_ROUNDS * self.game.phases.len());
        next.map(distance).min().unwrap_or(0)
    }

    /// Records the grid that starts at a row. If it is a board of the right game, it is marked as one,
    /// whatever `cut` says.
    fn add(&mut self, row: usize, cut: Cut) {
        let game = self.game;
        let mut grid = LoggedGrid {
            row,
            cut,
            cells_hash: self.hash_at(row),
            labels_hash: self.labels_hash_at(row),
        };
        let result = &mut self.result;
        let steps = || grid.steps_in(game, self.reading.requested_phases);
        if let Some(first_step) = steps().min() {
            let next_step = steps().filter(|&step| Some(step) > result.reached).min();
            result.reached = next_step.or(result.reached);
            result.found_steps.insert(first_step);
            grid.cut = Cut::RightBoard;
        }
        result.grids.push(grid);
        result.end = row + self.height;
    }

    /// The hash of the grid that starts at a row, as a labelling.
    fn labels_hash_at(&self, top: usize) -> Option<u64> {
        // A puzzle's labellings all cover the same cells, so the one that ends the first round stands
        // for them all.
        let right = self.game.labels(self.game.phases.len())?;
        let symbols = self.reading.log.grid(top).iter().copied();
        Some(labels::hash(right, symbols))
    }

    /// The hash of the grid that starts at a row, as a board of cells.
    fn hash_at(&self, top: usize) -> u64 {
        let above = self.hashes_of_starts[top].wrapping_mul(BASE.wrapping_pow(self.height as u32));
        self.hashes_of_starts[top + self.height].wrapping_sub(above)
    }
}
