//! Inputs with their answers: the suite, its export, and the generator.

use axum::http::{HeaderValue, header};
use axum::response::Response;
use serde::{Deserialize, Serialize};
use serde_json::json;
use utoipa::ToSchema;

use crate::error::{Code, Error, Result};
use crate::grid::Size;
use crate::http::job::{Job, Plan};
use crate::http::parameters::bad_value;
use crate::http::reply::Reply;
use crate::http::spec::Operation;
use crate::i18n::{Lang, message};
use crate::input::Input;
use crate::json::schema::one_of;
use crate::judge::diagnosis::{SMALL_CASE, caught_by, replay_cost};
use crate::judge::export::{self, ExportFormat};
use crate::judge::outputs::find_case;
use crate::puzzles::random::Seed;
use crate::puzzles::{Case, Puzzle};
use crate::work::{Cancel, Cost};

#[derive(Deserialize, ToSchema)]
pub struct CaseParameters {
    /// An id from the list of cases.
    id: String,
    #[serde(flatten)]
    seed: Seed,
}

#[derive(Deserialize, ToSchema)]
pub struct GenerateQuery {
    /// The puzzle's description says what each is.
    #[schema(default = "random")]
    pattern: Option<String>,
    #[serde(flatten)]
    seed: Seed,
    /// By default as many as the columns, or 9.
    rows: Option<usize>,
    /// By default as many as the rows.
    cols: Option<usize>,
}

#[derive(Deserialize, ToSchema)]
pub struct ExportQuery {
    /// `flat` for QDUOJ and DMOJ, `oj` for online-judge-tools, and the others for the judge of that name.
    #[serde(default)]
    #[schema(inline, default = "flat")]
    format: ExportFormat,
    #[serde(flatten)]
    seed: Seed,
}

#[derive(Serialize, ToSchema)]
struct Suite<'a> {
    seed: u64,
    /// Smallest first.
    cases: Vec<CaseSummary<'a>>,
}

#[derive(Serialize, ToSchema)]
struct CaseSummary<'a> {
    id: &'a str,
    rows: usize,
    cols: usize,
    /// What the case probes.
    about: &'static str,
    /// The mistakes that get this case wrong. Worked out up to 225 cells, and empty above that.
    catches: Vec<&'static str>,
}

#[derive(Serialize, ToSchema)]
struct SolvedInput {
    /// For a suite case only.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    id: Option<String>,
    /// Clean text: single spaces, LF, a final newline.
    input: String,
    expected: u64,
}

impl<'a> Suite<'a> {
    fn of(
        puzzle: &Puzzle,
        cases: &'a [Case],
        seed: u64,
        lang: Lang,
        cancel: &Cancel,
    ) -> Result<Self> {
        let summary = |case: &'a Case| {
            let catches = if case.cells() <= SMALL_CASE {
                caught_by(puzzle, &puzzle.build(case, seed).grid, cancel)?
            } else {
                Vec::new()
            };
            Ok(CaseSummary {
                rows: case.rows,
                cols: case.cols,
                about: case.about.get(lang),
                id: &case.id,
                catches,
            })
        };
        Ok(Self {
            seed,
            cases: cases.iter().map(summary).collect::<Result<_>>()?,
        })
    }
}

impl SolvedInput {
    fn new(puzzle: &Puzzle, id: Option<&str>, input: &Input, cancel: &Cancel) -> Result<Self> {
        Ok(Self {
            id: id.map(String::from),
            expected: puzzle.score(&input.grid, cancel)?,
            input: input.to_text(),
        })
    }

    fn cost(puzzle: &Puzzle, size: Size) -> Cost {
        let cells = size.cells();
        puzzle
            .drawing_cost(size)
            .then(Cost::new(cells, 0) + Cost::of_reply(Input::text_bytes(cells)))
    }
}

pub async fn list(puzzle: &'static Puzzle, Seed { seed }: Seed, job: Job) -> Result<Response> {
    let lang = job.lang;
    job.spawn_blocking(move |_| {
        let small = puzzle
            .suite
            .iter()
            .filter(|case| case.cells() <= SMALL_CASE)
            .map(Case::size);
        let replays = small.map(|size| puzzle.drawing_cost(size).then(replay_cost(puzzle, size)));
        let cost =
            replays.fold(Cost::default(), Cost::then) + Cost::of_reply(512 * puzzle.suite.len());
        Ok(Plan::new(cost, move |cancel| {
            Ok(Reply::json(&Suite::of(
                puzzle,
                &puzzle.suite,
                seed,
                lang,
                cancel,
            )?))
        }))
    })
    .await
}

