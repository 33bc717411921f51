//! `gridjudge test` tests one program, and prints a report on it.
//!
//! The program is a source file, which the tester builds, or any command after `--`. The engine
//! words the report. This module prints it in two parts, so that the learner does not wait: the
//! verdict and a failing input as soon as there is one, and the explanation when the test is over.
//! It then adds what only makes sense in a terminal, which is in `next_steps`.

mod next_steps;
mod saved_input;
mod wording;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Args;

use super::tester_args::{SuiteCoverage, TesterArgs};
use super::{CommandResult, PuzzleArg, exit_status, print, print_json};
use crate::drawing::Layout;
use crate::i18n::{Lang, Message, message, printable_path};
use crate::judge::engine::{Report, ReportText};
use crate::judge::verdict::Verdict;
use crate::process::tell;
use crate::tester::{Abort, Confinement, ProgramTest, Project, SourceFile};

/// The arguments of `gridjudge test`.
#[derive(Args)]
pub struct TestArgs {
    #[command(flatten)]
    puzzle: PuzzleArg,
    /// Your program's source: a .py, .cpp, .c, .java, .kt or .js file
    #[arg(required_unless_present = "command", conflicts_with = "command")]
    source: Option<PathBuf>,
    /// In place of a source, the command that runs your program, with its arguments
    #[arg(last = true)]
    command: Vec<OsString>,
    #[command(flatten)]
    tester: TesterArgs,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

impl TestArgs {
    pub fn run(self, lang: Lang) -> CommandResult {
        let puzzle = self.puzzle.puzzle;
        let confinement = self.confinement(lang)?;
        self.tester.with_program_test(
            puzzle,
            SuiteCoverage::UntilFailure,
            confinement,
            lang,
            |test| self.test_and_report(test),
        )
    }

    /// The program is the user's own, so it runs even where there is no sandbox.
    fn confinement(&self, lang: Lang) -> std::io::Result<Confinement> {
        if self.source.is_none() || self.tester.no_sandbox {
            return Confinement::none();
        }
        Confinement::sandbox(&[]).or_else(|_why| {
            tell(format!("gridjudge: {}", wording::NO_SANDBOX.get(lang)));
            Confinement::none()
        })
    }

    fn test_and_report(&self, test: &ProgramTest) -> CommandResult {
        let mut early_summary = None;
        let mut print_early = |report: &Report| {
            if report.counterexample.is_none() {
                test.progress
                    .suspend(|| tell(wording::passed_so_far(report.total, test.lang)));
            } else if !self.json {
                let summary = ReportText::new(report, test.lang, Layout::of_stdout()).summary();
                // If printing fails, it will fail again for the whole report, and is reported then.
                let _ = test.progress.suspend(|| print(&summary));
                early_summary = Some(summary);
            }
        };
        let result = match &self.source {
            Some(source) => self.test_source(source, test, &mut print_early),
            None => test.of_command(&self.command, &mut print_early),
        };
        test.progress.finish_and_clear();

        let report = match result {
            Ok(report) => report,
            Err(Abort::Interrupted) => return Ok(ExitCode::from(exit_status::INTERRUPTED)),
            Err(Abort::Unusable(why) | Abort::DoesNotCompile(why)) => return Err(why.into()),
        };
        if self.json {
            print_json(&report)?;
        }
        if report.verdict == Verdict::Ce {
            let source = self.source.clone().unwrap_or_default();
            return Err(does_not_compile(&source, &report, test.lang).into());
        }
        if !self.json {
            print(rest_of_report(&report, early_summary, test.lang))?;
            print(next_steps::suggest_and_save_input(&report, test))?;
        }
        Ok(exit_status::of_check(report.verdict == Verdict::Ac))
    }

    fn test_source(
        &self,
        path: &Path,
        test: &ProgramTest,
        on_news: &mut dyn FnMut(&Report),
    ) -> Result<Report, Abort> {
        let project = Project::around(SourceFile::read(path, self.tester.encoding)?, |_| true);
        test.of_source(&project, on_news)?.report(test.lang)
    }
}

/// The part of the report's text that is not on the screen yet. If the test has since found a
/// better counterexample, that is the whole text.
fn rest_of_report(report: &Report, early_summary: Option<String>, lang: Lang) -> String {
    let text = ReportText::new(report, lang, Layout::of_stdout());
    match early_summary {
        None => text.whole(),
        Some(summary) if summary == text.summary() => text.explanation(),
        Some(_) => format!(
            "\n{}\n\n{}",
            wording::BETTER_FAILURE.get(lang),
            text.whole()
        ),
    }
}

fn does_not_compile(source: &Path, report: &Report, lang: Lang) -> Message {
    let source = printable_path(source);
    let output = ReportText::new(report, lang, Layout::PLAIN).explanation();
    let output = output.trim_end();
    message!(
        "{source} does not compile:\n{output}",
        "{source} 컴파일에 실패했습니다:\n{output}"
    )
}
