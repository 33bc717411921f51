//! The memory budget and the solver slots.
//!
//! A request has one [`Lease`], and at each step exchanges what it holds for what it needs next,
//! all or nothing:
//!
//! ```text
//! receive    its body
//! plan       its body, memory to parse, a slot
//! (wait)     the parsed request, and no slot
//! work       the parsed request, memory to solve, a slot in the lane for its time
//! send       its response
//! ```
//!
//! Semaphores would serve their queue in order, so that one request which does not fit holds up all
//! that would. Here whoever fits goes, the cheaper first.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use tokio::sync::oneshot;

use super::Config;
use crate::error::{Code, Error, Result};
use crate::i18n::message;
use crate::work::{Cost, MIB};

/// A body, a job or a response this small is not counted: the cap on connections bounds them.
pub const UNMETERED: usize = 64 << 10;
/// The most memory that a job takes from the small pool.
const SMALL_JOB: usize = 4 * MIB;
/// The longest jobs of the small and the medium lane.
const SMALL_NANOS: u64 = 5_000_000;
const MEDIUM_NANOS: u64 = 100_000_000;
/// How far back in the line each doubling of its time puts a job. So a costly one is overtaken for a
/// while, but not for ever.
const HANDICAP: Duration = Duration::from_millis(50);

#[derive(Clone, Copy)]
pub enum Resource {
    UploadBytes,
    SmallBytes,
    LargeBytes,
    SmallSlots,
    MediumSlots,
    LargeSlots,
}

/// An amount of each resource.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Claim([usize; 6]);

impl Claim {
    pub fn upload(bytes: usize) -> Self {
        Self::default().with(Resource::UploadBytes, bytes)
    }

    pub fn of(self, resource: Resource) -> usize {
        self.0[resource as usize]
    }

    fn with(mut self, resource: Resource, amount: usize) -> Self {
        self.0[resource as usize] = amount;
        self
    }

    /// Without a slot, and with no more than this much besides the body. It always fits.
    pub fn keeping(self, bytes: usize) -> Self {
        let kept = |pool| {
            if bytes > UNMETERED {
                self.of(pool).min(bytes)
            } else {
                0
            }
        };
        Self::upload(self.of(Resource::UploadBytes))
            .with(Resource::SmallBytes, kept(Resource::SmallBytes))
            .with(Resource::LargeBytes, kept(Resource::LargeBytes))
    }

    fn exchanged(self, held: Self, wanted: Self) -> Self {
        Self(std::array::from_fn(|index| {
            self.0[index] - held.0[index] + wanted.0[index]
        }))
    }
}

pub fn upload_share(budget: usize) -> usize {
    budget / 8 * 3
}

pub struct Admission {
    /// Bodies and large jobs share the limit of `LargeBytes`.
    pub limits: Claim,
    ledger: Mutex<Ledger>,
}

#[derive(Default)]
struct Ledger {
    used: Claim,
    /// Sorted by place.
    line: Vec<Waiter>,
    tickets: u64,
}

struct Waiter {
    ticket: u64,
    place: Instant,
    held: Claim,
    wanted: Claim,
    granted: oneshot::Sender<()>,
}

impl Admission {
    pub fn new(config: &Config) -> Arc<Self> {
        let (budget, slots) = (config.memory_budget, config.large_slots());
        let limits = [
            upload_share(budget),
            budget / 8,
            budget / 8 * 7,
            config.small_slots(),
            slots,
            slots,
        ];
        Arc::new(Self {
            limits: Claim(limits),
            ledger: Mutex::default(),
        })
    }

    pub fn lease(self: &Arc<Self>) -> Lease {
        Lease {
            admission: self.clone(),
            held: Claim::default(),
        }
    }

    /// What a job needs while `upload` bytes of body are held. One that can never fit is refused.
    pub fn claim(&self, upload: usize, Cost { memory, nanos }: Cost) -> Result<Claim> {
        let lane = match nanos {
            ..=SMALL_NANOS => Resource::SmallSlots,
            _ if nanos <= MEDIUM_NANOS => Resource::MediumSlots,
            _ => Resource::LargeSlots,
        };
        let is_small = memory <= SMALL_JOB.min(self.limits.of(Resource::SmallBytes));
        let pool = if is_small {
            Resource::SmallBytes
        } else {
            Resource::LargeBytes
        };
        let claim = Claim::upload(upload)
            .with(lane, 1)
            .with(pool, if memory > UNMETERED { memory } else { 0 });
        if self.allows(claim) {
            return Ok(claim);
        }
        let [need, most] = [upload + memory, self.limits.of(Resource::LargeBytes)]
            .map(|bytes| bytes as f64 / MIB as f64);
        Err(Error::new(
            Code::OverMemoryBudget,
            message!(
                "this request may need {need:.1} MiB of memory, and the server's limit for one is {most:.1} MiB; send less at once, in UTF-8",
                "이 요청은 메모리가 {need:.1} MiB까지 필요할 수 있는데 서버의 한도는 {most:.1} MiB입니다. UTF-8로, 조금씩 나누어 보내세요"
            ),
        ))
    }

