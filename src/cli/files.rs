//! Reads the files that a user names on the command line, and searches folders for files.
//!
//! Every error from here names the path that caused it.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use walkdir::{DirEntry, WalkDir};

use super::error::CommandError;
use crate::i18n::{cannot_read, file_too_large};
use crate::input::SolveRequest;
use crate::puzzles::Puzzle;
use crate::work::MIB;

/// The largest file that is read. The largest grid is under this, even as indented JSON in UTF-16.
const MAX_FILE_BYTES: usize = 512 * MIB;

/// Folders that tools make: macOS adds the first to a zip, and npm, Python and CMake fill the others.
const IGNORED_FOLDERS: [&str; 6] = [
    "__MACOSX",
    "node_modules",
    "venv",
    "site-packages",
    "__pycache__",
    "CMakeFiles",
];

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

/// Lists the files in a folder and its subfolders, sorted by name. It leaves out hidden files and
/// the folders that tools make. If the path is a file, the list has only that file.
pub fn files_under(path: &Path) -> Result<Vec<DirEntry>, CommandError> {
    let entries = WalkDir::new(path)
        .sort_by_file_name()
        .into_iter()
        .filter_entry(|entry| {
            is_named_by_user(entry) || !is_ignored(&entry.file_name().to_string_lossy())
        });
    let mut files = Vec::new();
    for entry in entries {
        let entry = entry.map_err(|error| cannot_list(path, error))?;
        if entry.path().is_file() {
            files.push(entry);
        }
    }
    Ok(files)
}

/// Whether an entry is the very path that was given to [`files_under`], and not one found below it.
pub fn is_named_by_user(entry: &DirEntry) -> bool {
    entry.depth() == 0
}

/// Whether a file or a folder of this name is hidden, or is made by a tool.
pub fn is_ignored(name: &str) -> bool {
    name.starts_with('.') || name.starts_with("cmake-build-") || IGNORED_FOLDERS.contains(&name)
}

pub fn cannot_list(root: &Path, error: walkdir::Error) -> CommandError {
    let path = error.path().unwrap_or(root).to_owned();
    let cause = error.into_io_error().unwrap_or(io::ErrorKind::Other.into());
    cannot_read(&path, cause).into()
}
