//! Lists all that a class's zip or folder holds, with the contents of any zips inside it.
//!
//! No name from a zip ever reaches the file system here. The files that may be code are unpacked under
//! numbers, and the others, such as documents and images, are only listed.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use flate2::read::DeflateDecoder;
use rawzip::{CompressionMethod, FileReader, ZipArchive, ZipArchiveEntryWayfinder};
use tempfile::TempDir;
use unicode_normalization::UnicodeNormalization;
use walkdir::WalkDir;

use crate::i18n::{Message, Text, cannot_read, message, printable_path};
use crate::process::folders::{cannot_list, is_ignored};
use crate::tester::{ChosenEncoding, MAX_SOURCE_BYTES, encoding_of, is_header, language_of};
use crate::work::MIB;

/// The most entries of all zips together, without those in the folders of tools. One student's zip may
/// take only half of what is left of this limit and the next, so that the others' still fit.
const MAX_ENTRIES: usize = 200_000;
/// The most bytes that are unpacked from all zips together.
const MAX_UNPACKED_BYTES: u64 = 1024 * MIB as u64;
/// The most zips that may lie inside one another, with the class's own.
const MAX_DEPTH: usize = 3;

/// A link could lead to any of the teacher's files.
pub const LINK: Text = Text(
    "it is a link, and links are not followed",
    "링크이므로 따라가지 않습니다",
);

/// One file or folder.
pub struct Entry {
    /// The folders that lead to it, and then its name. A zip counts as a folder.
    pub path: Vec<String>,
    pub content: Content,
}

pub enum Content {
    Folder,
    /// A source or a header, and where it is on the disk.
    Code(PathBuf),
    OtherFile,
    /// A file that may hold code, and why it cannot be read.
    Unreadable(Message),
}

/// Lists folders and zips. Dropping it removes what it has unpacked.
pub struct Inventory {
    encoding: ChosenEncoding,
    scratch: TempDir,
    entries_left: usize,
    bytes_left: u64,
    unpacked_files: usize,
}

pub fn is_zip(path: &Path) -> bool {
    path.extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case("zip"))
}

/// A file's name without a `.txt` that Notepad has put after a source's extension.
pub fn source_name(name: &str) -> &str {
    let without_txt = name.strip_suffix(".txt");
    without_txt
        .filter(|name| language_of(Path::new(name)).is_some())
        .unwrap_or(name)
}

fn is_code(name: &str) -> bool {
    language_of(Path::new(source_name(name))).is_some() || is_header(Path::new(name))
}

/// Splits a path into its names, with Korean letters composed as everywhere but on a Mac. It stops at
/// a hidden file or a tool's folder, and then says that the path is not whole.
fn split_path(path: &str) -> (Vec<String>, bool) {
    let names = Vec::from_iter(
        path.split(['/', '\\'])
            .filter(|name| !matches!(*name, "" | "." | "..")),
    );
    let kept = names.iter().take_while(|name| !is_ignored(name));
    let kept: Vec<String> = kept.map(|name| name.nfc().collect()).collect();
    let is_whole = kept.len() == names.len();
    (kept, is_whole)
}

impl Inventory {
    pub fn new(encoding: ChosenEncoding) -> io::Result<Self> {
        Ok(Self {
            encoding,
            scratch: TempDir::with_prefix("gridjudge-class-")?,
            entries_left: MAX_ENTRIES,
            bytes_left: MAX_UNPACKED_BYTES,
            unpacked_files: 0,
        })
    }

    /// The folder in which the students' files can be put together.
    pub fn scratch(&self) -> &Path {
        self.scratch.path()
    }

    /// Lists a zip, a folder or a single file.
    pub fn list(&mut self, root: &Path) -> Result<Vec<Entry>, Message> {
        if is_zip(root) && !root.is_dir() {
            let file = File::open(root).map_err(|error| cannot_read(root, error))?;
            let name = printable_path(root);
            let refusal = |why: Message| message!("{name}: {why}", "{name}: {why}", why = why);
            return self.list_zip(file, &[], 1).map_err(refusal);
        }
        let base = if root.is_dir() {
            root
        } else {
            root.parent().unwrap_or(root)
        };
        let mut entries = Vec::new();
        let walk = WalkDir::new(root).sort_by_file_name().into_iter();
        for found in walk.filter_entry(|found| {
            found.depth() == 0 || !is_ignored(&found.file_name().to_string_lossy())
        }) {
            let found = found.map_err(|error| cannot_list(root, error))?;
            let relative = found.path().strip_prefix(base).unwrap_or(found.path());
            let (path, _) = split_path(&self.decode(relative.as_os_str().as_encoded_bytes()));
            if found.path_is_symlink() && (found.depth() > 0 || !root.is_dir()) {
                let content = Content::Unreadable(LINK.into());
                entries.push(Entry { path, content });
            } else if found.path().is_file() {
                entries.extend(self.list_file(path, found.path(), 0));
            } else if !path.is_empty() {
                let content = Content::Folder;
                entries.push(Entry { path, content });
            }
        }
        Ok(entries)
    }

    /// A name on the disk needs this too, because `unzip` leaves it in the encoding of its zip.
    fn decode(&self, name: &[u8]) -> String {
        encoding_of(name, self.encoding).decode(name).0.into()
    }

