//! Reads the JSON body of `POST /{puzzle}/judge` into a [`JudgeRequest`].
//!
//! The body has either a list of `cases`, or the fields of one case at its top level. A case names
//! its input by the id of a suite case, or carries the input itself:
//!
//! ```text
//! {"seed": 7, "cases": [{"case": "random-8x8", "output": "12"}, {"grid": [[1]], "output": 0}]}
//! {"input": "2 2\n1 0\n0 1\n", "output": "3\n"}
//! ```

use std::sync::LazyLock;

use serde::Deserialize;
use utoipa::ToSchema;

use super::{InputSource, JudgeRequest, SubmittedOutput};
use crate::error::{Code, Error, Result, quote};
use crate::i18n::{Text, message};
use crate::input::json::{Json, Object};
use crate::input::{INPUT_FIELDS, decode_body, number, read_input};
use crate::json::schema::Fields;
use crate::puzzles::random::Seed;
use crate::puzzles::{Case, Puzzle};

/// The most cases that one request may have.
pub const MAX_CASES: usize = 1000;

/// The fields that apply to all the cases of a request.
#[derive(Deserialize, ToSchema)]
pub struct JudgeOptions {
    #[serde(flatten)]
    seed: Seed,
    /// Refuse a grid outside the contest limits.
    strict: Option<bool>,
}

static OPTIONS: LazyLock<Fields<JudgeOptions>> = LazyLock::new(Fields::derive);
/// The fields `case` and `output`, as the API's documentation lists them.
static OUTPUT_FIELDS: LazyLock<Fields<SubmittedOutput>> = LazyLock::new(Fields::derive);

impl JudgeRequest {
    /// Reads a request's body, and checks every input in it.
    pub fn read(body: &[u8], puzzle: &'static Puzzle) -> Result<Self> {
        let body = decode_body(body)?;
        let known_fields = OPTIONS.names().chain(["cases"]).chain(case_fields());
        let request = Json::parse(&body)?.object(known_fields)?;
        let options = request.read(&OPTIONS)?;
        let seed = options.seed.seed;
        let strict = options.strict == Some(true);

        let outputs = if request.has("cases") {
            // The fields of a single case may not stand beside the list.
            for field in case_fields() {
                request.one_of(&["cases", field])?;
            }
            request.require("cases", |cases| read_cases(cases, puzzle, strict))?
        } else {
            vec![read_case(&request, puzzle, strict)?]
        };
        Ok(Self { seed, outputs })
    }
}

/// The names of the fields that one case may have.
fn case_fields() -> impl Iterator<Item = &'static str> {
    OUTPUT_FIELDS.names().chain(INPUT_FIELDS)
}

fn read_cases(cases: Json, puzzle: &'static Puzzle, strict: bool) -> Result<Vec<SubmittedOutput>> {
    let mut outputs = Vec::new();
    cases.each(EXPECTED_CASES, |index, case| {
        if index == MAX_CASES {
            return Err(wrong_case_count());
        }
        outputs.push(read_case(&case.object(case_fields())?, puzzle, strict)?);
        Ok(())
    })?;
    if outputs.is_empty() {
        return Err(wrong_case_count());
    }
    Ok(outputs)
}

fn read_case(case: &Object, puzzle: &'static Puzzle, strict: bool) -> Result<SubmittedOutput> {
    let source = read_source(case, puzzle, strict)?;
    // Sandboxes such as Judge0 give null for a program that printed nothing.
    let output = if case.is_null("output") {
        String::new()
    } else {
        case.require("output", read_output)?
    };
    Ok(SubmittedOutput { source, output })
}

fn read_source(case: &Object, puzzle: &'static Puzzle, strict: bool) -> Result<InputSource> {
    if case.has("case") {
        // The fields of an input may not stand beside the id of a suite case.
        for field in INPUT_FIELDS {
            case.one_of(&["case", field])?;
        }
        let suite_case = case.require("case", |id| find_case(puzzle, &id.string()?))?;
        Ok(InputSource::Case(suite_case))
    } else if case.has("grid") || case.has("input") {
        let (input, warnings) = read_input(case, &puzzle.format)?;
        // Only the error is wanted here. The warning is worded later, when its memory is reserved.
        let breach = puzzle.contest_warning(&input, strict);
        breach.map_err(|error| error.at(""))?;
        Ok(InputSource::Own(input, warnings))
    } else {
        Err(missing_source())
    }
}

/// Looks up a suite case by an id that came in a request.
pub fn find_case<'a>(puzzle: &'a Puzzle, id: &str) -> Result<&'a Case> {
    puzzle.case(id).ok_or_else(|| unknown_case(id))
}

/// Reads what a program printed, which may be sent as a string or as a number. JSON does not tell
/// `3.0` from `3`, so a whole number is taken in its plain spelling.
pub fn read_output(output: Json) -> Result<String> {
    if output.is_string() {
        return output.string();
    }
    if !output.is_number() {
        return Err(output.mismatch(EXPECTED_OUTPUT));
    }
    Ok(match number::integer(output.source()) {
        Some(whole) => whole.to_string(),
        None => output.source().into(),
    })
}

// The errors, and what they say was expected in place of a value of the wrong type.

const EXPECTED_CASES: Text = Text("an array of cases", "케이스의 배열");
const EXPECTED_OUTPUT: Text = Text(
    "what the program printed, as a string or a number",
    "프로그램의 출력(문자열 또는 수)",
);

fn wrong_case_count() -> Error {
    let detail = message!(
        "send from 1 to {MAX_CASES} cases in one request",
        "케이스는 한 번에 1개 이상 {MAX_CASES}개 이하로 보내세요"
    );
    Error::new(Code::InvalidField, detail)
}

fn missing_source() -> Error {
    let detail = message!(
        "say what the output is for: case (an id from the suite), grid or input",
        "어느 입력에 대한 출력인지 case(테스트 케이스의 id), grid, input 중 하나로 알려 주세요"
    );
    Error::new(Code::MissingField, detail).at("")
}

fn unknown_case(id: &str) -> Error {
    let id = quote(id);
    let detail = message!("there is no case {id}", "{id} 케이스는 없습니다");
    Error::new(Code::UnknownCase, detail)
}
