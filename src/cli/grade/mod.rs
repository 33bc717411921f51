//! `gridjudge grade` tests the programs of a class, and prints a row for each student or each file.
//!
//! It tests each program as `gridjudge test` does, but runs the whole suite, and then the cases of each
//! part of the puzzle. A student whose program cannot be run gets a row too.
//!
//! | Module | Job |
//! |---|---|
//! | `inventory` | Lists the files of a zip or a folder, and unpacks the code. |
//! | `roster`, `course_names` | Say which student each file belongs to. |
//! | `submission` | Finds the program among a student's files. |
//! | `loose_programs` | Finds the programs in a folder whose rows are by file. |
//! | `row` | Tests a program, and sums the result up. |
//! | `output`, `feedback`, `summary` | Write the rows, each student's report, and the class's mistakes. |

mod course_names;
mod feedback;
mod inventory;
mod loose_programs;
mod output;
mod roster;
mod row;
mod submission;
mod summary;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{Args, ValueEnum};
use tempfile::TempDir;

use self::feedback::FeedbackFolder;
use self::inventory::{Inventory, is_zip};
use self::loose_programs::LooseProgram;
use self::output::{Format, RowWriter, shown_name};
use self::roster::Student;
use self::row::{GradeRow, Grader};
use self::submission::Submission;
use self::summary::ClassSummary;
use super::tester_args::{SuiteCoverage, TesterArgs};
use super::{CommandError, CommandResult, PuzzleArg, exit_status, print};
use crate::i18n::{Lang, Message, message};
use crate::judge::verdict::Verdict;
use crate::tester::{Abort, Confinement, EXTENSIONS, Project};

/// The arguments of `gridjudge grade`.
#[derive(Args)]
pub struct GradeArgs {
    #[command(flatten)]
    puzzle: PuzzleArg,
    /// The zip from a course system, or source files and folders
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// What gets a row [default: student for a zip or with --student-level, and otherwise file]
    #[arg(long)]
    by: Option<RowsBy>,
    /// Where the students are: 1 if each file or folder right inside PATH is a student, 2 if they are
    /// one folder further down, and 0 if all of PATH is one student's [default: worked out]
    #[arg(long, value_name = "LEVEL")]
    student_level: Option<usize>,
    /// Write each row's report to a file in this folder, for the student
    #[arg(long, value_name = "DIR")]
    feedback: Option<PathBuf>,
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

/// What one row is about.
enum Subject {
    Student(Student),
    File(LooseProgram),
}

impl Subject {
    fn name(&self) -> String {
        match self {
            Self::Student(student) => student.name.clone(),
            Self::File(program) => program.path.display().to_string(),
        }
    }
}

impl GradeArgs {
    pub fn run(self, lang: Lang) -> CommandResult {
        let puzzle = self.puzzle.puzzle;
        let confinement = if self.tester.no_sandbox {
            Confinement::none()?
        } else {
            let private = Vec::from_iter(self.paths.iter().chain(&self.feedback).cloned());
            Confinement::sandbox(&private).map_err(|why| no_sandbox(&why))?
        };
        self.tester.with_program_test(
            puzzle,
            SuiteCoverage::EveryCase,
            confinement,
            lang,
            |test| {
                let mut inventory = Inventory::new(self.tester.encoding)?;
                let subjects = if self.is_by_student() {
                    self.find_students(&mut inventory)?
                } else {
                    let programs = loose_programs::find(&self.paths, self.tester.encoding, lang)?;
                    programs.into_iter().map(Subject::File).collect()
                };
                if subjects.is_empty() {
                    return Err(no_sources().into());
                }
                let part_cases = puzzle.part_cases().map_err(|error| error.message())?;
                self.grade_all(&subjects, &Grader { test, part_cases }, inventory.scratch())
            },
        )
    }

    fn is_by_student(&self) -> bool {
        let is_implied = self.student_level.is_some() || self.paths.iter().any(|path| is_zip(path));
        self.by.map_or(is_implied, |by| by == RowsBy::Student)
    }

