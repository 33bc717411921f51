//! JSON that is written ahead of serde, for the parts of a trace that are nearly all of its bytes.
//!
//! A 20×20 trace has about 100,000 cells, and serde spends longer on each than the game does. Here
//! a cell is one lookup in a table. The text then rides through serde as a byte string, which the
//! formatter of [`to_json`] copies as it stands. Any other serialiser would print it as numbers.

use std::io::{self, Write};
use std::sync::LazyLock;

use serde::{Serialize, Serializer};
use serde_json::ser::Formatter;

use crate::grid::{EMPTY, Grid};

/// One JSON value.
#[derive(Debug)]
pub struct Rendered(Vec<u8>);

/// A cell and the comma after it, padded so that copying it is one move.
#[derive(Clone, Copy)]
struct Spelling {
    text: [u8; 8],
    length: usize,
}

/// By the cell's byte.
static SPELLINGS: LazyLock<[Spelling; 256]> = LazyLock::new(|| {
    std::array::from_fn(|byte| {
        let cell = byte as i8;
        let spelled = if cell == EMPTY {
            "null,".into()
        } else {
            format!("{cell},")
        };
        let mut text = [0; 8];
        text[..spelled.len()].copy_from_slice(spelled.as_bytes());
        Spelling {
            text,
            length: spelled.len(),
        }
    })
});

impl Rendered {
    pub fn of(value: &impl Serialize) -> Self {
        Self(to_json(value))
    }

    /// Rows of numbers, in which an empty cell is null.
    pub fn board(board: &Grid) -> Self {
        let spellings = &*SPELLINGS;
        let mut json = vec![0; "null,".len() * board.cells().len() + 2 * board.rows() + 8];
        json[0] = b'[';
        let mut end = 1;
        for row in board.iter_rows() {
            json[end] = b'[';
            end += 1;
            for &cell in row {
                let Spelling { text, length } = spellings[usize::from(cell.cast_unsigned())];
                json[end..end + text.len()].copy_from_slice(&text);
                end += length;
            }
            json[end - 1..=end].copy_from_slice(b"],");
            end += 1;
        }
        json.truncate(end);
        Self::closed(json)
    }

    pub fn labels(labels: &Grid<u32>) -> Self {
        let digits = labels
            .cells()
            .iter()
            .max()
            .and_then(|most| most.checked_ilog10())
            .unwrap_or(0)
            + 1;
        let mut json = Vec::with_capacity(
            (digits as usize + 1) * labels.cells().len() + 2 * labels.rows() + 1,
        );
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
        Self::closed(json)
    }

    /// An array of objects whose fields are all whole numbers.
    #[inline(always)]
    pub fn records<const FIELDS: usize>(
        names: [&str; FIELDS],
        records: impl ExactSizeIterator<Item = [u64; FIELDS]>,
    ) -> Self {
        let usual_length = names.iter().map(|name| name.len() + 8).sum::<usize>();
        let mut json = Vec::with_capacity(usual_length * records.len() + 2);
        json.push(b'[');
        for record in records {
            for (field, (name, number)) in names.into_iter().zip(record).enumerate() {
                json.extend_from_slice(if field == 0 { b"{\"" } else { b",\"" });
                json.extend_from_slice(name.as_bytes());
                json.extend_from_slice(b"\":");
                push_number(&mut json, number);
            }
            json.extend_from_slice(b"},");
        }
        Self::closed(json)
    }

    /// Ends an array in which every element was followed by a comma.
    fn closed(mut json: Vec<u8>) -> Self {
        json.pop_if(|last| *last == b',');
        json.push(b']');
        Self(json)
    }

    pub fn as_bytes(&self) -> &[u8] {
        &self.0
    }
}

/// Most numbers in a trace are short, and copying a slice of unknown length is a call.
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

/// Measures first and then writes, so that the text takes no more memory than its length.
pub fn to_json(value: &impl Serialize) -> Vec<u8> {
    fn write<W: Write>(value: &impl Serialize, writer: W) -> W {
        let mut serializer = serde_json::Serializer::with_formatter(writer, Verbatim);
        value
            .serialize(&mut serializer)
            .expect("answers are plain data");
        serializer.into_inner()
    }
    write(value, Vec::with_capacity(write(value, Length(0)).0))
}

struct Verbatim;

impl Formatter for Verbatim {
    fn write_byte_array<W: Write + ?Sized>(
        &mut self,
        writer: &mut W,
        json: &[u8],
    ) -> io::Result<()> {
        writer.write_all(json)
    }
}

struct Length(usize);

impl Write for Length {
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
        fn the_bytes_are_those_that_serde_writes(cells: [i8; 12], labels: [u32; 6], shift in 0..32, cols in 1..=3_usize) {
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
