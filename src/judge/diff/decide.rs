//! Compares the stories of a log, and decides whether the log shows a fault.
//!
//! `align` gives the stories of the right game, with a fault and without. Each known mistake's game
//! gives more. This module makes each story pay for the way in which the log ends, and accuses the
//! program only if a story with a fault is then the cheapest.

use std::cmp::Reverse;

use super::align::{Aligner, Oddity, Story};
use super::ending::LogEnd;
use super::game::RecordedGame;
use super::habit::Habit;
use super::look::Viewer;
use super::prices::{self, Price};
use crate::error::Result;
use crate::judge::diagnosis::MAX_REPLAYED_CELLS;
use crate::puzzles::{Mistake, Puzzle};
use crate::work::Cancel;

/// A log with more grids than this is not lined up with the known mistakes, which would be slow.
const MAX_REPLAYED_GRIDS: usize = 4000;

/// The number with which a log ends.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FinalAnswer {
    Right,
    Wrong(i64),
    /// The log ends with a number that may be only a running score, or the start of an answer.
    Unsure,
    Missing,
}

impl FinalAnswer {
    pub fn of(ending: LogEnd, score: u64) -> Self {
        let may_be_cut = |number: i64| {
            !ending.ends_with_line_break && score.to_string().starts_with(&number.to_string())
        };
        match ending.answer {
            _ if ending.has_right_answer => Self::Right,
            Some(number) if ending.is_only_lone_number && !may_be_cut(number) => {
                Self::Wrong(number)
            }
            Some(_) => Self::Unsure,
            None => Self::Missing,
        }
    }
}

/// A log, and the game that it should show.
pub struct Comparison<'a> {
    pub puzzle: &'static Puzzle,
    pub game: &'a RecordedGame,
    pub viewer: &'a Viewer<'a>,
    pub habits: &'a [Habit],
    pub answer: FinalAnswer,
}

/// What the model makes of a log. Every story in it has paid for the log's ending.
pub struct Decision {
    /// The cheapest story without a wrong board, if any is within reach.
    pub faultless: Option<Story>,
    /// The stories that blame a grid for a fault of any kind, the cheapest first.
    pub faulty: Vec<Story>,
    /// The known mistakes whose game the log can be, the cheapest first.
    pub mistakes: Vec<FittingMistake>,
}

/// A known mistake that would print the log.
pub struct FittingMistake {
    pub mistake: &'static Mistake,
    pub story: Story,
    /// The step at which the mistake's game leaves the right one.
    pub first_wrong_step: usize,
}

impl Decision {
    /// Whether a story with a fault is cheaper than every story without one.
    pub fn accuses(&self) -> bool {
        self.price_of_accusing() < self.price_of_acquitting()
    }

    /// Whether a story with a fault is nearly as cheap as the best one without.
    pub fn is_in_doubt(&self) -> bool {
        self.price_of_accusing() <= self.price_of_acquitting().saturating_add(prices::DOUBT)
    }

    fn price_of_acquitting(&self) -> Price {
        self.faultless.map_or(Price::MAX, |story| story.price)
    }

    fn price_of_accusing(&self) -> Price {
        let of_mistakes = self.mistakes.iter().map(|fitting| &fitting.story);
        let prices = self
            .faulty
            .iter()
            .chain(of_mistakes)
            .map(|story| story.price);
        prices.min().unwrap_or(Price::MAX)
    }
}

