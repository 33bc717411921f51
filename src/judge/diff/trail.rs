//! Following a game through a log, as a subsequence. What is not one of its boards is left *loose*.

use std::ops::Range;

use super::game::RecordedGame;
use super::hash::{BASE, row_hash};
use super::labels;
use super::log::Log;
use super::notation::Notation;
use crate::error::Result;
use crate::grid::EMPTY;
use crate::puzzles::boards::{Board, cells_apart, values_apart};
use crate::work::Cancel;

/// One way to read a log.
#[derive(Clone, Copy)]
pub struct LogReading<'a> {
    pub log: &'a Log,
    pub stretches: &'a [Range<usize>],
    pub notation: &'a Notation,
    /// The phases that the user says it holds, one bit each.
    pub given: Option<u8>,
}

impl LogReading<'_> {
    /// Whether a cut leaves it unknown where the grids start in these rows of a stretch.
    fn is_torn(&self, stretch: usize, rows: Range<usize>) -> bool {
        let (log, height) = (self.log, self.log.size.rows);
        // What comes with every board, such as a tuple as wide as a row, is in the last one too.
        let previous = stretch
            .checked_sub(1)
            .map_or(0, |previous| self.stretches[previous].len());
        let is_short = !previous.is_multiple_of(height)
            && self.stretches[stretch].len() == height
            && previous > height;
        let is_last = rows.end == log.row_count() && rows.len() == height;
        (rows.start == 0 && log.starts_with_partial_row)
            || (is_last && (is_short || log.partial_row() > 1))
    }
}

#[derive(Clone, Copy)]
pub struct LoggedGrid {
    pub row: usize,
    pub kind: GridKind,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum GridKind {
    /// The first step of a run of equal boards, further on than any before.
    New(u32),
    /// The same board as the last new one.
    Repeat,
    Earlier(u32),
    Loose,
    /// Loose, and cut from rows that are not a whole number of grids.
    Ragged,
    /// Loose, and so near to where the log is cut that it may be no grid at all.
    Torn,
}

impl LoggedGrid {
    pub fn is_right(&self) -> bool {
        !matches!(
            self.kind,
            GridKind::Loose | GridKind::Ragged | GridKind::Torn
        )
    }
}

pub struct MatchedLog {
    pub grids: Vec<LoggedGrid>,
    /// How often each run of boards is printed, at its first step.
    pub prints: Vec<usize>,
    /// The furthest run.
    pub reached: Option<usize>,
    /// The row after the last grid.
    pub end: usize,
}

struct LogMatcher<'a> {
    reading: LogReading<'a>,
    game: &'a RecordedGame,
    trail: MatchedLog,
}

impl MatchedLog {
    pub fn follow(reading: LogReading, game: &RecordedGame, cancel: &Cancel) -> Result<Self> {
        let LogReading { log, notation, .. } = reading;
        let mut hashes = vec![0_u64];
        for row in 0..log.row_count() {
            let hash = row_hash(log.row(row).iter().map(|&symbol| notation.value(symbol)));
            hashes.push(hashes[row].wrapping_mul(BASE).wrapping_add(hash));
        }
        let (height, has_cells) = (
            log.size.rows,
            game.phases.iter().any(|phase| !phase.is_labelling),
        );
        let shift = BASE.wrapping_pow(height as u32);

        let trail = Self {
            grids: Vec::new(),
            prints: vec![0; game.boards.len()],
            reached: None,
            end: 0,
        };
        let mut follower = LogMatcher {
            reading,
            game,
            trail,
        };
        for (index, stretch) in reading.stretches.iter().enumerate() {
            // Stray lines, such as a tuple as wide as a row, can shift the boards in a stretch.
            let may_slide = has_cells && stretch.len() > height;
            let (mut loose, mut top) = (stretch.start, stretch.start);
            while top + height <= stretch.end {
                cancel.check()?;
                let hash = hashes[top + height].wrapping_sub(hashes[top].wrapping_mul(shift));
                let is_aligned = (top - loose) % height == 0;
                // Parts of two boards that are nearly empty often make a third.
                let is_chance = |run: usize| {
                    let blocks = game
                        .cells_at(run)
                        .cells()
                        .iter()
                        .filter(|&&cell| cell != EMPTY);
                    !is_aligned && stretch.len() % height == 0 && blocks.count() < height
                };
                if follower
                    .place(hash, is_aligned)
                    .is_some_and(|run| !is_chance(run))
                {
                    follower.add_loose(loose..top, reading.is_torn(index, loose..top), cancel)?;
                    let step = follower.place(hash, true);
                    follower.add(top, step, GridKind::Loose);
                    (loose, top) = (top + height, top + height);
                } else {
                    top += if may_slide { 1 } else { height };
                }
            }
            follower.add_loose(
                loose..stretch.end,
                reading.is_torn(index, loose..stretch.end),
                cancel,
            )?;
        }
        Ok(follower.trail)
    }

