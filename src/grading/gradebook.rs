//! Fills the marks into Moodle's grading worksheet, or into Canvas's gradebook.
//!
//! The headings may be in any language, so the columns are known by their values:
//!
//! ```text
//! Moodle   Identifier,Full name,Status,Grade,Maximum grade,Grade can be changed,…
//!          Participant 12,Kim Minji,Submitted,,20.00,Yes,…
//!
//! Canvas   Student,ID,Section,Shark (4711),…
//!          Points Possible,,,20.00,…
//!          "Kim, Minji",12,A,,…
//! ```
//!
//! However a spreadsheet has saved the file, the result has commas and is in UTF-8, as both expect.

use std::collections::{BTreeMap, HashMap};

use super::roster::Student;
use super::row::GradeRow;
use super::table::{BYTE_ORDER_MARK, one_line};
use crate::i18n::{Message, message};
use crate::tester::{ChosenEncoding, encoding_of};

type Row = Vec<String>;

pub struct Gradebook {
    rows: Vec<Row>,
    layout: Layout,
}

/// Where things are in the rows.
struct Layout {
    /// The index of each student's row, by her id.
    students: BTreeMap<String, usize>,
    name_column: usize,
    grade_column: usize,
    maximum: f64,
}

impl Gradebook {
    /// `assignment` is a part of the heading to fill in, which a gradebook with several needs.
    pub fn read(
        bytes: &[u8],
        encoding: ChosenEncoding,
        assignment: Option<&str>,
    ) -> Result<Self, Message> {
        let (text, _encoding, _had_errors) = encoding_of(bytes, encoding).decode(bytes);
        for delimiter in [b',', b';', b'\t'] {
            let rows = parse(&text, delimiter);
            if let Some(layout) =
                Layout::of_canvas(&rows, assignment)?.or_else(|| Layout::of_moodle(&rows))
            {
                if layout.maximum <= 0.0 {
                    return Err(message!(
                        "the assignment is worth 0 points, so every mark would be 0; \
                         give it points, and download the file again",
                        "과제의 배점이 0점이라 모든 점수가 0이 됩니다. 배점을 정한 뒤 파일을 다시 내려받으세요"
                    ));
                }
                return Ok(Self { rows, layout });
            }
        }
        Err(message!(
            "this is neither Moodle's grading worksheet with a maximum grade, nor Canvas's gradebook; \
             give the CSV file that you downloaded",
            "최고 점수가 있는 Moodle의 채점표도, Canvas의 성적표도 아닙니다. 내려받은 CSV 파일을 지정하세요"
        ))
    }

    pub fn has(&self, student: &Student) -> bool {
        student
            .id()
            .is_some_and(|id| self.layout.students.contains_key(id))
    }

    /// Puts a mark into its student's row. Without a mark, the cell stays as it is.
    pub fn enter(&mut self, graded: &GradeRow) {
        let Layout {
            students,
            grade_column,
            maximum,
            ..
        } = &self.layout;
        let index = graded.id.as_ref().and_then(|id| students.get(id));
        if let (Some(&index), Some(mark)) = (index, graded.mark) {
            let row = &mut self.rows[index];
            row.resize(row.len().max(grade_column + 1), String::new());
            row[*grade_column] = format!("{:.2}", f64::from(mark) * maximum / 100.0);
        }
    }

    pub fn to_csv(&self) -> Vec<u8> {
        let mut writer = csv::WriterBuilder::new()
            .flexible(true)
            .terminator(csv::Terminator::CRLF)
            .from_writer(Vec::from(BYTE_ORDER_MARK));
        let written = self
            .rows
            .iter()
            .try_for_each(|row| writer.write_record(row));
        written
            .ok()
            .and_then(|()| writer.into_inner().ok())
            .expect("a vector takes any bytes")
    }

    /// Names the students who are only in the gradebook, and those who are only in the class.
    pub fn differences_from(&self, class: &[Student]) -> Vec<Message> {
        let ids = Vec::from_iter(class.iter().filter_map(Student::id));
        let unsent = self
            .layout
            .students
            .iter()
            .filter(|(id, _)| !ids.contains(&id.as_str()));
        let unsent = unsent.map(|(id, &index)| {
            let name = one_line(cell(&self.rows[index], self.layout.name_column));
            message!(
                "{name} ({id}) is in the gradebook, and has sent nothing",
                "{name} ({id}): 성적표에는 있지만 제출물이 없습니다"
            )
        });
        let unlisted = class
            .iter()
            .filter(|student| !self.has(student))
            .map(|student| {
                let name = one_line(&student.name);
                message!(
                    "{name} is not in the gradebook, so that mark is not entered",
                    "{name}: 성적표에 없어서 점수를 적지 못했습니다"
                )
            });
        unsent.chain(unlisted).collect()
    }
}

