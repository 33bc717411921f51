//! Every board of one game. A *step* numbers them: 0 is the input, and then come each round's phases.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use super::hash::grid_hash;
use super::labels;
use crate::error::Result;
use crate::grid::Grid;
use crate::puzzles::boards::{Board, Phase};
use crate::puzzles::{Puzzle, Rulebook};
use crate::work::Cancel;

pub struct RecordedGame {
    pub phases: &'static [Phase],
    pub boards: Vec<Board>,
    hashes: Vec<u64>,
    /// The first step of each run of equal boards.
    runs_by_hash: HashMap<u64, Vec<usize>>,
}

impl RecordedGame {
    pub fn play(
        puzzle: &Puzzle,
        rules: &dyn Rulebook,
        input: &Grid,
        cancel: &Cancel,
    ) -> Result<Self> {
        let mut boards = vec![Board::Cells(input.clone())];
        rules.boards(input, cancel, &mut |board| boards.push(board))?;
        let hash = |board: &Board| match board {
            Board::Cells(cells) => grid_hash(cells),
            Board::Labels(right) => {
                labels::hash(right, right.cells().iter().map(|&label| label as i32))
            }
        };
        let hashes: Vec<u64> = boards.iter().map(hash).collect();
        let mut runs_by_hash: HashMap<u64, Vec<usize>> = HashMap::new();
        for step in (0..hashes.len()).filter(|&step| step == 0 || hashes[step] != hashes[step - 1])
        {
            runs_by_hash.entry(hashes[step]).or_default().push(step);
        }
        Ok(Self {
            phases: puzzle.boards.phases,
            boards,
            hashes,
            runs_by_hash,
        })
    }

    pub fn last_step(&self) -> usize {
        self.boards.len() - 1
    }

    /// From 1. The input is in round 0.
    pub fn round(&self, step: usize) -> usize {
        step.div_ceil(self.phases.len())
    }

    pub fn phase(&self, step: usize) -> usize {
        (step + self.phases.len() - 1) % self.phases.len()
    }

    pub fn is_labelling(&self, step: usize) -> bool {
        step > 0 && self.phases[self.phase(step)].is_labelling
    }

    pub fn runs_with(&self, hash: u64) -> &[usize] {
        self.runs_by_hash.get(&hash).map_or(&[], Vec::as_slice)
    }

    /// The steps around this one that have the same board, as when nothing falls.
    pub fn run(&self, step: usize) -> RangeInclusive<usize> {
        let is_same = |other: &usize| self.hashes.get(*other) == self.hashes.get(step);
        let first = (0..step).rev().take_while(is_same).last().unwrap_or(step);
        first
            ..=(step..self.hashes.len())
                .take_while(is_same)
                .last()
                .unwrap_or(step)
    }

    pub fn recurs(&self, step: usize) -> bool {
        self.runs_with(self.hashes[step]).len() > 1
    }

    pub fn differ(&self, step: usize, other: usize) -> bool {
        self.hashes[step] != self.hashes[other]
    }

    pub fn cells(&self, step: usize) -> Option<&Grid> {
        match self.boards.get(step)? {
            Board::Cells(cells) => Some(cells),
            Board::Labels(_) => None,
        }
    }

    pub fn labels(&self, step: usize) -> Option<&Grid<u32>> {
        match self.boards.get(step)? {
            Board::Labels(labels) => Some(labels),
            Board::Cells(_) => None,
        }
    }

    /// What the cells are at a step, which may be a labelling.
    pub fn cells_at(&self, step: usize) -> &Grid {
        (0..=step)
            .rev()
            .find_map(|step| self.cells(step))
            .expect("the input is a board of cells")
    }

    pub fn has_board_of(&self, other: &Self, step: usize) -> bool {
        !self.runs_with(other.hashes[step]).is_empty()
    }

    pub fn first_step_unlike(&self, other: &Self) -> usize {
        self.hashes
            .iter()
            .zip(&other.hashes)
            .take_while(|(a, b)| a == b)
            .count()
    }
}
