//! The memory and the solver slot that one request holds.
//!
//! A job changes its [`Lease`] at each step, and the lease gives everything back when it is
//! dropped. So nothing leaks when a client disconnects or a solver panics.

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::oneshot;

use super::ledger::Ticket;
use super::{Admission, Claim, server_busy};
use crate::error::Result;

/// One request's share of the server's resources.
pub struct Lease {
    admission: Arc<Admission>,
    held: Claim,
}

impl Lease {
    /// A lease that holds nothing yet.
    pub fn new(admission: &Arc<Admission>) -> Self {
        Self {
            admission: admission.clone(),
            held: Claim::default(),
        }
    }

    pub fn held(&self) -> Claim {
        self.held
    }

    /// Exchanges what the lease holds for `wanted`, if there is room now. Returns whether the lease
    /// holds `wanted` afterwards. Asking for less always succeeds.
    pub fn try_hold(&mut self, wanted: Claim) -> bool {
        if self.held == wanted || self.admission.ledger().try_exchange(self.held, wanted) {
            self.held = wanted;
        }
        self.held == wanted
    }

    /// Gives back the slot, and all working memory but `bytes`. The body's memory stays held.
    pub fn shrink_to_memory(&mut self, bytes: usize) {
        self.try_hold(self.held.reduced_to_memory(bytes));
    }

    /// Exchanges what the lease holds for `wanted`, and waits up to `max_wait` for room. `nanos` is
    /// the CPU time of the work, which decides the request's place in the queue.
    pub async fn hold(&mut self, wanted: Claim, nanos: u64, max_wait: Duration) -> Result<()> {
        let (granted, on_granted) = oneshot::channel();
        let ticket = {
            let mut ledger = self.admission.ledger();
            if ledger.try_exchange(self.held, wanted) {
                self.held = wanted;
                return Ok(());
            }
            ledger.join_queue(self.held, wanted, nanos, granted)
        };
        let place = PlaceInQueue {
            lease: self,
            ticket,
            wanted,
        };
        // The exchange can be made just as the time runs out, so only the ledger knows the result.
        let _ = tokio::time::timeout(max_wait, on_granted).await;
        drop(place);
        if self.held == wanted {
            Ok(())
        } else {
            Err(server_busy())
        }
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        self.try_hold(Claim::default());
    }
}

/// Ends a wait when it is dropped: it leaves the queue, or else records that the exchange was made.
/// This also runs when the client disconnects and the waiting future is dropped.
struct PlaceInQueue<'a> {
    lease: &'a mut Lease,
    ticket: Ticket,
    wanted: Claim,
}

impl Drop for PlaceInQueue<'_> {
    fn drop(&mut self) {
        let was_still_waiting = self.lease.admission.ledger().leave_queue(self.ticket);
        if !was_still_waiting {
            self.lease.held = self.wanted;
        }
    }
}
