//! The fast path for a JSON grid. It lifts the grid out of the body, and serde_json reads the rest.
//!
//! It declines whatever is unusual or wrong, so serde_json stays the source of every error.

use memchr::{memchr, memmem};

use super::Format;
use super::format::all_within;
use super::small_ints::{append_row, trim_start};
use crate::grid::Grid;

/// Splits `{…"grid": [[…]]…}` into the grid and the same object with `[]` in its place.
///
/// A match inside a string or a nested value leaves an object that no solve request accepts.
pub fn lift_grid(body: &str, format: &Format) -> Option<(Grid, String)> {
    const KEY: &[u8] = b"\"grid\"";
    let after_key = &body.as_bytes()[memmem::find(body.as_bytes(), KEY)? + KEY.len()..];
    let value = expect(after_key, b':')?;
    let (grid, rest) = read_grid(value, format)?;
    let (before, after) = (
        &body[..body.len() - value.len()],
        &body[body.len() - rest.len()..],
    );
    Some((grid, format!("{before}[]{after}")))
}

/// Reads JSON that is a valid grid and nothing else.
pub fn read_whole_grid(json: &str, format: &Format) -> Option<Grid> {
    let (grid, rest) = read_grid(json.as_bytes(), format)?;
    trim_start(rest).is_empty().then_some(grid)
}

fn read_grid<'a>(json: &'a [u8], format: &Format) -> Option<(Grid, &'a [u8])> {
    let mut rest = expect(json, b'[')?;
    let mut cells = Vec::with_capacity((json.len() / 2).min(format.service.max_cells));
    let (mut rows, mut cols) = (0, 0);
    loop {
        rest = expect(rest, b'[')?;
        let (end, start) = (memchr(b']', rest)?, cells.len());
        if !append_row(&rest[..end], b',', &mut cells) {
            return None;
        }
        if rows == 0 {
            cols = cells.len();
        }
        rows += 1;
        format.check_room(rows, cols).ok()?;
        if cells.len() - start != cols || !all_within(&cells[start..], &format.service.values) {
            return None;
        }
        match trim_start(&rest[end + 1..]) {
            [b',', more @ ..] => rest = more,
            [b']', after @ ..] => {
                format.check_size(rows, cols).ok()?;
                return Some((Grid::new(cols, cells), after));
            }
            _ => return None,
        }
    }
}

fn expect(json: &[u8], byte: u8) -> Option<&[u8]> {
    trim_start(json).strip_prefix(&[byte])
}
