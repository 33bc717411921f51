//! What the loose grids between two right boards look like.

use std::ops::Range;

use super::ending::LogEnd;
use super::game::RecordedGame;
use super::labels::{self, LabelMatch};
use super::print_order::PrintOrder;
use super::trail::{GridKind, LogReading, LoggedGrid, MatchedLog};
use crate::error::Result;
use crate::grid::{EMPTY, Grid};
use crate::puzzles::boards::{CellRules, NextBoard, NextBoards, cells_apart, values_apart};
use crate::work::Cancel;

/// After this many wrong boards, the rest say nothing new.
const ENOUGH: usize = 32;

pub struct LogContext<'a> {
    pub reading: LogReading<'a>,
    pub game: &'a RecordedGame,
    pub trail: &'a MatchedLog,
    pub print_order: PrintOrder<'a>,
    pub ending: LogEnd,
    pub rules: Option<&'static CellRules>,
    /// The symbols that right boards have in their empty cells.
    empty_marks: Vec<i32>,
}

/// Its grids are known by their places in the trail.
#[derive(Default)]
pub struct Gap {
    /// The runs of right boards before and after it.
    pub from: Option<usize>,
    pub to: Option<usize>,
    pub grids: Range<usize>,
    /// Attempts at a board that no right program makes.
    pub wrong: Vec<usize>,
    pub unfinished: usize,
    /// The first step that is shown unfinished, and its last such grid.
    pub pending: Option<(usize, usize)>,
    /// The one that is nearest to right.
    pub labelling: Option<Mislabelling>,
    pub others: usize,
}

#[derive(Clone, Copy)]
pub struct Mislabelling {
    pub step: usize,
    pub grid: usize,
    misfits: usize,
    /// It is a labelling of some other picture.
    pub is_unrelated: bool,
}

impl<'a> LogContext<'a> {
    pub fn new(
        reading: LogReading<'a>,
        game: &'a RecordedGame,
        trail: &'a MatchedLog,
        ending: LogEnd,
        rules: Option<&'static CellRules>,
    ) -> Self {
        let right = trail.grids.iter().filter(
            |grid| matches!(grid.kind, GridKind::New(run) if game.cells(run as usize).is_some()),
        );
        let mut empty_marks = Vec::new();
        for &symbol in right
            .take(ENOUGH)
            .flat_map(|grid| reading.log.grid(grid.row))
        {
            if empty_marks.len() < ENOUGH
                && !empty_marks.contains(&symbol)
                && reading.notation.value(symbol) == EMPTY
            {
                empty_marks.push(symbol);
            }
        }
        Self {
            reading,
            game,
            trail,
            print_order: PrintOrder::of(trail, game, reading),
            ending,
            rules,
            empty_marks,
        }
    }

    /// In order. The last has no right board after it.
    pub fn gaps(&self, cancel: &Cancel) -> Result<Vec<Gap>> {
        let (mut gaps, mut start, mut from) = (Vec::new(), 0, None);
        let news = self
            .trail
            .grids
            .iter()
            .enumerate()
            .filter_map(|(place, grid)| match grid.kind {
                GridKind::New(run) => Some((place, Some(run as usize))),
                _ => None,
            });
        for (end, to) in news.chain([(self.trail.grids.len(), None)]) {
            let mut gap = Gap {
                from,
                to,
                grids: start..end,
                ..Gap::default()
            };
            self.survey(&mut gap, cancel)?;
            // Four wrong turns can end where four right ones do.
            if to == Some(0) && !gap.wrong.is_empty() && !self.ending.has_right_answer {
                continue;
            }
            gaps.push(gap);
            (start, from) = (end + 1, to);
        }
        Ok(gaps)
    }

    pub fn logged(&self, place: usize) -> Grid {
        self.reading
            .notation
            .grid(self.reading.log, self.trail.grids[place].row)
    }

    /// The last step that is known to be right.
    pub fn last_right(&self, gap: &Gap) -> usize {
        gap.from.map_or(0, |run| {
            self.print_order
                .last_shown(self.print_order.choices[0], run)
        })
    }

