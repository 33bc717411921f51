//! Running a learner's program, for `gridjudge test` and `grade`. The server never uses it.
//!
//! [`ProgramTest`] runs the whole test: it builds a source (`languages`), sees whether the program
//! uses files (`data_files`), drives the engine (`driver`), and looks for the line at fault
//! (`crash`, `sanitizers`).

mod capture;
mod crash;
mod data_files;
mod driver;
mod folder;
mod languages;
mod limits;
mod platform;
mod program;
mod program_test;
mod resource_notes;
mod runner;
mod sanitizers;
mod source;
mod usage;

pub use languages::{EXTENSIONS, Language};
pub use program_test::{ProgramTest, TestResult};
pub use runner::{ProcessEnding, ProcessResult, Runner};

use crate::i18n::Message;

/// Why testing could not reach a verdict.
#[derive(Debug)]
pub enum Abort {
    Interrupted,
    /// The compiler's first messages.
    DoesNotCompile(Message),
    Unusable(Message),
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

fn pattern(regex: &str) -> regex_lite::Regex {
    regex_lite::Regex::new(regex).expect("the pattern is valid")
}
