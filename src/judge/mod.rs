//! Judges a learner's program, and explains why a wrong answer is wrong.
//!
//! The code here is written once for all puzzles, and learns about each one from its `Puzzle`. Like
//! the solvers, it is synchronous and does no I/O. It never runs a program: the routes, the
//! commands and the library pass in what a program printed.
//!
//! | Module | Job |
//! |---|---|
//! | [`verdict`] | Compares one output with the right answer. |
//! | [`diagnosis`] | Finds the known mistakes that would have printed the same numbers. |
//! | [`outputs`] | Judges a batch of outputs, for `POST /{puzzle}/judge`. |
//! | [`engine`] | Chooses the inputs to test a program on, and shrinks one that fails. |
//! | [`diff`] | Finds the first wrong board in a program's debug log. |
//! | `export` | Writes a puzzle's suite as a zip for another judge. |

pub mod diagnosis;
#[cfg(feature = "cli")]
pub mod diff;
#[cfg(feature = "cli")]
pub mod engine;
#[cfg(feature = "cli")]
pub mod export;
pub mod outputs;
#[cfg(test)]
mod tests;
pub mod verdict;
