//! The answer to a solve request, for the routes, the command line and the library alike.

use serde::Serialize;
use utoipa::ToSchema;

use super::trace::PAGE_BYTES;
use super::{Mistake, Puzzle, Trace};
use crate::error::{Code, Error, Result};
use crate::i18n::Lang;
use crate::input::{LocalizedWarning, SolveRequest, Warning};
use crate::work::{Cancel, Cost};

#[derive(Serialize, ToSchema)]
pub struct Answer {
    /// Always below 2^53.
    pub score: u64,
    pub warnings: Vec<LocalizedWarning>,
    /// Only with `trace`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub trace: Option<Trace>,
    /// Only with `echo`: the input as it was read, in clean text.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub input: Option<String>,
}

impl Puzzle {
    /// Solves by the right rules, or with a mistake in them.
    pub fn answer(
        &self,
        request: &SolveRequest,
        mistake: Option<&Mistake>,
        lang: Lang,
        cancel: &Cancel,
    ) -> Result<Answer> {
        let SolveRequest { input, options, .. } = request;
        let warnings = LocalizedWarning::all(&self.warnings(request)?, lang);
        let rules = mistake.map(|mistake| mistake.rules);
        let (score, trace) = if options.trace == Some(true) {
            let rules = rules.unwrap_or(self.literal);
            let (score, trace) = Trace::page(
                rules,
                &input.grid,
                options.first_round(),
                PAGE_BYTES,
                cancel,
            )?;
            (score, Some(trace))
        } else if let Some(rules) = rules {
            (rules.score(&input.grid, cancel)?, None)
        } else {
            (self.score(&input.grid, cancel)?, None)
        };
        Ok(Answer {
            score,
            warnings,
            trace,
            input: None,
        })
    }

    /// Of [`Self::answer`] by the right rules, and of its JSON.
    pub fn answer_cost(&self, request: &SolveRequest) -> Cost {
        let costs = self.costs(request.input.grid.size());
        if request.options.trace != Some(true) {
            return costs.fast;
        }
        let page = (costs.max_rounds * costs.round_bytes).min(PAGE_BYTES + costs.round_bytes);
        costs.literal + Cost::of_reply(page)
    }

    /// What the sender should know about a request. With `strict`, a breach of the contest limits is an error.
    pub fn warnings(&self, request: &SolveRequest) -> Result<Vec<Warning>> {
        let mut warnings = request.warnings.clone();
        if let Some(detail) = self.format.contest_breach(&request.input) {
            if request.options.strict == Some(true) {
                return Err(Error::new(Code::OutsideContestLimits, detail));
            }
            warnings.push(Warning {
                code: "outside-contest-limits",
                detail,
            });
        }
        Ok(warnings)
    }
}
