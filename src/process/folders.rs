//! Searches folders for a user's files, and leaves out what tools have put there.

use std::io;
use std::path::Path;

use walkdir::{DirEntry, WalkDir};

use crate::i18n::{Message, cannot_read};

/// Folders that tools make: macOS adds the first to a zip, and npm, Python and CMake fill the others.
const IGNORED_FOLDERS: [&str; 6] = [
    "__MACOSX",
    "node_modules",
    "venv",
    "site-packages",
    "__pycache__",
    "CMakeFiles",
];

/// Lists the files in a folder and its subfolders, sorted by name. It leaves out hidden files and
/// the folders that tools make. If the path is a file, the list has only that file.
pub fn files_under(path: &Path) -> Result<Vec<DirEntry>, Message> {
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

pub fn cannot_list(root: &Path, error: walkdir::Error) -> Message {
    let path = error.path().unwrap_or(root).to_owned();
    let cause = error.into_io_error().unwrap_or(io::ErrorKind::Other.into());
    cannot_read(&path, cause)
}
