//! One request of `POST /{puzzle}/test`: the start of a test, or the runs that carry it on.
//!
//! The route calls three methods in turn. [`TestRequest::read`] checks the body,
//! [`TestRequest::cost`] says how much room the work needs, and [`TestRequest::answer`] unpacks the
//! engine, records the runs, and packs the engine again.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::packing::{self, PackedState};
use super::queue::{self, MAX_OFFERED_BYTES};
use super::search::MAX_BATCH_CELLS;
use super::{
    Engine, Finding, LocalKnowledge, MAX_CELLS, MAX_OWN_CASES, OfferedInput, Report, Reveal,
    RunEnding, RunOutput, RunnerProfile, Stage, TestSettings,
};
use crate::error::{Code, Error, Result, quote};
use crate::grid::Size;
use crate::i18n::{Lang, message};
use crate::input::json::{ARRAY, Json, Object};
use crate::input::{INPUT_FIELDS, Input, decode_body, read_input};
use crate::json::schema::{Fields, one_of};
use crate::judge::outputs::read_output;
use crate::judge::verdict::Verdict;
use crate::puzzles::random::Seed;
use crate::puzzles::{Language, Puzzle};
use crate::work::{Cancel, Cost, MIB};

/// The most bytes of the client's own cases. They travel in the state, which must leave room in a
/// reply.
const MAX_OWN_BYTES: usize = 4 * MIB;
/// The most runs in one request. Fewer inputs than this are offered at once.
const MAX_RUNS: usize = 2 * MAX_OWN_CASES;
/// The most findings of one run.
pub const MAX_FINDINGS: usize = 10;
/// The characters that are kept of the name of the program's file.
const FILE_NAME_KEPT: usize = 255;

/// The fields that only the first request of a test may have.
const FIRST_REQUEST_FIELDS: [&str; 9] = [
    "seed",
    "language",
    "memory_limit_mib",
    "cases",
    "all",
    "reveal",
    "time_limit_seconds",
    "input_urls",
    "runner",
];
/// The values of a run's `verdict`, and the ending that each stands for.
pub const RUN_VERDICTS: &[(&str, RunEnding)] = &[
    ("TLE", RunEnding::TimedOut),
    ("RTE", RunEnding::Crashed),
    ("MLE", RunEnding::OutOfMemory),
    ("SKIP", RunEnding::NotRun),
    ("CE", RunEnding::CompileError),
];
/// The values of a run's `ending`, which are the endings that have no verdict of their own.
pub const ENDINGS: &[(&str, RunEnding)] = &[
    ("wall-timeout", RunEnding::WallTimeout),
    ("stalled", RunEnding::Stalled),
    ("flooded", RunEnding::Flooded),
    ("stack-overflow", RunEnding::StackOverflow),
];

static OPTIONS: LazyLock<Fields<TestOptions>> = LazyLock::new(Fields::derive);
static RUNNER_FIELDS: LazyLock<Fields<RunnerProfile>> = LazyLock::new(Fields::derive);
static RUN_FIELDS: LazyLock<Fields<RunOutput>> = LazyLock::new(Fields::derive);
static FINDING_FIELDS: LazyLock<Fields<Finding>> = LazyLock::new(Fields::derive);

/// The simple fields of a request.
#[derive(Deserialize, ToSchema)]
pub struct TestOptions {
    #[serde(flatten)]
    seed: Seed,
    /// In the first request: run the whole suite even after a failure, so that it can be marked.
    all: Option<bool>,
    /// In the first request: how much the report may give away. The default is `all`.
    #[schema(inline)]
    reveal: Option<Reveal>,
    /// In the first request: the program's language, which chooses the limits. Without it, the most
    /// generous ones apply.
    #[schema(inline)]
    language: Option<Language>,
    /// In the first request: the time for one run, in place of the language's.
    #[schema(minimum = 0.01, maximum = 3600)]
    time_limit_seconds: Option<f64>,
    /// In the first request: the memory for one run, in place of the language's.
    #[schema(minimum = 1, maximum = 1_000_000)]
    memory_limit_mib: Option<u64>,
    /// In the first request: offer the suite's large inputs as URLs that you can cache.
    input_urls: Option<bool>,
    /// End the test now, and report what is known.
    finish: Option<bool>,
}

/// A request whose body has been read and checked.
pub struct TestRequest {
    start: Start,
    runs: Vec<SentRun>,
    finishes: bool,
}

/// Where the test stands before the request's runs are recorded.
enum Start {
    New {
        settings: TestSettings,
        own_cases: Vec<Input>,
    },
    Continued(PackedState),
}

/// One element of `runs`.
struct SentRun {
    id: String,
    observed: RunOutput,
}

/// The inputs to run next, or the report.
#[derive(Serialize, ToSchema)]
pub struct TestReply {
    /// All that is known of the test. Send it back as it came.
    pub state: String,
    pub stage: Stage,
    /// Null until it is certain that the program fails, and then the verdict so far. It can still
    /// change to another failure, but never to `AC`.
    #[schema(required)]
    pub verdict: Option<Verdict>,
    /// The inputs to run. Those that get no answer are offered again.
    pub next: Vec<OfferedInput>,
    /// Null until the stage is `done`.
    #[schema(required)]
    pub report: Option<Report>,
}

