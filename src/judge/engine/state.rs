//! All that the engine knows of a test so far.
//!
//! The server keeps nothing between requests, so over HTTP the [`TestState`] travels with the
//! client. The module `packing` writes it out, and checks it when it comes back.

use std::collections::{HashMap, HashSet};

use serde::{Deserialize, Serialize};

use super::counterexample::Counterexample;
use super::observation::{Finding, FindingKind};
use super::run::{Failure, FormatFlaw, JudgedRun, RunOutcome};
use super::{Origin, Stage, TestSettings};
use crate::error::{Code, Error, Result};
use crate::grid::Size;
use crate::i18n::message;
use crate::input::{Input, text};
use crate::judge::verdict::Verdict;
use crate::puzzles::Puzzle;

/// The settings of a test, what waits to be run, and what the runs have shown.
#[derive(Serialize, Deserialize)]
pub struct TestState {
    pub settings: TestSettings,
    /// The number of the client's own cases.
    pub own_cases: u16,
    pub stage: Stage,
    /// The number of batches that the current stage has planned.
    pub batches: u8,
    /// The id that the next input in the queue will get.
    pub next_id: u16,
    pub queue: Vec<QueuedInput>,
    /// The runs, in the order in which they were recorded.
    pub runs: Vec<JudgedRun>,
    pub counterexample: Option<Counterexample>,
    /// The simplest fault of another kind than the counterexample's, such as a crash beside a wrong
    /// answer.
    pub other_fault: Option<Counterexample>,
    /// The compiler's messages, if the program does not compile.
    pub compiler_output: Option<String>,
    pub findings: Vec<Finding>,
    pub usage: UsageSoFar,
    /// Whether the driver has a shortcut that has never disagreed with a plain run.
    pub trusts_shortcut: bool,
}

/// An input that waits to be run.
#[derive(Serialize, Deserialize)]
pub struct QueuedInput {
    pub id: u16,
    pub origin: Origin,
    pub size: Size,
    /// The input. A case of the suite has none, and is built when it is needed.
    pub text: Option<String>,
    /// Only on a second try: the runner's slowness as it was known after the first try.
    pub second_try_slowness: Option<f64>,
    /// What the shortcut gave, if the input now waits for a plain run.
    pub by_shortcut: Option<RunSummary>,
}

impl QueuedInput {
    /// Whether the input has run once, and that run was not enough.
    pub fn is_offered_again(&self) -> bool {
        self.second_try_slowness.is_some() || self.by_shortcut.is_some()
    }
}

/// What a shortcut and a plain run must agree on.
#[derive(PartialEq, Eq, Serialize, Deserialize)]
pub struct RunSummary {
    failure: Option<Failure>,
    printed: Option<String>,
}

impl RunSummary {
    pub fn of(run: &JudgedRun) -> Self {
        Self {
            failure: run.failure(),
            printed: run.printed.clone(),
        }
    }
}

/// The time and the memory that the runs so far have taken.
#[derive(Default, Serialize, Deserialize)]
pub struct UsageSoFar {
    /// The highest `seconds` of any run, as the driver sent it.
    pub longest_sent_seconds: Option<f64>,
    /// The most seconds of a run on a judge's machine.
    pub slowest: Option<Peak>,
    /// The most MiB of a run.
    pub largest: Option<Peak>,
    /// The most seconds of a run on a small input that ended by itself.
    pub slowest_small_seconds: Option<f64>,
    pub has_stopped_a_small_run: bool,
    /// The time that the current stage has lost on stopped runs and on large inputs.
    pub lost_seconds: f64,
    /// The time of its runs that ended by themselves, but over the limit.
    pub late_seconds: f64,
    pub random_wall_seconds: f64,
}

impl UsageSoFar {
    /// What a further test of the same program needs to know, so that it waits no longer than it must.
    pub fn for_another_test(&self) -> Self {
        Self {
            slowest_small_seconds: self.slowest_small_seconds,
            has_stopped_a_small_run: self.has_stopped_a_small_run,
            ..Self::default()
        }
    }
}

/// The highest value of some measure, and the size of the input on which it was reached.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Peak {
    pub value: f64,
    pub size: Size,
}

/// Two runs on one input that ended differently.
pub struct Variation<'a> {
    pub first: &'a JudgedRun,
    pub later: &'a JudgedRun,
}

impl TestState {
    pub fn new(settings: TestSettings, own_cases: usize) -> Self {
        Self {
            trusts_shortcut: settings.runner.has_shortcut == Some(true),
            settings,
            own_cases: own_cases as u16,
            stage: Stage::Suite,
            batches: 0,
            next_id: 0,
            queue: Vec::new(),
            runs: Vec::new(),
            counterexample: None,
            other_fault: None,
            compiler_output: None,
            findings: Vec::new(),
            usage: UsageSoFar::default(),
        }
    }

