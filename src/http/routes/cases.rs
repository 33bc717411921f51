//! Inputs with their answers: the suite, its export, and the generator.

use axum::http::{HeaderValue, Method, header};
use clap::ValueEnum;
use serde::Serialize;
use serde_json::json;
use utoipa::ToSchema;

use super::{Route, operation};
use crate::cancel::Cancel;
use crate::error::{Code, Error, Result};
use crate::http::call::Call;
use crate::http::spec::schema;
use crate::http::work::{Job, Reply};
use crate::input::Input;
use crate::judge::batch::find_case;
use crate::judge::diagnosis::{SMALL_CASE, caught_by};
use crate::judge::export::{self, ExportFormat};
use crate::lang::Lang;
use crate::puzzles::{Case, Puzzle};
use crate::units::MIB;

const EXPORT_FORMATS: [&str; 3] = ["flat", "oj", "kattis"];

#[derive(Serialize, ToSchema)]
struct Suite {
    seed: u64,
    /// Smallest first.
    cases: Vec<CaseSummary>,
}

#[derive(Serialize, ToSchema)]
struct CaseSummary {
    id: String,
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

impl Suite {
    fn of(puzzle: &Puzzle, cases: Vec<Case>, seed: u64, lang: Lang, cancel: &Cancel) -> Result<Self> {
        let summary = |case: Case| {
            let catches = if case.cells() <= SMALL_CASE {
                caught_by(puzzle, &puzzle.build(&case, seed).grid, cancel)?
            } else {
                Vec::new()
            };
            Ok(CaseSummary {
                rows: case.rows,
                cols: case.cols,
                about: case.about.get(lang),
                id: case.id,
                catches,
            })
        };
        Ok(Self { seed, cases: cases.into_iter().map(summary).collect::<Result<_>>()? })
    }
}

impl SolvedInput {
    fn new(puzzle: &Puzzle, id: Option<&str>, input: &Input, cancel: &Cancel) -> Result<Self> {
        Ok(Self {
            id: id.map(String::from),
            expected: (puzzle.score)(&input.grid, cancel)?,
            input: input.to_text(),
        })
    }

    /// The solver is done before the text, and then the response, are written.
    fn memory(puzzle: &Puzzle, cells: usize) -> usize {
        (puzzle.memory)(cells).score.max(8 * cells)
    }
}

pub(super) fn list(puzzle: &'static Puzzle) -> Result<Route> {
    let example =
        Suite::of(puzzle, puzzle.suite().into_iter().take(2).collect(), 0, Lang::En, &Cancel::default())?;
    let description =
        "Every case is within the contest limits. For every seed, the suite catches every listed mistake.";
    let operation = operation(puzzle, "list_cases", "List the test suite", description)
        .seed()
        .returns("The cases, without their inputs.", &example);
    Ok(Route::of_puzzle(puzzle, Method::GET, "/cases", operation, |puzzle, call, job| {
        Reply::json(&Suite::of(puzzle, puzzle.suite(), call.query.seed()?, call.lang, &job.cancel)?)
    }))
}

pub(super) fn one(puzzle: &'static Puzzle) -> Result<Route> {
    let first = &puzzle.suite()[0];
    let example = SolvedInput::new(puzzle, Some(&first.id), &puzzle.build(first, 0), &Cancel::default())?;
    let operation = operation(puzzle, "get_case", "Get one case", "An id and a seed give the same bytes in every release.")
        .parameter(json!({"name": "id", "in": "path", "required": true, "schema": {"type": "string"}, "example": first.id}))
        .seed()
        .errors(&[404])
        .returns("The input and its answer.", &example);
    Ok(Route::of_puzzle(puzzle, Method::GET, "/cases/{id}", operation, |puzzle, call, job| {
        let suite = puzzle.suite();
        let case = &suite
            [find_case(&suite, &call.id, puzzle).map_err(|error| Error { code: Code::NotFound, ..error })?];
        job.claim(SolvedInput::memory(puzzle, case.cells()))?;
        Reply::json(&SolvedInput::new(
            puzzle,
            Some(&case.id),
            &puzzle.build(case, call.query.seed()?),
            &job.cancel,
        )?)
    }))
}

pub(super) fn generate(puzzle: &'static Puzzle) -> Result<Route> {
    let example =
        SolvedInput::new(puzzle, None, &puzzle.generate(&puzzle.patterns[0], 0, (3, 3)), &Cancel::default())?;
    let side = format!("By default the other side, or {}.", Puzzle::DEFAULT_SIDE);
    let operation = operation(
        puzzle,
        "generate",
        "Generate an input",
        "A pattern, a size and a seed give the same bytes in every release.",
    )
    .query(
        "pattern",
        "The puzzle's description says what each is.",
        json!({"type": "string", "enum": puzzle.pattern_ids(), "default": "random"}),
    )
    .seed()
    .query("rows", &side, schema::side(puzzle))
    .query("cols", &side, schema::side(puzzle))
    .errors(&[422])
    .returns("The input and its answer.", &example);
    Ok(Route::of_puzzle(puzzle, Method::GET, "/generate", operation, generate_input))
}

fn generate_input(puzzle: &Puzzle, call: &Call, job: &mut Job) -> Result<Reply> {
    let known = format!("one of {}", puzzle.pattern_ids().join(", "));
    let pattern = call.query.get("pattern", known, |id| puzzle.pattern(id))?.unwrap_or(&puzzle.patterns[0]);
    let side = |name: &str| call.query.get(name, "a positive integer", |side| side.parse().ok());
    let size = puzzle.size(side("rows")?, side("cols")?)?;
    job.claim(SolvedInput::memory(puzzle, size.0 * size.1))?;
    Reply::json(&SolvedInput::new(
        puzzle,
        None,
        &puzzle.generate(pattern, call.query.seed()?, size),
        &job.cancel,
    )?)
}

pub(super) fn export(puzzle: &'static Puzzle) -> Result<Route> {
    let formats =
        "`flat` for QDUOJ, Hydro and DMOJ; `oj` for online-judge-tools; `kattis` for Kattis and DOMjudge.";
    let operation = operation(
        puzzle,
        "export",
        "Export the suite for another judge",
        "One seed gives one byte sequence.",
    )
    .query("format", formats, json!({"type": "string", "enum": EXPORT_FORMATS, "default": EXPORT_FORMATS[0]}))
    .seed()
    .returns_content("A zip archive.", "application/zip", json!({}));
    Ok(Route::of_puzzle(puzzle, Method::GET, "/export", operation, export_suite))
}

fn export_suite(puzzle: &Puzzle, call: &Call, job: &mut Job) -> Result<Reply> {
    let format = call
        .query
        .get("format", "flat, oj or kattis", |name| ExportFormat::from_str(name, false).ok())?
        .unwrap_or(ExportFormat::Flat);
    let seed = call.query.seed()?;
    job.claim(2 * MIB + 2 * SolvedInput::memory(puzzle, puzzle.format.contest.max_cells))?;
    let name =
        format!("attachment; filename=\"gridjudge-{}-{}.zip\"", puzzle.id, EXPORT_FORMATS[format as usize]);
    let headers = vec![(header::CONTENT_DISPOSITION, HeaderValue::try_from(name).map_err(Error::internal)?)];
    Ok(Reply {
        body: export::export(puzzle, format, seed, &job.cancel)?,
        content_type: "application/zip",
        headers,
    })
}
