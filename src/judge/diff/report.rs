//! Writes the answer of a diff: the fault as boards and in words, and what the log cannot show.

use serde::Serialize;
use utoipa::ToSchema;

use super::align::Story;
use super::decide::{Comparison, Decision, FinalAnswer};
use super::ending::LogEnd;
use super::game::RecordedGame;
use super::habit::{PhaseSet, has_phase};
use super::locate::LogFault;
use super::log::MIN_NUMBER;
use super::{labels, wording};
use crate::error::Result;
use crate::grid::{EMPTY, Grid, Pos};
use crate::i18n::Lang;
use crate::input::LocalizedWarning;
use crate::judge::diagnosis::Diagnosis;
use crate::puzzles::boards::{Board, NextBoard, NextBoards};

/// What a log shows of the first wrong step.
#[derive(Debug, Serialize, ToSchema)]
pub struct Diff {
    /// The boards found in the log, the initial one included.
    pub boards_read: usize,
    /// The other grids of that size, such as visited marks and half-finished boards.
    pub boards_ignored: usize,
    /// The last board that is right, before the difference if there is one.
    #[schema(required)]
    pub last_right: Option<Moment>,
    /// Null when no board is wrong, and when the log is too unclear to tell, which has a warning.
    #[schema(required)]
    pub first_difference: Option<Difference>,
    /// Null if there is no difference.
    #[schema(required)]
    pub guide: Option<Guide>,
    /// The boards of a round that the log was taken to hold.
    pub phases: Vec<&'static str>,
    /// The known mistakes that would print exactly this log, for a grid of up to 900 cells.
    pub diagnosis: Vec<Diagnosis>,
    pub warnings: Vec<LocalizedWarning>,
}

/// One board of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
pub struct Moment {
    pub round: usize,
    pub phase: &'static str,
}

/// Where a log first leaves the right game.
#[derive(Debug, Serialize, ToSchema)]
pub struct Difference {
    pub round: usize,
    /// The likeliest of `possible_phases`.
    pub phase: &'static str,
    /// Every phase in which the fault can lie, given what the log shows, in the order of play.
    pub possible_phases: Vec<&'static str>,
    /// The cells that differ, as `[row, col]`. Empty if a board is missing.
    #[schema(value_type = Vec<[u16; 2]>)]
    pub cells: Vec<Pos>,
    /// Null if the log runs on after the game has ended. An empty cell is null.
    #[schema(required, value_type = Option<Vec<Vec<Option<i32>>>>)]
    pub expected: Option<Grid<Option<i32>>>,
    /// Null if the log stops early.
    #[schema(required, value_type = Option<Vec<Vec<Option<i32>>>>)]
    pub actual: Option<Grid<Option<i32>>>,
}

/// What a learner needs beside the difference.
#[derive(Debug, Serialize, ToSchema)]
pub struct Guide {
    /// Which steps to reread.
    pub text: String,
    /// What `expected` and `actual` are boards of. It is later than the fault if the log does not show that.
    pub shown: Moment,
    /// The cells at `last_right`, or else the input.
    #[schema(value_type = Vec<Vec<Option<i32>>>)]
    pub before: Grid<Option<i32>>,
}

/// Puts a decision into the words and boards of one language.
pub struct Reporter<'a> {
    pub comparison: &'a Comparison<'a>,
    pub decision: &'a Decision,
    pub ending: LogEnd,
    /// The right answer.
    pub score: u64,
    pub lang: Lang,
}

