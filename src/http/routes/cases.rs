//! `GET /{puzzle}/cases` and the routes below it, which serve a puzzle's test suite.
//!
//! The list describes each case without its input, because the largest inputs are megabytes long.
//! `/cases/{id}` gives one case's input and its answer, and `/cases/{id}/input` gives the input alone,
//! for a client to cache. Nothing is stored: a case is built anew from its id and the seed.

use std::sync::LazyLock;

use axum::extract::State;
use axum::response::Response;
use serde::{Deserialize, Serialize};
use serde_json::json;
use utoipa::ToSchema;

use crate::error::{Code, Error, Result};
use crate::grid::Size;
use crate::http::job::{Job, Reply};
use crate::http::openapi::Operation;
use crate::i18n::{Lang, message};
use crate::input::Input;
use crate::json::schema::Fields;
use crate::judge::diagnosis::{MAX_SMALL_CASE_CELLS, caught_by, replay_cost};
use crate::judge::outputs::find_case;
use crate::puzzles::random::Seed;
use crate::puzzles::{Case, Puzzle};
use crate::work::{Cancel, Cost};

/// An upper bound on the JSON of one [`CaseSummary`].
const SUMMARY_BYTES: usize = 512;

pub async fn list(State(puzzle): State<&'static Puzzle>, mut job: Job) -> Result<Response> {
    let Seed { seed } = job.parameters.read(&LIST_QUERY)?;
    let lang = job.lang;
    job.wait_for_room(Suite::cost(puzzle)).await?;
    job.run_in_spawn_blocking(move |cancel| {
        Ok(Reply::json(&Suite::of(
            puzzle,
            puzzle.suite(),
            seed,
            lang,
            cancel,
        )?))
    })
    .await
}

pub async fn get_case(State(puzzle): State<&'static Puzzle>, mut job: Job) -> Result<Response> {
    let CaseParameters { id, seed } = job.parameters.read(&CASE_PARAMETERS)?;
    let case = find_case_in_path(puzzle, &id)?;
    job.wait_for_room(SolvedInput::cost(puzzle, case.size()))
        .await?;
    job.run_in_spawn_blocking(move |cancel| {
        Ok(Reply::json(&SolvedInput::of_case(
            puzzle, case, seed.seed, cancel,
        )?))
    })
    .await
}

pub async fn get_input(State(puzzle): State<&'static Puzzle>, mut job: Job) -> Result<Response> {
    let CaseParameters { id, seed } = job.parameters.read(&CASE_PARAMETERS)?;
    let case = find_case_in_path(puzzle, &id)?;
    job.wait_for_room(SolvedInput::cost(puzzle, case.size()))
        .await?;
    job.run_in_spawn_blocking(move |_cancel| {
        Ok(Reply::text(puzzle.build(case, seed.seed).to_text()).immutable())
    })
    .await
}

/// Looks up a case whose id is a part of the path, so that an unknown one is a 404.
fn find_case_in_path(puzzle: &'static Puzzle, id: &str) -> Result<&'static Case> {
    find_case(puzzle, id).map_err(|error| Error {
        code: Code::NotFound,
        ..add_advice_on_case_ids(error, puzzle)
    })
}

#[derive(Deserialize, ToSchema)]
struct CaseParameters {
    /// An id from the list of cases.
    id: String,
    #[serde(flatten)]
    seed: Seed,
}

static LIST_QUERY: LazyLock<Fields<Seed>> = LazyLock::new(Fields::derive);
static CASE_PARAMETERS: LazyLock<Fields<CaseParameters>> = LazyLock::new(Fields::derive);

/// A puzzle's test suite for one seed, without the inputs.
#[derive(Serialize, ToSchema)]
pub(super) struct Suite<'a> {
    seed: u64,
    /// The cases, smallest first.
    cases: Vec<CaseSummary<'a>>,
}

#[derive(Serialize, ToSchema)]
struct CaseSummary<'a> {
    id: &'a str,
    rows: usize,
    cols: usize,
    /// A sentence that says what the case tests.
    about: &'static str,
    /// The known mistakes that get this case wrong. It is empty for a case of over 225 cells.
    catches: Vec<&'static str>,
}

