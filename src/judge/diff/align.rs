//! Finds the cheapest ways to line a log's grids up with the boards of one game.
//!
//! This is the Viterbi algorithm. It takes the grids in order, and keeps a [`Story`] for each habit
//! and each place in the game that the log could have reached. A grid carries a story on in up to
//! three ways: it *matches* a board, it is *ignored*, or it is *blamed* as the first wrong board.
//! Only the cheap stories are kept, so the time is linear in the log.

use std::collections::{HashMap, HashSet};

use super::game::RecordedGame;
use super::habit::Habit;
use super::look::{Look, LookKind, Viewer};
use super::prices::{self, Price};
use crate::error::Result;
use crate::work::Cancel;

/// No more stories than this are carried from one grid to the next.
const MAX_STORIES: usize = 256;

/// Something that a right program seldom does. A story pays for each kind once.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Oddity {
    LostStart,
    Unfinished,
    Skipped,
    Stray,
    Repeated,
    Lookalike,
    CloseLookalike,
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
        }
    }
}

/// One account of how a program came to print the grids so far.
#[derive(Clone, Copy)]
pub struct Story {
    pub price: Price,
    /// The index of the program's habit.
    pub habit: usize,
    /// The position of the next print that the habit calls for.
    pub position: usize,
    /// The step of the last board that was matched, if there was one.
    pub step: Option<usize>,
    /// The number of grids since then that looked like boards, and were ignored.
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

    /// The step of the last board that was matched, or of the input.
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
        let lucky_boards = self.new_boards_after_each_grid();
        let mut faulty: Vec<Story> = Vec::new();
        let mut stories = self.first_stories();
        for (index, &lucky) in lucky_boards.iter().enumerate() {
            cancel.check()?;
            let mut grid = GridInContext::new(self, index);
            let mut next = Vec::new();
            for &story in &stories {
                grid.carry_on(story, &mut next);
                if let Some(blaming) = grid.blame(story) {
                    faulty.push(blaming.paying(lucky * prices::LUCKY_BOARD));
                    // One wrong cell can also be a slip of the print, after which the game goes on.
                    if grid.look(story).kind == LookKind::CloseAttempt {
                        next.push(blaming);
                    }
                }
            }
            stories = cheapest(next);
            let lowest = faulty.iter().map(|story| story.price).min().unwrap_or(0);
            faulty.retain(|story| story.price <= lowest + prices::FAULT_LOOKS_FOREIGN);
            faulty.truncate(MAX_STORIES);
        }
        let (slips, faultless): (Vec<_>, _) = stories
            .into_iter()
            .partition(|story| story.wrong_board.is_some());
        faulty.extend(slips);
        Ok(Alignment { faultless, faulty })
    }

    /// Lines the log up with a mistake's game, in which no grid may look wrong.
    pub fn follow(&self, cancel: &Cancel) -> Result<Vec<Story>> {
        let mut stories = self.first_stories();
        for index in 0..self.viewer.grids.len() {
            cancel.check()?;
            let mut grid = GridInContext::new(self, index);
            let mut next = Vec::new();
            stories
                .iter()
                .for_each(|&story| grid.carry_on(story, &mut next));
            next.retain(|story| story.price < prices::LOOKALIKE);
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

    /// For each grid, the number of right boards that first appear after it.
    fn new_boards_after_each_grid(&self) -> Vec<Price> {
        let mut seen_steps = HashSet::from([0]);
        let is_new = |grid: &super::trail::LoggedGrid| {
            let first_step = grid.steps_in(self.game, self.viewer.reading.given).min();
            first_step.is_some_and(|step| seen_steps.insert(step))
        };
        let are_new: Vec<bool> = self.viewer.grids.iter().map(is_new).collect();
        let mut left: Price = are_new.iter().map(|&is_new| Price::from(is_new)).sum();
        let after_this = |&is_new: &bool| {
            left -= Price::from(is_new);
            left
        };
        are_new.iter().map(after_this).collect()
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
        Self {
            aligner,
            index,
            steps: viewer.grids[index]
                .steps_in(aligner.game, viewer.reading.given)
                .collect(),
            looks: HashMap::new(),
        }
    }

    fn look(&mut self, story: Story) -> Look {
        let Aligner { viewer, game, .. } = self.aligner;
        if let Some(&step) = self.steps.first() {
            let is_labelling = game.is_labelling(step);
            return Look {
                kind: LookKind::Foreign,
                is_labelling,
            };
        }
        let after = story.last_step();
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
            story = story.with(Oddity::CloseLookalike);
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
            return match self.look(story).kind {
                LookKind::Unreadable | LookKind::Foreign => story,
                LookKind::Unfinished => unexplained(story.with(Oddity::Unfinished)),
                LookKind::Attempt => unexplained(story.with(Oddity::Lookalike)),
                LookKind::CloseAttempt => unexplained(story.with(Oddity::CloseLookalike)),
            };
        }
        let last_step = story.last_step();
        let is_repeat = self.steps.contains(&last_step)
            || self.steps.contains(&game.last_step_with_cells(last_step));
        story.with(match is_repeat {
            true if self.is_captioned_repeat() => Oddity::CloseLookalike,
            true => Oddity::Repeated,
            false => Oddity::Stray,
        })
    }

    /// The story in which the grid is meant as the next board, and is the first wrong one.
    fn blame(&mut self, story: Story) -> Option<Story> {
        let Aligner { game, habits, .. } = self.aligner;
        let look = self.look(story);
        // A first board that is one cell off may be the input, wrongly read. Any other is a later one.
        let step = match look.kind {
            LookKind::CloseAttempt => habits[story.habit].step_at(story.position, game),
            _ => self.aligner.next_step(&story),
        };
        let is_past_the_end = step > game.last_step();
        let extra = match look.kind {
            _ if self.steps.contains(&step) => return None,
            LookKind::Attempt | LookKind::CloseAttempt => 0,
            _ if is_past_the_end => return None,
            _ if !self.steps.is_empty() => prices::FAULT_LOOKS_RIGHT,
            LookKind::Unfinished => prices::FAULT_LOOKS_UNFINISHED,
            LookKind::Foreign if self.aligner.viewer.has_only_marks_of_boards(self.index) => {
                prices::FAULT_LOOKS_FOREIGN
            }
            LookKind::Foreign | LookKind::Unreadable => return None,
        };
        let is_new_step = step > story.last_step();
        if story.wrong_board.is_some()
            || !is_new_step
            || look.is_labelling != game.is_labelling(step)
        {
            return None;
        }
        Some(Story {
            position: story.position + 1,
            step: Some(step),
            wrong_board: Some(self.as_wrong_board(story, step)),
            ..story.paying(prices::FAULT + extra)
        })
    }

    fn as_wrong_board(&self, story: Story, step: usize) -> WrongBoard {
        WrongBoard {
            grid: self.index,
            step,
            last_right: story.last_step(),
        }
    }

    /// Whether the grid is the one before it again, under a caption that names another phase. The
    /// program has then played that phase, and it has changed nothing.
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
        (
            story.habit,
            story.position,
            story.step,
            story.oddities,
            has_fault,
        )
    };
    stories.sort_by_key(|story| (state(story), story.price));
    stories.dedup_by_key(|story| state(story));
    stories.sort_by_key(|story| story.price);
    let lowest = stories.first().map_or(0, |story| story.price);
    stories.retain(|story| story.price <= lowest + prices::BEAM);
    stories.truncate(MAX_STORIES);
    stories
}
