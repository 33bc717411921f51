//! Chooses among the ways to read a log.
//!
//! A log does not say how it was printed, so we try several *readings* and look for the right
//! game's boards in each. A reading makes three choices:
//!
//! 1. The border that is printed around each board, if any.
//! 2. Whether the rows are grouped into stretches strictly or laxly.
//! 3. The notation: the plain one, or one with marks that are learned from the log.
//!
//! The plainest reading comes first, and the search stops at a reading that accounts for the whole
//! log. A later reading replaces an earlier one only if it finds more right boards.
//!
//! All these readings split a line at its spaces, and so they lose a cell that is printed as spaces.
//! If none of them accounts for the whole log, we also read the log by its columns.

use std::ops::Range;
use std::rc::Rc;

use super::cutting::{LogReading, LoggedGrid, MatchedLog};
use super::game::RecordedGame;
use super::log::{BORDERS, Log, Padding};
use super::notation::Notation;
use crate::error::Result;
use crate::grid::Size;
use crate::puzzles::boards::Boards;
use crate::work::Cancel;

/// The search for the best reading of one log.
pub struct ReadingSearch<'a> {
    /// The log, as the program printed it.
    pub text: &'a str,
    /// The notation in which every value is printed as itself.
    pub plain: Notation,
    pub boards: &'a Boards,
    /// The right game, whose boards we look for.
    pub game: &'a RecordedGame,
    /// The phases that the user says the log holds, with one bit for each.
    pub requested_phases: Option<u8>,
    pub cancel: &'a Cancel,
}

/// One reading of a log, and the boards that it finds.
pub struct TriedReading {
    /// The rows of the log. The readings that have the same border share them.
    pub log: Rc<Log>,
    stretches: Vec<Range<usize>>,
    notation: Notation,
    pub matched: MatchedLog,
}

impl TriedReading {
    /// Lends out the reading, so that the log can be compared with another game in the same way.
    pub fn reading(&self, requested_phases: Option<u8>) -> LogReading<'_> {
        LogReading {
            log: &self.log,
            stretches: &self.stretches,
            notation: &self.notation,
            requested_phases,
        }
    }

    /// Whether all the grids are right boards, and they reach the last round of the game.
    fn is_whole_game(&self, game: &RecordedGame) -> bool {
        let reached_round = self.matched.reached.map(|step| game.round(step));
        reached_round == Some(game.round(game.last_step()))
            && self.matched.grids.iter().all(LoggedGrid::is_right)
    }

    /// Whether every row is in a grid, and too few lines are left for a board with a border.
    fn leaves_no_rows(&self) -> bool {
        let rows = self.log.size.rows;
        self.log.row_count() == self.matched.grids.len() * rows
            && self.log.wider_lines.iter().all(|&lines| lines < rows)
    }

    /// Whether no other reading could do better.
    fn accounts_for_whole_log(&self, game: &RecordedGame) -> bool {
        self.is_whole_game(game) && self.leaves_no_rows()
    }

    fn finds_more_than(&self, other: &Self) -> bool {
        self.matched.right_board_count() > other.matched.right_board_count()
    }
}

