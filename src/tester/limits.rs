//! When a run is stopped. A busy machine makes a run longer, but it adds no CPU time.

use std::time::Duration;

use super::ProcessEnding;
use super::usage::Usage;
use crate::judge::engine::memory_cap_mib;
use crate::puzzles::Puzzle;
use crate::work::MIB;

const SECOND: Duration = Duration::from_secs(1);
/// A program that gets no CPU time for this long is waiting, however busy the machine is.
const STILL: Duration = Duration::from_millis(500);
/// With less memory left, the machine is about to swap or to kill something.
const NEARLY_FULL: u64 = 256 << 20;

#[derive(Clone, Copy)]
pub struct RunLimits {
    pub cpu: Duration,
    /// The bytes at which a run is stopped.
    pub max_memory: u64,
    /// The bytes at which a run is stopped if the machine is nearly full.
    pub tight_memory: u64,
}

/// A run so far.
pub struct RunProgress {
    pub usage: Usage,
    pub wall: Duration,
    /// Since its CPU time last grew.
    pub still_for: Duration,
    pub has_printed: bool,
    pub free_memory: u64,
}

impl RunLimits {
    /// The limits of a run of a learner's program, with the engine's policy on memory.
    pub fn of_puzzle(puzzle: &Puzzle, cpu: Duration) -> Self {
        Self {
            cpu,
            max_memory: memory_cap_mib(puzzle) * MIB as u64,
            tight_memory: puzzle.memory_limit_mb * MIB as u64,
        }
    }

    pub fn stop(self, run: &RunProgress) -> Option<ProcessEnding> {
        let Usage { cpu, memory } = run.usage;
        if memory > self.max_memory || (memory > self.tight_memory && run.free_memory < NEARLY_FULL)
        {
            return Some(ProcessEnding::OutOfMemory);
        }
        let patience = if run.has_printed {
            self.cpu
        } else {
            3 * self.cpu + SECOND
        };
        if run.still_for >= STILL && run.wall > patience {
            return Some(ProcessEnding::Stalled);
        }
        (cpu > self.cpu || run.wall > 20 * self.cpu + 5 * SECOND).then_some(ProcessEnding::TimedOut)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_run_is_stopped_for_what_it_uses_and_not_for_the_machine_s_load() {
        let limits = RunLimits {
            cpu: 5 * SECOND,
            max_memory: 1024 << 20,
            tight_memory: 80 << 20,
        };
        // Seconds of CPU, of the wall and of stillness; whether it printed; MiB used and free.
        let runs = [
            ("starved of CPU", (4, 60, 0), false, (10, 9000), None),
            (
                "slow",
                (6, 6, 0),
                false,
                (10, 9000),
                Some(ProcessEnding::TimedOut),
            ),
            ("asleep for a while", (0, 10, 10), false, (10, 9000), None),
            (
                "asleep for good",
                (0, 17, 17),
                false,
                (10, 9000),
                Some(ProcessEnding::Stalled),
            ),
            (
                "waiting after its answer",
                (0, 6, 6),
                true,
                (10, 9000),
                Some(ProcessEnding::Stalled),
            ),
            (
                "waking now and then",
                (1, 106, 0),
                false,
                (10, 9000),
                Some(ProcessEnding::TimedOut),
            ),
            (
                "over the contest's memory",
                (1, 1, 0),
                false,
                (900, 9000),
                None,
            ),
            (
                "a runaway",
                (1, 1, 0),
                false,
                (1100, 9000),
                Some(ProcessEnding::OutOfMemory),
            ),
            (
                "filling a small machine",
                (1, 1, 0),
                false,
                (400, 100),
                Some(ProcessEnding::OutOfMemory),
            ),
            (
                "modest on a full machine",
                (1, 1, 0),
                false,
                (10, 100),
                None,
            ),
        ];
        for (name, (cpu, wall, still), has_printed, (used, free), ending) in runs {
            let run = RunProgress {
                usage: Usage {
                    cpu: cpu * SECOND,
                    memory: used << 20,
                },
                wall: wall * SECOND,
                still_for: still * SECOND,
                has_printed,
                free_memory: free << 20,
            };
            assert_eq!(limits.stop(&run), ending, "{name}");
        }
    }
}
