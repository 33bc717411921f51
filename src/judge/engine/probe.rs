//! Inputs that are built to refute a lead: without its fact, and like the failures in all else.

use super::conditions::Lead;
use super::run::{Exhibit, Outcome};
use super::search::{Goal, Search};
use super::{Batch, Engine, Origin};
use crate::error::Result;
use crate::input::Input;
use crate::judge::diagnosis::SMALL_CASE;
use crate::work::Cancel;

const MOST_BATCHES: u8 = 12;
/// Probing a large input is slow, and the suite and the shrinking have narrowed it already.
const MOST_LARGE_BATCHES: u8 = 3;
const LARGE: usize = 10_000;
/// A batch has this many for each of three aims, and as many that look for any further failure.
const SHARE: usize = 6;
const AIMS: usize = 3;
/// A lead that has withstood this many needs no more.
const ENOUGH: usize = 60;
/// A timeout on more cells than this is slowness, and not a loop without end.
pub const HANGS_UP_TO: usize = 100;

impl Engine {
    pub(super) fn can_be_probed(&self, exhibit: &Exhibit) -> bool {
        let hangs = exhibit.outcome.was_stopped() && exhibit.cells() <= HANGS_UP_TO;
        let is_ever_right = self
            .state
            .runs
            .iter()
            .any(|run| run.outcome == Outcome::Right);
        let is_by_luck = self.variations().any(|(a, b)| a.outcome != b.outcome);
        (exhibit.outcome.is_fault() || hangs) && is_ever_right && !is_by_luck
    }

    pub(super) fn plan_probes(
        &self,
        exhibit: &Exhibit,
        cancel: &Cancel,
    ) -> Result<Vec<(Origin, Input)>> {
        let most_batches = if exhibit.cells() > LARGE {
            MOST_LARGE_BATCHES
        } else {
            MOST_BATCHES
        };
        if self.state.batches >= most_batches || !self.can_be_probed(exhibit) {
            return Ok(Vec::new());
        }
        let leads = self.leads(exhibit)?;
        let is_settled = |lead: &&Lead| lead.withstood >= ENOUGH && lead.is_sound();
        if leads.first().is_none_or(|lead| is_settled(&lead)) {
            return Ok(Vec::new());
        }
        // The first lead is the one that will be reported, so it gets two shares.
        let mut aims: Vec<Option<&Lead>> = leads
            .iter()
            .take(1)
            .chain(&leads)
            .take(AIMS)
            .map(Some)
            .collect();
        // Each failure of a program that hangs costs a whole timeout, so none is looked for.
        if exhibit.outcome.is_fault() {
            // What a lead that has withstood so much still lacks is failures.
            aims.truncate(if leads[0].withstood >= ENOUGH {
                1
            } else {
                AIMS
            });
            aims.resize(AIMS + 1, None);
        }

        let (mut batch, mut search) = (Batch::new(self), Search::new(self, exhibit, cancel)?);
        let most_cells = SMALL_CASE.max(2 * exhibit.cells());
        // Some climbs miss their goal, so there are more tries than places.
        for aim in aims.iter().cycle().take(2 * SHARE * aims.len()) {
            if batch.inputs.len() == SHARE * aims.len() || !batch.has_room_for(exhibit.cells()) {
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
            let lacking = aim.map(|&Lead { index, least, .. }| {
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
                Goal {
                    lacking,
                    most_cells,
                    stays_close,
                },
            )? {
                batch.add(Origin::Probe(aim.map(|lead| lead.index as u8)), grid);
            }
        }
        Ok(batch.inputs)
    }
}
