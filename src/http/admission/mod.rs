//! Admission control, which keeps the server within its memory budget and its solver slots.
//!
//! Each request has one [`Lease`]. At each step, `job` exchanges what the lease holds for what the
//! request needs next. An exchange is made whole or not at all, and may have to wait in a queue.
//!
//! ```text
//! step      the lease holds
//! receive   the body
//! parse     the body, memory to parse it, and a slot
//! (wait)    the parsed request
//! work      the parsed request, memory to solve it, and a slot
//! send      the response
//! ```
//!
//! Slots are in three lanes, by the CPU time of the work, and small jobs have a pool of memory of
//! their own. So a cheap request never waits behind a costly one.

mod claim;
mod lease;
mod ledger;

use std::sync::{Mutex, MutexGuard, PoisonError};

pub use self::claim::{Claim, Resource};
pub use self::lease::Lease;
use self::ledger::Ledger;
use super::Config;
use crate::error::{Code, Error, Result};
use crate::i18n::message;
use crate::work::{Cost, KIB, MIB};

/// A body, a job or a response of up to this size is not counted against the budget. The cap on
/// connections already bounds the memory that those can take.
pub const UNCOUNTED_BYTES: usize = 64 * KIB;
/// The most memory that a job may need and still use the small pool.
const MAX_SMALL_JOB_BYTES: usize = 4 * MIB;
/// The most CPU time of a job in the small lane: 5 ms.
const MAX_SMALL_LANE_NANOS: u64 = 5_000_000;
/// The most CPU time of a job in the medium lane: 100 ms.
const MAX_MEDIUM_LANE_NANOS: u64 = 100_000_000;

/// The server's limits, and the record of what requests hold.
pub struct Admission {
    pub limits: Claim,
    ledger: Mutex<Ledger>,
}

impl Admission {
    pub fn new(config: &Config) -> Self {
        let limits = Claim::default()
            .with(Resource::UploadBytes, config.upload_pool_bytes())
            .with(Resource::SmallBytes, config.small_pool_bytes())
            .with(Resource::LargeBytes, config.large_pool_bytes())
            .with(Resource::SmallSlots, config.small_lane_slots())
            .with(Resource::MediumSlots, config.large_lane_slots())
            .with(Resource::LargeSlots, config.large_lane_slots());
        Self {
            limits,
            ledger: Mutex::new(Ledger::new(limits)),
        }
    }

    /// The claim that work of this cost needs, while the request also holds `body_bytes` of body.
    /// It is an error if the claim would not fit even on an idle server.
    pub fn claim_for(&self, cost: Cost, body_bytes: usize) -> Result<Claim> {
        let lane = if cost.nanos <= MAX_SMALL_LANE_NANOS {
            Resource::SmallSlots
        } else if cost.nanos <= MAX_MEDIUM_LANE_NANOS {
            Resource::MediumSlots
        } else {
            Resource::LargeSlots
        };
        let mut claim = Claim::upload(body_bytes).with(lane, 1);
        if cost.memory > UNCOUNTED_BYTES {
            claim = claim.with(self.pool_for(cost.memory), cost.memory);
        }
        if !claim.fits_within(self.limits) {
            let limit = self.limits.of(Resource::LargeBytes);
            return Err(over_memory_budget(body_bytes + cost.memory, limit));
        }
        Ok(claim)
    }

    /// What all requests hold together.
    pub fn in_use(&self) -> Claim {
        self.ledger().used()
    }

    /// Whether some request is waiting for the memory that bodies and large jobs share.
    pub fn is_short_of_shared_memory(&self) -> bool {
        self.ledger().is_short_of_shared_memory()
    }

    fn pool_for(&self, bytes: usize) -> Resource {
        if bytes <= MAX_SMALL_JOB_BYTES.min(self.limits.of(Resource::SmallBytes)) {
            Resource::SmallBytes
        } else {
            Resource::LargeBytes
        }
    }

    fn ledger(&self) -> MutexGuard<'_, Ledger> {
        self.ledger.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The error for a request that found no room in time.
pub fn server_busy() -> Error {
    let detail = message!(
        "the server is full; try again shortly",
        "서버가 바쁩니다. 잠시 뒤에 다시 시도하세요"
    );
    Error::new(Code::Busy, detail)
}

fn over_memory_budget(needed_bytes: usize, limit_bytes: usize) -> Error {
    let needed = needed_bytes as f64 / MIB as f64;
    let limit = limit_bytes as f64 / MIB as f64;
    let detail = message!(
        "this request may need {needed:.1} MiB of memory, and the server's limit for one request \
         is {limit:.1} MiB; send less at once, in UTF-8",
        "이 요청은 메모리가 {needed:.1} MiB까지 필요할 수 있는데 서버의 한도는 {limit:.1} \
         MiB입니다. UTF-8로, 조금씩 나누어 보내세요"
    );
    Error::new(Code::OverMemoryBudget, detail)
}
