//! `gridjudge grade` tests the programs of a class, and prints a row for each student or each file.
//!
//! The module `grading` does the work. This file has the flags, and the loop over the students.

use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use clap::{Args, ValueEnum};
use console::measure_text_width;
use indicatif::ProgressBar;

use super::tester_args::{SuiteCoverage, TesterArgs};
use super::{CommandError, CommandResult, PuzzleArg, exit_status, print, read};
use crate::grading::{
    ClassSummary, Feedback, Gradebook, Grader, Inventory, Student, Table, TableFormat, Weights,
    is_zip, loose_programs, shown_name, students,
};
use crate::i18n::{Lang, Message, message, printable, printable_path};
use crate::judge::verdict::Verdict;
use crate::process::tell;
use crate::tester::{Confinement, EXTENSIONS, ProgramTest};

/// Where no progress bar can be drawn, a line says this often how far a student's test has got.
const PROGRESS_INTERVAL: Duration = Duration::from_secs(5);

/// The arguments of `gridjudge grade`.
#[derive(Args)]
pub struct GradeArgs {
    #[command(flatten)]
    puzzle: PuzzleArg,
    /// The zip from a course system, or source files and folders
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// What gets a row [default: student for a zip, with --student-level or with --gradebook, and otherwise file]
    #[arg(long)]
    by: Option<RowsBy>,
    /// Where the students are: 1 if each file or folder right inside PATH is a student, 2 if they are
    /// one folder further down, and 0 if all of PATH is one student's [default: worked out]
    #[arg(long, value_name = "LEVEL")]
    student_level: Option<usize>,
    /// Write each student's report into this folder, or into this .zip for Moodle or Canvas
    #[arg(long, value_name = "PATH")]
    feedback: Option<PathBuf>,
    /// Print this Moodle worksheet or Canvas gradebook with the marks filled in, in place of the table
    #[arg(long, value_name = "FILE", conflicts_with_all = ["csv", "json"])]
    gradebook: Option<PathBuf>,
    /// A part of the heading of the column to fill in, if a Canvas gradebook has several assignments
    #[arg(long, value_name = "NAME", requires = "gradebook")]
    assignment: Option<String>,
    /// Change what some parts or the verdict are worth, as in large=5,ac=20. The sum is scaled to 100
    #[arg(long, value_name = "NAME=POINTS", value_delimiter = ',', value_parser = weight)]
    weights: Vec<(String, f64)>,
    #[command(flatten)]
    tester: TesterArgs,
    /// Print CSV, for a spreadsheet
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// Print JSON, with each row's whole report
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum RowsBy {
    Student,
    File,
}

impl GradeArgs {
    pub fn run(self, lang: Lang) -> CommandResult {
        let confinement = if self.tester.no_sandbox {
            Confinement::none()?
        } else {
            let private = self
                .paths
                .iter()
                .chain(&self.feedback)
                .chain(&self.gradebook);
            Confinement::sandbox(&Vec::from_iter(private.cloned()))
                .map_err(|why| no_sandbox(&why))?
        };
        let (puzzle, coverage) = (self.puzzle.puzzle, SuiteCoverage::EveryCase);
        self.tester
            .with_program_test(puzzle, coverage, confinement, lang, |test| {
                self.grade_with(test)
            })
    }

    fn is_by_student(&self) -> bool {
        let has_zip = self.paths.iter().any(|path| is_zip(path));
        let is_implied = has_zip || self.student_level.is_some() || self.gradebook.is_some();
        self.by.map_or(is_implied, |by| by == RowsBy::Student)
    }

    fn grade_with(&self, test: &ProgramTest) -> CommandResult {
        let encoding = self.tester.encoding;
        let weights = Weights::new(test.puzzle, &self.weights)?;
        let mut inventory = Inventory::new(encoding)?;
        let class = if self.is_by_student() {
            students(&self.paths, &mut inventory, self.student_level)?
        } else {
            loose_programs(&self.paths, encoding, test.lang)?
        };
        if class.is_empty() {
            return Err(no_sources().into());
        }
        let grader = Grader {
            test,
            part_cases: test.puzzle.part_cases()?,
            weights,
            scratch: inventory.scratch(),
            encoding,
        };
        self.grade_class(&class, &grader)
    }

