//! Choosing among the ways to read a log: with a border or none, strictly or laxly, in which notation.

use std::ops::Range;
use std::rc::Rc;

use super::game::RecordedGame;
use super::log::{BORDERS, Log};
use super::notation::Notation;
use super::trail::{LogReading, LoggedGrid, MatchedLog};
use crate::error::Result;
use crate::puzzles::boards::Boards;
use crate::work::Cancel;

pub struct ReadingSearch<'a> {
    pub text: &'a str,
    pub plain: Notation,
    pub boards: &'a Boards,
    pub game: &'a RecordedGame,
    pub given: Option<u8>,
    pub cancel: &'a Cancel,
}

/// A reading, and what it finds.
pub struct TriedReading {
    pub log: Rc<Log>,
    stretches: Vec<Range<usize>>,
    notation: Notation,
    pub trail: MatchedLog,
}

impl TriedReading {
    pub fn reading(&self, given: Option<u8>) -> LogReading<'_> {
        LogReading {
            log: &self.log,
            stretches: &self.stretches,
            notation: &self.notation,
            given,
        }
    }

    fn is_whole_game(&self, game: &RecordedGame) -> bool {
        self.trail
            .reached
            .is_some_and(|run| game.round(run) == game.round(game.last_step()))
            && self.trail.grids.iter().all(LoggedGrid::is_right)
    }

    fn leaves_no_rows(&self) -> bool {
        let rows = self.log.size.rows;
        self.log.row_count() == self.trail.grids.len() * rows
            && self.log.wider_lines.iter().all(|&lines| lines < rows)
    }
}

impl ReadingSearch<'_> {
    /// The plainest reading comes first, and another must find more boards in rows that it leaves.
    /// None if none finds a grid.
    pub fn best(&self) -> Result<Option<TriedReading>> {
        let size = self.game.cells_at(0).size();
        let (mut best, mut wider_lines) = (None::<TriedReading>, [0; 2]);
        for border @ (before, after) in BORDERS {
            if before + after > 0 && wider_lines[before + after - 1] < size.rows {
                continue;
            }
            let log = Rc::new(Log::read(
                self.text,
                size,
                border,
                self.boards.phases,
                self.cancel,
            )?);
            wider_lines = log.wider_lines;
            let mut ways = vec![log.stretches(false), log.stretches(true)];
            ways.dedup();
            for stretches in ways {
                let tried = self.in_best_notation(&log, stretches)?;
                if tried.trail.grids.is_empty() {
                    continue;
                }
                if tried.is_whole_game(self.game) && tried.leaves_no_rows() {
                    return Ok(Some(tried));
                }
                if best.as_ref().is_none_or(|best| {
                    tried.trail.matched() > best.trail.matched() && !best.leaves_no_rows()
                }) {
                    best = Some(tried);
                }
            }
        }
        Ok(best)
    }

    fn in_best_notation(
        &self,
        log: &Rc<Log>,
        stretches: Vec<Range<usize>>,
    ) -> Result<TriedReading> {
        let plain = self.follow(log, stretches, self.plain.clone())?;
        let constant = self.boards.cells.as_ref().and_then(|rules| rules.marked);
        let Some(constant) = constant.filter(|_| !plain.is_whole_game(self.game)) else {
            return Ok(plain);
        };
        let first_rows: Vec<usize> = plain.trail.grids.iter().map(|grid| grid.row).collect();
        let notation = self.plain.learned(log, &first_rows, self.game, constant);
        if notation == self.plain {
            return Ok(plain);
        }
        let learned = self.follow(log, plain.stretches.clone(), notation)?;
        // With no right board to go by, a mark that was found by its count is still the better guess.
        let is_guess = learned.trail.matched() == 0;
        Ok(
            if learned.trail.matched() + usize::from(is_guess) > plain.trail.matched() {
                learned
            } else {
                plain
            },
        )
    }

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
            given: self.given,
        };
        let trail = MatchedLog::follow(reading, self.game, self.cancel)?;
        Ok(TriedReading {
            log: log.clone(),
            stretches,
            notation,
            trail,
        })
    }
}
