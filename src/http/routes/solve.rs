//! `POST /21609`, `POST /harmony` and `POST /16932`, which give a grid's score and its trace.
//!
//! The handler parses the body and calls [`Puzzle::answer`], both inside `spawn_blocking`. That
//! method is the entry to the solver module, and the command line uses it too.

use std::sync::LazyLock;

use axum::extract::State;
use axum::response::Response;
use serde::Deserialize;
use serde_json::json;
use utoipa::ToSchema;

use crate::drawing::{Layout, TraceDrawing};
use crate::error::{Error, Result};
use crate::http::job::{Job, Plan, Reply};
use crate::http::openapi::{Operation, schemas};
use crate::i18n::{Lang, message};
use crate::input::{Input, SolveOptions, SolveRequest};
use crate::json::schema::{Fields, properties};
use crate::puzzles::Puzzle;
use crate::work::{Cancel, Cost};

/// Answers a solve request. The closure runs on a blocking thread. It parses the body and returns a
/// [`Plan`], whose work the job then runs on a blocking thread too.
pub async fn solve(State(puzzle): State<&'static Puzzle>, job: Job) -> Result<Response> {
    let query = job.parameters.read(&QUERY)?;
    let lang = job.lang;
    job.spawn_blocking(move |body| {
        let mut request = SolveRequest::read(body, &puzzle.format)
            .map_err(|error| add_advice_for_curl(error, body))?;
        request.options = request.options.or(query.options);
        Ok(match query.format {
            AnswerFormat::Json => plan_json(puzzle, request, query.echo, lang),
            AnswerFormat::Text => plan_text(puzzle, request, query.echo, lang),
        })
    })
    .await
}

/// Plans the usual answer: the score as JSON, with the trace and the input if they are asked for.
fn plan_json(puzzle: &'static Puzzle, request: SolveRequest, echo: bool, lang: Lang) -> Plan {
    let cost = puzzle.answer_cost(&request) + Cost::of_reply(echo_bytes(&request, echo));
    Plan::new(cost, move |cancel| {
        let mistake = None;
        let mut answer = puzzle.answer(&request, mistake, lang, cancel)?;
        if echo {
            answer.input = Some(request.input.to_text());
        }
        Ok(Reply::json(&answer))
    })
}

/// Plans the answer for `format=text`, which is what `gridjudge solve` shows on a terminal: the
/// warnings, the drawing of each round, and the score on the last line.
fn plan_text(puzzle: &'static Puzzle, mut request: SolveRequest, echo: bool, lang: Lang) -> Plan {
    // Taking the option out keeps `answer` from writing the rounds as JSON too.
    let draws_rounds = request.options.trace.take() == Some(true);
    let size = request.input.grid.size();
    let mut max_bytes = echo_bytes(&request, echo);
    let mut cost = puzzle.answer_cost(&request);
    if draws_rounds {
        max_bytes += TraceDrawing::max_page_bytes(puzzle, size);
        cost = cost.then(TraceDrawing::page_cost(puzzle, size));
    }

    Plan::new(cost + Cost::of_reply(max_bytes), move |cancel| {
        let mistake = None;
        let answer = puzzle.answer(&request, mistake, lang, cancel)?;
        let mut text = String::new();
        for warning in &answer.warnings {
            text += &format!("{}: {}\n", lang.pick("warning", "경고"), warning.detail);
        }
        text.reserve_exact(max_bytes + MAX_SCORE_LINE_BYTES);
        if echo {
            text += &request.input.to_text();
            text.push('\n');
        }
        if draws_rounds {
            let drawing = TraceDrawing {
                rules: puzzle.literal,
                grid: &request.input.grid,
                first_round: request.options.first_round(),
                lang,
                layout: Layout::PLAIN,
            };
            drawing.draw_page(&mut text, cancel)?;
        }
        text += &format!("{}\n", answer.score);
        Ok(Reply::text(text))
    })
}

/// Room for the digits of any score, and for the line breaks around it.
const MAX_SCORE_LINE_BYTES: usize = 32;

/// An upper bound on the bytes that `echo` adds to the answer.
fn echo_bytes(request: &SolveRequest, echo: bool) -> usize {
    let cells = request.input.grid.size().cells();
    if echo {
        Input::max_text_bytes(cells)
    } else {
        0
    }
}

/// The route's query parameters.
#[derive(Deserialize, ToSchema)]
struct SolveQuery {
    #[serde(flatten)]
    options: SolveOptions,
    /// Also return the input as it was read, in clean text.
    #[serde(default)]
    echo: bool,
    /// With `text`, the answer is plain text for a person, in which a trace is drawn.
    #[serde(default)]
    #[schema(inline)]
    format: AnswerFormat,
}

#[derive(Default, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
enum AnswerFormat {
    #[default]
    Json,
    Text,
}

/// The names and types of [`SolveQuery`]'s fields, by which the query string is read.
static QUERY: LazyLock<Fields<SolveQuery>> = LazyLock::new(Fields::derive);

/// `curl -d @file` removes the file's line breaks, and so glues numbers together. If a refused body
/// looks like that, this adds the remedy to the error.
fn add_advice_for_curl(error: Error, body: &[u8]) -> Error {
    let is_text_form = error.line.is_some() && body.first().is_some_and(u8::is_ascii_digit);
    if !is_text_form || memchr::memchr2(b'\n', b'\r', body).is_some() {
        return error;
    }
    error.advising(message!(
        "The input is a single line: curl -d drops a file's line breaks, so use --data-binary \
         @file",
        "입력이 한 줄뿐입니다. curl -d는 파일의 줄바꿈을 없애므로 --data-binary @file을 쓰세요"
    ))
}

/// The route's entry in the OpenAPI document.
pub fn operation(puzzle: &Puzzle) -> Result<Operation> {
    let mut operation = Operation::post(puzzle, "", "solve")
        .summary("Score a grid")
        .description(
            "A body that starts with `{` or `[` is read as JSON, and any other as the puzzle's \
             text form. `Content-Type` is ignored. An option in the body wins over the same option \
             in the query. For an answer in `text/plain`, in which a trace is drawn for a person \
             to read, add `format=text` to the query.",
        )
        .parameters::<SolveQuery>()
        // Only the description tells of the text answer. If it were declared, the answer's type in
        // a generated TypeScript client would become "object or string", and break its callers.
        .without_parameter("format");

    let options = properties::<SolveOptions>();
    let object = schemas::object_with_input(puzzle, "Send `grid` or `input`.", options);
    let request_schema = json!({"anyOf": [object, schemas::grid(puzzle)]});
    let answer_schema = schemas::answer(puzzle, &mut operation);

    let request = SolveRequest::read(puzzle.example.as_bytes(), &puzzle.format)?;
    let answer = puzzle.answer(&request, None, Lang::En, &Cancel::default())?;
    let content = json!({
        "application/json": {"schema": answer_schema, "example": answer},
    });
    Ok(operation
        .json_body(request_schema, json!({"grid": request.input.grid}))
        .text_body(puzzle.example)
        .returns_content("The score.", content))
}
