//! Driving the test engine with a real program: on all cores, and by the clock.

use std::time::{Duration, Instant};

use indicatif::ProgressBar;

use super::limits::RunLimits;
use super::program::Program;
use super::{Abort, ProcessEnding, ProcessResult, Runner};
use crate::grid::Size;
use crate::i18n::Lang;
use crate::judge::diagnosis::MAX_SMALL_CASE_CELLS;
use crate::judge::engine::{Engine, ExitKind, OfferedInput, Origin, Report, RunOutput, Stage};
use crate::work::Cancel;

/// The time for each stage after the suite. With it, a Python program's test stays under ten seconds.
const STAGE_TIME: Duration = Duration::from_secs(3);
/// A program that is slow to start gets time for this many runs, up to a point.
const STAGE_RUNS: u32 = 100;
const MAX_STAGE_TIME: Duration = Duration::from_secs(12);
/// A fast program gets through thousands in its time, and some faults are that rare.
const MAX_RANDOM_CASES: usize = 5000;

pub struct Driver<'a> {
    pub program: &'a Program,
    pub runner: &'a Runner,
    pub limits: RunLimits,
    /// Whether the passed cases of the suite are counted for a mark.
    pub is_marking: bool,
    pub lang: Lang,
    pub progress: &'a ProgressBar,
}

/// What the runs say, besides their answers.
#[derive(Default)]
pub struct RunStatistics {
    /// The run of the counterexample.
    pub counterexample_run: Option<ProcessResult>,
    /// The most CPU time and memory of a run that exited.
    pub slowest: Option<(Duration, Size)>,
    pub largest: Option<(u64, Size)>,
    /// The files that runs which ended well have left.
    pub written: Vec<String>,
    /// Of the small inputs that it finished.
    small_walls: Vec<Duration>,
    max_small_cpu: Duration,
    has_hung: bool,
}

impl Driver<'_> {
    pub fn run(&self, mut engine: Engine) -> Result<(Report, RunStatistics), Abort> {
        let (cancel, mut statistics) = (Cancel::default(), RunStatistics::default());
        engine.random_cases = MAX_RANDOM_CASES;
        let (mut stage, mut deadline) = (Stage::Suite, None);
        loop {
            let offers = engine.next(&cancel)?;
            if offers.is_empty() {
                return Ok((engine.report(self.lang, &cancel)?, statistics));
            }
            if stage != engine.stage() {
                (stage, deadline) = (
                    engine.stage(),
                    Some(Instant::now() + statistics.stage_time()),
                );
            }
            let is_late = || deadline.is_some_and(|deadline| Instant::now() >= deadline);
            self.progress.set_message(stage_name(stage, self.lang));
            self.progress
                .set_length(self.progress.position() + offers.len() as u64);
            let run = |offer: &OfferedInput| {
                self.progress.inc(1);
                self.runner.run(
                    self.program,
                    &offer.input,
                    statistics.limits_for(offer, self.limits, self.is_marking),
                )
            };
            // After a run that was stopped, the engine may drop the rest.
            for (offer, run) in offers.iter().zip(Runner::run_many(&offers, run, |run| {
                !run.has_exited() || is_late()
            })?) {
                statistics.take_in(offer, &run);
                engine.record(offer.id, &run_output(&run), &cancel)?;
                if engine.shows(offer.id) {
                    statistics.counterexample_run = Some(run);
                }
            }
            if is_late() {
                engine.end_stage();
            }
        }
    }
}

impl RunStatistics {
    fn take_in(&mut self, offer: &OfferedInput, run: &ProcessResult) {
        self.has_hung |= is_small(offer)
            && matches!(run.ending, ProcessEnding::TimedOut | ProcessEnding::Stalled);
        if is_small(offer) && run.has_exited() {
            self.small_walls.push(run.wall);
            self.max_small_cpu = self.max_small_cpu.max(run.usage.cpu);
        }
        if run.has_exited() && offer.origin != Origin::Repeat {
            self.slowest = self.slowest.max(Some((run.usage.cpu, offer.size)));
            self.largest = self.largest.max(Some((run.usage.memory, offer.size)));
        }
        if run.has_succeeded() && self.written.is_empty() {
            self.written = run.written.iter().map(|file| file.name.clone()).collect();
        }
    }

    /// Once the verdict is a failure anyway, a small input that hangs is not waited for in full. A
    /// case that counts for a mark always is, so that the mark does not depend on which hung first.
    fn limits_for(&self, offer: &OfferedInput, limits: RunLimits, is_marking: bool) -> RunLimits {
        let decides_verdict = offer.origin.is_case() && !self.has_hung;
        let decides_mark = is_marking && matches!(offer.origin, Origin::Suite(_));
        if !is_small(offer) || decides_verdict || decides_mark {
            return limits;
        }
        limits.at_most(Duration::from_millis(300) + 3 * self.max_small_cpu)
    }

    fn stage_time(&self) -> Duration {
        let usual =
            self.small_walls.iter().sum::<Duration>() / self.small_walls.len().max(1) as u32;
        (STAGE_RUNS * usual).clamp(STAGE_TIME, MAX_STAGE_TIME)
    }
}

fn is_small(offer: &OfferedInput) -> bool {
    offer.size.cells() <= MAX_SMALL_CASE_CELLS
}

fn run_output(run: &ProcessResult) -> RunOutput {
    let exit = match run.ending {
        ProcessEnding::Exited(status) if status.success() => ExitKind::Normal,
        ProcessEnding::Exited(_) => ExitKind::Crashed,
        ProcessEnding::TimedOut | ProcessEnding::Stalled => ExitKind::TimedOut,
        ProcessEnding::OutOfMemory => ExitKind::OutOfMemory,
        ProcessEnding::PrintedTooMuch => ExitKind::Flooded,
    };
    RunOutput {
        exit,
        output: run.output().into(),
    }
}

fn stage_name(stage: Stage, lang: Lang) -> &'static str {
    match stage {
        Stage::Suite => lang.pick("suite", "테스트 세트"),
        Stage::Random => lang.pick("random cases", "무작위 케이스"),
        Stage::Shrink => lang.pick("shrinking", "입력 줄이는 중"),
        Stage::Probe | Stage::Done => lang.pick("looking for the cause", "원인 찾는 중"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn after_a_hang_only_a_case_that_counts_for_a_mark_keeps_its_full_time() {
        let statistics = RunStatistics {
            has_hung: true,
            ..RunStatistics::default()
        };
        let limits = RunLimits {
            cpu: Duration::from_secs(5),
            memory: 0,
        };
        let has_full_time = |origin, is_marking| {
            let offer = OfferedInput {
                id: 0,
                input: String::new(),
                origin,
                size: Size::square(5),
            };
            statistics.limits_for(&offer, limits, is_marking).cpu == limits.cpu
        };
        assert!(has_full_time(Origin::Suite(9), true));
        assert!(!has_full_time(Origin::Suite(9), false));
        assert!(!has_full_time(Origin::Shrunk, true));
    }
}
