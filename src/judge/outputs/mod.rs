//! A request to judge: outputs for suite cases or for inputs of the sender's own.

use std::collections::hash_map::Entry;
use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use serde::Serialize;
use utoipa::ToSchema;

use super::diagnosis::{self, Diagnosis, Evidence, REPLAYED_CELLS};
use super::verdict::{Reason, Verdict, check};
use crate::error::{Code, Error, Result, quote};
use crate::grid::Grid;
use crate::i18n::{Lang, Text, message};
use crate::input::json::{Json, Object};
use crate::input::{INPUT_FIELDS, LocalizedWarning, Warning, decode_body, number, read_input};
use crate::json::schema::Fields;
use crate::puzzles::random::Seed;
use crate::puzzles::{Case, Puzzle};
use crate::work::{Cancel, Cost};

pub const MAX_CASES: usize = 1000;

static SEED: LazyLock<Fields<Seed>> = LazyLock::new(Fields::derive);
static SUBMITTED_OUTPUT: LazyLock<Fields<SubmittedOutput>> = LazyLock::new(Fields::derive);

pub struct JudgeRequest {
    pub seed: u64,
    pub outputs: Vec<SubmittedOutput>,
}

#[derive(ToSchema)]
pub struct SubmittedOutput {
    /// The id of a suite case, in place of `grid` or `input`.
    #[schema(rename = "case", value_type = String)]
    pub source: InputSource,
    /// What the program printed. It is split on white space and compared as text.
    pub output: String,
}

pub enum InputSource {
    Case(&'static Case),
    Own(Grid, Vec<Warning>),
}

#[derive(Debug, Serialize, ToSchema)]
pub struct Judgement {
    /// `AC` if every case passed, and otherwise `WA`.
    pub verdict: Verdict,
    pub passed: usize,
    pub total: usize,
    /// In the order of the request's cases.
    pub results: Vec<CaseResult>,
    /// The known mistakes that reproduce every number sent for a grid of up to 900 cells.
    pub diagnosis: Vec<Diagnosis>,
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
    pub warnings: Vec<LocalizedWarning>,
}

impl JudgeRequest {
    pub fn read(body: &[u8], puzzle: &'static Puzzle) -> Result<Self> {
        let body = decode_body(body)?;
        let case_fields = || SUBMITTED_OUTPUT.names().chain(INPUT_FIELDS);
        let top = Json::parse(&body)?.object(SEED.names().chain(["cases"]).chain(case_fields()))?;
        let mut batch = Self {
            seed: top.read(&SEED)?.seed,
            outputs: Vec::new(),
        };
        if !top.has("cases") {
            batch.add(&top, puzzle)?;
            return Ok(batch);
        }
        for field in case_fields() {
            top.one_of(&["cases", field])?;
        }
        top.require("cases", |cases| {
            let wrong_count = || {
                Error::new(
                    Code::InvalidField,
                    message!(
                        "a batch has from 1 to {MAX_CASES} cases",
                        "케이스는 한 번에 1개 이상 {MAX_CASES}개 이하로 보내세요"
                    ),
                )
            };
            let count = cases.each(
                Text("an array of cases", "케이스의 배열"),
                |index, case| {
                    if index == MAX_CASES {
                        Err(wrong_count())
                    } else {
                        batch.add(&case.object(case_fields())?, puzzle)
                    }
                },
            )?;
            if count == 0 {
                Err(wrong_count())
            } else {
                Ok(())
            }
        })?;
        Ok(batch)
    }

    fn add(&mut self, case: &Object, puzzle: &'static Puzzle) -> Result<()> {
        let source = if case.has("case") {
            for field in INPUT_FIELDS {
                case.one_of(&["case", field])?;
            }
            InputSource::Case(case.require("case", |id| find_case(puzzle, &id.string()?))?)
        } else if case.has("grid") || case.has("input") {
            let (input, warnings) = read_input(case, &puzzle.format)?;
            InputSource::Own(input.grid, warnings)
        } else {
            return Err(Error::new(
                Code::MissingField,
                message!(
                    "say what the output is for: case (an id from the suite), grid or input",
                    "어느 입력에 대한 출력인지 case(테스트 케이스의 id), grid, input 중 하나로 알려 주세요"
                ),
            )
            .at(""));
        };
        self.outputs.push(SubmittedOutput {
            source,
            output: case.require("output", read_output)?,
        });
        Ok(())
    }

