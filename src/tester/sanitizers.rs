//! Runs a build of a C or C++ program that has the compiler's sanitizers, to find a bad access.
//!
//! Such a build is slow, so it does not run the whole test. It runs on the counterexample, on the
//! suite's small cases, and on the few large cases that fill a program's tables most. The engine
//! reads what the sanitizers print.

use std::collections::BTreeSet;
use std::ops::ControlFlow;
use std::time::Duration;

use super::limits::RunLimits;
use super::parallel::run_in_order;
use super::program::Program;
use super::{Abort, ProcessResult, Runner};
use crate::input::Input;
use crate::judge::diagnosis::MAX_SMALL_CASE_CELLS;
use crate::judge::engine::{Report, SanitizerFault};
use crate::judge::verdict::Verdict;
use crate::puzzles::{Puzzle, Step};
use crate::work::Cancel;

/// The check looks at no further case after its runs have taken this much CPU time.
const CHECK_TIME: Duration = Duration::from_secs(16);
/// The time for one run on a large input.
const LARGE_RUN_TIME: Duration = Duration::from_secs(4);
/// The time for one run on a small input, or on one that the plain build did not finish.
const SHORT_RUN_TIME: Duration = Duration::from_secs(1);

/// A program that was built with the sanitizers, and what it takes to run it.
pub struct SanitizerCheck<'a> {
    pub puzzle: &'a Puzzle,
    pub program: &'a Program,
    /// The name under which the source was built.
    pub file: &'a str,
    /// The limits of the plain build.
    pub limits: RunLimits,
    pub runner: &'a Runner,
}

impl SanitizerCheck<'_> {
    /// Looks for a fault on the report's counterexample, and then on the suite for this seed.
    pub fn first_fault(&self, report: &Report, seed: u64) -> Result<Option<SanitizerFault>, Abort> {
        match self.fault_on_counterexample(report)? {
            Some(fault) => Ok(Some(fault)),
            None => self.fault_on_suite(seed),
        }
    }

    fn fault_on_counterexample(&self, report: &Report) -> Result<Option<SanitizerFault>, Abort> {
        let Some(counterexample) = &report.counterexample else {
            return Ok(None);
        };
        let time = if counterexample.was_stopped {
            SHORT_RUN_TIME
        } else {
            LARGE_RUN_TIME
        };
        let run = self.run(&counterexample.input, time, &Cancel::default())?;
        let plain_build_crashed = counterexample.was_stopped || report.verdict == Verdict::Rte;
        Ok(SanitizerFault::read(
            &run.stderr,
            self.file,
            plain_build_crashed,
        ))
    }

    fn fault_on_suite(&self, seed: u64) -> Result<Option<SanitizerFault>, Abort> {
        let cases = cases_to_check(self.puzzle, seed)?;
        let run = |case: &Input, cancel: &Cancel| {
            let time = if case.grid.cells().len() <= MAX_SMALL_CASE_CELLS {
                SHORT_RUN_TIME
            } else {
                LARGE_RUN_TIME
            };
            self.run(&case.to_text(), time, cancel)
        };

        let mut cpu = Duration::ZERO;
        let mut fault = None;
        run_in_order(&cases, self.runner, run, |index, run| {
            let plain_build_crashed = false;
            fault = SanitizerFault::read(&run.stderr, self.file, plain_build_crashed);
            if let Some(fault) = &mut fault {
                fault.other_input = Some(cases[index].grid.size());
            }
            cpu += run.cpu;
            let is_over = fault.is_some() || !run.has_exited() || cpu > CHECK_TIME;
            Ok(if is_over {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            })
        })?;
        Ok(fault)
    }

    fn run(&self, input: &str, time: Duration, cancel: &Cancel) -> Result<ProcessResult, Abort> {
        let limits = RunLimits {
            cpu: time,
            ..self.limits
        };
        self.runner.run_until(cancel, self.program, input, limits)
    }
}

/// The suite's small cases, and then the large case that goes furthest in each count for which a
/// program may keep a table, such as the number of groups.
fn cases_to_check(puzzle: &Puzzle, seed: u64) -> Result<Vec<Input>, Abort> {
    let inputs = puzzle.suite().iter().map(|case| puzzle.build(case, seed));
    let (mut cases, large): (Vec<Input>, Vec<Input>) =
        inputs.partition(|input| input.grid.cells().len() <= MAX_SMALL_CASE_CELLS);

    let mut facts_of_large = Vec::new();
    for input in &large {
        facts_of_large.push(puzzle.facts(&input.grid, &Cancel::default())?);
    }
    let mut chosen = BTreeSet::new();
    for (index, fact) in puzzle.fact_list().iter().enumerate() {
        let is_a_count = fact.min_threshold > 1;
        if is_a_count && fact.steps.contains(&Step::Capacity) {
            chosen.extend((0..large.len()).max_by_key(|&case| facts_of_large[case][index].value));
        }
    }
    cases.extend(chosen.into_iter().map(|case| large[case].clone()));
    Ok(cases)
}
