//! `gridjudge solve`, which prints the score of one input.
//!
//! It reads the input and solves it as `POST /{puzzle}` does. With `--trace` it also draws each
//! round, and with `--mistake` it plays by a known mistake's rules instead of the right ones.

use std::num::NonZeroU32;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Args;

use super::{CommandError, CommandResult, PuzzleArg, print, print_json, read, warn};
use crate::drawing::{Layout, TraceDrawing};
use crate::i18n::{Lang, message};
use crate::input::{SolveOptions, SolveRequest};
use crate::puzzles::{Mistake, Puzzle};
use crate::work::Cancel;

#[derive(Args)]
pub struct SolveArgs {
    #[command(flatten)]
    puzzle: PuzzleArg,
    /// The input file, as text or JSON, or - for standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    /// Draw every round
    #[arg(long)]
    trace: bool,
    /// Start the trace at this round
    #[arg(long, value_name = "ROUND", requires = "trace")]
    from_round: Option<NonZeroU32>,
    /// Refuse an input that is outside the contest limits
    #[arg(long)]
    strict: bool,
    /// Play with this known mistake in the rules
    #[arg(long, value_name = "ID")]
    mistake: Option<String>,
    /// Print the JSON that the HTTP API would answer
    #[arg(long)]
    json: bool,
}

impl SolveArgs {
    pub fn run(self, lang: Lang) -> CommandResult {
        let puzzle = self.puzzle.puzzle;
        let mistake = match &self.mistake {
            Some(id) => Some(find_mistake(puzzle, id)?),
            None => None,
        };
        let request = self.read_request(puzzle)?;
        let answer = puzzle.answer(&request, mistake, lang, &Cancel::default())?;
        if self.json {
            print_json(&answer)?;
            return Ok(ExitCode::SUCCESS);
        }

        warn(&answer.warnings, lang);
        if self.trace {
            print_rounds(&TraceDrawing {
                rules: mistake.map_or(puzzle.literal, |mistake| mistake.rules),
                grid: &request.input.grid,
                first_round: request.options.first_round(),
                lang,
                layout: Layout::of_stdout(),
            })?;
        }
        print(format!("{}\n", answer.score))?;
        Ok(ExitCode::SUCCESS)
    }

    /// Reads the input. A JSON input may carry options of its own, and a flag wins over them.
    fn read_request(&self, puzzle: &Puzzle) -> Result<SolveRequest, CommandError> {
        let mut request = SolveRequest::read(&read(&self.file)?, &puzzle.format)?;
        let flags = SolveOptions {
            trace: self.trace.then_some(true),
            from_round: self.from_round,
            strict: self.strict.then_some(true),
            format: None,
        };
        request.options = flags.or(request.options);
        if !self.json {
            // The rounds will be drawn, so their JSON is not needed.
            request.options.trace = None;
        }
        Ok(request)
    }
}

fn find_mistake(puzzle: &Puzzle, id: &str) -> Result<&'static Mistake, CommandError> {
    puzzle.mistake(id).ok_or_else(|| {
        let known_ids = puzzle.mistakes.iter().map(|mistake| mistake.id);
        CommandError::unknown(&message!("mistake", "실수"), id, known_ids)
    })
}

fn print_rounds(drawing: &TraceDrawing) -> Result<(), CommandError> {
    let mut printed = Ok(());
    drawing.draw_rounds(&Cancel::default(), |round| {
        printed = print(round);
        match printed {
            Ok(()) => ControlFlow::Continue(()),
            Err(_) => ControlFlow::Break(()),
        }
    })?;
    printed
}
