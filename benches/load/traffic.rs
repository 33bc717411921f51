//! Sends requests from many clients at once, and counts how the server answered them.

use std::sync::Arc;
use std::time::{Duration, Instant};

use tokio::task::JoinSet;

use crate::support::{Call, Client, ms, percentile};

/// What a group of clients does. Each client sends the calls in turn, one at a time, until the time
/// is over or it has sent its share.
pub struct Traffic {
    pub clients: usize,
    pub calls: Vec<Call>,
    pub duration: Duration,
    pub max_requests_per_client: usize,
    /// How long a client waits after each reply.
    pub pause: Duration,
}

impl Traffic {
    /// Returns traffic from clients that send as fast as they can for the whole `duration`.
    pub fn flood(clients: usize, calls: Vec<Call>, duration: Duration) -> Self {
        Self {
            clients,
            calls,
            duration,
            max_requests_per_client: usize::MAX,
            pause: Duration::ZERO,
        }
    }

    /// Returns traffic from one client that asks about twenty times a second. It shows what an
    /// ordinary user sees while other clients keep the server busy.
    pub fn one_user(call: Call, duration: Duration) -> Self {
        Self {
            pause: Duration::from_millis(50),
            ..Self::flood(1, vec![call], duration)
        }
    }

    /// Sends the traffic to a host and port, and returns when every client has finished.
    pub async fn send_to(self, address: &str) -> Tally {
        let traffic = Arc::new(self);
        let deadline = Instant::now() + traffic.duration;
        let mut clients = JoinSet::new();
        for index in 0..traffic.clients {
            let traffic = Arc::clone(&traffic);
            let client = Client::new(address);
            clients.spawn(async move { traffic.run_client(client, index, deadline).await });
        }
        Tally::sum(clients.join_all().await)
    }

    /// Sends one client's requests, beginning with the call at `first_call`.
    async fn run_client(&self, mut client: Client, first_call: usize, deadline: Instant) -> Tally {
        let mut tally = Tally::default();
        let calls = self.calls.iter().cycle().skip(first_call);
        for call in calls.take(self.max_requests_per_client) {
            if Instant::now() >= deadline {
                break;
            }
            match client.send(&call.request).await {
                Ok(reply) if call.is_answered_by(&reply) => tally.right.push(reply.elapsed),
                Ok(reply) if reply.status == 503 => tally.busy += 1,
                _ => tally.failed += 1,
            }
            if !self.pause.is_zero() {
                tokio::time::sleep(self.pause).await;
            }
        }
        tally
    }
}

/// How the server answered a number of requests.
#[derive(Default)]
pub struct Tally {
    /// The time of each request that got the right answer.
    right: Vec<Duration>,
    /// The number of requests that were refused with 503, which a busy server is allowed to do.
    pub busy: usize,
    /// The number of requests that got a wrong answer or none.
    failed: usize,
}

impl Tally {
    /// Adds several tallies together.
    pub fn sum(tallies: Vec<Self>) -> Self {
        let mut sum = Self::default();
        for tally in tallies {
            sum.right.extend(tally.right);
            sum.busy += tally.busy;
            sum.failed += tally.failed;
        }
        sum
    }

    /// Prints the tally as one line. Panics if no request was served, or if any request failed.
    pub fn report(self, name: &str) {
        let Self {
            right,
            busy,
            failed,
        } = self;
        let served = right.len();
        assert!(served > 0, "{name}: nothing was served");
        let median = ms(percentile(right.clone(), 50));
        let p95 = ms(percentile(right, 95));
        println!(
            "{name}: {served} right, {busy} refused with 503, {failed} failed; \
             median {median:.1} ms, 95% within {p95:.1} ms"
        );
        assert_eq!(failed, 0);
    }
}
