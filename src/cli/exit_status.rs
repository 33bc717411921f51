//! The statuses that the commands exit with.
//!
//! Scripts rely on these. They tell a program that was judged wrong from a command that could not
//! do its work. A command that succeeds exits with 0.

use std::process::ExitCode;

/// The command did its check, and the check failed: a program is wrong, a log has a wrong board, or
/// the server is not healthy.
pub const CHECK_FAILED: u8 = 1;
/// The command could not do its work, for example because of a bad argument or a bad input.
pub const ERROR: u8 = 2;
/// The user stopped the command. This is what a shell reports after Ctrl-C.
pub const INTERRUPTED: u8 = 130;

/// The status of a command that has finished its check.
pub fn of_check(passed: bool) -> ExitCode {
    if passed {
        ExitCode::SUCCESS
    } else {
        ExitCode::from(CHECK_FAILED)
    }
}
