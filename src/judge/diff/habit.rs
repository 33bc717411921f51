//! The ways in which a program can print its boards.
//!
//! A program prints in the same order in every round. Its [`Habit`] is that order, as a list of
//! *slots*. A habit and a game together give the whole sequence of prints that a log should have,
//! and a *position* counts those prints from 0:
//!
//! ```text
//! habit       start fallen settled
//! position      0     1      2       3     4      5
//! step          0     2      4       4     6      8
//! ```

use super::game::RecordedGame;
use super::prices::{self, Price};

/// A set of phases, with one bit for each.
pub type PhaseSet = u8;

/// What a program prints in each round.
pub struct Habit {
    /// The phases whose boards it prints.
    pub phases: PhaseSet,
    pub price: Price,
    slots: Vec<Slot>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Slot {
    /// The cells as the round finds them.
    RoundStart,
    /// The board of the phase with this index.
    Phase(usize),
}

impl Habit {
    /// Lists the habits for a game with this many phases, those with the most and the latest phases
    /// first. If the user has said which phases the log has, only those are allowed.
    pub fn all(phase_count: usize, requested_phases: Option<PhaseSet>) -> Vec<Self> {
        let mut sets: Vec<PhaseSet> = match requested_phases {
            Some(phases) => vec![phases],
            None => (0..1 << phase_count).collect(),
        };
        sets.sort_by_key(|&phases| std::cmp::Reverse((phases.count_ones(), phases)));

        let mut habits = Vec::new();
        for phases in sets {
            for prints_twice in [false, true] {
                for prints_at_start in [false, true] {
                    habits.push(Self::new(
                        phases,
                        phase_count,
                        prints_twice,
                        prints_at_start,
                    ));
                }
            }
        }
        habits.retain(|habit| !habit.slots.is_empty());
        habits
    }

    fn new(
        phases: PhaseSet,
        phase_count: usize,
        prints_twice: bool,
        prints_at_start: bool,
    ) -> Self {
        let mut slots = Vec::from_iter(prints_at_start.then_some(Slot::RoundStart));
        for phase in (0..phase_count).filter(|&phase| has_phase(phases, phase)) {
            let times = if prints_twice { 2 } else { 1 };
            slots.extend(std::iter::repeat_n(Slot::Phase(phase), times));
        }
        let price = Price::from(prints_twice) * prices::PRINTS_TWICE
            + Price::from(prints_at_start) * prices::PRINTS_AT_ROUND_START;
        Self {
            phases,
            price,
            slots,
        }
    }

    /// The step whose board is printed at a position. It is past the game's last step if the
    /// position is past the game's last print.
    pub fn step_at(&self, position: usize, game: &RecordedGame) -> usize {
        let steps_before = position / self.slots.len() * game.phases.len();
        match self.slots[position % self.slots.len()] {
            Slot::RoundStart if steps_before > game.last_step() => steps_before,
            Slot::RoundStart => game.last_step_with_cells(steps_before),
            Slot::Phase(phase) => steps_before + phase + 1,
        }
    }

    /// The first position from `from` on at which a step's board is printed.
    pub fn position_of(&self, step: usize, from: usize, game: &RecordedGame) -> Option<usize> {
        // A board is printed in its own round, or at the start of the next.
        let round_start = game.round(step).saturating_sub(1) * self.slots.len();
        let mut positions = from.max(round_start)..=round_start + self.slots.len();
        positions.find(|&position| self.step_at(position, game) == step)
    }

    /// The number of prints in a whole game.
    pub fn prints_in(&self, game: &RecordedGame) -> usize {
        game.round(game.last_step()) * self.slots.len()
    }
}

pub fn has_phase(phases: PhaseSet, phase: usize) -> bool {
    (phases >> phase) & 1 == 1
}
