//! Collecting one page of a trace while a game is played.

use serde::Serialize;
use serde_json::value::{RawValue, to_raw_value};
use utoipa::ToSchema;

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
    pub rounds: Vec<Box<RawValue>>,
}

pub struct Tracer {
    from_round: u64,
    room: usize,
    full: bool,
    score: u64,
    trace: Trace,
}

#[derive(Serialize)]
struct Round<D> {
    round: u64,
    points: u64,
    score: u64,
    #[serde(flatten)]
    detail: D,
}

impl Tracer {
    pub fn page(from_round: u64) -> Self {
        Self::with_room(from_round, PAGE_BYTES)
    }

    pub fn with_room(from_round: u64, room: usize) -> Self {
        Self { from_round, room, full: false, score: 0, trace: Trace::default() }
    }

    /// Counts a round. `detail` is called only if the round is on this page.
    pub(super) fn round<D: Serialize>(&mut self, points: u64, detail: impl FnOnce() -> D) {
        self.score += points;
        self.trace.total_rounds += 1;
        let round = self.trace.total_rounds;
        if self.full {
            self.trace.next_round.get_or_insert(round);
        } else if round >= self.from_round {
            let json = to_raw_value(&Round { round, points, score: self.score, detail: detail() })
                .expect("a round is plain data");
            self.full = json.get().len() > self.room;
            self.room = self.room.saturating_sub(json.get().len());
            self.trace.rounds.push(json);
        }
    }

    /// The score and the page.
    pub fn finish(self) -> (u64, Trace) {
        (self.score, self.trace)
    }
}

/// The memory for a page, which exists twice while it is copied into the response.
pub(super) fn page_memory(rounds: usize, round_bytes: usize) -> usize {
    2 * (rounds * round_bytes).min(PAGE_BYTES + round_bytes)
}
