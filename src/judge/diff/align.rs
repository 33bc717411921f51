//! Finds the cheapest ways to line a log's grids up with the boards of one game.
//!
//! This is the Viterbi algorithm. It takes the grids in order, and keeps a [`Story`] for each habit
//! and each step that the log could have reached. A grid carries a story on in up to three ways: it
//! *matches* a board, it is *ignored*, or it is *blamed* as the first wrong board. Only the cheap
//! stories are kept, so the time is linear in the log.
//!
//! A story that blames a grid ends there, since the program's game is now another one. But a grid
//! with just one wrong cell may be a *misprint* of a right board. That story also goes on, and can
//! match the later boards for free.
//!
//! A grid's [`Look`] says what it seems to be, such as an attempt at the next board or a table of
//! something else. The [`Viewer`] holds the log's grids, and works their looks out.

use std::collections::HashMap;

use super::cutting::LoggedGrid;
use super::game::RecordedGame;
use super::habit::Habit;
use super::look::{Look, LookKind, Viewer};
use super::prices::{self, Price};
use crate::error::Result;
use crate::work::Cancel;

/// No more stories than this are carried from one grid to the next.
const MAX_STORIES: usize = 128;

/// A right board counts as coming soon after a grid if it is among this many next ones.
const GRIDS_LOOKED_AHEAD: usize = 3;

/// Something that a right program seldom does. A story pays for each kind once.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Oddity {
    /// The log has lost its beginning.
    LostStart,
    /// It shows a board that is half way through a step.
    Unfinished,
    /// It leaves out a board that the habit calls for.
    Skipped,
    /// It has a right board out of its turn.
    Stray,
    /// It has a board more often than the habit calls for.
    Repeated,
    /// It has a grid that seems to be a wrong board, and is something else.
    Lookalike,
    /// The same, for a grid that is nearly the right board.
    CloseLookalike,
    /// A caption names a phase, and the board below it has not changed.
    IdlePhase,
}

impl Oddity {
    fn price(self) -> Price {
        match self {
            Self::LostStart => prices::LOST_START,
            Self::Unfinished => prices::UNFINISHED_BOARD,
            Self::Skipped => prices::SKIPPED_BOARD,
            Self::Stray => prices::STRAY_BOARD,
            Self::Repeated => prices::REPEATED_BOARD,
            Self::Lookalike => prices::LOOKALIKE,
            Self::CloseLookalike => prices::CLOSE_LOOKALIKE,
            Self::IdlePhase => prices::IDLE_PHASE,
        }
    }
}

/// One account of how a program came to print the grids so far.
#[derive(Clone, Copy)]
pub struct Story {
    pub price: Price,
    /// The index of the program's habit.
    pub habit: usize,
    /// The number of the next print that the habit calls for.
    pub position: usize,
    /// The furthest step that the log has reached, if it has shown any board yet.
    pub step: Option<usize>,
    /// The number of grids since the last match that looked like boards, and were ignored. If there
    /// are any, the report is less sure of the step, and does not say that every board is right.
    pub unexplained: usize,
    /// The first board that is not the right game's, if the story has one.
    pub wrong_board: Option<WrongBoard>,
    /// One bit for each oddity that the story has paid for.
    oddities: u8,
}

/// A logged grid that stands for a step's board, and differs from it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct WrongBoard {
    /// The index of the grid.
    pub grid: usize,
    pub step: usize,
    /// The step of the last right board before it.
    pub last_right: usize,
}

impl Story {
    pub fn has(&self, oddity: Oddity) -> bool {
        self.oddities & (1 << oddity as u8) != 0
    }

    fn with(mut self, oddity: Oddity) -> Self {
        if !self.has(oddity) {
            self.oddities |= 1 << oddity as u8;
            self.price += oddity.price();
        }
        self
    }

    pub fn paying(mut self, price: Price) -> Self {
        self.price += price;
        self
    }

    /// The furthest step that the log has reached, or else the input's.
    pub fn last_step(&self) -> usize {
        self.step.unwrap_or(0)
    }
}

/// What a log is lined up with.
pub struct Aligner<'a> {
    pub viewer: &'a Viewer<'a>,
    pub habits: &'a [Habit],
    pub right_game: &'a RecordedGame,
    /// The right game, or the game of a known mistake.
    pub game: &'a RecordedGame,
}

/// The stories that account for a whole log. They have not yet paid for the way in which it ends.
#[derive(Default)]
pub struct Alignment {
    /// The stories in which every grid is a board of the game or is ignored, the cheapest first.
    pub faultless: Vec<Story>,
    /// The stories that blame a grid.
    pub faulty: Vec<Story>,
}

