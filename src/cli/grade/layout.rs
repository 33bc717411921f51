//! Writes the rows of `gridjudge grade` as a table for a terminal, or as CSV for a spreadsheet.
//!
//! ```text
//! File       Verdict  Passed  Reason
//! a/main.py  AC       76/76
//! b/main.c   CE       0/76    main.c:3:1: error: expected ';'
//! ```
//!
//! Learners choose the names of their files, and their code is quoted in the reasons. So both
//! layouts make sure that such text is only shown, and is never acted on.

use std::io;
use std::path::Path;

use console::{Alignment, measure_text_width, pad_str};

use super::row::GradeRow;
use crate::i18n::{Lang, Text, printable, printable_path};

/// The headings of the table's columns.
const HEADINGS: [Text; 4] = [
    Text("File", "파일"),
    Text("Verdict", "결과"),
    Text("Passed", "통과"),
    Text("Reason", "이유"),
];
/// The space between two columns of the table.
const COLUMN_GAP: &str = "  ";

/// Excel reads a file as UTF-8 only if it starts with this.
const BYTE_ORDER_MARK: &str = "\u{feff}";
/// A spreadsheet runs a cell as a formula if it starts with one of these. The last four are the
/// full-width forms of the first four.
const FORMULA_STARTS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];

/// Writes the rows below a line of headings, with each column as wide as its widest cell.
pub fn table(rows: &[GradeRow], lang: Lang) -> String {
    let mut lines = vec![HEADINGS.map(|heading| heading.get(lang).to_owned())];
    for row in rows {
        lines.push([
            printable_path(Path::new(&row.file)),
            row.verdict.into(),
            format!("{}/{}", row.suite_passed, row.suite_total),
            one_line(&row.reason),
        ]);
    }

    // A Korean letter is two columns wide in a terminal, so `len` cannot measure a cell.
    let mut widths = [0; HEADINGS.len()];
    for line in &lines {
        for (width, cell) in widths.iter_mut().zip(line) {
            *width = measure_text_width(cell).max(*width);
        }
    }

    let mut text = String::new();
    for line in &lines {
        let padded_cells: Vec<_> = std::iter::zip(line, widths)
            .map(|(cell, width)| pad_str(cell, width, Alignment::Left, None))
            .collect();
        text += padded_cells.join(COLUMN_GAP).trim_end();
        text.push('\n');
    }
    text
}

/// Writes the rows as CSV that Excel opens correctly.
pub fn csv(rows: &[GradeRow]) -> io::Result<Vec<u8>> {
    let mut writer = csv::WriterBuilder::new()
        .terminator(csv::Terminator::CRLF)
        .from_writer(Vec::from(BYTE_ORDER_MARK));
    writer.write_record(["file", "verdict", "suite_passed", "suite_total", "reason"])?;
    for row in rows {
        writer.write_record([
            spreadsheet_text(&row.file),
            row.verdict.into(),
            row.suite_passed.to_string(),
            row.suite_total.to_string(),
            spreadsheet_text(&row.reason),
        ])?;
    }
    writer.into_inner().map_err(csv::IntoInnerError::into_error)
}

/// Makes a cell that a spreadsheet shows as text. An apostrophe in front disables a formula.
fn spreadsheet_text(text: &str) -> String {
    let cell = one_line(text);
    if cell.trim_start().starts_with(FORMULA_STARTS) {
        format!("'{cell}")
    } else {
        cell
    }
}

/// Turns line breaks and tabs into spaces, and other control characters into escapes.
fn one_line(text: &str) -> String {
    printable(&text.replace(['\n', '\t'], " "))
}
