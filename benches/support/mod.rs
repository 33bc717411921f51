//! What the benchmarks share: servers on loopback, generated inputs, a light
//! HTTP client and a little statistics.

#![allow(dead_code, unused_imports, reason = "each benchmark uses only a part")]

mod client;
mod server;

use std::time::Duration;

pub use self::client::{Call, Client, get, post};
pub use self::server::{ANY_PORT, Memory, Sample, Server, Size, binary};

/// The number of bytes in one MiB.
pub const MIB: usize = 1 << 20;

/// Returns the time that `percent` percent of the times are below. 50 gives the median.
pub fn percentile(mut times: Vec<Duration>, percent: usize) -> Duration {
    times.sort();
    times[times.len() * percent / 100]
}

/// Converts a time to milliseconds.
pub fn ms(time: Duration) -> f64 {
    time.as_secs_f64() * 1000.0
}
