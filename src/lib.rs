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

// The shared modules also serve the routes and the commands.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]
#![cfg_attr(not(feature = "internals"), warn(missing_docs))]

mod cancel;
#[cfg(feature = "cli")]
mod cli;
mod cost;
mod error;
mod grid;
#[cfg(feature = "cli")]
mod http;
mod input;
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals;
mod judge;
mod lang;
mod library;
mod message;
mod puzzles;
mod random;
mod rendered;
mod schema;
#[cfg(feature = "cli")]
mod signals;
#[cfg(feature = "cli")]
mod tester;
#[cfg(test)]
mod testing;
mod units;

#[cfg(feature = "cli")]
pub use cli::run;
pub use lang::Lang;
pub use library::{Error, Judgement, Puzzle, Round};
