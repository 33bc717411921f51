//! The puzzle behind `/16932`: Making a Shape.
//!
//! A shape is a set of connected 1s. The task is to *flip* one cell, that is to change it from 0 to
//! 1, so as to make the largest shape. Start with `rules.rs` to see how that cell is found. This
//! file joins the parts of the folder into one [`Puzzle`].
//!
//! A request for a plain score is answered by `fast`, and one for a trace by `rules.rs`.

mod boards;
mod clues;
mod facts;
mod fast;
mod mistakes;
mod parts;
mod patterns;
mod rounds;
mod rules;
mod statement;
mod suite;
#[cfg(test)]
mod tests;
mod unlisted;

use std::time::Duration;

use super::{Core, Costs, Puzzle};
use crate::grid::Size;
use crate::input::{Format, Limits, Measure};
use crate::json::schema;
use crate::work::Cost;

/// The entry for 16932 in [`PUZZLES`](super::PUZZLES).
pub static PUZZLE: Puzzle = Puzzle {
    example: "5 4\n1 1 0 0\n1 0 1 0\n1 0 1 0\n0 1 1 0\n1 0 0 1\n",
    solution: Some(include_str!("solution.cpp")),
    fast_solver: Some(fast::score),
    round_schema: schema::collect::<rounds::ShapeRound>,
    cost_model: costs,
    boards: boards::BOARDS,
    mistakes: mistakes::MISTAKES,
    unlisted: unlisted::UNLISTED,
    fact_finder: facts::facts,
    simple_kinds: clues::SIMPLE_KINDS,
    parts: parts::PARTS,
    list_cases: |_| suite::cases(),
    #[cfg(test)]
    fixture: Some(&tests::FIXTURE),
    ..Puzzle::new(Core {
        id: "16932",
        title: statement::TITLE,
        rules: statement::RULES,
        samples: statement::SAMPLES,
        format: Format {
            header: &[("N", Measure::Rows), ("M", Measure::Cols)],
            odd_side: false,
            contest: Limits {
                side: 2..=1000,
                max_cells: 1000 * 1000,
                values: 0..=1,
                mixed: true,
            },
            service: Limits {
                side: 1..=10_000,
                max_cells: 10_240_000,
                values: 0..=1,
                mixed: false,
            },
            rule: None,
        },
        time_limit: Duration::from_secs(2),
        memory_limit_mb: 512,
        solver: &rules::LITERAL,
        patterns: patterns::PATTERNS,
    })
};

/// What the worst grid of a size takes. The allocation tests check the memory, and the times are
/// only orders of magnitude.
fn costs(size: Size) -> Costs {
    /// The room for the bits, and for a label, a parent and a size for each run of 1s.
    const FAST_BYTES_PER_CELL: usize = 7;
    /// Each row is padded to whole words, and has a word of border at each end.
    const FAST_BYTES_PER_ROW: usize = 100;
    /// The room for the labels, a copy of the grid, and either one huge fill or many sizes.
    const LITERAL_BYTES_PER_CELL: usize = 13;
    /// The room for the border of the flood fill's copy of the grid.
    const LITERAL_BYTES_PER_ROW: usize = 8;
    /// A trace has a label for each cell, and a size for each shape.
    const JSON_BYTES_PER_CELL: usize = 7;
    /// The room for a traced round that has neither labels nor sizes.
    const JSON_BYTES_WITHOUT_LABELS: usize = 256;
    /// The time that the fast solver spends on one cell.
    const FAST_NANOS_PER_CELL: usize = 6;
    /// The time that the literal rules spend on one cell.
    const LITERAL_NANOS_PER_CELL: usize = 40;

    let cells = size.cells();
    let fast_bytes = FAST_BYTES_PER_CELL * cells + FAST_BYTES_PER_ROW * size.rows;
    let literal_bytes = LITERAL_BYTES_PER_CELL * cells + LITERAL_BYTES_PER_ROW * size.rows;
    Costs {
        fast: Cost::new(fast_bytes, FAST_NANOS_PER_CELL * cells),
        literal: Cost::new(literal_bytes, LITERAL_NANOS_PER_CELL * cells),
        max_rounds: 1,
        round_bytes: if cells > rounds::MAX_LABELS {
            JSON_BYTES_WITHOUT_LABELS
        } else {
            JSON_BYTES_PER_CELL * cells
        },
    }
}
