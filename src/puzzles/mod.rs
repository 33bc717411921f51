//! The solver module: what a puzzle is, and the list of them. Nothing here does I/O.
//!
//! Each puzzle has a folder with the same files: `rules.rs` is the rules written literally,
//! `fast.rs` computes the same score quickly, `mistakes.rs` departs from the rules as learners do,
//! and `patterns.rs` and `suite.rs` make inputs.

mod answer;
mod cases;
mod figures;
mod forest;
mod harmony;
mod scene;
mod shape;
mod shark;
#[cfg(test)]
mod tests;
mod trace;

use std::time::Duration;

use utoipa::openapi::{RefOr, Schema};

pub use answer::Answer;
pub use cases::{Case, Pattern};
pub use scene::{Panel, Scene};
pub use trace::{Trace, Tracer};

use crate::cancel::Cancel;
use crate::error::Result;
use crate::grid::Grid;
use crate::input::{Format, Input, text};
use crate::lang::{Lang, Text};

pub static PUZZLES: [&Puzzle; 3] = [&shark::PUZZLE, &harmony::PUZZLE, &shape::PUZZLE];

pub fn find(id: &str) -> Option<&'static Puzzle> {
    PUZZLES.into_iter().find(|puzzle| puzzle.id == id)
}

/// Named schemas, as the OpenAPI document collects them.
pub type Schemas = Vec<(String, RefOr<Schema>)>;

pub struct Puzzle {
    pub id: &'static str,
    pub title: Text,
    /// The statement, a paragraph each.
    pub rules: &'static [Text],
    pub format: Format,
    pub time_limit: Duration,
    pub memory_limit_mb: u64,
    /// In the text form.
    pub example: &'static str,
    /// A right program in C++, for archives that must hold one.
    pub solution: &'static str,

    /// The tuned solver.
    pub score: fn(&Grid, &Cancel) -> Result<u64>,
    pub literal: &'static dyn Rulebook,
    /// Adds the schemas of a traced round, and returns the name of the outermost.
    pub round_schema: fn(&mut Schemas) -> String,
    /// Upper bounds, in bytes, on what solving a grid of this many cells holds in memory.
    pub memory: fn(usize) -> Memory,
    pub boards: Boards,

    pub mistakes: &'static [Mistake],
    /// The first is `random`.
    pub patterns: &'static [Pattern],
    /// The suite apart from the mistakes' counterexamples, in any order.
    cases: fn() -> Vec<Case>,
}

pub struct Memory {
    pub score: usize,
    pub trace: usize,
}

/// The boards that a program can print while it plays.
pub struct Boards {
    /// The boards of one round, in order.
    pub phases: &'static [&'static str],
    /// For each phase, parts of the words with which learners caption it; none if there is one phase.
    pub captions: &'static [&'static [&'static str]],
    pub kind: BoardKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BoardKind {
    /// The input's cells, some of them [`EMPTY`]. The other negative ones never fall.
    Blocks,
    /// The input's cells; the first board is the input itself.
    Pictures,
    /// Region labels, where only which cells share one matters.
    Labels,
}

/// A cell whose block has been removed.
pub const EMPTY: i8 = i8::MIN;

/// One reading of a puzzle's rules: the right one, or one with a mistake in it.
pub trait Rulebook: Sync {
    fn score(&self, grid: &Grid, cancel: &Cancel) -> Result<u64>;

    fn trace(&self, grid: &Grid, cancel: &Cancel, tracer: &mut Tracer) -> Result<()>;

    /// Tells each round for a person.
    fn scenes(&self, grid: &Grid, lang: Lang, cancel: &Cancel, show: &mut dyn FnMut(Scene)) -> Result<()>;

    /// Shows every phase of every round, in order.
    fn boards(&self, grid: &Grid, cancel: &Cancel, show: &mut dyn FnMut(Grid<i32>)) -> Result<()>;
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
    pub fn mistake(&self, id: &str) -> Option<&'static Mistake> {
        self.mistakes.iter().find(|mistake| mistake.id == id)
    }

    /// Reads an input that is written in this crate's source.
    pub fn built_in(&self, input: &str) -> Input {
        text::read(input, &self.format).expect("built-in inputs are valid").0
    }
}

/// Adds `T` and the schemas that it refers to, and returns its name.
pub fn collect_schema<T: utoipa::ToSchema>(schemas: &mut Schemas) -> String {
    T::schemas(schemas);
    schemas.push((T::name().into_owned(), T::schema()));
    T::name().into_owned()
}
