//! The test engine. It chooses the inputs to test a program on, decides what each run means, and
//! writes the report.
//!
//! The engine runs nothing and has no clock. A *driver* asks [`Engine::next`] for inputs, runs the
//! program on them, and hands what it observed to [`Engine::record`], until no input is left. The
//! drivers are `gridjudge test`, the page, and any client of `POST /{puzzle}/test`. None of them
//! has a rule of its own about verdicts or time, so equal observations give equal reports.
//!
//! # Words
//!
//! - A *failure* is any run that a contest would refuse. A *fault* is a failure in the logic: a wrong
//!   answer, no answer or a crash. A timeout and a debug print are failures, but not faults.
//! - A *known mistake* is a common misreading of the rules, which the engine can play by itself.
//! - A *fact* is something measurable about an input, such as "two groups tie".
//! - A *step* is a part of a solution that a report can point at, such as `falling`.
//! - An input is *small* if it has up to 225 cells. Two other sizes matter in one place each: a
//!   timeout on up to 100 cells is taken for an endless loop, and an input's text is kept, to play
//!   the known mistakes on, if it has up to 900.
//!
//! # The stages
//!
//! ```text
//! suite ──► random ──► shrink ──► probe ──► done
//! └ is it wrong? ┘     where?     why?
//! ```
//!
//! 1. **Suite.** The client's own cases run, and then the puzzle's suite, smallest first. After a
//!    failure the small cases still run, because they tell the known mistakes apart.
//! 2. **Random.** If no answer was wrong and no run crashed, random cases follow.
//! 3. **Shrink.** The engine tries simpler versions of the failing input, which is called the
//!    *counterexample*.
//! 4. **Probe.** The engine tries inputs that test a guess about the cause.
//!
//! The last two stages do nothing if a known mistake fits the outputs, since that says it all.
//! Probing is also left out for a crash whose line is known.
//!
//! # What "simpler" means
//!
//! One input is simpler than another if it has fewer cells, or as many cells with a lower sum. An
//! input replaces the counterexample only if the program fails on it *in the same way*, so that a
//! wrong answer is never shrunk into a crash with another cause. Each replacement moves down in
//! this order, so shrinking cannot go round in circles. Every input that the engine makes is within
//! the contest limits.
//!
//! # When a condition may be reported
//!
//! The usual condition reads "it is wrong only when two groups tie". Every failure must have that
//! *fact*, but this alone proves little: rare failures come from long games, and a long game has
//! nearly every fact. So the fact is only a *candidate* until it has passed two checks:
//!
//! - The program must be right on at least 12 *probes* that were built to lack the fact, and to be
//!   like the failures in all else. One failure without the fact refutes the candidate.
//! - It must be unlikely that the failing probes all have the fact by chance. The test for that is
//!   Fisher's exact test, one-sided, at the level of 1%.
//!
//! The exception is a count of 100 or more, as in "only when there are 256 shapes or more", which
//! needs no check. `cause::candidates` has the details, and `cause::conditions` has two more kinds of condition.
//!
//! # The modules
//!
//! Each module uses only those above it in this table. The first three rows are data, and the rest are policies.
//!
//! | Module | Job |
//! |---|---|
//! | `settings`, `observation` | What a driver says at the start, and about each run |
//! | `origin`, `run`, `counterexample` | Where an input comes from, what came of it, and the failure to show |
//! | `state` | All that is known of a test |
//! | `limits` | How long a run may take, and how much time a stage may lose |
//! | `judging`, `choosing` | What one run means, and whether it becomes the counterexample |
//! | `shortcut` | When a quicker way to run the program can be trusted |
//! | `queue` | Which inputs are offered next |
//! | `cause` | The known mistakes and the conditions that fit the runs |
//! | `report` | The report's fields, notes and text |
//! | `search` | The inputs of the stages `shrink` and `probe` |
//! | `packing`, `request` | Carrying a test from one HTTP request to the next |

