//! Finds the facts that every failure has, and tests whether that is more than chance.
//!
//! Such a fact is a [`Candidate`] for the condition "it is wrong only when…". The test is Fisher's
//! exact test on a table of the probes:
//!
//! ```text
//!                     failed   right
//! with the fact          6        4
//! without the fact       0       14
//! ```
//!
//! If the fact did not matter, the 6 failures would be any 6 of the 24 probes. The chance that all
//! of them are among the 10 with the fact is 10/24 × 9/23 × … × 5/19, or 0.16%. Only probes count.
//! The suite's large cases have nearly every fact, and shrunk inputs are near copies of each other.

use std::cmp::Reverse;

use crate::judge::engine::counterexample::Counterexample;
use crate::judge::engine::run::{JudgedRun, RunOutcome};
use crate::judge::engine::{Engine, Origin};
use crate::puzzles::{Fact, Step};

/// A candidate is proven only after this many right runs on probes that were aimed at it.
const MIN_WITHSTOOD: usize = 12;
/// A candidate is proven only if its chance is no higher than this.
const MAX_CHANCE: f64 = 0.01;
/// A program that fails only from such a count on has a table or an integer that is too small. No
/// probe is needed for that, and probes of such a size would be slow.
const SURE_CAPACITY_THRESHOLD: u32 = 100;

/// A fact that every failure has.
pub struct Candidate {
    /// The fact's place in the puzzle's list.
    pub index: usize,
    pub fact: Fact,
    /// The lowest value of the fact among the failures. An input with a lower value *lacks* it.
    pub threshold: u32,
    /// The number of right runs that lack the fact.
    pub right_without: usize,
    /// The number of those that are cases of the suite. No search has steered these, so the more
    /// there are, the rarer the fact is and the more it says.
    pub cases_without: usize,
    /// The number of those that are probes which were aimed at this fact.
    pub withstood: usize,
    /// The chance that every failing probe would have the fact if the fact did not matter.
    chance: f64,
}

impl Candidate {
    /// Whether the evidence is strong enough for a report.
    pub fn is_proven(&self) -> bool {
        let is_about_size = self.fact.steps == [Step::Capacity];
        let has_passed_the_test = self.withstood >= MIN_WITHSTOOD && self.chance <= MAX_CHANCE;
        has_passed_the_test || (is_about_size && self.threshold >= SURE_CAPACITY_THRESHOLD)
    }
}

/// Lists the candidates for the counterexample's kind of failure, the rarest fact first.
pub fn candidates(engine: &Engine, shown: &Counterexample) -> Vec<Candidate> {
    let failed = engine
        .state
        .measured_runs(RunOutcome::Failed(shown.failure));
    let right = engine.state.measured_runs(RunOutcome::Right);
    // No probe is built to hang, so for a hang the table has all the runs.
    let is_in_table =
        |run: &JudgedRun| matches!(run.origin, Origin::Probe(_)) || shown.failure.was_stopped();
    let failed_in_table = count(&failed, is_in_table);
    let all_in_table = failed_in_table + count(&right, is_in_table);

    let mut candidates = Vec::new();
    for (index, fact) in engine.puzzle.fact_list().into_iter().enumerate() {
        let lowest = failed.iter().map(|run| run.fact(index)).min();
        let Some(threshold) = lowest.filter(|&lowest| lowest >= fact.min_threshold) else {
            continue;
        };
        let mut without = right.clone();
        without.retain(|run| run.fact(index) < threshold);
        let with_fact = all_in_table - count(&without, is_in_table);
        candidates.push(Candidate {
            index,
            fact,
            threshold,
            right_without: without.len(),
            cases_without: count(&without, |run| matches!(run.origin, Origin::Suite(_))),
            withstood: count(&without, |run| {
                run.origin == Origin::Probe(Some(index as u8))
            }),
            chance: chance_of_all_with_fact(failed_in_table, with_fact, all_in_table),
        });
    }
    candidates.sort_by_key(|candidate| Reverse(candidate.cases_without));
    candidates
}

/// The chance that `drawn` runs, taken at random from `all`, are all among the `with_fact`.
fn chance_of_all_with_fact(drawn: usize, with_fact: usize, all: usize) -> f64 {
    let chance_of_next = |earlier: usize| (with_fact - earlier) as f64 / (all - earlier) as f64;
    (0..drawn).map(chance_of_next).product()
}

fn count(runs: &[&JudgedRun], is_wanted: impl Fn(&JudgedRun) -> bool) -> usize {
    runs.iter().filter(|run| is_wanted(run)).count()
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_chance_is_that_of_the_hypergeometric_distribution() {
        // There are 210 ways to choose 6 of 10, and 134,596 ways to choose 6 of 24.
        let expected = 210.0 / 134_596.0;
        let chance = super::chance_of_all_with_fact(6, 10, 24);
        assert!((chance - expected).abs() < 1e-12, "{chance}");
    }
}