impl Comparison<'_> {
    pub fn aligner<'a>(&'a self, game: &'a RecordedGame) -> Aligner<'a> {
        Aligner {
            viewer: self.viewer,
            habits: self.habits,
            right_game: self.game,
            game,
        }
    }

    pub fn decide(&self, cancel: &Cancel) -> Result<Decision> {
        let aligner = self.aligner(self.game);
        let alignment = aligner.align(cancel)?;
        let end = |story: Story| story.paying(self.price_of_faultless_end(&aligner, &story));
        let faultless = self.likeliest(alignment.faultless.into_iter().map(end));

        let luck = Price::from(self.answer == FinalAnswer::Right) * prices::LUCKY_ANSWER;
        let mut faulty =
            Vec::from_iter(alignment.faulty.into_iter().map(|story| story.paying(luck)));
        faulty.sort_by_key(|story| (story.price, story.wrong_board.map(|wrong| wrong.grid)));

        let mut decision = Decision {
            faultless,
            faulty,
            mistakes: Vec::new(),
        };
        // Most right logs are so cheap that no mistake could come near, and need not play any.
        let is_beyond_doubt = faultless.is_some_and(|story| {
            self.has_compared(&story) && story.price + prices::DOUBT < self.price_of_a_mistake()
        });
        let is_replayable = self.game.cells_at(0).cells().len() <= MAX_REPLAYED_CELLS
            && self.viewer.grids.len() <= MAX_REPLAYED_GRIDS;
        if !is_beyond_doubt && is_replayable {
            for mistake in self.puzzle.mistakes {
                decision.mistakes.extend(self.fit(mistake, cancel)?);
            }
            decision.mistakes.sort_by_key(|fitting| fitting.story.price);
        }
        Ok(decision)
    }

    /// Whether a story has matched any board but the input, if the game has one.
    pub fn has_compared(&self, story: &Story) -> bool {
        let input_until = self.game.unchanged_until(0);
        story.last_step() > input_until || input_until == self.game.last_step()
    }

    /// The cheapest story. A program that gave an answer has most likely finished its round, so among
    /// equals, that is the story whose next board is the furthest.
    fn likeliest(&self, stories: impl Iterator<Item = Story>) -> Option<Story> {
        let aligner = self.aligner(self.game);
        let has_answer = self.answer != FinalAnswer::Missing;
        let progress = |story: &Story| {
            let next_round = self.game.round(aligner.next_step(story));
            if has_answer { next_round } else { 0 }
        };
        stories.min_by_key(|story| (story.price, Reverse(progress(story))))
    }

    fn price_of_a_mistake(&self) -> Price {
        match self.answer {
            FinalAnswer::Wrong(_) => prices::KNOWN_MISTAKE_WITH_ITS_ANSWER,
            _ => prices::KNOWN_MISTAKE,
        }
    }

    fn price_of_faultless_end(&self, aligner: &Aligner, story: &Story) -> Price {
        // A log with no board but the input says nothing about where the game ends.
        let stops_early = story.last_step() > 0 && !aligner.is_complete(story);
        match self.answer {
            FinalAnswer::Missing => Price::from(stops_early) * prices::CUT_OFF,
            FinalAnswer::Right | FinalAnswer::Unsure => {
                Price::from(stops_early) * prices::STOPS_PRINTING
            }
            FinalAnswer::Wrong(_) if stops_early => {
                let next_round = self.game.round(aligner.next_step(story));
                let is_inside_a_round = next_round == self.game.round(story.last_step());
                prices::ENDS_EARLY + Price::from(is_inside_a_round) * prices::ENDS_INSIDE_A_ROUND
            }
            FinalAnswer::Wrong(_) => prices::WRONG_SCORING,
        }
    }

    /// Sees whether a mistake would print the log, and whether the log shows how it goes wrong.
    fn fit(&self, mistake: &'static Mistake, cancel: &Cancel) -> Result<Option<FittingMistake>> {
        let input = self.game.cells_at(0);
        let score = mistake.rules.score(input, cancel)?;
        let gives_the_answer = match self.answer {
            FinalAnswer::Missing | FinalAnswer::Unsure => true,
            FinalAnswer::Right => score == self.puzzle.score(input, cancel)?,
            FinalAnswer::Wrong(number) => u64::try_from(number) == Ok(score),
        };
        if !gives_the_answer {
            return Ok(None);
        }

        let game = RecordedGame::play(self.puzzle, mistake.rules, input, cancel)?;
        let aligner = self.aligner(&game);
        let has_ended = matches!(self.answer, FinalAnswer::Right | FinalAnswer::Wrong(_));
        let ends_too_early = game.last_step() < self.game.last_step()
            && matches!(self.answer, FinalAnswer::Wrong(_));
        let fits = |story: &Story| {
            let shows_the_mistake =
                story.wrong_board.is_some() || (ends_too_early && story.step.is_some());
            // A mistake's game that has boards which the log lacks is not the game that was played.
            !story.has(Oddity::Skipped)
                && shows_the_mistake
                && (!has_ended || aligner.is_complete(story))
        };
        let story = self.likeliest(aligner.follow(cancel)?.into_iter().filter(fits));
        Ok(story.map(|story| FittingMistake {
            mistake,
            story: story.paying(self.price_of_a_mistake()),
            first_wrong_step: game.first_step_unlike(self.game),
        }))
    }
}
