//! `POST /21609`, `POST /harmony` and `POST /16932`: the score, and the trace on request.

use axum::response::Response;
use serde::Deserialize;
use serde_json::json;
use utoipa::ToSchema;

use crate::error::{Error, Result};
use crate::http::job::{Job, Plan};
use crate::http::reply::Reply;
use crate::http::spec::{Operation, schema};
use crate::i18n::{Lang, message};
use crate::input::{Input, SolveOptions, SolveRequest};
use crate::json::schema::properties;
use crate::puzzles::{Answer, Puzzle};
use crate::work::{Cancel, Cost};

#[derive(Deserialize, ToSchema)]
pub struct SolveQuery {
    #[serde(flatten)]
    options: SolveOptions,
    /// Return the input as it was read, in clean text.
    #[serde(default)]
    echo: bool,
}

pub async fn solve(puzzle: &'static Puzzle, query: SolveQuery, job: Job) -> Result<Response> {
    let lang = job.lang;
    job.spawn_blocking(move |body| {
        let mut request = SolveRequest::read(body, &puzzle.format)
            .map_err(|error| advise_on_curl(error, body))?;
        request.options = request.options.or(query.options);
        let echo = if query.echo {
            Input::text_bytes(request.input.grid.cells().len())
        } else {
            0
        };

        Ok(Plan::new(
            puzzle.answer_cost(&request) + Cost::of_reply(echo),
            move |cancel| {
                let answer = puzzle.answer(&request, None, lang, cancel)?;
                Ok(Reply::json(&Answer {
                    input: query.echo.then(|| request.input.to_text()),
                    ..answer
                }))
            },
        ))
    })
    .await
}

fn advise_on_curl(error: Error, body: &[u8]) -> Error {
    let is_text = error.line.is_some() && body.first().is_some_and(u8::is_ascii_digit);
    if !is_text || memchr::memchr2(b'\n', b'\r', body).is_some() {
        return error;
    }
    error.advising(message!(
        "The input is a single line: curl -d drops a file's line breaks, so use --data-binary @file",
        "입력이 한 줄뿐입니다. curl -d는 파일의 줄바꿈을 없애므로 --data-binary @file을 쓰세요"
    ))
}

pub fn solve_doc(puzzle: &Puzzle) -> Result<Operation> {
    let description = "The body decides how it is read, whatever its `Content-Type`: as JSON if it starts with `{` or `[`, and otherwise as the puzzle's text form. An option in the body wins over the same one in the query.";
    let mut operation = Operation::of(puzzle, "solve", "Score a grid", description);
    let object = schema::with_input(
        puzzle,
        "Send `grid` or `input`.",
        properties::<SolveOptions>(),
    );
    let example = SolveRequest::read(puzzle.example.as_bytes(), &puzzle.format)?;
    let answer = json!({
        "schema": schema::answer(puzzle, &mut operation),
        "example": puzzle.answer(&example, None, Lang::En, &Cancel::default())?,
    });
    Ok(operation
        .body(
            "application/json",
            json!({"anyOf": [object, schema::grid(puzzle)]}),
            json!({"grid": example.input.grid}),
        )
        .body(
            "text/plain",
            json!({"type": "string"}),
            puzzle.example.into(),
        )
        .returns_content("The score.", "application/json", answer))
}