    /// The different boards that it found.
    pub fn matched(&self) -> usize {
        self.prints.iter().filter(|&&count| count > 0).count()
    }
}

impl LogMatcher<'_> {
    /// The run that a grid is: the current one, the next such, or else an earlier one.
    fn place(&self, hash: u64, may_leap: bool) -> Option<usize> {
        let (game, reached) = (self.game, self.trail.reached);
        let is_wanted = |&&run: &&usize| {
            run == 0
                || self.reading.given.is_none_or(|given| {
                    game.run(run).any(|step| given >> game.phase(step) & 1 == 1)
                })
        };
        let runs = game.runs_with(hash).iter().filter(is_wanted).copied();
        let Some(reached) = reached else {
            return runs.min();
        };
        let distance = |run: usize| {
            if run >= reached {
                run - reached
            } else {
                game.phases.len() + 1 + reached - run
            }
        };
        runs.min_by_key(|&run| distance(run))
            .filter(|&run| may_leap || distance(run) <= 2 * game.phases.len() + 1)
    }

    fn add(&mut self, row: usize, run: Option<usize>, otherwise: GridKind) {
        let (game, log) = (self.game, self.reading.log);
        let labelling = game.labels(game.phases.len());
        let labelling = labelling.and_then(|right| {
            self.place(labels::hash(right, log.grid(row).iter().copied()), false)
        });
        // A small picture can be its own labelling, and is then whichever comes next.
        let is_old =
            |run: usize| Some(run) <= self.trail.reached || (run == 0 && game.phases.len() == 1);
        let run = run.into_iter().chain(labelling).min_by_key(|&run| {
            (
                is_old(run),
                if is_old(run) { usize::MAX - run } else { run },
            )
        });
        let kind = match run {
            None => otherwise,
            Some(run) if Some(run) > self.trail.reached => GridKind::New(run as u32),
            Some(run) if Some(run) < self.trail.reached => GridKind::Earlier(run as u32),
            Some(_) => GridKind::Repeat,
        };
        if let Some(run) = run {
            self.trail.prints[run] += 1;
        }
        self.trail.reached = self.trail.reached.max(run);
        self.trail.grids.push(LoggedGrid { row, kind });
        self.trail.end = row + log.size.rows;
    }

    /// Rows that are left over go at the start or the end, whichever leaves the likelier grids.
    fn add_loose(&mut self, rows: Range<usize>, is_torn: bool, cancel: &Cancel) -> Result<()> {
        let height = self.reading.log.size.rows;
        let (count, strays) = (rows.len() / height, rows.len() % height);
        let starts = [rows.start, rows.start + strays];
        let start = if strays == 0 || count == 0 {
            rows.start
        } else {
            starts
                .into_iter()
                .min_by_key(|&row| self.strangeness(row))
                .unwrap_or(0)
        };
        let whole = if strays == 0 {
            GridKind::Loose
        } else {
            GridKind::Ragged
        };
        for grid in 0..count {
            cancel.check()?;
            self.add(
                start + grid * height,
                None,
                if is_torn { GridKind::Torn } else { whole },
            );
        }
        Ok(())
    }

    fn strangeness(&self, row: usize) -> usize {
        let (LogReading { log, notation, .. }, from) =
            (self.reading, self.trail.reached.unwrap_or(0));
        let (logged, symbols) = (notation.grid(log, row), log.grid(row));
        let apart = |board: &Board| match board {
            Board::Cells(right) => cells_apart(&logged, right) + 2 * values_apart(&logged, right),
            Board::Labels(right) => {
                3 * labels::misfits(right, symbols).len() + labels::strays(right, symbols)
            }
        };
        self.game
            .boards
            .iter()
            .skip(from + 1)
            .take(2 * self.game.phases.len())
            .map(apart)
            .min()
            .unwrap_or(0)
    }
}
