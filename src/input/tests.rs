use proptest::prelude::*;
use serde_json::{Value, json};

use super::number::integer;
use super::{SolveRequest, text};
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

#[derive(Clone, Debug)]
enum Edit {
    Insert(&'static str),
    Replace(&'static str),
    Delete,
}

fn edits() -> impl Strategy<Value = Vec<(prop::sample::Index, Edit)>> {
    let pieces = vec![
        "0",
        "1",
        "2",
        "9",
        "00",
        "-",
        "+",
        ".",
        ".0",
        "e0",
        ",",
        ", ",
        " ",
        "\n",
        "\t",
        "\x0c",
        "\u{a0}",
        "[",
        "]",
        "[]",
        "{",
        "}",
        "\"",
        "\\",
        ":",
        "/",
        "null",
        "\"grid\":",
        "\"trace\":true,",
        "\"n\":2,",
    ];
    let piece = prop::sample::select(pieces);
    let edit = prop_oneof![
        piece.clone().prop_map(Edit::Insert),
        piece.prop_map(Edit::Replace),
        Just(Edit::Delete)
    ];
    prop::collection::vec((any::<prop::sample::Index>(), edit), 0..3)
}

fn edited(text: &str, edits: Vec<(prop::sample::Index, Edit)>) -> String {
    let mut pieces: Vec<String> = text.chars().map(String::from).collect();
    for (index, edit) in edits {
        let piece = index.get_mut(&mut pieces);
        match edit {
            Edit::Insert(new) => piece.push_str(new),
            Edit::Replace(new) => *piece = new.into(),
            Edit::Delete => piece.clear(),
        }
    }
    pieces.concat()
}

fn spellings(grid: &crate::grid::Grid) -> [String; 4] {
    let object = json!({"strict": false, "grid": grid});
    [
        json!(grid).to_string(),
        object.to_string(),
        object.to_string().replace(',', ", "),
        format!("{object:#}"),
    ]
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn text_and_every_json_spelling_agree((id, grid) in any_puzzle_and_grid(70)) {
        let format = &puzzle(id).format;
        let input = format.input(grid.clone());
        prop_assert_eq!(&text::read(&input.to_text(), format).unwrap().0, &input);
        for body in spellings(&grid) {
            prop_assert_eq!(&SolveRequest::read_json_fast(&body, format).expect("a usual spelling takes the fast path").input, &input);
        }
    }
}

proptest! {
    #![proptest_config(seeded(5000))]

    #[test]
    fn the_fast_reader_accepts_what_serde_json_does((id, grid) in any_puzzle_and_grid(4), spelling in 0..4_usize, edits in edits()) {
        let (format, body) = (&puzzle(id).format, edited(&spellings(&grid)[spelling], edits));
        if let Some(fast) = SolveRequest::read_json_fast(&body, format) {
            let value: Value = serde_json::from_str(&body).unwrap();
            let rows: Vec<Vec<f64>> = serde_json::from_value(value.get("grid").unwrap_or(&value).clone()).unwrap();
            let grid = fast.input.grid.map(f64::from);
            prop_assert_eq!(rows, grid.iter_rows().collect::<Vec<_>>());
            prop_assert_eq!(Ok(fast), SolveRequest::read_json_carefully(&body, format));
        }
    }

    #[test]
    fn damaged_text_is_read_the_same_with_and_without_the_fast_path((id, grid) in any_puzzle_and_grid(4), edits in edits()) {
        let format = &puzzle(id).format;
        let damaged = edited(&format.input(grid).to_text(), edits);
        // The fast path knows no separator but the space.
        let [fast, careful] = [damaged.clone(), damaged.replace(' ', "\u{a0}")].map(|text| text::read(&text, format));
        let essence = |outcome: crate::error::Result<_>| outcome.map(|(input, _)| input).map_err(|error| (error.code, error.line));
        prop_assert_eq!(essence(fast), essence(careful));
    }
}
