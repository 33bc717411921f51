//! Working out which boards of the game a log holds.
//!
//! Every reading of the log is laid against every choice of phases, and the best fit wins. A *step*
//! numbers the game's boards from 0, through every phase of every round.

use std::cmp::Reverse;

use super::board::{Fingerprint, differing_cells};
use super::clues::unlikeness;
use super::log::Log;
use crate::cancel::Cancel;
use crate::error::Result;
use crate::grid::{Grid, Pos};
use crate::judge::diagnosis;
use crate::puzzles::{BoardKind, Mistake, Puzzle, Rulebook};

pub struct Aligner<'a> {
    puzzle: &'a Puzzle,
    grid: &'a Grid,
    log: &'a Log<'a>,
    cancel: &'a Cancel,
    start: Fingerprint,
    right: Vec<Fingerprint>,
}

pub struct Alignment {
    pub boards_read: usize,
    pub phases: Vec<usize>,
    pub explained_by: Vec<&'static Mistake>,
    pub parting: Option<Parting>,
}

/// Where the log and the game part.
pub struct Parting {
    pub step: usize,
    pub expected: Option<Grid<i32>>,
    pub actual: Option<Grid<i32>>,
    pub cells: Vec<Pos>,
}

/// One reading of the log under one choice of phases.
struct Candidate<'a> {
    /// The first rows of the boards in the log, and their fingerprints, without an initial board.
    boards: &'a [u32],
    logged: &'a [Fingerprint],
    boards_read: usize,
    phases: &'a [usize],
    /// Rounds that the log leaves out at the start.
    skipped_rounds: usize,
    /// How many boards agree before the first that does not.
    agreed: usize,
    explained_by: Vec<&'static Mistake>,
}

/// How the agreement ends. Of two that are equally long, the later kind used more of the log.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Ending {
    LogStops,
    Together,
    LogRunsOn,
    BoardsDiffer,
}

/// Compared in order: whether more than one cell is wrong, captions that say otherwise, and how
/// unlike the right boards the logged ones are.
type Doubt = (bool, usize, usize);

impl<'a> Aligner<'a> {
    pub fn new(puzzle: &'a Puzzle, grid: &'a Grid, log: &'a Log<'a>, cancel: &'a Cancel) -> Result<Self> {
        let start = Fingerprint::of(grid.map(i32::from).cells(), grid.cols(), puzzle.boards.kind);
        let mut aligner = Self { puzzle, grid, log, cancel, start, right: Vec::new() };
        aligner.right = aligner.play(puzzle.literal)?;
        Ok(aligner)
    }

    /// None if the log holds no board.
    pub fn best(&self, phases: Option<Vec<usize>>) -> Result<Option<Alignment>> {
        let choices = phases.map_or_else(|| every_choice(self.per_round()), |phases| vec![phases]);
        let mut readings = Vec::new();
        for boards in self.log.readings(self.cancel)? {
            self.cancel.check()?;
            // One board past the longest game already shows that the log runs on.
            let kept = boards.iter().take(self.per_round() * (self.grid.cells().len() + 4) + 2);
            let logged: Vec<_> = kept.map(|&row| self.fingerprint(self.log.board(row as usize))).collect();
            readings.push((boards, logged));
        }
        let mut candidates: Vec<Candidate> = Vec::new();
        for (boards, logged) in &readings {
            candidates.extend(choices.iter().map(|phases| self.candidate(boards, logged, phases)));
        }

        let whole =
            |candidate: &Candidate| candidate.agreed > 0 && self.ending(candidate) == Ending::Together;
        if !candidates.iter().any(whole) {
            self.explain(&mut candidates)?;
        }
        // A log that a known mistake prints exactly is understood, however early it goes wrong.
        let fit = |candidate: &Candidate| {
            let unexplained =
                candidate.explained_by.is_empty().then(|| (candidate.agreed, self.ending(candidate)));
            (whole(candidate), unexplained.is_none(), unexplained)
        };
        let Some(best_fit) = candidates.iter().map(fit).max() else { return Ok(None) };
        candidates.retain(|candidate| fit(candidate) == best_fit);
        self.closest(candidates)
    }

    fn per_round(&self) -> usize {
        self.puzzle.boards.phases.len()
    }

    fn fingerprint(&self, cells: &[i32]) -> Fingerprint {
        Fingerprint::of(cells, self.grid.cols(), self.puzzle.boards.kind)
    }

    fn play(&self, rules: &dyn Rulebook) -> Result<Vec<Fingerprint>> {
        let mut boards = Vec::new();
        rules.boards(self.grid, self.cancel, &mut |board| boards.push(self.fingerprint(board.cells())))?;
        Ok(boards)
    }

