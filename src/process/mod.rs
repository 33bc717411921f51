//! How the gridjudge process meets the system around it: flag values, signals and the log.
//!
//! The server, the commands and the tester share these, so they belong to none of the three.

pub mod logging;
pub mod signals;
pub mod units;