impl TestRequest {
    pub fn read(body: &[u8], puzzle: &Puzzle) -> Result<Self> {
        let body = decode_body(body)?;
        let known_fields = OPTIONS.names().chain(["runner", "cases", "state", "runs"]);
        let request = Json::parse(&body)?.object(known_fields)?;
        for field in FIRST_REQUEST_FIELDS {
            request.one_of(&["state", field])?;
        }

        let options = request.read(&OPTIONS)?;
        let start = if request.has("state") || request.has("runs") {
            let read_state =
                |state: Json| PackedState::read(&state.string()?).map_err(|error| error.at(""));
            Start::Continued(request.require("state", read_state)?)
        } else {
            Start::New {
                settings: read_settings(&request, &options)?,
                own_cases: read_own_cases(&request, puzzle)?,
            }
        };
        Ok(Self {
            start,
            runs: read_list(&request, "runs", MAX_RUNS, read_run)?,
            finishes: options.finish == Some(true),
        })
    }

    /// The most that [`Self::answer`] can cost. The state is still packed, so this holds for any
    /// stage. The tests in `http/tests/estimates.rs` check the memory.
    pub fn cost(&self, puzzle: &Puzzle) -> Cost {
        /// The most bytes that one cell takes in the text of an input.
        const TEXT_BYTES_PER_CELL: usize = 4;
        /// A state is held as JSON, as a struct, and packed again, in buffers that grow by doubling.
        const MEMORY_PER_STATE_BYTE: usize = 8;
        const NANOS_PER_STATE_BYTE: usize = 100;
        /// An offered input is held as its text, and in a reply's buffer that grows by doubling.
        const MEMORY_PER_OFFERED_BYTE: usize = 3;
        /// No batch has more inputs of the largest size than this.
        const MAX_LARGE_OFFERS: usize = 128;
        /// No batch derives more inputs from a failure than this.
        const MAX_DERIVED_INPUTS: usize = 32;
        /// The room for the copies of one grid that shrinking and probing work on.
        const WORKING_BYTES_PER_CELL: usize = 16;
        const PLANNING_NANOS: usize = 50_000_000;

        let largest = Size::square(*puzzle.format.contest.side.end());
        let (state_bytes, planning) = match &self.start {
            Start::New { own_cases, .. } => {
                let cells: usize = own_cases.iter().map(|case| case.grid.cells().len()).sum();
                (TEXT_BYTES_PER_CELL * cells, Cost::default())
            }
            Start::Continued(state) => {
                let derived_cells = MAX_BATCH_CELLS.min(MAX_DERIVED_INPUTS * largest.cells());
                let memory = puzzle.costs(largest).literal.memory
                    + WORKING_BYTES_PER_CELL * largest.cells()
                    + TEXT_BYTES_PER_CELL * derived_cells;
                (state.json_bytes, Cost::new(memory, PLANNING_NANOS))
            }
        };
        let carrying = Cost::new(
            MIB + MEMORY_PER_STATE_BYTE * state_bytes,
            NANOS_PER_STATE_BYTE * state_bytes,
        );
        let largest_offers = MAX_LARGE_OFFERS * Input::max_text_bytes(largest.cells());
        let offered_bytes = MAX_OFFERED_BYTES.min(state_bytes + largest_offers);
        carrying + planning + Cost::memory(MEMORY_PER_OFFERED_BYTE * offered_bytes)
    }

    pub fn answer(self, puzzle: &'static Puzzle, lang: Lang, cancel: &Cancel) -> Result<TestReply> {
        let mut engine = match self.start {
            Start::New {
                settings,
                own_cases,
            } => Engine::start(puzzle, settings, &own_cases),
            Start::Continued(state) => state.unpack(puzzle)?,
        };
        record_in_order(&mut engine, &self.runs, cancel)?;
        if self.finishes {
            engine.finish();
        }
        let next = engine.next(cancel)?;
        let report = (engine.stage() == Stage::Done)
            .then(|| engine.report(&LocalKnowledge::default(), lang, cancel))
            .transpose()?;
        Ok(TestReply {
            state: packing::pack(&engine)?,
            stage: engine.stage(),
            verdict: engine.verdict_so_far(),
            next,
            report,
        })
    }
}

/// Records the runs in the order in which their inputs were offered, so that the order in which
/// they were sent does not change the report.
fn record_in_order(engine: &mut Engine, runs: &[SentRun], cancel: &Cancel) -> Result<()> {
    let offered_ids: Vec<u16> = queue::head(engine).iter().map(|queued| queued.id).collect();
    let mut answers: Vec<Option<&RunOutput>> = vec![None; offered_ids.len()];
    for (index, run) in runs.iter().enumerate() {
        match offered_ids.iter().position(|id| id.to_string() == run.id) {
            Some(place) if answers[place].is_none() => answers[place] = Some(&run.observed),
            _ => return Err(unknown_id(&run.id).at(format!("/runs/{index}/id"))),
        }
    }
    for (id, answer) in std::iter::zip(offered_ids, answers) {
        if let Some(observed) = answer {
            engine.record(id, observed, cancel)?;
        }
    }
    Ok(())
}

