//! `POST /{puzzle}/diff`, which finds the first wrong board in a program's debug log.
//!
//! The handler only connects HTTP to [`DiffRequest`], which does the work.

use axum::extract::State;
use axum::response::Response;
use serde_json::json;

use crate::error::Result;
use crate::http::job::{Job, Plan, Reply};
use crate::http::openapi::{Operation, schemas};
use crate::i18n::Lang;
use crate::json::schema::properties;
use crate::judge::diff::{DiffRequest, MAX_CELLS};
use crate::puzzles::Puzzle;
use crate::work::Cancel;

pub async fn diff(State(puzzle): State<&'static Puzzle>, job: Job) -> Result<Response> {
    job.parameters.expect_none()?;
    let lang = job.lang;
    job.spawn_blocking(move |body| {
        let request = DiffRequest::read(body, puzzle)?;
        Ok(Plan::new(request.cost(puzzle), move |cancel| {
            Ok(Reply::json(&request.compare(puzzle, lang, cancel)?))
        }))
    })
    .await
}

/// The route's entry in the OpenAPI document.
pub fn operation(puzzle: &'static Puzzle) -> Result<Operation> {
    let phase_names = [vec!["initial"], puzzle.boards.names()].concat();
    let mut fields = properties::<DiffRequest>();
    fields["phases"]["items"]["enum"] = phase_names.into();
    let schema = schemas::object_with_input(puzzle, "Send `log`, and `grid` or `input`.", fields);

    // The example is the log of a program that prints its small input and then stops.
    let first_mistake = puzzle.mistakes.first();
    let input = first_mistake.map_or(puzzle.example, |mistake| mistake.counterexample);
    let (_header, rows) = input.split_once('\n').unwrap_or_default();
    let example = json!({"input": input, "log": format!("start\n{rows}")});
    let request = DiffRequest::read(example.to_string().as_bytes(), puzzle)?;
    let diff = request.compare(puzzle, Lang::En, &Cancel::default())?;

    Ok(Operation::post(puzzle, "/diff", "diff")
        .summary("Find the first wrong step in a debug log")
        .description(&format!(
            "A log that stops early, or that goes on after the game's end, is a difference too. \
             The grid may have up to {MAX_CELLS} cells."
        ))
        .json_body(schema, example)
        .returns("Where the log first differs from the right game.", &diff))
}
