//! Sums up the test of one source as one row of `gridjudge grade`.
//!
//! A row has room for only one line of explanation, so this module picks the most useful line of a
//! report. `--json` prints the rows as they are here, each with its whole report.

use std::path::Path;

use serde::Serialize;

use crate::grid::Size;
use crate::i18n::Lang;
use crate::judge::diagnosis::Diagnosis;
use crate::judge::engine::{Note, Report, ReportedCounterexample};
use crate::judge::verdict::Verdict;
use crate::tester::Abort;

/// The grade of one source file.
#[derive(Serialize)]
pub struct GradeRow<'a> {
    /// The source's path, with nothing escaped.
    pub file: String,
    /// The name of a [`Verdict`]. It is `SKIP` for a file that cannot be run here.
    pub verdict: &'static str,
    pub suite_passed: usize,
    pub suite_total: usize,
    /// Why the program got its verdict. It is empty if there is nothing to say.
    pub reason: String,
    /// The whole report, if the program was run.
    report: Option<&'a Report>,
}

impl<'a> GradeRow<'a> {
    pub fn new(
        source: &Path,
        result: &'a Result<Report, Abort>,
        suite_total: usize,
        lang: Lang,
    ) -> Self {
        let file = source.display().to_string();
        match result {
            Ok(report) => Self {
                file,
                verdict: report.verdict.name(),
                suite_passed: report.suite_passed.unwrap_or(0),
                suite_total,
                reason: most_useful_line(report, lang),
                report: Some(report),
            },
            Err(abort) => Self {
                file,
                verdict: match abort {
                    Abort::DoesNotCompile(_) => Verdict::Ce.name(),
                    Abort::Unusable(_) | Abort::Interrupted => Verdict::Skip.name(),
                },
                suite_passed: 0,
                suite_total,
                reason: why_not_run(abort, lang),
                report: None,
            },
        }
    }

    pub fn is_accepted(&self) -> bool {
        self.verdict == Verdict::Ac.name()
    }
}

fn why_not_run(abort: &Abort, lang: Lang) -> String {
    match abort {
        Abort::DoesNotCompile(compiler_output) => first_error(compiler_output.get(lang)).into(),
        Abort::Unusable(message) => message.get(lang).into(),
        Abort::Interrupted => String::new(),
    }
}

/// The first line of a compiler's output that has the word "error", or else all of the output.
fn first_error(compiler_output: &str) -> &str {
    let error_line = compiler_output
        .lines()
        .find(|line| line.to_lowercase().contains("error"));
    error_line.unwrap_or(compiler_output).trim()
}

/// Picks the one line of a report that best explains its verdict. The most specific comes first.
fn most_useful_line(report: &Report, lang: Lang) -> String {
    if !report.diagnosis.is_empty() {
        consistent_with(&report.diagnosis, lang)
    } else if let Some(note) = report.notes.iter().find(|note| note.points_into_program()) {
        first_line(note)
    } else if let Some(condition) = report.conditions.first() {
        condition.text.clone()
    } else if let Some(note) = report.notes.first() {
        first_line(note)
    } else if let Some(counterexample) = &report.counterexample {
        fails_on(counterexample, lang)
    } else {
        String::new()
    }
}

/// A note's sentence, without the line of code that may be quoted below it.
fn first_line(note: &Note) -> String {
    note.detail.lines().next().unwrap_or_default().into()
}

fn consistent_with(diagnoses: &[Diagnosis], lang: Lang) -> String {
    let label = lang.pick("Consistent with:", "일치하는 실수:");
    let titles: Vec<&str> = diagnoses.iter().map(|diagnosis| diagnosis.title).collect();
    format!("{label} {}", titles.join("; "))
}

fn fails_on(counterexample: &ReportedCounterexample, lang: Lang) -> String {
    let Size { rows, cols } = counterexample.size;
    let expected = counterexample.expected;
    lang.pick(
        format!("It fails on a {rows}×{cols} input whose answer is {expected}."),
        format!("답이 {expected}인 {rows}×{cols} 입력에서 실패합니다."),
    )
}