mod cause;
mod choosing;
mod counterexample;
mod judging;
mod limits;
mod observation;
mod origin;
mod packing;
mod queue;
mod report;
mod request;
mod run;
mod search;
mod settings;
mod shortcut;
mod state;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use self::counterexample::Counterexample;
pub use self::limits::{memory_cap_mib, program_limits};
pub use self::observation::{Finding, FindingKind, Refusal, RunEnding, RunOutput};
pub use self::origin::Origin;
#[cfg(feature = "internals")]
pub use self::packing::{pack_json, unpack_json};
pub use self::queue::OfferedInput;
pub use self::report::{
    LocalKnowledge, Note, Report, ReportText, ReportedCounterexample, SanitizerFault, exception_in,
};
pub use self::request::{ENDINGS, MAX_FINDINGS, RUN_VERDICTS, TestOptions, TestRequest};
use self::run::{Failure, JudgedRun, RunOutcome};
pub use self::settings::{Reveal, RunnerProfile, Runtime, TestSettings};
use self::state::{RunSummary, TestState};
use super::diagnosis::MAX_SMALL_CASE_CELLS;
use super::verdict::Verdict;
use crate::error::Result;
use crate::grid::Size;
use crate::input::Input;
use crate::puzzles::{PartCases, Puzzle};
use crate::work::Cancel;

/// The most cases of its own that a client may add to a test over HTTP.
pub const MAX_OWN_CASES: usize = 100;
/// The most cells that an input may have in a test over HTTP.
const MAX_CELLS: usize = 1_000_000;
/// The number of random cases that every test has, unless the program fails before them. A
/// Python program gets through that many in a few seconds.
const RANDOM_CASES: usize = 200;
/// The number of random cases that are offered at once, so that a failure saves the later ones.
const RANDOM_BATCH: usize = 50;

/// The part of a test that the offered inputs belong to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Stage {
    Suite,
    Random,
    Shrink,
    Probe,
    Done,
}

/// A fault that makes a judge refuse a program whose answers are all right.
#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum OnlyFault {
    /// It prints more than the answer, or spells the answer in another way.
    Format,
    /// It reads or writes a file.
    File,
    /// It uses a function that only Visual Studio has.
    Compiler,
}

/// One test of one program.
pub struct Engine {
    puzzle: &'static Puzzle,
    state: TestState,
}

impl Engine {
    /// Starts a test. The client's own cases run before the suite.
    pub fn start(puzzle: &'static Puzzle, settings: TestSettings, own_cases: &[Input]) -> Self {
        let mut state = TestState::new(settings, own_cases.len());
        for (index, input) in (0..).zip(own_cases) {
            state.enqueue(Origin::Own(index), input.grid.size(), Some(input.to_text()));
        }
        let mut engine = Self { puzzle, state };
        engine.enqueue_suite();
        engine
    }

    /// Adds the suite's cases that have not run to the queue.
    fn enqueue_suite(&mut self) {
        for (index, case) in (0..).zip(self.puzzle.suite().iter()) {
            if !self.marks_parts() && !self.state.has_run(Origin::Suite(index)) {
                self.state.enqueue(Origin::Suite(index), case.size(), None);
            }
        }
    }

    pub fn stage(&self) -> Stage {
        self.state.stage
    }

    /// The verdict that the report would have now, if it is certain that the program fails.
    pub fn verdict_so_far(&self) -> Option<Verdict> {
        let state = &self.state;
        if state.compiler_output.is_some() {
            return Some(Verdict::Ce);
        }
        let shown = state.counterexample.as_ref();
        state
            .verdict_without_help()
            .or(shown.map(|shown| shown.failure.verdict()))
    }

    /// Whether the program has passed all but the extra random cases, and those have begun.
    pub fn has_reached_extra_cases(&self) -> bool {
        let is_extra = |origin| matches!(origin, Origin::Random(number) if usize::from(number) >= RANDOM_CASES);
        self.state
            .queue
            .first()
            .is_some_and(|queued| is_extra(queued.origin))
            && self.verdict_so_far().is_none()
            && self.state.runs.iter().all(JudgedRun::has_passed)
    }

    /// Whether some run has said nothing about the program, for a reason of the runner's own.
    pub fn has_skipped_a_run(&self) -> bool {
        self.state.runs.iter().any(|run| run.outcome.is_skipped())
    }

    pub fn has_counterexample(&self) -> bool {
        self.state.counterexample.is_some()
    }

    /// Whether the program has failed in a way that is more than the form of its output.
    pub fn has_failed_beyond_format(&self) -> bool {
        let counterexample = self.state.counterexample.as_ref();
        counterexample.is_some_and(|shown| shown.failure != Failure::WrongFormat)
    }

