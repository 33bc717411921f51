//! `POST /21609`, `POST /harmony` and `POST /16932`, which give a grid's score and its trace.
//!
//! The handler parses the body, and calls [`Puzzle::answer`] inside `spawn_blocking`. That
//! method is the entry to the solver module, and the command line uses it too.

use std::sync::LazyLock;

use axum::extract::State;
use axum::response::Response;
use serde::Deserialize;
use serde_json::json;
use utoipa::ToSchema;

use crate::drawing::{Layout, TraceDrawing};
use crate::error::{Error, Result};
use crate::http::job::{Job, Reply};
use crate::http::openapi::{Operation, schemas};
use crate::i18n::{Lang, message};
use crate::input::{AnswerFormat, Input, SolveOptions, SolveRequest};
use crate::json::schema::{Fields, properties};
use crate::puzzles::Puzzle;
use crate::work::{Cancel, Cost};

pub async fn solve(State(puzzle): State<&'static Puzzle>, mut job: Job) -> Result<Response> {
    let query = job.parameters.read(&QUERY)?;
    let lang = job.lang;
    let request = job
        .parse(move |body| read_request(body, puzzle, query.options))
        .await?;
    job.wait_for_room(cost(puzzle, &request, query.echo))
        .await?;
    job.run_in_spawn_blocking(move |cancel| reply(puzzle, request, query.echo, lang, cancel))
        .await
}

/// An option in the body wins over the same option in the query.
fn read_request(body: &[u8], puzzle: &Puzzle, in_query: SolveOptions) -> Result<SolveRequest> {
    let request = SolveRequest::read(body, &puzzle.format)
        .map_err(|error| add_advice_for_curl(error, body))?;
    let options = request.options.or(in_query);
    Ok(SolveRequest { options, ..request })
}

pub(super) fn cost(puzzle: &Puzzle, request: &SolveRequest, echo: bool) -> Cost {
    let size = request.input.grid.size();
    let solving = if is_drawn(request.options) {
        puzzle
            .costs(size)
            .fast
            .then(TraceDrawing::page_cost(puzzle, size))
    } else {
        puzzle.answer_cost(request)
    };
    solving + Cost::of_reply(text_bytes(puzzle, request, echo))
}

/// Calls the solver module. As text, the answer is what `gridjudge solve` shows on a terminal: the
/// warnings, the drawing of each round, and the score on the last line.
pub(super) fn reply(
    puzzle: &Puzzle,
    mut request: SolveRequest,
    echo: bool,
    lang: Lang,
    cancel: &Cancel,
) -> Result<Reply> {
    let mistake = None;
    if request.options.format != Some(AnswerFormat::Text) {
        let mut answer = puzzle.answer(&request, mistake, lang, cancel)?;
        answer.input = echo.then(|| request.input.to_text());
        return Ok(Reply::json(&answer));
    }

    let max_bytes = text_bytes(puzzle, &request, echo);
    // Taking the option out keeps `answer` from writing the rounds as JSON too.
    let draws_rounds = request.options.trace.take() == Some(true);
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
}

fn is_drawn(options: SolveOptions) -> bool {
    options.trace == Some(true) && options.format == Some(AnswerFormat::Text)
}

/// Room for the digits of any score, and for the line breaks around it.
const MAX_SCORE_LINE_BYTES: usize = 32;

/// An upper bound on the bytes that the echo and the drawing add to the answer.
fn text_bytes(puzzle: &Puzzle, request: &SolveRequest, echo: bool) -> usize {
    let size = request.input.grid.size();
    let of_echo = echo.then(|| Input::max_text_bytes(size.cells()));
    let of_drawing = is_drawn(request.options).then(|| TraceDrawing::max_page_bytes(puzzle, size));
    of_echo.unwrap_or(0) + of_drawing.unwrap_or(0)
}

/// The route's query parameters.
#[derive(Clone, Copy, Deserialize, ToSchema)]
struct SolveQuery {
    #[serde(flatten)]
    options: SolveOptions,
    /// Also return the input as it was read, in clean text.
    #[serde(default)]
    echo: bool,
}

/// The names and types of [`SolveQuery`]'s fields, by which the query string is read.
static QUERY: LazyLock<Fields<SolveQuery>> = LazyLock::new(Fields::derive);

/// Names the habit of a shell or of curl that has changed a refused body, and the remedy.
fn add_advice_for_curl(error: Error, body: &[u8]) -> Error {
    let is_one_line = || memchr::memchr2(b'\n', b'\r', body).is_none();
    let advice = match body {
        [b'\'', b'{' | b'[', ..] => message!(
            "The body starts with a single quote, which cmd.exe does not remove. Use double quotes \
             around it, as in -d \"[[1,0],[0,1]]\"",
            "본문이 작은따옴표로 시작합니다. cmd.exe는 작은따옴표를 없애지 않으므로 \
             -d \"[[1,0],[0,1]]\"처럼 큰따옴표로 감싸세요"
        ),
        [b'"', b'{' | b'[', ..] => message!(
            "The JSON is inside a JSON string, so it was encoded twice. Send the object itself",
            "JSON이 JSON 문자열 안에 들어 있습니다. 두 번 인코딩하지 말고 객체를 그대로 보내세요"
        ),
        [b'-', b'-', ..] => message!(
            "The body is a multipart form, as from curl -F. Send the file alone, with --data-binary @file",
            "본문이 curl -F로 보낸 multipart 폼입니다. --data-binary @file로 파일만 보내세요"
        ),
        _ if body.starts_with(b"grid=") || body.starts_with(b"input=") => message!(
            "The body is a form. Send JSON, or the grid alone with no name before it",
            "본문이 폼 형식입니다. JSON을 보내거나, 이름을 빼고 격자만 보내세요"
        ),
        [b'0'..=b'9', ..] if error.line.is_some() && is_one_line() => message!(
            "The input is a single line: curl -d drops a file's line breaks, so use --data-binary \
             @file",
            "입력이 한 줄뿐입니다. curl -d는 파일의 줄바꿈을 없애므로 --data-binary @file을 쓰세요"
        ),
        _ => return error,
    };
    error.advising(advice)
}

/// The route's entry in the OpenAPI document.
pub fn operation(puzzle: &Puzzle) -> Result<Operation> {
    let mut operation = Operation::post(puzzle, "", "solve")
        .summary("Score a grid")
        .description(
            "A body that starts with `{` or `[` is read as JSON, and any other as the puzzle's \
             text form. `Content-Type` is ignored. An option in the body wins over the same option \
             in the query.",
        )
        .parameters::<SolveQuery>();

    let options = properties::<SolveOptions>();
    let object = schemas::object_with_input(puzzle, "Send `grid` or `input`.", options);
    let request_schema = json!({"anyOf": [object, schemas::grid(puzzle)]});
    let answer_schema = schemas::answer(puzzle, &mut operation);

    let request = SolveRequest::read(puzzle.example.as_bytes(), &puzzle.format)?;
    let answer = puzzle.answer(&request, None, Lang::En, &Cancel::default())?;
    let content = json!({
        "application/json": {"schema": answer_schema, "example": answer},
        "text/plain": {"schema": {"type": "string"}},
    });
    Ok(operation
        .json_body(request_schema, json!({"grid": request.input.grid}))
        .text_body(puzzle.example)
        .returns_content("The score.", content))
}
