//! `gridjudge test` tests one program, and prints a report on it.
//!
//! The program is a source file, which the tester builds, or any command after `--`. The `tester`
//! module does the testing. The modules here only show its result:
//!
//! | Module | Job |
//! |---|---|
//! | `report` | Lays the result out for a person. |
//! | `wording` | Holds that report's words, in English and Korean. |
//! | `saved_input` | Saves a counterexample that is too large to print. |
//! | `json_report` | Is the result that `--json` prints. |

mod json_report;
mod report;
mod saved_input;
mod wording;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Args;

pub use self::json_report::JsonReport;
use self::report::ReportPrinter;
pub use self::report::points_into_program;
use super::tester_args::{SuiteCoverage, TesterArgs};
use super::{CommandResult, PuzzleArg, exit_status, print, print_json};
use crate::i18n::{Lang, Message, message, printable_path};
use crate::judge::verdict::Verdict;
use crate::tester::{Abort, ProgramTest};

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
        self.tester
            .with_program_test(puzzle, SuiteCoverage::UntilFailure, lang, |test| {
                self.test_and_report(test)
            })
    }

    fn test_and_report(&self, test: &ProgramTest) -> CommandResult {
        let result = match &self.source {
            Some(source) => test.of_source(source),
            None => test.of_command(&self.command),
        };
        test.progress.finish_and_clear();

        let result = match result {
            Ok(result) => result,
            Err(Abort::Interrupted) => return Ok(ExitCode::from(exit_status::INTERRUPTED)),
            Err(Abort::Unusable(message)) => return Err(message.into()),
            Err(Abort::DoesNotCompile(compiler_output)) => {
                let source = self.source.clone().unwrap_or_default();
                return Err(does_not_compile(&source, &compiler_output).into());
            }
        };
        if self.json {
            print_json(&JsonReport::new(&result))?;
        } else {
            print(ReportPrinter::new(test, &result).render_and_save_input())?;
        }
        Ok(exit_status::of_check(result.report.verdict == Verdict::Ac))
    }
}

fn does_not_compile(source: &Path, compiler_output: &Message) -> Message {
    let source = printable_path(source);
    message!(
        "{source} does not compile:\n{output}",
        "{source} 컴파일에 실패했습니다:\n{output}",
        output = compiler_output
    )
}
