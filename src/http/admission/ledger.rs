//! The record of what is in use, and the queue of requests that wait for more.
//!
//! A semaphore serves its queue strictly in order, so one large request that does not fit would
//! hold up all the small ones behind it. This queue skips a request that does not fit. When memory
//! or a slot becomes free, it goes to the first waiting request that fits. Cheap requests are placed
//! ahead of costly ones that arrived a little earlier.

use std::time::{Duration, Instant};

use tokio::sync::oneshot;

use super::claim::{Claim, Resource};

/// A request is queued as if it had arrived this much later for each doubling of its CPU time. So
/// cheaper requests overtake a costly one for a while, but not for ever.
const DELAY_PER_DOUBLING: Duration = Duration::from_millis(50);

/// Identifies one request in the queue.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Ticket(u64);

/// The resources that are in use, and the requests that wait. It lives behind a mutex.
pub struct Ledger {
    /// The most of each resource that all requests may hold together.
    limits: Claim,
    /// What all requests hold now.
    used: Claim,
    /// The waiting requests, sorted by [`Waiter::priority`].
    queue: Vec<Waiter>,
    tickets_issued: u64,
}

/// A request that waits to exchange the claim that it holds for the one that it wants.
struct Waiter {
    ticket: Ticket,
    /// The time of arrival, plus a delay for a costly request. The earliest goes first.
    priority: Instant,
    held: Claim,
    wanted: Claim,
    /// Wakes the request once the exchange is made.
    granted: oneshot::Sender<()>,
}

impl Ledger {
    pub fn new(limits: Claim) -> Self {
        Self {
            limits,
            used: Claim::default(),
            queue: Vec::new(),
            tickets_issued: 0,
        }
    }

    /// What all requests hold together.
    pub fn used(&self) -> Claim {
        self.used
    }

    /// Exchanges `held` for `wanted` if that fits, and returns whether it did. Whatever the
    /// exchange frees goes to the waiting requests.
    pub fn try_exchange(&mut self, held: Claim, wanted: Claim) -> bool {
        if !self.has_room_for(held, wanted) {
            return false;
        }
        self.used = self.used.after_exchange(held, wanted);
        while let Some(waiter) = self.take_first_waiter_that_fits() {
            self.used = self.used.after_exchange(waiter.held, waiter.wanted);
            // A request that has stopped listening learns of the exchange from `leave_queue`.
            let _ = waiter.granted.send(());
        }
        true
    }

    /// Queues an exchange for work of `nanos` CPU nanoseconds. `granted` is told when it is made.
    pub fn join_queue(
        &mut self,
        held: Claim,
        wanted: Claim,
        nanos: u64,
        granted: oneshot::Sender<()>,
    ) -> Ticket {
        self.tickets_issued += 1;
        let ticket = Ticket(self.tickets_issued);
        let micros = nanos / 1000;
        let priority = Instant::now() + DELAY_PER_DOUBLING * (micros + 1).ilog2();
        let index = self
            .queue
            .partition_point(|waiter| waiter.priority <= priority);
        let waiter = Waiter {
            ticket,
            priority,
            held,
            wanted,
            granted,
        };
        self.queue.insert(index, waiter);
        ticket
    }

    /// Takes a request out of the queue. Returns false if it had left already, which means that its
    /// exchange was made.
    pub fn leave_queue(&mut self, ticket: Ticket) -> bool {
        let index = self.queue.iter().position(|waiter| waiter.ticket == ticket);
        index.map(|index| self.queue.remove(index)).is_some()
    }

    /// Whether some request is waiting for the memory that bodies and large jobs share.
    pub fn is_short_of_shared_memory(&self) -> bool {
        self.queue.iter().any(|waiter| {
            let total = self.used.after_exchange(waiter.held, waiter.wanted);
            // Keep only the two pools that share a limit, which `fits_within` adds together.
            let shared_memory = Claim::upload(total.of(Resource::UploadBytes))
                .with(Resource::LargeBytes, total.of(Resource::LargeBytes));
            !shared_memory.fits_within(self.limits)
        })
    }

    fn has_room_for(&self, held: Claim, wanted: Claim) -> bool {
        let total = self.used.after_exchange(held, wanted);
        total.fits_within(self.limits)
    }

    fn take_first_waiter_that_fits(&mut self) -> Option<Waiter> {
        let fits = |waiter: &Waiter| self.has_room_for(waiter.held, waiter.wanted);
        let index = self.queue.iter().position(fits)?;
        Some(self.queue.remove(index))
    }
}
