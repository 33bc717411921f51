//! Reads the files that a user names on the command line.
//!
//! Every error from here names the path that caused it.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::error::CommandError;
use crate::i18n::{cannot_read, file_too_large};
use crate::input::SolveRequest;
use crate::puzzles::Puzzle;
use crate::work::MIB;

/// The largest file that is read. The largest grid is under this, even as indented JSON in UTF-16.
const MAX_FILE_BYTES: usize = 512 * MIB;

/// Reads a whole file, or standard input if the path is `-`.
pub fn read(path: &Path) -> Result<Vec<u8>, CommandError> {
    let result = if path.as_os_str() == "-" {
        read_limited(io::stdin())
    } else {
        File::open(path).and_then(read_limited)
    };
    let bytes = result.map_err(|error| cannot_read(path, error))?;
    if bytes.len() > MAX_FILE_BYTES {
        return Err(file_too_large(path, MAX_FILE_BYTES).into());
    }
    Ok(bytes)
}

/// Reads at most one byte past the limit, which is enough to know that the source is too long.
fn read_limited(source: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source
        .take(MAX_FILE_BYTES as u64 + 1)
        .read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Reads a file that holds one input, as text or JSON.
pub fn read_input_file(path: &Path, puzzle: &Puzzle) -> Result<SolveRequest, CommandError> {
    SolveRequest::read(&read(path)?, &puzzle.format)
        .map_err(|error| CommandError::in_file(path, &error))
}
