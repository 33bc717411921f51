//! Tests a student's programs, and sums the best one up as her row.
//!
//! A row has room for only one line of explanation, so this module picks the most useful line of a
//! report. `--json` prints the rows as they are here, each with its whole report.

use std::path::Path;

use serde::Serialize;

use super::marks::{PartResult, PartResults, Weights};
use super::programs::{Program, Programs, some_of};
use super::roster::{Student, Work};
use crate::grid::Size;
use crate::i18n::{Lang, Message, Text, message};
use crate::input::Input;
use crate::judge::diagnosis::Diagnosis;
use crate::judge::engine::{Note, OnlyFault, Report, ReportedCounterexample};
use crate::judge::verdict::Verdict;
use crate::puzzles::PartCases;
use crate::tester::{Abort, ChosenEncoding, ProgramTest, Project, TestedSource};
use crate::work::Cancel;

/// The grade of one student.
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
    /// What alone keeps the program from `AC`, if all its answers are right.
    pub only_fault: Option<OnlyFault>,
    pub parts: Vec<PartResult>,
    /// The course system's id of the student.
    pub id: Option<String>,
    /// From 0 to 100. A `SKIP` has none.
    pub mark: Option<u8>,
    /// What became of her other files, if she has sent several programs. The `reason` ends with it.
    #[serde(skip)]
    pub choice: Option<String>,
    /// What she is told, in her language.
    #[serde(skip)]
    pub feedback: String,
}

/// What it takes to grade any number of students in the same way.
pub struct Grader<'a> {
    pub test: &'a ProgramTest<'a>,
    pub part_cases: Vec<PartCases>,
    pub weights: Weights,
    /// A folder for temporary files.
    pub scratch: &'a Path,
    pub encoding: ChosenEncoding,
}

