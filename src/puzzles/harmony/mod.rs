//! The puzzle behind `/harmony`: Artistry.
//!
//! A picture scores points for each pair of groups that touch. The answer is the total of the given
//! picture and of three rotations of it. Start with `rules.rs` to see how a game is played. This
//! file joins the parts of the folder into one [`Puzzle`].
//!
//! A request for a plain score is answered by `fast`, and one for a trace by `rules.rs`.

mod boards;
mod clues;
mod edits;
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

/// The number of pictures that are scored: the given one, and one after each of three rotations.
const PICTURES: usize = 4;
/// The highest number that the contest allows in a cell.
const MAX_CONTEST_VALUE: i8 = 10;

/// The entry for harmony in [`PUZZLES`](super::PUZZLES).
pub static PUZZLE: Puzzle = Puzzle {
    example: "5\n1 2 2 3 3\n2 2 2 3 3\n2 2 1 3 1\n2 2 1 1 1\n2 2 1 1 1\n",
    solution: Some(include_str!("solution.cpp")),
    fast_solver: Some(fast::score),
    round_schema: schema::collect::<rounds::HarmonyRound>,
    cost_model: costs,
    boards: boards::BOARDS,
    mistakes: mistakes::MISTAKES,
    unlisted: unlisted::UNLISTED,
    fact_finder: facts::facts,
    symptoms: clues::SYMPTOMS,
    simple_kinds: clues::SIMPLE_KINDS,
    parts: parts::PARTS,
    edits: edits::EDITS,
    list_cases: |_| suite::cases(),
    #[cfg(test)]
    fixture: Some(&tests::FIXTURE),
    ..Puzzle::new(Core {
        id: "harmony",
        title: statement::TITLE,
        rules: statement::RULES,
        samples: statement::SAMPLES,
        format: Format {
            header: &[("n", Measure::Rows)],
            odd_side: true,
            contest: Limits {
                side: 3..=29,
                max_cells: 29 * 29,
                values: 1..=MAX_CONTEST_VALUE,
                mixed: false,
            },
            service: Limits {
                side: 1..=255,
                max_cells: 255 * 255,
                values: 1..=100,
                mixed: false,
            },
            rule: None,
        },
        time_limit: Duration::from_secs(1),
        memory_limit_mb: 80,
        solver: &rules::LITERAL,
        patterns: patterns::PATTERNS,
    })
};

/// What the worst picture of a size takes. The allocation tests check the memory, and the times are
/// only orders of magnitude.
fn costs(size: Size) -> Costs {
    /// The room for two pictures and the four arrays of the union-find, with their borders.
    const FAST_BYTES_PER_CELL: usize = 32;
    /// The room for the labels, the groups, the shared sides and the pairs of one picture.
    const LITERAL_BYTES_PER_CELL: usize = 128;
    /// In a trace, each cell can be a group of its own and add two pairs.
    const JSON_BYTES_PER_CELL: usize = 150;
    /// The time that the fast solver spends on one cell, over all four pictures.
    const FAST_NANOS_PER_CELL: usize = 40;
    /// The time that the literal rules spend on one cell, over all four pictures.
    const LITERAL_NANOS_PER_CELL: usize = 400;

    let cells = size.cells();
    Costs {
        fast: Cost::new(FAST_BYTES_PER_CELL * cells, FAST_NANOS_PER_CELL * cells),
        literal: Cost::new(
            LITERAL_BYTES_PER_CELL * cells,
            LITERAL_NANOS_PER_CELL * cells,
        ),
        max_rounds: PICTURES,
        round_bytes: JSON_BYTES_PER_CELL * cells,
    }
}
