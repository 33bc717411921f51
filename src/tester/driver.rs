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
use super::shortcut::Shortcut;
use super::{Abort, ProcessEnding, ProcessResult, Runner, machine, platform};
use crate::i18n::Lang;
use crate::judge::engine::{Engine, OfferedInput, RunEnding, RunOutput, Stage};
use crate::work::{Cancel, MIB};

/// What it takes to run one program on the engine's inputs.
pub struct Driver<'a> {
    pub program: &'a Program,
    /// The command that runs it on many inputs in one process, if it has one.
    pub host: Option<&'a Program>,
    /// The files that the program's source names.
    pub files: &'a [DataFile],
    /// The limits of each run, apart from the time, which comes with each input.
    pub limits: RunLimits,
    pub runner: &'a Runner,
    pub lang: Lang,
    pub progress: &'a ProgressBar,
}

impl Driver<'_> {
    /// Drives the engine to the end of its test. It calls `on_news` once, as soon as there is a
    /// failure to show, and once before that if all but the extra cases have passed.
    pub fn run(
        &self,
        engine: &mut Engine,
        mut on_news: impl FnMut(&Engine) -> Result<(), Abort>,
    ) -> Result<(), Abort> {
        let cancel = Cancel::default();
        let mut shortcut = Shortcut::new(self.host);
        let mut has_told_of_pass = false;
        let mut has_told_of_failure = false;
        loop {
            let offers = engine.next(&cancel)?;
            if offers.is_empty() {
                return Ok(());
            }
            if engine.has_reached_extra_cases() && !std::mem::replace(&mut has_told_of_pass, true) {
                on_news(engine)?;
            }
            self.show_progress(engine.stage(), offers.len());

            shortcut.run_ahead(&offers, self.runner, self.limits)?;
            let run = |offer: &OfferedInput, cancel: &Cancel| match shortcut.run_of(offer) {
                Some(observed) => Ok(observed),
                None => self.run_plainly(offer, cancel),
            };
            run_in_order(&offers, self.runner, run, |index, observed| {
                self.progress.inc(1);
                engine.record(offers[index].id, &observed, &cancel)?;
                // Debug prints make the very first case fail. That is shown only when the first batch
                // has found nothing worse.
                let is_last = index + 1 == offers.len();
                let is_worth_telling =
                    engine.has_failed_beyond_format() || (is_last && engine.has_counterexample());
                if is_worth_telling && !std::mem::replace(&mut has_told_of_failure, true) {
                    on_news(engine)?;
                }
                Ok(if !is_last && engine.still_offers(&offers[index + 1]) {
                    ControlFlow::Continue(())
                } else {
                    ControlFlow::Break(())
                })
            })?;
        }
    }

    fn run_plainly(&self, offer: &OfferedInput, cancel: &Cancel) -> Result<RunOutput, Abort> {
        let cpu = Duration::from_secs_f64(offer.stop_after_seconds);
        let limits = RunLimits { cpu, ..self.limits };
        let run = self
            .runner
            .run_until(cancel, self.program, &offer.input, limits)?;
        let mut observed = observation(&run);
        if run.cpu.as_secs_f64() > offer.time_limit_seconds {
            observed.slowness = Some(machine::slowness());
        }
        if run.has_succeeded()
            && let Some(file) = run.file_with_answer()
        {
            observed.output = file.text.clone();
            observed.findings = vec![data_files::writing(self.files, file)];
        }
        Ok(observed)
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

/// Describes a process that has ended in the engine's terms.
pub fn observation(run: &ProcessResult) -> RunOutput {
    let mut observed = RunOutput {
        output: run.stdout.clone(),
        stderr: Some(run.stderr.clone()),
        seconds: Some(run.cpu.as_secs_f64()),
        wall_seconds: run.wall.as_secs_f64(),
        memory_mib: (run.peak_memory > 0).then(|| run.peak_memory as f64 / MIB as f64),
        refusal: run.refusal,
        ..RunOutput::default()
    };
    match run.ending {
        ProcessEnding::Exited(status) => {
            observed.exit_code = status.code().map(i32::cast_unsigned);
            observed.signal = platform::signal_of(status);
        }
        // With this ending the engine checks that the time was enough, given the machine's slowness.
        ProcessEnding::TimedOut => observed.ending = RunEnding::WallTimeout,
        ProcessEnding::Stalled => observed.ending = RunEnding::Stalled,
        ProcessEnding::OutOfMemory => observed.ending = RunEnding::OutOfMemory,
        ProcessEnding::PrintedTooMuch => observed.ending = RunEnding::Flooded,
        ProcessEnding::KilledByMachine => observed.ending = RunEnding::NotRun,
    }
    observed
}