impl Grader<'_> {
    /// The only error is [`Abort::Interrupted`], as any other one makes a row too.
    pub fn grade(&self, student: &Student) -> Result<GradeRow, Abort> {
        let ProgramTest { puzzle, lang, .. } = *self.test;
        let programs = Programs::of(student, puzzle.id, self.scratch, self.encoding);
        let programs = programs.unwrap_or_else(|why| Programs {
            to_try: vec![Program {
                file: String::new(),
                project: Err(why.into()),
            }],
            not_tried: Vec::new(),
        });
        let student_lang = language_of(student, &programs, lang);

        let mut not_tried = programs.not_tried;
        let mut rows: Vec<GradeRow> = Vec::new();
        for Program { file, project } in programs.to_try {
            self.test.runner.check_interruption()?;
            if rows.iter().any(|row| row.verdict == Verdict::Ac) {
                not_tried.push(file);
                continue;
            }
            let row = match project.and_then(|project| self.grade_program(&project, student_lang)) {
                Ok(row) => row,
                Err(Abort::Interrupted) => return Err(Abort::Interrupted),
                // A source that does not compile has a report with `CE`, so only a tool's failure comes here.
                Err(Abort::Unusable(why) | Abort::DoesNotCompile(why)) => {
                    self.not_run(&why, student_lang)
                }
            };
            rows.push(GradeRow { file, ..row });
        }
        // A program that could not be run may be her real one, so it comes before one that has earned nothing.
        rows.sort_by_key(|row| {
            std::cmp::Reverse((
                row.mark.unwrap_or(0),
                row.mark.is_none(),
                row.suite_passed,
                row.verdict != Verdict::Ce,
            ))
        });
        let mut row = rows.remove(0);

        if let Some(choice) = describe_choice(&row.file, &rows, &not_tried) {
            row.reason = format!("{} {}", row.reason, choice.get(lang))
                .trim_start()
                .into();
            row.feedback += &format!("\n{}\n", choice.get(student_lang));
            row.choice = Some(choice.get(lang).into());
        }
        let heading = format!(
            "{}: {}\n{}",
            puzzle.title.get(student_lang),
            student.name,
            row.file
        );
        row.feedback
            .insert_str(0, &format!("{}\n\n", heading.trim_end()));
        row.student = matches!(student.work, Work::Files(_)).then(|| student.name.clone());
        row.id = student.id().map(String::from);
        Ok(row)
    }

    fn grade_program(&self, project: &Project, student_lang: Lang) -> Result<GradeRow, Abort> {
        let tested = self.test.of_source(project, &mut |_early_report| {})?;
        let numbers = tested.numbers_on(&self.part_cases)?;
        let row = self.row_of(&tested, &numbers, student_lang)?;
        if row.verdict != Verdict::Ac {
            return Ok(row);
        }

        // A failure that only a part's case shows must count for the verdict too.
        let Some(input) = self.first_failed_case(&numbers) else {
            return Ok(row);
        };
        let with_that_case = ProgramTest {
            own_cases: std::slice::from_ref(input),
            own_case_names: &[],
            settings: self.test.settings.clone(),
            ..*self.test
        };
        let tested = with_that_case.of_source(project, &mut |_early_report| {})?;
        self.row_of(&tested, &tested.numbers_on(&self.part_cases)?, student_lang)
    }

    /// The first case of a part for which the program did not print the answer.
    fn first_failed_case(&self, numbers: &[Option<u64>]) -> Option<&Input> {
        let inputs = self.part_cases.iter().flat_map(|cases| &cases.inputs);
        inputs.zip(numbers).find_map(|(input, &number)| {
            let answer = self.test.puzzle.score(&input.grid, &Cancel::default());
            (answer.ok() != number).then_some(input)
        })
    }

    /// `numbers` are what the program printed for the cases of the parts.
    fn row_of(
        &self,
        tested: &TestedSource,
        numbers: &[Option<u64>],
        student_lang: Lang,
    ) -> Result<GradeRow, Abort> {
        let ProgramTest { puzzle, lang, .. } = *self.test;
        let report = tested.report(lang)?;
        let is_accepted = report.verdict == Verdict::Ac;
        let on_other_inputs = tested.engine.numbers_on_small_inputs();
        let on_other_inputs = Vec::from_iter(
            on_other_inputs
                .iter()
                .map(|(input, number)| (&input.grid, *number)),
        );
        let results = PartResults::of(puzzle, &self.part_cases, numbers, &on_other_inputs)?;
        let mark =
            (report.verdict != Verdict::Skip).then(|| self.weights.mark(&results, is_accepted));
        let mut feedback = tested.report(student_lang)?.text;
        if mark.is_some() {
            feedback += &format!(
                "\n{}",
                self.weights.explain(&results, is_accepted, student_lang)
            );
            feedback.extend(
                remark_on_parts(&results).map(|remark| format!("{}\n", remark.get(student_lang))),
            );
        }
        let only_fault = tested.engine.only_fault();
        Ok(GradeRow {
            verdict: report.verdict,
            suite_passed: report.suite_passed.unwrap_or(0),
            reason: match only_fault {
                Some(fault) => only_fault_text(fault).get(lang).into(),
                None => most_useful_line(&report, lang),
            },
            report: Some(report),
            only_fault,
            parts: results.parts,
            mark,
            feedback,
            ..self.empty_row()
        })
    }

    fn not_run(&self, why: &Message, student_lang: Lang) -> GradeRow {
        GradeRow {
            reason: why.get(self.test.lang).into(),
            feedback: format!("SKIP  {}\n", why.get(student_lang)),
            ..self.empty_row()
        }
    }

    fn empty_row(&self) -> GradeRow {
        let no_cases = |PartCases { part, inputs }: &PartCases| PartResult {
            part: part.id,
            title: part.title,
            passed: 0,
            total: inputs.len(),
        };
        GradeRow {
            student: None,
            file: String::new(),
            verdict: Verdict::Skip,
            suite_passed: 0,
            suite_total: self.test.puzzle.suite().len(),
            reason: String::new(),
            report: None,
            only_fault: None,
            parts: self.part_cases.iter().map(no_cases).collect(),
            id: None,
            mark: None,
            choice: None,
            feedback: String::new(),
        }
    }
}

