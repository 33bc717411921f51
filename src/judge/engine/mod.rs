//! The course of a test, as a procedure that knows no clock and no process.
//!
//! ```text
//! suite ─ random ─ shrink ─ probe ─ done
//!         only if  only after a failure
//!         all is well so far
//! ```
//!
//! A driver runs the inputs of [`Engine::next`] and hands back what happened, until there are none.
//! Each stage plans a batch when the last one is answered, so the report depends on the seed and the
//! outputs alone, and not on how many of them arrive at once.

mod conditions;
mod notes;
mod probe;
mod report;
mod request;
mod run;
mod search;
mod shrink;
mod state;
mod task;
#[cfg(test)]
mod tests;

use std::collections::HashSet;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

pub use self::notes::Note;
pub use self::report::{Report, ReportedCounterexample};
pub use self::request::{TestOptions, TestRequest};
use self::run::{Counterexample, JudgedRun, RunOutcome};
pub use self::run::{ExitKind, RunOutput};
#[cfg(feature = "internals")]
pub use self::state::{pack_json, unpack_json};
pub use self::task::Origin;
use self::task::QueuedInput;
use super::diagnosis::MAX_SMALL_CASE_CELLS;
use crate::error::Result;
use crate::grid::{Grid, Size};
use crate::input::Input;
use crate::judge::verdict::Verdict;
use crate::puzzles::Puzzle;
use crate::work::Cancel;

/// The most cases of its own that a client may add to a test.
pub const MAX_OWN_CASES: usize = 100;
/// The most cells that any input of a test may have.
const MAX_CELLS: usize = 1_000_000;
/// With the state, a reply stays under 8 MiB.
const OFFERED_BYTES: usize = 6_400_000;
/// Of the inputs that one batch derives from a failure.
const BATCH_CELLS: usize = 2_000_000;
const RANDOM_CASES: usize = 200;
const RANDOM_BATCH: usize = 50;
/// After a failure, suite cases up to this many times its size still run: they tell what it is not.
const TELLING_FACTOR: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Stage {
    Suite,
    Random,
    Shrink,
    Probe,
    Done,
}

/// How much a report gives away. With `verdict` it has no counterexample. With `input` it has one,
/// but does not say what the fault is. With `all` it says all that is known.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Reveal {
    Verdict,
    Input,
    #[default]
    All,
}

pub struct Engine {
    puzzle: &'static Puzzle,
    /// A driver with a clock may ask for more.
    pub random_cases: usize,
    state: TestState,
}

/// All that is known, which a client carries from one request to the next.
#[derive(Serialize, Deserialize)]
struct TestState {
    seed: u64,
    all: bool,
    reveal: Reveal,
    own_cases: u16,
    stage: Stage,
    /// Whether [`Engine::finish`] ended the test before it was done.
    was_cut_short: bool,
    /// Planned in this stage.
    batches: u8,
    /// The id of the next task.
    issued: u16,
    queue: Vec<QueuedInput>,
    runs: Vec<JudgedRun>,
    counterexample: Option<Counterexample>,
}

/// An input to run.
#[derive(Serialize, ToSchema)]
#[schema(as = Offer)]
pub struct OfferedInput {
    #[serde(serialize_with = "as_string")]
    #[schema(value_type = String)]
    pub id: u16,
    /// Clean text: single spaces, LF, a final newline.
    pub input: String,
    #[serde(skip)]
    pub origin: Origin,
    #[serde(skip)]
    pub size: Size,
}

fn as_string<S: serde::Serializer>(id: &u16, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(id)
}

impl Engine {
    /// `own` inputs run first. With `all`, they and the suite run whatever fails.
    pub fn start(puzzle: &'static Puzzle, seed: u64, own: &[Input], all: bool) -> Self {
        let (own_cases, queue, runs) = (own.len() as u16, Vec::new(), Vec::new());
        let state = TestState {
            seed,
            all,
            reveal: Reveal::All,
            own_cases,
            stage: Stage::Suite,
            was_cut_short: false,
            batches: 0,
            issued: 0,
            queue,
            runs,
            counterexample: None,
        };
        let mut engine = Self {
            puzzle,
            random_cases: RANDOM_CASES,
            state,
        };
        for (index, input) in (0..).zip(own) {
            engine.enqueue(Origin::Own(index), input.grid.size(), Some(input.to_text()));
        }
        for (index, case) in (0..).zip(puzzle.suite.iter()) {
            engine.enqueue(Origin::Suite(index), case.size(), None);
        }
        engine
    }

