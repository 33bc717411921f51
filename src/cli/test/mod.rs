//! `gridjudge test`.

mod report;

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Args;
use serde::Serialize;

use self::report::Screen;
pub use self::report::points;
use super::exam::{ExamArgs, give_up};
use super::{Outcome, PuzzleArg, print, print_json};
use crate::i18n::Lang;
use crate::judge::engine::Report;
use crate::judge::verdict::Verdict;
use crate::tester::Findings;

#[derive(Args)]
pub struct Test {
    #[command(flatten)]
    puzzle: PuzzleArg,
    /// A .py, .cpp, .c, .java, .kt or .js file
    #[arg(required_unless_present = "command", conflicts_with = "command")]
    source: Option<PathBuf>,
    /// Any other program, with its arguments
    #[arg(last = true)]
    command: Vec<OsString>,
    #[command(flatten)]
    exam: ExamArgs,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

impl Test {
    pub fn run(self, lang: Lang) -> Outcome {
        self.exam
            .with_exam(self.puzzle.puzzle, false, lang, |exam| {
                let findings = match &self.source {
                    Some(source) => exam.of_source(source),
                    None => exam.of_command(&self.command),
                };
                exam.progress.finish_and_clear();
                let findings = match findings {
                    Ok(findings) => findings,
                    Err(abort) => return give_up(abort, &self.source.clone().unwrap_or_default()),
                };
                if self.json {
                    print_json(&Json::of(&findings))?;
                } else {
                    print(Screen::new(exam, &findings).write())?;
                }
                Ok(ExitCode::from(u8::from(
                    findings.report.verdict != Verdict::Ac,
                )))
            })
    }
}

/// The report, and what only the machine that ran the program knows.
#[derive(Serialize)]
pub struct Json<'a> {
    #[serde(flatten)]
    report: &'a Report,
    stderr: Option<&'a str>,
    slowest_seconds: Option<f64>,
}

impl<'a> Json<'a> {
    pub fn of(
        Findings {
            report,
            shown,
            slowest,
        }: &'a Findings,
    ) -> Self {
        let stderr = shown.as_ref().map(|run| run.stderr.as_str());
        Self {
            report,
            stderr,
            slowest_seconds: slowest.map(|cpu| cpu.as_secs_f64()),
        }
    }
}