    pub fn enqueue(&mut self, origin: Origin, size: Size, text: Option<String>) {
        let id = self.next_id;
        self.next_id += 1;
        self.queue.push(QueuedInput {
            id,
            origin,
            size,
            text,
            second_try_slowness: None,
            by_shortcut: None,
        });
    }

    /// Leaves out the rest of the current stage, and starts the next.
    pub fn end_stage(&mut self) {
        self.queue.clear();
        self.batches = 0;
        self.stage = match self.stage {
            Stage::Suite => Stage::Random,
            Stage::Random => Stage::Shrink,
            Stage::Shrink => Stage::Probe,
            Stage::Probe | Stage::Done => Stage::Done,
        };
        // The random cases do the same job as the suite, so the two share their time.
        if self.stage != Stage::Random {
            self.usage.lost_seconds = 0.0;
            self.usage.late_seconds = 0.0;
        }
    }

    /// Whether the inputs that run now count for a mark.
    pub fn is_marking(&self) -> bool {
        self.settings.all && self.stage == Stage::Suite
    }

    /// The part of a solution that an input tests, if it is a case of one.
    pub fn part_of(&self, origin: Origin) -> Option<&'static str> {
        match (origin, &self.settings.parts_of_cases) {
            (Origin::Own(index), Some(parts)) => Some(parts[usize::from(index)]),
            _ => None,
        }
    }

    pub fn findings_of(&self, kind: FindingKind) -> impl Iterator<Item = &Finding> {
        let findings = self.findings.iter();
        findings.filter(move |finding| finding.kind == kind)
    }

    /// The verdict of the unchanged program, if it fails and the runs have had help, such as a file
    /// that holds the input.
    pub fn verdict_without_help(&self) -> Option<Verdict> {
        self.findings.iter().find_map(Finding::verdict_without_help)
    }

    pub fn has_run(&self, origin: Origin) -> bool {
        self.runs.iter().any(|run| run.origin == origin)
    }

    /// Whether the program is unfinished: its outputs end with a board, whose last cell would be
    /// taken for the answer. A program that prints its answer after such a row is often right.
    pub fn prints_no_answer(&self) -> bool {
        const MIN_RUNS: usize = 5;
        let telling = Vec::from_iter(
            self.runs
                .iter()
                .filter(|run| run.printed.is_some() && run.size.cols > 2),
        );
        let with_row = telling
            .iter()
            .filter(|run| run.format_flaw == Some(FormatFlaw::EndsWithRow))
            .count();
        let right = telling
            .iter()
            .filter(|run| run.outcome == RunOutcome::Right)
            .count();
        with_row >= MIN_RUNS && 5 * with_row >= 4 * telling.len() && 4 * right < with_row
    }

    /// The first run on each input, without the runs that were skipped.
    pub fn first_runs(&self) -> impl Iterator<Item = &JudgedRun> {
        let mut seen = HashSet::new();
        let runs = self.runs.iter();
        runs.filter(move |run| !run.outcome.is_skipped() && seen.insert(run.hash))
    }

    /// The first runs that had this outcome, and that can speak for or against a fact because their
    /// inputs are measured.
    pub fn measured_runs(&self, outcome: RunOutcome) -> Vec<&JudgedRun> {
        self.first_runs()
            .filter(|run| run.outcome == outcome && run.features.is_some())
            .collect()
    }

    /// The inputs on which the program has not always done the same.
    pub fn variations(&self) -> impl Iterator<Item = Variation<'_>> {
        let mut first_runs = HashMap::new();
        let finished = self.runs.iter().filter(|run| run.outcome.has_finished());
        finished.filter_map(move |later| {
            let first: &JudgedRun = first_runs.entry(later.hash).or_insert(later);
            let differs = first.outcome != later.outcome || first.printed != later.printed;
            differs.then_some(Variation { first, later })
        })
    }
}

/// Gets an input back from its text in a state, or else from its origin.
pub fn restore_input(
    puzzle: &Puzzle,
    seed: u64,
    origin: Origin,
    text: Option<&str>,
) -> Result<Input> {
    match text {
        Some(text) => read_input(puzzle, text),
        None => origin.rebuild(puzzle, seed).ok_or_else(bad_state),
    }
}

/// Reads an input whose text is in a state. Only a forged state can make it fail.
pub fn read_input(puzzle: &Puzzle, text: &str) -> Result<Input> {
    let (input, _warnings) = text::read(text, &puzzle.format).map_err(|_| bad_state())?;
    Ok(input)
}

pub fn bad_state() -> Error {
    let detail = message!(
        "the state is damaged, or is from another puzzle or release; \
         send it back as it came, or start again",
        "state가 손상되었거나 다른 문제 또는 버전의 것입니다. \
         받은 그대로 보내거나 처음부터 다시 시작하세요"
    );
    Error::new(Code::BadState, detail).at("/state")
}
