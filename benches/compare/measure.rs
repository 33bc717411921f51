//! The two measurements that the sections share, latency and rate, and the helpers that prepare
//! their requests and print their tables.

use std::sync::Arc;
use std::time::{Duration, Instant};

use tokio::task::JoinSet;

use crate::support::{Call, Client, Sample, Server, Size, ms, percentile};

/// The number of connections that send at the same time when a rate is measured.
pub const CONNECTIONS: usize = 32;
/// Each connection starts this many calls further into the list than the one before, so that the
/// connections do not all send the same grid.
const CALLS_BETWEEN_CONNECTIONS: usize = 17;
/// The fewest requests from which a median is taken.
const MIN_REQUESTS: usize = 41;

/// Sends one call, checks that its reply is right, and returns how long it took.
pub async fn time_call(client: &mut Client, call: &Call) -> Duration {
    let reply = client.send(&call.request).await.unwrap();
    assert_eq!(reply.status, 200);
    assert!(call.is_answered_by(&reply), "the answer is wrong");
    reply.elapsed
}

/// Sends the calls one at a time, and returns the median time in milliseconds. A short list of
/// calls is repeated.
pub async fn median_ms(server: &Server, calls: &[Call]) -> f64 {
    let mut client = Client::new(&server.address);
    let mut times = Vec::new();
    for call in calls.iter().cycle().take(calls.len().max(MIN_REQUESTS)) {
        times.push(time_call(&mut client, call).await);
    }
    ms(percentile(times, 50))
}

/// Sends the calls over and over on [`CONNECTIONS`] connections for `duration`, and returns the
/// number of requests served in a second.
pub async fn requests_per_second(server: &Server, calls: &Arc<[Call]>, duration: Duration) -> f64 {
    let started = Instant::now();
    let mut connections = JoinSet::new();
    for connection in 0..CONNECTIONS {
        let calls = Arc::clone(calls);
        let mut client = Client::new(&server.address);
        let first_call = connection * CALLS_BETWEEN_CONNECTIONS;
        connections.spawn(async move {
            let mut sent = 0;
            while started.elapsed() < duration {
                time_call(&mut client, &calls[(first_call + sent) % calls.len()]).await;
                sent += 1;
            }
            sent
        });
    }
    let total_sent: usize = connections.join_all().await.iter().sum();
    total_sent as f64 / started.elapsed().as_secs_f64()
}

/// Generates `count` different random inputs of one size.
pub async fn random_samples(
    server: &Server,
    puzzle: &str,
    size: Size,
    count: usize,
) -> Vec<Sample> {
    let mut samples = Vec::new();
    for seed in 0..count {
        samples.push(server.generate(puzzle, "random", seed, size).await);
    }
    samples
}

/// Returns one call for each sample, which asks for its score.
pub fn score_calls(puzzle: &str, samples: &[Sample]) -> Arc<[Call]> {
    let path = format!("/{puzzle}");
    samples
        .iter()
        .map(|sample| sample.call(&path, &sample.json()))
        .collect()
}

/// Prints the head of a Markdown table with these columns.
pub fn print_table_head(columns: &[&str]) {
    println!("| {} |", columns.join(" | "));
    println!("|{}", "---|".repeat(columns.len()));
}

/// Prints one row of a Markdown table.
pub fn print_row(cells: &[String]) {
    println!("| {} |", cells.join(" | "));
}
