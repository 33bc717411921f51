//! Writes the report of a test: its fields, its notes, and its text for a person.
//!
//! | Module | Job |
//! |---|---|
//! | `notes`, `note_wording` | The remarks besides the verdict and its cause |
//! | `crash`, `sanitizer` | The cause and the line of a crash, from what a runtime printed |
//! | `text`, `wording` | The whole report, laid out on about one screen |
//!
//! A report is made from the state alone, so a client can ask for it again in another language.

mod crash;
mod note_wording;
mod notes;
mod sanitizer;
mod text;
mod wording;

use serde::Serialize;
use utoipa::ToSchema;

pub use self::crash::{crash_line, exception_in};
pub use self::notes::Note;
pub use self::sanitizer::SanitizerFault;
pub use self::text::ReportText;
use super::cause::{self, Condition};
use super::counterexample::Counterexample;
use super::run::{JudgedRun, RunUsage};
use super::{Engine, Origin, RANDOM_CASES, Reveal, limits, state};
use crate::drawing::Layout;
use crate::error::Result;
use crate::grid::Size;
use crate::i18n::Lang;
use crate::judge::diagnosis::Diagnosis;
use crate::judge::verdict::{Reason, Verdict};
use crate::puzzles::Case;
use crate::work::Cancel;

/// What a test has found.
#[derive(Debug, Serialize, ToSchema)]
#[schema(as = TestReport)]
pub struct Report {
    /// It is `AC` only if every case has passed. It is `SKIP` if no failure was found, but some case
    /// did not run.
    pub verdict: Verdict,
    /// The number of cases that passed before the first failure.
    pub passed: usize,
    /// The number of cases in the whole test: your own, the suite's, and 200 random ones.
    pub total: usize,
    /// The simplest input that was found for the most serious kind of failure.
    #[schema(required)]
    pub counterexample: Option<ReportedCounterexample>,
    /// The known mistakes that reproduce every number printed for a grid of up to 900 cells.
    pub diagnosis: Vec<Diagnosis>,
    /// For a `WA`, why the counterexample's output is wrong.
    #[schema(required)]
    pub reason: Option<Reason>,
    /// The id of the case or pattern on which the failure was first seen. It is not a diagnosis.
    #[schema(required)]
    pub case: Option<&'static str>,
    /// What the failures have in common, the best first. It is empty if there is a `diagnosis`.
    pub conditions: Vec<Condition>,
    pub notes: Vec<Note>,
    /// The number of inputs that were skipped. Without a failure, it also counts the cases that
    /// `finish` left out.
    pub skipped: usize,
    /// With `all`: how many of the suite's cases passed.
    #[schema(required)]
    pub suite_passed: Option<usize>,
    /// With `all`: how many cases the suite has.
    #[schema(required)]
    pub suite_total: Option<usize>,
    /// The `stderr` of the run on the counterexample. With `CE`, the compiler's messages.
    #[schema(required)]
    pub stderr: Option<String>,
    /// The longest `seconds` that was sent.
    #[schema(required)]
    pub slowest_seconds: Option<f64>,
    /// The most memory that a run held.
    #[schema(required)]
    pub peak_memory_mib: Option<f64>,
    /// The time limit of a run, on a judge's machine.
    pub time_limit_seconds: f64,
    pub memory_limit_mib: u64,
    /// With `all`: the result of each of the suite's cases.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub cases: Option<Vec<CaseResult>>,
    /// The whole report as plain text for the learner. It quotes the program's output, so escape
    /// it before you put it into HTML.
    pub text: String,
    /// The number of random cases past the usual ones that the program passed.
    #[serde(skip)]
    extra_passed: usize,
    /// The longest run, in seconds on a judge's machine.
    #[serde(skip)]
    slowest_on_a_judge: Option<f64>,
    /// How the program failed on the counterexample. That differs from `verdict` if the runs had help.
    #[serde(skip)]
    failure: Option<Verdict>,
    /// Whether the verdict is that of the unchanged program, and the runs had help.
    #[serde(skip)]
    had_help: bool,
}

/// How a program did on one case of the suite.
#[derive(Debug, Serialize, ToSchema)]
#[schema(as = SuiteCaseResult)]
pub struct CaseResult {
    /// The case's id. It is null unless `reveal` is `all`, because an id can give a mistake away.
    #[schema(required)]
    pub case: Option<&'static str>,
    /// It is `SKIP` if the case did not get its whole time, because the program had hung on others.
    pub verdict: Verdict,
    #[serde(flatten)]
    pub usage: RunUsage,
}

/// An input on which the program failed.
#[derive(Debug, Serialize, ToSchema)]
#[schema(as = Failure)]
pub struct ReportedCounterexample {
    pub input: String,
    pub expected: u64,
    /// The last 4,096 characters that the program printed.
    pub output: String,
    #[serde(skip)]
    pub size: Size,
    /// The case on which this kind of failure was first seen.
    #[serde(skip)]
    pub found_on: Origin,
    /// Whether the program went over a limit.
    #[serde(skip)]
    pub was_stopped: bool,
    #[serde(skip)]
    exit_code: Option<u32>,
    #[serde(skip)]
    signal: Option<u8>,
}

/// What only a driver on the learner's own machine can add to a report.
#[derive(Default)]
pub struct LocalKnowledge<'a> {
    /// The program's source, from which a note quotes its line.
    pub source: Option<&'a str>,
    /// The file of each of the client's own cases.
    pub own_case_names: &'a [String],
    /// What the compiler's checks found in a second build of the program.
    pub sanitizer_fault: Option<SanitizerFault>,
}

/// The counts of a report. They are the same for a right program and a wrong one, but for `passed`.
struct Counts {
    passed: usize,
    total: usize,
    extra_passed: usize,
    skipped: usize,
}

