//! Driving the test engine with a real program: on all cores, and by the clock.

use std::time::{Duration, Instant};

use indicatif::ProgressBar;

use super::limits::Limits;
use super::program::Program;
use super::{Abort, Ending, Run, Runner};
use crate::grid::Size;
use crate::i18n::Lang;
use crate::judge::diagnosis::SMALL_CASE;
use crate::judge::engine::{Engine, Exit, Offer, Origin, Ran, Report, Stage};
use crate::work::Cancel;

/// The time for each stage after the suite. With it, a Python program's test stays under ten seconds.
const STAGE_TIME: Duration = Duration::from_secs(3);
/// A program that is slow to start gets time for this many runs, up to a point.
const STAGE_RUNS: u32 = 100;
const MOST_STAGE_TIME: Duration = Duration::from_secs(12);
/// A fast program gets through thousands in its time, and some faults are that rare.
const MOST_RANDOM_CASES: usize = 5000;

pub struct Trial<'a> {
    pub program: &'a Program,
    pub runner: &'a Runner,
    pub limits: Limits,
    pub lang: Lang,
    pub progress: &'a ProgressBar,
}

/// What the runs say, besides their answers.
#[derive(Default)]
pub struct Record {
    /// The run of the counterexample.
    pub shown: Option<Run>,
    /// The most CPU time and memory of a run that exited.
    pub slowest: Option<(Duration, Size)>,
    pub largest: Option<(u64, Size)>,
    /// The files that runs which ended well have left.
    pub written: Vec<String>,
    /// Of the small inputs that it finished.
    small_walls: Vec<Duration>,
    most_small_cpu: Duration,
    has_hung: bool,
}

impl Trial<'_> {
    pub fn run(&self, mut engine: Engine) -> Result<(Report, Record), Abort> {
        let (cancel, mut record) = (Cancel::default(), Record::default());
        engine.random_cases = MOST_RANDOM_CASES;
        let (mut stage, mut deadline) = (Stage::Suite, None);
        loop {
            let offers = engine.next(&cancel)?;
            if offers.is_empty() {
                return Ok((engine.report(self.lang, &cancel)?, record));
            }
            if stage != engine.stage() {
                (stage, deadline) = (engine.stage(), Some(Instant::now() + record.stage_time()));
            }
            let is_late = || deadline.is_some_and(|deadline| Instant::now() >= deadline);
            self.progress.set_message(stage_name(stage, self.lang));
            self.progress
                .set_length(self.progress.position() + offers.len() as u64);
            let run = |offer: &Offer| {
                self.progress.inc(1);
                self.runner.run(
                    self.program,
                    &offer.input,
                    record.limits_for(offer, self.limits),
                )
            };
            // After a run that was stopped, the engine may drop the rest.
            for (offer, run) in offers.iter().zip(Runner::run_many(&offers, run, |run| {
                !run.has_exited() || is_late()
            })?) {
                record.take_in(offer, &run);
                engine.record(offer.id, &ran(&run), &cancel)?;
                if engine.shows(offer.id) {
                    record.shown = Some(run);
                }
            }
            if is_late() {
                engine.end_stage();
            }
        }
    }
}

impl Record {
    fn take_in(&mut self, offer: &Offer, run: &Run) {
        self.has_hung |=
            is_small(offer) && matches!(run.ending, Ending::TimedOut | Ending::Stalled);
        if is_small(offer) && run.has_exited() {
            self.small_walls.push(run.wall);
            self.most_small_cpu = self.most_small_cpu.max(run.usage.cpu);
        }
        if run.has_exited() && offer.origin != Origin::Repeat {
            self.slowest = self.slowest.max(Some((run.usage.cpu, offer.size)));
            self.largest = self.largest.max(Some((run.usage.memory, offer.size)));
        }
        if run.has_succeeded() && self.written.is_empty() {
            self.written = run.written.iter().map(|file| file.name.clone()).collect();
        }
    }

    /// Once the verdict is a failure anyway, a small input that hangs is not waited for in full.
    fn limits_for(&self, offer: &Offer, limits: Limits) -> Limits {
        if !is_small(offer) || (offer.origin.is_case() && !self.has_hung) {
            return limits;
        }
        limits.at_most(Duration::from_millis(300) + 3 * self.most_small_cpu)
    }

    fn stage_time(&self) -> Duration {
        let usual =
            self.small_walls.iter().sum::<Duration>() / self.small_walls.len().max(1) as u32;
        (STAGE_RUNS * usual).clamp(STAGE_TIME, MOST_STAGE_TIME)
    }
}

fn is_small(offer: &Offer) -> bool {
    offer.size.0 * offer.size.1 <= SMALL_CASE
}

fn ran(run: &Run) -> Ran {
    let exit = match run.ending {
        Ending::Exited(status) if status.success() => Exit::Normal,
        Ending::Exited(_) => Exit::Crashed,
        Ending::TimedOut | Ending::Stalled => Exit::TimedOut,
        Ending::OutOfMemory => Exit::OutOfMemory,
        Ending::PrintedTooMuch => Exit::Flooded,
    };
    Ran {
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
