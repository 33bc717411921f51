//! The puzzles: what one consists of, and the list of them.
//!
//! A [`Puzzle`] is a static value that holds a problem's statement, limits, solvers and test
//! inputs. The routes, the commands and the judge work with any puzzle in [`PUZZLES`]. Nothing here
//! does I/O.
//!
//! A puzzle needs only a [`Core`], as the one file `pond.rs` shows. All else is a refinement, and a
//! puzzle that has them all is a folder with these files:
//!
//! | File | Holds |
//! |---|---|
//! | `mod.rs` | The [`Puzzle`] value, with the limits and the costs |
//! | `statement.rs` | The rules and the samples in English and Korean |
//! | `rules.rs` | The literal rules, with one replaceable field for each rule |
//! | `fast` | The fast solver, which gives only the score |
//! | `rounds.rs` | The [`Rulebook`]: a game as a score, a trace, scenes or boards |
//! | `mistakes.rs`, `unlisted.rs` | The known mistakes, which reports can name, and further ones |
//! | `patterns.rs`, `suite.rs` | Seeded inputs |
//! | `facts.rs`, `clues.rs` | What helps to explain a failure that no known mistake fits |
//! | `parts.rs` | The parts of a solution that get a mark of their own |
//! | `boards.rs`, and in 21609 `phases.rs` and `fault.rs` | What `diff` needs to know about the boards in a learner's log |
//! | `solution.cpp` | A right program, for exports |
//! | `tests.rs`, `pins.txt` | The puzzle's data for the shared tests |

mod answer;
pub mod boards;
mod borders;
mod cases;
mod clues;
mod core;
mod facts;
mod harmony;
mod parts;
#[cfg(test)]
mod pond;
mod program_limits;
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

use std::mem::ManuallyDrop;
use std::sync::OnceLock;
use std::time::Duration;

use self::core::Core;
pub use answer::Answer;
use boards::{Board, Boards};
pub use cases::{Case, Pattern};
pub use clues::{SimpleKind, Symptom};
pub use facts::{Fact, GridEdit, Step};
pub use parts::{LARGE_CASES_OF_PART, Part, PartCases, PointTerms};
pub use program_limits::{Language, ProgramLimits};
pub use scene::{Panel, Scene};
pub use statement::Statement;
pub use trace::{RoundTotals, Trace, Tracer};

use crate::error::Result;
use crate::grid::{Grid, Size};
use crate::i18n::{Lang, Text};
use crate::input::{Format, Input, text};
use crate::json::schema::Schemas;
use crate::work::{Cancel, Cost};

/// Every puzzle. The router gives each one its routes below its id, such as `/21609`.
pub static PUZZLES: &[&Puzzle] = &[
    &shark_21609::PUZZLE,
    &harmony::PUZZLE,
    &shape_16932::PUZZLE,
    #[cfg(test)]
    &pond::PUZZLE,
];

/// The puzzle with this id, if there is one.
pub fn find(id: &str) -> Option<&'static Puzzle> {
    PUZZLES.iter().copied().find(|puzzle| puzzle.id == id)
}

/// Everything that gridjudge knows about one problem. [`Puzzle::new`] makes one from its [`Core`], and
/// gives each other field a plain default.
pub struct Puzzle {
    /// The name of the puzzle in routes and on the command line.
    pub id: &'static str,
    pub title: Text,
    /// The paragraphs of the statement.
    pub rules: &'static [Text],
    /// The samples that the statement shows. They are our own, and not those
    /// of the original problem.
    pub samples: &'static [statement::Sample],
    /// The layout of an input, and its limits.
    pub format: Format,
    /// The time that the contest allows for one run in C or C++.
    pub time_limit: Duration,
    /// Whether the contest gives more time to the languages that need a runtime.
    pub gives_extra_time: bool,
    /// The memory that the contest allows for one run in C or C++.
    pub memory_limit_mb: u64,
    /// An input in the text form, for the documentation and the page.
    pub example: &'static str,
    /// A right program in C++, for the export formats that can hold one.
    pub solution: Option<&'static str>,

    /// A quicker way to the score than the literal rules.
    fast_solver: Option<fn(&Grid, &Cancel) -> Result<u64>>,
    /// The right rules, written as the statement gives them.
    pub literal: &'static dyn Rulebook,
    /// Adds the OpenAPI schemas of a traced round, and returns the name of the outermost one.
    pub round_schema: fn(&mut Schemas) -> String,
    /// The function behind [`Self::costs`].
    cost_model: fn(Size) -> Costs,
    /// What `diff` needs to know about the boards in a learner's log.
    pub boards: Boards,

