//! "It is wrong only when…": the facts that every failure has.
//!
//! Most of them are there by chance, since rare failures come with long games that have everything.
//! So a fact is only a *lead* until probes that lack it have failed to fail.

use std::cmp::Reverse;

use serde::Serialize;
use utoipa::ToSchema;

use super::run::{Counterexample, JudgedRun, RunOutcome};
use super::{Engine, Origin};
use crate::error::Result;
use crate::i18n::{Lang, Text};
use crate::puzzles::{Fact, Step};
use crate::work::Cancel;

const MAX_REPORTED: usize = 3;
const MIN_FAILURES: usize = 3;
/// Right runs of probes that were built to refute it.
const MIN_WITHSTOOD: usize = 12;
/// One in this many is the chance that every failing probe has a fact which does not matter.
const MIN_ODDS: u64 = 100;

/// What the failing inputs have in common.
#[derive(Debug, Serialize, ToSchema)]
pub struct Condition {
    pub id: &'static str,
    /// The condition, its counts and what to reread, for the learner.
    pub text: String,
    /// The parts of the program to reread.
    pub steps: Vec<Step>,
    /// The failures of the reported kind, all of which have the condition.
    pub wrong_with: usize,
    /// The inputs without it that were answered rightly. None failed in the reported way.
    pub right_without: usize,
}

pub struct CandidateCondition {
    pub index: usize,
    pub fact: Fact,
    /// The lowest value among the failures.
    pub least: u32,
    pub right_without: usize,
    /// Of those, the suite's own, which no search has steered.
    pub cases_without: usize,
    pub withstood: usize,
    /// Against its being in every failing probe by chance.
    pub odds: u64,
}

impl CandidateCondition {
    pub fn is_sound(&self) -> bool {
        let is_about_size = self.fact.steps == [Step::Capacity] && self.least >= 100;
        is_about_size || (self.withstood >= MIN_WITHSTOOD && self.odds >= MIN_ODDS)
    }
}

impl Engine {
    /// The puzzle's facts, for their names.
    pub(super) fn facts(&self) -> Result<Vec<Fact>> {
        self.puzzle.facts(
            &self.puzzle.built_in(self.puzzle.example).grid,
            &Cancel::default(),
        )
    }

    /// Those that can speak for or against a fact.
    pub(super) fn runs_with(&self, outcome: RunOutcome) -> Vec<&JudgedRun> {
        self.first_runs()
            .filter(|run| run.outcome == outcome && run.within_contest)
            .collect()
    }

    /// The most telling first.
    pub(super) fn candidates(
        &self,
        counterexample: &Counterexample,
    ) -> Result<Vec<CandidateCondition>> {
        let [failed, right] =
            [counterexample.outcome, RunOutcome::Right].map(|outcome| self.runs_with(outcome));
        // Shrunk inputs are near copies of each other. No probe is built to hang, so there all runs count.
        let is_probe = |run: &&&JudgedRun| {
            matches!(run.origin, Origin::Probe(_)) || counterexample.outcome.was_stopped()
        };
        let [failed_probes, right_probes] =
            [&failed, &right].map(|runs| runs.iter().filter(is_probe).count());
        let candidate = |(index, fact): (usize, Fact)| {
            let least = failed
                .iter()
                .map(|run| run.traits[index])
                .min()
                .filter(|&least| least >= fact.min_threshold)?;
            let without = || right.iter().filter(|run| run.traits[index] < least);
            let probes = failed_probes + right_probes;
            let with = probes - without().filter(is_probe).count();
            // The odds of drawing that many from the probes, and finding the fact in each.
            let odds = (0..failed_probes).fold(1000, |odds: u64, drawn| {
                (odds * (probes - drawn) as u64 / (with - drawn) as u64).min(1 << 40)
            });
            Some(CandidateCondition {
                index,
                fact,
                least,
                right_without: without().count(),
                cases_without: without()
                    .filter(|run| matches!(run.origin, Origin::Suite(_)))
                    .count(),
                withstood: without()
                    .filter(|run| run.origin == Origin::Probe(Some(index as u8)))
                    .count(),
                odds: odds / 1000,
            })
        };
        let mut candidates: Vec<CandidateCondition> = self
            .facts()?
            .into_iter()
            .enumerate()
            .filter_map(candidate)
            .collect();
        candidates.sort_by_key(|candidate| Reverse(candidate.cases_without));
        Ok(candidates)
    }

    pub(super) fn conditions(
        &self,
        counterexample: &Counterexample,
        lang: Lang,
    ) -> Result<Vec<Condition>> {
        let wrong_with = self.runs_with(counterexample.outcome).len();
        let is_unjudged =
            |run: &JudgedRun| run.outcome == counterexample.outcome && !run.within_contest;
        if !self.can_be_probed(counterexample)
            || wrong_with < MIN_FAILURES
            || self.state.runs.iter().any(is_unjudged)
        {
            return Ok(Vec::new());
        }
        let mut sound: Vec<CandidateCondition> = self
            .candidates(counterexample)?
            .into_iter()
            .filter(CandidateCondition::is_sound)
            .collect();
        // Between leads that are about as narrow, the puzzle's own order decides.
        let narrowest = sound.first().map_or(0, |candidate| candidate.cases_without);
        sound.sort_by_key(|candidate| {
            if 4 * candidate.cases_without >= 3 * narrowest {
                candidate.index
            } else {
                usize::MAX
            }
        });
        // The others would send the learner to a second place.
        let first_steps = sound
            .first()
            .map_or(&[][..], |candidate| candidate.fact.steps);
        sound.retain(|candidate| {
            candidate
                .fact
                .steps
                .iter()
                .all(|step| first_steps.contains(step))
        });
        let condition = |candidate: &CandidateCondition| Condition {
            id: candidate.fact.id,
            text: sentence(candidate, counterexample.outcome, wrong_with, lang),
            steps: candidate.fact.steps.to_vec(),
            wrong_with,
            right_without: candidate.right_without,
        };
        Ok(sound.iter().take(MAX_REPORTED).map(condition).collect())
    }
}

fn sentence(
    CandidateCondition {
        fact,
        least,
        right_without,
        ..
    }: &CandidateCondition,
    outcome: RunOutcome,
    failures: usize,
    lang: Lang,
) -> String {
    let when = fact.when.get(lang).replace("{}", &least.to_string());
    let steps: Vec<&str> = fact
        .steps
        .iter()
        .map(|step| step.name().get(lang))
        .collect();
    let fails = match outcome {
        RunOutcome::Crashed => Text("crashes", "실행 중 오류가 납니다"),
        RunOutcome::NoNumber => Text("prints no answer", "답을 출력하지 않습니다"),
        RunOutcome::Wrong => Text("is wrong", "틀립니다"),
        _ => Text("has to be stopped", "끝나지 않습니다"),
    };
    let fails = fails.get(lang);
    lang.pick(
        format!(
            "It {fails} only when {when}. Each of its {failures} failures is like that, and it is right on {right_without} inputs that are not. Reread {}.",
            steps.join(", and ")
        ),
        format!(
            "{when} 때만 {fails}. 실패한 입력 {failures}개가 모두 그렇고, 그렇지 않은 입력 {right_without}개에서는 맞았습니다. {}을 다시 살펴보세요.",
            steps.join(", 그리고 ")
        ),
    )
}
