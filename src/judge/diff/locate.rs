//! Finds the step that holds a fault, once `decide` has found that there is one.
//!
//! The cheapest story says which grid is the first wrong one, and which boards it may stand for. But a log
//! need not show every step, so the fault can be in any step since the last right board. A known
//! mistake that fits says which. Otherwise the puzzle's own rules reason from what the grid looks
//! like.

use super::align::{Oddity, Story, WrongBoard};
use super::decide::{Comparison, Decision, FittingMistake};
use super::habit::PhaseSet;
use super::look::next_boards;
use super::prices;
use crate::grid::EMPTY;
use crate::i18n::Text;

/// Where a log leaves the right game. Its numbers are steps.
pub struct LogFault {
    pub last_right: usize,
    /// The board that the wrong grid is meant to be, or the first board that the log lacks.
    pub shown: usize,
    /// The steps that may hold the fault, the likeliest first.
    pub possible: Vec<usize>,
    /// The index of the wrong grid. There is none if the log only stops early.
    pub grid: Option<usize>,
    /// A sentence on what is wrong with the grid.
    pub remark: Option<Text>,
    /// The phases that the log is taken to print.
    pub phases: PhaseSet,
}

impl Comparison<'_> {
    /// The known mistakes to name. They fit about as well as the best one does.
    pub fn named_mistakes<'a>(&self, decision: &'a Decision) -> &'a [FittingMistake] {
        let lowest = decision.mistakes.first().map_or(0, |best| best.story.price);
        let count = decision
            .mistakes
            .partition_point(|fitting| fitting.story.price <= lowest + prices::AS_GOOD);
        &decision.mistakes[..count]
    }

    /// The fault of a log that the model accuses.
    pub fn fault(&self, decision: &Decision) -> Option<LogFault> {
        let named = self.named_mistakes(decision);
        let Some(best) = named.first() else {
            let blamed = decision.faulty.first()?.wrong_board?;
            return Some(self.wrong_grid(blamed, &decision.faulty));
        };
        let mut fault = match best.story.wrong_board {
            Some(blamed) => self.wrong_grid(blamed, &[best.story]),
            None => self.early_stop(&best.story),
        };
        // A whole game that fits is better evidence than one board.
        let steps = named.iter().map(|fitting| fitting.first_wrong_step);
        let mut steps: Vec<usize> = steps.filter(|&step| step <= fault.shown).collect();
        if steps.first() != fault.possible.first() {
            fault.remark = None;
        }
        steps.append(&mut fault.possible);
        for step in steps {
            if !fault.possible.contains(&step) {
                fault.possible.push(step);
            }
        }
        Some(fault)
    }

    /// Whether a story has only right boards, and plainly stops before the game's end.
    pub fn stops_early(&self, story: &Story) -> bool {
        let has_gaps = story.has(Oddity::Skipped) || story.has(Oddity::LostStart);
        let is_plain = story.unexplained == 0 && !has_gaps;
        story.last_step() > 0 && is_plain && !self.aligner(self.game).is_complete(story)
    }

    /// The fault of a log that stops where this story does.
    pub fn early_stop(&self, story: &Story) -> LogFault {
        let game = self.game;
        let last_right = story.last_step();
        let shown = self
            .aligner(game)
            .next_step(story)
            .max(last_right + 1)
            .min(game.last_step());
        // If a whole round is missing, the likeliest fault is that the round never began.
        let mut possible = Vec::from_iter((last_right + 1..=shown).rev());
        possible.retain(|&step| step == shown || !game.is_labelling(step));
        possible.sort_by_key(|&step| game.phase(step) != 0);
        LogFault {
            last_right,
            shown,
            possible,
            grid: None,
            remark: None,
            phases: self.habits[story.habit].phases,
        }
    }

    /// The fault that shows in a grid. `stories` has the cheapest story that blames it first.
    fn wrong_grid(&self, blamed: WrongBoard, stories: &[Story]) -> LogFault {
        let game = self.game;
        let WrongBoard { grid, step, .. } = blamed;
        let blames_it = |story: &&Story| story.wrong_board.is_some_and(|wrong| wrong.grid == grid);
        let rivals: Vec<&Story> = stories.iter().filter(blames_it).collect();
        let last_right = blamed.last_right.min(step - 1);
        // The input is right, so a step that repeats it is no suspect.
        let unseen = (last_right.max(game.unchanged_until(0)) + 1..step).rev();
        let mut fault = LogFault {
            last_right,
            shown: step,
            possible: [step].into_iter().chain(unseen).collect(),
            grid: Some(grid),
            remark: None,
            phases: 0,
        };

        // The more a story costs that takes the grid for some step, the less likely that step is.
        let penalty = |step: usize| {
            let takes_it_for =
                |story: &&&Story| story.wrong_board.is_some_and(|wrong| wrong.step == step);
            let extra = rivals.iter().find(takes_it_for)?.price - rivals[0].price;
            let caption = self
                .viewer
                .reading
                .log
                .caption_names(self.viewer.grids[grid].row, game.phase(step));
            Some((extra / prices::AS_GOOD) as u8 + u8::from(caption == Some(false)))
        };
        let next = next_boards(game, last_right, penalty);
        let rules = self.viewer.rules.filter(|_| !game.is_labelling(step));
        if let Some(location) =
            rules.and_then(|rules| (rules.locate_fault)(&next, &self.viewer.cells(grid)))
        {
            fault.shown = next.next[location.shown].step;
            fault.possible = location
                .suspects
                .iter()
                .map(|&place| next.next[place].step)
                .collect();
            fault.remark = location.remark;
        }
        fault.phases = self.likeliest_phases(grid, fault.shown, &rivals);
        fault
    }

    /// The phases of the story that prints as many boards in a round as the log has around the
    /// wrong grid. The right boards may be too few to show that, but the boards of one round all
    /// have the same number of empty cells.
    fn likeliest_phases(&self, grid: usize, shown: usize, stories: &[&Story]) -> PhaseSet {
        let viewer = self.viewer;
        let empty_cells = |index| {
            viewer
                .cells(index)
                .cells()
                .iter()
                .filter(|&&cell| cell == EMPTY)
                .count()
        };
        let round = self.game.phases.len();
        let near = grid.saturating_sub(round)..viewer.grids.len().min(grid + round);
        let boards_in_round = near
            .filter(|&index| empty_cells(index) == empty_cells(grid))
            .count();

        let shows_it = |story: &&&Story| story.wrong_board.is_some_and(|wrong| wrong.step == shown);
        let phases = |story: &Story| self.habits[story.habit].phases;
        let misfit = |story: &&&Story| {
            (
                story.price,
                (phases(story).count_ones() as usize).abs_diff(boards_in_round),
            )
        };
        phases(
            stories
                .iter()
                .filter(shows_it)
                .min_by_key(misfit)
                .unwrap_or(&stories[0]),
        )
    }
}
