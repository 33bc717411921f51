//! `gridjudge grade`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Args;
use console::{Alignment, measure_text_width, pad_str};
use serde::Serialize;

use super::draw::printable;
use super::test::{JsonReport, points};
use super::tester_args::{INTERRUPTED, TesterArgs, files_under};
use super::{CommandError, CommandResult, PuzzleArg, print, print_json};
use crate::grid::Size;
use crate::i18n::{Lang, Text, message, printable_path};
use crate::judge::engine::Report;
use crate::tester::{Abort, EXTENSIONS, Language, TestResult};

#[derive(Args)]
pub struct GradeArgs {
    #[command(flatten)]
    puzzle: PuzzleArg,
    /// Source files, and folders to search for them
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    exam: TesterArgs,
    /// Print CSV, for a spreadsheet
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// Print JSON, with each file's whole report
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct GradeRow<'a> {
    file: String,
    /// Also `CE`, and `SKIP` for a file that cannot be run here.
    verdict: &'static str,
    suite_passed: usize,
    suite_total: usize,
    reason: String,
    report: Option<JsonReport<'a>>,
}

impl GradeArgs {
    pub fn run(self, lang: Lang) -> CommandResult {
        let (puzzle, sources) = (self.puzzle.puzzle, self.sources()?);
        self.exam.with_program_test(puzzle, true, lang, |exam| {
            let mut results = Vec::new();
            for (number, source) in (1..).zip(&sources) {
                let name = printable_path(Path::new(source.file_name().unwrap_or_default()));
                exam.progress.reset();
                exam.progress
                    .set_prefix(format!("[{number}/{}] {name} ", sources.len()));
                match exam.of_source(source) {
                    Err(Abort::Interrupted) => return Ok(ExitCode::from(INTERRUPTED)),
                    result => results.push(result),
                }
            }
            exam.progress.finish_and_clear();
            let row =
                |(source, result)| GradeRow::new(source, result, puzzle.suite.len(), exam.lang);
            let rows: Vec<GradeRow> = sources
                .iter()
                .map(PathBuf::as_path)
                .zip(&results)
                .map(row)
                .collect();
            match (self.json, self.csv) {
                (true, _) => print_json(&rows)?,
                (_, true) => print(csv(&rows)?)?,
                _ => print(table(&rows, exam.lang))?,
            }
            Ok(ExitCode::from(u8::from(
                rows.iter().any(|row| row.verdict != "AC"),
            )))
        })
    }

    /// A file that is named gets a row, whatever it is.
    fn sources(&self) -> Result<Vec<PathBuf>, CommandError> {
        let mut sources = Vec::new();
        for path in &self.paths {
            for file in files_under(path)? {
                let is_wanted = file.depth() == 0 || Language::of(file.path()).is_some();
                if is_wanted && !sources.iter().any(|source| source == file.path()) {
                    sources.push(file.into_path());
                }
            }
        }
        if sources.is_empty() {
            Err(message!(
                "there is no {EXTENSIONS} file there",
                "그곳에는 채점할 소스 파일이 없습니다"
            )
            .into())
        } else {
            Ok(sources)
        }
    }
}

impl<'a> GradeRow<'a> {
    fn new(
        source: &Path,
        result: &'a Result<TestResult, Abort>,
        suite_total: usize,
        lang: Lang,
    ) -> Self {
        let (verdict, reason) = match result {
            Ok(TestResult { report, .. }) => (report.verdict.name(), reason(report, lang)),
            Err(Abort::DoesNotCompile(messages)) => {
                let messages = messages.get(lang);
                let error = messages
                    .lines()
                    .find(|line| line.to_lowercase().contains("error"));
                ("CE", error.unwrap_or(messages).trim().into())
            }
            Err(Abort::Unusable(message)) => ("SKIP", message.get(lang).into()),
            Err(Abort::Interrupted) => ("SKIP", String::new()),
        };
        let result = result.as_ref().ok();
        let suite_passed = result
            .and_then(|result| result.report.suite_passed)
            .unwrap_or(0);
        let (file, report) = (source.display().to_string(), result.map(JsonReport::of));
        Self {
            file,
            verdict,
            suite_passed,
            suite_total,
            reason,
            report,
        }
    }
}

/// The most telling thing in a report.
fn reason(report: &Report, lang: Lang) -> String {
    let sentence = |detail: &str| detail.lines().next().unwrap_or_default().to_owned();
    let titles: Vec<&str> = report.diagnosis.iter().map(|found| found.title).collect();
    let mistake = (!titles.is_empty()).then(|| {
        format!(
            "{} {}",
            lang.pick("Consistent with:", "일치하는 실수:"),
            titles.join("; ")
        )
    });
    let failure = report.counterexample.as_ref().map(|failure| {
        let (Size { rows, cols }, expected) = (failure.size, failure.expected);
        lang.pick(
            format!("It fails on a {rows}×{cols} input whose answer is {expected}."),
            format!("답이 {expected}인 {rows}×{cols} 입력에서 실패합니다."),
        )
    });
    mistake
        .or(report
            .notes
            .iter()
            .find(|note| points(note))
            .map(|note| sentence(&note.detail)))
        .or(report
            .conditions
            .first()
            .map(|condition| condition.text.clone()))
        .or(report.notes.first().map(|note| sentence(&note.detail)))
        .or(failure)
        .unwrap_or_default()
}

fn table(rows: &[GradeRow], lang: Lang) -> String {
    let headings = [
        Text("File", "파일"),
        Text("Verdict", "결과"),
        Text("Passed", "통과"),
        Text("Reason", "이유"),
    ];
    let cells = |row: &GradeRow| {
        let passed = format!("{}/{}", row.suite_passed, row.suite_total);
        [
            printable_path(Path::new(&row.file)),
            row.verdict.into(),
            passed,
            one_line(&row.reason),
        ]
    };
    let lines: Vec<[String; 4]> = [headings.map(|heading| heading.get(lang).into())]
        .into_iter()
        .chain(rows.iter().map(cells))
        .collect();
    let widths = [0, 1, 2].map(|column| {
        lines
            .iter()
            .map(|line| measure_text_width(&line[column]))
            .max()
    });
    let write = |line: &[String; 4]| {
        let padded = [0, 1, 2].map(|column| {
            pad_str(
                &line[column],
                widths[column].unwrap_or(0),
                Alignment::Left,
                None,
            )
        });
        format!("{}  {}", padded.join("  "), line[3])
            .trim_end()
            .to_owned()
            + "\n"
    };
    lines.iter().map(write).collect()
}

/// Excel takes a file for UTF-8 only if it starts with a byte-order mark.
fn csv(rows: &[GradeRow]) -> std::io::Result<Vec<u8>> {
    let mut writer = csv::WriterBuilder::new()
        .terminator(csv::Terminator::CRLF)
        .from_writer(Vec::from("\u{feff}"));
    writer.write_record(["file", "verdict", "suite_passed", "suite_total", "reason"])?;
    for row in rows {
        writer.serialize((
            as_text(&row.file),
            row.verdict,
            row.suite_passed,
            row.suite_total,
            as_text(&row.reason),
        ))?;
    }
    writer.into_inner().map_err(csv::IntoInnerError::into_error)
}

/// A spreadsheet would run a cell that starts like a formula.
fn as_text(cell: &str) -> String {
    let cell = one_line(cell);
    if cell
        .trim_start()
        .starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
    {
        format!("'{cell}")
    } else {
        cell
    }
}

fn one_line(text: &str) -> String {
    printable(&text.replace(['\n', '\t'], " "))
}
