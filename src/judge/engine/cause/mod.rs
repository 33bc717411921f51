//! Works out why a program fails, from its runs alone.
//!
//! The best answer is a known mistake that would have printed the same numbers (`mistakes`). If
//! none fits, the report gives *conditions*: statements about the failures that point at a step of
//! the solution (`conditions`, which builds on `candidates`).
//!
//! A false reason sends a learner to the wrong place, which is worse than no reason. So each of
//! these says nothing unless its evidence is strong.

mod candidates;
mod conditions;
mod mistakes;
mod wording;

pub use self::candidates::{Candidate, candidates};
pub use self::conditions::{
    Condition, can_have_conditions, conditions, failed_simple_kind, fitting_symptom,
};
pub use self::mistakes::{diagnosis, fitting_mistakes};