    /// Grades one student after another, and gives out each result at once.
    fn grade_class(&self, class: &[Student], grader: &Grader) -> CommandResult {
        let ProgramTest {
            puzzle,
            lang,
            progress,
            ..
        } = *grader.test;
        let mut gradebook = self.read_gradebook(class)?;
        let mut feedback = self
            .feedback
            .as_ref()
            .map(|path| Feedback::open(path, puzzle.id))
            .transpose()?;
        let table = self.table(class, grader);
        // Standard output is for the gradebook alone, if there is one.
        let show = |text: &str| {
            if self.gradebook.is_none() {
                return print(text);
            }
            text.lines().for_each(tell);
            Ok(())
        };
        let warn = |message: &Message| {
            progress.suspend(|| tell(format!("gridjudge: {}", printable(message.get(lang)))))
        };
        let mut summary = ClassSummary::default();
        let mut status = 0;

        show(&table.start())?;
        for (index, student) in class.iter().enumerate() {
            let label = format!(
                "[{}/{}] {}",
                index + 1,
                class.len(),
                shown_name(&student.name)
            );
            let Ok(row) = with_progress(progress, &label, || grader.grade(student)) else {
                status = exit_status::INTERRUPTED;
                break;
            };
            progress.suspend(|| show(&table.row(index, &row)))?;
            summary.add(&row, lang);
            if let Some(gradebook) = &mut gradebook {
                gradebook.enter(&row);
            }
            if row.verdict != Verdict::Ac {
                status = status.max(exit_status::CHECK_FAILED);
            }
            match feedback
                .as_mut()
                .map(|feedback| feedback.write(student, &row.feedback))
            {
                Some(Ok(Some(remark))) => warn(&remark),
                Some(Err(error)) => {
                    warn(&error);
                    status = exit_status::ERROR;
                }
                _ => {}
            }
        }
        progress.finish_and_clear();
        show(table.end())?;
        tell(format!("\n{}", summary.text(lang).trim_end()));
        if let Some(gradebook) = gradebook {
            gradebook.differences_from(class).iter().for_each(warn);
            print(gradebook.to_csv())?;
        }
        Ok(ExitCode::from(status))
    }

    fn read_gradebook(&self, class: &[Student]) -> Result<Option<Gradebook>, CommandError> {
        let Some(path) = &self.gradebook else {
            return Ok(None);
        };
        let name = printable_path(path);
        let gradebook = Gradebook::read(
            &read(path)?,
            self.tester.encoding,
            self.assignment.as_deref(),
        )
        .map_err(|why| message!("{name}: {why}", "{name}: {why}", why = why))?;
        if !class.iter().any(|student| gradebook.has(student)) {
            return Err(CommandError(message!(
                "no student's id is in {name}; download it and the zip from the same assignment",
                "{name}에 id가 맞는 학생이 없습니다. 이 파일과 zip을 같은 과제에서 내려받으세요"
            )));
        }
        Ok(Some(gradebook))
    }

    fn table<'a>(&self, class: &[Student], grader: &'a Grader) -> Table<'a> {
        let format = match (self.json, self.csv) {
            (true, _) => TableFormat::Json,
            (_, true) => TableFormat::Csv,
            _ => TableFormat::Text,
        };
        let widths = class
            .iter()
            .map(|student| measure_text_width(&shown_name(&student.name)));
        Table {
            format,
            is_by_student: self.is_by_student(),
            name_width: widths.max().unwrap_or(0),
            parts: &grader.part_cases,
            lang: grader.test.lang,
        }
    }
}

/// Does one student's work, and shows how far it has got.
fn with_progress<T>(progress: &ProgressBar, label: &str, work: impl FnOnce() -> T) -> T {
    progress.reset();
    progress.set_prefix(format!("{label} "));
    if !progress.is_hidden() {
        return work();
    }
    tell(label);
    std::thread::scope(|scope| {
        let (_is_working, end_of_work) = mpsc::channel::<()>();
        scope.spawn(move || {
            while end_of_work.recv_timeout(PROGRESS_INTERVAL) == Err(RecvTimeoutError::Timeout) {
                tell(format!(
                    "{label}: {} {}",
                    progress.message(),
                    progress.position()
                ));
            }
        });
        work()
    })
}

/// Parses one entry of `--weights`.
fn weight(text: &str) -> Result<(String, f64), &'static str> {
    let (name, points) = text.split_once('=').unwrap_or_default();
    let points = points
        .trim()
        .parse()
        .ok()
        .filter(|points| (0.0..=1e6).contains(points));
    Ok((
        name.trim().into(),
        points.ok_or("expected a name and points, such as large=5")?,
    ))
}

fn no_sandbox(why: &Message) -> Message {
    message!(
        "grade runs other people's code, and this system has no sandbox for it ({why}). Grade in the \
         container, or in WSL 2 on Windows; docs/teachers.md shows how. If you trust every program, \
         add --no-sandbox",
        "grade는 다른 사람의 코드를 실행하는데, 이 시스템에는 샌드박스가 없습니다 ({why}). 컨테이너나 \
         Windows의 WSL 2에서 채점하세요. 방법은 docs/teachers.md에 있습니다. 모든 프로그램을 믿을 수 \
         있다면 --no-sandbox 옵션을 붙이세요",
        why = why
    )
}

fn no_sources() -> Message {
    message!(
        "found no {EXTENSIONS} file in the paths that you gave",
        "지정한 경로에 채점할 소스 파일이 없습니다"
    )
}