    /// The boards of cells in the round after a step.
    pub fn ahead(&self, after: usize, penalty: impl Fn(usize) -> Option<u8>) -> NextBoards<'a> {
        let game = self.game;
        let steps = (after + 1..=game.run(after).end() + game.phases.len())
            .filter(|&step| !game.is_labelling(step));
        let upcoming = |step| NextBoard {
            step,
            phase: game.phase(step),
            board: game.cells(step),
            penalty: penalty(step),
        };
        NextBoards {
            last: game.cells_at(after),
            next: steps.map(upcoming).collect(),
        }
    }

    /// Whether it has only the marks that boards have. A table of labels has many more.
    pub fn is_in_notation(&self, place: usize) -> bool {
        let LogReading { log, notation, .. } = self.reading;
        let mut marks = log
            .grid(self.trail.grids[place].row)
            .iter()
            .filter(|&&symbol| notation.value(symbol) == EMPTY);
        match (
            self.rules.and_then(|rules| rules.marked),
            &self.empty_marks[..],
        ) {
            (None, _) => true,
            (_, []) => marks
                .next()
                .is_none_or(|first| marks.all(|mark| mark == first)),
            (_, known) => marks.all(|mark| known.contains(mark)),
        }
    }

    fn survey(&self, gap: &mut Gap, cancel: &Cancel) -> Result<()> {
        let (game, last_right) = (self.game, self.last_right(gap));
        let (per_round, mut reach) = (game.phases.len(), last_right);
        let is_open =
            |&step: &usize| self.trail.prints[step] == 0 && gap.to.is_none_or(|to| step < to);
        let labelling = (last_right + 1..=game.run(last_right).end() + per_round)
            .filter_map(|step| Some((step, game.labels(step)?)))
            .find(|(step, _)| is_open(step));
        for place in gap.grids.clone() {
            cancel.check()?;
            let logged_grid @ LoggedGrid { row, kind } = self.trail.grids[place];
            if logged_grid.is_right() || gap.wrong.len() == ENOUGH {
                continue;
            }
            let (logged, symbols) = (self.logged(place), self.reading.log.grid(row));
            let look = labelling
                .map(|(step, right)| (step, labels::look(right, game.cells_at(step), symbols)));
            let is_a_board = !self.is_torn(gap, place)
                && self.is_in_notation(place)
                && !self.is_frayed(row, &logged);
            let near = reach.saturating_sub(per_round)..game.run(reach).end() + per_round;
            let unfinished = match look {
                Some((step, LabelMatch::Unfinished)) => Some(step),
                _ => is_a_board.then(|| self.unfinished(&logged, near)).flatten(),
            };
            match unfinished {
                Some(step) if gap.wrong.is_empty() => {
                    gap.unfinished += 1;
                    reach = reach.max(if game.is_labelling(step) { 0 } else { step });
                    if step > last_right && gap.pending.is_none_or(|(first, _)| first == step) {
                        gap.pending = Some((step, place));
                    }
                }
                None if is_a_board && self.is_wrong(gap, reach, &logged, kind) => {
                    gap.wrong.push(place)
                }
                _ => {
                    gap.others += 1;
                    let found =
                        look.and_then(|(step, look)| self.mislabelling(gap, step, place, look));
                    gap.labelling = gap
                        .labelling
                        .into_iter()
                        .chain(found)
                        .min_by_key(|found| found.misfits);
                }
            }
        }
        Ok(())
    }

    /// None unless there is little doubt that the grid is meant as the step's labelling.
    fn mislabelling(
        &self,
        gap: &Gap,
        step: usize,
        grid: usize,
        look: LabelMatch,
    ) -> Option<Mislabelling> {
        let (right, LoggedGrid { row, kind }) = (self.game.labels(step)?, self.trail.grids[grid]);
        let symbols = self.reading.log.grid(row);
        let may_be_cut = !self.ending.has_wrong_answer()
            || (gap.from.is_none() && self.reading.log.starts_with_row);
        let is_clear = match look {
            _ if !gap.wrong.is_empty() || self.is_torn(gap, grid) => false,
            LabelMatch::Wrong { .. } if kind == GridKind::Ragged && may_be_cut => false,
            LabelMatch::Wrong { counts_up } => counts_up || !self.ending.has_right_answer,
            LabelMatch::Unrelated if kind == GridKind::Ragged => false,
            LabelMatch::Unrelated => {
                !self.ending.has_right_answer
                    && step > self.game.phases.len()
                    && gap.from != Some(step - 1)
            }
            _ => {
                self.reading.given.is_some() && self.rules.is_none() && self.trail.grids.len() == 1
            }
        };
        // A log can lose its beginning, and rounds with equal labellings cannot be counted.
        let fits = |other: usize| {
            let look = |right| labels::look(right, self.game.cells_at(other), symbols);
            other != step && self.game.labels(other).map(look) == Some(LabelMatch::Unfinished)
        };
        let misfits = (is_clear && !(1..=self.game.last_step()).any(fits))
            .then(|| labels::misfits(right, symbols))?;
        let is_cut = self.is_cut_in(row) && misfits.iter().copied().eq(right.positions().last());
        let found = Mislabelling {
            step,
            grid,
            misfits: misfits.len(),
            is_unrelated: look == LabelMatch::Unrelated,
        };
        (!is_cut).then_some(found)
    }

    /// The first step after `steps.start` that it is on the way to.
    fn unfinished(&self, logged: &Grid, steps: Range<usize>) -> Option<usize> {
        let (game, rules) = (self.game, self.rules?);
        let is_under_way = |&step: &usize| {
            let Some(after) = game.cells(step) else {
                return false;
            };
            let before = game.cells_at(step - 1);
            before != after
                && logged != after
                && (rules.is_unfinished)(game.phase(step), before, after, logged)
        };
        (steps.start + 1..=steps.end).find(is_under_way)
    }

    fn is_wrong(&self, gap: &Gap, reach: usize, logged: &Grid, kind: GridKind) -> bool {
        let Some(rules) = self.rules else {
            return false;
        };
        let ahead = self.ahead(reach, |_| None);
        let is_attempt = match kind {
            _ if ahead.boards().any(|right| cells_apart(logged, right) == 1) => true,
            // Parts of two grids can pass for a board, but seldom have all of its blocks.
            GridKind::Ragged if ahead.boards().all(|right| values_apart(logged, right) > 0) => {
                false
            }
            _ => (rules.is_attempt)(&ahead, logged),
        };
        // A log that has lost its beginning can start anywhere.
        is_attempt
            && (gap.from.is_some()
                || !gap.wrong.is_empty()
                || (self.unfinished(logged, 0..self.game.last_step()).is_none()
                    && !self.starts_inside_board(logged)))
    }

    /// Whether a grid's first rows are a right board's last, with too many blocks for chance.
    fn starts_inside_board(&self, logged: &Grid) -> bool {
        let (cols, boards) = (logged.cols(), || {
            (0..=self.game.last_step()).filter_map(|step| self.game.cells(step))
        });
        let mut heads = (1..logged.rows()).map(|rows| &logged.cells()[..rows * cols]);
        let is_tail = |head: &[i8]| {
            boards().any(|right| right.cells().ends_with(head))
                && head.iter().filter(|&&cell| cell != EMPTY).count() >= cols
        };
        self.reading.log.starts_with_row && heads.any(is_tail)
    }

    fn is_torn(&self, gap: &Gap, place: usize) -> bool {
        let is_all_there_is = gap.from.is_none() && self.trail.grids.len() == 1;
        self.trail.grids[place].kind == GridKind::Torn
            || (is_all_there_is && self.ending.is_inside_board)
    }

    fn is_cut_in(&self, row: usize) -> bool {
        let log = self.reading.log;
        !self.ending.is_terminated
            && row + log.size.rows == log.row_count()
            && log.partial_row() == 0
            && log.ends_with_row(false)
    }

    /// Whether it is a right board whose first or last number is cut in two, as -1 is to 1.
    pub fn is_frayed(&self, row: usize, logged: &Grid) -> bool {
        let (first, last) = (
            row == 0 && self.reading.log.starts_with_row,
            self.is_cut_in(row),
        );
        let is_frayed = |right: &Grid| {
            let mut cells = logged.cells().iter().zip(right.cells()).enumerate();
            let is_edge =
                |at: usize| (first && at == 0) || (last && at + 1 == logged.cells().len());
            logged != right
                && cells.all(|(at, (logged, right))| {
                    logged == right || (is_edge(at) && !(0..10).contains(right))
                })
        };
        (first || last)
            && (0..=self.game.last_step())
                .filter_map(|step| self.game.cells(step))
                .any(is_frayed)
    }
}
