//! `gridjudge solve`.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Args;

use super::{LangArg, Outcome, PuzzleArg, draw, print, print_json, read, unknown, warn};
use crate::cancel::Cancel;
use crate::input::{SolveOptions, SolveRequest};

#[derive(Args)]
pub struct Solve {
    #[command(flatten)]
    puzzle: PuzzleArg,
    /// The input, as text or JSON; - is standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    /// Draw every round
    #[arg(long)]
    trace: bool,
    /// First round of the trace
    #[arg(long, value_name = "ROUND", requires = "trace", value_parser = clap::value_parser!(u64).range(SolveOptions::ROUNDS))]
    from_round: Option<u64>,
    /// Refuse an input outside the contest limits
    #[arg(long)]
    strict: bool,
    /// Play with this known mistake in the rules
    #[arg(long, value_name = "ID")]
    mistake: Option<String>,
    /// Print what the HTTP API would answer
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    lang: LangArg,
}

impl Solve {
    pub fn run(self) -> Outcome {
        let (puzzle, lang, cancel) = (self.puzzle.puzzle, self.lang.get(), Cancel::default());
        let mistake = self
            .mistake
            .map(|id| {
                puzzle
                    .mistake(&id)
                    .ok_or_else(|| unknown("mistake", &id, puzzle.mistakes.iter().map(|mistake| mistake.id)))
            })
            .transpose()?;
        let mut request = SolveRequest::read(&read(&self.file)?, &puzzle.format)?;
        let flags = SolveOptions {
            trace: (self.trace || !self.json).then_some(self.trace && self.json),
            from_round: self.from_round,
            strict: self.strict.then_some(true),
        };
        request.options = flags.or(request.options);
        let answer = puzzle.answer(&request, mistake, &cancel)?;
        if self.json {
            return print_json(&answer).map(|()| ExitCode::SUCCESS);
        }

        warn(&answer.warnings);
        if self.trace {
            let (mut round, mut score, mut printed) = (0, 0, Ok(()));
            mistake.map_or(puzzle.literal, |mistake| mistake.rules).scenes(
                &request.input.grid,
                lang,
                &cancel,
                &mut |scene| {
                    (round, score) = (round + 1, score + scene.points);
                    if printed.is_ok() && round >= request.options.from_round.unwrap_or(1) {
                        printed = print(draw::round(round, score, &scene, lang));
                    }
                },
            )?;
            printed?;
        }
        print(format!("{}\n", answer.score)).map(|()| ExitCode::SUCCESS)
    }
}
