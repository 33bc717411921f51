//! The fresh folder of one run, and what the program writes there.

use std::fs::{self, DirEntry, File};
use std::io::{self, Read};
use std::path::Path;

use tempfile::TempDir;

use super::capture::MAX_OUTPUT;
use super::program::FolderContents;

/// A program that has written more than this is stopped, before it fills the disk.
const MAX_WRITTEN: u64 = 128 << 20;

pub struct Folder<'a> {
    folder: TempDir,
    /// Names and contents.
    laid: Vec<(&'a str, &'a str)>,
}

pub struct WrittenFile {
    pub name: String,
    pub text: String,
}

impl<'a> Folder<'a> {
    pub fn new(parent: &Path, contents: &'a FolderContents, input: &'a str) -> io::Result<Self> {
        let script = contents
            .script
            .iter()
            .map(|(name, code)| (name.as_str(), code.as_str()));
        let laid: Vec<_> = contents
            .input_files
            .iter()
            .map(|name| (name.as_str(), input))
            .chain(script)
            .collect();
        let folder = TempDir::with_prefix_in("run-", parent)?;
        laid.iter()
            .try_for_each(|(name, text)| fs::write(folder.path().join(name), text))?;
        Ok(Self { folder, laid })
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    pub fn is_flooded(&self) -> bool {
        self.files()
            .filter_map(|file| fs::metadata(file.path()).ok())
            .any(|file| file.len() > MAX_WRITTEN)
    }

    /// By name. Of a file that was appended to, only the new part.
    pub fn written(&self) -> Vec<WrittenFile> {
        let read = |file: DirEntry| {
            let name = file.file_name().to_string_lossy().into_owned();
            let laid = self
                .laid
                .iter()
                .find(|laid| laid.0 == name)
                .map(|laid| laid.1.as_bytes());
            let (mut bytes, most) = (Vec::new(), laid.map_or(0, <[u8]>::len) + MAX_OUTPUT);
            File::open(file.path())
                .ok()?
                .take(most as u64)
                .read_to_end(&mut bytes)
                .ok()?;
            let new = laid
                .and_then(|laid| bytes.strip_prefix(laid))
                .unwrap_or(&bytes);
            (laid != Some(&bytes)).then(|| WrittenFile {
                name,
                text: String::from_utf8_lossy(new).into(),
            })
        };
        let mut written: Vec<WrittenFile> = self.files().take(16).filter_map(read).collect();
        written.sort_by(|a, b| a.name.cmp(&b.name));
        written
    }

    fn files(&self) -> impl Iterator<Item = DirEntry> {
        let entries = fs::read_dir(self.path()).into_iter().flatten().flatten();
        entries.filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_file()))
    }
}
