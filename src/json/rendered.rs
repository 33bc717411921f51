//! Writing JSON quickly, for the boards that make up nearly all of a trace.
//!
//! A 20×20 trace has about 100,000 cells, and serde spends longer on each than the game does. So
//! the puzzles write their boards as JSON text themselves, into a [`Rendered`], where a cell costs
//! one lookup in a table. A `Rendered` can then be a field of any struct that serde serialises.
//!
//! Such a struct must be written with [`to_json`]. A `Rendered` passes through serde as a byte
//! string, and only the formatter of `to_json` copies those bytes as they are. Any other serialiser
//! would print them as a list of numbers.

use std::io::{self, Write};
use std::sync::LazyLock;

use serde::{Serialize, Serializer};
use serde_json::ser::Formatter;

use crate::grid::{EMPTY, Grid};

/// One JSON value that is already written as text.
#[derive(Debug)]
pub struct Rendered(Vec<u8>);

/// The JSON of a cell and the comma after it. The text is padded to a fixed width, so that copying
/// it is a single move.
#[derive(Clone, Copy)]
struct CellText {
    padded: [u8; PADDED_WIDTH],
    length: usize,
}

const PADDED_WIDTH: usize = 8;
/// No cell has a longer text than an empty one. The lowest number, -127, is as long.
const EMPTY_CELL: &str = "null,";
/// What a row adds to its cells: an opening bracket and a comma. Its closing bracket takes the
/// place of its last cell's comma.
const ROW_OVERHEAD: usize = 2;

/// The text of every possible cell, indexed by the cell's value as a byte.
static CELL_TEXTS: LazyLock<[CellText; 256]> = LazyLock::new(|| {
    std::array::from_fn(|byte| {
        let text = match byte as i8 {
            EMPTY => EMPTY_CELL.into(),
            cell => format!("{cell},"),
        };
        let mut padded = [0; PADDED_WIDTH];
        padded[..text.len()].copy_from_slice(text.as_bytes());
        CellText {
            padded,
            length: text.len(),
        }
    })
});

impl Rendered {
    /// Writes any value, through serde.
    pub fn of(value: &impl Serialize) -> Self {
        Self(to_json(value))
    }

    /// Writes a board as rows of numbers, in which an empty cell is null.
    pub fn board(board: &Grid) -> Self {
        let cell_texts = &*CELL_TEXTS;
        let max_length = EMPTY_CELL.len() * board.cells().len() + ROW_OVERHEAD * board.rows();
        let mut json = vec![0; max_length + PADDED_WIDTH];
        json[0] = b'[';
        let mut end = 1;
        for row in board.iter_rows() {
            json[end] = b'[';
            end += 1;
            for &cell in row {
                // The padding is copied too, and the next cell overwrites it.
                let CellText { padded, length } = cell_texts[usize::from(cell.cast_unsigned())];
                json[end..end + PADDED_WIDTH].copy_from_slice(&padded);
                end += length;
            }
            json[end - 1..=end].copy_from_slice(b"],");
            end += 1;
        }
        json.truncate(end);
        Self::close_array(json)
    }

    /// Writes a grid of labels as rows of numbers.
    pub fn labels(labels: &Grid<u32>) -> Self {
        let highest = labels.cells().iter().copied().max().unwrap_or(0);
        let max_digits = highest.checked_ilog10().unwrap_or(0) as usize + 1;
        let cell_bytes = (max_digits + ",".len()) * labels.cells().len();
        let mut json = Vec::with_capacity("[".len() + cell_bytes + ROW_OVERHEAD * labels.rows());
        json.push(b'[');
        for row in labels.iter_rows() {
            json.push(b'[');
            for &label in row {
                push_number(&mut json, label.into());
                json.push(b',');
            }
            json.pop();
            json.extend_from_slice(b"],");
        }
        Self::close_array(json)
    }

