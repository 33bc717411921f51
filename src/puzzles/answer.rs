//! The answer to a solve request, for the routes and the command line alike.

use serde::Serialize;

use super::{Mistake, Puzzle, Trace, Tracer};
use crate::cancel::Cancel;
use crate::error::{Code, Error, Result};
use crate::input::{SolveRequest, Warning};

#[derive(Serialize)]
pub struct Answer {
    pub score: u64,
    pub warnings: Vec<Warning>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub trace: Option<Trace>,
    /// The input as clean text, for a caller that asks to have it back.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub input: Option<String>,
}

impl Puzzle {
    /// Solves by the right rules, or with a mistake in them.
    pub fn answer(
        &self,
        request: &SolveRequest,
        mistake: Option<&Mistake>,
        cancel: &Cancel,
    ) -> Result<Answer> {
        let SolveRequest { input, options, .. } = request;
        let mut warnings = request.warnings.clone();
        if let Some(detail) = self.format.contest_breach(input) {
            if options.strict == Some(true) {
                return Err(Error::new(Code::OutsideContestLimits, detail));
            }
            warnings.push(Warning { code: "outside-contest-limits", detail });
        }
        let (score, trace) = match (options.trace == Some(true), mistake) {
            (false, None) => ((self.score)(&input.grid, cancel)?, None),
            (false, Some(mistake)) => (mistake.rules.score(&input.grid, cancel)?, None),
            (true, _) => {
                let mut tracer = Tracer::page(options.from_round.unwrap_or(1));
                mistake.map_or(self.literal, |mistake| mistake.rules).trace(
                    &input.grid,
                    cancel,
                    &mut tracer,
                )?;
                let (score, trace) = tracer.finish();
                (score, Some(trace))
            }
        };
        Ok(Answer { score, warnings, trace, input: None })
    }
}
