//! Reads a learner's source file, however her editor saved it.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use encoding_rs::Encoding;

use super::project::plain_path;
use super::{Abort, EXTENSIONS, Language};
use crate::i18n::{cannot_read, file_too_large, message, printable_path};
use crate::work::MIB;

/// The largest source file.
pub const MAX_BYTES: usize = 4 * MIB;

/// A source file in a language that gridjudge can build.
pub struct SourceFile {
    /// The file's absolute path.
    pub path: PathBuf,
    pub language: Language,
    /// The code, with LF line ends.
    pub text: String,
    /// The encoding that it was read in, unless it has a byte-order mark.
    pub encoding: &'static Encoding,
}

impl SourceFile {
    pub fn read(path: &Path, encoding: &'static Encoding) -> Result<Self, Abort> {
        Self::read_as(Language::of(path), path, encoding)
    }

    fn read_as(
        language: Option<Language>,
        path: &Path,
        encoding: &'static Encoding,
    ) -> Result<Self, Abort> {
        let mut bytes = Vec::new();
        let limited = File::open(path).map(|file| file.take(MAX_BYTES as u64 + 1));
        let read = limited.and_then(|mut file| file.read_to_end(&mut bytes));
        read.map_err(|error| Abort::Unusable(cannot_read(path, error)))?;
        if bytes.len() > MAX_BYTES {
            return Err(Abort::Unusable(file_too_large(path, MAX_BYTES)));
        }
        let (text, _encoding, _had_errors) = encoding.decode(&bytes);
        Ok(Self {
            path: plain_path(path),
            language: language.ok_or_else(|| unknown_language(path))?,
            text: text.replace("\r\n", "\n").replace('\r', "\n"),
            encoding,
        })
    }

    /// Reads a file if its name is that of a source, and it can be read.
    pub fn read_if_known(path: &Path, encoding: &'static Encoding) -> Option<Self> {
        Language::of(path).and_then(|_| Self::read(path, encoding).ok())
    }

    /// Reads another file of the same program, such as a header.
    pub fn read_other(&self, path: &Path) -> Option<Self> {
        let read = || Self::read_as(Some(self.language), path, self.encoding).ok();
        path.is_file().then(read)?
    }

    pub fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(&self.path)
    }

    pub fn name(&self) -> String {
        self.path
            .file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .into()
    }
}

fn unknown_language(path: &Path) -> Abort {
    let name = printable_path(path);
    let korean_list = EXTENSIONS.replace(" or", ",");
    Abort::Unusable(message!(
        "{name} is not a {EXTENSIONS} file; to run anything else, put its command after --",
        "{name} 파일의 확장자가 {korean_list} 중 하나가 아닙니다. \
         다른 프로그램은 -- 뒤에 실행 명령을 적으세요"
    ))
}
