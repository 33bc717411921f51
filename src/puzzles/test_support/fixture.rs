//! The data that each puzzle gives to the shared tests.
//!
//! A puzzle may define a [`Fixture`] in its own `tests.rs`. The shared tests that need none run on
//! every puzzle.

use super::brute_force::NestedGrid;
use crate::puzzles::{PUZZLES, Puzzle};

/// What the shared tests need to know about one puzzle.
pub struct Fixture {
    /// A slow solver that shares no code with the real ones.
    pub brute_force: fn(NestedGrid) -> u64,
    /// The scores of each known mistake's counterexample, in the order of the mistakes.
    pub mistake_scores: &'static [MistakeScores],
    /// The pairs of known mistakes that the suite tells apart, but the counterexamples alone do
    /// not.
    pub lookalikes: &'static [[&'static str; 2]],
    /// The pairs of known mistakes that give the same score on every input.
    pub twins: &'static [[&'static str; 2]],
    /// For most known mistakes, shrinking must reach a counterexample with no longer side than
    /// this.
    pub shrinks_to: usize,
    /// The text of `pins.txt`, which has a hash of every pattern and case.
    pub pins: &'static str,
}

/// The puzzles that have a fixture, each with it.
pub fn fixtures() -> impl Iterator<Item = (&'static Puzzle, &'static Fixture)> {
    PUZZLES
        .iter()
        .filter_map(|&puzzle| Some((puzzle, puzzle.fixture?)))
}

/// The two scores of a mistake's counterexample.
#[derive(Debug, PartialEq, Eq)]
pub struct MistakeScores {
    /// The id of the mistake.
    pub id: &'static str,
    /// The score by the right rules.
    pub right: u64,
    /// The score by the rules with the mistake.
    pub wrong: u64,
}
