//! A game's rounds as JSON: handed to a sink one at a time, or collected into a page.

use std::ops::ControlFlow;

use serde::Serialize;
use utoipa::ToSchema;

use super::Rulebook;
use crate::error::Result;
use crate::grid::Grid;
use crate::json::Rendered;
use crate::work::Cancel;

/// A page stops after the round that takes it past this size.
pub const PAGE_BYTES: usize = 16 << 20;

#[derive(Debug, Default, Serialize, ToSchema)]
pub struct Trace {
    /// The rounds in the whole game, whatever this page holds.
    pub total_rounds: u64,
    /// The `from_round` that continues a trace of more than 16 MiB; otherwise null.
    #[schema(required)]
    pub next_round: Option<u64>,
    #[schema(value_type = Vec<Object>)]
    pub rounds: Vec<Rendered>,
}

/// What the rounds of every puzzle have.
#[derive(Clone, Copy, Default, Serialize, ToSchema)]
pub struct RoundTotals {
    /// From 1.
    pub round: u64,
    /// What this round scores.
    pub points: u64,
    /// The total so far.
    pub score: u64,
}

/// Takes each round, with a way to render it, and may say stop. A round that nobody reads costs nothing.
pub type Sink<'a> = &'a mut dyn FnMut(RoundTotals, &dyn Fn() -> Rendered) -> ControlFlow<()>;

pub struct Tracer<'a> {
    counters: RoundTotals,
    sink: Sink<'a>,
}

impl Tracer<'_> {
    /// Plays a game into a sink, and returns its score so far.
    pub fn play(rules: &dyn Rulebook, grid: &Grid, cancel: &Cancel, sink: Sink) -> Result<u64> {
        let mut tracer = Tracer {
            counters: RoundTotals::default(),
            sink,
        };
        rules.trace(grid, cancel, &mut tracer)?;
        Ok(tracer.counters.score)
    }

    pub(super) fn round<D: Serialize>(
        &mut self,
        points: u64,
        detail: impl Fn() -> D,
    ) -> ControlFlow<()> {
        #[derive(Serialize)]
        struct RoundJson<D> {
            #[serde(flatten)]
            counters: RoundTotals,
            #[serde(flatten)]
            detail: D,
        }
        let counters = RoundTotals {
            round: self.counters.round + 1,
            points,
            score: self.counters.score + points,
        };
        self.counters = counters;
        (self.sink)(counters, &|| {
            Rendered::of(&RoundJson {
                counters,
                detail: detail(),
            })
        })
    }
}

impl Trace {
    /// The score, and the rounds from `from_round` until one takes the page past `room` bytes.
    pub fn page(
        rules: &dyn Rulebook,
        grid: &Grid,
        from_round: u64,
        room: usize,
        cancel: &Cancel,
    ) -> Result<(u64, Self)> {
        let (mut page, mut bytes) = (Self::default(), 0);
        let score = Tracer::play(
            rules,
            grid,
            cancel,
            &mut |RoundTotals { round, .. }, render| {
                page.total_rounds = round;
                if bytes > room {
                    page.next_round.get_or_insert(round);
                } else if round >= from_round {
                    let json = render();
                    bytes += json.as_bytes().len();
                    page.rounds.push(json);
                }
                ControlFlow::Continue(())
            },
        )?;
        Ok((score, page))
    }
}
