//! Reads a learner's source file, however her editor saved it.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};

use super::project::plain_path;
use super::{Abort, EXTENSIONS, Language, language_of};
use crate::i18n::{cannot_read, file_too_large, message, printable_path};
use crate::work::MIB;

/// The largest source file.
pub const MAX_BYTES: usize = 4 * MIB;

/// The encoding that the user has named for text that is not UTF-8. Without one, it is guessed.
pub type ChosenEncoding = Option<&'static Encoding>;

/// The encoding of some text. A guess prefers Korean, since a few words are too little to go by.
pub fn encoding_of(bytes: &[u8], chosen: ChosenEncoding) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    let guess = detector.guess(Some(b"kr"), Utf8Detection::Allow);
    chosen.filter(|_| guess != UTF_8).unwrap_or(guess)
}

/// A source file in a language that gridjudge can build.
pub struct SourceFile {
    /// The file's absolute path.
    pub path: PathBuf,
    pub language: Language,
    /// The code, with LF line ends.
    pub text: String,
    /// The user's choice, which holds for the other files of the program too.
    encoding: ChosenEncoding,
}

impl SourceFile {
    pub fn read(path: &Path, encoding: ChosenEncoding) -> Result<Self, Abort> {
        Self::read_as(language_of(path), path, encoding)
    }

    fn read_as(
        language: Option<Language>,
        path: &Path,
        encoding: ChosenEncoding,
    ) -> Result<Self, Abort> {
        let mut bytes = Vec::new();
        let limited = File::open(path).map(|file| file.take(MAX_BYTES as u64 + 1));
        let read = limited.and_then(|mut file| file.read_to_end(&mut bytes));
        read.map_err(|error| Abort::Unusable(cannot_read(path, error)))?;
        if bytes.len() > MAX_BYTES {
            return Err(Abort::Unusable(file_too_large(path, MAX_BYTES)));
        }
        let language = language.ok_or_else(|| unknown_language(path))?;
        Ok(Self::decode(plain_path(path), language, &bytes, encoding))
    }

    /// Makes a source of the bytes that a file at this path would have.
    pub fn decode(
        path: PathBuf,
        language: Language,
        bytes: &[u8],
        encoding: ChosenEncoding,
    ) -> Self {
        // A byte-order mark overrules the guess.
        let (text, _encoding, _had_errors) = encoding_of(bytes, encoding).decode(bytes);
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        Self {
            path,
            language,
            text,
            encoding,
        }
    }

    /// Reads a file if its name is that of a source, and it can be read.
    pub fn read_if_known(path: &Path, encoding: ChosenEncoding) -> Option<Self> {
        language_of(path).and_then(|_| Self::read(path, encoding).ok())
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