    /// The known mistakes, which reports can name.
    pub mistakes: &'static [Mistake],
    /// Further mistakes, which reports do not name. Marks allow for them.
    pub unlisted: &'static [Unlisted],
    /// The function behind [`Self::facts`].
    fact_finder: fn(&Grid, &Cancel) -> Result<Vec<Fact>>,
    /// The ways in which a wrong answer can be related to the right game.
    pub symptoms: &'static [Symptom],
    /// The kinds of input that need only a part of a solution, the simplest first.
    pub simple_kinds: &'static [SimpleKind],
    /// The parts of a solution that `gridjudge grade` marks one by one.
    pub parts: &'static [Part],
    /// Changes to a grid that the engine tries, besides its own, when it builds a probe.
    pub edits: &'static [GridEdit],
    /// The ways to draw a grid of any size. The first one is `random`.
    pub patterns: &'static [Pattern],
    /// Lists the suite's cases, apart from the counterexamples of the known mistakes.
    list_cases: fn(&Puzzle) -> Vec<Case>,
    /// Holds [`Self::suite`]. A value that needs dropping could not be a default in a `static`.
    suite: ManuallyDrop<OnceLock<Vec<Case>>>,
    /// More data for the shared tests.
    #[cfg(test)]
    pub fixture: Option<&'static test_support::Fixture>,
}

/// What a puzzle's work takes on the worst grid of some size. The server uses it to decide when a
/// request may start.
pub struct Costs {
    /// The cost of one score from the fast solver.
    pub fast: Cost,
    /// The cost of one game by the literal rules, or by the rules of any mistake.
    pub literal: Cost,
    /// The most rounds that a game can have.
    pub max_rounds: usize,
    /// The most bytes that one round of a trace takes as JSON.
    pub round_bytes: usize,
}

/// One reading of a puzzle's rules: the right one, or one with a mistake in it.
///
/// Each method plays a game from `grid`, and reports it in a different form. By default a game is one
/// round that shows only the grid.
pub trait Rulebook: Sync {
    /// Returns only the final score.
    fn score(&self, grid: &Grid, cancel: &Cancel) -> Result<u64>;

    /// Hands each round to `tracer`, until the game ends or the tracer asks to stop.
    fn trace(&self, grid: &Grid, cancel: &Cancel, tracer: &mut Tracer) -> Result<()> {
        let _ = tracer.round(self.score(grid, cancel)?, || core::PlainRound {});
        Ok(())
    }

    /// Calls `show` with a description of each round for a person to read.
    fn scenes(
        &self,
        grid: &Grid,
        lang: Lang,
        cancel: &Cancel,
        show: &mut dyn FnMut(Scene),
    ) -> Result<()> {
        show(Scene {
            points: self.score(grid, cancel)?,
            panels: vec![Panel::of_board(lang.pick("grid", "격자"), grid)],
            notes: Vec::new(),
        });
        Ok(())
    }

    /// Calls `show` with the board of every phase of every round, in order.
    fn boards(&self, _grid: &Grid, _cancel: &Cancel, _show: &mut dyn FnMut(Board)) -> Result<()> {
        Ok(())
    }
}

/// A known misreading of a puzzle's rules, with the words that explain it to a learner.
pub struct Mistake {
    pub id: &'static str,
    pub title: Text,
    /// Tells the learner which rule to reread, and why.
    pub hint: Text,
    /// The smallest known input on which the mistake gives a wrong score, in the text form.
    pub counterexample: &'static str,
    /// The literal rules with the mistake in them.
    pub rules: &'static dyn Rulebook,
}

/// A mistake that reports do not name.
#[derive(Clone, Copy)]
pub struct Unlisted {
    pub name: &'static str,
    /// The steps in which the fault lies, the chief one first.
    pub steps: &'static [Step],
    pub rules: &'static dyn Rulebook,
}

impl Puzzle {
    /// The right score of a grid.
    pub fn score(&self, grid: &Grid, cancel: &Cancel) -> Result<u64> {
        self.format.check_rule(grid)?;
        match self.fast_solver {
            Some(solve) => solve(grid, cancel),
            None => self.literal.score(grid, cancel),
        }
    }

    /// The time and memory that the worst grid of this size takes.
    pub fn costs(&self, size: Size) -> Costs {
        (self.cost_model)(size)
    }

    /// The puzzle's facts, each with its value for this grid. Every grid gives the same facts in
    /// the same order, with those that say most about a fault first.
    pub fn facts(&self, grid: &Grid, cancel: &Cancel) -> Result<Vec<Fact>> {
        (self.fact_finder)(grid, cancel)
    }

    /// The puzzle's facts, for their names and steps. Their values are those of the example.
    pub fn fact_list(&self) -> Vec<Fact> {
        let example = self.built_in(self.example);
        let facts = self.facts(&example.grid, &Cancel::default());
        facts.expect("only cancelled work fails")
    }

    /// The known mistake with this id, if there is one.
    pub fn mistake(&self, id: &str) -> Option<&'static Mistake> {
        self.mistakes.iter().find(|mistake| mistake.id == id)
    }

    /// Reads an input that is written in this crate's source. It panics if the input is not valid.
    pub fn built_in(&self, input: &str) -> Input {
        text::read(input, &self.format)
            .expect("built-in inputs are valid")
            .0
    }
}
