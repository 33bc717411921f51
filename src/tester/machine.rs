//! Asks this machine about the two things that could be blamed on a program by mistake: how slow it
//! is, and whether it has run out of memory.

use std::hint::black_box;
use std::time::{Duration, Instant};

/// The fixed work is to check the UTF-8 of this many Korean letters. The standard library does that,
/// so it takes equally long in an unoptimised build of gridjudge.
const LETTERS: usize = 400_000;
/// How long the fixed work takes on a judge's machine.
const TIME_ON_A_JUDGE: Duration = Duration::from_micros(800);
const TRIES: usize = 5;

/// How many times as long a run's CPU time is here as on a judge's machine. It is at least 1, so a
/// fast machine gets no shorter limits. Each try is so short that one of them has a core to itself.
pub fn slowness() -> f64 {
    let text = "가".repeat(LETTERS);
    let time_once = || {
        let started = Instant::now();
        black_box(str::from_utf8(black_box(text.as_bytes())).is_ok());
        started.elapsed()
    };
    let best = (0..TRIES).map(|_| time_once()).min().unwrap_or_default();
    best.div_duration_f64(TIME_ON_A_JUDGE).max(1.0)
}

/// How many processes Linux has killed for want of memory, since the machine started.
pub fn out_of_memory_kills() -> Option<u64> {
    let counters = std::fs::read_to_string("/proc/vmstat").ok()?;
    let count = counters
        .lines()
        .find_map(|line| line.strip_prefix("oom_kill "))?;
    count.parse().ok()
}
