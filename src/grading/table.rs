//! Prints the rows of `gridjudge grade` one by one, as a table, as CSV or as JSON.
//!
//! ```text
//! Student  Verdict  Passed  Mark  groups  turning  large inputs  scoring  Reason
//! kim      AC       76/76   100   10/10   10/10    4/4           10/10
//! lee      CE       0/76    0     0/10    0/10     0/4           0/10     main.c:3:1: error: …
//! ```
//!
//! Each row is printed as soon as it is known, so that Ctrl-C loses none. Learners choose the names of
//! their files, and their code is quoted in the reasons. So each format makes sure that such text is
//! only shown, and is never acted on.

use std::path::Path;

use console::{Alignment, measure_text_width, pad_str};

use super::row::GradeRow;
use crate::i18n::{Lang, Text, printable, printable_path};
use crate::json::to_json;
use crate::judge::engine::OnlyFault;
use crate::puzzles::PartCases;

/// The space between two columns of the table.
const COLUMN_GAP: &str = "  ";
/// The width of a count such as `94/94`.
const COUNT_WIDTH: usize = 5;

/// Excel reads a file as UTF-8 only if it starts with this.
pub const BYTE_ORDER_MARK: &str = "\u{feff}";
/// A spreadsheet runs a cell as a formula if it starts with one of these. The last four are the
/// full-width forms of the first four.
const FORMULA_STARTS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];

#[derive(Clone, Copy)]
pub enum TableFormat {
    Text,
    Csv,
    Json,
}

/// Makes the text of the rows, and what comes before and after them.
pub struct Table<'a> {
    pub format: TableFormat,
    pub is_by_student: bool,
    /// The width of the widest student's name in a terminal, where a Korean letter takes two columns.
    pub name_width: usize,
    pub parts: &'a [PartCases],
    pub lang: Lang,
}

impl Table<'_> {
    pub fn start(&self) -> String {
        match self.format {
            TableFormat::Json => "[".into(),
            TableFormat::Text => self.text_line(self.headings()),
            TableFormat::Csv => {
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
                let names = names
                    .chain(self.parts.iter().map(part))
                    .chain(["id".into(), "mark".into()]);
                BYTE_ORDER_MARK.to_owned() + &csv_line(names)
            }
        }
    }

    /// The text of the row with this index.
    pub fn row(&self, index: usize, row: &GradeRow) -> String {
        let mark = row.mark.map(|mark| mark.to_string()).unwrap_or_default();
        match self.format {
            TableFormat::Json => {
                let comma = if index > 0 { "," } else { "" };
                format!("{comma}{}", String::from_utf8_lossy(&to_json(row)))
            }
            TableFormat::Csv => {
                let only_fault = match row.only_fault {
                    Some(OnlyFault::Format) => "format",
                    Some(OnlyFault::File) => "file",
                    Some(OnlyFault::Compiler) => "compiler",
                    None => "",
                };
                let mut cells = Vec::from_iter(row.student.clone());
                cells.extend([
                    row.file.clone(),
                    row.verdict.name().into(),
                    row.suite_passed.to_string(),
                    row.suite_total.to_string(),
                    row.reason.clone(),
                    only_fault.into(),
                ]);
                cells.extend(row.parts.iter().map(|part| part.passed.to_string()));
                cells.extend([row.id.clone().unwrap_or_default(), mark]);
                csv_line(cells.into_iter())
            }
            TableFormat::Text => {
                let name = shown_name(row.student.as_ref().unwrap_or(&row.file));
                let suite = format!("{}/{}", row.suite_passed, row.suite_total);
                let mut cells = vec![name, row.verdict.name().into(), suite, mark];
                cells.extend(
                    row.parts
                        .iter()
                        .map(|part| format!("{}/{}", part.passed, part.total)),
                );
                cells.push(one_line(&row.reason));
                self.text_line(cells)
            }
        }
    }

    pub fn end(&self) -> &'static str {
        match self.format {
            TableFormat::Json => "]\n",
            TableFormat::Csv | TableFormat::Text => "",
        }
    }

    fn headings(&self) -> Vec<String> {
        let name = if self.is_by_student {
            Text("Student", "학생")
        } else {
            Text("File", "파일")
        };
        let first = [
            name,
            Text("Verdict", "결과"),
            Text("Passed", "통과"),
            Text("Mark", "점수"),
        ];
        let parts = self.parts.iter().map(|cases| cases.part.title);
        let headings = first
            .into_iter()
            .chain(parts)
            .chain([Text("Reason", "이유")]);
        headings
            .map(|heading| heading.get(self.lang).into())
            .collect()
    }

    fn text_line(&self, cells: Vec<String>) -> String {
        let least_widths = std::iter::once(self.name_width).chain(std::iter::repeat(COUNT_WIDTH));
        let mut line = String::new();
        for ((cell, heading), least_width) in cells.iter().zip(self.headings()).zip(least_widths) {
            let width = measure_text_width(&heading).max(least_width);
            line += &pad_str(cell, width, Alignment::Left, None);
            line += COLUMN_GAP;
        }
        format!("{}\n", line.trim_end())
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
pub fn one_line(text: &str) -> String {
    printable(&text.replace(['\n', '\t'], " "))
}
