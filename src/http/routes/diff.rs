//! `POST /{puzzle}/diff`: the first wrong step in a debug log.

use axum::response::Response;
use serde_json::json;

use crate::error::Result;
use crate::http::job::{Job, Plan};
use crate::http::parameters::NoParameters;
use crate::http::reply::Reply;
use crate::http::spec::{Operation, schema};
use crate::i18n::Lang;
use crate::json::schema::properties;
use crate::judge::diff::{DiffRequest, MAX_CELLS};
use crate::puzzles::Puzzle;
use crate::work::Cancel;

pub async fn diff(puzzle: &'static Puzzle, _: NoParameters, job: Job) -> Result<Response> {
    let lang = job.lang;
    job.spawn_blocking(move |body| {
        let request = DiffRequest::read(body, puzzle)?;
        Ok(Plan::new(request.cost(puzzle), move |cancel| {
            Ok(Reply::json(&request.compare(puzzle, lang, cancel)?))
        }))
    })
    .await
}

pub fn diff_doc(puzzle: &'static Puzzle) -> Result<Operation> {
    let mut fields = properties::<DiffRequest>();
    fields["phases"]["items"]["enum"] = [vec!["initial"], puzzle.boards.names()].concat().into();
    let request = schema::with_input(puzzle, "Send `log`, and `grid` or `input`.", fields);

    let input = puzzle
        .mistakes
        .first()
        .map_or(puzzle.example, |mistake| mistake.counterexample);
    let example = json!({"input": input, "log": format!("start\n{}", input.split_once('\n').unwrap_or_default().1)});
    let answer = DiffRequest::read(example.to_string().as_bytes(), puzzle)?.compare(
        puzzle,
        Lang::En,
        &Cancel::default(),
    )?;
    let description = format!(
        "A log that stops early or runs on is a difference too. The grid has at most {MAX_CELLS} cells."
    );
    Ok(Operation::of(
        puzzle,
        "diff",
        "Find the first wrong step in a debug log",
        &description,
    )
    .body("application/json", request, example)
    .returns("Where the log first differs from the right game.", &answer))
}
