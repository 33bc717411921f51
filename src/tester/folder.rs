//! The fresh folder in which one run takes place.
//!
//! It is the only place where a program in the sandbox can write, and afterwards it shows what the
//! program has written.
//!
//! ```text
//! run-a1b2c3/      the run's TMPDIR and HOME
//!     stdin        the input
//!     work/        the current folder, with the sources of a script
//! ```

use std::fs::{self, DirEntry, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use tempfile::TempDir;
use walkdir::WalkDir;

use super::capture::MAX_OUTPUT;
use super::program::WorkingFolder;

/// No more of a folder's files than this are read after a run.
const MAX_FILES_READ: usize = 16;
/// Every file counts as at least this many bytes, which bounds the number of files too.
const MIN_FILE_BYTES: u64 = 16 << 10;

/// A temporary folder, which is removed when this is dropped.
pub struct RunFolder<'a> {
    root: TempDir,
    working: &'a WorkingFolder,
    current: PathBuf,
    /// The path and the text of each file that was put into the folder before the run.
    given: Vec<(PathBuf, &'a str)>,
}

/// A file that a program has made or changed.
pub struct WrittenFile {
    pub name: String,
    /// What the program wrote. If it appended to a file, this is only the new part.
    pub text: String,
}

impl<'a> RunFolder<'a> {
    /// Makes a folder inside `parent`, with all that the run starts from.
    pub fn new(parent: &Path, working: &'a WorkingFolder, input: &'a str) -> io::Result<Self> {
        let root = TempDir::with_prefix_in("run-", parent)?;
        let mut given = vec![(root.path().join("stdin"), input)];
        let current = match working {
            WorkingFolder::Current => std::env::current_dir()?,
            WorkingFolder::In(path) => path.clone(),
            WorkingFolder::Fresh(contents) => {
                let work = root.path().join("work");
                let current = work.join(&contents.current);
                fs::create_dir_all(&current)?;
                let input_files = contents.input_files.iter();
                given.extend(input_files.map(|name| (current.join(name), input)));
                let scripts = contents.scripts.iter();
                given.extend(scripts.map(|script| (work.join(&script.path), script.code.as_str())));
                current
            }
        };
        for (path, text) in &given {
            write_file(path, text)?;
        }
        Ok(Self {
            root,
            working,
            current,
            given,
        })
    }

    pub fn temporary(&self) -> &Path {
        self.root.path()
    }

    pub fn current(&self) -> &Path {
        &self.current
    }

    pub fn input_file(&self) -> &Path {
        &self.given[0].0
    }

    /// The folders that belong to the run.
    pub fn writable(&self) -> Vec<PathBuf> {
        let mut folders = vec![self.root.path().into()];
        if let WorkingFolder::In(path) = self.working {
            folders.push(path.clone());
        }
        folders
    }

    /// Whether the run's files take more than `max_bytes`, apart from those that it was given.
    pub fn holds_more_than(&self, max_bytes: u64) -> bool {
        let given = self
            .given
            .iter()
            .map(|(_, text)| MIN_FILE_BYTES.max(text.len() as u64));
        let max_bytes = max_bytes + given.sum::<u64>();
        let mut bytes = 0;
        self.writable().iter().flat_map(WalkDir::new).any(|entry| {
            // On Windows, only `fs::metadata` sees the size of a file that is still open.
            let metadata = entry
                .map_err(io::Error::from)
                .and_then(|entry| fs::metadata(entry.path()));
            match metadata {
                Ok(metadata) => bytes += MIN_FILE_BYTES.max(metadata.len()),
                // Files could hide where their paths are too long to be looked up.
                Err(error) if error.kind() == io::ErrorKind::InvalidFilename => return true,
                Err(_) => {}
            }
            bytes > max_bytes
        })
    }

    /// The files that the program has made or changed in a fresh current folder, sorted by name.
    pub fn written(&self) -> Vec<WrittenFile> {
        if !matches!(self.working, WorkingFolder::Fresh(_)) {
            return Vec::new();
        }
        let entries = fs::read_dir(&self.current).into_iter().flatten().flatten();
        let files = entries.filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_file()));
        let written = files.filter_map(|file| self.read_if_written(&file));
        let mut written = Vec::from_iter(written.take(MAX_FILES_READ));
        written.sort_by(|a, b| a.name.cmp(&b.name));
        written
    }

    fn read_if_written(&self, file: &DirEntry) -> Option<WrittenFile> {
        let given = self.given.iter().find(|(path, _)| *path == file.path());
        let old_bytes = given.map_or(&[][..], |(_, text)| text.as_bytes());

        let mut bytes = Vec::new();
        let max_bytes = (old_bytes.len() + MAX_OUTPUT) as u64;
        File::open(file.path())
            .ok()?
            .take(max_bytes)
            .read_to_end(&mut bytes)
            .ok()?;
        if given.is_some() && bytes == old_bytes {
            return None;
        }
        let new_bytes = bytes.strip_prefix(old_bytes).unwrap_or(&bytes);
        Some(WrittenFile {
            name: file.file_name().to_string_lossy().into(),
            text: String::from_utf8_lossy(new_bytes).into(),
        })
    }
}

/// Writes a file, and makes the folders above it.
pub fn write_file(path: &Path, text: &str) -> io::Result<()> {
    fs::create_dir_all(path.parent().unwrap_or(path))?;
    fs::write(path, text)
}
