//! Tests one source, and sums the result up as one row of `gridjudge grade`.
//!
//! A row has room for only one line of explanation, so this module picks the most useful line of a
//! report. `--json` prints the rows as they are here, each with its whole report.

use serde::Serialize;

use crate::grid::Size;
use crate::i18n::{Lang, Text};
use crate::judge::diagnosis::Diagnosis;
use crate::judge::engine::{Note, OnlyFault, Report, ReportedCounterexample};
use crate::judge::verdict::Verdict;
use crate::puzzles::PartCases;
use crate::tester::{Abort, ProgramTest, Project};

/// The grade of one program.
#[derive(Serialize)]
pub struct GradeRow {
    /// The student's name, if the rows are by student.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub student: Option<String>,
    /// The source's path, with nothing escaped. It is empty if a student has sent no program.
    pub file: String,
    /// It is `SKIP` for a file that cannot be run here.
    pub verdict: Verdict,
    pub suite_passed: usize,
    pub suite_total: usize,
    /// Why the program got its verdict. It is empty if there is nothing to say.
    pub reason: String,
    /// The whole report, if the program was run.
    pub report: Option<Report>,
    pub only_fault: Option<OnlyFault>,
    pub parts: Vec<PartResult>,
    /// The report for the student, or else why there is none, in her language.
    #[serde(skip)]
    pub text_for_student: String,
}

/// How many cases of one part a program has answered rightly.
#[derive(Serialize)]
pub struct PartResult {
    pub part: &'static str,
    #[serde(skip)]
    pub title: Text,
    pub passed: usize,
    pub total: usize,
}

/// What it takes to grade any number of programs in the same way.
pub struct Grader<'a> {
    pub test: &'a ProgramTest<'a>,
    pub part_cases: Vec<PartCases>,
}

impl Grader<'_> {
    /// Grades a source. The only error is [`Abort::Interrupted`], as any other one makes a row too.
    pub fn grade(&self, project: &Project, student_lang: Lang) -> Result<GradeRow, Abort> {
        let lang = self.test.lang;
        let graded = self
            .test
            .of_source(project, &mut |_early_report| {})
            .and_then(|tested| {
                let report = tested.report(lang)?;
                let inputs = self
                    .part_cases
                    .iter()
                    .flat_map(|cases| cases.inputs.iter().cloned());
                let right_answers = tested.right_answers_on(&Vec::from_iter(inputs))?;
                let only_fault = tested.engine.only_fault();
                Ok(GradeRow {
                    student: None,
                    file: String::new(),
                    verdict: report.verdict,
                    suite_passed: report.suite_passed.unwrap_or(0),
                    suite_total: self.test.puzzle.suite.len(),
                    reason: match (only_fault, &report.stderr) {
                        (Some(fault), _) => only_fault_text(fault).get(lang).into(),
                        (None, Some(errors))
                            if report.verdict == Verdict::Ce && report.counterexample.is_none() =>
                        {
                            first_error(errors)
                        }
                        _ => most_useful_line(&report, lang),
                    },
                    report: Some(report),
                    only_fault,
                    parts: self.part_results(&right_answers),
                    text_for_student: tested.report(student_lang)?.text,
                })
            });
        match graded {
            Err(Abort::Interrupted) | Ok(_) => graded,
            Err(abort) => Ok(self.not_run(&abort, student_lang)),
        }
    }

    /// The row of a program that could not be run.
    pub fn not_run(&self, abort: &Abort, student_lang: Lang) -> GradeRow {
        let (verdict, details) = match abort {
            Abort::DoesNotCompile(compiler_output) => {
                (Verdict::Ce, compiler_output.get(student_lang))
            }
            Abort::Unusable(message) => (Verdict::Skip, message.get(student_lang)),
            Abort::Interrupted => (Verdict::Skip, ""),
        };
        GradeRow {
            student: None,
            file: String::new(),
            verdict,
            suite_passed: 0,
            suite_total: self.test.puzzle.suite.len(),
            reason: why_not_run(abort, self.test.lang),
            report: None,
            only_fault: None,
            parts: self.part_results(&[]),
            text_for_student: format!("{}  {details}\n", verdict.name()),
        }
    }

    /// `right_answers` has an entry for each case of each part in turn, or none at all.
    fn part_results(&self, right_answers: &[bool]) -> Vec<PartResult> {
        let mut right_answers = right_answers.iter();
        let result = |PartCases { part, inputs }: &PartCases| PartResult {
            part: part.id,
            title: part.title,
            passed: right_answers
                .by_ref()
                .take(inputs.len())
                .filter(|&&is_right| is_right)
                .count(),
            total: inputs.len(),
        };
        self.part_cases.iter().map(result).collect()
    }
}

pub fn only_fault_text(fault: OnlyFault) -> Text {
    match fault {
        OnlyFault::Format => Text(
            "Only the output's format is wrong: every answer is right, but is not printed as one plain integer.",
            "출력 형식만 틀렸습니다. 답은 모두 맞지만 정수 하나만 출력하지 않았습니다.",
        ),
        OnlyFault::Compiler => Text(
            "Only its use of scanf_s is wrong: every answer is right, but only Visual Studio compiles it.",
            "scanf_s를 사용한 것만 틀렸습니다. 답은 모두 맞지만 Visual Studio에서만 컴파일됩니다.",
        ),
        OnlyFault::File => Text(
            "Only its use of a file is wrong: every answer is right, but a judge has no such file.",
            "파일을 사용한 것만 틀렸습니다. 답은 모두 맞지만 채점기에는 그 파일이 없습니다.",
        ),
    }
}

fn why_not_run(abort: &Abort, lang: Lang) -> String {
    match abort {
        Abort::DoesNotCompile(compiler_output) => first_error(compiler_output.get(lang)),
        Abort::Unusable(message) => message.get(lang).into(),
        Abort::Interrupted => String::new(),
    }
}

/// The first line of a compiler's output that has the word "error", or else all of the output.
fn first_error(compiler_output: &str) -> String {
    let error = compiler_output
        .lines()
        .find(|line| line.to_lowercase().contains("error"));
    error.unwrap_or(compiler_output).trim().into()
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
