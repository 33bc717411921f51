//! `gridjudge grade` tests many programs, such as those of a class, and prints a row for each.
//!
//! It tests each source as `gridjudge test` does, but runs the whole suite, so that it can count
//! the cases that pass. A source that does not compile gets a row too, and does not stop the rest.
//! The `row` module sums up one result, and `layout` writes the rows as a table or as CSV.

mod layout;
mod row;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Args;

use self::row::GradeRow;
use super::files::{files_under, is_named_by_user};
use super::tester_args::{SuiteCoverage, TesterArgs};
use super::{CommandError, CommandResult, PuzzleArg, exit_status, print, print_json};
use crate::i18n::{Lang, Message, message, printable_path};
use crate::tester::{Abort, EXTENSIONS, Language, ProgramTest};

/// The arguments of `gridjudge grade`.
#[derive(Args)]
pub struct GradeArgs {
    #[command(flatten)]
    puzzle: PuzzleArg,
    /// Source files, and folders to search for them
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    tester: TesterArgs,
    /// Print CSV, for a spreadsheet
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// Print JSON, with each file's whole report
    #[arg(long)]
    json: bool,
}

impl GradeArgs {
    pub fn run(self, lang: Lang) -> CommandResult {
        let puzzle = self.puzzle.puzzle;
        let sources = self.find_sources()?;
        self.tester
            .with_program_test(puzzle, SuiteCoverage::EveryCase, lang, |test| {
                self.grade(&sources, test)
            })
    }

    /// Lists each source once. In a folder, only the files in a known language count. A file that
    /// the user named always counts, so that its row can say why it was not run.
    fn find_sources(&self) -> Result<Vec<PathBuf>, CommandError> {
        let mut sources = Vec::new();
        for path in &self.paths {
            for file in files_under(path)? {
                let is_source = is_named_by_user(&file) || Language::of(file.path()).is_some();
                let path = file.into_path();
                if is_source && !sources.contains(&path) {
                    sources.push(path);
                }
            }
        }
        if sources.is_empty() {
            return Err(no_sources().into());
        }
        Ok(sources)
    }

    /// Tests every source, and then prints all the rows.
    fn grade(&self, sources: &[PathBuf], test: &ProgramTest) -> CommandResult {
        let mut results = Vec::new();
        for (number, source) in (1..).zip(sources) {
            let name = printable_path(Path::new(source.file_name().unwrap_or_default()));
            let label = format!("[{number}/{}] {name} ", sources.len());
            test.progress.reset();
            test.progress.set_prefix(label);
            match test.of_source(source, &mut |_early_report| {}) {
                Err(Abort::Interrupted) => return Ok(ExitCode::from(exit_status::INTERRUPTED)),
                result => results.push(result),
            }
        }
        test.progress.finish_and_clear();

        let suite_total = test.puzzle.suite.len();
        let rows: Vec<GradeRow> = std::iter::zip(sources, &results)
            .map(|(source, result)| GradeRow::new(source, result, suite_total, test.lang))
            .collect();
        if self.json {
            print_json(&rows)?;
        } else if self.csv {
            print(layout::csv(&rows)?)?;
        } else {
            print(layout::table(&rows, test.lang))?;
        }
        Ok(exit_status::of_check(
            rows.iter().all(GradeRow::is_accepted),
        ))
    }
}

fn no_sources() -> Message {
    message!(
        "found no {EXTENSIONS} file in the paths that you gave",
        "지정한 경로에 채점할 소스 파일이 없습니다"
    )
}
