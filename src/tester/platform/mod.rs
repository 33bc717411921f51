//! What differs between Unix and Windows in starting a program, and in ending all that it started.
//!
//! Both files define the same items. A `Supervisor` starts a program and returns its `ProcessTree`,
//! and dropping that ends the program and its descendants.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;

pub use system::*;
