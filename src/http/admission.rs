//! The memory budget and the solver slots.
//!
//! Small and large requests have a lane each, so that large ones cannot starve small ones. Bodies
//! have a pool apart from working memory, and a request takes body, working memory and slot in that
//! order, so requests never wait on each other in a circle.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::Config;
use crate::error::{Code, Error, Result};
use crate::units::MIB;

/// A body, a job or a response this small is not counted: the cap on connections bounds them.
pub const UNMETERED: usize = 64 << 10;
/// The most memory that a job in the small lane may have.
pub const SMALL_JOB: usize = 4 * MIB;

pub struct Admission {
    pub uploads: Pool,
    pub small: Lane,
    pub large: Lane,
}

pub struct Lane {
    pub memory: Pool,
    pub slots: Pool,
}

pub fn upload_share(budget: usize) -> usize {
    budget / 8 * 3
}

impl Admission {
    pub fn new(config: &Config) -> Self {
        let budget = config.memory_budget;
        let memory = |bytes: usize| Pool::new(bytes, 1024);
        Self {
            uploads: memory(upload_share(budget)),
            small: Lane { memory: memory(budget / 8), slots: Pool::new(config.small_slots(), 1) },
            large: Lane { memory: memory(budget / 2), slots: Pool::new(config.large_slots(), 1) },
        }
    }
}

/// A quantity that is handed out first come, first served.
pub struct Pool {
    permits: Arc<Semaphore>,
    capacity: usize,
    /// The amount that one permit stands for.
    unit: usize,
    waiting: AtomicUsize,
}

/// Part of a pool, which returns to it when dropped.
pub struct Lease {
    permit: OwnedSemaphorePermit,
    unit: usize,
}

impl Pool {
    fn new(amount: usize, unit: usize) -> Self {
        let capacity = amount.div_ceil(unit);
        Self { permits: Arc::new(Semaphore::new(capacity)), capacity, unit, waiting: AtomicUsize::new(0) }
    }

    /// A need beyond the whole pool gets the whole pool, and so runs alone.
    fn permits_for(&self, amount: usize) -> usize {
        amount.div_ceil(self.unit).min(self.capacity)
    }

    pub async fn take(&self, amount: usize, patience: Duration) -> Result<Lease> {
        let permits = self.permits_for(amount) as u32;
        if let Ok(permit) = self.permits.clone().try_acquire_many_owned(permits) {
            return Ok(Lease { permit, unit: self.unit });
        }
        let _waiting = Waiting::in_line(&self.waiting);
        match tokio::time::timeout(patience, self.permits.clone().acquire_many_owned(permits)).await {
            Ok(Ok(permit)) => Ok(Lease { permit, unit: self.unit }),
            _ => Err(busy()),
        }
    }

    /// Grows a lease to `amount` if that needs no waiting.
    pub fn try_grow(&self, lease: &mut Lease, amount: usize) -> bool {
        let missing = self.permits_for(amount).saturating_sub(lease.permit.num_permits());
        self.permits
            .clone()
            .try_acquire_many_owned(missing as u32)
            .map(|more| lease.permit.merge(more))
            .is_ok()
    }

    pub fn is_contended(&self) -> bool {
        self.waiting.load(Ordering::Relaxed) > 0
    }

    pub fn in_use(&self) -> usize {
        (self.capacity - self.permits.available_permits()) * self.unit
    }

    pub fn limit(&self) -> usize {
        self.capacity * self.unit
    }
}

impl Lease {
    pub fn shrink_to(&mut self, amount: usize) {
        let surplus = self.permit.num_permits().saturating_sub(amount.div_ceil(self.unit));
        drop(self.permit.split(surplus));
    }
}

/// Bytes that stay on the budget for as long as they exist.
#[derive(Default)]
pub struct Metered {
    pub bytes: Vec<u8>,
    pub _lease: Option<Lease>,
}

impl AsRef<[u8]> for Metered {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}

pub fn busy() -> Error {
    Error::new(Code::Busy, "the server is full; try again shortly")
}

/// Counts a waiter, even one whose future is dropped.
struct Waiting<'a>(&'a AtomicUsize);

impl<'a> Waiting<'a> {
    fn in_line(count: &'a AtomicUsize) -> Self {
        count.fetch_add(1, Ordering::Relaxed);
        Self(count)
    }
}

impl Drop for Waiting<'_> {
    fn drop(&mut self) {
        self.0.fetch_sub(1, Ordering::Relaxed);
    }
}
