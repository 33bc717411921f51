//! `gridjudge generate`.

use std::process::ExitCode;

use clap::Args;

use super::{CommandError, CommandResult, PuzzleArg, SeedArg, print};
use crate::i18n::message;

#[derive(Args)]
pub struct GenerateArgs {
    #[command(flatten)]
    puzzle: PuzzleArg,
    /// An unknown name lists the patterns
    #[arg(long, default_value = "random")]
    pattern: String,
    /// A case of the test suite, in place of a pattern and a size
    #[arg(long, value_name = "ID", conflicts_with_all = ["pattern", "rows", "cols"])]
    case: Option<String>,
    #[command(flatten)]
    seed: SeedArg,
    /// [default: as many as the columns, or 9]
    #[arg(long)]
    rows: Option<usize>,
    /// [default: as many as the rows]
    #[arg(long)]
    cols: Option<usize>,
}

impl GenerateArgs {
    pub fn run(self) -> CommandResult {
        let (puzzle, seed) = (self.puzzle.puzzle, self.seed.seed);
        let input = if let Some(id) = &self.case {
            let known = puzzle.suite.iter().map(|case| case.id.as_str());
            puzzle.build(
                puzzle
                    .case(id)
                    .ok_or_else(|| CommandError::unknown(&message!("case", "케이스"), id, known))?,
                seed,
            )
        } else {
            let pattern = puzzle.pattern(&self.pattern).ok_or_else(|| {
                CommandError::unknown(
                    &message!("pattern", "패턴"),
                    &self.pattern,
                    puzzle.pattern_ids(),
                )
            })?;
            puzzle.generate(pattern, seed, puzzle.size(self.rows, self.cols)?)
        };
        print(input.to_text()).map(|()| ExitCode::SUCCESS)
    }
}