    fn find_students(&self, inventory: &mut Inventory) -> Result<Vec<Subject>, CommandError> {
        let mut students = Vec::new();
        for path in &self.paths {
            students.extend(roster::students(
                path,
                inventory.list(path)?,
                self.student_level,
            )?);
        }
        Ok(students.into_iter().map(Subject::Student).collect())
    }

    /// Grades one subject after another, and prints each row at once.
    fn grade_all(&self, subjects: &[Subject], grader: &Grader, scratch: &Path) -> CommandResult {
        let lang = grader.test.lang;
        let progress = grader.test.progress;
        let names = Vec::from_iter(subjects.iter().map(Subject::name));
        let writer = RowWriter {
            format: self.format(),
            is_by_student: self.is_by_student(),
            names: &names,
            parts: &grader.part_cases,
            lang,
        };
        let mut feedback = self
            .feedback
            .as_deref()
            .map(FeedbackFolder::create)
            .transpose()?;
        let mut summary = ClassSummary::default();
        let mut status = ExitCode::SUCCESS;

        print(writer.start())?;
        for (index, (subject, name)) in std::iter::zip(subjects, &names).enumerate() {
            let label = format!("[{}/{}] {} ", index + 1, subjects.len(), shown_name(name));
            if progress.is_hidden() {
                eprintln!("{}", label.trim_end());
            }
            progress.reset();
            progress.set_prefix(label);
            let Ok((row, student_lang)) = self.grade_one(subject, grader, scratch) else {
                status = ExitCode::from(exit_status::INTERRUPTED);
                break;
            };
            progress.suspend(|| print(writer.row(index, &row)))?;
            if let Some(folder) = &mut feedback {
                folder.write(name, &row, grader.test.puzzle, student_lang)?;
            }
            summary.add(&row, lang);
            if row.verdict != Verdict::Ac {
                status = exit_status::of_check(false);
            }
        }
        progress.finish_and_clear();
        print(writer.end())?;
        eprint!("\n{}", summary.text(lang));
        Ok(status)
    }

    /// Returns a subject's row, and the language of its student. It fails only on Ctrl-C.
    fn grade_one(
        &self,
        subject: &Subject,
        grader: &Grader,
        scratch: &Path,
    ) -> Result<(GradeRow, Lang), Abort> {
        let lang = grader.test.lang;
        let encoding = self.tester.encoding;
        let name = subject.name();
        let grade_source = |project: Result<Project, Abort>, shown_path: String| {
            let code = project.as_ref().map_or("", |project| &project.main.text);
            let student_lang = feedback::language_of(&name, code, lang);
            let row = match &project {
                Ok(project) => grader.grade(project, student_lang)?,
                Err(abort) => grader.not_run(abort, student_lang),
            };
            Ok::<_, Abort>((
                GradeRow {
                    file: shown_path,
                    ..row
                },
                student_lang,
            ))
        };
        let student = match subject {
            Subject::File(program) => return grade_source(program.project(encoding), name.clone()),
            Subject::Student(student) => student,
        };

        let folder = TempDir::new_in(scratch);
        let submission = match &folder {
            Ok(folder) => Submission::of(student, folder.path(), grader.test.puzzle.id, encoding),
            Err(error) => Err(Message::verbatim(error)),
        };
        let (mut row, student_lang) = match submission {
            Ok(submission) => {
                let (mut row, student_lang) =
                    grade_source(submission.project(encoding), submission.file.clone())?;
                if let Some(remark) = submission.remark(lang) {
                    row.reason = format!("{} {remark}", row.reason).trim_start().into();
                }
                row.text_for_student
                    .extend(submission.remark(student_lang).map(|remark| remark + "\n"));
                (row, student_lang)
            }
            Err(why) => {
                let student_lang = feedback::language_of(&name, "", lang);
                (
                    grader.not_run(&Abort::Unusable(why), student_lang),
                    student_lang,
                )
            }
        };
        row.student = Some(name);
        Ok((row, student_lang))
    }

    fn format(&self) -> Format {
        if self.json {
            Format::Json
        } else if self.csv {
            Format::Csv
        } else {
            Format::Table
        }
    }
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
