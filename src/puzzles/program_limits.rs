//! The time, the memory and the stack that a program may use, by its language.
//!
//! A contest states its limits for C and C++, and judges allow more to the languages that need a
//! runtime. The allowances here are those of the judge that 21609 and 16932 come from. harmony's own
//! judge publishes none, so it gets the same.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::Puzzle;

/// The stack of Java and Node.js has at least this many MiB.
const MIN_RUNTIME_STACK_MIB: u64 = 16;

/// A language that a program can be written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Language {
    C,
    Cpp,
    Java,
    Kotlin,
    Python,
    JavaScript,
}

impl Language {
    pub const ALL: [Self; 6] = [
        Self::C,
        Self::Cpp,
        Self::Java,
        Self::Kotlin,
        Self::Python,
        Self::JavaScript,
    ];
    /// No language has more time or more memory than this one. Its limits apply to a program whose
    /// language is not known.
    pub const MOST_GENEROUS: Self = Self::Python;
}

/// What one run of a program in some language may use.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, ToSchema)]
pub struct ProgramLimits {
    /// The CPU time of all its threads, on a judge's machine.
    pub time_seconds: f64,
    /// The most memory that it may hold at once, with its stack.
    pub memory_mib: u64,
    pub stack_mib: u64,
}

impl Puzzle {
    pub fn program_limits(&self, language: Language) -> ProgramLimits {
        let seconds = self.time_limit.as_secs_f64();
        let mib = self.memory_limit_mb;
        let extra_time = |allowed| {
            if self.gives_extra_time {
                allowed
            } else {
                seconds
            }
        };
        // Java and Node.js get 1 KiB of stack for each cell of the largest input, and not the whole
        // memory limit, because they take seconds to report the overflow of a large stack.
        let runtime_stack =
            (self.format.contest.max_cells as u64 / 1024).clamp(MIN_RUNTIME_STACK_MIB, mib);
        let (time_seconds, memory_mib, stack_mib) = match language {
            Language::C | Language::Cpp => (seconds, mib, mib),
            Language::Java | Language::Kotlin => {
                (extra_time(2.0 * seconds + 1.0), 2 * mib + 16, runtime_stack)
            }
            // Python always gets its extra time, because a judge that gives none offers PyPy.
            Language::Python => (3.0 * seconds + 2.0, 2 * mib + 32, mib),
            Language::JavaScript => (extra_time(3.0 * seconds + 2.0), 2 * mib, runtime_stack),
        };
        ProgramLimits {
            time_seconds,
            memory_mib,
            stack_mib,
        }
    }
}
