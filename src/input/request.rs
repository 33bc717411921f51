//! A request to solve, in any of its three forms: a JSON object, a bare array, or text.

use super::json::{Json, Object};
use super::json_grid::{INPUT_FIELDS, read_grid_carefully, read_input_with};
use super::{Format, Input, Warning, decode_body, json_fast, text};
use crate::error::Result;
use crate::grid::Grid;

/// The options that both the body and the query string can set.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SolveOptions {
    pub trace: Option<bool>,
    pub from_round: Option<u64>,
    pub strict: Option<bool>,
}

impl SolveOptions {
    pub const NAMES: [&str; 3] = ["trace", "from_round", "strict"];
    pub const ROUNDS: std::ops::RangeInclusive<u64> = 1..=u32::MAX as u64;

    pub fn or(self, fallback: Self) -> Self {
        Self {
            trace: self.trace.or(fallback.trace),
            from_round: self.from_round.or(fallback.from_round),
            strict: self.strict.or(fallback.strict),
        }
    }

    fn read(object: &Object) -> Result<Self> {
        Ok(Self {
            trace: object.get("trace", Json::boolean)?,
            from_round: object.get("from_round", |round| round.integer(Self::ROUNDS))?,
            strict: object.get("strict", Json::boolean)?,
        })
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
        if !body.trim_start().starts_with(['{', '[']) {
            let (input, warnings) = text::read(&body, format)?;
            return Ok(Self { input, warnings, options: SolveOptions::default() });
        }
        Self::read_json_fast(&body, format).map_or_else(|| Self::read_json_carefully(&body, format), Ok)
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
        Self { input: format.input(grid), warnings: Vec::new(), options: SolveOptions::default() }
    }

    fn from_object(json: Json, format: &Format, grid: impl FnOnce(Json) -> Result<Grid>) -> Result<Self> {
        let object = json.object(&[&INPUT_FIELDS[..], &SolveOptions::NAMES].concat())?;
        let options = SolveOptions::read(&object)?;
        let (input, warnings) = read_input_with(&object, format, grid)?;
        Ok(Self { input, warnings, options })
    }
}
