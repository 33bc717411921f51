//! How the gridjudge process meets the system around it: flag values, folders, signals and the log.
//!
//! The server, the commands and the tester share these, so they belong to none of the three.

pub mod folders;
pub mod logging;
pub mod signals;
pub mod units;

use std::fmt::Display;
use std::io::{self, Write};

/// Writes a line to standard error. Unlike `eprintln!`, this does not panic if nobody reads it.
pub fn tell(line: impl Display) {
    let _ = writeln!(io::stderr(), "{line}");
}
