//! Prints the rows of `gridjudge grade` one by one, as a table, as CSV or as JSON.
//!
//! ```text
//! File       Verdict  Passed  Reason
//! a/main.py  AC       76/76
//! b/main.c   CE       0/76    main.c:3:1: error: expected ';'
//! ```
//!
//! Each row is printed as soon as it is known, so that Ctrl-C loses none. Learners choose the names of
//! their files, and their code is quoted in the reasons. So each format makes sure that such text is
//! only shown, and is never acted on.

use std::path::Path;

use console::{Alignment, measure_text_width, pad_str};

use super::row::GradeRow;
use crate::i18n::{Lang, printable, printable_path};
use crate::json::to_json;
use crate::judge::engine::OnlyFault;
use crate::puzzles::PartCases;

/// The space between two columns of the table.
const COLUMN_GAP: &str = "  ";
/// The widths of the table's columns for the verdict and for a count such as `94/94`.
const VERDICT_WIDTH: usize = 7;
const COUNT_WIDTH: usize = 6;

/// Excel reads a file as UTF-8 only if it starts with this.
const BYTE_ORDER_MARK: &str = "\u{feff}";
/// A spreadsheet runs a cell as a formula if it starts with one of these. The last four are the
/// full-width forms of the first four.
const FORMULA_STARTS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];

#[derive(Clone, Copy)]
pub enum Format {
    Table,
    Csv,
    Json,
}

/// Makes the text of the rows, and what comes before and after them.
pub struct RowWriter<'a> {
    pub format: Format,
    pub is_by_student: bool,
    /// The student or the file of each row to come, which sets the width of the table's first column.
    pub names: &'a [String],
    pub parts: &'a [PartCases],
    pub lang: Lang,
}

impl RowWriter<'_> {
    pub fn start(&self) -> String {
        let lang = self.lang;
        match self.format {
            Format::Json => "[".into(),
            Format::Csv => {
                let student = self.is_by_student.then_some("student");
                let columns = [
                    "file",
                    "verdict",
                    "suite_passed",
                    "suite_total",
                    "reason",
                    "only_fault",
                ];
                let part =
                    |cases: &PartCases| format!("{}_of_{}", cases.part.id, cases.inputs.len());
                let names = student.into_iter().chain(columns).map(String::from);
                BYTE_ORDER_MARK.to_owned() + &csv_line(names.chain(self.parts.iter().map(part)))
            }
            Format::Table => {
                let parts = self
                    .parts
                    .iter()
                    .map(|cases| cases.part.title.get(lang).into());
                let counts = [lang.pick("Passed", "통과").into()]
                    .into_iter()
                    .chain(parts);
                let verdict = lang.pick("Verdict", "결과");
                self.table_line(
                    self.name_heading(),
                    verdict,
                    counts,
                    lang.pick("Reason", "이유"),
                )
            }
        }
    }

    /// The text of the row with this index.
    pub fn row(&self, index: usize, row: &GradeRow) -> String {
        match self.format {
            Format::Json => {
                let comma = if index > 0 { "," } else { "" };
                format!("{comma}{}", String::from_utf8_lossy(&to_json(row)))
            }
            Format::Csv => {
                let only_fault = match row.only_fault {
                    Some(OnlyFault::Format) => "format",
                    Some(OnlyFault::File) => "file",
                    Some(OnlyFault::Compiler) => "compiler",
                    None => "",
                };
                let cells = [
                    row.file.clone(),
                    row.verdict.name().into(),
                    row.suite_passed.to_string(),
                    row.suite_total.to_string(),
                    row.reason.clone(),
                    only_fault.into(),
                ];
                let parts = row.parts.iter().map(|part| part.passed.to_string());
                csv_line(row.student.iter().cloned().chain(cells).chain(parts))
            }
            Format::Table => {
                let suite = format!("{}/{}", row.suite_passed, row.suite_total);
                let parts = row
                    .parts
                    .iter()
                    .map(|part| format!("{}/{}", part.passed, part.total));
                let name = shown_name(&self.names[index]);
                self.table_line(
                    &name,
                    row.verdict.name(),
                    [suite].into_iter().chain(parts),
                    &one_line(&row.reason),
                )
            }
        }
    }

    pub fn end(&self) -> &'static str {
        match self.format {
            Format::Json => "]\n",
            Format::Csv | Format::Table => "",
        }
    }

    fn name_heading(&self) -> &'static str {
        if self.is_by_student {
            self.lang.pick("Student", "학생")
        } else {
            self.lang.pick("File", "파일")
        }
    }

    /// One line of the table. `counts` are the suite's and then each part's. A table by file has only the
    /// suite's, because scripts rely on the reason being its fourth and last column.
    fn table_line(
        &self,
        name: &str,
        verdict: &str,
        counts: impl Iterator<Item = String>,
        reason: &str,
    ) -> String {
        // A Korean letter is two columns wide in a terminal, so `len` cannot measure a cell.
        let name_widths = self
            .names
            .iter()
            .map(|name| measure_text_width(&shown_name(name)));
        let name_width = name_widths.fold(measure_text_width(self.name_heading()), usize::max);
        let shown_parts = if self.is_by_student { self.parts } else { &[] };
        let part_widths = shown_parts
            .iter()
            .map(|cases| measure_text_width(cases.part.title.get(self.lang)));
        let count_widths = [COUNT_WIDTH]
            .into_iter()
            .chain(part_widths.map(|width| width.max(COUNT_WIDTH)));

        let padded = |cell: &str, width| pad_str(cell, width, Alignment::Left, None).into_owned();
        let mut cells = vec![padded(name, name_width), padded(verdict, VERDICT_WIDTH)];
        cells.extend(
            counts
                .zip(count_widths)
                .map(|(count, width)| padded(&count, width)),
        );
        cells.push(reason.into());
        format!("{}\n", cells.join(COLUMN_GAP).trim_end())
    }
}

pub fn shown_name(name: &str) -> String {
    printable_path(Path::new(name))
}

fn csv_line(cells: impl Iterator<Item = String>) -> String {
    Vec::from_iter(cells.map(|cell| csv_cell(&cell))).join(",") + "\r\n"
}

/// Makes a cell that a spreadsheet shows as text. An apostrophe in front disables a formula. A cell
/// with a semicolon is quoted too, because spreadsheets in many countries split a line there.
fn csv_cell(text: &str) -> String {
    let mut cell = one_line(text);
    if cell.trim_start().starts_with(FORMULA_STARTS) {
        cell.insert(0, '\'');
    }
    if cell.contains([',', ';', '"']) {
        format!("\"{}\"", cell.replace('"', "\"\""))
    } else {
        cell
    }
}

/// Turns line breaks and tabs into spaces, and other control characters into escapes.
fn one_line(text: &str) -> String {
    printable(&text.replace(['\n', '\t'], " "))
}
