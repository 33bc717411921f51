//! The solver module: what a puzzle is, and the list of them. Nothing here does I/O.
//!
//! Each puzzle has a folder with the same files: `rules.rs` is the rules written literally,
//! `fast.rs` computes the same score quickly, `mistakes.rs` departs from the rules as learners do,
//! `patterns.rs` and `suite.rs` make inputs, and `facts.rs` describes them.

mod answer;
pub mod boards;
mod cases;
mod facts;
mod harmony;
pub mod random;
mod scene;
mod shape_16932;
mod shared_patterns;
mod shark_21609;
mod statement;
#[cfg(test)]
pub mod test_support;
#[cfg(test)]
mod tests;
mod trace;
mod union_find;

use std::sync::LazyLock;
use std::time::Duration;

pub use answer::Answer;
use boards::{Board, Boards};
pub use cases::{Case, Pattern};
pub use facts::{Fact, GridEdit, Step};
pub use scene::{Panel, Scene};
pub use statement::Statement;
pub use trace::{RoundTotals, Trace, Tracer};

use crate::error::Result;
use crate::grid::{Grid, Size};
use crate::i18n::{Lang, Text};
use crate::input::{Format, Input, text};
use crate::json::schema::Schemas;
use crate::work::{Cancel, Cost};

/// The registry. Each puzzle's id is the root of its routes: `/21609`, `/harmony` and `/16932`, which
/// `http/routes/mod.rs` lists.
pub static PUZZLES: &[&Puzzle] = &[&shark_21609::PUZZLE, &harmony::PUZZLE, &shape_16932::PUZZLE];

pub fn find(id: &str) -> Option<&'static Puzzle> {
    PUZZLES.iter().copied().find(|puzzle| puzzle.id == id)
}

pub struct Puzzle {
    pub id: &'static str,
    pub title: Text,
    /// The statement, a paragraph each.
    pub rules: &'static [Text],
    /// At least two, of our own.
    pub samples: &'static [statement::Sample],
    pub format: Format,
    pub time_limit: Duration,
    pub memory_limit_mb: u64,
    /// In the text form.
    pub example: &'static str,
    /// A right program in C++, for archives that must hold one.
    pub solution: &'static str,

    /// The tuned solver.
    fast_solver: fn(&Grid, &Cancel) -> Result<u64>,
    pub literal: &'static dyn Rulebook,
    /// Adds the schemas of a traced round, and returns the name of the outermost.
    pub round_schema: fn(&mut Schemas) -> String,
    cost_model: fn(Size) -> Costs,
    pub boards: Boards,

    pub mistakes: &'static [Mistake],
    /// The same facts for every grid, the most telling first.
    fact_finder: fn(&Grid, &Cancel) -> Result<Vec<Fact>>,
    pub edits: &'static [GridEdit],
    /// The first is `random`.
    pub patterns: &'static [Pattern],
    /// Smallest first. No grid is drawn until [`Self::build`].
    pub suite: LazyLock<Vec<Case>>,
}

/// What the worst grid of some size takes.
pub struct Costs {
    pub fast: Cost,
    /// One game by the literal rules, or by those of any mistake.
    pub literal: Cost,
    pub max_rounds: usize,
    /// The JSON of one traced round.
    pub round_bytes: usize,
}

/// One reading of a puzzle's rules: the right one, or one with a mistake in it.
pub trait Rulebook: Sync {
    fn score(&self, grid: &Grid, cancel: &Cancel) -> Result<u64>;

    fn trace(&self, grid: &Grid, cancel: &Cancel, tracer: &mut Tracer) -> Result<()>;

    /// Tells each round for a person.
    fn scenes(
        &self,
        grid: &Grid,
        lang: Lang,
        cancel: &Cancel,
        show: &mut dyn FnMut(Scene),
    ) -> Result<()>;

    /// Shows every phase of every round, in order.
    fn boards(&self, grid: &Grid, cancel: &Cancel, show: &mut dyn FnMut(Board)) -> Result<()>;
}

pub struct Mistake {
    pub id: &'static str,
    pub title: Text,
    /// Which rule to reread, and why.
    pub hint: Text,
    /// The smallest known input that it gets wrong, in the text form.
    pub counterexample: &'static str,
    pub rules: &'static dyn Rulebook,
}

impl Puzzle {
    /// The right score of a grid, from the puzzle's fast solver.
    pub fn score(&self, grid: &Grid, cancel: &Cancel) -> Result<u64> {
        (self.fast_solver)(grid, cancel)
    }

    /// The time and memory that the worst grid of this size takes.
    pub fn costs(&self, size: Size) -> Costs {
        (self.cost_model)(size)
    }

    /// The puzzle's facts, each with its value for this grid.
    pub fn facts(&self, grid: &Grid, cancel: &Cancel) -> Result<Vec<Fact>> {
        (self.fact_finder)(grid, cancel)
    }

    pub fn mistake(&self, id: &str) -> Option<&'static Mistake> {
        self.mistakes.iter().find(|mistake| mistake.id == id)
    }

    /// Reads an input that is written in this crate's source.
    pub fn built_in(&self, input: &str) -> Input {
        text::read(input, &self.format)
            .expect("built-in inputs are valid")
            .0
    }
}
