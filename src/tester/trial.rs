//! The course of a test: the suite, then random cases, then shrinking the first failure.

use std::ops::ControlFlow;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use indicatif::ProgressBar;

use super::{Abort, Ending, Program, Run, Runner};
use crate::cancel::Cancel;
use crate::input::Input;
use crate::judge::diagnosis::{self, Diagnosis, Evidence};
use crate::judge::shrink::shrink;
use crate::judge::verdict::{Verdict, check, number_in};
use crate::lang::{Lang, Text};
use crate::puzzles::{Case, Puzzle};
use crate::random::{MAX_SEED, Random};

const RANDOM_TIME: Duration = Duration::from_secs(3);
/// After a wrong answer, small cases go on for this long: a diagnosis needs their outputs.
const EVIDENCE_TIME: Duration = Duration::from_secs(10);
/// With the small cases before it, a Python program's whole test stays under ten seconds.
const SHRINK_TIME: Duration = Duration::from_secs(7);
/// An input this small is good enough, so shrinking it further gets only [`POLISH_TIME`].
const TINY_CELLS: usize = 16;
const POLISH_TIME: Duration = Duration::from_secs(2);

pub struct Trial<'a> {
    pub puzzle: &'a Puzzle,
    pub program: Program,
    pub runner: &'a Runner,
    pub seed: u64,
    pub time_limit: Duration,
    pub lang: Lang,
    pub progress: ProgressBar,
}

pub struct Findings {
    /// The cases before the first failure.
    pub passed: usize,
    /// The suite, and the random cases that were reached.
    pub total: usize,
    pub suite_cases: usize,
    pub slowest: Option<(Duration, Origin)>,
    pub failure: Option<(Attempt, Origin)>,
    /// A smaller or simpler input with the same verdict.
    pub shrunk: Option<Attempt>,
    pub diagnosis: Vec<Diagnosis>,
}

/// One input, and how the program did on it.
pub struct Attempt {
    pub verdict: Verdict,
    pub input: Input,
    pub expected: u64,
    pub run: Run,
}

/// Where a case came from.
#[derive(Clone)]
pub struct Origin {
    /// The id of the case or of its pattern.
    pub name: String,
    pub about: Text,
    pub size: (usize, usize),
    /// The flags with which `gridjudge generate` rebuilds it.
    pub flags: String,
}

/// What the workers share.
#[derive(Default)]
struct Tally {
    started: usize,
    random_since: Option<Instant>,
    /// The failure with the lowest index, so that the result does not depend on which run ends first.
    first: Option<(usize, Attempt, Origin)>,
    stop_at: Option<Instant>,
    slowest: Option<(Duration, Origin)>,
    evidence: Evidence,
}