fn read_settings(request: &Object, options: &TestOptions) -> Result<TestSettings> {
    let read_runner = |runner: Json| runner.object(RUNNER_FIELDS.names())?.read(&RUNNER_FIELDS);
    let mut runner = request.get("runner", read_runner)?.unwrap_or_default();
    runner.file = runner.file.map(|file| format!("{file:.FILE_NAME_KEPT$}"));
    Ok(TestSettings {
        seed: options.seed.seed,
        all: options.all == Some(true),
        reveal: options.reveal.unwrap_or_default(),
        language: options.language,
        time_limit_seconds: options.time_limit_seconds,
        memory_limit_mib: options.memory_limit_mib,
        input_urls: options.input_urls == Some(true),
        extra_random_cases: false,
        parts_of_cases: None,
        runner,
    })
}

fn read_own_cases(request: &Object, puzzle: &Puzzle) -> Result<Vec<Input>> {
    /// In the usual case, a cell takes up to two characters and a space.
    const BYTES_PER_CELL: usize = 3;
    const HEADER_BYTES: usize = 16;
    /// The largest inputs are those of 16932, whose cells take only one character and a space.
    const MAX_CASE_BYTES: usize = 2 * MIB;

    let mut bytes = 0;
    read_list(request, "cases", MAX_OWN_CASES, |case| {
        let (input, _warnings) = read_input(&case.object(INPUT_FIELDS)?, &puzzle.format)?;
        let cells = input.grid.cells().len();
        bytes += MAX_CASE_BYTES.min(BYTES_PER_CELL * cells + HEADER_BYTES);
        if cells > MAX_CELLS || bytes > MAX_OWN_BYTES {
            return Err(own_cases_too_large());
        }
        Ok(input)
    })
}

fn read_run(run: Json) -> Result<SentRun> {
    let by_hand = ["id", "output", "verdict", "ending", "findings"];
    let run = run.object(by_hand.into_iter().chain(RUN_FIELDS.names()))?;
    run.one_of(&["verdict", "ending"])?;
    let of_verdict = run.get("verdict", |verdict| read_ending(verdict, RUN_VERDICTS))?;
    let of_ending = run.get("ending", |ending| read_ending(ending, ENDINGS))?;
    let observed = RunOutput {
        ending: of_verdict.or(of_ending).unwrap_or_default(),
        output: run.get("output", read_output)?.unwrap_or_default(),
        findings: read_list(&run, "findings", MAX_FINDINGS, read_finding)?,
        ..run.read(&RUN_FIELDS)?
    };
    let id = run.require("id", Json::string)?;
    Ok(SentRun { id, observed })
}

fn read_ending(value: Json, choices: &[(&str, RunEnding)]) -> Result<RunEnding> {
    let sent = value.string()?;
    match choices.iter().find(|(name, _)| *name == sent) {
        Some(&(_, ending)) => Ok(ending),
        None => {
            let names: Vec<&str> = choices.iter().map(|&(name, _)| name).collect();
            Err(value.mismatch(one_of(&names)))
        }
    }
}

fn read_finding(finding: Json) -> Result<Finding> {
    let finding = finding.object(FINDING_FIELDS.names())?;
    finding.require("kind", |_| Ok(()))?;
    finding.read(&FINDING_FIELDS)
}

/// Reads the array in a field, with `read` for each element. An absent field is an empty list.
fn read_list<T>(
    object: &Object,
    field: &str,
    max_length: usize,
    mut read: impl FnMut(Json) -> Result<T>,
) -> Result<Vec<T>> {
    let mut items = Vec::new();
    object.get(field, |array| {
        array.each(ARRAY, |index, item| {
            if index == max_length {
                return Err(list_too_long(field, max_length));
            }
            items.push(read(item)?);
            Ok(())
        })
    })?;
    Ok(items)
}

// The errors. The empty pointer, `""`, means the value that is being read.

fn list_too_long(field: &str, max_length: usize) -> Error {
    let detail = message!(
        "send at most {max_length} {field}",
        "{field} 항목은 {max_length}개까지 보낼 수 있습니다"
    );
    Error::new(Code::InvalidField, detail).at("")
}

fn own_cases_too_large() -> Error {
    let detail = message!(
        "a case has at most 1,000,000 cells, and all of them together about 1,390,000; \
         judge larger ones with /judge",
        "케이스 하나는 1,000,000칸까지, 전체는 약 1,390,000칸까지입니다. \
         더 큰 입력은 /judge로 채점하세요"
    );
    Error::new(Code::OutsideServiceLimits, detail).at("")
}

fn unknown_id(id: &str) -> Error {
    let id = quote(id);
    let detail = message!(
        "the id {id} appears twice, or is not in the reply that gave this state",
        "{id} id가 두 번 나오거나, 이 state를 준 응답에 없습니다"
    );
    Error::new(Code::UnknownCase, detail)
}
