//! Runs a Java program on a whole batch of small inputs in one JVM.
//!
//! Starting a JVM takes far longer than a small input does. The class `Host` of `GridJudge.java` gives
//! each input a new class loader instead. It is only a shortcut. Each input gets its own JVM from the
//! moment that `Host` fails to finish a batch, as with an endless loop, or the program writes a file, or
//! its first failure does not happen in a JVM of its own too.

use std::cell::Cell;
use std::time::Duration;

use base64::Engine as _;
use base64::prelude::BASE64_STANDARD;

use super::limits::RunLimits;
use super::program::Program;
use super::{Abort, Runner};
use crate::judge::engine::{OfferedInput, RunOutput};
use crate::judge::verdict::last_number;
use crate::puzzles::Puzzle;
use crate::work::Cancel;

/// A longer input gets a JVM of its own, so that its time and its memory are measured.
const MAX_INPUT_BYTES: usize = 8000;
/// The CPU time for a whole batch. A right program needs well under a second.
const MAX_BATCH_SECONDS: f64 = 3.0;
/// The engine gives a quick program extra random cases until its runs have taken a set time. A run here
/// takes almost none, so each is reported as this long, and a right program is done sooner.
const CHARGED_WALL_SECONDS: f64 = 0.04;

pub struct SharedJvm {
    /// The command that starts `Host` for the learner's program.
    host: Program,
    trust: Cell<Trust>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Trust {
    NoFailureYet,
    /// Its first failure was also a failure in a JVM of its own.
    Confirmed,
    Lost,
}

impl SharedJvm {
    pub fn new(host: Program) -> Self {
        let trust = Cell::new(Trust::NoFailureYet);
        Self { host, trust }
    }

    /// Runs the inputs that the engine offers, up to the first that it cannot run. `run_alone` runs one in a
    /// JVM of its own.
    pub fn run_first(
        &self,
        offers: &[OfferedInput],
        puzzle: &Puzzle,
        runner: &Runner,
        run_alone: impl Fn(&OfferedInput) -> Result<RunOutput, Abort>,
    ) -> Result<Vec<RunOutput>, Abort> {
        let small = offers
            .iter()
            .take_while(|offer| offer.input.len() <= MAX_INPUT_BYTES);
        let lines = Vec::from_iter(small.map(|offer| BASE64_STANDARD.encode(&offer.input)));
        if lines.is_empty() || self.trust.get() == Trust::Lost {
            return Ok(Vec::new());
        }
        let seconds = MAX_BATCH_SECONDS.min(offers[0].time_limit_seconds);
        let limits = RunLimits::of_puzzle(puzzle, Duration::from_secs_f64(seconds));
        let batch = runner.run(&self.host, &lines.join("\n"), limits)?;
        // The first line only says that `Host` is ready.
        let answers = batch.stdout.split_inclusive('\n').skip(1);
        let runs = Vec::from_iter(answers.map_while(read_answer).take(lines.len()));

        let has_written_files = !batch.written.is_empty();
        let mut is_sound = !has_written_files;
        let first_failure =
            std::iter::zip(offers, &runs).find(|(offer, run)| !is_right(puzzle, offer, run));
        if let (Trust::NoFailureYet, Some((offer, run))) = (self.trust.get(), first_failure) {
            let alone = run_alone(offer)?;
            is_sound &= alone.exit_code == run.exit_code
                && last_number(&alone.output) == last_number(&run.output);
            self.trust.set(Trust::Confirmed);
        }
        if !is_sound || runs.len() < lines.len() {
            self.trust.set(Trust::Lost);
        }
        Ok(if is_sound { runs } else { Vec::new() })
    }
}

/// Reads one whole line of `Host`, which is `EXIT_CODE OUTPUT STDERR`.
fn read_answer(line: &str) -> Option<RunOutput> {
    let mut fields = line.strip_suffix('\n')?.trim_end_matches('\r').split(' ');
    let exit_code = fields.next()?.parse().ok()?;
    let mut next_text = || {
        let bytes = BASE64_STANDARD.decode(fields.next()?).ok()?;
        Some(String::from_utf8_lossy(&bytes).into_owned())
    };
    Some(RunOutput {
        exit_code: Some(exit_code),
        output: next_text()?,
        stderr: Some(next_text()?),
        wall_seconds: CHARGED_WALL_SECONDS,
        ..RunOutput::default()
    })
}

fn is_right(puzzle: &Puzzle, offer: &OfferedInput, run: &RunOutput) -> bool {
    let answer = puzzle.score(&puzzle.built_in(&offer.input).grid, &Cancel::default());
    !run.has_bad_exit()
        && answer.is_ok_and(|answer| last_number(&run.output) == Some(&answer.to_string()))
}
