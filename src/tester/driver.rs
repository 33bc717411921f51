//! Runs the inputs that the engine offers, and tells it what happened.
//!
//! This is the same loop that a site writes around `POST /{puzzle}/test`, without the HTTP.

use std::ops::ControlFlow;
use std::time::Duration;

use indicatif::ProgressBar;

use super::data_files::{self, DataFile};
use super::limits::RunLimits;
use super::parallel::run_in_order;
use super::program::Program;
use super::shared_jvm::SharedJvm;
use super::{Abort, ProcessEnding, ProcessResult, Runner, platform};
use crate::i18n::Lang;
use crate::judge::engine::{Engine, OfferedInput, RunEnding, RunOutput, Stage};
use crate::puzzles::Puzzle;
use crate::work::{Cancel, MIB};

/// What it takes to run one program on the engine's inputs.
pub struct Driver<'a> {
    pub puzzle: &'a Puzzle,
    pub program: &'a Program,
    /// The files that the program's source names.
    pub files: &'a [DataFile],
    /// A quicker way to run small inputs, for a Java program.
    pub shared_jvm: Option<&'a SharedJvm>,
    pub runner: &'a Runner,
    pub lang: Lang,
    pub progress: &'a ProgressBar,
}

impl Driver<'_> {
    /// Drives the engine to the end of its test. It calls `on_failure` once, as soon as there is a
    /// failure to show.
    pub fn run(
        &self,
        engine: &mut Engine,
        on_failure: impl FnOnce(&Engine) -> Result<(), Abort>,
    ) -> Result<(), Abort> {
        let mut on_failure = Some(on_failure);
        let mut announce = |engine: &Engine| on_failure.take().map_or(Ok(()), |call| call(engine));
        let cancel = Cancel::default();
        let Self {
            puzzle,
            program,
            files,
            runner,
            ..
        } = *self;
        loop {
            let offers = engine.next(&cancel)?;
            if offers.is_empty() {
                return Ok(());
            }
            self.show_progress(engine.stage(), offers.len());

            let mut record = |index: usize, observed: RunOutput| {
                self.progress.inc(1);
                engine.record(offers[index].id, &observed, &cancel)?;
                if engine.has_failed_beyond_format() {
                    announce(engine)?;
                }
                Ok(match offers.get(index + 1) {
                    Some(next) if engine.still_offers(next) => ControlFlow::Continue(()),
                    _ => ControlFlow::Break(()),
                })
            };
            let shared_runs = self.run_in_shared_jvm(&offers)?;
            if shared_runs.is_empty() {
                run_in_order(
                    &offers,
                    |offer, cancel| observe(puzzle, program, files, runner, offer, cancel),
                    &mut record,
                )?;
            }
            // Any offers that the shared JVM has left are offered again.
            for (index, observed) in shared_runs.into_iter().enumerate() {
                if record(index, observed)?.is_break() {
                    break;
                }
            }
            // Debug prints make the very first case fail. That is shown only now, when the first
            // batch has found nothing worse.
            if engine.has_counterexample() {
                announce(engine)?;
            }
        }
    }

    fn run_in_shared_jvm(&self, offers: &[OfferedInput]) -> Result<Vec<RunOutput>, Abort> {
        let Self {
            puzzle,
            program,
            files,
            runner,
            ..
        } = *self;
        let run_alone = |offer: &OfferedInput| {
            observe(puzzle, program, files, runner, offer, &Cancel::default())
        };
        match self.shared_jvm {
            Some(jvm) => jvm.run_first(offers, puzzle, runner, run_alone),
            None => Ok(Vec::new()),
        }
    }

    fn show_progress(&self, stage: Stage, offered: usize) {
        let lang = self.lang;
        self.progress
            .set_length(self.progress.position() + offered as u64);
        self.progress.set_message(match stage {
            Stage::Suite => lang.pick("suite", "테스트 세트"),
            Stage::Random => lang.pick("random cases", "무작위 케이스"),
            Stage::Shrink => lang.pick("shrinking", "입력 줄이는 중"),
            Stage::Probe | Stage::Done => lang.pick("looking for the cause", "원인 찾는 중"),
        });
    }
}

/// Runs a program on one input.
fn observe(
    puzzle: &Puzzle,
    program: &Program,
    files: &[DataFile],
    runner: &Runner,
    offer: &OfferedInput,
    cancel: &Cancel,
) -> Result<RunOutput, Abort> {
    let time_limit = Duration::from_secs_f64(offer.time_limit_seconds);
    let limits = RunLimits::of_puzzle(puzzle, time_limit);
    let run = runner.run_until(cancel, program, &offer.input, limits)?;
    let mut observed = observation(&run);
    if run.has_succeeded() {
        observed.findings = data_files::writes(files, &run.written);
    }
    Ok(observed)
}

/// Describes a process that has ended in the engine's terms.
fn observation(run: &ProcessResult) -> RunOutput {
    let mut observed = RunOutput {
        // This is the content of a file, for a program that wrote its answer to one.
        output: run.output().into(),
        stderr: Some(run.stderr.clone()),
        wall_seconds: run.wall.as_secs_f64(),
        refusal: run.refusal,
        ..RunOutput::default()
    };
    match run.ending {
        ProcessEnding::Exited(status) => {
            observed.exit_code = status.code().map(i32::cast_unsigned);
            observed.signal = platform::signal_of(status);
            observed.seconds = Some(run.cpu.as_secs_f64());
            observed.memory_mib =
                (run.peak_memory > 0).then(|| run.peak_memory as f64 / MIB as f64);
        }
        ProcessEnding::TimedOut => observed.ending = RunEnding::TimedOut,
        ProcessEnding::Stalled => observed.ending = RunEnding::Stalled,
        ProcessEnding::OutOfMemory => observed.ending = RunEnding::OutOfMemory,
        ProcessEnding::PrintedTooMuch => observed.ending = RunEnding::Flooded,
    }
    observed
}
