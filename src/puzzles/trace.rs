//! Traces: the rounds of a game, written as JSON.
//!
//! A puzzle's rules hand each round to a [`Tracer`], which adds the running totals and passes the
//! round on to a [`Sink`]. The library and the diagnosis have sinks of their own. [`Trace::page`]
//! collects the rounds for a solve request, and divides a long trace into pages.

use std::ops::ControlFlow;

use serde::Serialize;
use utoipa::ToSchema;

use super::Rulebook;
use crate::error::Result;
use crate::grid::Grid;
use crate::json::Rendered;
use crate::work::Cancel;

/// The size of a page of a trace, 16 MiB. A page ends with the round that takes it past this size.
pub const PAGE_BYTES: usize = 16 << 20;

/// One page of the rounds of a game.
#[derive(Debug, Default, Serialize, ToSchema)]
pub struct Trace {
    /// The number of rounds in the whole game, including those on other pages.
    pub total_rounds: u64,
    /// The `from_round` that gives the next page of a trace of more than 16 MiB. It is null on the
    /// last page.
    #[schema(required)]
    pub next_round: Option<u64>,
    /// The rounds on this page, in order.
    #[schema(value_type = Vec<Object>)]
    pub rounds: Vec<Rendered>,
}

/// The fields that a round has in every puzzle.
#[derive(Clone, Copy, Default, Serialize, ToSchema)]
pub struct RoundTotals {
    /// The number of the round, from 1.
    pub round: u64,
    /// What this round scores.
    pub points: u64,
    /// The total of this round and all earlier ones.
    pub score: u64,
}

/// Receives the totals of each round, and a function that writes the round as JSON. A sink that
/// skips a round does not call the function, and so saves that work. It returns `Break` to stop the
/// game.
pub type Sink<'a> = &'a mut dyn FnMut(RoundTotals, &dyn Fn() -> Rendered) -> ControlFlow<()>;

/// Numbers the rounds of one game, adds up their points, and passes them to a [`Sink`].
pub struct Tracer<'a> {
    totals: RoundTotals,
    sink: Sink<'a>,
}

impl Tracer<'_> {
    /// Plays a game into a sink, and returns the score of the rounds that were played.
    pub fn play(rules: &dyn Rulebook, grid: &Grid, cancel: &Cancel, sink: Sink) -> Result<u64> {
        let mut tracer = Tracer {
            totals: RoundTotals::default(),
            sink,
        };
        rules.trace(grid, cancel, &mut tracer)?;
        Ok(tracer.totals.score)
    }

    /// Records one round. `detail` makes the puzzle's own fields, and is called only if the sink
    /// wants the JSON.
    pub(super) fn round<D: Serialize>(
        &mut self,
        points: u64,
        detail: impl Fn() -> D,
    ) -> ControlFlow<()> {
        /// The shared fields and the puzzle's own fields, as one JSON object.
        #[derive(Serialize)]
        struct RoundJson<D> {
            #[serde(flatten)]
            totals: RoundTotals,
            #[serde(flatten)]
            detail: D,
        }
        let totals = RoundTotals {
            round: self.totals.round + 1,
            points,
            score: self.totals.score + points,
        };
        self.totals = totals;
        let render = || {
            Rendered::of(&RoundJson {
                totals,
                detail: detail(),
            })
        };
        (self.sink)(totals, &render)
    }
}

impl Trace {
    /// Plays a whole game, and returns its score and one page of its rounds. The page starts at
    /// `from_round`, and ends with the round that takes it past `max_bytes`.
    pub fn page(
        rules: &dyn Rulebook,
        grid: &Grid,
        from_round: u64,
        max_bytes: usize,
        cancel: &Cancel,
    ) -> Result<(u64, Self)> {
        let mut page = Self::default();
        let mut bytes = 0;
        let mut collect = |totals: RoundTotals, render: &dyn Fn() -> Rendered| {
            page.total_rounds = totals.round;
            if bytes > max_bytes {
                page.next_round.get_or_insert(totals.round);
            } else if totals.round >= from_round {
                let json = render();
                bytes += json.as_bytes().len();
                page.rounds.push(json);
            }
            // The game goes on after the page is full, to find the score and the number of rounds.
            ControlFlow::Continue(())
        };
        let score = Tracer::play(rules, grid, cancel, &mut collect)?;
        Ok((score, page))
    }
}
