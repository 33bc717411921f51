//! Inputs that are built to refute a lead: without its fact, and like the failures in all else.

use super::conditions::CandidateCondition;
use super::run::{Counterexample, RunOutcome};
use super::search::{InputSearch, SearchGoal};
use super::{DerivedInputs, Engine, Origin};
use crate::error::Result;
use crate::input::Input;
use crate::judge::diagnosis::MAX_SMALL_CASE_CELLS;
use crate::work::Cancel;

const MAX_BATCHES: u8 = 12;
/// Probing a large input is slow, and the suite and the shrinking have narrowed it already.
const MAX_LARGE_BATCHES: u8 = 3;
const LARGE: usize = 10_000;
/// A batch has this many for each of three aims, and as many that look for any further failure.
const SHARE: usize = 6;
const AIMS: usize = 3;
/// A lead that has withstood this many needs no more.
const ENOUGH: usize = 60;
/// A timeout on more cells than this is slowness, and not a loop without end.
pub const HANGS_UP_TO: usize = 100;

impl Engine {
    pub(super) fn can_be_probed(&self, counterexample: &Counterexample) -> bool {
        let hangs = counterexample.outcome.was_stopped() && counterexample.cells() <= HANGS_UP_TO;
        let is_ever_right = self
            .state
            .runs
            .iter()
            .any(|run| run.outcome == RunOutcome::Right);
        let is_by_luck = self.variations().any(|(a, b)| a.outcome != b.outcome);
        (counterexample.outcome.is_fault() || hangs) && is_ever_right && !is_by_luck
    }

    pub(super) fn plan_probes(
        &self,
        counterexample: &Counterexample,
        cancel: &Cancel,
    ) -> Result<Vec<(Origin, Input)>> {
        let max_batches = if counterexample.cells() > LARGE {
            MAX_LARGE_BATCHES
        } else {
            MAX_BATCHES
        };
        if self.state.batches >= max_batches || !self.can_be_probed(counterexample) {
            return Ok(Vec::new());
        }
        let candidates = self.candidates(counterexample)?;
        let is_settled =
            |candidate: &&CandidateCondition| candidate.withstood >= ENOUGH && candidate.is_sound();
        if candidates
            .first()
            .is_none_or(|candidate| is_settled(&candidate))
        {
            return Ok(Vec::new());
        }
        // The first lead is the one that will be reported, so it gets two shares.
        let mut aims: Vec<Option<&CandidateCondition>> = candidates
            .iter()
            .take(1)
            .chain(&candidates)
            .take(AIMS)
            .map(Some)
            .collect();
        // Each failure of a program that hangs costs a whole timeout, so none is looked for.
        if counterexample.outcome.is_fault() {
            // What a lead that has withstood so much still lacks is failures.
            aims.truncate(if candidates[0].withstood >= ENOUGH {
                1
            } else {
                AIMS
            });
            aims.resize(AIMS + 1, None);
        }

        let (mut batch, mut search) = (
            DerivedInputs::new(self),
            InputSearch::new(self, counterexample, cancel)?,
        );
        let max_cells = MAX_SMALL_CASE_CELLS.max(2 * counterexample.cells());
        // Some climbs miss their goal, so there are more tries than places.
        for aim in aims.iter().cycle().take(2 * SHARE * aims.len()) {
            if batch.inputs.len() == SHARE * aims.len()
                || !batch.has_room_for(counterexample.cells())
            {
                break;
            }
            // A failure with one change often fails too, for reasons that no fact captures.
            let (is_fresh, stays_close) =
                *search
                    .random
                    .pick(&[(true, false), (false, false), (false, true)]);
            let start = if is_fresh {
                search.fresh()
            } else {
                let failure = search.any_failure();
                search.changed(&failure)
            };
            // Half aim just below the threshold, and half lower, which narrows it faster.
            let lacking = aim.map(|&CandidateCondition { index, least, .. }| {
                let lowest = if search.random.chance(50) {
                    least
                } else {
                    least.div_ceil(2)
                };
                (
                    index,
                    search.random.between(lowest as usize, least as usize) as u32,
                )
            });
            if let Some(grid) = search.climb(
                start,
                SearchGoal {
                    lacking,
                    max_cells,
                    stays_close,
                },
            )? {
                batch.add(
                    Origin::Probe(aim.map(|candidate| candidate.index as u8)),
                    grid,
                );
            }
        }
        Ok(batch.inputs)
    }
}
