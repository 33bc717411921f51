//! The fast path for a grid in JSON.
//!
//! Nearly all the bytes of a large request are its grid. This module finds each row by its
//! brackets, and gives the row to `small_ints`. For a request that is an object, it then cuts the
//! grid out, so that serde_json has only the short remainder to read:
//!
//! ```text
//! {"trace": true, "grid": [[1, 0], [0, 1]]}    becomes    {"trace": true, "grid":[]}
//! ```
//!
//! The fast path never reports an error. It returns `None` for anything unusual or wrong. The
//! caller then uses the careful reader in `json_grid`, which is the source of every error.

use memchr::{memchr, memmem};

use super::Format;
use super::cells::all_within;
use super::small_ints::{append_row, trim_start};
use crate::grid::{Grid, Size};

/// A cell takes at least a digit, and the comma or bracket after it.
const MIN_BYTES_PER_CELL: usize = 2;

/// Reads the `grid` field of a JSON object. Returns the grid, and the object's text with `[]` in
/// place of the grid.
///
/// This takes the first `"grid"` in the body, which could be inside a string or a nested value.
/// That is safe, because what then remains is an object that no request to solve accepts.
pub(super) fn cut_out_grid(body: &str, format: &Format) -> Option<(Grid, String)> {
    const KEY: &[u8] = b"\"grid\"";
    let key_start = memmem::find(body.as_bytes(), KEY)?;
    let after_key = &body.as_bytes()[key_start + KEY.len()..];
    let after_colon = skip_past(after_key, b':')?;
    let (grid, after_grid) = read_leading_grid(after_colon, format)?;

    let before = &body[..body.len() - after_colon.len()];
    let after = &body[body.len() - after_grid.len()..];
    Some((grid, format!("{before}[]{after}")))
}

/// Reads JSON that is a valid grid and nothing else.
pub(super) fn read_whole_grid(json: &str, format: &Format) -> Option<Grid> {
    let (grid, rest) = read_leading_grid(json.as_bytes(), format)?;
    trim_start(rest).is_empty().then_some(grid)
}

/// Reads the grid that `json` starts with. Returns it, and the bytes after its last bracket.
fn read_leading_grid<'a>(json: &'a [u8], format: &Format) -> Option<(Grid, &'a [u8])> {
    let mut rest = skip_past(json, b'[')?;
    let max_cells = (json.len() / MIN_BYTES_PER_CELL).min(format.service.max_cells);
    let mut cells = Vec::with_capacity(max_cells);
    let mut rows = 0;
    let mut cols = 0;
    loop {
        rest = skip_past(rest, b'[')?;
        let closing_bracket = memchr(b']', rest)?;
        let row_start = cells.len();
        if !append_row(&rest[..closing_bracket], b',', &mut cells) {
            return None;
        }

        // The first row decides how long every row must be.
        if rows == 0 {
            cols = cells.len();
        }
        rows += 1;
        format.check_not_too_large(rows, cols).ok()?;
        let row = &cells[row_start..];
        if row.len() != cols || !all_within(row, &format.service.values) {
            return None;
        }

        match trim_start(&rest[closing_bracket + 1..]) {
            [b',', more_rows @ ..] => rest = more_rows,
            [b']', after_grid @ ..] => {
                format.check_size(Size { rows, cols }).ok()?;
                return Some((Grid::new(cols, cells), after_grid));
            }
            _ => return None,
        }
    }
}

/// Skips white space and then `byte`. Returns `None` if something else comes first.
fn skip_past(json: &[u8], byte: u8) -> Option<&[u8]> {
    trim_start(json).strip_prefix(&[byte])
}
