//! Chooses the conditions of a report: statements about the failures that point at a step.
//!
//! There are three kinds. A report gives the first kind for which it has the evidence:
//!
//! | Kind | Example | Evidence |
//! |---|---|---|
//! | A *symptom* | "Each wrong answer is the score after too few rounds." | Many wrong numbers, and every one fits |
//! | A *fact* | "It is wrong only when two groups tie." | A proven [`Candidate`] |
//! | A *simple kind* of input | "It is wrong even when there is only one group." | Several inputs of that kind fail, and none of a simpler kind |
//!
//! Each puzzle lists its own symptoms, simple kinds and facts.

use serde::Serialize;
use utoipa::ToSchema;

use super::candidates::{Candidate, candidates};
use super::wording;
use crate::error::Result;
use crate::i18n::Lang;
use crate::judge::engine::counterexample::Counterexample;
use crate::judge::engine::run::{Failure, RunOutcome};
use crate::judge::engine::{Engine, Origin, state};
use crate::puzzles::{SimpleKind, Step, Symptom};
use crate::work::Cancel;

/// The most facts that a report names.
const MAX_FACTS: usize = 3;
/// No condition is reported on fewer failures than this.
const MIN_FAILURES: usize = 3;
/// A symptom needs this many wrong numbers for cases. A number can fit by chance on a small grid.
const MIN_SYMPTOM_CASES: usize = 5;
/// Probes resemble each other, so it takes this many of them to count as one case.
const PROBES_PER_CASE: usize = 4;

const WRONG: RunOutcome = RunOutcome::Failed(Failure::WrongNumber);

/// Something that is true of the program's failures, and the steps that it points at.
#[derive(Debug, Serialize, ToSchema)]
pub struct Condition {
    pub id: &'static str,
    /// The condition, its evidence and what to reread, in words for the learner.
    pub text: String,
    /// The parts of the program to reread.
    pub steps: Vec<Step>,
    /// The number of inputs that have the condition, and failed as the counterexample did.
    pub wrong_with: usize,
    /// The number of inputs that lack the condition, and got the right answer.
    pub right_without: usize,
}

/// A symptom that all the wrong numbers have.
pub struct FittingSymptom {
    symptom: &'static Symptom,
    wrong_numbers: usize,
}

/// A simple kind of input, with the program's results on it.
pub struct FailedKind {
    kind: &'static SimpleKind,
    wrong: usize,
    right: usize,
}

/// Whether the runs can say anything about the counterexample's kind of failure. They cannot if the
/// program fails by luck, or fails on an input that the contest would not allow.
pub fn can_have_conditions(engine: &Engine, shown: &Counterexample) -> bool {
    let state = &engine.state;
    let mut variations = state.variations();
    let is_by_luck = variations.any(|runs| runs.first.outcome != runs.later.outcome);
    let mut outside_contest = state.runs.iter().filter(|run| !run.is_within_contest);
    let fails_outside = outside_contest.any(|run| run.failure() == Some(shown.failure));
    shown.can_be_explained() && !is_by_luck && !fails_outside && !state.prints_no_answer()
}

/// The conditions of a report, the best first. Going outside an array can make any input fail, so
/// a program that is known to have such a bad access gets no simple kind.
pub fn conditions(
    engine: &Engine,
    shown: &Counterexample,
    has_bad_access: bool,
    lang: Lang,
    cancel: &Cancel,
) -> Result<Vec<Condition>> {
    let failures = engine
        .state
        .measured_runs(RunOutcome::Failed(shown.failure))
        .len();
    let right = engine.state.measured_runs(RunOutcome::Right).len();
    if !can_have_conditions(engine, shown) || failures < MIN_FAILURES {
        return Ok(Vec::new());
    }
    if let Some(FittingSymptom {
        symptom,
        wrong_numbers,
    }) = fitting_symptom(engine, shown, cancel)?
    {
        return Ok(vec![Condition {
            id: symptom.id,
            text: wording::symptom(symptom, wrong_numbers, lang),
            steps: symptom.steps.to_vec(),
            wrong_with: wrong_numbers,
            right_without: right,
        }]);
    }
    let facts = best_proven_facts(engine, shown);
    if facts.is_empty()
        && !has_bad_access
        && let Some(failed) = failed_simple_kind(engine, shown)
    {
        return Ok(vec![Condition {
            id: failed.kind.id,
            text: wording::even_when(failed.kind, failed.wrong, failed.wrong + failed.right, lang),
            steps: failed.kind.steps.to_vec(),
            wrong_with: failed.wrong,
            right_without: right.saturating_sub(failed.right),
        }]);
    }
    let of_fact = |candidate: &Candidate| Condition {
        id: candidate.fact.id,
        text: wording::only_when(candidate, shown.failure, failures, lang),
        steps: candidate.fact.steps.to_vec(),
        wrong_with: failures,
        right_without: candidate.right_without,
    };
    Ok(facts.iter().map(of_fact).collect())
}

