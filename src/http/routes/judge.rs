//! `POST /{puzzle}/judge`: verdicts, and the mistake that explains them.

use axum::http::Method;
use serde_json::json;

use super::{Route, operation};
use crate::cancel::Cancel;
use crate::error::Result;
use crate::http::call::Call;
use crate::http::spec::schema;
use crate::http::work::{Job, Reply};
use crate::judge::batch::{Batch, MOST_CASES};
use crate::judge::diagnosis::{self, Counterexample};
use crate::lang::Lang;
use crate::puzzles::Puzzle;

fn judge(puzzle: &Puzzle, call: &Call, job: &mut Job) -> Result<Reply> {
    let batch = Batch::read(&call.body.bytes, puzzle)?;
    // The cases as read and as evidence, a result for each, and one solver at a time.
    let per_case = batch.most_cells().min(diagnosis::MOST_CELLS) + 256;
    job.claim(
        2 * call.body.bytes.len() + batch.len() * per_case + (puzzle.memory)(batch.most_cells()).score,
    )?;
    let judgement = batch.judge(puzzle, call.lang, &job.cancel)?;
    job.service.metrics.record_verdicts(puzzle.id, judgement.passed, judgement.total - judgement.passed);
    Reply::json(&judgement)
}

pub(super) fn route(puzzle: &'static Puzzle) -> Result<Route> {
    let mut fields = json!({
        "case": {"type": "string", "description": "The id of a suite case, in place of `grid` or `input`."},
        "output": {"type": ["string", "number"], "description": "What the program printed. It is split on white space and compared as text."},
    });
    let case =
        schema::with_input(puzzle, "Send `output`, and one of `case`, `grid` and `input`.", fields.clone());
    fields["seed"] = schema::seed();
    fields["cases"] = json!({"type": "array", "minItems": 1, "maxItems": MOST_CASES, "items": case});
    let request = schema::with_input(
        puzzle,
        "Send `cases`, or the fields of a single case. `seed` is the suite's.",
        fields,
    );

    let wrong = Counterexample::of(puzzle, &puzzle.mistakes[0])?;
    let example = json!({"cases": [{"input": wrong.input, "output": format!("{}\n", wrong.output)}]});
    let judgement =
        Batch::read(example.to_string().as_bytes(), puzzle)?.judge(puzzle, Lang::En, &Cancel::default())?;
    let description = "Both verdicts are 200. An invalid case is a 422 that points at it. The more small cases you send, the surer the diagnosis.";
    let operation = operation(puzzle, "judge", "Judge a program's outputs", description)
        .body("application/json", request, example)
        .returns("The verdicts, and the mistakes that they are consistent with.", &judgement);
    Ok(Route::of_puzzle(puzzle, Method::POST, "/judge", operation, judge))
}