impl Aligner<'_> {
    /// Lines the log up with the right game, with and without a fault.
    pub fn align(&self, cancel: &Cancel) -> Result<Alignment> {
        // Right boards after a grid speak against blaming it. But a wrong labelling does not change
        // the cells, so only later labellings speak against that.
        let later_boards = self.count_after_each_grid(LoggedGrid::is_right);
        let later_labellings = self.count_after_each_grid(|grid| {
            let mut steps = grid.steps_in(self.game, None);
            steps.any(|step| self.game.is_labelling(step))
        });
        let mut faulty: Vec<Story> = Vec::new();
        let mut stories = self.first_stories();
        for index in 0..self.viewer.grids.len() {
            cancel.check()?;
            let mut grid = GridInContext::new(self, index);
            let mut next = Vec::new();
            for &story in &stories {
                grid.carry_on(story, &mut next);
                if let Some(blaming) = grid.blame(story) {
                    let look = grid.look(story);
                    let later_right_boards =
                        if look.is_labelling && look.kind != LookKind::OfTheGame {
                            later_labellings[index]
                        } else {
                            later_boards[index]
                        };
                    faulty.push(blaming.paying(later_right_boards * prices::LUCKY_BOARD));
                    // One wrong cell can also be a misprint, after which the game goes on.
                    if look.kind == LookKind::CloseAttempt {
                        next.push(blaming);
                    }
                }
            }
            stories = cheapest(next);
            let lowest = faulty.iter().map(|story| story.price).min().unwrap_or(0);
            faulty.retain(|story| story.price <= lowest + prices::BEAM_OF_FAULTS);
            // If there are too many, the earliest faults stay.
            faulty.truncate(MAX_STORIES);
        }
        let (misprints, faultless): (Vec<_>, _) = stories
            .into_iter()
            .partition(|story| story.wrong_board.is_some());
        faulty.extend(misprints);
        Ok(Alignment { faultless, faulty })
    }

    /// Lines the log up with a mistake's game. It gives up on a story that needs many excuses.
    pub fn follow(&self, cancel: &Cancel) -> Result<Vec<Story>> {
        let mut stories = self.first_stories();
        for index in 0..self.viewer.grids.len() {
            cancel.check()?;
            let mut grid = GridInContext::new(self, index);
            let mut next = Vec::new();
            stories
                .iter()
                .for_each(|&story| grid.carry_on(story, &mut next));
            next.retain(|story| story.price <= prices::MAX_EXCUSES_FOR_A_MISTAKE);
            stories = cheapest(next);
            if stories.is_empty() {
                break;
            }
        }
        Ok(stories)
    }

    /// Whether a story has every board that its habit prints, or lacks only copies of its last one.
    pub fn is_complete(&self, story: &Story) -> bool {
        let game = self.game;
        let has_last_board = story
            .step
            .is_some_and(|step| game.unchanged_until(step) == game.last_step());
        has_last_board || story.position >= self.habits[story.habit].prints_in(game)
    }

    /// The step of the next board that a story's habit prints, and that is not the input again.
    pub fn next_step(&self, story: &Story) -> usize {
        let habit = &self.habits[story.habit];
        habit.step_at(
            story.position.max(self.first_new_position(habit)),
            self.game,
        )
    }

    /// The position of the first print that is not the input. A log need not have those before it.
    fn first_new_position(&self, habit: &Habit) -> usize {
        let input_until = self.game.unchanged_until(0);
        let mut positions = 0..habit.prints_in(self.game);
        let first_new =
            positions.find(|&position| habit.step_at(position, self.game) > input_until);
        first_new.unwrap_or(habit.prints_in(self.game))
    }

    fn first_stories(&self) -> Vec<Story> {
        let start = |(index, habit): (usize, &Habit)| Story {
            price: habit.price,
            habit: index,
            position: 0,
            step: None,
            unexplained: 0,
            wrong_board: None,
            oddities: 0,
        };
        self.habits.iter().enumerate().map(start).collect()
    }

    /// For each grid, the number of right boards after it. Copies in a row count once, and copies of
    /// the grid itself do not count: the right boards A A B give 1 1 0.
    fn count_after_each_grid(&self, is_right: impl Fn(&LoggedGrid) -> bool) -> Vec<u32> {
        let mut counts = Vec::new();
        let mut count = 0;
        let mut next_right: Option<&LoggedGrid> = None;
        for grid in self.viewer.grids.iter().rev() {
            let is_printed_again = next_right.is_some_and(|next| next.is_same_as(grid));
            counts.push(count - u32::from(is_printed_again));
            if is_right(grid) && !is_printed_again {
                count += 1;
                next_right = Some(grid);
            }
        }
        counts.reverse();
        counts
    }
}

