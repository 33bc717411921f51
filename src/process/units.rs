//! Parsers for flags whose values are sizes or durations.
//!
//! clap calls them for flags such as `--max-body 32MiB` and `--time-limit 2`, and shows their errors.

use std::ops::RangeInclusive;
use std::time::Duration;

/// From one byte to one tebibyte.
const ALLOWED_BYTES: RangeInclusive<u64> = 1..=1 << 40;
/// From a millisecond to a day.
const ALLOWED_SECONDS: RangeInclusive<f64> = 0.001..=86_400.0;

/// Reads a size such as `1048576`, `1024KiB`, `1MiB` or `1Mi`.
pub fn bytes(text: &str) -> Result<usize, String> {
    match parse_bytes(text) {
        Some(size) if ALLOWED_BYTES.contains(&(size as u64)) => Ok(size),
        _ => Err("expected a positive size in bytes, KiB, MiB or GiB, such as 32MiB".into()),
    }
}

fn parse_bytes(text: &str) -> Option<usize> {
    let unit = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let number: usize = text.strip_suffix(unit)?.parse().ok()?;
    let unit_bytes = match unit.trim().to_lowercase().trim_end_matches('b') {
        "" => 1,
        "ki" => 1 << 10,
        "mi" => 1 << 20,
        "gi" => 1 << 30,
        _ => return None,
    };
    number.checked_mul(unit_bytes)
}

/// Reads a duration such as `2`, `0.5` or `2s`.
pub fn seconds(text: &str) -> Result<Duration, String> {
    let number = text.strip_suffix('s').unwrap_or(text);
    match number.parse() {
        Ok(seconds) if ALLOWED_SECONDS.contains(&seconds) => Ok(Duration::from_secs_f64(seconds)),
        _ => Err("expected seconds from 0.001 to 86400, such as 2 or 0.5".into()),
    }
}
