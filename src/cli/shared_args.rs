//! The arguments that several subcommands take.
//!
//! A subcommand includes one with `#[command(flatten)]`, so the argument is spelled, checked and
//! explained in the same way everywhere.

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::puzzles::random::MAX_SEED;
use crate::puzzles::{self, PUZZLES, Puzzle};

/// The id of a puzzle, which is the first argument of most subcommands.
#[derive(Args)]
pub struct PuzzleArg {
    #[arg(value_name = "PUZZLE", value_parser = puzzle_parser())]
    pub puzzle: &'static Puzzle,
}

/// Parses a puzzle's id. clap lists the possible ids in `--help` and in its error.
fn puzzle_parser() -> impl TypedValueParser<Value = &'static Puzzle> {
    let ids = PUZZLES.iter().map(|puzzle| puzzle.id);
    PossibleValuesParser::new(ids).try_map(|id| puzzles::find(&id).ok_or("no such puzzle"))
}

/// The `--seed` option.
#[derive(Args)]
pub struct SeedArg {
    /// Fixes every random choice, so the same seed gives the same inputs
    #[arg(long, default_value_t = 0, value_parser = clap::value_parser!(u64).range(..=MAX_SEED))]
    pub seed: u64,
}
