//! `gridjudge test`.

mod report;

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Args;
use serde::Serialize;

use self::report::ReportPrinter;
pub use self::report::points;
use super::tester_args::{TesterArgs, give_up};
use super::{CommandResult, PuzzleArg, print, print_json};
use crate::i18n::Lang;
use crate::judge::engine::Report;
use crate::judge::verdict::Verdict;
use crate::tester::TestResult;

#[derive(Args)]
pub struct TestArgs {
    #[command(flatten)]
    puzzle: PuzzleArg,
    /// A .py, .cpp, .c, .java, .kt or .js file
    #[arg(required_unless_present = "command", conflicts_with = "command")]
    source: Option<PathBuf>,
    /// Any other program, with its arguments
    #[arg(last = true)]
    command: Vec<OsString>,
    #[command(flatten)]
    exam: TesterArgs,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

impl TestArgs {
    pub fn run(self, lang: Lang) -> CommandResult {
        self.exam
            .with_program_test(self.puzzle.puzzle, false, lang, |exam| {
                let result = match &self.source {
                    Some(source) => exam.of_source(source),
                    None => exam.of_command(&self.command),
                };
                exam.progress.finish_and_clear();
                let result = match result {
                    Ok(result) => result,
                    Err(abort) => return give_up(abort, &self.source.clone().unwrap_or_default()),
                };
                if self.json {
                    print_json(&JsonReport::of(&result))?;
                } else {
                    print(ReportPrinter::new(exam, &result).write())?;
                }
                Ok(ExitCode::from(u8::from(
                    result.report.verdict != Verdict::Ac,
                )))
            })
    }
}

/// The report, and what only the machine that ran the program knows.
#[derive(Serialize)]
pub struct JsonReport<'a> {
    #[serde(flatten)]
    report: &'a Report,
    stderr: Option<&'a str>,
    slowest_seconds: Option<f64>,
}

impl<'a> JsonReport<'a> {
    pub fn of(
        TestResult {
            report,
            shown,
            slowest,
        }: &'a TestResult,
    ) -> Self {
        let stderr = shown.as_ref().map(|run| run.stderr.as_str());
        Self {
            report,
            stderr,
            slowest_seconds: slowest.map(|cpu| cpu.as_secs_f64()),
        }
    }
}