impl Trial<'_> {
    pub fn run(&self) -> Result<Findings, Abort> {
        let suite = &self.puzzle.suite;
        self.progress.set_length(suite.len() as u64);
        let tally = Mutex::new(Tally::default());
        std::thread::scope(|scope| {
            let cores = std::thread::available_parallelism().map_or(1, usize::from);
            let workers: Vec<_> = (0..cores).map(|_| scope.spawn(|| self.work(suite, &tally))).collect();
            workers
                .into_iter()
                .try_for_each(|worker| worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
        })?;

        let Tally { started, first, slowest, mut evidence, .. } =
            tally.into_inner().unwrap_or_else(PoisonError::into_inner);
        let (passed, total) =
            first.as_ref().map_or((started, started), |&(index, ..)| (index, suite.len().max(index + 1)));
        let shrunk = match &first {
            Some((_, failure, _)) if failure.verdict != Verdict::Tle => {
                self.shrink(failure, &mut evidence)?
            }
            _ => None,
        };
        let diagnosis = evidence.diagnose(self.puzzle, self.lang, &Cancel::default())?;
        let failure = first.map(|(_, failure, origin)| (failure, origin));
        Ok(Findings { passed, total, suite_cases: suite.len(), slowest, failure, shrunk, diagnosis })
    }

    fn work(&self, suite: &[Case], tally: &Mutex<Tally>) -> Result<(), Abort> {
        let lock = || -> MutexGuard<Tally> { tally.lock().unwrap_or_else(PoisonError::into_inner) };
        loop {
            let Some(index) = lock().next_case(suite) else { return Ok(()) };
            let (input, origin) = suite
                .get(index)
                .map_or_else(|| self.random_case(index - suite.len()), |case| self.suite_case(case));
            let attempt = self.attempt(input, self.time_limit)?;
            lock().record(index, attempt, origin);
            self.progress.inc(1);
            if index >= suite.len() {
                self.progress.set_length(index as u64 + 1);
                self.progress.set_message(self.lang.pick("random cases", "무작위 케이스"));
            }
        }
    }

    fn suite_case(&self, case: &Case) -> (Input, Origin) {
        let flags = format!("--case {} --seed {}", case.id, self.seed);
        (
            self.puzzle.build(case, self.seed),
            Origin { name: case.id.clone(), about: case.about, size: (case.rows, case.cols), flags },
        )
    }

    fn random_case(&self, number: usize) -> (Input, Origin) {
        let (format, patterns) = (&self.puzzle.format, self.puzzle.patterns);
        let mut random = Random::new(self.seed, &format!("test-{number}"));
        let pattern = &patterns[if random.chance(40) { 0 } else { random.below(patterns.len()) }];
        // Mostly small, where a failure is easy to read, and sometimes up to 40 a side.
        let (least, most) = (
            *format.contest.side.start(),
            *format.contest.side.end().min(if random.chance(75) { &9 } else { &40 }),
        );
        let mut side = || least + format.side_step() * random.below((most - least) / format.side_step() + 1);
        let rows = side();
        let cols = if format.is_square() { rows } else { side() };
        let seed = (self.seed + number as u64) & MAX_SEED;
        let flags = format!("--pattern {} --seed {seed} --rows {rows} --cols {cols}", pattern.id);
        (
            self.puzzle.generate(pattern, seed, (rows, cols)),
            Origin { name: pattern.id.into(), about: pattern.about, size: (rows, cols), flags },
        )
    }

    fn attempt(&self, input: Input, limit: Duration) -> Result<Attempt, Abort> {
        let expected = (self.puzzle.score)(&input.grid, &Cancel::default())?;
        let run = self.runner.run(&self.program, &input.to_text(), limit)?;
        let verdict = match run.ending {
            Ending::TimedOut => Verdict::Tle,
            Ending::Exited(status) if !status.success() => Verdict::Rte,
            Ending::Exited(_) if check(&run.stdout, expected).is_ok() => Verdict::Ac,
            Ending::Exited(_) | Ending::PrintedTooMuch => Verdict::Wa,
        };
        Ok(Attempt { verdict, input, expected, run })
    }

    fn shrink(&self, failure: &Attempt, evidence: &mut Evidence) -> Result<Option<Attempt>, Abort> {
        self.progress.set_message(self.lang.pick("shrinking", "입력 줄이는 중"));
        let mut deadline = Instant::now() + SHRINK_TIME;
        let mut smallest = Ok(None);
        let mut cells = failure.input.grid.cells().len();
        shrink(&self.puzzle.format, failure.input.clone(), |candidate| {
            if cells <= TINY_CELLS {
                deadline = deadline.min(Instant::now() + POLISH_TIME);
            }
            let Some(left) = deadline.checked_duration_since(Instant::now()) else {
                return ControlFlow::Break(());
            };
            // A candidate that hangs is not the failure that we are after, so it gets little time.
            let limit = (3 * failure.run.elapsed + Duration::from_millis(500)).min(self.time_limit).min(left);
            match self.attempt(candidate.clone(), limit) {
                Ok(attempt) => {
                    attempt.add_to(evidence);
                    let same = attempt.verdict == failure.verdict;
                    if same {
                        cells = attempt.input.grid.cells().len();
                        smallest = Ok(Some(attempt));
                    }
                    ControlFlow::Continue(same)
                }
                Err(abort) => {
                    smallest = Err(abort);
                    ControlFlow::Break(())
                }
            }
        });
        smallest
    }
}

impl Attempt {
    fn add_to(&self, evidence: &mut Evidence) {
        if matches!(self.verdict, Verdict::Ac | Verdict::Wa) {
            evidence.record(&self.input.grid, self.expected, &self.run.stdout);
        }
    }
}

impl Tally {
    fn next_case(&mut self, suite: &[Case]) -> Option<usize> {
        let case = suite.get(self.started);
        let go_on = match self.stop_at {
            Some(stop_at) => {
                Instant::now() < stop_at && case.is_some_and(|case| case.cells() <= diagnosis::SMALL_CASE)
            }
            None => {
                case.is_some() || self.random_since.get_or_insert_with(Instant::now).elapsed() < RANDOM_TIME
            }
        };
        self.started += usize::from(go_on);
        go_on.then(|| self.started - 1)
    }

    fn record(&mut self, index: usize, attempt: Attempt, origin: Origin) {
        attempt.add_to(&mut self.evidence);
        if attempt.verdict == Verdict::Ac {
            if self.slowest.as_ref().is_none_or(|(slowest, _)| attempt.run.elapsed > *slowest) {
                self.slowest = Some((attempt.run.elapsed, origin));
            }
            return;
        }
        let wrong_number = attempt.verdict == Verdict::Wa && number_in(&attempt.run.stdout).is_ok();
        let is_first = self.first.as_ref().is_none_or(|&(first, ..)| index < first);
        if self.stop_at.is_none() || attempt.verdict == Verdict::Tle {
            self.stop_at = Some(Instant::now() + if wrong_number { EVIDENCE_TIME } else { Duration::ZERO });
        }
        if is_first {
            self.first = Some((index, attempt, origin));
        }
    }
}
