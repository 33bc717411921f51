//! `POST /{puzzle}/test`, with which a client tests a program that it runs itself.
//!
//! Each reply names inputs to run, and the client sends the outputs in its next request, until a
//! reply has the report. The test's state travels with the client, so the server keeps nothing. The
//! handler only connects HTTP to [`TestRequest`], which drives the engine.

use axum::extract::State;
use axum::response::Response;
use serde_json::{Map, Value, json};
use utoipa::ToSchema;

use crate::error::Result;
use crate::http::job::{Job, Reply};
use crate::http::openapi::{Operation, schemas};
use crate::i18n::Lang;
use crate::json::schema::properties;
use crate::judge::engine::{
    ENDINGS, Finding, MAX_FINDINGS, MAX_OWN_CASES, RUN_VERDICTS, RunEnding, RunOutput,
    RunnerProfile, TestOptions, TestRequest,
};
use crate::puzzles::Puzzle;
use crate::work::Cancel;

pub async fn test(State(puzzle): State<&'static Puzzle>, mut job: Job) -> Result<Response> {
    job.parameters.expect_none()?;
    let lang = job.lang;
    let request = job
        .parse(move |body| TestRequest::read(body, puzzle))
        .await?;
    job.wait_for_room(request.cost(puzzle)).await?;
    job.run_in_spawn_blocking(move |cancel| Ok(Reply::json(&request.answer(puzzle, lang, cancel)?)))
        .await
}

/// The route's entry in the OpenAPI document.
pub fn operation(puzzle: &'static Puzzle) -> Result<Operation> {
    let mut operation = Operation::post(puzzle, "/test", "test")
        .summary("Test a program, a batch of inputs at a time")
        .description(
            "Start with `{}` or a `seed`. Run the program on each input of `next`, and send the \
             `runs` back with the `state`. Repeat until the reply has a `report`. You may send \
             the runs of only the first few inputs.",
        );
    let run = define_run(&mut operation);
    let runner = operation.define("RunnerProfile", closed_object::<RunnerProfile>());

    let first_request = TestRequest::read(b"{}", puzzle)?;
    let mut reply = first_request.answer(puzzle, Lang::En, &Cancel::default())?;
    reply.next.truncate(1);
    reply.state = "H4sI…".into();
    Ok(operation
        .json_body(request_schema(puzzle, run, runner), json!({"seed": 0}))
        .returns("The inputs to run next, or the report.", &reply))
}

/// Adds the schema of one element of `runs` to the document, and returns a reference to it.
fn define_run(operation: &mut Operation) -> Value {
    let one_of = |choices: &[(&str, RunEnding)]| {
        let names: Vec<&str> = choices.iter().map(|&(name, _)| name).collect();
        json!({"type": "string", "enum": names})
    };
    let verdict = operation.define("RunVerdict", one_of(RUN_VERDICTS));
    let ending = operation.define("RunEnding", one_of(ENDINGS));
    let finding = operation.define("Finding", closed_object::<Finding>());
    let own_fields = json!({
        "id": {"type": "string", "description": "The id of the input, from `next`."},
        "output": {
            "type": ["string", "number", "null"],
            "description": "What the program printed. Null is an empty output.",
        },
        "verdict": {
            "oneOf": [verdict, {"type": "null"}],
            "description": "Send this if the program did not end normally. `SKIP` is for an \
                input that you cannot run, and is not a failure. `CE` ends the test.",
        },
        "ending": {
            "oneOf": [ending, {"type": "null"}],
            "description": "Send this in place of `verdict` to let the server decide what the \
                ending means.",
        },
        "findings": {"type": ["array", "null"], "maxItems": MAX_FINDINGS, "items": finding},
    });
    let mut fields = own_fields.as_object().cloned().unwrap_or_default();
    fields.extend(properties::<RunOutput>());
    let run = json!({
        "type": "object",
        "additionalProperties": false,
        "required": ["id"],
        "properties": fields,
    });
    operation.define("Run", run)
}

/// The schema of a struct in a request, where an unknown field is an error.
fn closed_object<T: ToSchema>() -> Value {
    let mut schema = json!(T::schema());
    schema["additionalProperties"] = false.into();
    schema
}

fn request_schema(puzzle: &Puzzle, run: Value, runner: Value) -> Value {
    let mut fields = properties::<TestOptions>();
    // A generated client sends every default, and a seed beside a state is an error.
    if let Some(seed) = fields["seed"].as_object_mut() {
        seed.shift_remove("default");
    }
    let cases = json!({
        "type": "array",
        "maxItems": MAX_OWN_CASES,
        "items": schemas::object_with_input(puzzle, "Send `grid` or `input`.", Map::new()),
        "description": "In the first request: your own inputs, which run before the suite.",
    });
    let state = json!({
        "type": "string",
        "description": "In later requests: the `state` of the last reply.",
    });
    let runs = json!({
        "type": "array",
        "items": run,
        "description": "In later requests: what the program did on the last reply's inputs.",
    });
    fields.insert("cases".into(), cases);
    fields.insert("state".into(), state);
    fields.insert("runs".into(), runs);
    let mut schema =
        schemas::request_object("The first request of a test, or a later one.", fields);
    schema["properties"]["runner"] = json!({"oneOf": [runner, {"type": "null"}]});
    schema
}