impl<'a> Suite<'a> {
    pub(super) fn of(
        puzzle: &Puzzle,
        cases: &'a [Case],
        seed: u64,
        lang: Lang,
        cancel: &Cancel,
    ) -> Result<Self> {
        let mut summaries = Vec::new();
        for case in cases {
            let catches = if case.cells() <= MAX_SMALL_CASE_CELLS {
                caught_by(puzzle, &puzzle.build(case, seed).grid, cancel)?
            } else {
                Vec::new()
            };
            summaries.push(CaseSummary {
                id: &case.id,
                rows: case.rows,
                cols: case.cols,
                about: case.about.get(lang),
                catches,
            });
        }
        Ok(Self {
            seed,
            cases: summaries,
        })
    }

    /// The cost of listing the whole suite, for which every known mistake plays every small case.
    pub(super) fn cost(puzzle: &Puzzle) -> Cost {
        let mut cost = Cost::default();
        for case in puzzle.suite().iter() {
            if case.cells() <= MAX_SMALL_CASE_CELLS {
                cost = cost
                    .then(puzzle.drawing_cost(case.size()))
                    .then(replay_cost(puzzle, case.size()));
            }
        }
        cost + Cost::of_reply(SUMMARY_BYTES * puzzle.suite().len())
    }
}

/// An input and its answer.
#[derive(Serialize, ToSchema)]
pub struct SolvedInput {
    /// The id of the case. A generated input has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    id: Option<String>,
    /// The input in clean text: single spaces, LF, and a final newline.
    input: String,
    expected: u64,
}

impl SolvedInput {
    pub fn new(puzzle: &Puzzle, input: &Input, cancel: &Cancel) -> Result<Self> {
        Ok(Self {
            id: None,
            expected: puzzle.score(&input.grid, cancel)?,
            input: input.to_text(),
        })
    }

    pub(super) fn of_case(
        puzzle: &Puzzle,
        case: &Case,
        seed: u64,
        cancel: &Cancel,
    ) -> Result<Self> {
        Ok(Self {
            id: Some(case.id.clone()),
            ..Self::new(puzzle, &puzzle.build(case, seed), cancel)?
        })
    }

    /// The cost of building an input of this size, solving it, and sending it.
    pub fn cost(puzzle: &Puzzle, size: Size) -> Cost {
        let grid = Cost::memory(size.cells());
        let reply = Cost::of_reply(Input::max_text_bytes(size.cells()));
        puzzle.drawing_cost(size).then(grid + reply)
    }
}

/// If the error is about an unknown case id, this adds where the ids are listed.
pub fn add_advice_on_case_ids(error: Error, puzzle: &Puzzle) -> Error {
    if error.code != Code::UnknownCase {
        return error;
    }
    let id = puzzle.id;
    error.advising(message!(
        "GET /{id}/cases lists them",
        "목록은 GET /{id}/cases에 있습니다"
    ))
}

/// The list's entry in the OpenAPI document.
pub fn list_operation(puzzle: &Puzzle) -> Result<Operation> {
    let example = Suite::of(
        puzzle,
        &puzzle.suite()[..2],
        0,
        Lang::En,
        &Cancel::default(),
    )?;
    Ok(Operation::get(puzzle, "/cases", "list_cases")
        .summary("List the test suite")
        .description(
            "Every case is within the contest limits. For every seed, the suite catches every \
             known mistake.",
        )
        .parameters::<Seed>()
        .returns("The cases, without their inputs.", &example))
}

/// The single case's entry in the OpenAPI document.
pub fn get_case_operation(puzzle: &Puzzle) -> Result<Operation> {
    let first = &puzzle.suite()[0];
    let example = SolvedInput::of_case(puzzle, first, 0, &Cancel::default())?;
    Ok(Operation::get(puzzle, "/cases/{id}", "get_case")
        .summary("Get one case")
        .description("An id and a seed give the same bytes in every release.")
        .parameters::<CaseParameters>()
        .extend_parameter("id", json!({"examples": [first.id]}))
        .errors(&[404, 422])
        .returns("The input and its answer.", &example))
}

/// The entry of a case's bare input in the OpenAPI document.
pub fn get_input_operation(puzzle: &Puzzle) -> Operation {
    let first = &puzzle.suite()[0];
    let example = puzzle.build(first, 0).to_text();
    let content = json!({"text/plain": {"schema": {"type": "string"}, "example": example}});
    Operation::get(puzzle, "/cases/{id}/input", "get_case_input")
        .summary("Get one case's input as text")
        .description("The text never changes, so the reply may be cached for good.")
        .parameters::<CaseParameters>()
        .extend_parameter("id", json!({"examples": [first.id]}))
        .errors(&[404, 422])
        .returns_content("The input.", content)
}
