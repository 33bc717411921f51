//! Writes the `flat` format, for DMOJ and QDUOJ. It has only the test data, with no folders.
//!
//! ```text
//! 1.in, 1.out, 2.in, …    the suite; QDUOJ needs numbers without leading zeros
//! init.yml                the list of cases, which DMOJ reads
//! config.yaml             the time and memory limits
//! ```
//!
//! Neither judge takes its limits from `config.yaml`, so they must be set in the judge itself.
//! Hydro does not take this archive: it has its own format.

use super::archive::Archive;
use crate::error::Result;

pub(super) fn write(archive: &mut Archive, seed: u64) -> Result<()> {
    let puzzle = archive.puzzle;
    let mut case_list = String::from("test_cases:\n");
    for (number, case) in (1..).zip(puzzle.suite().iter()) {
        archive.add_case(&number.to_string(), "out", &puzzle.build(case, seed))?;
        case_list += &format!("- {{in: {number}.in, out: {number}.out, points: 1}}\n");
    }
    archive.add_file("init.yml", &case_list)?;

    let seconds = puzzle.time_limit.as_secs();
    let memory_mb = puzzle.memory_limit_mb;
    let limits = format!("time: {seconds}s\nmemory: {memory_mb}m\n");
    archive.add_file("config.yaml", &limits)
}