impl Report {
    pub fn has_note(&self, code: &str) -> bool {
        self.notes.iter().any(|note| note.code == code)
    }
}

impl Engine {
    /// Reports what is known. If the test is not over, later runs can still change the report.
    pub fn report(&self, local: &LocalKnowledge, lang: Lang, cancel: &Cancel) -> Result<Report> {
        let Self { puzzle, state } = self;
        let settings = &state.settings;
        let shown = state
            .counterexample
            .as_ref()
            .filter(|_| state.compiler_output.is_none());
        let counts = Counts::of(self);
        let notes = notes::notes(self, local, counts.skipped, lang, cancel)?;

        let mut diagnosis = Vec::new();
        let mut conditions = Vec::new();
        let mut case = None;
        if let (Some(shown), Reveal::All) = (shown, settings.reveal) {
            diagnosis = cause::diagnosis(self, lang, cancel)?;
            if diagnosis.is_empty() {
                let has_bad_access = notes.iter().any(|note| note.code == "bad-access");
                conditions = cause::conditions(self, shown, has_bad_access, lang, cancel)?;
            }
            // A case's id, such as `least-black-falls`, can give the mistake away.
            case = shown.found_on.recipe(puzzle, settings.seed);
        }
        let revealed = shown.filter(|_| settings.reveal != Reveal::Verdict);
        let stderr = revealed.and_then(|shown| shown.stderr.clone());
        let is_passed_suite_case =
            |run: &&JudgedRun| matches!(run.origin, Origin::Suite(_)) && run.has_passed();
        let suite_passed = state.runs.iter().filter(is_passed_suite_case).count();

        let mut report = Report {
            verdict: self.verdict_so_far().unwrap_or(if counts.skipped == 0 {
                Verdict::Ac
            } else {
                Verdict::Skip
            }),
            passed: counts.passed,
            total: counts.total,
            counterexample: revealed
                .map(|shown| self.describe(shown, cancel))
                .transpose()?,
            diagnosis,
            reason: shown.and_then(|shown| shown.reason),
            case: case.map(|recipe| recipe.name),
            conditions,
            notes,
            skipped: counts.skipped,
            suite_passed: settings.all.then_some(suite_passed),
            suite_total: settings.all.then_some(puzzle.suite().len()),
            stderr: state.compiler_output.clone().or(stderr),
            slowest_seconds: state.usage.longest_sent_seconds,
            text: String::new(),
            extra_passed: counts.extra_passed,
            peak_memory_mib: state.usage.largest.map(|peak| peak.value),
            time_limit_seconds: limits::full_seconds(self),
            memory_limit_mib: limits::memory_mib(self),
            cases: settings.all.then(|| self.case_results()),
            slowest_on_a_judge: state.usage.slowest.map(|peak| peak.value),
            failure: shown.map(|shown| shown.failure.verdict()),
            had_help: state.compiler_output.is_none() && state.verdict_without_help().is_some(),
        };
        report.text = ReportText::new(&report, lang, Layout::PLAIN).whole();
        Ok(report)
    }

    fn case_results(&self) -> Vec<CaseResult> {
        let reveals_ids = self.state.settings.reveal == Reveal::All;
        let result = |(index, case): (u16, &'static Case)| {
            let run = self
                .state
                .runs
                .iter()
                .find(|run| run.origin == Origin::Suite(index));
            let run = run.filter(|run| !run.outcome.is_skipped() && !run.was_stopped_early());
            let verdict = run.map(|run| {
                run.failure()
                    .map_or(Verdict::Ac, |failure| failure.verdict())
            });
            CaseResult {
                case: reveals_ids.then_some(&case.id),
                verdict: self
                    .state
                    .verdict_without_help()
                    .or(verdict)
                    .unwrap_or(Verdict::Skip),
                usage: run.and_then(|run| run.usage).unwrap_or_default(),
            }
        };
        (0..).zip(self.puzzle.suite().iter()).map(result).collect()
    }

    fn describe(&self, shown: &Counterexample, cancel: &Cancel) -> Result<ReportedCounterexample> {
        let input = state::read_input(self.puzzle, &shown.text)?;
        Ok(ReportedCounterexample {
            input: shown.text.clone(),
            expected: self.puzzle.score(&input.grid, cancel)?,
            output: shown.output.clone(),
            size: shown.size,
            found_on: shown.found_on,
            was_stopped: shown.failure.was_stopped(),
            exit_code: shown.exit_code,
            signal: shown.signal,
        })
    }
}

impl Counts {
    fn of(engine: &Engine) -> Self {
        let state = &engine.state;
        let planned = usize::from(state.own_cases) + engine.puzzle.suite().len() + RANDOM_CASES;
        let cases = || state.runs.iter().filter(|run| run.origin.is_case());
        let is_extra = |run: &&JudgedRun| matches!(run.origin, Origin::Random(number) if usize::from(number) >= RANDOM_CASES);

        let before_failure = cases().take_while(|run| run.failure().is_none());
        let (extra, passed): (Vec<_>, Vec<_>) = before_failure
            .filter(|run| run.has_passed())
            .partition(is_extra);
        // An extra case counts only if it is the first failure, so that `passed` is below `total`.
        let first_failure = cases().find(|run| run.failure().is_some());
        let total = planned + first_failure.iter().filter(|run| is_extra(run)).count();

        // An extra case is not needed for `AC`.
        let needed = state.runs.iter().filter(|run| !is_extra(run));
        let mut skipped = needed.filter(|run| run.outcome.is_skipped()).count();
        if state.counterexample.is_none() && state.compiler_output.is_none() {
            skipped += planned.saturating_sub(cases().count());
        }
        Self {
            passed: passed.len(),
            total,
            extra_passed: extra.len(),
            skipped,
        }
    }
}