    fn candidate<'c>(
        &self,
        boards: &'c [u32],
        logged: &'c [Fingerprint],
        phases: &'c [usize],
    ) -> Candidate<'c> {
        let off_input = |row: u32| {
            self.log
                .board(row as usize)
                .iter()
                .zip(self.grid.cells())
                .filter(|&(&a, &b)| a != i32::from(b))
                .count()
        };
        let (boards_read, starts_with_input) = (boards.len(), off_input(boards[0]) == 0);
        let (mut first, mut end, mut skipped_rounds) = (0, logged.len(), 0);
        match self.puzzle.boards.kind {
            BoardKind::Blocks => first = usize::from(starts_with_input),
            // Alone, the input is an attempt at the labelling.
            BoardKind::Labels => first = usize::from(starts_with_input && boards_read > 1),
            BoardKind::Pictures if starts_with_input => {}
            // The input is the first picture, which a program that prints after each rotation omits.
            // It may also rotate once more than it needs to, which brings the input back.
            BoardKind::Pictures => {
                let miscopied = off_input(boards[0]) == 1 || logged.get(1) == self.right.get(1);
                skipped_rounds = usize::from(logged.first() == self.right.get(1) || !miscopied);
                end -= usize::from(
                    skipped_rounds == 1 && boards_read == self.right.len() && off_input(boards[end - 1]) == 0,
                );
            }
        }
        let mut candidate = Candidate {
            boards: &boards[first..end],
            logged: &logged[first..end],
            boards_read,
            phases,
            skipped_rounds,
            agreed: 0,
            explained_by: Vec::new(),
        };
        candidate.agreed = self.agreement(&candidate, &self.right);
        candidate
    }

    fn step(&self, candidate: &Candidate, index: usize) -> usize {
        let phases = candidate.phases;
        (candidate.skipped_rounds + index / phases.len()) * self.per_round() + phases[index % phases.len()]
    }

    fn agreement(&self, candidate: &Candidate, game: &[Fingerprint]) -> usize {
        candidate
            .logged
            .iter()
            .enumerate()
            .take_while(|&(index, board)| game.get(self.step(candidate, index)) == Some(board))
            .count()
    }

    fn ending(&self, candidate: &Candidate) -> Ending {
        match (
            self.step(candidate, candidate.agreed) < self.right.len(),
            candidate.agreed < candidate.boards.len(),
        ) {
            (true, false) => Ending::LogStops,
            (false, false) => Ending::Together,
            (false, true) => Ending::LogRunsOn,
            (true, true) => Ending::BoardsDiffer,
        }
    }

    /// Notes the mistakes whose whole game a candidate is, where that is not the right game too.
    fn explain(&self, candidates: &mut [Candidate]) -> Result<()> {
        if self.grid.cells().len() > diagnosis::REPLAYED_CELLS {
            return Ok(());
        }
        for mistake in self.puzzle.mistakes {
            let game = self.play(mistake.rules)?;
            for candidate in
                candidates.iter_mut().filter(|candidate| self.ending(candidate) != Ending::Together)
            {
                let boards = candidate.boards.len();
                if boards > 0
                    && self.agreement(candidate, &game) == boards
                    && self.step(candidate, boards) >= game.len()
                {
                    candidate.explained_by.push(mistake);
                }
            }
        }
        Ok(())
    }

    /// Of equally good candidates, the one that is least in doubt.
    fn closest(&self, candidates: Vec<Candidate>) -> Result<Option<Alignment>> {
        let steps: Vec<usize> =
            candidates.iter().map(|candidate| self.step(candidate, candidate.agreed)).collect();
        let (mut step, mut right_boards) = (0, Vec::new());
        self.puzzle.literal.boards(self.grid, self.cancel, &mut |board| {
            if steps.contains(&step) {
                right_boards.push((step, board));
            }
            step += 1;
        })?;

        let mut best: Option<(Doubt, Alignment)> = None;
        for (candidate, step) in candidates.into_iter().zip(steps) {
            self.cancel.check()?;
            let expected = right_boards.iter().find(|(at, _)| *at == step).map(|(_, board)| board.clone());
            let actual = candidate
                .boards
                .get(candidate.agreed)
                .map(|&row| Grid::new(self.grid.cols(), self.log.board(row as usize).to_vec()));
            let both = expected.as_ref().zip(actual.as_ref());
            let cells = both.map_or_else(Vec::new, |(expected, actual)| {
                differing_cells(expected, actual, self.puzzle.boards.kind)
            });
            let doubt = self.doubt(&candidate, cells.len());
            if best.as_ref().is_none_or(|(least, _)| doubt < *least) {
                let parting = (expected.is_some() || actual.is_some()).then_some(Parting {
                    step,
                    expected,
                    actual,
                    cells,
                });
                let Candidate { boards_read, phases, explained_by, .. } = candidate;
                best =
                    Some((doubt, Alignment { boards_read, phases: phases.to_vec(), explained_by, parting }));
            }
        }
        Ok(best.map(|(_, alignment)| alignment))
    }

    fn doubt(&self, candidate: &Candidate, wrong_cells: usize) -> Doubt {
        let steps = (0..candidate.logged.len()).map(|index| self.step(candidate, index));
        let miscaptioned = steps
            .clone()
            .zip(candidate.boards)
            .filter(|&(step, &row)| self.log.caption_denies(row as usize, step % self.per_round()));
        if !candidate.explained_by.is_empty() {
            return (false, miscaptioned.count(), 0);
        }
        // Far past the first difference, the two games have little in common.
        let near = steps.zip(candidate.logged).take(candidate.agreed + 2 * self.per_round());
        let looks = near.map(|(step, logged)| {
            (logged.look, self.right.get(step).map_or(logged.look, |right| right.look))
        });
        (wrong_cells > 1, miscaptioned.count(), unlikeness(self.start.look, looks) + wrong_cells)
    }
}

/// Every non-empty set of phases. Ties go to the earlier: more phases, and then later ones.
fn every_choice(phases: usize) -> Vec<Vec<usize>> {
    let mut masks: Vec<usize> = (1..1 << phases).collect();
    masks.sort_by_key(|&mask| Reverse((mask.count_ones(), mask)));
    masks.into_iter().map(|mask| (0..phases).filter(|phase| mask >> phase & 1 == 1).collect()).collect()
}
