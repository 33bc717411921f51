//! `POST /{puzzle}/judge`, which judges outputs that the client already has.
//!
//! The answer has a verdict for each output, and the known mistakes that explain the wrong ones.
//! The handler only connects HTTP to [`JudgeRequest`], which does the work.

use axum::extract::State;
use axum::response::Response;
use serde_json::{Value, json};

use super::cases::add_advice_on_case_ids;
use crate::error::Result;
use crate::http::job::{Job, Reply};
use crate::http::openapi::{Operation, schemas};
use crate::i18n::Lang;
use crate::json::schema::properties;
use crate::judge::diagnosis::KnownCounterexample;
use crate::judge::outputs::{JudgeOptions, JudgeRequest, MAX_CASES, SubmittedOutput};
use crate::puzzles::Puzzle;
use crate::work::Cancel;

pub async fn judge(State(puzzle): State<&'static Puzzle>, mut job: Job) -> Result<Response> {
    job.parameters.expect_none()?;
    let app = job.app.clone();
    let lang = job.lang;
    let request = job
        .parse(move |body| JudgeRequest::read(body, puzzle))
        .await;
    let request = request.map_err(|error| add_advice_on_case_ids(error, puzzle))?;
    job.wait_for_room(request.cost(puzzle)).await?;
    job.run_in_spawn_blocking(move |cancel| {
        let judgement = request.judge(puzzle, lang, cancel)?;
        app.metrics.record_verdicts(puzzle.id, &judgement);
        Ok(Reply::json(&judgement))
    })
    .await
}

/// The route's entry in the OpenAPI document.
pub fn operation(puzzle: &'static Puzzle) -> Result<Operation> {
    let example = example_request(puzzle)?;
    let request = JudgeRequest::read(example.to_string().as_bytes(), puzzle)?;
    let judgement = request.judge(puzzle, Lang::En, &Cancel::default())?;
    Ok(Operation::post(puzzle, "/judge", "judge")
        .summary("Judge a program's outputs")
        .description(
            "The status is 200 for `AC` and for `WA`. An invalid case gets a 422 that points at \
             it. The more small cases you send, the surer the diagnosis is.",
        )
        .json_body(request_schema(puzzle), example)
        .returns(
            "The verdicts, and the mistakes that they are consistent with.",
            &judgement,
        ))
}

/// A request has either a list of `cases`, or the fields of one case at its top level.
fn request_schema(puzzle: &Puzzle) -> Value {
    let mut fields = properties::<SubmittedOutput>();
    fields["output"]["type"] = json!(["string", "number"]);
    let case = schemas::object_with_input(
        puzzle,
        "Send `output`, and one of `case`, `grid` and `input`.",
        fields.clone(),
    );
    let cases = json!({"type": "array", "minItems": 1, "maxItems": MAX_CASES, "items": case});
    fields.extend(properties::<JudgeOptions>());
    fields.insert("cases".into(), cases);
    let description = "Send `cases`, or the fields of a single case.";
    schemas::object_with_input(puzzle, description, fields)
}

/// A request with one wrong output: that of the puzzle's first known mistake, if it has any.
fn example_request(puzzle: &Puzzle) -> Result<Value> {
    let Some(mistake) = puzzle.mistakes.first() else {
        return Ok(json!({"cases": [{"input": puzzle.example, "output": "0\n"}]}));
    };
    let KnownCounterexample { input, output, .. } = KnownCounterexample::of(puzzle, mistake)?;
    Ok(json!({"cases": [{"input": input, "output": format!("{output}\n")}]}))
}
