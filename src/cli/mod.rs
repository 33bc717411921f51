//! The command line: one file per subcommand, and what they share.

mod diff;
mod draw;
mod exam;
mod export;
mod generate;
mod grade;
mod health;
mod serve;
mod solve;
mod test;

use std::fmt::Display;
use std::io::{self, Read, Write};
use std::path::Path;
use std::process::ExitCode;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::error::ErrorKind;
use clap::{Args, Parser, Subcommand};

use crate::error::quote;
use crate::input::Warning;
use crate::lang::Lang;
use crate::puzzles::{self, PUZZLES, Puzzle};
use crate::random::MAX_SEED;
use crate::rendered::to_json;
use crate::units::MIB;

/// Judges three grid puzzles, and says why a wrong answer is wrong. With no command, it serves.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true, disable_help_subcommand = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten, next_help_heading = "Options for serving")]
    serve: serve::Serve,
}

#[derive(Subcommand)]
enum Command {
    /// Serve the HTTP API and the replay page
    Serve(serve::Serve),
    /// Print the score of an input
    Solve(solve::Solve),
    /// Test your program, and shrink an input that it gets wrong
    Test(test::Test),
    /// Test many programs, and print a table of verdicts
    Grade(grade::Grade),
    /// Find the first wrong board in your program's debug log
    Diff(diff::Diff),
    /// Print a seeded input
    Generate(generate::Generate),
    /// Write the test suite as a zip for another judge
    Export(export::Export),
    /// Check that a server on this machine is up
    Health(health::Health),
}

/// Bad usage or input, which exits with 2.
struct Refusal(String);

impl<E: Display> From<E> for Refusal {
    fn from(error: E) -> Self {
        Self(error.to_string())
    }
}

type Outcome = Result<ExitCode, Refusal>;

/// Runs the `gridjudge` command with this process's arguments.
pub fn run() -> ExitCode {
    let outcome = match Cli::try_parse() {
        Ok(Cli { command, serve }) => match command.unwrap_or(Command::Serve(serve)) {
            Command::Serve(command) => command.run(),
            Command::Solve(command) => command.run(),
            Command::Test(command) => command.run(),
            Command::Grade(command) => command.run(),
            Command::Diff(command) => command.run(),
            Command::Generate(command) => command.run(),
            Command::Export(command) => command.run(),
            Command::Health(command) => command.run(),
        },
        Err(error) if error.kind() == ErrorKind::ValueValidation => Err(bad_setting(&error)),
        Err(error) => error.exit(),
    };
    outcome.unwrap_or_else(|Refusal(message)| {
        eprintln!("gridjudge: {}", draw::printable(&message));
        ExitCode::from(2)
    })
}

/// One line, which names the variable if that is where the value may have come from.
fn bad_setting(error: &clap::Error) -> Refusal {
    let message = error.to_string();
    let line = message.lines().next().unwrap_or_default().trim_start_matches("error: ");
    let flag = error.get(clap::error::ContextKind::InvalidArg).map(ToString::to_string).unwrap_or_default();
    let variable = format!(
        "GRIDJUDGE_{}",
        flag.trim_start_matches('-').split(' ').next().unwrap_or_default().replace('-', "_").to_uppercase()
    );
    Refusal(if std::env::var_os(&variable).is_some() { format!("{variable}: {line}") } else { line.into() })
}

#[derive(Args)]
struct PuzzleArg {
    #[arg(value_name = "PUZZLE", value_parser = PossibleValuesParser::new(PUZZLES.iter().map(|puzzle| puzzle.id)).try_map(|id| puzzles::find(&id).ok_or("no such puzzle")))]
    puzzle: &'static Puzzle,
}

#[derive(Args)]
struct SeedArg {
    /// The same seed gives the same inputs
    #[arg(long, default_value_t = 0, value_parser = clap::value_parser!(u64).range(..=MAX_SEED))]
    seed: u64,
}

#[derive(Args)]
struct LangArg {
    /// Language of the report [default: from the locale]
    #[arg(long)]
    lang: Option<Lang>,
}

impl LangArg {
    fn get(&self) -> Lang {
        let locale = ["LC_ALL", "LC_MESSAGES", "LANG"]
            .into_iter()
            .filter_map(|name| std::env::var(name).ok())
            .find(|value| !value.is_empty())
            .or_else(sys_locale::get_locale);
        self.lang.or_else(|| Lang::from_tag(&locale?)).unwrap_or_default()
    }
}

/// Reads a file, or standard input for `-`.
fn read(path: &Path) -> Result<Vec<u8>, Refusal> {
    // The largest grid, as indented JSON in UTF-16, is still under this.
    const MOST: usize = 512 * MIB;
    let mut bytes = Vec::new();
    let mut take = |source: &mut dyn Read| source.take(MOST as u64 + 1).read_to_end(&mut bytes);
    let outcome = if path.as_os_str() == "-" {
        take(&mut io::stdin())
    } else {
        std::fs::File::open(path).and_then(|mut file| take(&mut file))
    };
    match outcome {
        Ok(..=MOST) => Ok(bytes),
        Ok(_) => Err(format!("{} is over the limit of {} MiB", path.display(), MOST / MIB).into()),
        Err(error) => Err(format!("cannot read {}: {error}", path.display()).into()),
    }
}

/// A reader that has seen enough, such as `head`, is no error.
fn print(bytes: impl AsRef<[u8]>) -> Result<(), Refusal> {
    match io::stdout().write_all(bytes.as_ref()).and_then(|()| io::stdout().flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}

fn print_json(value: &impl serde::Serialize) -> Result<(), Refusal> {
    print(to_json(value)).and_then(|()| print("\n"))
}

fn warn(warnings: &[Warning]) {
    for warning in warnings {
        eprintln!("gridjudge: warning: {}", warning.detail);
    }
}

fn unknown<'a>(kind: &str, id: &str, known: impl IntoIterator<Item = &'a str>) -> Refusal {
    format!(
        "there is no {kind} {}; choose from {}",
        quote(id),
        known.into_iter().collect::<Vec<_>>().join(", ")
    )
    .into()
}
