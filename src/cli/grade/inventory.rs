//! Lists all that a class's zip or folder holds, with the contents of any zips inside it.
//!
//! No name from a zip ever reaches the file system here. The files that may be code are unpacked under
//! numbers, and the others, such as documents and images, are only listed.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use tempfile::TempDir;
use unicode_normalization::UnicodeNormalization;
use walkdir::WalkDir;
use zip::ZipArchive;

use crate::cli::CommandError;
use crate::cli::files::{cannot_list, is_ignored};
use crate::i18n::{Message, Text, cannot_read, message, printable_path};
use crate::tester::{ChosenEncoding, MAX_SOURCE_BYTES, encoding_of, is_header, language_of};
use crate::work::MIB;

/// The most entries of all zips together.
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
    /// When each zip around it was last changed, and then when it was itself. A higher list is a later
    /// change. The times inside a zip are on another clock than those outside it.
    pub modified: Vec<u64>,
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
    entry_count: usize,
    unpacked_files: usize,
    unpacked_bytes: u64,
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
            entry_count: 0,
            unpacked_files: 0,
            unpacked_bytes: 0,
        })
    }

    /// The folder in which the students' files can be put together.
    pub fn scratch(&self) -> &Path {
        self.scratch.path()
    }

    /// Lists a zip, a folder or a single file.
    pub fn list(&mut self, root: &Path) -> Result<Vec<Entry>, CommandError> {
        if is_zip(root) && !root.is_dir() {
            let file = File::open(root).map_err(|error| cannot_read(root, error))?;
            let name = printable_path(root);
            let refusal = |why: Message| message!("{name}: {why}", "{name}: {why}", why = why);
            return Ok(self.list_zip(file, &[], 1).map_err(refusal)?);
        }
        let mut entries = Vec::new();
        let walk = WalkDir::new(root).into_iter();
        for found in walk.filter_entry(|found| {
            found.depth() == 0 || !is_ignored(&found.file_name().to_string_lossy())
        }) {
            let found = found.map_err(|error| cannot_list(root, error))?;
            let base = if root.is_dir() {
                root
            } else {
                root.parent().unwrap_or(root)
            };
            let relative = found.path().strip_prefix(base).unwrap_or(found.path());
            let (path, _) = split_path(&self.disk_name(relative));
            let since_epoch = || {
                found
                    .metadata()
                    .ok()?
                    .modified()
                    .ok()?
                    .duration_since(UNIX_EPOCH)
                    .ok()
            };
            let modified = vec![since_epoch().map_or(0, |time| time.as_secs())];
            if found.path_is_symlink() && (found.depth() > 0 || !root.is_dir()) {
                let content = Content::Unreadable(LINK.into());
                entries.push(Entry {
                    path,
                    modified,
                    content,
                });
            } else if found.path().is_file() {
                entries.extend(self.list_file(path, modified, found.path(), 0));
            } else if !path.is_empty() {
                let content = Content::Folder;
                entries.push(Entry {
                    path,
                    modified,
                    content,
                });
            }
        }
        Ok(entries)
    }

    /// A name on the disk is text, unless `unzip` has left it in the encoding of its zip.
    fn disk_name(&self, path: &Path) -> String {
        let bytes = path.as_os_str().as_encoded_bytes();
        encoding_of(bytes, self.encoding).decode(bytes).0.into()
    }

    /// Lists one file that is on the disk. A zip that is refused is one unreadable entry, so that one
    /// student's zip cannot stop the grading of the others.
    fn list_file(
        &mut self,
        path: Vec<String>,
        modified: Vec<u64>,
        on_disk: &Path,
        depth: usize,
    ) -> Vec<Entry> {
        let name = path.last().map_or("", String::as_str);
        let content = if is_zip(Path::new(name)) {
            let file = File::open(on_disk).map_err(Message::from);
            match file.and_then(|file| self.list_zip(file, &path, depth + 1)) {
                Ok(mut entries) if !entries.is_empty() => {
                    for entry in &mut entries {
                        entry.modified.splice(..0, modified.iter().copied());
                    }
                    return entries;
                }
                Ok(_) => Content::OtherFile,
                Err(why) => Content::Unreadable(why),
            }
        } else if is_code(name) {
            Content::Code(on_disk.into())
        } else {
            Content::OtherFile
        };
        vec![Entry {
            path,
            modified,
            content,
        }]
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
        let mut archive = ZipArchive::new(io::BufReader::new(file)).map_err(damaged)?;
        if self.entry_count + archive.len() > MAX_ENTRIES {
            return Err(message!(
                "the zips have more than {MAX_ENTRIES} entries",
                "zip의 항목이 {MAX_ENTRIES}개를 넘습니다"
            ));
        }
        let members = (0..archive.len()).map(|index| self.describe(&mut archive, index, outer));
        let members = members.collect::<Result<Vec<_>, _>>()?;
        let sizes = members.iter().filter_map(|member| member.bytes_to_unpack);
        let total_bytes = sizes.fold(self.unpacked_bytes, u64::saturating_add);
        if total_bytes > MAX_UNPACKED_BYTES {
            let limit = MAX_UNPACKED_BYTES / MIB as u64;
            return Err(message!(
                "the code and the inner zips have more than {limit} MiB",
                "코드와 안쪽 zip이 {limit} MiB를 넘습니다"
            ));
        }
        self.entry_count += archive.len();
        self.unpacked_bytes = total_bytes;

        let mut entries = Vec::new();
        for (index, member) in members.into_iter().enumerate() {
            let mut entry = member.entry;
            let unpack = |bytes| self.unpack(&mut archive, index, bytes);
            match member.bytes_to_unpack.map(unpack) {
                Some(Ok(on_disk)) => {
                    entries.extend(self.list_file(entry.path, entry.modified, &on_disk, depth))
                }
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

    fn describe(
        &self,
        archive: &mut Archive,
        index: usize,
        outer: &[String],
    ) -> Result<Member, Message> {
        let file = archive.by_index_raw(index).map_err(damaged)?;
        let encoding = encoding_of(file.name_raw(), self.encoding);
        let (path, is_whole) = split_path(&encoding.decode(file.name_raw()).0);
        let name = path.last().map_or("", String::as_str);
        let is_file = is_whole && !file.is_dir();
        let max_bytes = if is_zip(Path::new(name)) {
            u64::MAX
        } else if is_code(name) {
            // One byte more than the limit is enough for the row to say that the file is too large.
            MAX_SOURCE_BYTES as u64 + 1
        } else {
            0
        };
        let time = file.last_modified().map_or(0, |time| {
            u64::from(time.datepart()) << 16 | u64::from(time.timepart())
        });
        Ok(Member {
            bytes_to_unpack: (is_file && max_bytes > 0).then(|| file.size().min(max_bytes)),
            entry: Entry {
                path: [outer, &path].concat(),
                modified: vec![time],
                content: if is_file {
                    Content::OtherFile
                } else {
                    Content::Folder
                },
            },
        })
    }

    /// Unpacks no more than `bytes` of a member, whatever it really holds.
    fn unpack(
        &mut self,
        archive: &mut Archive,
        index: usize,
        bytes: u64,
    ) -> Result<PathBuf, Message> {
        self.unpacked_files += 1;
        let on_disk = self.scratch().join(self.unpacked_files.to_string());
        let member = archive.by_index(index).map_err(damaged)?;
        io::copy(&mut member.take(bytes), &mut File::create(&on_disk)?).map_err(damaged)?;
        Ok(on_disk)
    }
}

type Archive = ZipArchive<io::BufReader<File>>;

/// An entry of a zip, before it is unpacked.
struct Member {
    entry: Entry,
    /// It is `None` if the entry is only listed.
    bytes_to_unpack: Option<u64>,
}

fn damaged(error: impl std::fmt::Display) -> Message {
    message!(
        "it cannot be read as a zip ({error})",
        "zip으로 읽을 수 없습니다 ({error})"
    )
}
