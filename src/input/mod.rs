//! Reads what people send into a valid [`Input`], or into an error that says what is wrong.
//!
//! The routes, the commands and the library all read their inputs here. A puzzle describes its
//! input with a [`Format`], and every reader checks the grid against that format as it goes. These
//! three bodies give the same input for 16932:
//!
//! ```text
//! the text form      a JSON array       a JSON object
//!
//! 2 2                [[1, 0], [0, 1]]   {"grid": [[1, 0], [0, 1]]}
//! 1 0
//! 0 1
//! ```
//!
//! Start at [`SolveRequest::read`], which tells the three apart. Each file below uses only files
//! that are listed after it.
//!
//! | File | Job |
//! |---|---|
//! | `request` | Reads a whole request to solve, with its options. |
//! | `input_fields` | Reads the fields that carry an input in any JSON request. |
//! | `pasted` | Reads text that was copied out of notes or source code. |
//! | `array_literal` | Finds a grid such as `{{1, 0}, {0, 1}}` in source code. |
//! | `text` | Reads the text form. |
//! | `json_grid` | Reads a JSON array of rows, and explains every error in it. |
//! | `json_fast`, `small_ints` | Read the usual spellings of a grid and of a row quickly. |
//! | `json` | Walks any JSON, and keeps the pointer that an error needs. |
//! | `format` | Describes a puzzle's input, and checks a grid against its limits. |
//! | `cells`, `number` | Read and check one cell and one number. |
//! | `body` | Decodes a request's bytes into text. |
//! | `warning` | Holds the remarks about a request that was still served. |

mod array_literal;
mod body;
mod cells;
mod format;
mod input_fields;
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
mod warning;

use std::fmt::Write;

pub use body::decode_body;
pub use body::{ParseMemory, decode};
#[cfg_attr(
    not(test),
    allow(unused_imports, reason = "only the example puzzle has a rule")
)]
pub use format::{Format, InputRule, Limits, Measure};
pub use input_fields::{INPUT_FIELDS, read_input};
pub use request::SolveRequest;
pub use request::{AnswerFormat, SolveOptions};
pub use warning::{LocalizedWarning, Warning};

use crate::grid::Grid;

/// A grid together with the numbers of its first line. It is within a puzzle's service limits.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Input {
    pub grid: Grid,
    /// The numbers of the text form's first line, in the order of [`Format::header`].
    header: Vec<usize>,
}

impl Input {
    /// An upper bound on the length of the text form of a grid with this many cells. The bound also
    /// holds when the text is written as a JSON string, where a line break takes two bytes.
    pub fn max_text_bytes(cells: usize) -> usize {
        /// Most cells are one digit and one separator.
        const BYTES_PER_CELL: usize = 2;
        /// A cell such as `-1` or `100` takes more, and so does an escaped line break.
        const EXTRA_BYTES_PER_CELL: usize = 2;
        /// Only small grids have cells of several characters, or many rows for their cells.
        const MAX_CELLS_WITH_EXTRA: usize = 1 << 16;
        const MAX_HEADER_BYTES: usize = 16;

        BYTES_PER_CELL * cells
            + EXTRA_BYTES_PER_CELL * cells.min(MAX_CELLS_WITH_EXTRA)
            + MAX_HEADER_BYTES
    }

    /// Writes the text form as a contest would: single spaces, and an LF after every line.
    pub fn to_text(&self) -> String {
        let header: Vec<String> = self.header.iter().map(usize::to_string).collect();
        let mut text = header.join(" ");
        text.reserve_exact(Self::max_text_bytes(self.grid.cells().len()));
        for row in self.grid.iter_rows() {
            let mut separator = '\n';
            for &cell in row {
                text.push(separator);
                match cell {
                    // One digit is the usual case, and `write!` would be much slower for it.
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
