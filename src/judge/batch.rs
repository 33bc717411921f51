//! A request to judge: outputs for suite cases or for inputs of the sender's own.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use serde::Serialize;
use utoipa::ToSchema;

use super::diagnosis::{self, Diagnosis, Evidence};
use super::verdict::{Reason, check};
use crate::cancel::Cancel;
use crate::error::{Code, Error, Result, quote};
use crate::grid::Grid;
use crate::input::json::{Json, Object};
use crate::input::{INPUT_FIELDS, Warning, decode_body, number, read_input};
use crate::lang::Lang;
use crate::puzzles::{Case, Puzzle};
use crate::random::MAX_SEED;

pub const MOST_CASES: usize = 1000;

pub struct Batch {
    seed: u64,
    suite: Vec<Case>,
    submissions: Vec<Submission>,
}

struct Submission {
    subject: Subject,
    output: String,
}

enum Subject {
    /// An index into the suite.
    Case(usize),
    Own(Grid, Vec<Warning>),
}

#[derive(Debug, Serialize, ToSchema)]
pub struct Judgement {
    /// `AC` if every case passed.
    pub verdict: Verdict,
    pub passed: usize,
    pub total: usize,
    /// In the order of the request's cases.
    pub results: Vec<CaseResult>,
    /// The known mistakes that reproduce every number sent for a grid of up to 900 cells.
    pub diagnosis: Vec<Diagnosis>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "UPPERCASE")]
pub enum Verdict {
    Ac,
    Wa,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct CaseResult {
    pub verdict: Verdict,
    pub expected: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub reason: Option<Reason>,
    /// Present if lines of the case's `input` were skipped.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<Warning>,
}

impl Batch {
    pub fn read(body: &[u8], puzzle: &Puzzle) -> Result<Self> {
        let body = decode_body(body)?;
        let case_fields = [&["case", "output"][..], &INPUT_FIELDS].concat();
        let top = Json::parse(&body)?.object(&[&["seed", "cases"][..], &case_fields].concat())?;
        let seed = top.get("seed", |seed| seed.integer(0..=MAX_SEED))?.unwrap_or(0);
        let mut batch = Self { seed, suite: puzzle.suite(), submissions: Vec::new() };
        if !top.has("cases") {
            batch.add(&top, puzzle)?;
            return Ok(batch);
        }
        for field in &case_fields {
            top.one_of(&["cases", field])?;
        }
        top.require("cases", |cases| {
            let wrong_count =
                || Error::new(Code::InvalidField, format!("a batch has from 1 to {MOST_CASES} cases"));
            let count = cases.each("an array of cases", |index, case| {
                if index == MOST_CASES {
                    Err(wrong_count())
                } else {
                    batch.add(&case.object(&case_fields)?, puzzle)
                }
            })?;
            if count == 0 { Err(wrong_count()) } else { Ok(()) }
        })?;
        Ok(batch)
    }

    fn add(&mut self, case: &Object, puzzle: &Puzzle) -> Result<()> {
        let subject = if case.has("case") {
            for field in INPUT_FIELDS {
                case.one_of(&["case", field])?;
            }
            Subject::Case(case.require("case", |id| find_case(&self.suite, &id.string()?, puzzle))?)
        } else if case.has("grid") || case.has("input") {
            let (input, warnings) = read_input(case, &puzzle.format)?;
            Subject::Own(input.grid, warnings)
        } else {
            return Err(Error::new(
                Code::MissingField,
                "say what the output is for: case (an id from the suite), grid or input",
            )
            .at(""));
        };
        self.submissions.push(Submission { subject, output: case.require("output", read_output)? });
        Ok(())
    }

    pub fn len(&self) -> usize {
        self.submissions.len()
    }

    /// The cells of the largest grid, which decide how much memory judging needs.
    pub fn most_cells(&self) -> usize {
        let cells = |submission: &Submission| match &submission.subject {
            Subject::Case(index) => self.suite[*index].cells(),
            Subject::Own(grid, _) => grid.cells().len(),
        };
        self.submissions.iter().map(cells).max().unwrap_or(0)
    }

    pub fn judge(self, puzzle: &Puzzle, lang: Lang, cancel: &Cancel) -> Result<Judgement> {
        // A suite case is built and solved once. Its grid is kept only if a diagnosis can use it.
        let mut solved: HashMap<usize, (u64, Option<Grid>)> = HashMap::new();
        let mut evidence = Evidence::default();
        let mut results = Vec::new();
        for Submission { subject, output } in &self.submissions {
            cancel.check()?;
            let (expected, grid, warnings) = match subject {
                Subject::Own(grid, warnings) => ((puzzle.score)(grid, cancel)?, Some(grid), warnings.clone()),
                Subject::Case(index) => {
                    if let Entry::Vacant(entry) = solved.entry(*index) {
                        let grid = puzzle.build(&self.suite[*index], self.seed).grid;
                        entry.insert((
                            (puzzle.score)(&grid, cancel)?,
                            (grid.cells().len() <= diagnosis::MOST_CELLS).then_some(grid),
                        ));
                    }
                    (solved[index].0, solved[index].1.as_ref(), Vec::new())
                }
            };
            if let Some(grid) = grid {
                evidence.record(grid, expected, output);
            }
            let reason = check(output, expected).err();
            results.push(CaseResult { verdict: Verdict::of(reason.is_none()), expected, reason, warnings });
        }
        let (passed, total) =
            (results.iter().filter(|result| result.reason.is_none()).count(), results.len());
        Ok(Judgement {
            verdict: Verdict::of(passed == total),
            passed,
            total,
            results,
            diagnosis: evidence.diagnose(puzzle, lang, cancel)?,
        })
    }
}

impl Verdict {
    fn of(passed: bool) -> Self {
        if passed { Self::Ac } else { Self::Wa }
    }
}

pub fn find_case(suite: &[Case], id: &str, puzzle: &Puzzle) -> Result<usize> {
    let unknown = || {
        Error::new(
            Code::UnknownCase,
            format!("there is no case {}; GET /{}/cases lists them", quote(id), puzzle.id),
        )
    };
    suite.iter().position(|case| case.id == id).ok_or_else(unknown)
}

fn read_output(output: Json) -> Result<String> {
    if output.is_number() {
        Ok(number::integer(output.source())
            .map_or_else(|| output.source().into(), |number| number.to_string()))
    } else if output.source().starts_with('"') {
        output.string()
    } else {
        Err(output.mismatch("what the program printed, as a string or a number"))
    }
}