    /// Lists one file that is on the disk. A zip that is refused is one unreadable entry, so that one
    /// student's zip cannot stop the grading of the others.
    fn list_file(&mut self, path: Vec<String>, on_disk: &Path, depth: usize) -> Vec<Entry> {
        let name = path.last().map_or("", String::as_str);
        let content = if is_zip(Path::new(name)) {
            let file = File::open(on_disk).map_err(Message::from);
            match file.and_then(|file| self.list_zip(file, &path, depth + 1)) {
                Ok(entries) if !entries.is_empty() => return entries,
                Ok(_) => Content::OtherFile,
                Err(why) => Content::Unreadable(why),
            }
        } else if is_code(name) {
            Content::Code(on_disk.into())
        } else {
            Content::OtherFile
        };
        vec![Entry { path, content }]
    }

    /// Lists a zip whose own path is `outer`. Its limits are checked before anything is unpacked.
    fn list_zip(
        &mut self,
        file: File,
        outer: &[String],
        depth: usize,
    ) -> Result<Vec<Entry>, Message> {
        if depth > MAX_DEPTH {
            return Err(message!(
                "more than {MAX_DEPTH} zips lie inside one another",
                "zip이 {MAX_DEPTH}겹보다 깊이 들어 있습니다"
            ));
        }
        let mut buffer = vec![0; rawzip::RECOMMENDED_BUFFER_SIZE];
        let archive = ZipArchive::from_file(file, &mut buffer).map_err(damaged)?;
        let divisor = if outer.is_empty() { 1 } else { 2 };
        let members = self.members(&archive, &mut buffer, outer, self.entries_left / divisor)?;
        let sizes = members.iter().filter_map(|member| member.bytes_to_unpack);
        let bytes = sizes.fold(0, u64::saturating_add);
        let max_bytes = self.bytes_left / divisor as u64;
        if bytes > max_bytes {
            let limit = max_bytes / MIB as u64;
            return Err(message!(
                "its code and its inner zips have more than {limit} MiB",
                "코드와 안쪽 zip이 {limit} MiB를 넘습니다"
            ));
        }
        self.entries_left -= members.len();
        self.bytes_left -= bytes;

        let mut entries = Vec::new();
        for member in members {
            let unpacked = member
                .bytes_to_unpack
                .map(|bytes| self.unpack(&archive, &member, bytes));
            let mut entry = member.entry;
            match unpacked {
                Some(Ok(on_disk)) => entries.extend(self.list_file(entry.path, &on_disk, depth)),
                Some(Err(why)) => {
                    entry.content = Content::Unreadable(why);
                    entries.push(entry);
                }
                None if entry.path.is_empty() => {}
                None => entries.push(entry),
            }
        }
        Ok(entries)
    }

    /// Reads a zip's directory. Two members may have the same name.
    fn members(
        &self,
        archive: &Archive,
        buffer: &mut [u8],
        outer: &[String],
        max_count: usize,
    ) -> Result<Vec<Member>, Message> {
        let mut members: Vec<Member> = Vec::new();
        let mut records = archive.entries(buffer);
        while let Some(record) = records.next_entry().map_err(damaged)? {
            let (path, is_whole) = split_path(&self.decode(record.file_path().as_bytes()));
            let path = [outer, &path].concat();
            // All that lies in a tool's folder has the path of the folder above.
            if !is_whole
                && members
                    .last()
                    .is_some_and(|last| last.entry.path.starts_with(&path))
            {
                continue;
            }
            if members.len() == max_count {
                return Err(message!(
                    "it has more than {max_count} entries",
                    "항목이 {max_count}개를 넘습니다"
                ));
            }
            let is_file = is_whole && !record.is_dir();
            let max_bytes =
                max_bytes_to_unpack(path.last().map_or("", String::as_str)).filter(|_| is_file);
            let content = if is_file {
                Content::OtherFile
            } else {
                Content::Folder
            };
            members.push(Member {
                entry: Entry { path, content },
                bytes_to_unpack: max_bytes.map(|max| record.uncompressed_size_hint().min(max)),
                place: record.wayfinder(),
                method: record.compression_method(),
            });
        }
        Ok(members)
    }

    /// Unpacks no more than `bytes` of a member, whatever it really holds.
    fn unpack(
        &mut self,
        archive: &Archive,
        member: &Member,
        bytes: u64,
    ) -> Result<PathBuf, Message> {
        let packed = archive.get_entry(member.place).map_err(damaged)?;
        let reader: Box<dyn Read> = match member.method {
            CompressionMethod::STORE => Box::new(packed.reader()),
            CompressionMethod::DEFLATE => Box::new(DeflateDecoder::new(packed.reader())),
            method => return Err(damaged(format!("{method:?}"))),
        };
        self.unpacked_files += 1;
        let on_disk = self.scratch().join(self.unpacked_files.to_string());
        let mut checked = packed.verifying_reader(reader).take(bytes);
        io::copy(&mut checked, &mut File::create(&on_disk)?).map_err(damaged)?;
        Ok(on_disk)
    }
}

type Archive = ZipArchive<FileReader>;

/// An entry of a zip, before it is unpacked.
struct Member {
    entry: Entry,
    /// It is `None` if the entry is only listed.
    bytes_to_unpack: Option<u64>,
    place: ZipArchiveEntryWayfinder,
    method: CompressionMethod,
}

/// How much is unpacked of a file with this name, if anything is.
fn max_bytes_to_unpack(name: &str) -> Option<u64> {
    if is_zip(Path::new(name)) {
        return Some(u64::MAX);
    }
    // One byte more than the limit is enough for the row to say that the file is too large.
    is_code(name).then_some(MAX_SOURCE_BYTES as u64 + 1)
}

fn damaged(error: impl std::fmt::Display) -> Message {
    message!(
        "it cannot be read as a zip ({error})",
        "zip으로 읽을 수 없습니다 ({error})"
    )
}
