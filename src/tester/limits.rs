//! Decides when a running process has gone over its limits.
//!
//! The time limit counts CPU time, because a busy machine makes a run longer but adds no CPU time to
//! it. The wall clock is used only against a program that waits for ever, and is generous.

use std::time::{Duration, Instant};

use super::ProcessEnding;
use super::process::Usage;
use crate::judge::engine::memory_cap_mib;
use crate::puzzles::{ProgramLimits, Puzzle};
use crate::work::MIB;

/// A program that gets no CPU time for this long is waiting, however busy the machine is.
const MIN_IDLE_TIME: Duration = Duration::from_millis(500);
/// A program that has printed nothing may wait for this many times its limit, and a second more.
const WAITING_FACTOR: u32 = 3;
const WAITING_EXTRA: Duration = Duration::from_secs(1);
/// Any program is stopped after this many times its limit by the wall clock, and five seconds more.
const WALL_FACTOR: u32 = 20;
const WALL_EXTRA: Duration = Duration::from_secs(5);
/// The bytes that the files of a learner's program may take. It needs none to give its answer.
const MAX_PROGRAM_DISK: u64 = 64 * MIB as u64;

/// What one run may use.
#[derive(Clone, Copy)]
pub struct RunLimits {
    pub cpu: Duration,
    /// The bytes at which a run is stopped.
    pub max_memory: u64,
    /// The bytes that its files may take together.
    pub max_disk: u64,
    /// The bytes to which its stack may grow.
    pub stack: u64,
}

/// Follows one run, from one look at it to the next.
pub struct Watchdog {
    limits: RunLimits,
    started: Instant,
    /// When the run's CPU time last grew.
    last_worked: Instant,
    cpu: Duration,
    peak_memory: u64,
}

/// A run at one moment.
#[derive(Clone, Copy, Default)]
struct RunSoFar {
    cpu: Duration,
    wall: Duration,
    /// The time since its CPU time last grew.
    idle: Duration,
    has_printed: bool,
    memory: u64,
}

impl RunLimits {
    /// The limits of a compiler, which only one that has gone wrong will reach.
    pub const OF_TOOL: Self = Self {
        cpu: Duration::from_secs(30),
        max_memory: 2 << 30,
        max_disk: 512 << 20,
        stack: 64 << 20,
    };

    /// The limits of a run of a learner's program, with the engine's policy on memory.
    pub fn of_program(puzzle: &Puzzle, limits: ProgramLimits) -> Self {
        Self {
            cpu: Duration::from_secs_f64(limits.time_seconds),
            max_memory: memory_cap_mib(limits.memory_mib) * MIB as u64,
            max_disk: MAX_PROGRAM_DISK,
            // Java and Node.js keep their own, smaller limits within this one.
            stack: puzzle.memory_limit_mb * MIB as u64,
        }
    }

    /// The bytes that one file may have in the sandbox, where the kernel enforces that.
    pub fn max_file(self) -> u64 {
        self.max_disk / 4
    }

    /// Why a run must be stopped now, if it must.
    fn reason_to_stop(self, run: RunSoFar) -> Option<ProcessEnding> {
        // A program that has printed something has probably done its work, so it gets less time.
        let max_waiting = if run.has_printed {
            self.cpu
        } else {
            WAITING_FACTOR * self.cpu + WAITING_EXTRA
        };
        let is_waiting = run.idle >= MIN_IDLE_TIME && run.wall > max_waiting;
        if run.memory > self.max_memory {
            Some(ProcessEnding::OutOfMemory)
        } else if run.cpu > self.cpu {
            Some(ProcessEnding::TimedOut)
        } else if is_waiting || run.wall > WALL_FACTOR * self.cpu + WALL_EXTRA {
            Some(ProcessEnding::Stalled)
        } else {
            None
        }
    }
}

impl Watchdog {
    pub fn new(limits: RunLimits, started: Instant) -> Self {
        Self {
            limits,
            started,
            last_worked: started,
            cpu: Duration::ZERO,
            peak_memory: 0,
        }
    }

    /// Takes in a new look at the run, and says why the run must be stopped, if it must.
    pub fn check(&mut self, usage: Usage, has_printed: bool) -> Option<ProcessEnding> {
        if usage.cpu > self.cpu {
            self.cpu = usage.cpu;
            self.last_worked = Instant::now();
        }
        self.peak_memory = self.peak_memory.max(usage.memory);
        self.limits.reason_to_stop(RunSoFar {
            cpu: usage.cpu,
            wall: self.started.elapsed(),
            idle: self.last_worked.elapsed(),
            has_printed,
            memory: usage.memory,
        })
    }

    /// The most bytes that the process and its descendants were seen to hold together.
    pub fn peak_memory(&self) -> u64 {
        self.peak_memory
    }
}

#[cfg(test)]
mod tests {
    use super::ProcessEnding::{Stalled, TimedOut};
    use super::*;

    const LIMITS: RunLimits = RunLimits {
        cpu: Duration::from_secs(5),
        max_memory: 1024,
        ..RunLimits::OF_TOOL
    };

    fn after_seconds(cpu: u64, wall: u64, idle: u64) -> RunSoFar {
        RunSoFar {
            cpu: Duration::from_secs(cpu),
            wall: Duration::from_secs(wall),
            idle: Duration::from_secs(idle),
            ..RunSoFar::default()
        }
    }

    #[test]
    fn a_run_is_stopped_for_its_own_time_and_not_for_the_machine_s_load() {
        let after_its_answer = RunSoFar {
            has_printed: true,
            ..after_seconds(0, 6, 6)
        };
        for (name, run, ending) in [
            ("starved of CPU", after_seconds(4, 60, 0), None),
            ("slow", after_seconds(6, 6, 0), Some(TimedOut)),
            ("asleep for a while", after_seconds(0, 10, 10), None),
            ("asleep for good", after_seconds(0, 17, 17), Some(Stalled)),
            ("waiting after its answer", after_its_answer, Some(Stalled)),
            (
                "waking now and then",
                after_seconds(1, 106, 0),
                Some(Stalled),
            ),
        ] {
            assert_eq!(LIMITS.reason_to_stop(run), ending, "{name}");
        }
    }
}
