//! gridjudge scores three grid puzzles, and says why a wrong answer is wrong.
//!
//! Its interfaces are HTTP and the command line. Dependencies point one way:
//!
//! ```text
//! cli ─┬─ http ───┬─ judge ── puzzles ── input ── grid
//!      └─ tester ─┘
//! ```
//!
//! - `puzzles` is the solver module: rules, tuned solvers, known mistakes and test suites.
//! - `input` reads a grid from JSON or text.
//! - `judge` gives verdicts, diagnoses, diffs, exports and shrinks, for every puzzle alike.
//! - `http` is the service. It never runs anyone's code.
//! - `tester` runs a learner's program, on the learner's own machine.

mod cancel;
mod cli;
mod error;
mod grid;
mod http;
mod input;
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals;
mod judge;
mod lang;
mod puzzles;
mod random;
mod signals;
mod tester;
#[cfg(test)]
mod testing;
mod units;

pub use cli::run;
