//! Writes `--feedback`: one report for each student, in a folder or in a zip for the course system.
//!
//! Grading again must renew a student's report, and must not replace one that the teacher has edited or
//! that is another student's. So a report ends with a *seal*: a checksum of whose it is, and one of its
//! text. A file whose seal does not match is left alone, and the new report gets another name.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::course_names::{CourseName, CourseSystem};
use super::inventory::is_zip;
use super::roster::Student;
use crate::i18n::{Message, cannot_read, cannot_write, message, printable, printable_path};
use crate::puzzles::random::fnv1a;
use crate::work::MIB;

/// A file's name has at most this many characters of the student's, which fits every file system.
const MAX_NAME_CHARS: usize = 60;
/// A longer file is no report of ours.
const MAX_REPORT_BYTES: u64 = MIB as u64;
const SEAL_START: &str = "gridjudge report ";

pub struct Feedback {
    path: PathBuf,
    is_zip: bool,
    puzzle_id: &'static str,
    /// The contents of each file that is there, by its name.
    files: BTreeMap<String, Vec<u8>>,
}

impl Feedback {
    pub fn open(path: &Path, puzzle_id: &'static str) -> Result<Self, Message> {
        let is_zip = is_zip(path) && !path.is_dir();
        let files = if is_zip {
            read_zip(path)
        } else {
            read_folder(path)
        };
        let files = files.map_err(|error| cannot_read(path, error))?;
        let is_a_report = |bytes: &Vec<u8>| String::from_utf8_lossy(bytes).contains(SEAL_START);
        if is_zip && !files.values().all(is_a_report) {
            let path = printable_path(path);
            return Err(message!(
                "{path} exists and holds other files than reports; choose another name",
                "{path} 파일이 이미 있고, 보고서가 아닌 파일이 들어 있습니다. 다른 이름을 쓰세요"
            ));
        }
        Ok(Self {
            path: path.into(),
            is_zip,
            puzzle_id,
            files,
        })
    }

    /// Writes a student's report. If it could not have its usual name, the result tells the teacher so.
    pub fn write(&mut self, student: &Student, report: &str) -> Result<Option<Message>, Message> {
        let owner = format!("{} {}", self.puzzle_id, student.identity);
        let is_hers = |bytes: &[u8]| {
            let text = String::from_utf8_lossy(bytes);
            let body = text.rfind(SEAL_START).map(|end| &text[..end]);
            body.is_some_and(|body| sealed(body, &owner) == text)
        };
        let earlier = self.files.iter().find(|(_, bytes)| is_hers(bytes));
        let earlier = earlier.map(|(name, _)| name.clone());
        if let Some(name) = &earlier {
            self.files.remove(name);
        }

        let stem = match &student.course_name {
            Some(course_name) if self.is_zip => stem_for_upload(course_name),
            _ => None,
        };
        // A name for an upload can change with a resubmission, and any other one stays.
        let kept_name = earlier.filter(|_| stem.is_none());
        let stem = stem.unwrap_or_else(|| plain(&student.name, "_"));
        let name = kept_name.clone().unwrap_or_else(|| self.free_name(&stem));
        let remark = (kept_name.is_none() && name != format!("{stem}.txt")).then(|| message!(
            "{stem}.txt was edited or is someone else's, so it is kept, and the new report is {name}",
            "{stem}.txt 파일은 수정되었거나 다른 사람의 것이라 그대로 두고, 새 보고서를 {name}에 썼습니다"
        ));
        let text = sealed(&format!("{}\n", printable(report)), &owner);
        self.files.insert(name.clone(), text.clone().into());

        let file = if self.is_zip {
            self.path.clone()
        } else {
            self.path.join(name)
        };
        let written = if self.is_zip {
            self.write_zip()
        } else {
            fs::write(&file, text)
        };
        written.map_err(|error| cannot_write(&file, error))?;
        Ok(remark)
    }

    /// Windows and macOS take two names for one if they differ only in their case.
    fn free_name(&self, stem: &str) -> String {
        let is_free = |name: &String| {
            self.files
                .keys()
                .all(|taken| taken.to_lowercase() != name.to_lowercase())
        };
        let numbered = (2..).map(|number| format!("{stem} ({number}).txt"));
        let mut names = std::iter::once(format!("{stem}.txt")).chain(numbered);
        names.find(is_free).expect("there are numbers without end")
    }

    /// Replaces the zip in one step, so that it is whole whenever grading is stopped.
    fn write_zip(&self) -> io::Result<()> {
        let folder = std::path::absolute(&self.path)?.with_file_name("");
        let mut zip = ZipWriter::new(NamedTempFile::new_in(folder)?);
        let options =
            SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
        for (name, bytes) in &self.files {
            zip.start_file(name, options)?;
            zip.write_all(bytes)?;
        }
        zip.finish()?.persist(&self.path)?;
        Ok(())
    }
}

fn sealed(body: &str, owner: &str) -> String {
    let [owner, text] = [owner, body].map(|text| fnv1a(text.as_bytes()));
    format!("{body}{SEAL_START}{owner:016x}-{text:016x}\n")
}

/// The name, without `.txt`, by which a course system's upload knows whose a file is.
fn stem_for_upload(
    CourseName {
        system,
        student,
        id,
        upload,
        ..
    }: &CourseName,
) -> Option<String> {
    // Both split a name at its underscores, and Canvas takes the first two numbers for the ids.
    let name = plain(student, "-");
    let is_a_number = name.bytes().all(|byte| byte.is_ascii_digit());
    match system {
        CourseSystem::Moodle => Some(format!("{name}_{id}_assignsubmission_file/feedback")),
        CourseSystem::Canvas if is_a_number => {
            Some(format!("student{name}_{id}_{upload}_feedback"))
        }
        CourseSystem::Canvas => Some(format!("{name}_{id}_{upload}_feedback")),
        CourseSystem::Blackboard => None,
    }
}

/// Makes a name that any file system takes.
fn plain(name: &str, in_place_of_others: &str) -> String {
    let name = name.replace(
        |c: char| !c.is_alphanumeric() && !" -()".contains(c),
        in_place_of_others,
    );
    format!("{name:.MAX_NAME_CHARS$}")
}

/// What cannot be read, such as a folder or a link, counts as an empty file.
fn read_folder(path: &Path) -> io::Result<BTreeMap<String, Vec<u8>>> {
    fs::create_dir_all(path)?;
    let mut files = BTreeMap::new();
    for entry in fs::read_dir(path)? {
        let entry = entry?;
        let is_file = entry.file_type()?.is_file();
        let bytes = is_file
            .then(|| File::open(entry.path()).and_then(read_start).ok())
            .flatten();
        files.insert(
            entry.file_name().to_string_lossy().into(),
            bytes.unwrap_or_default(),
        );
    }
    Ok(files)
}

fn read_zip(path: &Path) -> io::Result<BTreeMap<String, Vec<u8>>> {
    let mut files = BTreeMap::new();
    if path.exists() {
        let mut archive = ZipArchive::new(File::open(path)?)?;
        for index in 0..archive.len() {
            let file = archive.by_index(index)?;
            let name = String::from_utf8_lossy(file.name_raw()).into_owned();
            if !file.is_dir() {
                files.insert(name, read_start(file)?);
            }
        }
    }
    Ok(files)
}

fn read_start(file: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.take(MAX_REPORT_BYTES).read_to_end(&mut bytes)?;
    Ok(bytes)
}
