//! The cost of judging a batch of outputs, which the server needs before it starts the work.

use std::collections::HashSet;

use super::{InputSource, JudgeRequest, SubmittedOutput};
use crate::grid::Size;
use crate::judge::diagnosis::{MAX_REPLAYED_CELLS, replay_cost};
use crate::puzzles::Puzzle;
use crate::work::Cost;

impl JudgeRequest {
    /// The cost of [`Self::judge`], and of writing its result as JSON.
    pub fn cost(&self, puzzle: &Puzzle) -> Cost {
        /// A small grid is kept once in a `SolvedCase`, and once in the evidence.
        const COPIES_OF_GRID: usize = 2;
        /// This covers one `CaseResult` with every warning, in memory and as JSON.
        const BYTES_PER_RESULT: usize = 2560;

        let mut drawn_cases = HashSet::new();
        let mut work = Cost::default();
        let mut kept_bytes = 0;
        for SubmittedOutput { source, output } in &self.outputs {
            let size = source.size();
            let solving = match source {
                InputSource::Own(..) => puzzle.costs(size).fast,
                InputSource::Case(case) if drawn_cases.insert(&case.id) => {
                    puzzle.drawing_cost(size)
                }
                // This case was already solved for an earlier output.
                InputSource::Case(_) => Cost::default(),
            };
            work = work.then(solving).then(replay_cost(puzzle, size));

            let grid_bytes = size.cells().min(MAX_REPLAYED_CELLS);
            kept_bytes += COPIES_OF_GRID * grid_bytes + output.len() + BYTES_PER_RESULT;
        }
        work + Cost::new(kept_bytes, 0)
    }
}

impl InputSource {
    fn size(&self) -> Size {
        match self {
            Self::Case(case) => case.size(),
            Self::Own(input, _) => input.grid.size(),
        }
    }
}