impl Layout {
    /// Each assignment has its id after its name, and its maximum in a row that is no student's.
    fn of_canvas(rows: &[Row], assignment: Option<&str>) -> Result<Option<Self>, Message> {
        let has_id = |heading: &str| {
            heading
                .strip_suffix(')')
                .and_then(|rest| rest.rsplit_once('('))
                .is_some_and(|(_, id)| is_id(id))
        };
        let Some(top) = rows
            .iter()
            .position(|row| row.iter().skip(2).any(|heading| has_id(heading.trim())))
        else {
            return Ok(None);
        };
        let (headings, below) = (&rows[top], &rows[top + 1..]);
        // The name may take two columns.
        let Some(id_column) =
            (1..=2).find(|&column| below.iter().any(|row| is_id(cell(row, column))))
        else {
            return Ok(None);
        };
        let maximum_in = |column| {
            let mut of_no_student = below.iter().filter(|row| cell(row, id_column).is_empty());
            of_no_student.find_map(|row| number(cell(row, column)))
        };
        let columns = (0..headings.len()).filter(|&column| has_id(cell(headings, column)));
        let assignments =
            Vec::from_iter(columns.filter_map(|column| Some((column, maximum_in(column)?))));
        if assignments.is_empty() {
            return Ok(None);
        }
        let is_wanted = |&&(column, _): &&(usize, f64)| {
            headings[column].contains(assignment.unwrap_or_default())
        };
        let [&(grade_column, maximum)] = Vec::from_iter(assignments.iter().filter(is_wanted))[..]
        else {
            let names = Vec::from_iter(
                assignments
                    .iter()
                    .map(|&(column, _)| cell(headings, column)),
            )
            .join(", ");
            return Err(message!(
                "choose one of its assignments with --assignment, by a part of its name or by its number: {names}",
                "--assignment 옵션에 이름의 일부나 번호를 적어 과제를 하나 고르세요: {names}"
            ));
        };
        let ids = (top + 1..)
            .zip(below)
            .map(|(index, row)| (cell(row, id_column).to_owned(), index));
        Ok(Some(Self {
            students: ids.filter(|(id, _)| is_id(id)).collect(),
            name_column: 0,
            grade_column,
            maximum,
        }))
    }

    /// Each student's row starts with the same word and her id. The grade stands before the maximum.
    fn of_moodle(rows: &[Row]) -> Option<Self> {
        let mut by_word: HashMap<&str, BTreeMap<String, usize>> = HashMap::new();
        for (index, row) in rows
            .iter()
            .enumerate()
            .filter(|(_, row)| row.iter().skip(1).any(|cell| !cell.is_empty()))
        {
            let word = cell(row, 0).trim_end_matches(|c: char| c.is_ascii_digit());
            let id = &cell(row, 0)[word.len()..];
            if !word.is_empty() && is_id(id) {
                by_word.entry(word).or_default().insert(id.into(), index);
            }
        }
        let students = by_word.into_values().max_by_key(BTreeMap::len)?;
        let values = |column| {
            students
                .values()
                .map(move |&index| cell(&rows[index], column))
        };
        let maximum_in = |column: usize| {
            let maximum = number(values(column).next()?)?;
            let is_constant = values(column).all(|value| number(value) == Some(maximum));
            let follows_grades =
                values(column - 1).all(|value| value.is_empty() || number(value).is_some());
            let precedes_text = values(column + 1).all(|value| number(value).is_none());
            (is_constant && follows_grades && precedes_text).then_some((column, maximum))
        };
        let width = rows.iter().map(Vec::len).max()?;
        let (column, maximum) = (2..width).find_map(maximum_in)?;
        Some(Self {
            students,
            name_column: 1,
            grade_column: column - 1,
            maximum,
        })
    }
}

fn parse(text: &str, delimiter: u8) -> Vec<Row> {
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(delimiter)
        .from_reader(text.as_bytes());
    let records = reader.records().flatten();
    records
        .map(|record| record.iter().map(String::from).collect())
        .collect()
}

fn cell(row: &Row, column: usize) -> &str {
    row.get(column).map_or("", |cell| cell.trim())
}

fn is_id(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Reads a number as Canvas does: its last point or comma starts the decimals.
fn number(text: &str) -> Option<f64> {
    let (whole, decimals) = text.rsplit_once(['.', ',']).unwrap_or((text, "0"));
    let whole = whole.replace(['.', ','], "");
    (is_id(&whole) && is_id(decimals)).then(|| format!("{whole}.{decimals}").parse().ok())?
}