/// The first of the puzzle's symptoms that every wrong number has, on the grids that are small
/// enough to replay.
pub fn fitting_symptom(
    engine: &Engine,
    shown: &Counterexample,
    cancel: &Cancel,
) -> Result<Option<FittingSymptom>> {
    let mut wrong_numbers = Vec::new();
    let mut cases = 0;
    let mut probes = 0;
    for run in engine.state.measured_runs(WRONG) {
        let Some(text) = &run.text else { continue };
        let Some(number) = run
            .printed
            .as_ref()
            .and_then(|number| number.parse::<u64>().ok())
        else {
            return Ok(None);
        };
        wrong_numbers.push((state::read_input(engine.puzzle, text)?.grid, number));
        // A program can print 0 for any reason, so a 0 is no evidence for a symptom.
        if number > 0 {
            cases += usize::from(run.origin.is_case());
            probes += usize::from(matches!(run.origin, Origin::Probe(_)));
        }
    }
    let has_enough = cases + probes / PROBES_PER_CASE >= MIN_SYMPTOM_CASES;
    if shown.failure != Failure::WrongNumber || !has_enough {
        return Ok(None);
    }

    'symptoms: for symptom in engine.puzzle.symptoms {
        for (grid, number) in &wrong_numbers {
            if !(symptom.wrong_scores)(grid, cancel)?.contains(number) {
                continue 'symptoms;
            }
        }
        let wrong_numbers = wrong_numbers.len();
        return Ok(Some(FittingSymptom {
            symptom,
            wrong_numbers,
        }));
    }
    Ok(None)
}

/// The simplest kind of input on which the program is ever wrong, if it is wrong on several inputs
/// of that kind.
pub fn failed_simple_kind(engine: &Engine, shown: &Counterexample) -> Option<FailedKind> {
    // A program that prints the same number for everything has not even read its input.
    let mut numbers = engine
        .state
        .runs
        .iter()
        .filter_map(|run| run.printed.as_ref());
    let first_number = numbers.next()?;
    numbers.find(|&number| number != first_number)?;

    let count = |outcome, index| {
        let runs = engine.state.runs.iter();
        runs.filter(|run| run.outcome == outcome && run.origin == Origin::Simple(index))
            .count()
    };
    let mut results = (0..)
        .zip(engine.puzzle.simple_kinds)
        .map(|(index, kind)| FailedKind {
            kind,
            wrong: count(WRONG, index),
            right: count(RunOutcome::Right, index),
        });
    let simplest = results.find(|result| result.wrong > 0)?;
    (shown.failure == Failure::WrongNumber && simplest.wrong >= MIN_FAILURES).then_some(simplest)
}

/// The proven candidates to report, the best first.
fn best_proven_facts(engine: &Engine, shown: &Counterexample) -> Vec<Candidate> {
    let mut proven = candidates(engine, shown);
    proven.retain(Candidate::is_proven);
    let Some(most_cases_without) = proven.first().map(|candidate| candidate.cases_without) else {
        return Vec::new();
    };
    // The more cases lack a fact, the rarer it is. A difference of under a quarter means little, so
    // among the facts that are nearly as rare as the rarest, the puzzle's own order decides.
    let is_nearly_as_rare =
        |candidate: &Candidate| 4 * candidate.cases_without >= 3 * most_cases_without;
    let nearly_as_rare = proven.partition_point(is_nearly_as_rare);
    proven[..nearly_as_rare].sort_by_key(|candidate| candidate.index);

    // A fact about another step would send the learner to a second place.
    let best_steps = proven[0].fact.steps;
    proven.retain(|candidate| {
        candidate
            .fact
            .steps
            .iter()
            .all(|step| best_steps.contains(step))
    });
    proven.truncate(MAX_FACTS);
    proven
}
