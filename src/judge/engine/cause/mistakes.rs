//! Finds the known mistakes that fit a test's runs.
//!
//! `judge::diagnosis` does the replaying. This module adds the caution that a test needs: a few
//! outputs fit many mistakes, and it takes the suite's small cases to tell those from each other
//! and from a mistake that is on no list.

use crate::error::Result;
use crate::i18n::Lang;
use crate::judge::diagnosis::{Diagnosis, Evidence};
use crate::judge::engine::run::JudgedRun;
use crate::judge::engine::{Engine, Origin, is_small, state};
use crate::work::Cancel;

/// The ids of the known mistakes that fit.
pub fn fitting_mistakes(engine: &Engine, cancel: &Cancel) -> Result<Vec<&'static str>> {
    let diagnosis = diagnosis(engine, Lang::default(), cancel)?;
    Ok(diagnosis.iter().map(|found| found.mistake).collect())
}

/// Describes each known mistake that would have printed all the program's numbers.
pub fn diagnosis(engine: &Engine, lang: Lang, cancel: &Cancel) -> Result<Vec<Diagnosis>> {
    let Engine { puzzle, state } = engine;
    let Some(small_cases) = runs_of_all_small_cases(engine) else {
        return Ok(Vec::new());
    };
    let answered = small_cases.iter().filter(|run| run.printed.is_some());
    let has_answered_two_thirds = 3 * answered.count() >= 2 * small_cases.len();
    let varies = state.variations().next().is_some();
    if engine.fault().is_none() || !has_answered_two_thirds || varies || state.prints_no_answer() {
        return Ok(Vec::new());
    }

    let mut evidence = Evidence::default();
    for run in state.first_runs() {
        if let (Some(text), Some(printed)) = (&run.text, &run.printed) {
            let grid = state::read_input(puzzle, text)?.grid;
            evidence.record(&grid, puzzle.score(&grid, cancel)?, printed);
        }
    }
    let mut diagnosis = evidence.diagnose(puzzle, lang, cancel)?;

    // A skipped case might have ruled out a mistake that it catches.
    for (index, mistake) in puzzle.mistakes.iter().enumerate() {
        let mut skipped = small_cases.iter().filter(|run| run.outcome.is_skipped());
        if skipped.any(|run| run.exposes_mistake(index)) {
            diagnosis.retain(|found| found.mistake != mistake.id);
        }
    }
    Ok(diagnosis)
}

/// The run of each small case of the suite, or nothing if one of them has not run.
fn runs_of_all_small_cases(engine: &Engine) -> Option<Vec<&JudgedRun>> {
    let cases = (0..).zip(engine.puzzle.suite().iter());
    let small_cases = cases.filter(|(_, case)| is_small(case.size()));
    let run_of = |index| {
        let mut runs = engine.state.runs.iter();
        runs.find(|run| run.origin == Origin::Suite(index))
    };
    small_cases.map(|(index, _)| run_of(index)).collect()
}
