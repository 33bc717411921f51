//! `gridjudge solve`.

use std::num::NonZeroU32;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Args;

use super::{CommandError, CommandResult, PuzzleArg, draw, print, print_json, read, warn};
use crate::i18n::{Lang, message};
use crate::input::{SolveOptions, SolveRequest};
use crate::work::Cancel;

#[derive(Args)]
pub struct SolveArgs {
    #[command(flatten)]
    puzzle: PuzzleArg,
    /// The input, as text or JSON; - is standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    /// Draw every round
    #[arg(long)]
    trace: bool,
    /// First round of the trace
    #[arg(long, value_name = "ROUND", requires = "trace")]
    from_round: Option<NonZeroU32>,
    /// Refuse an input outside the contest limits
    #[arg(long)]
    strict: bool,
    /// Play with this known mistake in the rules
    #[arg(long, value_name = "ID")]
    mistake: Option<String>,
    /// Print what the HTTP API would answer
    #[arg(long)]
    json: bool,
}

impl SolveArgs {
    pub fn run(self, lang: Lang) -> CommandResult {
        let (puzzle, cancel) = (self.puzzle.puzzle, Cancel::default());
        let mistake = self
            .mistake
            .map(|id| {
                puzzle.mistake(&id).ok_or_else(|| {
                    CommandError::unknown(
                        &message!("mistake", "실수"),
                        &id,
                        puzzle.mistakes.iter().map(|mistake| mistake.id),
                    )
                })
            })
            .transpose()?;
        let mut request = SolveRequest::read(&read(&self.file)?, &puzzle.format)?;
        // A JSON input may carry options of its own, and a flag wins over them.
        let (trace, strict) = (self.trace.then_some(true), self.strict.then_some(true));
        request.options = SolveOptions {
            trace,
            from_round: self.from_round,
            strict,
        }
        .or(request.options);
        if !self.json {
            // For a person the rounds are drawn below, and their JSON is not needed.
            request.options.trace = None;
        }
        let answer = puzzle.answer(&request, mistake, lang, &cancel)?;
        if self.json {
            return print_json(&answer).map(|()| ExitCode::SUCCESS);
        }

        warn(&answer.warnings, lang);
        if self.trace {
            let (mut round, mut score, mut printed) = (0, 0, Ok(()));
            mistake
                .map_or(puzzle.literal, |mistake| mistake.rules)
                .scenes(&request.input.grid, lang, &cancel, &mut |scene| {
                    (round, score) = (round + 1, score + scene.points);
                    if printed.is_ok() && round >= request.options.first_round() {
                        printed = print(draw::round(round, score, &scene, lang));
                    }
                })?;
            printed?;
        }
        print(format!("{}\n", answer.score)).map(|()| ExitCode::SUCCESS)
    }
}
