//! `POST /{puzzle}`: the score, and the trace on request.

use axum::http::Method;
use serde_json::json;

use super::{Route, operation};
use crate::cancel::Cancel;
use crate::error::Result;
use crate::http::call::Call;
use crate::http::spec::schema;
use crate::http::work::{Job, Reply};
use crate::input::{SolveOptions, SolveRequest, Warning};
use crate::puzzles::{Answer, Puzzle, Trace, collect_schema};

fn solve(puzzle: &Puzzle, call: &Call, job: &mut Job) -> Result<Reply> {
    let query = &call.query;
    let from_query = SolveOptions {
        trace: query.flag("trace")?,
        from_round: query.integer("from_round", SolveOptions::ROUNDS)?,
        strict: query.flag("strict")?,
    };
    let mut request = SolveRequest::read(&call.body.bytes, &puzzle.format)?;
    request.options = request.options.or(from_query);
    let (cells, echo) = (request.input.grid.cells().len(), query.flag("echo")? == Some(true));
    let memory = (puzzle.memory)(cells);
    let solving = if request.options.trace == Some(true) { memory.trace } else { memory.score };
    job.claim(solving + if echo { 4 * cells } else { 0 })?;
    let answer = puzzle.answer(&request, None, &job.cancel)?;
    Reply::json(&Answer { input: echo.then(|| request.input.to_text()), ..answer })
}

pub(super) fn route(puzzle: &'static Puzzle) -> Result<Route> {
    let description = "The body decides how it is read, whatever its `Content-Type`: as JSON if it starts with `{` or `[`, and otherwise as the puzzle's text form. An option in the body wins over the same one in the query.";
    let mut operation = operation(puzzle, "solve", "Score a grid", description);
    let options = [
        ("trace", "Include the rounds.", json!({"type": "boolean", "default": false})),
        (
            "from_round",
            "The first round of the trace.",
            json!({"type": "integer", "minimum": 1, "maximum": SolveOptions::ROUNDS.end(), "default": 1}),
        ),
        ("strict", "Refuse a grid outside the contest limits.", json!({"type": "boolean", "default": false})),
    ];
    let mut fields = json!({});
    for (name, description, schema) in options {
        fields[name] = schema.clone();
        fields[name]["description"] = description.into();
        operation = operation.query(name, description, schema);
    }

    let count = |description: &str| json!({"type": "integer", "format": "int64", "minimum": 0, "description": description});
    let counters = json!({
        "type": "object",
        "required": ["round", "points", "score"],
        "properties": {"round": count("From 1."), "points": count("What this round scores."), "score": count("The total so far.")},
    });
    let rounds =
        json!({"type": "array", "items": {"allOf": [counters, operation.define(puzzle.round_schema)]}});
    let response = json!({
        "type": "object",
        "required": ["score", "warnings"],
        "properties": {
            "score": count("Always below 2^53."),
            "warnings": {"type": "array", "items": operation.define(collect_schema::<Warning>)},
            "input": {"type": "string", "description": "Only with `echo`."},
            "trace": {"allOf": [operation.define(collect_schema::<Trace>), {"type": "object", "properties": {"rounds": rounds}}]},
        },
    });

    let example = SolveRequest::read(puzzle.example.as_bytes(), &puzzle.format)?;
    let request = json!({"anyOf": [schema::with_input(puzzle, "Send `grid` or `input`.", fields), schema::grid(puzzle)]});
    let operation = operation
        .query(
            "echo",
            "Return the input as it was read, in clean text.",
            json!({"type": "boolean", "default": false}),
        )
        .body("application/json", request, json!({"grid": example.input.grid}))
        .body("text/plain", json!({"type": "string"}), puzzle.example.into())
        .returns_content(
            "The score.",
            "application/json",
            json!({"schema": response, "example": puzzle.answer(&example, None, &Cancel::default())?}),
        );
    Ok(Route::of_puzzle(puzzle, Method::POST, "", operation, solve))
}
