//! The `soak` scenario: one server answers a million small requests of many kinds.
//!
//! The scenario prints the server's memory after each batch. A figure that keeps rising is a leak.

use std::time::Duration;

use crate::calls;
use crate::support::{ANY_PORT, Memory, Server};
use crate::traffic::Traffic;

const BATCHES: usize = 10;
const REQUESTS_PER_BATCH: usize = 100_000;
const CLIENTS: usize = 32;
/// A batch ends after this long, even if some of its requests are not yet sent.
const MAX_BATCH_DURATION: Duration = Duration::from_secs(120);

/// Runs the scenario.
pub async fn run() {
    let server = Server::gridjudge(ANY_PORT);
    for batch in 1..=BATCHES {
        let traffic = Traffic {
            max_requests_per_client: REQUESTS_PER_BATCH / CLIENTS,
            ..Traffic::flood(CLIENTS, calls::mixed(&server).await, MAX_BATCH_DURATION)
        };
        let tally = traffic.send_to(&server.address).await;
        let memory = server.memory_mib(Memory::Current);
        let requests = batch * REQUESTS_PER_BATCH;
        tally.report(&format!("{memory:.1} MiB after {requests} requests"));
    }
}
