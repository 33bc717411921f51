//! Writes the `oj` format, which is the `test` folder that `oj test` of online-judge-tools reads.
//!
//! Each case is `test/001-ID.in` and `test/001-ID.out`. The number keeps the cases in the suite's
//! order, so the smallest runs first.

use super::archive::Archive;
use crate::error::Result;

pub(super) fn write(archive: &mut Archive, seed: u64) -> Result<()> {
    let puzzle = archive.puzzle;
    for (number, case) in (1..).zip(puzzle.suite().iter()) {
        let stem = format!("test/{number:03}-{}", case.id);
        archive.add_case(&stem, "out", &puzzle.build(case, seed))?;
    }
    Ok(())
}
