//! gridjudge scores three grid puzzles, and says why a wrong answer is wrong.
//!
//! It is an HTTP service and a command. With `default-features = false` it is also a small
//! synchronous library, whose entry is [`Puzzle`]:
//!
//! ```
//! let puzzle = gridjudge::Puzzle::find("harmony").unwrap();
//! let outputs = puzzle.suite(4815162342).map(|input| {
//!     let printed = puzzle.solve(&input).unwrap().to_string(); // Run the learner's program here.
//!     (input, printed)
//! });
//! assert!(puzzle.judge(outputs, gridjudge::Lang::Ko)?.passed().all(|passed| passed));
//! # Ok::<(), gridjudge::Error>(())
//! ```
//!
//! To read the source, start at `http/routes/mod.rs` for the server, or at `puzzles/mod.rs` for the
//! solvers. `docs/architecture.md` has a map of the modules and a glossary.

#![cfg_attr(not(feature = "internals"), warn(missing_docs))]
// The library alone uses only a part of the modules that it shares with the server and the commands.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

#[cfg(feature = "cli")]
mod cli;
#[cfg(feature = "cli")]
mod drawing;
mod error;
#[cfg(feature = "cli")]
mod grading;
mod grid;
#[cfg(feature = "cli")]
mod http;
mod i18n;
mod input;
mod json;
mod judge;
mod library;
#[cfg(feature = "cli")]
mod process;
mod puzzles;
#[cfg(feature = "cli")]
mod tester;
mod work;

#[cfg(feature = "cli")]
pub use cli::run;
pub use i18n::Lang;
#[cfg(feature = "internals")]
#[doc(hidden)]
pub use library::internals;
pub use library::{Error, Judgement, Puzzle, Round};
