//! `GET /puzzles` and `GET /{puzzle}`: what there is to solve.

use axum::response::Response;
use serde::Serialize;
use utoipa::ToSchema;

use crate::error::Result;
use crate::grid::Grid;
use crate::http::job::{Job, Plan};
use crate::http::parameters::NoParameters;
use crate::http::reply::Reply;
use crate::http::spec::Operation;
use crate::i18n::Lang;
use crate::input::Limits;
use crate::judge::diagnosis::KnownCounterexample;
use crate::puzzles::{Mistake, PUZZLES, Puzzle, Statement};
use crate::work::{Cancel, Cost};

#[derive(Serialize, ToSchema)]
struct PuzzleList {
    puzzles: Vec<PuzzleTitle>,
}

#[derive(Serialize, ToSchema)]
struct PuzzleTitle {
    id: &'static str,
    title: &'static str,
}

#[derive(Serialize, ToSchema)]
struct Description {
    id: &'static str,
    #[serde(flatten)]
    statement: Statement,
    /// The names of the numbers on the text form's first line.
    header: Vec<&'static str>,
    limits: PuzzleLimits,
    example: Example,
    /// The boards of one round, as `diff` names them.
    phases: Vec<&'static str>,
    patterns: Vec<PatternSummary>,
    mistakes: Vec<MistakeSummary>,
}

#[derive(Serialize, ToSchema)]
struct PuzzleLimits {
    /// Past these there is a warning, or with `strict` a 422.
    contest: GridLimits,
    /// Past these there is a 422.
    service: GridLimits,
    square: bool,
    odd_side: bool,
    /// What the contest gives a program.
    time_seconds: u64,
    memory_mb: u64,
}

#[derive(Serialize, ToSchema)]
struct GridLimits {
    min_side: usize,
    max_side: usize,
    max_cells: usize,
    min_value: i8,
    max_value: i8,
    /// Whether a grid of a single value is ruled out.
    mixed_values: bool,
}

#[derive(Serialize, ToSchema)]
struct Example {
    input: &'static str,
    #[schema(value_type = Vec<Vec<i8>>)]
    grid: Grid,
    expected: u64,
}

#[derive(Serialize, ToSchema)]
struct PatternSummary {
    id: &'static str,
    about: &'static str,
}

#[derive(Serialize, ToSchema)]
struct MistakeSummary {
    id: &'static str,
    title: &'static str,
    /// Which rule to reread, and why.
    hint: &'static str,
    counterexample: KnownCounterexample,
}

impl From<&Limits> for GridLimits {
    fn from(
        Limits {
            side,
            max_cells,
            values,
            mixed,
        }: &Limits,
    ) -> Self {
        Self {
            min_side: *side.start(),
            max_side: *side.end(),
            max_cells: *max_cells,
            min_value: *values.start(),
            max_value: *values.end(),
            mixed_values: *mixed,
        }
    }
}

fn titles(lang: Lang) -> PuzzleList {
    PuzzleList {
        puzzles: PUZZLES
            .iter()
            .map(|puzzle| PuzzleTitle {
                id: puzzle.id,
                title: puzzle.title.get(lang),
            })
            .collect(),
    }
}

fn description(puzzle: &Puzzle, lang: Lang, cancel: &Cancel) -> Result<Description> {
    let (format, grid) = (&puzzle.format, puzzle.built_in(puzzle.example).grid);
    let summary = |mistake: &Mistake| {
        let counterexample = KnownCounterexample::of(puzzle, mistake)?;
        Ok(MistakeSummary {
            id: mistake.id,
            title: mistake.title.get(lang),
            hint: mistake.hint.get(lang),
            counterexample,
        })
    };
    Ok(Description {
        id: puzzle.id,
        statement: puzzle.statement(lang)?,
        header: format.header_names(),
        limits: PuzzleLimits {
            contest: (&format.contest).into(),
            service: (&format.service).into(),
            square: format.is_square(),
            odd_side: format.odd_side,
            time_seconds: puzzle.time_limit.as_secs(),
            memory_mb: puzzle.memory_limit_mb,
        },
        example: Example {
            input: puzzle.example,
            expected: puzzle.score(&grid, cancel)?,
            grid,
        },
        phases: puzzle.boards.names(),
        patterns: puzzle
            .patterns
            .iter()
            .map(|pattern| PatternSummary {
                id: pattern.id,
                about: pattern.about.get(lang),
            })
            .collect(),
        mistakes: puzzle.mistakes.iter().map(summary).collect::<Result<_>>()?,
    })
}

pub async fn list(_: NoParameters, job: Job) -> Result<Response> {
    let lang = job.lang;
    job.spawn_blocking(move |_| {
        Ok(Plan::new(Cost::default(), move |_| {
            Ok(Reply::json(&titles(lang)))
        }))
    })
    .await
}

pub fn list_doc() -> Operation {
    Operation::new(
        "service",
        "list_puzzles",
        "List the puzzles",
        "A puzzle's id is the first part of its routes.",
    )
    .returns("Ids and titles.", &titles(Lang::En))
}

pub async fn describe(puzzle: &'static Puzzle, _: NoParameters, job: Job) -> Result<Response> {
    let lang = job.lang;
    job.spawn_blocking(move |_| {
        Ok(Plan::new(Cost::of_reply(20 << 10), move |cancel| {
            Ok(Reply::json(&description(puzzle, lang, cancel)?))
        }))
    })
    .await
}

pub fn describe_doc(puzzle: &Puzzle) -> Result<Operation> {
    let mut example = description(puzzle, Lang::En, &Cancel::default())?;
    example.patterns.truncate(1);
    example.mistakes.truncate(1);
    Ok(Operation::of(
        puzzle,
        "describe",
        "Read the statement",
        puzzle.title.get(Lang::En),
    )
    .returns(
        "The statement, limits, an example, patterns and known mistakes.",
        &example,
    ))
}
