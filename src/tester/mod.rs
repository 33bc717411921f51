//! Builds and runs a learner's program, for `gridjudge test`, `gridjudge grade` and
//! `POST /{puzzle}/submit`.
//!
//! It is one driver of the test engine, so it only observes: how each run ended, what it printed,
//! and what it used. The engine decides what that means, and words the report.
//!
//! | Module | Job |
//! |---|---|
//! | `program_test` | Tests one program from start to end. Begin reading here. |
//! | `source`, `project` | Read a source file, and the others that it uses. |
//! | `toolchain`, `languages` | Find the compilers, and build the sources into a `program`. |
//! | `attempt`, `data_files` | Build it again with help, if it fails only for a habit such as opening `input.txt`. |
//! | `driver` | Runs the inputs that the engine offers, and reports each run. |
//! | `shortcut` | Runs many small inputs of a Java or Python program in one process. |
//! | `sanitizers` | Runs a second build of C or C++, to find the line of a bad access. |
//! | `parallel` | Spreads runs over all cores. |
//! | `runner` | Runs one process, with the help of the modules below. |
//! | `limits`, `capture`, `folder` | Watch its time, memory, output and files. |
//! | `machine` | Measures the machine, so that its faults are not blamed on a program. |
//! | `process` | Says what a way of starting programs must do. |
//! | `sandbox` | The safe way, on Linux. |
//! | `unconfined`, `platform` | The other way, with the user's own rights, on Unix or on Windows. |

mod attempt;
mod capture;
mod data_files;
mod driver;
mod folder;
mod languages;
mod limits;
mod machine;
mod parallel;
mod platform;
mod process;
mod program;
mod program_test;
mod project;
mod runner;
#[cfg_attr(
    not(all(
        target_os = "linux",
        any(target_arch = "x86_64", target_arch = "aarch64")
    )),
    path = "sandbox/absent.rs"
)]
mod sandbox;
mod sanitizers;
mod shortcut;
mod source;
mod toolchain;
mod unconfined;

use std::sync::{Mutex, MutexGuard, PoisonError};

pub use languages::{EXTENSIONS, language_of};
pub use program_test::{ProgramTest, TestedSource};
pub use project::{Project, is_header, is_project_file, plain_path};
pub use runner::{Confinement, Runner};
use runner::{ProcessEnding, ProcessResult};
pub use sandbox::launch_if_asked;
pub use source::{ChosenEncoding, MAX_BYTES as MAX_SOURCE_BYTES, SourceFile, encoding_of};
pub use toolchain::{InstalledLanguage, installed_languages};

use crate::i18n::Message;
use crate::puzzles::Language;

/// Why a test ended without a report.
#[derive(Debug)]
pub enum Abort {
    /// The user pressed Ctrl-C, or the run was no longer needed.
    Interrupted,
    /// The source does not compile. The message holds the compiler's first lines.
    DoesNotCompile(Message),
    /// This machine cannot run the program, for example because it has no compiler for it.
    Unusable(Message),
}

impl From<Message> for Abort {
    fn from(why: Message) -> Self {
        Self::Unusable(why)
    }
}

impl From<std::io::Error> for Abort {
    fn from(error: std::io::Error) -> Self {
        Self::Unusable(error.into())
    }
}

impl From<crate::error::Error> for Abort {
    fn from(error: crate::error::Error) -> Self {
        Self::Unusable(error.message())
    }
}

/// Compiles a pattern that is written in this crate's source.
fn pattern(regex: &str) -> regex_lite::Regex {
    regex_lite::Regex::new(regex).expect("the pattern is valid")
}

/// Locks a mutex even if a thread has panicked with it, so that processes are still cleaned up.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
