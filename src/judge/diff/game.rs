//! Every board of one game, by the right rules or by those of a mistake.
//!
//! A *step* is the number of a board. Step 0 is the input, and then come the phases of each round:
//!
//! ```text
//! step     0       1        2        3        4        5
//! round    0       1        1        1        1        2
//! board  input  removed  fallen  rotated  settled  removed
//! ```

use std::collections::HashMap;

use super::hash::grid_hash;
use super::labels;
use crate::error::Result;
use crate::grid::{EMPTY, Grid};
use crate::puzzles::boards::{Board, Phase};
use crate::puzzles::{Puzzle, Rulebook};
use crate::work::Cancel;

/// The boards of a game, and an index to find one by its hash.
pub struct RecordedGame {
    pub phases: &'static [Phase],
    /// The board of each step.
    pub boards: Vec<Board>,
    hashes: Vec<u64>,
    steps_by_hash: HashMap<u64, Vec<usize>>,
}

impl RecordedGame {
    pub fn play(
        puzzle: &Puzzle,
        rules: &dyn Rulebook,
        input: &Grid,
        cancel: &Cancel,
    ) -> Result<Self> {
        let mut boards = vec![Board::Cells(input.clone())];
        // A log's reader takes any number that is no value of the puzzle for an empty cell.
        let values = &puzzle.format.service.values;
        let as_read = |cell: i8| if values.contains(&cell) { cell } else { EMPTY };
        rules.boards(input, cancel, &mut |board| {
            boards.push(match board {
                Board::Cells(cells) => Board::Cells(cells.map(as_read)),
                labels => labels,
            });
        })?;
        let hashes: Vec<u64> = boards.iter().map(board_hash).collect();
        let mut steps_by_hash: HashMap<u64, Vec<usize>> = HashMap::new();
        for (step, &hash) in hashes.iter().enumerate() {
            steps_by_hash.entry(hash).or_default().push(step);
        }
        Ok(Self {
            phases: puzzle.boards.phases,
            boards,
            hashes,
            steps_by_hash,
        })
    }

    pub fn last_step(&self) -> usize {
        self.boards.len() - 1
    }

    /// The round of a step, counted from 1. The input is in round 0.
    pub fn round(&self, step: usize) -> usize {
        step.div_ceil(self.phases.len())
    }

    /// The index of a step's phase. The input counts as the last phase of round 0.
    pub fn phase(&self, step: usize) -> usize {
        (step + self.phases.len() - 1) % self.phases.len()
    }

    pub fn is_labelling(&self, step: usize) -> bool {
        step > 0 && self.phases[self.phase(step)].is_labelling
    }

    /// The hash of a step's board, if the game has that step.
    pub fn hash(&self, step: usize) -> Option<u64> {
        self.hashes.get(step).copied()
    }

    /// The steps whose board has this hash, in order. A board recurs when a step changes nothing.
    pub fn steps_with(&self, hash: u64) -> &[usize] {
        self.steps_by_hash.get(&hash).map_or(&[], Vec::as_slice)
    }

    /// The first step from which the board has been as it is at this one.
    pub fn unchanged_since(&self, step: usize) -> usize {
        let earlier = (0..step).rev();
        let unchanged = earlier.take_while(|&earlier| self.hash(earlier) == self.hash(step));
        unchanged.last().unwrap_or(step)
    }

    /// The last step up to which the board stays as it is at this one.
    pub fn unchanged_until(&self, step: usize) -> usize {
        let later = step + 1..=self.last_step();
        let unchanged = later.take_while(|&later| self.hash(later) == self.hash(step));
        unchanged.last().unwrap_or(step)
    }

    /// The board of a step, if it is one of cells.
    pub fn cells(&self, step: usize) -> Option<&Grid> {
        match self.boards.get(step)? {
            Board::Cells(cells) => Some(cells),
            Board::Labels(_) => None,
        }
    }

    /// The board of a step, if it is a labelling.
    pub fn labels(&self, step: usize) -> Option<&Grid<u32>> {
        match self.boards.get(step)? {
            Board::Labels(labels) => Some(labels),
            Board::Cells(_) => None,
        }
    }

    /// This step, or the last one before it whose board is one of cells.
    pub fn last_step_with_cells(&self, step: usize) -> usize {
        let mut steps = 0..=step.min(self.last_step());
        steps.rfind(|&step| !self.is_labelling(step)).unwrap_or(0)
    }

    /// The cells as they are at a step, which may be a labelling.
    pub fn cells_at(&self, step: usize) -> &Grid {
        let cells = self.cells(self.last_step_with_cells(step));
        cells.expect("the input is a board of cells")
    }

    /// The first step at which two games differ. It is past the end of both if they are the same.
    pub fn first_step_unlike(&self, other: &Self) -> usize {
        let pairs = std::iter::zip(&self.hashes, &other.hashes);
        pairs.take_while(|(own, others)| own == others).count()
    }
}

fn board_hash(board: &Board) -> u64 {
    match board {
        Board::Cells(cells) => grid_hash(cells),
        Board::Labels(right) => {
            labels::hash(right, right.cells().iter().map(|&label| label as i32))
        }
    }
}