    /// Limits what the report gives away. The engine then skips the runs that it would not use.
    pub fn revealing(mut self, reveal: Reveal) -> Self {
        self.state.reveal = reveal;
        self
    }

    /// The verdict that the report would have now, if the program has already failed.
    pub fn verdict_so_far(&self) -> Option<Verdict> {
        let counterexample = self.state.counterexample.as_ref()?;
        Some(counterexample.outcome.verdict())
    }

    pub fn stage(&self) -> Stage {
        self.state.stage
    }

    /// What to run, in order. It is empty only when the test is over.
    pub fn next(&mut self, cancel: &Cancel) -> Result<Vec<OfferedInput>> {
        while self.state.queue.is_empty() && self.state.stage != Stage::Done {
            let planned = self.plan(cancel)?;
            self.state.batches += 1;
            for (origin, input) in planned {
                self.enqueue(origin, input.grid.size(), Some(input.to_text()));
            }
            self.drop_what_tells_nothing();
            if self.state.queue.is_empty() {
                self.end_stage();
            }
        }
        let offer = |task: &QueuedInput| {
            cancel.check()?;
            let input = task
                .text
                .clone()
                .map_or_else(|| self.input_of(task).map(|input| input.to_text()), Ok)?;
            Ok(OfferedInput {
                id: task.id,
                input,
                origin: task.origin,
                size: task.size,
            })
        };
        self.offered().iter().map(offer).collect()
    }

    /// Takes in one run. One that an earlier result has made needless is ignored.
    pub fn record(&mut self, id: u16, run_output: &RunOutput, cancel: &Cancel) -> Result<()> {
        let Some(place) = self.state.queue.iter().position(|task| task.id == id) else {
            return Ok(());
        };
        let task = self.state.queue.remove(place);
        let input = self.input_of(&task)?;
        let run = JudgedRun::judge(self.puzzle, &task, &input, run_output, cancel)?;
        Counterexample::consider(&mut self.state.counterexample, &run, &input, run_output);
        self.state.runs.push(run);
        self.drop_what_tells_nothing();
        Ok(())
    }

    /// Whether this run is the counterexample so far.
    pub fn shows(&self, id: u16) -> bool {
        self.state
            .counterexample
            .as_ref()
            .is_some_and(|counterexample| counterexample.id == id)
    }

    /// Leaves the rest of this stage out, for a driver that is short of time.
    pub fn end_stage(&mut self) {
        self.state.queue.clear();
        self.state.batches = 0;
        self.state.stage = match self.state.stage {
            Stage::Suite => Stage::Random,
            Stage::Random => Stage::Shrink,
            Stage::Shrink => Stage::Probe,
            Stage::Probe | Stage::Done => Stage::Done,
        };
    }

    /// Ends the test now, for a client that wants its report early.
    pub fn finish(&mut self) {
        self.state.was_cut_short |= self.state.stage != Stage::Done;
        while self.state.stage != Stage::Done {
            self.end_stage();
        }
    }

    fn plan(&self, cancel: &Cancel) -> Result<Vec<(Origin, Input)>> {
        let (batch, counterexample) = (
            usize::from(self.state.batches),
            self.state.counterexample.as_ref(),
        );
        match (self.state.stage, counterexample) {
            _ if self.knows_all_it_may_reveal() => Ok(Vec::new()),
            (Stage::Random, _)
                if batch * RANDOM_BATCH < self.random_cases && self.fault().is_none() =>
            {
                let origins = (batch * RANDOM_BATCH..)
                    .take(RANDOM_BATCH)
                    .map(|number| Origin::Random(number as u16));
                Ok(origins
                    .filter_map(|origin| {
                        Some((origin, origin.rebuild(self.puzzle, self.state.seed)?))
                    })
                    .collect())
            }
            (Stage::Shrink, Some(counterexample)) if counterexample.outcome.is_fault() => {
                self.plan_shrinking(counterexample, cancel)
            }
            (Stage::Probe, Some(counterexample)) => self.plan_probes(counterexample, cancel),
            _ => Ok(Vec::new()),
        }
    }

    /// Whether more runs could only tell what the report may not give away.
    fn knows_all_it_may_reveal(&self) -> bool {
        match self.state.reveal {
            Reveal::Verdict => self.state.counterexample.is_some(),
            Reveal::Input => self.state.stage == Stage::Probe,
            Reveal::All => false,
        }
    }

    fn enqueue(&mut self, origin: Origin, size: Size, text: Option<String>) {
        self.state.queue.push(QueuedInput {
            id: self.state.issued,
            origin,
            size,
            text,
        });
        self.state.issued += 1;
    }

