//! A request to solve, in any of its three forms: a JSON object, a bare array, or text.

use std::num::NonZeroU32;
use std::sync::LazyLock;

use serde::Deserialize;
use utoipa::ToSchema;

use super::json::Json;
use super::json_grid::{INPUT_FIELDS, read_grid_carefully, read_input_with};
use super::{Format, Input, Warning, decode_body, json_fast, pasted};
use crate::error::{Code, Result};
use crate::grid::Grid;
use crate::json::schema::Fields;

/// The options that both the body and the query string can set.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, ToSchema)]
pub struct SolveOptions {
    /// Include the rounds.
    pub trace: Option<bool>,
    /// The first round of the trace; by default 1.
    #[schema(value_type = Option<u64>, minimum = 1, maximum = 4_294_967_295_u64)]
    pub from_round: Option<NonZeroU32>,
    /// Refuse a grid outside the contest limits.
    pub strict: Option<bool>,
}

static OPTIONS: LazyLock<Fields<SolveOptions>> = LazyLock::new(Fields::derive);

impl SolveOptions {
    pub fn or(self, fallback: Self) -> Self {
        Self {
            trace: self.trace.or(fallback.trace),
            from_round: self.from_round.or(fallback.from_round),
            strict: self.strict.or(fallback.strict),
        }
    }

    pub fn first_round(self) -> u64 {
        self.from_round.map_or(1, |round| round.get().into())
    }
}

#[derive(Debug, PartialEq, Eq)]
pub struct SolveRequest {
    pub input: Input,
    pub warnings: Vec<Warning>,
    pub options: SolveOptions,
}

impl SolveRequest {
    pub fn read(body: &[u8], format: &Format) -> Result<Self> {
        let body = decode_body(body)?;
        let from_text = |(input, warnings)| Self {
            input,
            warnings,
            options: SolveOptions::default(),
        };
        if !body.trim_start().starts_with(['{', '[']) {
            return pasted::read(&body, format).map(from_text);
        }
        match Self::read_json_fast(&body, format)
            .map_or_else(|| Self::read_json_carefully(&body, format), Ok)
        {
            Err(error) if error.code == Code::MalformedJson => {
                pasted::read_bare_literal(&body, format)
                    .unwrap_or(Err(error))
                    .map(from_text)
            }
            outcome => outcome,
        }
    }

    /// Either gives what [`Self::read_json_carefully`] would, or declines.
    pub fn read_json_fast(body: &str, format: &Format) -> Option<Self> {
        if body.trim_start().starts_with('[') {
            return json_fast::read_whole_grid(body, format).map(|grid| Self::bare(grid, format));
        }
        let (grid, rest) = json_fast::lift_grid(body, format)?;
        Self::from_object(Json::parse(&rest).ok()?, format, |_| Ok(grid)).ok()
    }

    pub fn read_json_carefully(body: &str, format: &Format) -> Result<Self> {
        let json = Json::parse(body)?;
        if json.is_array() {
            return Ok(Self::bare(read_grid_carefully(json, format)?, format));
        }
        Self::from_object(json, format, |grid| read_grid_carefully(grid, format))
    }

    fn bare(grid: Grid, format: &Format) -> Self {
        Self {
            input: format.input(grid),
            warnings: Vec::new(),
            options: SolveOptions::default(),
        }
    }

    fn from_object(
        json: Json,
        format: &Format,
        grid: impl FnOnce(Json) -> Result<Grid>,
    ) -> Result<Self> {
        let object = json.object(INPUT_FIELDS.into_iter().chain(OPTIONS.names()))?;
        let options = object.read(&OPTIONS)?;
        let (input, warnings) = read_input_with(&object, format, grid)?;
        Ok(Self {
            input,
            warnings,
            options,
        })
    }
}
