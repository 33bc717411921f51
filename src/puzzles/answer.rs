//! Turns a solve request into its answer: a score, warnings and, if asked for, a trace.
//!
//! The solve route and the `solve` command both call [`Puzzle::answer`]. A plain score
//! comes from the fast solver. A trace, or a score with a mistake, comes from the literal rules.

use serde::Serialize;
use utoipa::ToSchema;

use super::trace::PAGE_BYTES;
use super::{Mistake, Puzzle, Trace};
use crate::error::{Code, Error, Result};
use crate::i18n::Lang;
use crate::input::{Input, LocalizedWarning, SolveRequest, Warning};
use crate::work::{Cancel, Cost};

/// The result of solving one input.
#[derive(Serialize, ToSchema)]
pub struct Answer {
    /// The answer to the puzzle. It is always below 2^53.
    pub score: u64,
    /// Remarks about the request, which was still served.
    pub warnings: Vec<LocalizedWarning>,
    /// The rounds of the game. It is present only if the request has `trace`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub trace: Option<Trace>,
    /// The input as it was read, in clean text. It is present only if the request has `echo`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub input: Option<String>,
}

impl Puzzle {
    /// Solves a request by the right rules or, if a mistake is given, by the rules of that mistake.
    pub fn answer(
        &self,
        request: &SolveRequest,
        mistake: Option<&Mistake>,
        lang: Lang,
        cancel: &Cancel,
    ) -> Result<Answer> {
        let SolveRequest { input, options, .. } = request;
        let warnings = LocalizedWarning::all(&self.warnings(request)?, lang);
        let grid = &input.grid;
        let (score, trace) = if options.trace == Some(true) {
            let rules = mistake.map_or(self.literal, |mistake| mistake.rules);
            let first_round = options.first_round();
            let (score, trace) = Trace::page(rules, grid, first_round, PAGE_BYTES, cancel)?;
            (score, Some(trace))
        } else if let Some(mistake) = mistake {
            (mistake.rules.score(grid, cancel)?, None)
        } else {
            (self.score(grid, cancel)?, None)
        };
        Ok(Answer {
            score,
            warnings,
            trace,
            input: None,
        })
    }

    /// The cost of calling [`Self::answer`] without a mistake and of writing the result as JSON.
    pub fn answer_cost(&self, request: &SolveRequest) -> Cost {
        let costs = self.costs(request.input.grid.size());
        if request.options.trace != Some(true) {
            return costs.fast;
        }
        let whole_trace = costs.max_rounds * costs.round_bytes;
        // The last round of a page may go past the page's size.
        let page = whole_trace.min(PAGE_BYTES + costs.round_bytes);
        costs.literal + Cost::of_reply(page)
    }

    /// The warnings that the sender of a request should see. With `strict`, an input outside the
    /// contest limits is an error and not a warning.
    pub fn warnings(&self, request: &SolveRequest) -> Result<Vec<Warning>> {
        let mut warnings = request.warnings.clone();
        let strict = request.options.strict == Some(true);
        warnings.extend(self.contest_warning(&request.input, strict)?);
        Ok(warnings)
    }

    /// The warning for an input that is outside the contest limits. With `strict` it is an error.
    pub fn contest_warning(&self, input: &Input, strict: bool) -> Result<Option<Warning>> {
        self.format.check_rule(&input.grid)?;
        match self.format.contest_breach(input) {
            Some(detail) if strict => Err(Error::new(Code::OutsideContestLimits, detail)),
            breach => Ok(breach.map(|detail| Warning {
                code: "outside-contest-limits",
                detail,
            })),
        }
    }
}