    /// Starts a test of the same program that runs only the cases of these parts, as its own cases.
    pub fn for_parts(&self, all_cases: &[PartCases]) -> Self {
        let (mut parts, mut inputs, mut turns) = (Vec::new(), Vec::new(), Vec::new());
        for cases in all_cases {
            for (turn, input) in cases.inputs.iter().enumerate() {
                parts.push(cases.part.id);
                inputs.push(input.clone());
                turns.push(turn);
            }
        }
        let settings = TestSettings {
            all: true,
            parts_of_cases: Some(parts),
            reveal: Reveal::Verdict,
            ..self.state.settings.clone()
        };
        let mut engine = Self::start(self.puzzle, settings, &inputs);
        engine.state.usage = self.state.usage.for_another_test();
        // Each part may wait for one hang. The parts take turns, so that those waits overlap.
        // The large cases come last, because they are given up if no small one ends.
        engine.state.queue.sort_by_key(|queued| {
            let is_large = !is_small(queued.size);
            // The ids of a new test follow the order of `inputs`.
            let turn = turns[usize::from(queued.id)];
            (is_large, turn)
        });
        engine
    }

    /// For each of the client's own cases, the number that the program printed within the limits.
    pub fn numbers_on_own_cases(&self) -> Vec<Option<u64>> {
        let mut numbers = vec![None; self.state.own_cases.into()];
        for run in self.state.runs.iter().filter(|run| run.excess.is_none()) {
            if let (Origin::Own(index), Some(printed)) = (run.origin, &run.printed) {
                numbers[usize::from(index)] = printed.parse().ok();
            }
        }
        numbers
    }

    /// The inputs of up to 900 cells on which the program printed a number, each with that number.
    pub fn numbers_on_small_inputs(&self) -> Vec<(Input, u64)> {
        let with_number = |run: &JudgedRun| {
            let input = state::read_input(self.puzzle, run.text.as_ref()?).ok()?;
            Some((input, run.printed.as_ref()?.parse().ok()?))
        };
        self.state.first_runs().filter_map(with_number).collect()
    }

    /// What keeps the program from being accepted, if all its answers are right.
    pub fn only_fault(&self) -> Option<OnlyFault> {
        let mut runs = self.state.runs.iter();
        if self.state.compiler_output.is_some()
            || !runs.all(|run| run.outcome == RunOutcome::Right && run.excess.is_none())
        {
            return None;
        }
        match self.state.verdict_without_help() {
            Some(Verdict::Ce) => Some(OnlyFault::Compiler),
            Some(_) => Some(OnlyFault::File),
            None => self.has_counterexample().then_some(OnlyFault::Format),
        }
    }

    /// Returns the inputs to run, in order. It offers an input again until its run is recorded, and
    /// returns none only when the test is over.
    pub fn next(&mut self, cancel: &Cancel) -> Result<Vec<OfferedInput>> {
        while self.state.queue.is_empty() && self.state.stage != Stage::Done {
            for (origin, input) in self.plan_batch(cancel)? {
                let size = input.grid.size();
                self.state.enqueue(origin, size, Some(input.to_text()));
            }
            self.state.batches += 1;
            queue::drop_needless_inputs(self);
            if self.state.queue.is_empty() {
                self.state.end_stage();
            }
        }
        queue::offers(self, cancel)
    }

    /// Whether an input that was offered is still wanted, with the same time limit. If not, a driver
    /// asks for the next inputs at once.
    pub fn still_offers(&self, offer: &OfferedInput) -> bool {
        let queued = self
            .place_of(offer.id)
            .map(|place| &self.state.queue[place]);
        queued.is_some_and(|queued| {
            limits::stop_after_seconds(self, queued) == offer.stop_after_seconds
        })
    }

    /// The place of an input in the queue. An input that is offered again holds up those behind it, so
    /// that a report does not depend on how many inputs a driver runs at once.
    fn place_of(&self, id: u16) -> Option<usize> {
        let queue = &self.state.queue;
        let place = queue
            .iter()
            .position(|queued| queued.id == id || queued.is_offered_again())?;
        (queue[place].id == id).then_some(place)
    }

