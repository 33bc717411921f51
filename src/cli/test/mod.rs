//! `gridjudge test`.

mod report;

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use clap::Args;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde_json::json;

use self::report::Report;
use super::{LangArg, Outcome, PuzzleArg, Refusal, SeedArg, print, print_json};
use crate::judge::verdict::{Verdict, check};
use crate::tester::{Abort, Attempt, Findings, Program, Runner, Trial, command_for_source};
use crate::units::seconds;

/// What a shell reports for a command that Ctrl-C ended.
const INTERRUPTED: u8 = 130;
const OUTPUT_IN_JSON: usize = 4096;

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
            print_json(&as_json(&findings))?;
        } else {
            print(Report { puzzle, findings: &findings, time_limit, lang: self.lang.get() }.write())?;
        }
        Ok(ExitCode::from(u8::from(findings.failure.is_some())))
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
            .with_message(lang.pick("suite", "테스트 세트"))
            .with_finish(ProgressFinish::AndClear);
        Trial { puzzle, program, runner: &runner, seed: self.seed.seed, time_limit, lang, progress }.run()
    }
}

fn as_json(findings: &Findings) -> serde_json::Value {
    let failure = findings.shrunk.as_ref().or(findings.failure.as_ref().map(|(failure, _)| failure));
    let counterexample = |Attempt { input, expected, run, .. }: &Attempt| json!({"input": input.to_text(), "expected": expected, "output": run.stdout.chars().take(OUTPUT_IN_JSON).collect::<String>()});
    let wrong = failure.filter(|failure| failure.verdict == Verdict::Wa);
    json!({
        "verdict": failure.map_or(Verdict::Ac, |failure| failure.verdict),
        "passed": findings.passed,
        "total": findings.total,
        "counterexample": failure.map(counterexample),
        "diagnosis": findings.diagnosis,
        "reason": wrong.and_then(|wrong| check(&wrong.run.stdout, wrong.expected).err()),
        "case": findings.failure.as_ref().map(|(_, origin)| &origin.name),
        "stderr": failure.map(|failure| &failure.run.stderr),
        "slowest_seconds": findings.slowest.as_ref().map(|(elapsed, _)| elapsed.as_secs_f64()),
    })
}
