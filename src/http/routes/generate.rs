//! `GET /{puzzle}/generate`, which draws an input of any size from a pattern and a seed.
//!
//! The handler checks the pattern and the size, and [`Puzzle::generate`] does the drawing.

use std::sync::LazyLock;

use axum::extract::State;
use axum::response::Response;
use serde::Deserialize;
use serde_json::json;
use utoipa::ToSchema;

use super::cases::SolvedInput;
use crate::error::Result;
use crate::grid::Size;
use crate::http::job::{Job, Reply, bad_parameter};
use crate::http::openapi::Operation;
use crate::json::schema::{Fields, one_of};
use crate::puzzles::Puzzle;
use crate::puzzles::random::Seed;
use crate::work::Cancel;

pub async fn generate(State(puzzle): State<&'static Puzzle>, mut job: Job) -> Result<Response> {
    let query = job.parameters.read(&QUERY)?;
    let id = query.pattern.as_deref().unwrap_or("random");
    let Some(pattern) = puzzle.pattern(id) else {
        return Err(bad_parameter("pattern", id, &one_of(&puzzle.pattern_ids())));
    };
    let size = puzzle.size(query.rows, query.cols)?;
    job.wait_for_room(SolvedInput::cost(puzzle, size)).await?;
    job.run_in_spawn_blocking(move |cancel| {
        let input = puzzle.generate(pattern, query.seed.seed, size);
        Ok(Reply::json(&SolvedInput::new(puzzle, &input, cancel)?))
    })
    .await
}

#[derive(Deserialize, ToSchema)]
struct GenerateQuery {
    /// The kind of grid. The puzzle's statement describes each pattern.
    #[schema(default = "random")]
    pattern: Option<String>,
    #[serde(flatten)]
    seed: Seed,
    /// The number of rows. By default it is `cols`, or else 9.
    rows: Option<usize>,
    /// The number of columns. By default it is `rows`.
    cols: Option<usize>,
}

static QUERY: LazyLock<Fields<GenerateQuery>> = LazyLock::new(Fields::derive);

/// The route's entry in the OpenAPI document.
pub fn operation(puzzle: &Puzzle) -> Result<Operation> {
    let side = 3.max(*puzzle.format.contest.side.start());
    let input = puzzle.generate(&puzzle.patterns[0], 0, Size::square(side));
    let example = SolvedInput::new(puzzle, &input, &Cancel::default())?;
    let side_limits = json!({"minimum": 1, "maximum": puzzle.format.service.side.end()});
    Ok(Operation::get(puzzle, "/generate", "generate")
        .summary("Generate an input")
        .description("A pattern, a size and a seed give the same bytes in every release.")
        .parameters::<GenerateQuery>()
        .extend_parameter("pattern", json!({"enum": puzzle.pattern_ids()}))
        .extend_parameter("rows", side_limits.clone())
        .extend_parameter("cols", side_limits)
        .errors(&[422])
        .returns("The input and its answer.", &example))
}
