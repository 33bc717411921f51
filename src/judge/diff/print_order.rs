//! Which phases a program prints each round, going by the right boards in its log.

use std::cmp::Reverse;

use super::game::RecordedGame;
use super::trail::{LogReading, MatchedLog};

/// A set of phases, one bit each.
pub type PhaseSet = u8;

pub struct PrintOrder<'a> {
    game: &'a RecordedGame,
    prints: &'a [usize],
    /// If not, the log may have lost its beginning.
    pub has_first_round: bool,
    /// Those that fit best. The first has the most phases, and then the latest.
    pub choices: Vec<PhaseSet>,
}

impl<'a> PrintOrder<'a> {
    pub fn of(
        trail: &'a MatchedLog,
        game: &'a RecordedGame,
        LogReading { log, given, .. }: LogReading,
    ) -> Self {
        let first = trail.prints.iter().position(|&count| count > 0);
        let has_first_round = first
            .is_some_and(|first| game.round(first) <= 1 && (first == 0 || !game.recurs(first)))
            && !log.starts_with_partial_row
            && !(log.starts_with_row && trail.grids.first().is_some_and(|grid| grid.row > 0));
        let mut print_order = Self {
            game,
            has_first_round,
            prints: &trail.prints,
            choices: given.into_iter().collect(),
        };
        if given.is_some() {
            return print_order;
        }
        let printed: Vec<usize> = (1..trail.prints.len())
            .filter(|&run| trail.prints[run] > 0)
            .collect();
        let mut rounds: Vec<usize> = printed.iter().map(|&run| game.round(run)).collect();
        rounds.dedup();
        // A log may have lost its beginning, and shows nothing of what follows its last right board.
        let start = if rounds.first() == Some(&1) {
            1
        } else {
            printed.first().copied().unwrap_or(1)
        };
        let per_round = game.phases.len();
        let steps = rounds
            .iter()
            .flat_map(|round| (round - 1) * per_round + 1..=round * per_round);
        let runs: Vec<_> = (steps.filter(|&step| step >= start && Some(step) <= trail.reached))
            .map(|step| (step, game.run(step)))
            .filter(|(step, run)| step == run.start())
            .collect();
        let misfit = |phases: PhaseSet| -> usize {
            let is_unseen = |phase: usize| {
                game.phases[phase].is_labelling
                    && printed.iter().all(|&run| game.phase(run) != phase)
            };
            let unseen = (0..per_round)
                .filter(|&phase| phases >> phase & 1 == 1 && is_unseen(phase))
                .count();
            let of_runs = runs.iter().map(|(first, run)| {
                let (wanted, prints) = (
                    run.clone()
                        .filter(|&step| print_order.holds(phases, step))
                        .count(),
                    trail.prints[*first],
                );
                match wanted {
                    0 if prints > 0 => 8,
                    _ if prints > wanted => 1,
                    _ if Some(*first) == trail.reached => 0,
                    _ => 2 * (wanted - prints),
                }
            });
            unseen + of_runs.sum::<usize>()
        };
        let mut choices: Vec<(usize, PhaseSet)> = (1..1 << per_round)
            .map(|phases| (misfit(phases), phases))
            .collect();
        choices.sort_by_key(|&(misfit, phases)| (misfit, Reverse((phases.count_ones(), phases))));
        print_order.choices = choices
            .iter()
            .take_while(|choice| choice.0 == choices[0].0)
            .map(|choice| choice.1)
            .collect();
        print_order
    }

    pub fn holds(&self, phases: PhaseSet, step: usize) -> bool {
        step > 0 && phases >> self.game.phase(step) & 1 == 1
    }

    /// The last step of a run that its prints account for.
    pub fn last_shown(&self, phases: PhaseSet, run: usize) -> usize {
        let steps = self.game.run(run).filter(|&step| self.holds(phases, step));
        steps.take(self.prints[run]).last().unwrap_or(run)
    }

    /// It may be past the game's end.
    pub fn next_after(&self, phases: PhaseSet, run: usize) -> usize {
        let after = if run == 0 {
            *self.game.run(0).end()
        } else {
            self.last_shown(phases, run)
        };
        (after + 1..)
            .find(|&step| self.holds(phases, step))
            .expect("a choice has a phase")
    }

    /// Whether the log, if it holds these phases, has every board once it has reached this run.
    pub fn is_over(&self, phases: PhaseSet, run: usize) -> bool {
        let last = self.game.last_step();
        self.next_after(phases, run) > last || (run > 0 && *self.game.run(run).end() == last)
    }

    /// A program that prints as each round starts may leave out the board that has no round.
    pub fn is_complete(&self, phases: PhaseSet, run: usize) -> bool {
        let prints_starts = run > 0 && (self.prints[0] > 0 || !self.has_first_round);
        self.is_over(phases, run)
            || (prints_starts && self.next_after(phases, run) == self.game.last_step())
    }

    /// Whether the step's board is printed less often than the habit says.
    pub fn lacks(&self, step: usize) -> bool {
        let run = self.game.run(step);
        let wanted = run
            .clone()
            .filter(|&step| self.holds(self.choices[0], step))
            .count();
        *run.start() > 0 && self.holds(self.choices[0], step) && self.prints[*run.start()] < wanted
    }
}
