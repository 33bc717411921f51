//! The result of one test as JSON, for `gridjudge test --json` and `gridjudge grade --json`.
//!
//! It has the fields of the report that `POST /{puzzle}/test` gives. It adds two that the server
//! cannot know, because the server does not run the program.

use serde::Serialize;

use crate::judge::engine::Report;
use crate::tester::TestResult;

/// The engine's report, with what was observed of the program's process.
#[derive(Serialize)]
pub struct JsonReport<'a> {
    #[serde(flatten)]
    report: &'a Report,
    /// What the program wrote to standard error when it ran on the counterexample.
    stderr: Option<&'a str>,
    /// The CPU time of the slowest run that exited.
    slowest_seconds: Option<f64>,
}

impl<'a> JsonReport<'a> {
    pub fn new(result: &'a TestResult) -> Self {
        Self {
            report: &result.report,
            stderr: result
                .counterexample_run
                .as_ref()
                .map(|run| run.stderr.as_str()),
            slowest_seconds: result.slowest.map(|cpu_time| cpu_time.as_secs_f64()),
        }
    }
}