    /// Of [`Self::judge`], and of its JSON.
    pub fn cost(&self, puzzle: &Puzzle) -> Cost {
        let (mut drawn, mut solving, mut kept) = (HashSet::new(), Cost::default(), 0);
        for SubmittedOutput { source, output } in &self.outputs {
            let (size, solve) = match source {
                InputSource::Own(grid, _) => (grid.size(), puzzle.costs(grid.size()).fast),
                InputSource::Case(case) if drawn.insert(&case.id) => {
                    (case.size(), puzzle.drawing_cost(case.size()))
                }
                InputSource::Case(case) => (case.size(), Cost::default()),
            };
            solving = solving
                .then(solve)
                .then(diagnosis::replay_cost(puzzle, size));
            // The evidence, and a result with its warning.
            kept += 2 * (size.cells()).min(REPLAYED_CELLS) + output.len() + 1536;
        }
        solving + Cost::new(kept, 0)
    }

    pub fn judge(self, puzzle: &Puzzle, lang: Lang, cancel: &Cancel) -> Result<Judgement> {
        // A suite case is built and solved once. Its grid is kept only if a diagnosis can use it.
        let mut solved: HashMap<&str, (u64, Option<Grid>)> = HashMap::new();
        let mut evidence = Evidence::default();
        let mut results = Vec::new();
        for SubmittedOutput { source, output } in &self.outputs {
            cancel.check()?;
            let (expected, grid, warnings) = match source {
                InputSource::Own(grid, warnings) => (
                    puzzle.score(grid, cancel)?,
                    Some(grid),
                    LocalizedWarning::all(warnings, lang),
                ),
                InputSource::Case(case) => {
                    let (expected, grid) = match solved.entry(&case.id) {
                        Entry::Occupied(entry) => entry.into_mut(),
                        Entry::Vacant(entry) => {
                            let grid = puzzle.build(case, self.seed).grid;
                            let expected = puzzle.score(&grid, cancel)?;
                            entry.insert((
                                expected,
                                (case.cells() <= REPLAYED_CELLS).then_some(grid),
                            ))
                        }
                    };
                    (*expected, grid.as_ref(), Vec::new())
                }
            };
            if let Some(grid) = grid {
                evidence.record(grid, expected, output);
            }
            let reason = check(output, expected).err();
            results.push(CaseResult {
                verdict: Verdict::of(reason.is_none()),
                expected,
                reason,
                warnings,
            });
        }
        let (passed, total) = (
            results
                .iter()
                .filter(|result| result.reason.is_none())
                .count(),
            results.len(),
        );
        Ok(Judgement {
            verdict: Verdict::of(passed == total),
            passed,
            total,
            results,
            diagnosis: evidence.diagnose(puzzle, lang, cancel)?,
        })
    }
}

pub fn find_case<'a>(puzzle: &'a Puzzle, id: &str) -> Result<&'a Case> {
    let unknown = || {
        let id = quote(id);
        Error::new(
            Code::UnknownCase,
            message!("there is no case {id}", "{id} 케이스는 없습니다"),
        )
    };
    puzzle.case(id).ok_or_else(unknown)
}

pub(super) fn read_output(output: Json) -> Result<String> {
    if output.is_number() {
        Ok(number::integer(output.source())
            .map_or_else(|| output.source().into(), |number| number.to_string()))
    } else if output.source().starts_with('"') {
        output.string()
    } else {
        Err(output.mismatch(Text(
            "what the program printed, as a string or a number",
            "프로그램의 출력(문자열 또는 수)",
        )))
    }
}
