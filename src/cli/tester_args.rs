//! The options that `test` and `grade` share, and the setup of the tester from them.
//!
//! Both commands call [`TesterArgs::with_program_test`]. It reads the user's own cases, makes the
//! runner and the progress bar, and lends the command a [`ProgramTest`] that can test programs.

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::own_cases::OwnCases;
use super::{CommandResult, SeedArg};
use crate::i18n::Lang;
use crate::process::units::seconds;
use crate::puzzles::Puzzle;
use crate::tester::{ProgramTest, Runner};
use crate::work::MIB;

/// By default a run gets this many times the contest's time limit, as a slow language may need.
const DEFAULT_TIME_FACTOR: u32 = 3;
/// By default a run also gets this much time on top of that.
const DEFAULT_EXTRA_TIME: Duration = Duration::from_secs(2);

/// The options of both `gridjudge test` and `gridjudge grade`.
#[derive(Args)]
pub struct TesterArgs {
    /// CPU time allowed for each run [default: three times the contest's limit, plus 2 seconds]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,
    /// Also run the inputs in this folder: its .in files. If it has none: its .txt, .json and
    /// extensionless files, except those with out, ans or expected in their names
    #[arg(long, value_name = "DIR")]
    cases: Option<PathBuf>,
    #[command(flatten)]
    seed: SeedArg,
}

/// How much of the suite a program is run on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SuiteCoverage {
    /// The suite stops at a failure, which is enough to show a counterexample.
    UntilFailure,
    /// Every case runs, so that the cases that pass can be counted.
    EveryCase,
}

impl TesterArgs {
    /// Sets up the tester and passes it to `command`. The tester borrows its runner, whose
    /// temporary files are removed when this function returns.
    pub fn with_program_test(
        &self,
        puzzle: &'static Puzzle,
        coverage: SuiteCoverage,
        lang: Lang,
        command: impl FnOnce(&ProgramTest) -> CommandResult,
    ) -> CommandResult {
        let own_cases = match &self.cases {
            Some(folder) => OwnCases::read(folder, puzzle)?,
            None => OwnCases::default(),
        };
        let default_time_limit = DEFAULT_TIME_FACTOR * puzzle.time_limit + DEFAULT_EXTRA_TIME;
        let runner = Runner::new(puzzle.memory_limit_mb * MIB as u64)?;
        command(&ProgramTest {
            puzzle,
            seed: self.seed.seed,
            own: (&own_cases.inputs, &own_cases.names),
            all: coverage == SuiteCoverage::EveryCase,
            time_limit: self.time_limit.unwrap_or(default_time_limit),
            lang,
            runner: &runner,
            progress: &progress_bar(),
        })
    }
}

/// Makes a progress bar, which is drawn only if standard error is a terminal. The tester sets its
/// length later.
fn progress_bar() -> ProgressBar {
    let style = ProgressStyle::with_template("{prefix}{bar:30} {pos}/{len} {wide_msg}")
        .expect("the template is valid");
    ProgressBar::new(1)
        .with_style(style)
        .with_finish(ProgressFinish::AndClear)
}