/// One grid, with what all the stories need to know of it.
struct GridInContext<'a> {
    aligner: &'a Aligner<'a>,
    index: usize,
    /// The steps whose board the grid is.
    steps: Vec<usize>,
    /// The grid's look after each step. Many stories are at the same step, and a look is slow.
    looks: HashMap<usize, Look>,
}

impl<'a> GridInContext<'a> {
    fn new(aligner: &'a Aligner<'a>, index: usize) -> Self {
        let viewer = aligner.viewer;
        let steps = viewer.grids[index].steps_in(aligner.game, viewer.reading.requested_phases);
        Self {
            aligner,
            index,
            steps: steps
                .filter(|_| !viewer.truncation.may_span_two_boards(index))
                .collect(),
            looks: HashMap::new(),
        }
    }

    fn look(&mut self, story: Story) -> Look {
        let Aligner { viewer, game, .. } = self.aligner;
        if let Some(&step) = self.steps.first() {
            let is_labelling = game.is_labelling(step);
            return Look {
                kind: LookKind::OfTheGame,
                is_labelling,
            };
        }
        let after = game.unchanged_since(story.last_step());
        *self
            .looks
            .entry(after)
            .or_insert_with(|| viewer.look(self.index, game, after))
    }

    /// Adds each way in which a story goes on without a new fault.
    fn carry_on(&mut self, story: Story, stories: &mut Vec<Story>) {
        let matches = self
            .steps
            .iter()
            .filter_map(|&step| self.match_with(story, step));
        stories.extend(matches);
        stories.push(self.ignore(story));
    }

    /// The story in which the grid is a step's board, printed in its turn or after some were skipped.
    fn match_with(&self, mut story: Story, step: usize) -> Option<Story> {
        let Aligner {
            habits,
            game,
            right_game,
            ..
        } = self.aligner;
        if step == 0 && story.step.is_none() {
            // Any program may print its input first.
            return Some(Story {
                step: Some(0),
                ..story
            });
        }
        let habit = &habits[story.habit];
        let position = habit.position_of(step, story.position, game)?;
        if position > story.position.max(self.aligner.first_new_position(habit)) {
            story = story.with(if story.step.is_none() {
                Oddity::LostStart
            } else {
                Oddity::Skipped
            });
        }
        if self.is_captioned_repeat() && !self.caption_allows(step) {
            story = story.with(Oddity::IdlePhase);
        }
        if story.wrong_board.is_none() && game.hash(step) != right_game.hash(step) {
            story.wrong_board = Some(self.as_wrong_board(story, step));
        }
        Some(Story {
            position: position + 1,
            step: Some(step.max(story.last_step())),
            unexplained: 0,
            ..story
        })
    }

    /// The story in which the grid means nothing.
    fn ignore(&mut self, story: Story) -> Story {
        let game = self.aligner.game;
        let unexplained = |story: Story| Story {
            unexplained: story.unexplained + 1,
            ..story
        };
        if self.steps.is_empty() {
            let is_board_of_right_game = self.aligner.viewer.grids[self.index].is_right();
            return match self.look(story).kind {
                LookKind::Unfinished => unexplained(story.with(Oddity::Unfinished)),
                // So this is a mistake's game, and that mistake never has this board, even half done.
                _ if is_board_of_right_game => story.with(Oddity::Lookalike),
                LookKind::Unreadable | LookKind::Foreign | LookKind::OfTheGame => story,
                LookKind::Attempt => unexplained(story.with(Oddity::Lookalike)),
                LookKind::CloseAttempt => unexplained(story.with(Oddity::CloseLookalike)),
            };
        }
        let last_step = story.last_step();
        let is_repeat = self.steps.contains(&last_step)
            || self.steps.contains(&game.last_step_with_cells(last_step));
        match is_repeat {
            true if self.is_captioned_repeat() => story.with(Oddity::IdlePhase),
            true => story.with(Oddity::Repeated),
            false => self.ignore_stray(story),
        }
    }

    /// The story in which the grid is a right board out of its turn. If that board is still to come,
    /// the game has got there, and the boards that the habit prints before it are missing.
    fn ignore_stray(&self, story: Story) -> Story {
        let mut story = story.with(Oddity::Stray);
        let first_step = self.steps.iter().copied().min().unwrap_or(0);
        if first_step > story.last_step() {
            if self.aligner.next_step(&story) < first_step {
                story = story.with(Oddity::Skipped);
            }
            story.step = Some(first_step);
        }
        story
    }

