//! Running a learner's program against the suite, for `gridjudge test`. The server never uses it.

mod capture;
mod platform;
mod program;
mod runner;
mod trial;

pub use program::{Program, command_for_source};
pub use runner::{Ending, Run, Runner};
pub use trial::{Findings, Trial};

/// Why testing could not reach a verdict.
#[derive(Debug)]
pub enum Abort {
    Interrupted,
    /// A message for the user.
    Unusable(String),
}

impl From<std::io::Error> for Abort {
    fn from(error: std::io::Error) -> Self {
        Self::Unusable(error.to_string())
    }
}

impl From<crate::error::Error> for Abort {
    fn from(error: crate::error::Error) -> Self {
        Self::Unusable(error.to_string())
    }
}
