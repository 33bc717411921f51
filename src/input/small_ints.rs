//! The fast path for one row of small integers, shared by JSON and text.
//!
//! Almost every large row is single digits at a fixed distance, so it needs no tokenizer: one
//! loop without branches checks and converts it, and the compiler turns that into vector code.
//!
//! ```text
//! 0,1,1,0,1       stride 2      compact JSON; the text form with ' '
//! 0, 1, 1, 0, 1   stride 3      Python's json.dumps
//! ```
//!
//! Other rows of plain integers take a simple byte loop. This module never reports an error: it
//! declines, and the careful reader looks at the row again.

use multiversion::multiversion;

/// Appends the cells of `row`, in which `separator` stands between integers.
///
/// Only JSON's spelling of an integer passes. When it returns false, `cells` is unchanged.
pub fn append_row(row: &[u8], separator: u8, cells: &mut Vec<i8>) -> bool {
    let (row, start) = (trim(row), cells.len());
    let evenly_spaced = match row.get(2) {
        Some(b' ') => append_digits(row, [separator, b' '], cells),
        _ => append_digits(row, [separator], cells),
    };
    if evenly_spaced {
        return true;
    }
    cells.truncate(start);
    let accepted = append_integers(row, separator, cells).is_some();
    if !accepted {
        cells.truncate(start);
    }
    accepted
}

#[multiversion(targets("x86_64+avx2"))]
fn append_digits<const GAP: usize>(row: &[u8], gap: [u8; GAP], cells: &mut Vec<i8>) -> bool {
    let Some((last, rest)) = row
        .split_last()
        .filter(|(_, rest)| rest.len().is_multiple_of(GAP + 1))
    else {
        return false;
    };
    let start = cells.len();
    cells.resize(start + rest.len() / (GAP + 1), 0);
    let (mut largest, mut stray) = (last.wrapping_sub(b'0'), 0);
    for (cell, bytes) in cells[start..].iter_mut().zip(rest.chunks_exact(GAP + 1)) {
        let digit = bytes[0].wrapping_sub(b'0');
        largest = largest.max(digit);
        for place in 0..GAP {
            stray |= bytes[place + 1] ^ gap[place];
        }
        *cell = digit as i8;
    }
    cells.push(last.wrapping_sub(b'0') as i8);
    largest <= 9 && stray == 0
}

fn append_integers(mut row: &[u8], separator: u8, cells: &mut Vec<i8>) -> Option<()> {
    loop {
        let negative = row.first() == Some(&b'-');
        let (magnitude, rest) = match &row[usize::from(negative)..] {
            [b'1', b'0', b'0', rest @ ..] => (100, rest),
            [tens @ b'1'..=b'9', ones @ b'0'..=b'9', rest @ ..] => {
                ((tens - b'0') * 10 + (ones - b'0'), rest)
            }
            [ones @ b'0'..=b'9', rest @ ..] => (ones - b'0', rest),
            _ => return None,
        };
        cells.push(if negative {
            -(magnitude as i8)
        } else {
            magnitude as i8
        });
        match rest {
            [] => return Some(()),
            [next, rest @ ..] if *next == separator => row = trim_start(rest),
            _ => return None,
        }
    }
}

/// Skips JSON's white space, which unlike Rust's leaves out the form feed.
pub fn trim_start(mut bytes: &[u8]) -> &[u8] {
    while let [b' ' | b'\t' | b'\n' | b'\r', rest @ ..] = bytes {
        bytes = rest;
    }
    bytes
}

fn trim(mut bytes: &[u8]) -> &[u8] {
    while let [rest @ .., b' ' | b'\t' | b'\n' | b'\r'] = bytes {
        bytes = rest;
    }
    trim_start(bytes)
}
