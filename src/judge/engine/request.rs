//! One request of `POST /{puzzle}/test`: the start of a test, or the runs that carry it on.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::state::PackedState;
use super::{
    BATCH_CELLS, Engine, ExitKind, MAX_CELLS, MAX_OWN_CASES, OFFERED_BYTES, OfferedInput, Report,
    Reveal, RunOutput, Stage,
};
use crate::error::{Code, Error, Result, quote};
use crate::grid::Size;
use crate::i18n::{Lang, message};
use crate::input::json::{ARRAY, Json, Object};
use crate::input::{INPUT_FIELDS, Input, decode_body, read_input};
use crate::json::schema::{Fields, one_of};
use crate::judge::outputs::read_output;
use crate::judge::verdict::Verdict;
use crate::puzzles::Puzzle;
use crate::puzzles::random::Seed;
use crate::work::{Cancel, Cost, MIB};

/// The client's own cases travel in the state, which must leave room in a reply.
const MAX_OWN_BYTES: usize = 4 * MIB;
/// More than are ever offered at once.
const MAX_RUNS: usize = 2 * MAX_OWN_CASES;

static OPTIONS: LazyLock<Fields<TestOptions>> = LazyLock::new(Fields::derive);

#[derive(Deserialize, ToSchema)]
pub struct TestOptions {
    #[serde(flatten)]
    seed: Seed,
    /// First request: run the whole suite even after a failure, so that it can be marked.
    all: Option<bool>,
    /// First request: how much the report may give away. The default is `all`.
    #[schema(inline)]
    reveal: Option<Reveal>,
    /// Report now, with the best that is known.
    finish: Option<bool>,
}

pub struct TestRequest {
    options: TestOptions,
    own: Vec<Input>,
    state: Option<PackedState>,
    runs: Vec<(String, RunOutput)>,
}

#[derive(Serialize, ToSchema)]
pub struct TestReply {
    /// Opaque. Send it back as it came.
    pub state: String,
    pub stage: Stage,
    /// Null until the program has failed, and then the verdict so far. It can still change to
    /// another failure, but never to `AC`.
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
        let top = Json::parse(&body)?.object(OPTIONS.names().chain(["cases", "state", "runs"]))?;
        for only_at_the_start in ["seed", "cases", "all", "reveal"] {
            top.one_of(&["state", only_at_the_start])?;
        }
        let read_state =
            |state: Json| PackedState::read(&state.string()?).map_err(|error| error.at(""));
        let state = if top.has("runs") {
            Some(top.require("state", read_state)?)
        } else {
            top.get("state", read_state)?
        };

