//! `gridjudge generate` prints one input in the text form.
//!
//! The input is either a pattern at some size, or a case of the suite. The same arguments always
//! give the same input, so the report of `gridjudge test` can name a large input by this command.

use std::process::ExitCode;

use clap::Args;

use super::{CommandError, CommandResult, PuzzleArg, SeedArg, print};
use crate::i18n::message;
use crate::puzzles::Puzzle;

/// The arguments of `gridjudge generate`.
#[derive(Args)]
pub struct GenerateArgs {
    #[command(flatten)]
    puzzle: PuzzleArg,
    /// How to draw the grid; to list the patterns, give an unknown name such as list
    #[arg(long, default_value = "random")]
    pattern: String,
    /// A case of the test suite, in place of a pattern and a size
    #[arg(long, value_name = "ID", conflicts_with_all = ["pattern", "rows", "cols"])]
    case: Option<String>,
    #[command(flatten)]
    seed: SeedArg,
    /// Number of rows [default: as many as the columns, or 9]
    #[arg(long)]
    rows: Option<usize>,
    /// Number of columns [default: as many as the rows]
    #[arg(long)]
    cols: Option<usize>,
}

impl GenerateArgs {
    pub fn run(self) -> CommandResult {
        let puzzle = self.puzzle.puzzle;
        let seed = self.seed.seed;
        let input = if let Some(id) = &self.case {
            let case = puzzle.case(id).ok_or_else(|| unknown_case(puzzle, id))?;
            puzzle.build(case, seed)
        } else {
            let pattern = puzzle
                .pattern(&self.pattern)
                .ok_or_else(|| unknown_pattern(puzzle, &self.pattern))?;
            let size = puzzle.size(self.rows, self.cols)?;
            puzzle.generate(pattern, seed, size)
        };
        puzzle.format.check_rule(&input.grid)?;
        print(input.to_text())?;
        Ok(ExitCode::SUCCESS)
    }
}

/// Unlike the API's error, this one lists the cases, because no command does.
fn unknown_case(puzzle: &Puzzle, id: &str) -> CommandError {
    let known = puzzle.suite().iter().map(|case| case.id.as_str());
    CommandError::unknown(&message!("case", "케이스"), id, known)
}

fn unknown_pattern(puzzle: &Puzzle, id: &str) -> CommandError {
    CommandError::unknown(&message!("pattern", "패턴"), id, puzzle.pattern_ids())
}
