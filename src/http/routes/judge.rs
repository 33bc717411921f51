//! `POST /{puzzle}/judge`: verdicts, and the mistake that explains them.

use axum::response::Response;
use serde_json::json;

use crate::error::Result;
use crate::http::job::{Job, Plan};
use crate::http::parameters::NoParameters;
use crate::http::reply::Reply;
use crate::http::spec::{Operation, schema};
use crate::i18n::Lang;
use crate::json::schema::properties;
use crate::judge::diagnosis::KnownCounterexample;
use crate::judge::outputs::{JudgeRequest, MAX_CASES, SubmittedOutput};
use crate::puzzles::Puzzle;
use crate::puzzles::random::Seed;
use crate::work::Cancel;

pub async fn judge(puzzle: &'static Puzzle, _: NoParameters, job: Job) -> Result<Response> {
    let (service, lang) = (job.service.clone(), job.lang);
    job.spawn_blocking(move |body| {
        let batch = JudgeRequest::read(body, puzzle)
            .map_err(|error| super::cases::point_to_list(puzzle, error))?;
        Ok(Plan::new(batch.cost(puzzle), move |cancel| {
            let judgement = batch.judge(puzzle, lang, cancel)?;
            service.metrics.record_verdicts(
                puzzle.id,
                judgement.passed,
                judgement.total - judgement.passed,
            );
            Ok(Reply::json(&judgement))
        }))
    })
    .await
}

pub fn judge_doc(puzzle: &'static Puzzle) -> Result<Operation> {
    let mut fields = properties::<SubmittedOutput>();
    fields["output"]["type"] = json!(["string", "number"]);
    let case = schema::with_input(
        puzzle,
        "Send `output`, and one of `case`, `grid` and `input`.",
        fields.clone(),
    );
    fields.extend(properties::<Seed>());
    fields.insert(
        "cases".into(),
        json!({"type": "array", "minItems": 1, "maxItems": MAX_CASES, "items": case}),
    );
    let request = schema::with_input(
        puzzle,
        "Send `cases`, or the fields of a single case.",
        fields,
    );

    let wrong = puzzle
        .mistakes
        .first()
        .map(|mistake| KnownCounterexample::of(puzzle, mistake))
        .transpose()?;
    let (input, output) = wrong.map_or((puzzle.example, 0), |wrong| (wrong.input, wrong.output));
    let example = json!({"cases": [{"input": input, "output": format!("{output}\n")}]});
    let judgement = JudgeRequest::read(example.to_string().as_bytes(), puzzle)?.judge(
        puzzle,
        Lang::En,
        &Cancel::default(),
    )?;
    let description = "Both verdicts are 200. An invalid case is a 422 that points at it. The more small cases you send, the surer the diagnosis.";
    Ok(
        Operation::of(puzzle, "judge", "Judge a program's outputs", description)
            .body("application/json", request, example)
            .returns(
                "The verdicts, and the mistakes that they are consistent with.",
                &judgement,
            ),
    )
}
