//! `GET /{puzzle}/export`, which gives the test suite as a zip that another judge can import.
//!
//! The handler only connects HTTP to [`crate::judge::export`], which writes the archive.

use std::sync::LazyLock;

use axum::extract::State;
use axum::response::Response;
use serde::Deserialize;
use serde_json::json;
use utoipa::ToSchema;

use crate::error::Result;
use crate::http::job::{Job, Reply};
use crate::http::openapi::Operation;
use crate::json::schema::Fields;
use crate::judge::export::{self, ExportFormat};
use crate::puzzles::Puzzle;
use crate::puzzles::random::Seed;

pub async fn export(State(puzzle): State<&'static Puzzle>, mut job: Job) -> Result<Response> {
    let ExportQuery { format, seed } = job.parameters.read(&QUERY)?;
    let file_name = format!("gridjudge-{}-{format:?}.zip", puzzle.id).to_lowercase();
    job.wait_for_room(export::cost(puzzle)).await?;
    job.run_in_spawn_blocking(move |cancel| {
        Reply::zip(
            &file_name,
            export::export(puzzle, format, seed.seed, cancel)?,
        )
    })
    .await
}

#[derive(Deserialize, ToSchema)]
struct ExportQuery {
    /// `flat` is for QDUOJ and DMOJ, and `oj` is for online-judge-tools. The others are for the
    /// judge of that name.
    #[serde(default)]
    #[schema(inline, default = "flat")]
    format: ExportFormat,
    #[serde(flatten)]
    seed: Seed,
}

static QUERY: LazyLock<Fields<ExportQuery>> = LazyLock::new(Fields::derive);

/// The route's entry in the OpenAPI document.
pub fn operation(puzzle: &Puzzle) -> Operation {
    let content = json!({"application/zip": {"schema": {"type": "string", "format": "binary"}}});
    Operation::get(puzzle, "/export", "export")
        .summary("Export the suite for another judge")
        .description("The same format and seed always give the same bytes.")
        .parameters::<ExportQuery>()
        .errors(&[422])
        .returns_content("A zip archive.", content)
}