    /// The head of the queue. The suite's small cases go by themselves, as most tests end there.
    fn offered(&self) -> &[QueuedInput] {
        let (queue, mut bytes) = (&self.state.queue, 0);
        let is_large_case = |task: &QueuedInput| {
            matches!(task.origin, Origin::Suite(_)) && task.cells() > MAX_SMALL_CASE_CELLS
        };
        let fits = |task: &&QueuedInput| {
            bytes += task
                .text
                .as_ref()
                .map_or(Input::max_text_bytes(task.cells()), |text| {
                    text.len() + task.size.rows
                });
            bytes <= OFFERED_BYTES && is_large_case(task) == is_large_case(&queue[0])
        };
        &queue[..queue
            .iter()
            .take_while(fits)
            .count()
            .max(1)
            .min(queue.len())]
    }

    /// The failure to be explained, if it is a wrong answer or a crash.
    fn fault(&self) -> Option<&Counterexample> {
        self.state
            .counterexample
            .as_ref()
            .filter(|counterexample| counterexample.outcome.is_fault())
    }

    fn drop_what_tells_nothing(&mut self) {
        if self.state.all && self.state.stage == Stage::Suite {
            return;
        }
        if self.knows_all_it_may_reveal() {
            self.state.queue.clear();
        }
        let mut max_cells = self.affordable_cells();
        if let (Some(fault), Stage::Suite) = (self.fault(), self.state.stage) {
            max_cells = max_cells.min(MAX_SMALL_CASE_CELLS.max(TELLING_FACTOR * fault.cells()));
        }
        self.state.queue.retain(|task| task.cells() <= max_cells);
    }

    /// A run that is stopped costs its whole limit. So after a few, inputs of that size are left out.
    fn affordable_cells(&self) -> usize {
        let runs = &self.state.runs;
        let ever_finished = runs.iter().any(|run| run.outcome.has_finished());
        // Probes are built not to hang, so they start afresh.
        let is_probing = self.state.stage == Stage::Probe;
        let counted = runs
            .iter()
            .filter(|run| !is_probing || matches!(run.origin, Origin::Probe(_)));
        let stopped = counted
            .filter(|run| run.outcome.was_stopped())
            .map(JudgedRun::cells);
        let (small, large): (Vec<usize>, Vec<usize>) =
            stopped.partition(|&cells| cells <= MAX_SMALL_CASE_CELLS);
        let spent = [
            (small, if ever_finished && !is_probing { 24 } else { 6 }),
            (large, 3),
        ];
        let too_many = spent
            .into_iter()
            .filter(|(sizes, allowed)| sizes.len() >= *allowed);
        too_many
            .flat_map(|(sizes, _)| sizes)
            .min()
            .map_or(usize::MAX, |cells| cells.saturating_sub(1))
    }

    fn input_of(&self, task: &QueuedInput) -> Result<Input> {
        match &task.text {
            Some(text) => state::read_input(self.puzzle, text),
            None => task
                .origin
                .rebuild(self.puzzle, self.state.seed)
                .ok_or_else(state::damaged),
        }
    }

    /// The runs that had an outcome, without second runs of one input.
    fn first_runs(&self) -> impl Iterator<Item = &JudgedRun> {
        let mut seen = HashSet::new();
        self.state
            .runs
            .iter()
            .filter(move |run| run.outcome != RunOutcome::Skipped && seen.insert(run.hash))
    }
}

/// The inputs that are derived for one batch: new, within the contest limits, and not too many cells.
struct DerivedInputs {
    puzzle: &'static Puzzle,
    tried: HashSet<u64>,
    cells: usize,
    inputs: Vec<(Origin, Input)>,
}

impl DerivedInputs {
    fn new(engine: &Engine) -> Self {
        let tried = engine.state.runs.iter().map(|run| run.hash).collect();
        Self {
            puzzle: engine.puzzle,
            tried,
            cells: 0,
            inputs: Vec::new(),
        }
    }

    fn has_room_for(&self, cells: usize) -> bool {
        self.cells + cells <= BATCH_CELLS
    }

    /// Returns whether it was taken.
    fn add(&mut self, origin: Origin, grid: Grid) -> bool {
        let (cells, input) = (grid.cells().len(), self.puzzle.format.input(grid));
        let is_wanted = self.has_room_for(cells)
            && self.puzzle.format.contest_breach(&input).is_none()
            && self.tried.insert(run::hash(&input.to_text()));
        if is_wanted {
            self.cells += cells;
            self.inputs.push((origin, input));
        }
        is_wanted
    }
}
