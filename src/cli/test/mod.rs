//! `gridjudge test`.

mod report;

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use clap::Args;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde::Serialize;

use self::report::Screen;
use super::{LangArg, Outcome, PuzzleArg, Refusal, SeedArg, print, print_json};
use crate::judge::engine::{Engine, Report};
use crate::judge::verdict::Verdict;
use crate::tester::{Abort, Findings, Program, Runner, Trial, command_for_source};
use crate::units::seconds;

/// What a shell reports for a command that Ctrl-C ended.
const INTERRUPTED: u8 = 130;

#[derive(Args)]
pub struct Test {
    #[command(flatten)]
    puzzle: PuzzleArg,
    /// A .py, .cpp, .c or .java file
    #[arg(required_unless_present = "command", conflicts_with = "command")]
    source: Option<PathBuf>,
    /// Any other program, with its arguments
    #[arg(last = true)]
    command: Vec<OsString>,
    /// Time for each run [default: three times the contest's limit, plus 2]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,
    #[command(flatten)]
    seed: SeedArg,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    lang: LangArg,
}

impl Test {
    pub fn run(self) -> Outcome {
        let puzzle = self.puzzle.puzzle;
        let time_limit = self.time_limit.unwrap_or(3 * puzzle.time_limit + Duration::from_secs(2));
        let findings = match self.try_program(time_limit) {
            Ok(findings) => findings,
            Err(Abort::Interrupted) => return Ok(ExitCode::from(INTERRUPTED)),
            Err(Abort::Unusable(message)) => return Err(Refusal(message)),
        };
        if self.json {
            print_json(&Json::of(&findings))?;
        } else {
            print(
                Screen {
                    puzzle,
                    findings: &findings,
                    seed: self.seed.seed,
                    time_limit,
                    lang: self.lang.get(),
                }
                .write(),
            )?;
        }
        Ok(ExitCode::from(u8::from(findings.report.verdict != Verdict::Ac)))
    }

    fn try_program(&self, time_limit: Duration) -> Result<Findings, Abort> {
        let (puzzle, lang) = (self.puzzle.puzzle, self.lang.get());
        let runner = Runner::new(puzzle.memory_limit_mb << 20)?;
        let program = match &self.source {
            Some(source) => command_for_source(source, &runner, puzzle.memory_limit_mb)?,
            None => Program::from_command(&self.command[0], &self.command[1..], puzzle.memory_limit_mb),
        };
        // It draws only if standard error is a terminal.
        let progress = ProgressBar::new(0)
            .with_style(
                ProgressStyle::with_template("{bar:30} {pos}/{len} {msg}").expect("the template is valid"),
            )
            .with_finish(ProgressFinish::AndClear);
        let engine = Engine::start(puzzle, self.seed.seed, &[], false);
        Trial { program: &program, runner: &runner, time_limit, lang, progress: &progress }.run(engine)
    }
}

/// The report, and what only the machine that ran the program knows.
#[derive(Serialize)]
struct Json<'a> {
    #[serde(flatten)]
    report: &'a Report,
    stderr: Option<&'a str>,
    slowest_seconds: Option<f64>,
}

impl<'a> Json<'a> {
    fn of(Findings { report, shown, slowest }: &'a Findings) -> Self {
        let stderr = shown.as_ref().map(|run| run.stderr.as_str());
        Self { report, stderr, slowest_seconds: slowest.map(|(elapsed, _)| elapsed.as_secs_f64()) }
    }
}
