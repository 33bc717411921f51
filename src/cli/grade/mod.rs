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
//! | `row` | Tests a program, and sums the result up. |
//! | `output`, `feedback`, `summary` | Write the rows, each student's report, and the class's mistakes. |

mod course_names;
mod feedback;
mod inventory;
mod output;
mod roster;
mod row;
mod submission;
mod summary;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{Args, ValueEnum};
use tempfile::TempDir;
use walkdir::DirEntry;

use self::feedback::FeedbackFolder;
use self::inventory::{Inventory, is_zip};
use self::output::{Format, RowWriter, shown_name};
use self::roster::Student;
use self::row::{GradeRow, Grader};
use self::submission::{Submission, programs_among};
use self::summary::ClassSummary;
use super::files::{files_under, is_named_by_user};
use super::tester_args::{SuiteCoverage, TesterArgs};
use super::{CommandError, CommandResult, PuzzleArg, exit_status, print};
use crate::i18n::{Lang, Message, message, printable_path};
use crate::judge::verdict::Verdict;
use crate::tester::{Abort, EXTENSIONS, Language, SourceFile};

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
    File(PathBuf),
}

impl Subject {
    fn name(&self) -> String {
        match self {
            Self::Student(student) => student.name.clone(),
            Self::File(path) => path.display().to_string(),
        }
    }
}

impl GradeArgs {
    pub fn run(self, lang: Lang) -> CommandResult {
        let puzzle = self.puzzle.puzzle;
        self.tester
            .with_program_test(puzzle, SuiteCoverage::EveryCase, lang, |test| {
                let mut inventory = Inventory::new(self.tester.encoding)?;
                let subjects = if self.is_by_student() {
                    self.find_students(&mut inventory)?
                } else {
                    self.find_sources(lang)?
                };
                if subjects.is_empty() {
                    return Err(no_sources().into());
                }
                let part_cases = puzzle.part_cases().map_err(|error| error.message())?;
                self.grade_all(&subjects, &Grader { test, part_cases }, inventory.scratch())
            })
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

    /// Lists each program once. In a folder, only the files in a known language count. A file that
    /// the user named always counts, so that its row can say why it was not run.
    fn find_sources(&self, lang: Lang) -> Result<Vec<Subject>, CommandError> {
        let mut sources = Vec::new();
        for path in &self.paths {
            let files = files_under(path)?;
            let is_source =
                |file: &&DirEntry| is_named_by_user(file) || Language::of(file.path()).is_some();
            let found = Vec::from_iter(
                files
                    .iter()
                    .filter(is_source)
                    .map(|file| file.path().to_owned()),
            );
            for left_out in children_without_sources(&files, &found) {
                eprintln!("gridjudge: {}", has_no_row(left_out).get(lang));
            }
            sources.extend(
                found
                    .into_iter()
                    .filter(|source| !sources.contains(source))
                    .collect::<Vec<_>>(),
            );
        }
        let programs = programs_among(sources, self.tester.encoding);
        Ok(programs.into_iter().map(Subject::File).collect())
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
        let grade_source = |source: &Path, shown_path: String| {
            let code = SourceFile::read(source, encoding)
                .map(|source| source.text)
                .unwrap_or_default();
            let student_lang = feedback::language_of(&name, &code, lang);
            Ok::<_, Abort>((
                GradeRow {
                    file: shown_path,
                    ..grader.grade(source, student_lang)?
                },
                student_lang,
            ))
        };
        let student = match subject {
            Subject::File(path) => return grade_source(path, name.clone()),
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
                    grade_source(&submission.source, submission.file.clone())?;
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

/// The files and folders right inside a class's folder that hold no source. Each is probably a student.
fn children_without_sources<'a>(files: &'a [DirEntry], sources: &[PathBuf]) -> BTreeSet<&'a Path> {
    let child_above =
        |file: &'a DirEntry| file.path().ancestors().nth(file.depth().saturating_sub(1));
    let mut children = BTreeSet::from_iter(files.iter().filter_map(child_above));
    for above_a_source in sources.iter().flat_map(|source| source.ancestors()) {
        children.remove(above_a_source);
    }
    children
}

fn has_no_row(path: &Path) -> Message {
    let path = printable_path(path);
    message!(
        "{path} has no source file, and so gets no row; with --by student, every student gets one",
        "{path}에는 소스 파일이 없어 결과에 나오지 않습니다. --by student 옵션을 쓰면 모든 학생이 나옵니다"
    )
}

fn no_sources() -> Message {
    message!(
        "found no {EXTENSIONS} file in the paths that you gave",
        "지정한 경로에 채점할 소스 파일이 없습니다"
    )
}