        let mut bytes = 0;
        let own = list(&top, "cases", MAX_OWN_CASES, |case| {
            let input = read_input(&case.object(INPUT_FIELDS)?, &puzzle.format)?.0;
            let cells = input.grid.cells().len();
            bytes += Input::max_text_bytes(cells)
                .min(3 * cells + 16)
                .min(2 * MIB);
            if cells > MAX_CELLS || bytes > MAX_OWN_BYTES {
                let detail = message!(
                    "a case has at most 1,000,000 cells, and all of them together about 1,390,000; judge larger ones with /judge",
                    "케이스 하나는 1,000,000칸까지, 전체는 약 1,390,000칸까지입니다. 더 큰 입력은 /judge로 채점하세요"
                );
                return Err(Error::new(Code::OutsideServiceLimits, detail).at(""));
            }
            Ok(input)
        })?;
        Ok(Self {
            options: top.read(&OPTIONS)?,
            own,
            state,
            runs: list(&top, "runs", MAX_RUNS, read_run)?,
        })
    }

    /// The state is still packed, so this is for whatever stage it may be in.
    pub fn cost(&self, puzzle: &Puzzle) -> Cost {
        let (side, own) = (
            *puzzle.format.contest.side.end(),
            self.own.iter().map(|input| input.grid.cells().len()),
        );
        let state = self
            .state
            .as_ref()
            .map_or(4 * own.sum::<usize>(), |state| state.json_length);
        let derived = 4 * BATCH_CELLS.min(32 * side * side);
        let offered = OFFERED_BYTES.min(state + 128 * Input::max_text_bytes(side * side));
        let largest = puzzle.costs(Size::square(side)).literal.memory + 16 * side * side;
        let planning = if self.state.is_some() {
            Cost::new(largest + derived, 50_000_000)
        } else {
            Cost::default()
        };
        Cost::new(MIB + 8 * state, 100 * state) + planning + Cost::new(3 * offered, 0)
    }

    pub fn answer(self, puzzle: &'static Puzzle, lang: Lang, cancel: &Cancel) -> Result<TestReply> {
        let TestOptions {
            seed,
            all,
            reveal,
            finish,
        } = self.options;
        let mut engine = match &self.state {
            Some(state) => Engine::unpack(puzzle, state)?,
            None => Engine::start(puzzle, seed.seed, &self.own, all == Some(true))
                .revealing(reveal.unwrap_or_default()),
        };
        let offered: Vec<u16> = engine.offered().iter().map(|task| task.id).collect();
        let mut answers: Vec<Option<&RunOutput>> = vec![None; offered.len()];
        for (index, (id, run_output)) in self.runs.iter().enumerate() {
            let place = offered
                .iter()
                .position(|offered| offered.to_string() == *id);
            if place.is_none_or(|place| answers[place].replace(run_output).is_some()) {
                let id = quote(id);
                let detail = message!(
                    "the id {id} appears twice, or is not in the reply that gave this state",
                    "{id} id가 두 번 나오거나, 이 state를 준 응답에 없습니다"
                );
                return Err(Error::new(Code::UnknownCase, detail).at(format!("/runs/{index}/id")));
            }
        }
        for (id, run_output) in offered.into_iter().zip(answers) {
            run_output.map_or(Ok(()), |run_output| engine.record(id, run_output, cancel))?;
        }
        if finish == Some(true) {
            engine.finish();
        }
        let next = engine.next(cancel)?;
        let report = (engine.stage() == Stage::Done)
            .then(|| engine.report(lang, cancel))
            .transpose()?;
        Ok(TestReply {
            state: engine.pack()?,
            stage: engine.stage(),
            verdict: engine.verdict_so_far(),
            next,
            report,
        })
    }
}

fn list<T>(
    top: &Object,
    name: &str,
    most: usize,
    mut read: impl FnMut(Json) -> Result<T>,
) -> Result<Vec<T>> {
    let mut items = Vec::new();
    top.get(name, |array| {
        array.each(ARRAY, |index, item| {
            if index == most {
                return Err(Error::new(
                    Code::InvalidField,
                    message!(
                        "send at most {most} {name}",
                        "{name} 항목은 {most}개까지 보낼 수 있습니다"
                    ),
                )
                .at(""));
            }
            read(item).map(|item| items.push(item))
        })
    })?;
    Ok(items)
}

fn read_run(run: Json) -> Result<(String, RunOutput)> {
    let run = run.object(["id", "output", "verdict"])?;
    let exit = run.get("verdict", |verdict| match verdict.string()?.as_str() {
        "TLE" => Ok(ExitKind::TimedOut),
        "RTE" => Ok(ExitKind::Crashed),
        "MLE" => Ok(ExitKind::OutOfMemory),
        "SKIP" => Ok(ExitKind::Skipped),
        _ => Err(verdict.mismatch(one_of(&["TLE", "RTE", "MLE", "SKIP"]))),
    })?;
    let output = run.get("output", read_output)?.unwrap_or_default();
    Ok((
        run.require("id", Json::string)?,
        RunOutput {
            exit: exit.unwrap_or(ExitKind::Normal),
            output,
        },
    ))
}
