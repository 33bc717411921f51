//! Driving the test engine with a real program: on all cores, and by the clock.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use indicatif::ProgressBar;

use super::{Abort, Ending, Program, Run, Runner};
use crate::cancel::Cancel;
use crate::grid::Size;
use crate::judge::diagnosis::SMALL_CASE;
use crate::judge::engine::{Engine, Exit, Offer, Origin, Ran, Report, Stage};
use crate::lang::Lang;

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
    pub time_limit: Duration,
    pub lang: Lang,
    pub progress: &'a ProgressBar,
}

pub struct Findings {
    pub report: Report,
    /// The run of the counterexample.
    pub shown: Option<Run>,
    /// Among the runs that ended normally.
    pub slowest: Option<(Duration, Size)>,
}

/// What the runs so far say about the program's speed.
#[derive(Default)]
struct Pace {
    slowest: Option<(Duration, Size)>,
    /// Of the small inputs that it finished.
    small: Vec<Duration>,
    has_hung: bool,
}

impl Trial<'_> {
    pub fn run(&self, mut engine: Engine) -> Result<Findings, Abort> {
        let (cancel, mut pace, mut shown) = (Cancel::default(), Pace::default(), None);
        engine.random_cases = MOST_RANDOM_CASES;
        let (mut stage, mut deadline) = (Stage::Suite, None);
        loop {
            let offers = engine.next(&cancel)?;
            if offers.is_empty() {
                return Ok(Findings {
                    report: engine.report(self.lang, &cancel)?,
                    shown,
                    slowest: pace.slowest,
                });
            }
            if stage != engine.stage() {
                (stage, deadline) = (engine.stage(), Some(Instant::now() + pace.stage_time()));
            }
            self.progress.set_message(stage_name(stage, self.lang));
            self.progress.set_length(self.progress.position() + offers.len() as u64);
            for (offer, run) in offers.iter().zip(self.run_some(&offers, &pace, deadline)?) {
                pace.take_in(offer, &run);
                engine.record(offer.id, &ran(&run), &cancel)?;
                if engine.shows(offer.id) {
                    shown = Some(run);
                }
            }
            if deadline.is_some_and(|deadline| Instant::now() >= deadline) {
                engine.end_stage();
            }
        }
    }

    /// Runs the first offers: at least one, and no more once a run was stopped, as the engine may
    /// then drop the rest.
    fn run_some(&self, offers: &[Offer], pace: &Pace, deadline: Option<Instant>) -> Result<Vec<Run>, Abort> {
        let (started, enough, runs) = (AtomicUsize::new(0), AtomicBool::new(false), Mutex::new(Vec::new()));
        let work = || {
            while !enough.load(Relaxed) {
                let index = started.fetch_add(1, Relaxed);
                let Some(offer) = offers.get(index) else { return };
                let run = self.runner.run(self.program, &offer.input, pace.limit_for(offer, self.time_limit));
                let has_exited = run.as_ref().is_ok_and(|run| matches!(run.ending, Ending::Exited(_)));
                enough.fetch_or(
                    !has_exited || deadline.is_some_and(|deadline| Instant::now() >= deadline),
                    Relaxed,
                );
                runs.lock().expect("no worker panics").push((index, run));
                self.progress.inc(1);
            }
        };
        std::thread::scope(|scope| {
            for _ in 0..std::thread::available_parallelism().map_or(1, usize::from) {
                scope.spawn(work);
            }
        });
        let mut runs = runs.into_inner().expect("no worker panics");
        runs.sort_by_key(|&(index, _)| index);
        runs.into_iter().map(|(_, run)| run).collect()
    }
}

impl Pace {
    fn take_in(&mut self, offer: &Offer, run: &Run) {
        let has_exited = matches!(run.ending, Ending::Exited(_));
        if is_small(offer) && has_exited {
            self.small.push(run.elapsed);
        }
        self.has_hung |= is_small(offer) && run.ending == Ending::TimedOut;
        if has_exited && offer.origin != Origin::Repeat {
            self.slowest = self.slowest.max(Some((run.elapsed, offer.size)));
        }
    }

    /// Once the verdict is a failure anyway, a small input that hangs is not waited for in full.
    fn limit_for(&self, offer: &Offer, limit: Duration) -> Duration {
        if !is_small(offer) || (offer.origin.is_case() && !self.has_hung) {
            return limit;
        }
        limit.min(Duration::from_millis(300) + 3 * self.small.iter().max().copied().unwrap_or_default())
    }

    fn stage_time(&self) -> Duration {
        let usual = self.small.iter().sum::<Duration>() / self.small.len().max(1) as u32;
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
        Ending::TimedOut => Exit::TimedOut,
        Ending::PrintedTooMuch => Exit::Flooded,
    };
    Ran { exit, output: run.stdout.clone() }
}

fn stage_name(stage: Stage, lang: Lang) -> &'static str {
    match stage {
        Stage::Suite => lang.pick("suite", "테스트 세트"),
        Stage::Random => lang.pick("random cases", "무작위 케이스"),
        Stage::Shrink => lang.pick("shrinking", "입력 줄이는 중"),
        Stage::Probe | Stage::Done => lang.pick("looking for the cause", "원인 찾는 중"),
    }
}
