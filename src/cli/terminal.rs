//! Writes a command's result to standard output, and its warnings to standard error.
//!
//! The subcommands use [`print`] and not `println!`, which panics when the reader of a pipe has
//! gone away.

use std::io::{self, Write};

use serde::Serialize;

use super::error::CommandError;
use crate::i18n::Lang;
use crate::input::LocalizedWarning;
use crate::json::to_json;
use crate::process::tell;

/// Writes to standard output. It is not an error if a reader such as `head` has stopped reading.
pub fn print(bytes: impl AsRef<[u8]>) -> Result<(), CommandError> {
    let mut stdout = io::stdout();
    let result = stdout
        .write_all(bytes.as_ref())
        .and_then(|()| stdout.flush());
    match result {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}

/// Writes a value as JSON, and then a line break.
pub fn print_json(value: &impl Serialize) -> Result<(), CommandError> {
    print(to_json(value))?;
    print("\n")
}

/// Writes each warning to standard error, so that it does not mix with the result.
pub fn warn(warnings: &[LocalizedWarning], lang: Lang) {
    let label = lang.pick("warning", "경고");
    for warning in warnings {
        tell(format!("gridjudge: {label}: {}", warning.detail));
    }
}