    /// The story in which the grid is meant as the next board, and is the first wrong one. There is
    /// none if the story has a wrong board already, or if the grid cannot be meant as that board.
    fn blame(&mut self, story: Story) -> Option<Story> {
        let Aligner { viewer, game, .. } = self.aligner;
        let look = self.look(story);
        let step = self.step_to_blame(story, look);
        // A log that starts inside a grid, or with a right board out of its turn, has probably lost
        // its start. Then only a board that was matched can show how far the game has got.
        let may_have_lost_start =
            viewer.truncation.seems_to_start_inside_a_grid() || look.kind == LookKind::OfTheGame;
        let is_step_known = story.step.is_some() || !may_have_lost_start;
        let may_blame = story.wrong_board.is_none()
            && is_step_known
            && step > story.last_step()
            && !self.steps.contains(&step)
            && look.is_labelling == game.is_labelling(step);
        if !may_blame {
            return None;
        }
        Some(Story {
            position: story.position + 1,
            step: Some(step),
            wrong_board: Some(self.as_wrong_board(story, step)),
            ..story.paying(prices::FAULT + self.surcharge(look, step)?)
        })
    }

    /// The step whose board the grid would be meant as. A log may leave out prints of the unchanged
    /// input. But a grid with one wrong cell may be such a print, by a program that misreads its input.
    fn step_to_blame(&self, story: Story, look: Look) -> usize {
        let Aligner { habits, game, .. } = self.aligner;
        match look.kind {
            LookKind::CloseAttempt => habits[story.habit].step_at(story.position, game),
            _ => self.aligner.next_step(&story),
        }
    }

    /// What it costs on top of a fault to blame a grid with this look, if it can be blamed at all. A
    /// grid that does not look like a wrong board is blamed only if the step's right board is missing.
    fn surcharge(&self, look: Look, step: usize) -> Option<Price> {
        let Aligner { viewer, game, .. } = self.aligner;
        let if_board_is_missing =
            |price| (step <= game.last_step() && !self.is_followed_by(step)).then_some(price);
        match look.kind {
            LookKind::Attempt | LookKind::CloseAttempt => Some(0),
            LookKind::OfTheGame if !self.caption_allows(step) => None,
            LookKind::OfTheGame => if_board_is_missing(prices::FAULT_LOOKS_RIGHT),
            LookKind::Unfinished => if_board_is_missing(prices::FAULT_LOOKS_UNFINISHED),
            LookKind::Foreign if viewer.shows_empty_cells_like_a_board(self.index) => {
                if_board_is_missing(prices::FAULT_LOOKS_FOREIGN)
            }
            LookKind::Foreign | LookKind::Unreadable => None,
        }
    }

    /// Whether a step's right board comes soon after the grid, which was then only on its way there.
    fn is_followed_by(&self, step: usize) -> bool {
        let Aligner { viewer, game, .. } = self.aligner;
        let mut next_grids = viewer.grids[self.index + 1..]
            .iter()
            .take(GRIDS_LOOKED_AHEAD);
        next_grids.any(|grid| grid.steps_in(game, None).any(|its_step| its_step == step))
    }

    fn as_wrong_board(&self, story: Story, step: usize) -> WrongBoard {
        WrongBoard {
            grid: self.index,
            step,
            last_right: story.last_step(),
        }
    }

    /// Whether the grid is the one before it again, under a *caption* that names another phase, such
    /// as a line "after gravity". The program has then played that phase, and it has changed nothing.
    fn is_captioned_repeat(&self) -> bool {
        let Aligner { viewer, game, .. } = self.aligner;
        let Some(previous) = self.index.checked_sub(1).map(|index| &viewer.grids[index]) else {
            return false;
        };
        let grid = &viewer.grids[self.index];
        let names = |row, phase| viewer.reading.log.caption_names(row, phase);
        let has_moved_on = |phase| {
            names(previous.row, phase) == Some(true) && names(grid.row, phase) == Some(false)
        };
        grid.is_same_as(previous) && (0..game.phases.len()).any(has_moved_on)
    }

    fn caption_allows(&self, step: usize) -> bool {
        let Aligner { viewer, game, .. } = self.aligner;
        let row = viewer.grids[self.index].row;
        viewer.reading.log.caption_names(row, game.phase(step)) != Some(false)
    }
}

/// Keeps the cheapest story for each state, and of those only the cheap ones. The sorts are stable,
/// so stories of equal price stay in the order of their habits.
fn cheapest(mut stories: Vec<Story>) -> Vec<Story> {
    let state = |story: &Story| {
        let has_fault = story.wrong_board.is_some();
        (story.habit, story.position, story.step, has_fault)
    };
    stories.sort_by_key(|story| (state(story), story.price));
    stories.dedup_by_key(|story| state(story));
    stories.sort_by_key(|story| story.price);
    let lowest = stories.first().map_or(0, |story| story.price);
    stories.retain(|story| story.price <= lowest + prices::BEAM);
    stories.truncate(MAX_STORIES);
    stories
}