pub fn list_doc(puzzle: &Puzzle) -> Result<Operation> {
    let example = Suite::of(puzzle, &puzzle.suite[..2], 0, Lang::En, &Cancel::default())?;
    let description = "Every case is within the contest limits. For every seed, the suite catches every listed mistake.";
    Ok(
        Operation::of(puzzle, "list_cases", "List the test suite", description)
            .returns("The cases, without their inputs.", &example),
    )
}

pub async fn one(puzzle: &'static Puzzle, wanted: CaseParameters, job: Job) -> Result<Response> {
    job.spawn_blocking(move |_| {
        let case = find_case(puzzle, &wanted.id).map_err(|error| Error {
            code: Code::NotFound,
            ..point_to_list(puzzle, error)
        })?;
        Ok(Plan::new(
            SolvedInput::cost(puzzle, case.size()),
            move |cancel| {
                let input = puzzle.build(case, wanted.seed.seed);
                Ok(Reply::json(&SolvedInput::new(
                    puzzle,
                    Some(&case.id),
                    &input,
                    cancel,
                )?))
            },
        ))
    })
    .await
}

pub fn point_to_list(Puzzle { id, .. }: &Puzzle, error: Error) -> Error {
    match error.code {
        Code::UnknownCase => error.advising(message!(
            "GET /{id}/cases lists them",
            "목록은 GET /{id}/cases에 있습니다"
        )),
        _ => error,
    }
}

pub fn one_doc(puzzle: &Puzzle) -> Result<Operation> {
    let first = &puzzle.suite[0];
    let example = SolvedInput::new(
        puzzle,
        Some(&first.id),
        &puzzle.build(first, 0),
        &Cancel::default(),
    )?;
    Ok(Operation::of(
        puzzle,
        "get_case",
        "Get one case",
        "An id and a seed give the same bytes in every release.",
    )
    .narrow("id", json!({"examples": [first.id]}))
    .errors(&[404, 422])
    .returns("The input and its answer.", &example))
}

pub async fn generate(puzzle: &'static Puzzle, query: GenerateQuery, job: Job) -> Result<Response> {
    job.spawn_blocking(move |_| {
        let id = query.pattern.as_deref().unwrap_or("random");
        let unknown = || bad_value("pattern", id, &one_of(&puzzle.pattern_ids()));
        let (pattern, size) = (
            puzzle.pattern(id).ok_or_else(unknown)?,
            puzzle.size(query.rows, query.cols)?,
        );
        Ok(Plan::new(SolvedInput::cost(puzzle, size), move |cancel| {
            let input = puzzle.generate(pattern, query.seed.seed, size);
            Ok(Reply::json(&SolvedInput::new(
                puzzle, None, &input, cancel,
            )?))
        }))
    })
    .await
}

pub fn generate_doc(puzzle: &Puzzle) -> Result<Operation> {
    let input = puzzle.generate(&puzzle.patterns[0], 0, Size::square(3));
    let side = json!({"minimum": 1, "maximum": puzzle.format.service.side.end()});
    let description = "A pattern, a size and a seed give the same bytes in every release.";
    Ok(
        Operation::of(puzzle, "generate", "Generate an input", description)
            .narrow("pattern", json!({"enum": puzzle.pattern_ids()}))
            .narrow("rows", side.clone())
            .narrow("cols", side)
            .errors(&[422])
            .returns(
                "The input and its answer.",
                &SolvedInput::new(puzzle, None, &input, &Cancel::default())?,
            ),
    )
}

pub async fn export(
    puzzle: &'static Puzzle,
    ExportQuery { format, seed }: ExportQuery,
    job: Job,
) -> Result<Response> {
    job.spawn_blocking(move |_| {
        Ok(Plan::new(export::cost(puzzle), move |cancel| {
            let name = format!(
                "attachment; filename=\"gridjudge-{}-{format:?}.zip\"",
                puzzle.id
            )
            .to_lowercase();
            Ok(Reply {
                body: export::export(puzzle, format, seed.seed, cancel)?,
                content_type: "application/zip",
                headers: vec![(
                    header::CONTENT_DISPOSITION,
                    HeaderValue::try_from(name).map_err(Error::internal)?,
                )],
            })
        }))
    })
    .await
}

pub fn export_doc(puzzle: &Puzzle) -> Operation {
    Operation::of(
        puzzle,
        "export",
        "Export the suite for another judge",
        "One seed gives one byte sequence.",
    )
    .errors(&[422])
    .returns_content(
        "A zip archive.",
        "application/zip",
        json!({"schema": {"type": "string", "format": "binary"}}),
    )
}
