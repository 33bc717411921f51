//! `POST /{puzzle}/test`: which inputs to run, until there is a report.

use axum::response::Response;
use serde_json::json;

use crate::error::Result;
use crate::http::job::{Job, Plan};
use crate::http::parameters::NoParameters;
use crate::http::reply::Reply;
use crate::http::spec::{Operation, schema};
use crate::i18n::Lang;
use crate::json::schema::properties;
use crate::judge::engine::{MAX_OWN_CASES, TestOptions, TestRequest};
use crate::puzzles::Puzzle;
use crate::work::Cancel;

pub async fn test(puzzle: &'static Puzzle, _: NoParameters, job: Job) -> Result<Response> {
    let lang = job.lang;
    job.spawn_blocking(move |body| {
        let request = TestRequest::read(body, puzzle)?;
        Ok(Plan::new(request.cost(puzzle), move |cancel| {
            Ok(Reply::json(&request.answer(puzzle, lang, cancel)?))
        }))
    })
    .await
}

pub fn test_doc(puzzle: &'static Puzzle) -> Result<Operation> {
    let description = "Start with `{}` or a `seed`. Run the program on each input of `next`, and send the `runs` back with the `state`, until there is a `report`. You may answer only the first few.";
    let mut operation = Operation::of(
        puzzle,
        "test",
        "Test a program, a batch of inputs at a time",
        description,
    );
    let verdict = operation.define(
        "RunVerdict",
        json!({"type": "string", "enum": ["TLE", "RTE", "MLE", "SKIP"]}),
    );
    let run = operation.define("Run", json!({
        "type": "object",
        "additionalProperties": false,
        "required": ["id"],
        "properties": {
            "id": {"type": "string", "description": "From `next`."},
            "output": {"type": ["string", "number", "null"], "description": "What the program printed. Null is an empty output."},
            "verdict": {"oneOf": [verdict, {"type": "null"}], "description": "If it did not end normally. `SKIP` is for an input that cannot be run here, and is no failure."},
        },
    }));
    let case = schema::with_input(puzzle, "Send `grid` or `input`.", Default::default());
    let mut fields = properties::<TestOptions>();
    // A generated client sends every default, and a seed beside a state is an error.
    fields["seed"]
        .as_object_mut()
        .and_then(|seed| seed.shift_remove("default"));
    fields.extend([
        ("cases".into(), json!({"type": "array", "maxItems": MAX_OWN_CASES, "items": case, "description": "First request: your own inputs, which run before the suite."})),
        ("state".into(), json!({"type": "string", "description": "Later requests: from the last reply."})),
        ("runs".into(), json!({"type": "array", "items": run, "description": "Later requests: how the inputs of the last reply went."})),
    ]);

    let mut reply =
        TestRequest::read(b"{}", puzzle)?.answer(puzzle, Lang::En, &Cancel::default())?;
    reply.next.truncate(1);
    reply.state = "H4sI…".into();
    Ok(operation
        .body(
            "application/json",
            schema::object("A first request, or a later one.", fields),
            json!({"seed": 0}),
        )
        .returns("The inputs to run next, or the report.", &reply))
}