impl ReadingSearch<'_> {
    /// Finds the best reading. It returns `None` if no reading finds a grid.
    pub fn best(&self) -> Result<Option<TriedReading>> {
        let best = self.best_by_tokens()?;
        let is_settled = |best: &TriedReading| best.accounts_for_whole_log(self.game);
        if best.as_ref().is_some_and(is_settled) {
            return Ok(best);
        }
        self.improve_by_columns(best)
    }

    /// Finds the best of the readings in which every cell has a token.
    fn best_by_tokens(&self) -> Result<Option<TriedReading>> {
        let mut best: Option<TriedReading> = None;
        let mut wider_lines = [0; 2];
        for border in BORDERS {
            // A border is worth a try only if enough lines have the width that it gives to a row.
            if border != Padding::NONE && wider_lines[border.width() - 1] < self.size().rows {
                continue;
            }
            let log = Rc::new(self.read(border)?);
            wider_lines = log.wider_lines;
            for stretches in strict_and_lax_stretches(&log) {
                let tried = self.in_best_notation(&log, stretches)?;
                if tried.matched.grids.is_empty() {
                    continue;
                }
                if tried.accounts_for_whole_log(self.game) {
                    return Ok(Some(tried));
                }
                let loses =
                    |best: &TriedReading| tried.finds_more_than(best) && !best.leaves_no_rows();
                if best.as_ref().is_none_or(loses) {
                    best = Some(tried);
                }
            }
        }
        Ok(best)
    }

    /// Reads the log by its columns. That reading replaces `best` if it finds more right boards, or
    /// as many and more grids.
    fn improve_by_columns(&self, mut best: Option<TriedReading>) -> Result<Option<TriedReading>> {
        let phases = self.boards.phases;
        let Some(log) = Log::read_by_columns(self.text, self.size(), phases, self.cancel)? else {
            return Ok(best);
        };
        let log = Rc::new(log);
        for stretches in strict_and_lax_stretches(&log) {
            let tried = self.in_best_notation(&log, stretches)?;
            let found = |reading: &TriedReading| {
                (
                    reading.matched.right_board_count(),
                    reading.matched.grids.len(),
                )
            };
            if found(&tried) > best.as_ref().map_or((0, 0), found) {
                best = Some(tried);
            }
        }
        Ok(best)
    }

    fn size(&self) -> Size {
        self.game.cells_at(0).size()
    }

    fn read(&self, border: Padding) -> Result<Log> {
        Log::read(
            self.text,
            self.size(),
            border,
            self.boards.phases,
            self.cancel,
        )
    }

    /// Reads the stretches in the plain notation, or in a learned one if that does better.
    fn in_best_notation(
        &self,
        log: &Rc<Log>,
        stretches: Vec<Range<usize>>,
    ) -> Result<TriedReading> {
        let plain = self.follow(log, stretches, self.plain.clone())?;
        let Some(notation) = self.learn_notation(&plain) else {
            return Ok(plain);
        };
        let learned = self.follow(log, plain.stretches.clone(), notation)?;
        // With no right board to go by, a mark that was found by its count is still the better guess.
        let neither_finds_a_board =
            learned.matched.right_board_count() == 0 && plain.matched.right_board_count() == 0;
        if learned.finds_more_than(&plain) || neither_finds_a_board {
            Ok(learned)
        } else {
            Ok(plain)
        }
    }

    /// Learns a notation from the grids of a plain reading. It returns `None` if the puzzle has no
    /// marks, if the plain reading is already right, or if the log shows no marks.
    fn learn_notation(&self, plain: &TriedReading) -> Option<Notation> {
        let constant = self.boards.cells.as_ref()?.marked?;
        if plain.is_whole_game(self.game) {
            return None;
        }
        let first_rows: Vec<usize> = plain.matched.grids.iter().map(|grid| grid.row).collect();
        let learned = self
            .plain
            .learned(&plain.log, &first_rows, self.game, constant);
        (learned != self.plain).then_some(learned)
    }

    /// Looks for the boards of the right game in one reading.
    fn follow(
        &self,
        log: &Rc<Log>,
        stretches: Vec<Range<usize>>,
        notation: Notation,
    ) -> Result<TriedReading> {
        let reading = LogReading {
            log,
            stretches: &stretches,
            notation: &notation,
            requested_phases: self.requested_phases,
        };
        let matched = MatchedLog::follow(reading, self.game, self.cancel)?;
        Ok(TriedReading {
            log: Rc::clone(log),
            stretches,
            notation,
            matched,
        })
    }
}

/// The strict stretches of a log, and then the lax ones if they differ.
fn strict_and_lax_stretches(log: &Log) -> Vec<Vec<Range<usize>>> {
    let mut groupings = vec![log.stretches(false), log.stretches(true)];
    groupings.dedup();
    groupings
}