impl Reporter<'_> {
    pub fn report(&self) -> Result<Diff> {
        let Self {
            comparison,
            decision,
            lang,
            ..
        } = *self;
        let Comparison {
            puzzle,
            game,
            viewer,
            ..
        } = *comparison;
        let is_cut_in_a_board = self.is_cut_in_a_board();
        let faultless = decision.faultless.as_ref();

        let mut diagnosis = Vec::new();
        let fault = if decision.accuses() {
            for fitting in comparison
                .named_mistakes(decision)
                .iter()
                .filter(|_| !is_cut_in_a_board)
            {
                diagnosis.push(Diagnosis::new(puzzle, fitting.mistake, 1, lang)?);
            }
            comparison.fault(decision)
        } else {
            let may_have_ended = !is_cut_in_a_board && comparison.answer != FinalAnswer::Right;
            let stopping =
                faultless.filter(|story| may_have_ended && comparison.stops_early(story));
            stopping.map(|story| comparison.early_stop(story))
        };
        let (last_right, phases) = match (&fault, faultless) {
            (Some(fault), _) => (fault.last_right, fault.phases),
            (None, Some(story)) => (story.last_step(), comparison.habits[story.habit].phases),
            (None, None) => (0, 0),
        };

        let right_boards = viewer.grids.iter().filter(|grid| grid.is_right()).count();
        let boards_read = right_boards
            + fault
                .as_ref()
                .map_or(0, |fault| self.count_wrong_boards(fault));
        Ok(Diff {
            boards_read,
            boards_ignored: viewer.grids.len() - boards_read,
            last_right: (last_right > 0).then(|| moment(game, last_right)),
            first_difference: fault.as_ref().map(|fault| self.difference(fault)),
            guide: fault.as_ref().map(|fault| Guide {
                text: wording::advice(game, fault, lang),
                shown: moment(game, fault.shown),
                before: with_null_for_empty(game.cells_at(fault.last_right)),
            }),
            phases: names_of(game, phases),
            diagnosis,
            warnings: self
                .warning(fault.as_ref(), right_boards)
                .into_iter()
                .collect(),
        })
    }

    fn is_cut_in_a_board(&self) -> bool {
        let Comparison { viewer, game, .. } = self.comparison;
        let last = viewer.grids.len() - 1;
        let grid = viewer.grids[last];
        let lacks_last_digit = !self.ending.ends_with_line_break
            && !grid.is_right()
            && viewer.truncation.has_shortened_number(last, game);
        self.ending.is_inside_board || lacks_last_digit
    }

    /// Counts the first wrong board, and each later grid that is an attempt to follow the one before.
    fn count_wrong_boards(&self, fault: &LogFault) -> usize {
        let Comparison { viewer, game, .. } = self.comparison;
        let Some(first) = fault.grid else { return 0 };
        let mut count = usize::from(!viewer.grids[first].is_right());
        let Some(rules) = viewer.rules else {
            return count;
        };
        let mut last = if game.is_labelling(fault.shown) {
            game.cells_at(fault.last_right).clone()
        } else {
            viewer.cells(first)
        };
        for index in first + 1..viewer.grids.len() {
            let logged = viewer.cells(index);
            let unchanged = NextBoard {
                step: 0,
                phase: 0,
                board: Some(&last),
                penalty: None,
            };
            let next = NextBoards {
                last: &last,
                next: vec![unchanged],
            };
            let is_a_board =
                viewer.shows_empty_cells_like_a_board(index) && (rules.is_attempt)(&next, &logged);
            if is_a_board && !viewer.grids[index].is_right() {
                count += 1;
                last = logged;
            }
        }
        count
    }

    fn difference(&self, fault: &LogFault) -> Difference {
        let Comparison { viewer, game, .. } = self.comparison;
        let right = game.boards.get(fault.shown);
        let cells = match (right, fault.grid) {
            (Some(Board::Labels(right)), Some(grid)) => {
                labels::misfits(right, viewer.symbols(grid))
            }
            (Some(Board::Cells(right)), Some(grid)) => {
                let logged = viewer.cells(grid);
                right
                    .positions()
                    .filter(|&pos| right[pos] != logged[pos])
                    .collect()
            }
            _ => Vec::new(),
        };

        let mut steps = fault.possible.clone();
        steps.sort_unstable();
        let mut possible_phases = Vec::new();
        for Moment { phase, .. } in steps.into_iter().map(|step| moment(game, step)) {
            if !possible_phases.contains(&phase) {
                possible_phases.push(phase);
            }
        }
        let Moment { round, phase } = moment(game, fault.possible[0]);
        Difference {
            round,
            phase,
            possible_phases,
            cells,
            expected: right.map(|right| match right {
                Board::Labels(labels) => labels.map(|label| Some(label as i32)),
                Board::Cells(cells) => with_null_for_empty(cells),
            }),
            actual: fault.grid.map(|grid| self.as_logged(grid)),
        }
    }

    /// A logged grid as the answer shows it. Where programs have marks of their own, those are
    /// translated. Elsewhere every number stays, since a wrong one may be any number.
    fn as_logged(&self, grid: usize) -> Grid<Option<i32>> {
        let viewer = self.comparison.viewer;
        let cells = viewer.cells(grid);
        if viewer.rules.is_some_and(|rules| rules.marked.is_some()) {
            return with_null_for_empty(&cells);
        }
        let symbols = viewer.symbols(grid).iter();
        let numbers = symbols.map(|&symbol| (symbol >= MIN_NUMBER).then_some(symbol));
        Grid::new(cells.cols(), numbers.collect())
    }

    /// The one thing that the learner must know besides the difference, or in its place.
    fn warning(&self, fault: Option<&LogFault>, right_boards: usize) -> Option<LocalizedWarning> {
        let Self {
            comparison, lang, ..
        } = *self;
        let warning = |code, detail: String| Some(LocalizedWarning { code, detail });
        if self.is_cut_in_a_board() {
            return warning("cut-off-board", wording::CUT_OFF_BOARD.get(lang).into());
        }
        if let Some(fault) = fault {
            let may_be_cut = fault.grid.is_none() && self.ending.answer.is_none();
            return warning("cut-off-log", wording::CUT_OFF_LOG.get(lang).into())
                .filter(|_| may_be_cut);
        }

        let story = self.decision.faultless.as_ref()?;
        let grids = comparison.viewer.grids.len();
        let is_unclear = self.is_unclear(story);
        // Advice on printing is no use to a learner whose log has been read in full.
        let has_only_boards = grids > 1 && right_boards + story.unexplained >= grids;
        let is_read_in_full = has_only_boards || !self.decision.mistakes.is_empty();
        let may_be_cut = comparison
            .viewer
            .truncation
            .ends_inside_a_board(grids - 1, comparison.game);
        if self.decision.is_in_doubt() || may_be_cut || (is_unclear && is_read_in_full) {
            warning("ambiguous-log", wording::AMBIGUOUS_LOG.get(lang).into())
        } else if is_unclear {
            let size = comparison.viewer.reading.log.size;
            warning(
                "unclear-log",
                wording::unclear_log(grids, right_boards, size, lang),
            )
        } else if let Some(index) = self.first_ignored_board() {
            warning("ignored-board", wording::ignored_board(index + 1, lang))
        } else if let FinalAnswer::Wrong(printed) = comparison.answer {
            let phases = comparison.habits[story.habit].phases;
            let boards = &comparison.puzzle.boards;
            warning(
                "wrong-answer",
                wording::wrong_answer(printed, self.score, boards, phases, lang),
            )
        } else {
            None
        }
    }

    /// The first grid that was ignored and could be a board. With one, the boards are not known to be right.
    fn first_ignored_board(&self) -> Option<usize> {
        let Comparison { viewer, game, .. } = self.comparison;
        let mut ignored = (0..viewer.grids.len()).filter(|&index| !viewer.grids[index].is_right());
        ignored.find(|&index| viewer.could_be_a_board(index, game))
    }

    /// Whether a story without a fault has compared too little to say that the boards are right.
    fn is_unclear(&self, story: &Story) -> bool {
        let Comparison { game, answer, .. } = *self.comparison;
        let is_complete = self.comparison.aligner(game).is_complete(story);
        let has_ended_well =
            is_complete || (answer == FinalAnswer::Right && story.unexplained == 0);
        !self.comparison.has_compared(story) || !has_ended_well
    }
}

fn moment(game: &RecordedGame, step: usize) -> Moment {
    Moment {
        round: game.round(step),
        phase: game.phases[game.phase(step)].name,
    }
}

/// The names of some phases. A log that has only the start of each round shows the last phase.
fn names_of(game: &RecordedGame, phases: PhaseSet) -> Vec<&'static str> {
    let mut indexes =
        Vec::from_iter((0..game.phases.len()).filter(|&phase| has_phase(phases, phase)));
    if indexes.is_empty() {
        indexes.push(game.phase(game.last_step_with_cells(game.phases.len())));
    }
    indexes
        .into_iter()
        .map(|phase| game.phases[phase].name)
        .collect()
}

fn with_null_for_empty(board: &Grid) -> Grid<Option<i32>> {
    board.map(|cell| (cell != EMPTY).then_some(cell.into()))
}
