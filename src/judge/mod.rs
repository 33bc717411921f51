//! Judging, written once for every puzzle. Like the solvers, it is synchronous and does no I/O.

pub mod diagnosis;
pub mod diff;
pub mod engine;
#[cfg(feature = "cli")]
pub mod export;
pub mod outputs;
#[cfg(test)]
mod tests;
pub mod verdict;
