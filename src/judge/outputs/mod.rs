//! Judges a batch of outputs, for `POST /{puzzle}/judge` and for the library's `Puzzle::judge`.
//!
//! The sender has already run a program, on cases of the suite or on inputs of their own. For each
//! output, [`JudgeRequest::judge`] solves the input and compares the two. At the end it looks for
//! the known mistakes that explain all the outputs together. The `read` module builds a request
//! from JSON.

mod cost;
mod read;

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use serde::Serialize;
use utoipa::ToSchema;

pub use self::read::{JudgeOptions, MAX_CASES, find_case, read_output};
use super::diagnosis::{Diagnosis, Evidence, MAX_REPLAYED_CELLS};
use super::verdict::{NUMBER_FORMAT_ADVICE, Reason, Verdict, check, is_misspelt_number};
use crate::error::Result;
use crate::grid::Grid;
use crate::i18n::Lang;
use crate::input::{Input, LocalizedWarning, Warning};
use crate::puzzles::{Case, Puzzle};
use crate::work::Cancel;

/// A batch of outputs to judge.
pub struct JudgeRequest {
    /// The seed from which the sender's suite cases were drawn.
    pub seed: u64,
    pub outputs: Vec<SubmittedOutput>,
}

/// What a program printed for one input.
#[derive(ToSchema)]
pub struct SubmittedOutput {
    /// The id of a suite case, in place of `grid` or `input`.
    #[schema(rename = "case", value_type = String)]
    pub source: InputSource,
    /// What the program printed. It is split on white space and compared as text. Null is an
    /// empty output.
    pub output: String,
}

/// The input that a program was run on.
pub enum InputSource {
    /// A case of the puzzle's suite. Its grid is drawn again from the request's seed.
    Case(&'static Case),
    /// An input that the sender supplied, and the warnings from reading it.
    Own(Input, Vec<Warning>),
}

/// The result of judging a batch of outputs.
#[derive(Debug, Serialize, ToSchema)]
pub struct Judgement {
    /// `AC` if every case passed, and otherwise `WA`.
    pub verdict: Verdict,
    /// The number of outputs that are right.
    pub passed: usize,
    /// The number of outputs that were sent.
    pub total: usize,
    /// One result for each of the request's cases, in the same order.
    pub results: Vec<CaseResult>,
    /// The known mistakes that reproduce every number sent for a grid of up to 900 cells.
    pub diagnosis: Vec<Diagnosis>,
}

/// The result of judging one output.
#[derive(Debug, Serialize, ToSchema)]
pub struct CaseResult {
    pub verdict: Verdict,
    /// The right answer.
    pub expected: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub reason: Option<Reason>,
    /// Remarks about the case's input or the form of its output. It is present only if there are any.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<LocalizedWarning>,
}

impl JudgeRequest {
    /// Judges every output, and diagnoses the wrong ones.
    pub fn judge(self, puzzle: &Puzzle, lang: Lang, cancel: &Cancel) -> Result<Judgement> {
        // A batch may name one suite case many times, but the case is drawn and solved only once.
        let mut solved_cases: HashMap<&str, SolvedCase> = HashMap::new();
        let mut evidence = Evidence::default();
        let mut results = Vec::new();
        for SubmittedOutput { source, output } in &self.outputs {
            cancel.check()?;
            let result = match source {
                InputSource::Own(input, warnings) => {
                    let expected = puzzle.score(&input.grid, cancel)?;
                    evidence.record(&input.grid, expected, output);
                    let strict = false;
                    let mut warnings = warnings.clone();
                    warnings.extend(puzzle.contest_warning(input, strict)?);
                    CaseResult::new(output, expected, &warnings, lang)
                }
                InputSource::Case(case) => {
                    let solved = match solved_cases.entry(&case.id) {
                        Entry::Occupied(entry) => entry.into_mut(),
                        Entry::Vacant(entry) => {
                            entry.insert(SolvedCase::new(puzzle, case, self.seed, cancel)?)
                        }
                    };
                    if let Some(grid) = &solved.grid {
                        evidence.record(grid, solved.expected, output);
                    }
                    CaseResult::new(output, solved.expected, &[], lang)
                }
            };
            results.push(result);
        }

        let total = results.len();
        let passed = results
            .iter()
            .filter(|result| result.verdict == Verdict::Ac)
            .count();
        Ok(Judgement {
            verdict: Verdict::of(passed == total),
            passed,
            total,
            results,
            diagnosis: evidence.diagnose(puzzle, lang, cancel)?,
        })
    }
}

impl CaseResult {
    fn new(output: &str, expected: u64, warnings: &[Warning], lang: Lang) -> Self {
        let mut warnings = LocalizedWarning::all(warnings, lang);
        if is_misspelt_number(output) {
            warnings.push(LocalizedWarning {
                code: "number-format",
                detail: NUMBER_FORMAT_ADVICE.get(lang).into(),
            });
        }
        let reason = check(output, expected).err();
        Self {
            verdict: Verdict::of(reason.is_none()),
            expected,
            reason,
            warnings,
        }
    }
}

/// A suite case that has been drawn and solved.
struct SolvedCase {
    expected: u64,
    /// The grid is kept only if it is small enough for a diagnosis to use.
    grid: Option<Grid>,
}

impl SolvedCase {
    fn new(puzzle: &Puzzle, case: &Case, seed: u64, cancel: &Cancel) -> Result<Self> {
        let grid = puzzle.build(case, seed).grid;
        Ok(Self {
            expected: puzzle.score(&grid, cancel)?,
            grid: (case.cells() <= MAX_REPLAYED_CELLS).then_some(grid),
        })
    }
}