    /// Takes in what a driver observed of the run on the input with this id. It ignores a run that
    /// an earlier one has made needless. The engine may also hold the run back and offer its input again:
    /// for a second try, or for a plain run after a shortcut.
    pub fn record(&mut self, id: u16, observed: &RunOutput, cancel: &Cancel) -> Result<()> {
        let Some(place) = self.place_of(id) else {
            return Ok(());
        };
        if observed.ending == RunEnding::CompileError {
            self.reject(observed.kept_stderr().unwrap_or_default());
            return Ok(());
        }
        let queued = &self.state.queue[place];
        let input = queued.input(self)?;
        let run = JudgedRun::judge(self, queued, &input, observed, cancel)?;
        if run.is_by_shortcut && !shortcut::is_allowed(self, queued) {
            return Ok(());
        }
        if run.is_by_shortcut && shortcut::needs_plain_run(self, &run, &input, observed) {
            self.state.queue[place].by_shortcut = Some(RunSummary::of(&run));
            return Ok(());
        }
        if let Some(slowness) = limits::second_try(self, queued, &run, observed) {
            self.state.queue[place].second_try_slowness = Some(slowness);
            return Ok(());
        }

        let queued = self.state.queue.remove(place);
        let disagrees = queued
            .by_shortcut
            .as_ref()
            .is_some_and(|summary| *summary != RunSummary::of(&run));
        choosing::consider(self, &run, &input, observed);
        limits::count_usage(self, &queued, &run, observed);
        for finding in &observed.findings {
            self.add_finding(finding);
        }
        self.state.runs.push(run);
        if disagrees {
            shortcut::give_up(self);
        }
        judging::measure_if_needed(self, cancel)?;
        queue::drop_needless_inputs(self);
        Ok(())
    }

    /// Ends the test, because the program does not compile.
    pub fn reject(&mut self, compiler_output: String) {
        self.state.compiler_output = Some(compiler_output);
        self.finish();
    }

    /// Takes in something that a driver has found out about the program.
    pub fn add_finding(&mut self, finding: &Finding) {
        finding.add_to(&mut self.state.findings);
    }

    /// Ends the test now, for a client that wants its report early.
    pub fn finish(&mut self) {
        while self.state.stage != Stage::Done {
            self.state.end_stage();
        }
    }

    /// Chooses the next inputs of the current stage. It returns none if the stage is over.
    fn plan_batch(&self, cancel: &Cancel) -> Result<Vec<(Origin, Input)>> {
        if self.knows_all_it_may_reveal() || self.marks_parts() || self.state.prints_no_answer() {
            return Ok(Vec::new());
        }
        match (self.state.stage, &self.state.counterexample) {
            (Stage::Random, _) => Ok(self.plan_random_cases()),
            (Stage::Shrink, Some(shown)) => search::shrink::plan(self, shown, cancel),
            (Stage::Probe, Some(shown)) => search::probe::plan(self, shown, cancel),
            _ => Ok(Vec::new()),
        }
    }

    fn plan_random_cases(&self) -> Vec<(Origin, Input)> {
        let first = usize::from(self.state.batches) * RANDOM_BATCH;
        let is_wanted = first < RANDOM_CASES || limits::allows_extra_random_case(self, first);
        if !is_wanted || self.fault().is_some() {
            return Vec::new();
        }
        let seed = self.state.settings.seed;
        let origins = (first..first + RANDOM_BATCH).map(|number| Origin::Random(number as u16));
        origins
            .filter(|&origin| !self.state.has_run(origin))
            .filter_map(|origin| Some((origin, origin.rebuild(self.puzzle, seed)?)))
            .collect()
    }

    fn marks_parts(&self) -> bool {
        self.state.settings.parts_of_cases.is_some()
    }

    /// Whether more runs could only tell what the report may not give away.
    fn knows_all_it_may_reveal(&self) -> bool {
        match self.state.settings.reveal {
            Reveal::Verdict => self.state.counterexample.is_some(),
            Reveal::Input => self.state.stage == Stage::Probe,
            Reveal::All => false,
        }
    }

    /// The counterexample, if it is a fault and not some other failure.
    fn fault(&self) -> Option<&Counterexample> {
        let counterexample = self.state.counterexample.as_ref();
        counterexample.filter(|shown| shown.failure.is_fault())
    }
}

/// Whether an input is small. On a small input a right program neither runs long, recurses deeply
/// nor takes much memory.
fn is_small(size: Size) -> bool {
    size.cells() <= MAX_SMALL_CASE_CELLS
}
