//! Turning what people send into a valid grid, or into a message that says why not.

mod format;
pub mod json;
mod json_fast;
mod json_grid;
pub mod number;
mod pasted;
mod request;
mod small_ints;
#[cfg(test)]
mod tests;
pub mod text;

use std::borrow::Cow;
use std::fmt::Write;

use serde::Serialize;
use utoipa::ToSchema;

pub use format::{Format, Limits, Measure};
pub use json_grid::{INPUT_FIELDS, read_input};
pub use request::{SolveOptions, SolveRequest};

use crate::error::{Code, Error, Result};
use crate::grid::Grid;
use crate::i18n::{Lang, Message, message};

/// A grid within a puzzle's service limits.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Input {
    pub grid: Grid,
    /// The numbers of the text form's first line.
    header: Vec<usize>,
}

impl Input {
    /// An upper bound on the text form of a grid of this many cells, also as a JSON string.
    pub fn text_bytes(cells: usize) -> usize {
        // Only small grids have cells of several digits, or many rows for their cells.
        2 * cells + 2 * cells.min(1 << 16) + 16
    }

    /// The clean text form: single spaces, LF, a final newline.
    pub fn to_text(&self) -> String {
        let header: Vec<String> = self.header.iter().map(usize::to_string).collect();
        let mut text = header.join(" ");
        text.reserve_exact(Self::text_bytes(self.grid.cells().len()));
        for row in self.grid.iter_rows() {
            let mut separator = '\n';
            for &cell in row {
                text.push(separator);
                match cell {
                    0..=9 => text.push(char::from(b'0' + cell as u8)),
                    _ => write!(text, "{cell}").expect("a String accepts every write"),
                }
                separator = ' ';
            }
        }
        text.push('\n');
        text
    }
}

/// Something that did not stop the request but that its sender should know.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[schema(as = Warning)]
pub struct LocalizedWarning {
    /// `outside-contest-limits` or `skipped-lines`; for a log also `cut-off-board`, `cut-off-log` or `unclear-log`.
    pub code: &'static str,
    pub detail: String,
}

/// A warning whose language is not yet chosen.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning {
    pub code: &'static str,
    pub detail: Message,
}

impl LocalizedWarning {
    pub fn all(caveats: &[Warning], lang: Lang) -> Vec<Self> {
        caveats
            .iter()
            .map(|caveat| Self {
                code: caveat.code,
                detail: caveat.detail.get(lang).into(),
            })
            .collect()
    }
}

/// Bytes as text: UTF-8, or UTF-16 behind a byte-order mark.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// Upper bounds on the memory of reading a body, whatever kind of request it is.
pub struct ParseMemory {
    /// While it is read, besides the body itself.
    pub peak: usize,
    /// The request that results.
    pub kept: usize,
}

impl ParseMemory {
    pub fn of(body: &[u8]) -> Self {
        // Decoding can triple a body that is not UTF-8, in a buffer with room to spare. Each later copy
        // is as large.
        let (decoded, text) = match encoding_rs::Encoding::utf8_valid_up_to(body) == body.len() {
            true => (0, body.len()),
            false => (4 * body.len(), 3 * body.len()),
        };
        // A batch holds a record for each of its up to 1,000 cases, and perhaps a warning in two languages.
        let records = (8 * body.len()).min(256 << 10);
        // A string is unescaped into a buffer that doubles, and is then copied.
        Self {
            peak: decoded + 3 * text + records,
            kept: text + records,
        }
    }
}

/// Like [`decode`], for a request that must hold something.
pub fn decode_body(bytes: &[u8]) -> Result<Cow<'_, str>> {
    let text = decode(bytes);
    if text.trim_start().is_empty() {
        return Err(Error::new(
            Code::EmptyBody,
            message!(
                "the input is empty; give a grid as JSON or in the puzzle's text form",
                "입력이 비어 있습니다. 격자를 문제의 입력 형식이나 JSON으로 적어 주세요"
            ),
        ));
    }
    Ok(text)
}
