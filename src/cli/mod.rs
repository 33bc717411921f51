//! The command line: one file per subcommand, and what they share.

mod diff;
mod draw;
mod error;
mod export;
mod generate;
mod grade;
mod health;
mod serve;
mod solve;
mod test;
mod tester_args;

use std::io::{self, Read, Write};
use std::path::Path;
use std::process::ExitCode;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand};

use self::error::CommandError;
use crate::i18n::{Lang, cannot_read, file_too_large};
use crate::input::LocalizedWarning;
use crate::json::to_json;
use crate::puzzles::random::MAX_SEED;
use crate::puzzles::{self, PUZZLES, Puzzle};
use crate::work::MIB;

/// Judges three grid puzzles, and says why a wrong answer is wrong. With no command, it serves.
#[derive(Parser)]
#[command(
    version,
    args_conflicts_with_subcommands = true,
    disable_help_subcommand = true
)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    /// Language of reports, warnings and errors [default: from the locale]
    #[arg(long, global = true)]
    lang: Option<Lang>,
    #[command(flatten, next_help_heading = "Options for serving")]
    serve: serve::ServeArgs,
}

#[derive(Subcommand)]
enum Command {
    /// Serve the HTTP API and the replay page
    Serve(serve::ServeArgs),
    /// Print the score of an input
    Solve(solve::SolveArgs),
    /// Test your program, and shrink an input that it gets wrong
    Test(test::TestArgs),
    /// Test many programs, and print a table of verdicts
    Grade(grade::GradeArgs),
    /// Find the first wrong board in your program's debug log
    Diff(diff::DiffArgs),
    /// Print a seeded input
    Generate(generate::GenerateArgs),
    /// Write the test suite as a zip for another judge
    Export(export::ExportArgs),
    /// Check that a server on this machine is up
    Health(health::HealthArgs),
}

type CommandResult = Result<ExitCode, CommandError>;

/// Runs the `gridjudge` command with this process's arguments.
pub fn run() -> ExitCode {
    let parsed = Cli::try_parse();
    let asked = parsed
        .as_ref()
        .map_or_else(|_| language_among_bad_arguments(), |cli| cli.lang);
    let lang = asked.or_else(language_of_locale).unwrap_or_default();
    let outcome = match parsed {
        Ok(Cli { command, serve, .. }) => match command.unwrap_or(Command::Serve(serve)) {
            Command::Serve(command) => command.run(),
            Command::Solve(command) => command.run(lang),
            Command::Test(command) => command.run(lang),
            Command::Grade(command) => command.run(lang),
            Command::Diff(command) => command.run(lang),
            Command::Generate(command) => command.run(),
            Command::Export(command) => command.run(),
            Command::Health(command) => command.run(lang),
        },
        Err(error) => Err(CommandError::of_usage(&error, lang).unwrap_or_else(|| error.exit())),
    };
    outcome.unwrap_or_else(|CommandError(message)| {
        eprintln!("gridjudge: {}", draw::printable(message.get(lang)));
        ExitCode::from(2)
    })
}

fn language_among_bad_arguments() -> Option<Lang> {
    let words: Vec<String> = std::env::args_os()
        .map(|word| word.to_string_lossy().into())
        .collect();
    Lang::from_tag(
        words
            .iter()
            .flat_map(|word| word.split('='))
            .skip_while(|&word| word != "--lang")
            .nth(1)?,
    )
}

fn language_of_locale() -> Option<Lang> {
    let mut variables = ["LC_ALL", "LC_MESSAGES", "LANG"]
        .into_iter()
        .filter_map(|name| std::env::var(name).ok());
    Lang::from_tag(
        &variables
            .find(|value| !value.is_empty())
            .or_else(sys_locale::get_locale)?,
    )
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

/// Reads a file, or standard input for `-`.
fn read(path: &Path) -> Result<Vec<u8>, CommandError> {
    // The largest grid, as indented JSON in UTF-16, is still under this.
    const MAX_BYTES: usize = 512 * MIB;
    let mut bytes = Vec::new();
    let mut take =
        |source: &mut dyn Read| source.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes);
    let outcome = if path.as_os_str() == "-" {
        take(&mut io::stdin())
    } else {
        std::fs::File::open(path).and_then(|mut file| take(&mut file))
    };
    match outcome {
        Ok(..=MAX_BYTES) => Ok(bytes),
        Ok(_) => Err(file_too_large(path, MAX_BYTES).into()),
        Err(error) => Err(cannot_read(path, error).into()),
    }
}

/// A reader that has seen enough, such as `head`, is no error.
fn print(bytes: impl AsRef<[u8]>) -> Result<(), CommandError> {
    match io::stdout()
        .write_all(bytes.as_ref())
        .and_then(|()| io::stdout().flush())
    {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}

fn print_json(value: &impl serde::Serialize) -> Result<(), CommandError> {
    print(to_json(value)).and_then(|()| print("\n"))
}

fn warn(warnings: &[LocalizedWarning], lang: Lang) {
    for warning in warnings {
        eprintln!(
            "gridjudge: {}: {}",
            lang.pick("warning", "경고"),
            warning.detail
        );
    }
}