/// The language of a student's feedback: Korean if her name or her code has any, and else `otherwise`.
fn language_of(student: &Student, programs: &Programs, otherwise: Lang) -> Lang {
    let projects = programs
        .to_try
        .iter()
        .filter_map(|program| program.project.as_ref().ok());
    let mut texts = projects
        .map(|project| &project.main.text)
        .chain([&student.name]);
    let is_hangul = |c: char| ('가'..='힣').contains(&c);
    if texts.any(|text| text.contains(is_hangul)) {
        Lang::Ko
    } else {
        otherwise
    }
}

/// Keeps a student from looking for a fault in each part that has lost a case.
fn remark_on_parts(results: &PartResults) -> Option<Message> {
    if let Some(part) = results.part_with_slip {
        return Some(message!(
            "One mistake in “{part}” explains your answers on the small inputs, so it costs nothing in the other parts.",
            "“{part}”의 실수 하나로 작은 입력의 답이 모두 설명되므로, 다른 부분에서는 그 때문에 감점하지 않았습니다.",
            part = part.title
        ));
    }
    let with_losses = results.parts.iter().filter(|part| part.passed < part.total);
    (with_losses.count() > 1).then(|| message!(
        "A case needs several parts, so a lost case does not show that its own part is wrong. To find the fault, go by the report above.",
        "케이스 하나에 여러 부분이 필요하므로, 케이스를 놓쳤다고 해서 그 부분이 틀린 것은 아닙니다. 원인은 위의 보고서에서 찾으세요."
    ))
}

/// Says what became of a student's files besides the graded one, if she has any that may be programs.
fn describe_choice(graded: &str, others: &[GradeRow], not_tried: &[String]) -> Option<Message> {
    let with_result = |row: &GradeRow| {
        let result = row
            .mark
            .map_or(row.verdict.name().into(), |mark| mark.to_string());
        format!("{} ({result})", differing_part(&row.file, graded))
    };
    let others = Vec::from_iter(others.iter().map(with_result));
    let tried = some_of(others.iter().map(String::as_str)).map(|others| {
        message!(
            "The best of several programs was graded. Also tried: {others}.",
            "여러 프로그램 중 가장 좋은 것을 채점했습니다. 함께 채점해 본 파일: {others}."
        )
    });
    let not_tried = some_of(not_tried.iter().map(|file| differing_part(file, graded)));
    let not_tried =
        not_tried.map(|files| message!("Not graded: {files}.", "채점하지 않은 파일: {files}."));
    tried.into_iter().chain(not_tried).reduce(|first, next| {
        message!(
            "{first} {next}",
            "{first} {next}",
            first = first,
            next = next
        )
    })
}

/// A path without the first folders that it shares with another.
fn differing_part<'a>(path: &'a str, other: &str) -> &'a str {
    let mut after_slashes = path.rmatch_indices('/').map(|(place, _)| place + 1);
    let shared = after_slashes.find(|&length| other.starts_with(&path[..length]));
    &path[shared.unwrap_or(0)..]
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

/// The first line of a compiler's output that has the word "error", or else all of the output.
fn first_error(compiler_output: &str) -> String {
    let error = compiler_output
        .lines()
        .find(|line| line.to_lowercase().contains("error"));
    error.unwrap_or(compiler_output).trim().into()
}

/// Picks the one line of a report that best explains its verdict. The most specific comes first.
fn most_useful_line(report: &Report, lang: Lang) -> String {
    if let (Verdict::Ce, Some(errors), None) =
        (report.verdict, &report.stderr, &report.counterexample)
    {
        first_error(errors)
    } else if !report.diagnosis.is_empty() {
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
