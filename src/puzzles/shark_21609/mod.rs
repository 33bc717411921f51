//! The puzzle behind `/21609`: Shark Middle School.
//!
//! Each round removes the best group of blocks, lets the other blocks fall, turns the board, and
//! lets them fall again. Start with `rules.rs` to see how a game is played. This file joins the
//! parts of the folder into one [`Puzzle`].
//!
//! A request for a plain score is answered by `fast`, and one for a trace by `rules.rs`.

mod boards;
mod clues;
mod facts;
mod fast;
mod fault;
mod mistakes;
mod parts;
mod patterns;
mod phases;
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

/// The value of a black block, which is in no group and never falls.
const BLACK: i8 = -1;
/// The value of a rainbow block, which joins groups of any colour. Every higher value is the colour
/// of a normal block.
const RAINBOW: i8 = 0;
/// The number of colours that the contest allows, which is also its highest colour.
const CONTEST_COLORS: i8 = 5;

/// The entry for 21609 in [`PUZZLES`](super::PUZZLES).
pub static PUZZLE: Puzzle = Puzzle {
    gives_extra_time: false,
    example: "5 3\n2 2 -1 3 1\n3 3 2 0 -1\n0 0 0 1 2\n-1 3 1 3 2\n0 3 2 2 1\n",
    solution: Some(include_str!("solution.cpp")),
    fast_solver: Some(fast::score),
    round_schema: schema::collect::<rounds::SharkRound>,
    cost_model: costs,
    boards: boards::BOARDS,
    mistakes: mistakes::MISTAKES,
    unlisted: unlisted::UNLISTED,
    fact_finder: facts::facts,
    symptoms: clues::SYMPTOMS,
    simple_kinds: clues::SIMPLE_KINDS,
    parts: parts::PARTS,
    list_cases: |_| suite::cases(),
    #[cfg(test)]
    fixture: Some(&tests::FIXTURE),
    ..Puzzle::new(Core {
        id: "21609",
        title: statement::TITLE,
        rules: statement::RULES,
        samples: statement::SAMPLES,
        format: Format {
            header: &[("N", Measure::Rows), ("M", Measure::Colors)],
            odd_side: false,
            contest: Limits {
                side: 1..=20,
                max_cells: 20 * 20,
                values: BLACK..=CONTEST_COLORS,
                mixed: false,
            },
            service: Limits {
                side: 1..=64,
                max_cells: 64 * 64,
                values: BLACK..=15,
                mixed: false,
            },
            rule: None,
        },
        time_limit: Duration::from_secs(1),
        memory_limit_mb: 1024,
        solver: &rules::LITERAL,
        patterns: patterns::PATTERNS,
    })
};

/// What the worst board of a size takes. The allocation tests check the memory, and the times are
/// only orders of magnitude.
fn costs(size: Size) -> Costs {
    /// The room for the boards of one round, the flood fill and the lists of positions.
    const LITERAL_BYTES_PER_CELL: usize = 64;
    /// A traced round has four boards at up to five bytes a cell, and the cells of two groups.
    const JSON_BYTES_PER_CELL: usize = 22;
    /// The room for the other fields of a traced round.
    const JSON_FIXED_BYTES: usize = 512;
    /// The time that the fast solver spends on one cell in one round.
    const FAST_NANOS: usize = 1;
    /// The time that the literal rules spend on one cell in one round.
    const LITERAL_NANOS: usize = 20;

    let cells = size.cells();
    // Each round removes two blocks or more.
    let max_rounds = cells / 2;
    let time_of_game = |nanos: usize| nanos * cells * cells / 2;
    Costs {
        // The fast solver allocates nothing.
        fast: Cost::new(0, time_of_game(FAST_NANOS)),
        literal: Cost::new(LITERAL_BYTES_PER_CELL * cells, time_of_game(LITERAL_NANOS)),
        max_rounds,
        round_bytes: JSON_BYTES_PER_CELL * cells + JSON_FIXED_BYTES,
    }
}
