//! The few things that every puzzle must have, and the defaults for all the rest.

use std::mem::ManuallyDrop;
use std::sync::OnceLock;
use std::time::Duration;

use serde::Serialize;
use utoipa::ToSchema;

use super::boards::Boards;
use super::parts::{LARGE_INPUTS, SMALL_INPUTS};
use super::statement::Sample;
use super::{Case, Costs, Pattern, Puzzle, Rulebook, Step};
use crate::error::Result;
use crate::grid::{Grid, Size};
use crate::i18n::Text;
use crate::input::Format;
use crate::json::schema;
use crate::work::{Cancel, Cost, KIB};

/// What a puzzle needs for its routes, its suite, its tests, its marks and its exports. The fields of
/// [`Puzzle`] with the same names say more.
pub struct Core {
    pub id: &'static str,
    pub title: Text,
    pub rules: &'static [Text],
    /// There is at least one. The last number of each explanation is the sample's score.
    pub samples: &'static [Sample],
    pub format: Format,
    pub time_limit: Duration,
    pub memory_limit_mb: u64,
    /// It becomes the puzzle's literal rules. A reference to a plain function from a grid to its score
    /// will do. Such a function cannot be cancelled, so keep the service's limits small.
    pub solver: &'static dyn Rulebook,
    /// There is at least `random`, which comes first.
    pub patterns: &'static [Pattern],
}

/// A round with no fields of the puzzle's own.
#[derive(Serialize, ToSchema)]
pub struct PlainRound {}

impl<F: Fn(&Grid) -> u64 + Sync> Rulebook for F {
    fn score(&self, grid: &Grid, cancel: &Cancel) -> Result<u64> {
        cancel.check()?;
        Ok(self(grid))
    }
}

impl Puzzle {
    pub(super) const fn new(core: Core) -> Self {
        Self {
            id: core.id,
            title: core.title,
            rules: core.rules,
            samples: core.samples,
            format: core.format,
            time_limit: core.time_limit,
            memory_limit_mb: core.memory_limit_mb,
            literal: core.solver,
            patterns: core.patterns,

            gives_extra_time: true,
            example: core.samples[0].input,
            solution: None,
            fast_solver: None,
            round_schema: schema::collect::<PlainRound>,
            cost_model: generous_costs,
            boards: Boards {
                phases: &[],
                last_step: Step::Scoring.name(),
                cells: None,
            },
            mistakes: &[],
            unlisted: &[],
            fact_finder: |_, _| Ok(Vec::new()),
            symptoms: &[],
            simple_kinds: &[],
            parts: &[SMALL_INPUTS, LARGE_INPUTS],
            edits: &[],
            list_cases: patterns_at_many_sizes,
            suite: ManuallyDrop::new(OnceLock::new()),
            #[cfg(test)]
            fixture: None,
        }
    }
}

/// This allows for a solver that keeps many copies of the grid, and goes over it once for each cell.
fn generous_costs(size: Size) -> Costs {
    const BYTES_PER_CELL: usize = 256;
    const NANOS_PER_VISIT: usize = 10;
    let cells = size.cells();
    let cost = Cost::new(BYTES_PER_CELL * cells, NANOS_PER_VISIT * cells * cells);
    Costs {
        fast: cost,
        literal: cost,
        max_rounds: 1,
        round_bytes: KIB,
    }
}

/// Lists several grids of each pattern at the contest's smallest sides, at a middling one and at the largest.
fn patterns_at_many_sizes(puzzle: &Puzzle) -> Vec<Case> {
    const SMALL_SIDES: usize = 5;
    const GRIDS_PER_SIZE: usize = 4;
    let format = &puzzle.format;
    let sides = Vec::from_iter(format.contest.side.clone().step_by(format.side_step()));
    let mut sizes = Vec::new();
    for (place, &side) in sides.iter().enumerate() {
        let is_chosen = place < SMALL_SIDES || place == sides.len() / 2 || place + 1 == sides.len();
        if !is_chosen {
            continue;
        }
        sizes.push(Size::new(side, side.min(format.contest.max_cells / side)));
        if !format.is_square() && side != sides[0] {
            sizes.extend([Size::new(side, sides[0]), Size::new(sides[0], side)]);
        }
    }
    let mut cases = Vec::new();
    for size in sizes {
        for pattern in puzzle.patterns {
            for number in 1..=GRIDS_PER_SIZE {
                let id = format!("{}-{}x{}-{number}", pattern.id, size.rows, size.cols);
                cases.push(Case::drawn(id, pattern.about, size, pattern.draw));
            }
        }
    }
    cases
}
