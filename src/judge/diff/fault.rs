//! Deciding whether a gap shows a fault. When in doubt, it does not.
//!
//! A real fault lasts, so after it no right board follows. An odd grid between right boards counts
//! only if it takes the place of one that the log prints in its other rounds.

use std::ops::Range;

use super::gap::{Gap, LogContext, Mislabelling};
use super::trail::{GridKind, LoggedGrid};
use crate::i18n::Text;
use crate::puzzles::boards::{WrongAction, cells_apart};

/// A right program prints no board of its first round this often before it goes on.
const STUCK: usize = 3;

/// Its numbers are steps.
pub struct LogFault {
    pub last_right: usize,
    /// The board that the logged grid is meant to be, or that is missing.
    pub shown: usize,
    /// The likeliest first.
    pub possible: Vec<usize>,
    /// The logged grid's place in the trail.
    pub grid: Option<usize>,
    pub remark: Option<Text>,
}

/// The most odd grids that the log has between two right boards with none missing.
#[derive(Default)]
struct OddGrids {
    wrong: usize,
    unfinished: usize,
    others: usize,
}

impl LogContext<'_> {
    pub fn fault(&self, gaps: &[Gap]) -> Option<LogFault> {
        let mut noise = OddGrids::default();
        let closed = || gaps.iter().filter(|gap| gap.to.is_some());
        for gap in closed()
            .filter(|gap| gap.from.is_some() && !self.inside(gap).any(|step| self.lacks(gap, step)))
        {
            noise.wrong = noise.wrong.max(gap.wrong.len());
            noise.unfinished = noise.unfinished.max(gap.unfinished);
            noise.others = noise.others.max(gap.others);
        }
        let is_one_slip = closed().map(|gap| gap.wrong.len()).sum::<usize>() == 1;
        // Where the game comes back to a board, the order of a log's boards says little.
        let is_orderly = |fault: &LogFault| {
            let recurs = |step: usize| step <= self.game.last_step() && self.game.recurs(step);
            !(recurs(fault.shown) || recurs(fault.last_right))
                || (self.trail.matched() <= 2
                    && self.print_order.has_first_round
                    && self.trail.prints[0] >= STUCK)
        };
        let found = gaps.iter().find_map(|gap| {
            let fault = self
                .wrong_labelling(gap)
                .or_else(|| self.wrong_board(gap, &noise, is_one_slip));
            fault.or_else(|| self.left_unfinished(gap, &noise).filter(is_orderly))
        });
        self.out_of_turn(gaps)
            .filter(is_orderly)
            .into_iter()
            .chain(found)
            .min_by_key(|fault| fault.shown)
            .or_else(|| self.missing_board(gaps, &noise))
    }

    pub fn is_complete(&self) -> bool {
        let reached = self.trail.reached.unwrap_or(0);
        self.print_order
            .choices
            .iter()
            .any(|&phases| self.print_order.is_complete(phases, reached))
    }

    /// The steps whose boards a closed gap may stand for.
    fn inside(&self, gap: &Gap) -> Range<usize> {
        let first = gap.from.map_or(1, |run| run + 1);
        first..gap.to.map_or(0, |run| *self.game.run(run).end())
    }

    /// Whether a closed gap should hold the step's board. A wrong picture can have the right labelling.
    fn lacks(&self, gap: &Gap, step: usize) -> bool {
        let is_unproved =
            gap.to == Some(step + 1) && self.game.is_labelling(step + 1) && !gap.wrong.is_empty();
        self.print_order.lacks(step)
            || (is_unproved
                && self.trail.prints[*self.game.run(step).start()] == 0
                && self.ending.has_wrong_answer())
    }

    fn at(&self, gap: &Gap, shown: usize, grid: usize) -> LogFault {
        let last_right = self.last_right(gap).min(shown - 1);
        LogFault {
            last_right,
            shown,
            possible: vec![shown],
            grid: Some(grid),
            remark: None,
        }
    }

    fn wrong_labelling(&self, gap: &Gap) -> Option<LogFault> {
        let Mislabelling {
            step,
            grid,
            is_unrelated,
            ..
        } = gap.labelling?;
        let mut fault = self.at(gap, step, grid);
        let unseen = (fault.last_right + 1..step).filter(|&step| *self.game.run(step).start() > 0);
        fault.possible.extend(unseen);
        fault.possible.rotate_left(usize::from(is_unrelated));
        Some(fault)
    }

    fn wrong_board(&self, gap: &Gap, noise: &OddGrids, is_one_slip: bool) -> Option<LogFault> {
        let run = gap.from.unwrap_or(0);
        let apart = |grid: usize| {
            let (logged, ahead) = (self.logged(grid), self.ahead(run, |_| None));
            ahead
                .boards()
                .map(|right| cells_apart(&logged, right))
                .min()
        };
        let is_slip = gap.to.is_some()
            && is_one_slip
            && gap
                .wrong
                .first()
                .is_some_and(|&grid| apart(grid) == Some(1));
        // The odd grids that it prints every round come along with the wrong board.
        let suspects = if is_slip {
            &gap.wrong
        } else {
            gap.wrong.get(..=noise.wrong)?
        };
        let grid = *suspects.iter().min_by_key(|&&grid| apart(grid))?;
        // A right program can keep its board transposed or upside down.
        let has_right_board = self.trail.prints[1..].iter().any(|&count| count > 0);
        if self.ending.has_right_answer && !has_right_board && apart(grid) != Some(1) {
            return None;
        }

        let penalty = |step: usize| self.penalty(gap, grid, is_slip, step);
        let has_candidate = |after: usize| {
            self.ahead(after, penalty)
                .next
                .iter()
                .any(|next| next.penalty.is_some())
        };
        let last_right = Some(self.last_right(gap)).filter(|&step| !is_slip || has_candidate(step));
        let last_right = last_right.unwrap_or(run);
        let ahead = self.ahead(last_right, penalty);
        let location = (self.rules?.locate_fault)(&ahead, &self.logged(grid))?;
        let step = |&place: &usize| ahead.next[place].step;
        let (shown, possible) = (
            step(&location.shown),
            location.suspects.iter().map(step).collect(),
        );
        let fault = LogFault {
            last_right,
            shown,
            possible,
            grid: Some(grid),
            remark: location.remark,
        };
        Some(
            self.earlier_stop(gap, noise, &fault, location.action)
                .unwrap_or(fault),
        )
    }

    /// How far the log speaks against a grid's standing for a step's board. None if it cannot.
    fn penalty(&self, gap: &Gap, grid: usize, is_slip: bool, step: usize) -> Option<u8> {
        let (game, print_order, run) = (self.game, &self.print_order, gap.from.unwrap_or(0));
        let is_possible = match gap.to {
            Some(_) if !self.inside(gap).contains(&step) => false,
            Some(_) => {
                let equals = game.run(step);
                self.lacks(gap, step)
                    || (is_slip && self.trail.prints[*equals.start()] < equals.count())
            }
            None if step > game.last_step() => !self.ending.has_right_answer,
            None => {
                let is_habit_known = self.ending.has_right_answer || game.round(run) > 1;
                !(is_habit_known
                    && print_order
                        .choices
                        .iter()
                        .all(|&phases| print_order.is_over(phases, run)))
            }
        };
        let is_printed = print_order
            .choices
            .iter()
            .any(|&phases| print_order.holds(phases, step));
        let is_next = print_order
            .choices
            .iter()
            .any(|&phases| print_order.next_after(phases, run) == step);
        let caption = self
            .reading
            .log
            .caption_names(self.trail.grids[grid].row, game.phase(step));
        (is_possible && (is_printed || self.reading.given.is_none())).then_some(
            u8::from(!is_printed) + u8::from(!is_next) + u8::from(caption == Some(false)),
        )
    }

    /// What looked unfinished or repeated was all that the program did in that step, if its wrong
    /// board goes on from it.
    fn earlier_stop(
        &self,
        gap: &Gap,
        noise: &OddGrids,
        fault: &LogFault,
        action: Option<WrongAction>,
    ) -> Option<LogFault> {
        let (grid, next) = (fault.grid?, fault.last_right + 1);
        let repeat =
            (gap.grids.start..grid).find(|&place| self.trail.grids[place].kind == GridKind::Repeat);
        let skipped =
            repeat.filter(|_| action == Some(WrongAction::Nothing) && fault.possible[0] == next);
        let (step, earlier) = gap.pending.or(skipped.map(|repeat| (next, repeat)))?;
        let right = self.game.cells(step)?;
        let is_nearer =
            cells_apart(&self.logged(earlier), right) < cells_apart(&self.logged(grid), right);
        let is_cleared = action.is_some() && fault.possible[0] > step;
        let is_earlier =
            step < fault.shown || (step == fault.shown && noise.unfinished == 0 && is_nearer);
        let remark = fault.remark.filter(|_| skipped.is_some());
        (is_earlier && !is_cleared).then(|| LogFault {
            remark,
            ..self.at(gap, step, earlier)
        })
    }

    /// A step that is never seen to finish, in a log that otherwise shows only finished ones.
    fn left_unfinished(&self, gap: &Gap, noise: &OddGrids) -> Option<LogFault> {
        let next = self.last_right(gap) + 1;
        let is_captioned_next = |&place: &usize| {
            let names = |step| {
                self.reading
                    .log
                    .caption_names(self.trail.grids[place].row, self.game.phase(step))
            };
            self.trail.grids[place].kind == GridKind::Repeat
                && (names(next - 1), names(next)) == (Some(false), Some(true))
        };
        let is_changed = next <= self.game.last_step() && *self.game.run(next).start() == next;
        let repeat = gap
            .grids
            .clone()
            .find(is_captioned_next)
            .filter(|_| self.trusts_captions())
            .or_else(|| self.lone_repeat(gap))
            .filter(|_| gap.to.is_none() && is_changed);
        let (step, grid) = gap.pending.or(repeat.map(|place| (next, place)))?;
        let is_final = match gap.to {
            Some(to) => {
                let is_alone =
                    self.reading.given.is_some() || (gap.from.is_some() && gap.unfinished == 1);
                is_alone && to != step && self.print_order.lacks(step)
            }
            None if self.game.is_labelling(step) && gap.unfinished > 1 => false,
            None => {
                repeat.is_some()
                    || self.reading.given.is_some()
                    || (self.ending.has_wrong_answer() && self.ending.is_only_number)
            }
        };
        (is_final && noise.unfinished == 0 && !self.ending.has_right_answer)
            .then(|| self.at(gap, step, grid))
    }

    /// The last grid of a game that ends too early, if it alone shows a board once too often.
    fn lone_repeat(&self, gap: &Gap) -> Option<usize> {
        let (place, run) = (gap.grids.clone().last()?, gap.from?);
        let surplus =
            |run: usize| self.trail.prints[run].saturating_sub(self.game.run(run).count());
        let is_lone = surplus(run) == 1
            && (0..run).all(|earlier| surplus(earlier) == 0)
            && self.print_order.has_first_round;
        let is_repeat = self.trail.grids[place].kind == GridKind::Repeat;
        (is_lone && is_repeat && self.ending.has_wrong_answer() && !self.is_complete())
            .then_some(place)
    }

    /// Some programs print a caption below its board, or before the step that it names.
    fn trusts_captions(&self) -> bool {
        let mut captions = self.trail.grids.iter().filter_map(|grid| {
            let GridKind::New(run) = grid.kind else {
                return None;
            };
            let names = self.game.run(run as usize).map(|step| {
                self.reading
                    .log
                    .caption_names(grid.row, self.game.phase(step))
                    .map(|names| names && step > 0)
            });
            names.max().flatten()
        });
        captions.next() == Some(true) && captions.all(|names| names)
    }

    fn skips_round(&self, gap: &Gap) -> bool {
        gap.from
            .zip(gap.to)
            .is_some_and(|(from, to)| to > self.game.run(from).end() + self.game.phases.len())
    }

    /// On a small grid, a wrong step often gives the right board of another round. That takes a wrong
    /// answer to tell from a program that prints few boards, or some again.
    fn out_of_turn(&self, gaps: &[Gap]) -> Option<LogFault> {
        let (game, grids) = (self.game, &self.trail.grids);
        if !self.ending.has_wrong_answer() || !self.ending.is_only_number {
            return None;
        }
        let is_earlier = |&place: &usize| matches!(grids[place].kind, GridKind::Earlier(run) if !game.is_labelling(run as usize) && !game.recurs(run as usize));
        let last_earlier = (0..grids.len()).rfind(is_earlier);
        let leap = gaps
            .iter()
            .find(|gap| self.skips_round(gap) && Some(gap.grids.end) < last_earlier);
        let tail = gaps
            .last()
            .filter(|tail| !self.is_complete() && tail.wrong.is_empty());
        let (gap, grid) = leap.map(|gap| (gap, gap.grids.end)).or_else(|| {
            let (mut places, run) = (tail?.grids.clone(), tail?.from?);
            let is_stuck = game.round(run) <= 1 && self.trail.prints[run] >= STUCK;
            let repeat = places
                .clone()
                .rfind(|&place| is_stuck && grids[place].kind == GridKind::Repeat);
            Some((tail?, places.rfind(is_earlier).or(repeat)?))
        })?;
        let (GridKind::New(run) | GridKind::Earlier(run)) = grids[grid].kind else {
            return self.in_place_of_next(gap, grid, gap.from?);
        };
        self.in_place_of_next(gap, grid, run as usize)
    }

    /// The fault of a grid that is the board of `run`, where the next of its kind should be.
    fn in_place_of_next(&self, gap: &Gap, grid: usize, run: usize) -> Option<LogFault> {
        let (game, first) = (self.game, self.game.run(gap.from?).end() + 1);
        let shown = (first..=game.last_step())
            .find(|&step| game.is_labelling(step) == game.is_labelling(run))?;
        let possible = (first..=shown)
            .filter(|&step| step == shown || !game.is_labelling(step))
            .collect();
        game.differ(shown, run).then(|| LogFault {
            possible,
            ..self.at(gap, shown, grid)
        })
    }

    fn missing_board(&self, gaps: &[Gap], noise: &OddGrids) -> Option<LogFault> {
        let tail = gaps.last()?;
        // Where the game comes back to a board, the log's copies of it cannot be told apart.
        let may_be_later = |grid: &LoggedGrid| match grid.kind {
            GridKind::Earlier(run) => self.game.recurs(run as usize),
            GridKind::Repeat => tail.from.is_some_and(|run| self.game.recurs(run)),
            _ => false,
        };
        let is_plain = tail.wrong.is_empty()
            && !self.trail.grids.iter().any(may_be_later)
            && tail.unfinished == 0
            && tail.others <= noise.others
            && self.reading.log.spare_rows(self.trail.end) < 2;
        if self.is_complete()
            || self.ending.has_right_answer
            || self.ending.is_inside_board
            || !is_plain
            || gaps.iter().any(|gap| self.skips_round(gap))
        {
            return None;
        }
        // A program that gave an answer has most likely finished its round.
        let choices = self
            .print_order
            .choices
            .iter()
            .take(if self.ending.answer.is_some() {
                usize::MAX
            } else {
                1
            });
        let (last_right, run) = (self.last_right(tail), tail.from?);
        let shown = choices
            .map(|&phases| self.print_order.next_after(phases, run))
            .max()?;
        if (run == 0 && self.game.is_labelling(shown))
            || (self.game.recurs(run) && !self.print_order.has_first_round)
        {
            return None;
        }
        let possible = (last_right + 1..=shown)
            .rev()
            .filter(|&step| step == shown || !self.game.is_labelling(step))
            .collect();
        Some(LogFault {
            last_right,
            shown,
            possible,
            grid: None,
            remark: None,
        })
    }
}
