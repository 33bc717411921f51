//! `POST /{puzzle}/diff`, which finds the first wrong board in a program's debug log.
//!
//! The handler only connects HTTP to [`DiffRequest`], which does the work.

use axum::extract::State;
use axum::response::Response;
use serde_json::{Value, json};

use crate::error::Result;
use crate::grid::EMPTY;
use crate::http::job::{Job, Reply};
use crate::http::openapi::{Operation, schemas};
use crate::i18n::Lang;
use crate::json::schema::properties;
use crate::judge::diff::{DiffRequest, MAX_CELLS};
use crate::puzzles::Puzzle;
use crate::puzzles::boards::Board;
use crate::work::Cancel;

pub async fn diff(State(puzzle): State<&'static Puzzle>, mut job: Job) -> Result<Response> {
    job.parameters.expect_none()?;
    let lang = job.lang;
    let request = job
        .parse(move |body| DiffRequest::read(body, puzzle))
        .await?;
    job.wait_for_room(request.cost(puzzle)).await?;
    job.run_in_spawn_blocking(move |cancel| {
        Ok(Reply::json(&request.compare(puzzle, lang, cancel)?))
    })
    .await
}

/// The route's entry in the OpenAPI document.
pub fn operation(puzzle: &'static Puzzle) -> Result<Operation> {
    let mut fields = properties::<DiffRequest>();
    fields["phases"]["items"]["enum"] = puzzle.boards.names().into();
    let schema = schemas::object_with_input(puzzle, "Send `log`, and `grid` or `input`.", fields);

    let example = example_request(puzzle)?;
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

/// The request of a program that has the puzzle's first known mistake, and prints its first boards.
fn example_request(puzzle: &Puzzle) -> Result<Value> {
    const BOARDS_PRINTED: usize = 4;
    let (rules, input) = match puzzle.mistakes.first() {
        Some(mistake) => (mistake.rules, mistake.counterexample),
        None => (puzzle.literal, puzzle.example),
    };
    let grid = puzzle.built_in(input).grid;
    let cancel = Cancel::default();
    let mut lines = Vec::new();
    rules.boards(&grid, &cancel, &mut |board| {
        lines.push(match board {
            Board::Cells(cells) => format!("{:?}", Vec::from_iter(cells.iter_rows()))
                .replace(&EMPTY.to_string(), "None"),
            Board::Labels(labels) => format!("{:?}", Vec::from_iter(labels.iter_rows())),
        });
    })?;
    lines.truncate(BOARDS_PRINTED);
    Ok(json!({"input": input, "log": lines.join("\n")}))
}
