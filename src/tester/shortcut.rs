//! Runs a Java or Python program on many small inputs in a few processes.
//!
//! Starting a JVM or Python takes far longer than a small input does. So a *host* starts once, and
//! runs the program on each input of a batch. The hosts are the class `Host` of `GridJudge.java`, and
//! `languages/host.py`. The engine decides how far their results count.

use std::collections::HashMap;
use std::ops::ControlFlow;
use std::time::Duration;

use base64::Engine as _;
use base64::prelude::BASE64_STANDARD;

use super::limits::RunLimits;
use super::parallel::run_in_order;
use super::program::Program;
use super::{Abort, Runner};
use crate::judge::engine::{OfferedInput, RunOutput};
use crate::work::Cancel;

/// The most inputs of one batch. The host's answers must stay below the limit on a run's output.
const MAX_BATCH: usize = 40;
/// The CPU time for a whole batch. A right program needs well under a second.
const BATCH_TIME: Duration = Duration::from_secs(3);

/// The shortcut of one program, during one test.
pub struct Shortcut<'a> {
    /// It is `None` if the program has no host, or the host has failed to finish a batch.
    host: Option<&'a Program>,
    /// The runs so far, by the ids of their inputs. The engine may offer an input several times.
    runs: HashMap<u16, RunOutput>,
}

impl<'a> Shortcut<'a> {
    pub fn new(host: Option<&'a Program>) -> Self {
        let runs = HashMap::new();
        Self { host, runs }
    }

    /// Runs those of the offers that allow a shortcut and have not had it yet.
    pub fn run_ahead(
        &mut self,
        offers: &[OfferedInput],
        runner: &Runner,
        limits: RunLimits,
    ) -> Result<(), Abort> {
        let Some(host) = self.host else {
            return Ok(());
        };
        let is_new = |offer: &&OfferedInput| offer.shortcut && !self.runs.contains_key(&offer.id);
        let new = Vec::from_iter(offers.iter().filter(is_new));
        let batch_size = new.len().div_ceil(runner.cores()).clamp(1, MAX_BATCH);
        let batches = Vec::from_iter(new.chunks(batch_size));
        let limits = RunLimits {
            cpu: BATCH_TIME,
            ..limits
        };
        let run = |batch: &&[&OfferedInput], cancel: &Cancel| {
            run_batch(host, batch, runner, limits, cancel)
        };
        run_in_order(&batches, runner, run, |index, runs| {
            let is_finished = runs.len() == batches[index].len();
            self.runs
                .extend(batches[index].iter().map(|offer| offer.id).zip(runs));
            if is_finished {
                return Ok(ControlFlow::Continue(()));
            }
            self.host = None;
            Ok(ControlFlow::Break(()))
        })
    }

    pub fn run_of(&self, offer: &OfferedInput) -> Option<RunOutput> {
        self.runs.get(&offer.id).filter(|_| offer.shortcut).cloned()
    }
}

/// Returns the runs up to the first input that the host could not run.
fn run_batch(
    host: &Program,
    batch: &[&OfferedInput],
    runner: &Runner,
    limits: RunLimits,
    cancel: &Cancel,
) -> Result<Vec<RunOutput>, Abort> {
    let lines = Vec::from_iter(
        batch
            .iter()
            .map(|offer| BASE64_STANDARD.encode(&offer.input)),
    );
    let result = runner.run_until(cancel, host, &lines.join("\n"), limits)?;
    // Nothing says which of the inputs a file belongs to.
    if !result.written.is_empty() {
        return Ok(Vec::new());
    }
    let wall_seconds = result.wall.as_secs_f64() / batch.len() as f64;
    // The first line only says that the host is ready.
    let answers = result.stdout.split_inclusive('\n').skip(1);
    let runs = answers.map_while(read_answer).take(batch.len());
    Ok(runs
        .map(|run| RunOutput {
            wall_seconds,
            ..run
        })
        .collect())
}

/// Reads one whole line of a host, which is `EXIT_CODE SECONDS MIB OUTPUT STDERR`.
fn read_answer(line: &str) -> Option<RunOutput> {
    let fields = Vec::from_iter(line.strip_suffix('\n')?.trim_end_matches('\r').split(' '));
    let [exit_code, seconds, mib, output, stderr] = fields[..] else {
        return None;
    };
    let text =
        |base64| Some(String::from_utf8_lossy(&BASE64_STANDARD.decode(base64).ok()?).into_owned());
    Some(RunOutput {
        by_shortcut: Some(true),
        exit_code: Some(exit_code.parse().ok()?),
        seconds: Some(seconds.parse().ok()?),
        memory_mib: Some(mib.parse().ok()?),
        output: text(output)?,
        stderr: Some(text(stderr)?),
        ..RunOutput::default()
    })
}
