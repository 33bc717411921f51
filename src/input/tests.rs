//! Checks that numbers are read exactly, and that each fast path agrees with its careful reader.
//!
//! The property tests write a random grid as text or JSON, damage a few of its characters, and read
//! it in both ways. The errors that users see are tested through the server, in `tests/api`.

use proptest::prelude::*;
use proptest::sample::Index;
use serde_json::{Value, json};

use super::number::integer;
use super::{Format, Input, SolveRequest, text};
use crate::error::Code;
use crate::grid::Grid;
use crate::puzzles::test_support::{any_puzzle_and_grid, puzzle, seeded};

#[test]
fn numbers_are_read_exactly() {
    let cases = [
        ("1.0", Some(1)),
        ("-0", Some(0)),
        ("10e-1", Some(1)),
        ("0.1E+1", Some(1)),
        ("1.000000000000000000e+00", Some(1)),
        ("\u{2212}1", Some(-1)),
        ("0e999999999999999999999", Some(0)),
        ("18446744073709551617", Some(i64::MAX)),
        ("1e400", Some(i64::MAX)),
        ("1.0000000000000000001", None),
        ("0.99999999999999999999", None),
        ("1e-400", None),
        ("1e", None),
        ("--1", None),
        ("", None),
    ];
    for (token, value) in cases {
        assert_eq!(integer(token), value, "{token}");
    }
}

/// The pieces of text that damage adds. Each is likely to change how a grid is read.
#[rustfmt::skip]
const FRAGMENTS: &[&str] = &[
    // Parts of numbers.
    "0", "1", "2", "9", "00", "-", "+", ".", ".0", "e0",
    // Separators. The last two are white space in Rust, but not in JSON.
    ",", ", ", " ", "\n", "\t", "\x0c", "\u{a0}",
    // JSON's syntax.
    "[", "]", "[]", "{", "}", "\"", "\\", ":", "/", "null",
    // Fields of a request.
    "\"grid\":", "\"trace\":true,", "\"n\":2,",
];

/// The number of ways in which [`json_spellings`] writes a grid.
const SPELLING_COUNT: usize = 4;

/// A change to one character of a text.
#[derive(Clone, Debug)]
enum Damage {
    InsertAfter(&'static str),
    Replace(&'static str),
    Delete,
}

/// Generates up to two changes, each with the position of the character that it changes.
fn any_damage() -> impl Strategy<Value = Vec<(Index, Damage)>> {
    let fragment = prop::sample::select(FRAGMENTS);
    let damage = prop_oneof![
        fragment.clone().prop_map(Damage::InsertAfter),
        fragment.prop_map(Damage::Replace),
        Just(Damage::Delete)
    ];
    prop::collection::vec((any::<Index>(), damage), 0..3)
}

fn damaged(text: &str, changes: Vec<(Index, Damage)>) -> String {
    let mut characters: Vec<String> = text.chars().map(String::from).collect();
    for (position, damage) in changes {
        let character = position.get_mut(&mut characters);
        match damage {
            Damage::InsertAfter(fragment) => character.push_str(fragment),
            Damage::Replace(fragment) => *character = fragment.into(),
            Damage::Delete => character.clear(),
        }
    }
    characters.concat()
}

/// Writes a grid in the ways that JSON libraries usually do.
fn json_spellings(grid: &Grid) -> [String; SPELLING_COUNT] {
    let object = json!({"strict": false, "grid": grid});
    let bare_array = json!(grid).to_string();
    let compact = object.to_string();
    let spaced = compact.replace(',', ", ");
    let indented = format!("{object:#}");
    [bare_array, compact, spaced, indented]
}

/// Reads the rows of a body's grid with serde_json alone, as an independent check.
fn rows_by_serde_json(body: &str) -> Vec<Vec<f64>> {
    let value: Value = serde_json::from_str(body).unwrap();
    let grid = value.get("grid").unwrap_or(&value);
    serde_json::from_value(grid.clone()).unwrap()
}

/// Reads the text form. It keeps only an error's code and line, because the words quote the text.
fn read_text(text: &str, format: &Format) -> Result<Input, (Code, Option<usize>)> {
    match text::read(text, format) {
        Ok((input, _warnings)) => Ok(input),
        Err(error) => Err((error.code, error.line)),
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn text_and_every_json_spelling_agree((id, grid) in any_puzzle_and_grid(70)) {
        let format = &puzzle(id).format;
        let input = format.input(grid.clone());
        prop_assert_eq!(&read_text(&input.to_text(), format).unwrap(), &input);
        for body in json_spellings(&grid) {
            let request = SolveRequest::read_json_fast(&body, format)
                .expect("a usual spelling takes the fast path");
            prop_assert_eq!(&request.input, &input);
        }
    }
}

proptest! {
    #![proptest_config(seeded(5000))]

    #[test]
    fn the_fast_reader_accepts_what_serde_json_does(
        (id, grid) in any_puzzle_and_grid(4),
        spelling in 0..SPELLING_COUNT,
        damage in any_damage(),
    ) {
        let format = &puzzle(id).format;
        let body = damaged(&json_spellings(&grid)[spelling], damage);
        if let Some(fast) = SolveRequest::read_json_fast(&body, format) {
            let fast_grid = fast.input.grid.map(f64::from);
            let fast_rows: Vec<&[f64]> = fast_grid.iter_rows().collect();
            prop_assert_eq!(rows_by_serde_json(&body), fast_rows);
            prop_assert_eq!(Ok(fast), SolveRequest::read_json_carefully(&body, format));
        }
    }

    #[test]
    fn damaged_text_is_read_the_same_with_and_without_the_fast_path(
        (id, grid) in any_puzzle_and_grid(4),
        damage in any_damage(),
    ) {
        let format = &puzzle(id).format;
        let text = damaged(&format.input(grid).to_text(), damage);
        // The fast path knows no separator but the space, so it declines no-break spaces.
        let without_fast_path = text.replace(' ', "\u{a0}");
        prop_assert_eq!(read_text(&text, format), read_text(&without_fast_path, format));
    }
}
