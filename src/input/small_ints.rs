//! The fast path for one row of small integers. The JSON reader and the text reader share it.
//!
//! Almost every long row is made of single digits at a fixed distance, so it needs no tokenizer.
//! One loop without branches checks and converts it, and the compiler turns that loop into vector
//! instructions. The bytes between two digits are the *gap*:
//!
//! ```text
//! 0,1,1,0,1       a gap of 1 byte     compact JSON
//! 0 1 1 0 1       a gap of 1 byte     the text form
//! 0, 1, 1, 0, 1   a gap of 2 bytes    Python's json.dumps
//! ```
//!
//! Other rows of plain integers, such as `-1,10,3`, go through a simple loop over the bytes. This
//! module never reports an error. It declines the row, and the caller reads it again carefully.

use multiversion::multiversion;

/// Appends the cells of `row`, in which `separator` stands between the integers.
///
/// It accepts the integers from -100 to 100 in their plain spelling, and so not `+1`, `01` or
/// `1.0`. For any other row it returns false, and leaves `cells` as it was.
pub(super) fn append_row(row: &[u8], separator: u8, cells: &mut Vec<i8>) -> bool {
    let row = trim(row);
    let row_start = cells.len();
    // In a row of single digits, the third byte is either the second digit or more of the gap.
    let is_single_digits = match row.get(2) {
        Some(b' ') => append_digits(row, [separator, b' '], cells),
        _ => append_digits(row, [separator], cells),
    };
    if is_single_digits {
        return true;
    }
    cells.truncate(row_start);
    let accepted = append_integers(row, separator, cells).is_some();
    if !accepted {
        cells.truncate(row_start);
    }
    accepted
}

/// Appends a row of single digits that have exactly `gap` between them.
///
/// To avoid branches, it converts every byte first and judges the row only at the end. So when it
/// returns false, it may have appended cells that the caller must remove.
#[multiversion(targets("x86_64+avx2"))]
fn append_digits<const GAP: usize>(row: &[u8], gap: [u8; GAP], cells: &mut Vec<i8>) -> bool {
    // Every digit but the last is followed by a gap.
    let Some((last, rest)) = row.split_last() else {
        return false;
    };
    if !rest.len().is_multiple_of(GAP + 1) {
        return false;
    }
    let row_start = cells.len();
    cells.resize(row_start + rest.len() / (GAP + 1), 0);

    // A byte that is not a digit gives a value above 9.
    let mut largest_digit = last.wrapping_sub(b'0');
    // This stays 0 as long as every gap is as expected.
    let mut wrong_gap_bits = 0;
    let digits_with_gaps = rest.chunks_exact(GAP + 1);
    for (cell, bytes) in cells[row_start..].iter_mut().zip(digits_with_gaps) {
        let digit = bytes[0].wrapping_sub(b'0');
        largest_digit = largest_digit.max(digit);
        for index in 0..GAP {
            wrong_gap_bits |= bytes[index + 1] ^ gap[index];
        }
        *cell = digit as i8;
    }
    cells.push(last.wrapping_sub(b'0') as i8);
    largest_digit <= 9 && wrong_gap_bits == 0
}

/// Appends a row of integers from -100 to 100, one at a time. No puzzle has a larger cell.
///
/// When it returns `None`, it may have appended cells that the caller must remove.
fn append_integers(mut row: &[u8], separator: u8, cells: &mut Vec<i8>) -> Option<()> {
    loop {
        let negative = row.first() == Some(&b'-');
        let unsigned = &row[usize::from(negative)..];
        let (magnitude, rest) = match unsigned {
            [b'1', b'0', b'0', rest @ ..] => (100, rest),
            [tens @ b'1'..=b'9', ones @ b'0'..=b'9', rest @ ..] => {
                ((tens - b'0') * 10 + (ones - b'0'), rest)
            }
            [ones @ b'0'..=b'9', rest @ ..] => (ones - b'0', rest),
            _ => return None,
        };
        let magnitude = magnitude as i8;
        cells.push(if negative { -magnitude } else { magnitude });
        match rest {
            [] => return Some(()),
            [next, rest @ ..] if *next == separator => row = trim_start(rest),
            _ => return None,
        }
    }
}

/// Skips leading white space as JSON defines it. `trim_ascii_start` would also skip a form feed.
pub(super) fn trim_start(mut bytes: &[u8]) -> &[u8] {
    while let [b' ' | b'\t' | b'\n' | b'\r', rest @ ..] = bytes {
        bytes = rest;
    }
    bytes
}

/// Removes JSON's white space from both ends.
fn trim(mut bytes: &[u8]) -> &[u8] {
    while let [rest @ .., b' ' | b'\t' | b'\n' | b'\r'] = bytes {
        bytes = rest;
    }
    trim_start(bytes)
}