    pub fn in_use(&self) -> Claim {
        self.ledger().used
    }

    /// Whether a request is waiting for memory that bodies hold.
    pub fn is_short_of_memory(&self) -> bool {
        let ledger = self.ledger();
        let memory_alone = |waiter: &Waiter| {
            ledger
                .used
                .exchanged(waiter.held, waiter.wanted)
                .keeping(usize::MAX)
        };
        ledger
            .line
            .iter()
            .any(|waiter| !self.allows(memory_alone(waiter).with(Resource::SmallBytes, 0)))
    }

    fn allows(&self, total: Claim) -> bool {
        let shared = total.of(Resource::UploadBytes) + total.of(Resource::LargeBytes);
        total
            .with(Resource::LargeBytes, shared)
            .0
            .iter()
            .zip(self.limits.0)
            .all(|(&amount, limit)| amount <= limit)
    }

    /// Makes the exchange if it fits, and passes on whatever that frees.
    fn exchange(&self, ledger: &mut Ledger, held: Claim, wanted: Claim) -> bool {
        let total = ledger.used.exchanged(held, wanted);
        if !self.allows(total) {
            return false;
        }
        ledger.used = total;
        let fits =
            |used: Claim, waiter: &Waiter| self.allows(used.exchanged(waiter.held, waiter.wanted));
        while let Some(index) = ledger
            .line
            .iter()
            .position(|waiter| fits(ledger.used, waiter))
        {
            let waiter = ledger.line.remove(index);
            ledger.used = ledger.used.exchanged(waiter.held, waiter.wanted);
            let _ = waiter.granted.send(());
        }
        true
    }

    fn ledger(&self) -> MutexGuard<'_, Ledger> {
        self.ledger.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// What one request holds. It returns to the ledger when dropped.
pub struct Lease {
    admission: Arc<Admission>,
    held: Claim,
}

impl Lease {
    pub fn held(&self) -> Claim {
        self.held
    }

    /// Holds `wanted` instead, if that needs no waiting. Asking for less always works.
    pub fn try_hold(&mut self, wanted: Claim) -> bool {
        let admission = &self.admission;
        if self.held == wanted || admission.exchange(&mut admission.ledger(), self.held, wanted) {
            self.held = wanted;
        }
        self.held == wanted
    }

    /// Waits in line to hold `wanted` instead, for a job of so many nanoseconds.
    pub async fn hold(&mut self, wanted: Claim, nanos: u64, patience: Duration) -> Result<()> {
        let (granted, turn) = oneshot::channel();
        let ticket = {
            let mut ledger = self.admission.ledger();
            if self.admission.exchange(&mut ledger, self.held, wanted) {
                self.held = wanted;
                return Ok(());
            }
            ledger.tickets += 1;
            let (ticket, place) = (
                ledger.tickets,
                Instant::now() + HANDICAP * (nanos / 1000 + 1).ilog2(),
            );
            let index = ledger.line.partition_point(|waiter| waiter.place <= place);
            ledger.line.insert(
                index,
                Waiter {
                    ticket,
                    place,
                    held: self.held,
                    wanted,
                    granted,
                },
            );
            ticket
        };
        let in_line = InLine {
            lease: self,
            ticket,
            wanted,
        };
        let _ = tokio::time::timeout(patience, turn).await;
        drop(in_line);
        if self.held == wanted {
            Ok(())
        } else {
            Err(busy())
        }
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        self.try_hold(Claim::default());
    }
}

/// Leaves the line when dropped, also with a future that is dropped.
struct InLine<'a> {
    lease: &'a mut Lease,
    ticket: u64,
    wanted: Claim,
}

impl Drop for InLine<'_> {
    fn drop(&mut self) {
        let mut ledger = self.lease.admission.ledger();
        match ledger
            .line
            .iter()
            .position(|waiter| waiter.ticket == self.ticket)
        {
            Some(index) => drop(ledger.line.remove(index)),
            None => self.lease.held = self.wanted,
        }
    }
}

pub fn busy() -> Error {
    Error::new(
        Code::Busy,
        message!(
            "the server is full; try again shortly",
            "서버가 바쁩니다. 잠시 뒤에 다시 시도하세요"
        ),
    )
}
