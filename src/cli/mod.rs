//! The `gridjudge` command line.
//!
//! `main` calls [`run`], which parses the arguments with clap, chooses a language, and passes on to
//! one subcommand. Each subcommand has a module of the same name. That module holds a struct of its
//! arguments, whose `run` method does the work. The doc comments on the struct's fields are the
//! text of `--help`.
//!
//! The subcommands share these modules:
//!
//! | Module | Job |
//! |---|---|
//! | `shared_args` | Declares the arguments that several subcommands take. |
//! | `tester_args`, `own_cases` | Set up the tester for `test` and `grade`. |
//! | `files` | Reads a file, and lists the files in a folder. |
//! | `terminal` | Prints results and warnings. |
//! | `error`, `usage_error` | Word the errors that end a command. |
//! | `language` | Chooses between English and Korean. |
//! | `exit_status` | Names the statuses that a command exits with. |

mod diff;
mod error;
mod exit_status;
mod export;
mod files;
mod generate;
mod grade;
mod health;
mod language;
mod own_cases;
mod serve;
mod shared_args;
mod solve;
mod terminal;
mod test;
mod tester_args;
mod usage_error;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use self::error::{CommandError, CommandResult};
use self::files::read;
use self::shared_args::{PuzzleArg, SeedArg};
use self::terminal::{print, print_json, warn};
use crate::i18n::{Lang, printable};
use crate::process::tell;

/// Judges three grid puzzles, and says why a wrong answer is wrong. With no command, it starts
/// the HTTP server.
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

/// A subcommand, with its arguments.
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
    /// Print an input that is drawn from a seed
    Generate(generate::GenerateArgs),
    /// Write the test suite as a zip for another judge
    Export(export::ExportArgs),
    /// Check that a server on this machine is up
    Health(health::HealthArgs),
}

/// Runs the `gridjudge` command with this process's arguments.
pub fn run() -> ExitCode {
    crate::tester::launch_if_asked();
    let cli = match Cli::try_parse() {
        Ok(cli) => cli,
        Err(error) => return report_usage_error(&error),
    };
    let lang = language::choose(cli.lang);
    let result = match cli.command.unwrap_or(Command::Serve(cli.serve)) {
        Command::Serve(args) => args.run(),
        Command::Solve(args) => args.run(lang),
        Command::Test(args) => args.run(lang),
        Command::Grade(args) => args.run(lang),
        Command::Diff(args) => args.run(lang),
        Command::Generate(args) => args.run(),
        Command::Export(args) => args.run(),
        Command::Health(args) => args.run(lang),
    };
    result.unwrap_or_else(|error| report_error(&error, lang))
}

/// Handles arguments that clap did not accept. clap also reports `--help` and `--version` this way.
fn report_usage_error(error: &clap::Error) -> ExitCode {
    let lang = language::choose(language::in_unparsed_arguments());
    match usage_error::reword(error, lang) {
        Some(message) => report_error(&message.into(), lang),
        None => error.exit(),
    }
}

fn report_error(CommandError(message): &CommandError, lang: Lang) -> ExitCode {
    tell(format!("gridjudge: {}", printable(message.get(lang))));
    ExitCode::from(exit_status::ERROR)
}