    /// Writes an array of objects whose fields are all whole numbers, such as `[{"a":1,"b":2}]`.
    #[inline(always)]
    pub fn records<const FIELDS: usize>(
        names: [&str; FIELDS],
        records: impl ExactSizeIterator<Item = [u64; FIELDS]>,
    ) -> Self {
        /// A field's punctuation, and the digits of a usual number.
        const FIELD_OVERHEAD: usize = 8;
        let usual_length: usize = names.iter().map(|name| name.len() + FIELD_OVERHEAD).sum();
        let mut json = Vec::with_capacity(usual_length * records.len() + "[]".len());
        json.push(b'[');
        for record in records {
            for (index, (name, number)) in names.into_iter().zip(record).enumerate() {
                json.extend_from_slice(if index == 0 { b"{\"" } else { b",\"" });
                json.extend_from_slice(name.as_bytes());
                json.extend_from_slice(b"\":");
                push_number(&mut json, number);
            }
            json.extend_from_slice(b"},");
        }
        Self::close_array(json)
    }

    /// Ends an array in which every element was followed by a comma.
    fn close_array(mut json: Vec<u8>) -> Self {
        json.pop_if(|last| *last == b',');
        json.push(b']');
        Self(json)
    }

    pub fn as_bytes(&self) -> &[u8] {
        &self.0
    }
}

/// Appends a number's digits. Most numbers in a trace are short, so those get cases of their own:
/// a copy of a known length is inlined, and one of an unknown length is a function call.
#[inline(always)]
fn push_number(json: &mut Vec<u8>, number: u64) {
    let digit = |place: u64| b'0' + (number / place % 10) as u8;
    match number {
        0..10 => json.push(digit(1)),
        10..100 => json.extend_from_slice(&[digit(10), digit(1)]),
        100..1000 => json.extend_from_slice(&[digit(100), digit(10), digit(1)]),
        _ => json.extend_from_slice(itoa::Buffer::new().format(number).as_bytes()),
    }
}

impl Serialize for Rendered {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(&self.0)
    }
}

/// Writes a value as compact JSON. It measures the length in a first pass, so that the text takes
/// no more memory than it needs.
pub fn to_json(value: &impl Serialize) -> Vec<u8> {
    let ByteCounter(length) = write_json(value, ByteCounter(0));
    write_json(value, Vec::with_capacity(length))
}

fn write_json<W: Write>(value: &impl Serialize, writer: W) -> W {
    let mut serializer = serde_json::Serializer::with_formatter(writer, CopyRendered);
    value
        .serialize(&mut serializer)
        .expect("answers are plain data");
    serializer.into_inner()
}

/// A JSON formatter that copies the bytes of a [`Rendered`] as they are.
struct CopyRendered;

impl Formatter for CopyRendered {
    fn write_byte_array<W: Write + ?Sized>(
        &mut self,
        writer: &mut W,
        json: &[u8],
    ) -> io::Result<()> {
        writer.write_all(json)
    }
}

/// A writer that only counts the bytes.
struct ByteCounter(usize);

impl Write for ByteCounter {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0 += bytes.len();
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use serde_json::json;

    use super::*;
    use crate::puzzles::test_support::seeded;

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn the_bytes_are_those_that_serde_writes(
            cells: [i8; 12],
            labels: [u32; 6],
            shift in 0..32,
            cols in 1..=3_usize,
        ) {
            let board = Grid::new(cols, [&cells[..], &[EMPTY; 6]].concat());
            let labels = Grid::new(cols, labels.map(|label| label >> shift).to_vec());
            let records = &labels.cells()[..cols - 1];
            let rendered = (
                Rendered::board(&board),
                Rendered::labels(&labels),
                Rendered::records(["a", "b"], records.iter().map(|&number| [number.into(), 7])),
            );
            let expected = json!([
                board.map(|cell| (cell != EMPTY).then_some(cell)),
                labels,
                records.iter().map(|number| json!({"a": number, "b": 7})).collect::<Vec<_>>(),
            ]);
            prop_assert_eq!(String::from_utf8(to_json(&rendered)).unwrap(), expected.to_string());
        }
    }
}
