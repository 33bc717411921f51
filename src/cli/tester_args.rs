//! The options that `test` and `grade` share, and the setup of the tester from them.
//!
//! Both commands call [`TesterArgs::with_program_test`]. It reads the user's own cases, makes the
//! runner and the progress bar, and lends the command a [`ProgramTest`] that can test programs.

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use encoding_rs::Encoding;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::own_cases::OwnCases;
use super::{CommandResult, SeedArg};
use crate::i18n::Lang;
use crate::judge::engine::TestSettings;
use crate::process::signals::watch_for_interruption;
use crate::process::units::seconds;
use crate::puzzles::Puzzle;
use crate::tester::{Confinement, ProgramTest, Runner};

/// The options of both `gridjudge test` and `gridjudge grade`.
#[derive(Args)]
pub struct TesterArgs {
    /// CPU time allowed for each run [default: the puzzle's limit for the language]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,
    /// Memory allowed for each run [default: the puzzle's limit for the language]
    #[arg(long, value_name = "MIB", value_parser = clap::value_parser!(u64).range(1..=1_000_000))]
    memory_limit: Option<u64>,
    /// Also run the inputs in this folder: its .in files. If it has none: its .txt, .json and
    /// extensionless files, except those with out, ans or expected in their names
    #[arg(long, value_name = "DIR")]
    cases: Option<PathBuf>,
    /// The encoding of the sources, and of the names in a zip, that are not in UTF-8, such as
    /// cp949 [default: guessed for each file]
    #[arg(long, value_name = "NAME", value_parser = encoding)]
    pub encoding: Option<&'static Encoding>,
    /// Run programs with your own rights, so that they can read and delete your files and use
    /// your network
    #[arg(long)]
    pub no_sandbox: bool,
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
        confinement: Confinement,
        lang: Lang,
        command: impl FnOnce(&ProgramTest) -> CommandResult,
    ) -> CommandResult {
        let own_cases = match &self.cases {
            Some(folder) => OwnCases::read(folder, puzzle)?,
            None => OwnCases::default(),
        };
        let runner = Runner::new(confinement, watch_for_interruption()?)?;
        command(&ProgramTest {
            puzzle,
            settings: TestSettings {
                seed: self.seed.seed,
                all: coverage == SuiteCoverage::EveryCase,
                time_limit_seconds: self.time_limit.map(|limit| limit.as_secs_f64()),
                memory_limit_mib: self.memory_limit,
                ..TestSettings::default()
            },
            own_cases: &own_cases.inputs,
            own_case_names: &own_cases.names,
            is_thorough: true,
            lang,
            runner: &runner,
            progress: &progress_bar(),
        })
    }
}

/// Parses `--encoding`. The library knows CP949 only by its names on the web, such as `euc-kr`.
fn encoding(name: &str) -> Result<&'static Encoding, &'static str> {
    let label = match name.to_lowercase().as_str() {
        "cp949" | "ms949" => "euc-kr",
        _ => name,
    };
    Encoding::for_label(label.as_bytes()).ok_or("expected an encoding, such as utf-8 or cp949")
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
