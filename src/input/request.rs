//! Reads a request to solve one input.
//!
//! `POST /{puzzle}`, the commands and the library all call [`SolveRequest::read`]. The body's first
//! character decides how it is read: `{` starts a JSON object, `[` starts a grid in JSON, and
//! anything else is the text form. Only an object can carry options.

use std::num::NonZeroU32;
use std::sync::LazyLock;

use serde::Deserialize;
use utoipa::ToSchema;

use super::input_fields::{INPUT_FIELDS, read_input_with};
use super::json::Json;
use super::json_grid::read_grid_carefully;
use super::{Format, Input, Warning, array_literal, decode_body, json_fast, pasted};
use crate::error::{Code, Result};
use crate::grid::Grid;
use crate::json::schema::Fields;

/// The options that both the body and the query string can set.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, ToSchema)]
pub struct SolveOptions {
    /// Include the game's rounds in the reply.
    pub trace: Option<bool>,
    /// The round that the trace starts from. The default is 1.
    #[schema(value_type = Option<u64>, minimum = 1, maximum = 4_294_967_295_u64)]
    pub from_round: Option<NonZeroU32>,
    /// Refuse a grid outside the contest limits.
    pub strict: Option<bool>,
    /// With `text`, the answer is plain text for a person, in which a trace is drawn.
    #[schema(inline)]
    pub format: Option<AnswerFormat>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum AnswerFormat {
    #[default]
    Json,
    Text,
}

/// The reader of the options in a JSON object.
static OPTION_FIELDS: LazyLock<Fields<SolveOptions>> = LazyLock::new(Fields::derive);

impl SolveOptions {
    /// Takes each option that is not set here from `fallback`.
    pub fn or(self, fallback: Self) -> Self {
        Self {
            trace: self.trace.or(fallback.trace),
            from_round: self.from_round.or(fallback.from_round),
            strict: self.strict.or(fallback.strict),
            format: self.format.or(fallback.format),
        }
    }

    /// The round that the trace starts from, with the default filled in.
    pub fn first_round(self) -> u64 {
        self.from_round.map_or(1, |round| round.get().into())
    }
}

/// A valid input, and what its sender wants done with it.
#[derive(Debug, PartialEq, Eq)]
pub struct SolveRequest {
    pub input: Input,
    /// What the sender should know about the reading, such as that a title was skipped.
    pub warnings: Vec<Warning>,
    pub options: SolveOptions,
}

impl SolveRequest {
    /// Reads a body that is a JSON object, a JSON array or text.
    pub fn read(body: &[u8], format: &Format) -> Result<Self> {
        let body = decode_body(body)?;
        if !body.trim_start().starts_with(['{', '[']) {
            let (input, warnings) = pasted::read(&body, format)?;
            return Ok(Self::without_options(input, warnings));
        }
        if let Some(request) = Self::read_json_fast(&body, format) {
            return Ok(request);
        }
        match Self::read_json_carefully(&body, format) {
            // An array from source code, such as `{{1, 0}, {0, 1}}`, also starts like JSON.
            Err(json_error) if json_error.code == Code::MalformedJson => {
                let literal = array_literal::read_bare(&body, format);
                let (input, warnings) = literal.unwrap_or(Err(json_error))?;
                Ok(Self::without_options(input, warnings))
            }
            result => result,
        }
    }

    /// Reads the usual spellings of a JSON body quickly. It returns either the same request as
    /// [`Self::read_json_carefully`], or `None`. A property test and a fuzz target check that.
    pub fn read_json_fast(body: &str, format: &Format) -> Option<Self> {
        if body.trim_start().starts_with('[') {
            let grid = json_fast::read_whole_grid(body, format)?;
            return Some(Self::without_options(format.input(grid), Vec::new()));
        }
        let (grid, remainder) = json_fast::cut_out_grid(body, format)?;
        let remainder = Json::parse(&remainder).ok()?;
        Self::from_object(remainder, format, |_| Ok(grid)).ok()
    }

    /// Reads any JSON body, or says exactly what is wrong with it.
    pub fn read_json_carefully(body: &str, format: &Format) -> Result<Self> {
        let json = Json::parse(body)?;
        if json.is_array() {
            let grid = read_grid_carefully(json, format)?;
            return Ok(Self::without_options(format.input(grid), Vec::new()));
        }
        Self::from_object(json, format, |grid| read_grid_carefully(grid, format))
    }

    fn without_options(input: Input, warnings: Vec<Warning>) -> Self {
        Self {
            input,
            warnings,
            options: SolveOptions::default(),
        }
    }

    /// Reads a JSON object, and uses `read_grid` for its `grid` field.
    fn from_object(
        json: Json,
        format: &Format,
        read_grid: impl FnOnce(Json) -> Result<Grid>,
    ) -> Result<Self> {
        let object = json.object(INPUT_FIELDS.into_iter().chain(OPTION_FIELDS.names()))?;
        let options = object.read(&OPTION_FIELDS)?;
        let (input, warnings) = read_input_with(&object, format, read_grid)?;
        Ok(Self {
            input,
            warnings,
            options,
        })
    }
}
