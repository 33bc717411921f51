//! What a test has found.

use serde::Serialize;
use utoipa::ToSchema;

use super::conditions::Condition;
use super::run::{Counterexample, JudgedRun, RunOutcome};
use super::{Engine, Note, Origin, Reveal, state};
use crate::error::Result;
use crate::grid::Size;
use crate::i18n::Lang;
use crate::judge::diagnosis::{Diagnosis, Evidence, MAX_SMALL_CASE_CELLS, caught_by};
use crate::judge::verdict::{Reason, Verdict};
use crate::work::Cancel;

#[derive(Debug, Serialize, ToSchema)]
#[schema(as = TestReport)]
pub struct Report {
    /// That of the counterexample. Without one it is `AC`, or `SKIP` if nothing was run.
    pub verdict: Verdict,
    /// The cases before the first failure.
    pub passed: usize,
    /// The cases sent, the suite, and the random cases that were reached.
    pub total: usize,
    /// The simplest input found for the failure that matters most.
    #[schema(required)]
    pub counterexample: Option<ReportedCounterexample>,
    /// The known mistakes that reproduce every number printed for a grid of up to 900 cells.
    pub diagnosis: Vec<Diagnosis>,
    /// Why the counterexample's output is wrong, for a `WA`.
    #[schema(required)]
    pub reason: Option<Reason>,
    /// The id of the case or pattern on which the failure was first seen. It is no diagnosis.
    #[schema(required)]
    pub case: Option<&'static str>,
    /// The best first.
    pub conditions: Vec<Condition>,
    pub notes: Vec<Note>,
    /// Inputs that got `SKIP`, and without a failure also the cases that `finish` left out.
    pub skipped: usize,
    /// With `all`: how many of the suite's cases passed.
    #[schema(required)]
    pub suite_passed: Option<usize>,
    #[schema(required)]
    pub suite_total: Option<usize>,
}

#[derive(Debug, Serialize, ToSchema)]
#[schema(as = Failure)]
pub struct ReportedCounterexample {
    pub input: String,
    pub expected: u64,
    /// The last 4,096 characters.
    pub output: String,
    #[serde(skip)]
    pub size: Size,
    #[serde(skip)]
    pub found_on: Origin,
}

/// The notes that say nothing about a failing input or about the fault in the program's logic.
const NOTES_WITHOUT_HINTS: [&str; 4] = [
    "debug-output",
    "number-format",
    "outside-contest-limits",
    "untested",
];

impl Report {
    /// Removes what the client has asked not to give away.
    fn limited_to(mut self, reveal: Reveal) -> Self {
        if reveal != Reveal::All {
            // A case's id, such as `least-black-falls`, can name the mistake.
            self.case = None;
            self.diagnosis.clear();
            self.conditions.clear();
            self.notes
                .retain(|note| NOTES_WITHOUT_HINTS.contains(&note.code));
        }
        if reveal == Reveal::Verdict {
            self.counterexample = None;
        }
        self
    }
}

impl Engine {
    pub fn report(&self, lang: Lang, cancel: &Cancel) -> Result<Report> {
        let (runs, counterexample) = (&self.state.runs, self.state.counterexample.as_ref());
        let (own, suite) = (usize::from(self.state.own_cases), self.puzzle.suite.len());
        let cases = || runs.iter().filter(|run| run.origin.is_case());
        let before_failure = || cases().take_while(|run| !run.has_failed());
        let reached = cases().take(before_failure().count() + 1);
        let random = reached
            .filter(|run| matches!(run.origin, Origin::Random(_)))
            .count();

        let mut skipped = runs
            .iter()
            .filter(|run| run.outcome == RunOutcome::Skipped)
            .count();
        if counterexample.is_none() {
            let planned_random = if self.state.was_cut_short {
                self.random_cases
            } else {
                random
            };
            skipped += (own + suite + planned_random).saturating_sub(cases().count());
        }
        let verdict = match counterexample {
            Some(counterexample) => counterexample.outcome.verdict(),
            None if runs.iter().any(JudgedRun::has_passed) => Verdict::Ac,
            None => Verdict::Skip,
        };
        let suite_passed = cases()
            .filter(|run| matches!(run.origin, Origin::Suite(_)) && run.has_passed())
            .count();
        let report = Report {
            verdict,
            passed: before_failure().filter(|run| run.has_passed()).count(),
            total: own + suite + random,
            counterexample: counterexample
                .map(|counterexample| self.failure(counterexample, cancel))
                .transpose()?,
            diagnosis: self.diagnosis(lang, cancel)?,
            reason: counterexample.and_then(|counterexample| counterexample.reason),
            case: counterexample.and_then(|counterexample| {
                Some(
                    counterexample
                        .found_on
                        .recipe(self.puzzle, self.state.seed)?
                        .name,
                )
            }),
            conditions: counterexample.map_or(Ok(Vec::new()), |counterexample| {
                self.conditions(counterexample, lang)
            })?,
            notes: self.notes(skipped, lang),
            skipped,
            suite_passed: self.state.all.then_some(suite_passed),
            suite_total: self.state.all.then_some(suite),
        };
        Ok(report.limited_to(self.state.reveal))
    }

    fn failure(
        &self,
        Counterexample {
            size,
            text,
            output,
            found_on,
            ..
        }: &Counterexample,
        cancel: &Cancel,
    ) -> Result<ReportedCounterexample> {
        let expected = self
            .puzzle
            .score(&state::read_input(self.puzzle, text)?.grid, cancel)?;
        Ok(ReportedCounterexample {
            input: text.clone(),
            expected,
            output: output.clone(),
            size: *size,
            found_on: *found_on,
        })
    }

    fn diagnosis(&self, lang: Lang, cancel: &Cancel) -> Result<Vec<Diagnosis>> {
        let mut evidence = Evidence::default();
        for run in self.first_runs() {
            if let (Some(text), Some(printed)) = (&run.text, &run.printed) {
                let grid = state::read_input(self.puzzle, text)?.grid;
                evidence.record(&grid, self.puzzle.score(&grid, cancel)?, printed);
            }
        }
        let mut diagnosis = evidence.diagnose(self.puzzle, lang, cancel)?;

        // A few outputs fit many mistakes. It takes the small cases to tell them from each other, and
        // from those that are on no list.
        let small = self
            .puzzle
            .suite
            .iter()
            .take_while(|case| case.cells() <= MAX_SMALL_CASE_CELLS);
        let (mut cases, mut answered) = (0, 0);
        for (index, case) in (0..).zip(small) {
            cases += 1;
            match self
                .state
                .runs
                .iter()
                .find(|run| run.origin == Origin::Suite(index))
            {
                None => diagnosis.clear(),
                Some(run) if run.outcome == RunOutcome::Skipped => {
                    let caught = caught_by(
                        self.puzzle,
                        &self.puzzle.build(case, self.state.seed).grid,
                        cancel,
                    )?;
                    diagnosis.retain(|found| !caught.contains(&found.mistake));
                }
                Some(run) => answered += usize::from(run.printed.is_some()),
            }
        }
        if 3 * answered < 2 * cases || self.variations().next().is_some() {
            diagnosis.clear();
        }
        Ok(diagnosis)
    }
}
