//! `GET /puzzles` and `GET /{puzzle}`, which say what there is to solve.
//!
//! The first lists the puzzles. The second describes one: its statement, its limits, its patterns
//! and its known mistakes. The structs below are the JSON of those answers, and are filled from the
//! [`Puzzle`]. The page builds its pickers from them.

use axum::extract::State;
use axum::response::Response;
use serde::Serialize;
use utoipa::ToSchema;

use crate::error::Result;
use crate::grid::Grid;
use crate::http::job::{Job, Reply};
use crate::http::openapi::Operation;
use crate::i18n::Lang;
use crate::input::Limits;
use crate::judge::diagnosis::KnownCounterexample;
use crate::puzzles::{Language, PUZZLES, ProgramLimits, Puzzle, Statement};
use crate::tester::InstalledLanguage;
use crate::work::{Cancel, Cost, KIB};

/// An upper bound on the JSON of a [`Description`].
const DESCRIPTION_BYTES: usize = 20 * KIB;

pub async fn list(mut job: Job) -> Result<Response> {
    job.parameters.expect_none()?;
    let lang = job.lang;
    let submissions = job.app.submissions.as_ref();
    let list = PuzzleList::new(
        lang,
        submissions
            .map(|submissions| submissions.languages.clone())
            .unwrap_or_default(),
    );
    job.wait_for_room(Cost::default()).await?;
    job.run_in_spawn_blocking(move |_cancel| Ok(Reply::json(&list)))
        .await
}

pub async fn describe(State(puzzle): State<&'static Puzzle>, mut job: Job) -> Result<Response> {
    job.parameters.expect_none()?;
    let lang = job.lang;
    job.wait_for_room(Cost::of_reply(DESCRIPTION_BYTES)).await?;
    job.run_in_spawn_blocking(move |cancel| {
        Ok(Reply::json(&Description::of(puzzle, lang, cancel)?))
    })
    .await
}

#[derive(Serialize, ToSchema)]
struct PuzzleList {
    puzzles: Vec<PuzzleTitle>,
    /// The languages that `submit` takes. There are none unless the server runs programs.
    languages: Vec<InstalledLanguage>,
}

#[derive(Serialize, ToSchema)]
struct PuzzleTitle {
    id: &'static str,
    title: &'static str,
}

impl PuzzleList {
    fn new(lang: Lang, languages: Vec<InstalledLanguage>) -> Self {
        let titles = PUZZLES.iter().map(|puzzle| PuzzleTitle {
            id: puzzle.id,
            title: puzzle.title.get(lang),
        });
        Self {
            puzzles: titles.collect(),
            languages,
        }
    }
}

/// All that a site needs to show a puzzle.
#[derive(Serialize, ToSchema)]
struct Description {
    id: &'static str,
    #[serde(flatten)]
    statement: Statement,
    /// The names of the numbers on the text form's first line.
    header: Vec<&'static str>,
    limits: PuzzleLimits,
    example: Example,
    /// The phases of one round, as `diff` names them.
    phases: Vec<&'static str>,
    patterns: Vec<PatternSummary>,
    mistakes: Vec<MistakeSummary>,
}

#[derive(Serialize, ToSchema)]
struct PuzzleLimits {
    /// A grid past these limits gets a warning, or a 422 with `strict`.
    contest: GridLimits,
    /// A grid past these limits gets a 422.
    service: GridLimits,
    square: bool,
    odd_side: bool,
    /// The time that the contest gives a program in C or C++.
    time_seconds: u64,
    memory_mb: u64,
    /// What one run may use in each language.
    by_language: Vec<LanguageLimits>,
}

#[derive(Serialize, ToSchema)]
struct LanguageLimits {
    language: Language,
    #[serde(flatten)]
    limits: ProgramLimits,
}

#[derive(Serialize, ToSchema)]
struct GridLimits {
    min_side: usize,
    max_side: usize,
    max_cells: usize,
    min_value: i8,
    max_value: i8,
    /// Whether a grid must hold at least two different values.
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

impl Description {
    fn of(puzzle: &Puzzle, lang: Lang, cancel: &Cancel) -> Result<Self> {
        let grid = puzzle.built_in(puzzle.example).grid;
        let example = Example {
            input: puzzle.example,
            expected: puzzle.score(&grid, cancel)?,
            grid,
        };
        let patterns = puzzle.patterns.iter().map(|pattern| PatternSummary {
            id: pattern.id,
            about: pattern.about.get(lang),
        });
        let mistakes = puzzle.mistakes.iter().map(|mistake| {
            Ok(MistakeSummary {
                id: mistake.id,
                title: mistake.title.get(lang),
                hint: mistake.hint.get(lang),
                counterexample: KnownCounterexample::of(puzzle, mistake)?,
            })
        });
        Ok(Self {
            id: puzzle.id,
            statement: puzzle.statement(lang)?,
            header: puzzle.format.header_names(),
            limits: PuzzleLimits::of(puzzle),
            example,
            phases: puzzle.boards.names(),
            patterns: patterns.collect(),
            mistakes: mistakes.collect::<Result<_>>()?,
        })
    }
}

impl PuzzleLimits {
    fn of(puzzle: &Puzzle) -> Self {
        Self {
            contest: GridLimits::of(&puzzle.format.contest),
            service: GridLimits::of(&puzzle.format.service),
            square: puzzle.format.is_square(),
            odd_side: puzzle.format.odd_side,
            time_seconds: puzzle.time_limit.as_secs(),
            memory_mb: puzzle.memory_limit_mb,
            by_language: Vec::from(Language::ALL.map(|language| LanguageLimits {
                language,
                limits: puzzle.program_limits(language),
            })),
        }
    }
}

impl GridLimits {
    fn of(limits: &Limits) -> Self {
        Self {
            min_side: *limits.side.start(),
            max_side: *limits.side.end(),
            max_cells: limits.max_cells,
            min_value: *limits.values.start(),
            max_value: *limits.values.end(),
            mixed_values: limits.mixed,
        }
    }
}

/// The list's entry in the OpenAPI document.
pub fn list_operation() -> Operation {
    Operation::of_service("/puzzles", "list_puzzles")
        .summary("List the puzzles")
        .description("A puzzle's id is the first part of its routes.")
        .takes_lang()
        .returns(
            "The ids and titles, and the languages that this server runs.",
            &PuzzleList::new(Lang::En, Vec::new()),
        )
}

/// The description's entry in the OpenAPI document.
pub fn describe_operation(puzzle: &Puzzle) -> Result<Operation> {
    let mut example = Description::of(puzzle, Lang::En, &Cancel::default())?;
    example.patterns.truncate(1);
    example.mistakes.truncate(1);
    Ok(Operation::get(puzzle, "", "describe")
        .summary("Read the statement")
        .description(puzzle.title.get(Lang::En))
        .returns(
            "The statement, the limits, an example, the patterns and the known mistakes.",
            &example,
        ))
}
