//! `POST /{puzzle}/diff`: the first wrong step in a debug log.

use axum::http::Method;
use serde_json::json;

use super::{Route, operation};
use crate::cancel::Cancel;
use crate::error::Result;
use crate::http::call::Call;
use crate::http::spec::schema;
use crate::http::work::{Job, Reply};
use crate::judge::diff::{DiffRequest, MOST_CELLS};
use crate::lang::Lang;
use crate::puzzles::Puzzle;

fn diff(puzzle: &Puzzle, call: &Call, job: &mut Job) -> Result<Reply> {
    let request = DiffRequest::read(&call.body.bytes, puzzle)?;
    job.claim(request.memory())?;
    Reply::json(&request.compare(puzzle, call.lang, &job.cancel)?)
}

pub(super) fn route(puzzle: &'static Puzzle) -> Result<Route> {
    let phases = [&["initial"], puzzle.boards.phases].concat();
    let fields = json!({
        "log": {"type": "string", "description": "What the program printed. Boards are picked out, as rows of numbers or as list prints."},
        "phases": {"type": "array", "minItems": 1, "items": {"enum": phases}, "description": "The boards that the log holds for each round; worked out if absent."},
    });
    let request = schema::with_input(puzzle, "Send `log`, and `grid` or `input`.", fields);

    let input = puzzle.mistakes[0].counterexample;
    let example =
        json!({"input": input, "log": format!("start\n{}", input.split_once('\n').unwrap_or_default().1)});
    let answer = DiffRequest::read(example.to_string().as_bytes(), puzzle)?.compare(
        puzzle,
        Lang::En,
        &Cancel::default(),
    )?;
    let description = format!(
        "A log that stops early or runs on is a difference too. The grid has at most {MOST_CELLS} cells."
    );
    let operation = operation(puzzle, "diff", "Find the first wrong step in a debug log", &description)
        .body("application/json", request, example)
        .returns("Where the log first differs from the right game.", &answer);
    Ok(Route::of_puzzle(puzzle, Method::POST, "/diff", operation, diff))
}
