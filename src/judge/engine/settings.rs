//! What a driver says at the start of a test: how to test, and what its runner is like.
//!
//! A *runner* is whatever runs the program, such as a process, a browser or a sandbox. The settings
//! travel in the test's state, and do not change during a test.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::puzzles::Language;

/// The choices that hold for a whole test.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct TestSettings {
    pub seed: u64,
    /// Whether the whole suite runs even after a failure, so that its cases can count for a mark.
    pub all: bool,
    pub reveal: Reveal,
    /// The program's language, which chooses the limits.
    pub language: Option<Language>,
    /// The time that one run may take, if it is not the language's.
    pub time_limit_seconds: Option<f64>,
    /// The memory that one run may hold, if it is not the language's.
    pub memory_limit_mib: Option<u64>,
    /// Whether a large case of the suite is offered as a URL, in place of its text.
    pub input_urls: bool,
    /// Whether a quick program gets thousands of random cases more. A test over HTTP never has
    /// them, because its state would grow too large.
    #[serde(skip)]
    pub extra_random_cases: bool,
    /// Only in a test that marks the parts of a solution: the part of each of the client's own cases.
    /// No other input runs in such a test.
    #[serde(skip)]
    pub parts_of_cases: Option<Vec<&'static str>>,
    pub runner: RunnerProfile,
}

/// How much a report gives away. With `verdict` it has no counterexample. With `input` it has one,
/// but does not say what the fault is. With `all` it says all that is known.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Reveal {
    Verdict,
    Input,
    #[default]
    All,
}

/// How your runner differs from a judge's machine. A failure that may be due to such a difference
/// is skipped, and does not count against the program.
#[derive(Clone, Default, Serialize, Deserialize, ToSchema)]
pub struct RunnerProfile {
    /// How many times as long a run takes as on a judge's machine. The time limits grow with it.
    #[schema(minimum = 1, maximum = 1_000_000)]
    pub slowness: Option<f64>,
    /// How many nested calls a small stack surely holds. The ending `stack-overflow` is then
    /// skipped on an input with more cells than this.
    #[schema(maximum = 1_000_000_000)]
    pub max_depth: Option<usize>,
    /// The most memory that a run can get. `MLE` is skipped where a right program may need more.
    #[schema(maximum = 1_000_000_000)]
    pub max_memory_mib: Option<u64>,
    /// What runs the program, if a report has special advice for it.
    #[schema(inline)]
    pub runtime: Option<Runtime>,
    /// The name of the program's file, by which its own lines are found in a stack trace.
    pub file: Option<String>,
    /// Whether you have a quicker way to run the program than its ordinary process, such as one JVM
    /// for many inputs. An offer then says if you may use it. Only plain runs decide the verdict.
    pub has_shortcut: Option<bool>,
}

/// An interpreter for which a report has special advice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Runtime {
    Cpython,
    Node,
}
