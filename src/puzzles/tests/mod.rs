//! The tests that must pass for every puzzle.
//!
//! Each test loops over `PUZZLES`, so a new puzzle is covered as soon as it is in that list and has
//! a `Fixture`.

mod mistakes;
mod pins;
mod solvers;
mod suites;
