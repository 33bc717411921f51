//! Sizes and durations as flags spell them.

use std::time::Duration;

/// Reads `1048576`, `1024KiB`, `1MiB` or `1Mi`.
pub fn bytes(text: &str) -> Result<usize, String> {
    let (digits, unit) = text.split_at(
        text.find(|c: char| !c.is_ascii_digit())
            .unwrap_or(text.len()),
    );
    let power = ["", "ki", "mi", "gi"]
        .iter()
        .position(|&known| unit.trim().to_lowercase().trim_end_matches('b') == known);
    let size = digits
        .parse::<usize>()
        .ok()
        .zip(power)
        .and_then(|(number, power)| number.checked_mul(1 << (10 * power)));
    size.filter(|&size| size > 0 && size as u64 <= 1 << 40)
        .ok_or_else(|| "expected a positive size in bytes, KiB, MiB or GiB, such as 32MiB".into())
}

/// Reads `2`, `0.5` or `2s`, up to a day.
pub fn seconds(text: &str) -> Result<Duration, String> {
    let number = text
        .strip_suffix('s')
        .unwrap_or(text)
        .parse::<f64>()
        .ok()
        .filter(|number| (0.001..=86_400.0).contains(number));
    number
        .map(Duration::from_secs_f64)
        .ok_or_else(|| "expected seconds from 0.001 to 86400, such as 2 or 0.5".into())
}
