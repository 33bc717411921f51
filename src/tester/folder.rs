//! The fresh folder in which one run takes place.
//!
//! The folder keeps a program away from the learner's own files, and from those of other runs.
//! Afterwards it shows what the program has written.

use std::fs::{self, DirEntry, File};
use std::io::{self, Read};
use std::path::Path;

use tempfile::TempDir;

use super::capture::MAX_OUTPUT;
use super::program::FolderContents;
use crate::work::MIB;

/// A program that has written a file of more bytes than this is stopped, before it fills the disk.
const MAX_WRITTEN_BYTES: u64 = 128 * MIB as u64;
/// No more of a folder's files than this are read after a run.
const MAX_FILES_READ: usize = 16;

/// A temporary folder, which is removed when this is dropped.
pub struct RunFolder<'a> {
    folder: TempDir,
    /// The files that the folder had before the run.
    given: Vec<GivenFile<'a>>,
}

struct GivenFile<'a> {
    name: &'a str,
    text: &'a str,
}

/// A file that a program has made or changed.
pub struct WrittenFile {
    pub name: String,
    /// What the program wrote. If it appended to a file, this is only the new part.
    pub text: String,
}

impl<'a> RunFolder<'a> {
    /// Makes a folder inside `parent`, with the program's script and its input files in it.
    pub fn new(parent: &Path, contents: &'a FolderContents, input: &'a str) -> io::Result<Self> {
        let input_files = contents.input_files.iter();
        let mut given = Vec::from_iter(input_files.map(|name| GivenFile { name, text: input }));
        if let Some(script) = &contents.script {
            given.push(GivenFile {
                name: &script.name,
                text: &script.code,
            });
        }
        let folder = TempDir::with_prefix_in("run-", parent)?;
        for file in &given {
            fs::write(folder.path().join(file.name), file.text)?;
        }
        Ok(Self { folder, given })
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    /// Whether some file has grown past [`MAX_WRITTEN_BYTES`].
    pub fn is_flooded(&self) -> bool {
        // On Windows, only `fs::metadata` sees the size of a file that is still open.
        let mut sizes = self
            .files()
            .filter_map(|file| fs::metadata(file.path()).ok());
        sizes.any(|metadata| metadata.len() > MAX_WRITTEN_BYTES)
    }

    /// The files that the program has made or changed, sorted by name.
    pub fn written(&self) -> Vec<WrittenFile> {
        let files = self.files().take(MAX_FILES_READ);
        let mut written = Vec::from_iter(files.filter_map(|file| self.read_if_written(&file)));
        written.sort_by(|a, b| a.name.cmp(&b.name));
        written
    }

    fn read_if_written(&self, file: &DirEntry) -> Option<WrittenFile> {
        let name = file.file_name().to_string_lossy().into_owned();
        let given = self.given.iter().find(|given| given.name == name);
        let old_bytes = given.map_or(&[][..], |given| given.text.as_bytes());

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
        let text = String::from_utf8_lossy(new_bytes).into();
        Some(WrittenFile { name, text })
    }

    fn files(&self) -> impl Iterator<Item = DirEntry> {
        let entries = fs::read_dir(self.path()).into_iter().flatten().flatten();
        entries.filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_file()))
    }
}
