//! A learner's source file.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use super::{Abort, EXTENSIONS, Language};
use crate::i18n::{cannot_read, file_too_large, message, printable_path};
use crate::input::decode;
use crate::work::MIB;

const MAX_BYTES: usize = 4 * MIB;

pub struct SourceFile {
    /// Absolute.
    pub path: PathBuf,
    pub language: Language,
    /// With LF line ends.
    pub text: String,
}

impl SourceFile {
    pub fn read(path: &Path) -> Result<Self, Abort> {
        let (mut bytes, name) = (Vec::new(), printable_path(path));
        let read = File::open(path)
            .and_then(|file| file.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes));
        if read.map_err(|error| Abort::Unusable(cannot_read(path, error)))? > MAX_BYTES {
            return Err(Abort::Unusable(file_too_large(path, MAX_BYTES)));
        }
        let language = Language::of(path).ok_or_else(|| {
            let korean = EXTENSIONS.replace(" or", ",");
            Abort::Unusable(message!("{name} is not a {EXTENSIONS} file; to run anything else, put its command after --", "{name} 파일의 확장자가 {korean} 중 하나가 아닙니다. 다른 프로그램은 -- 뒤에 실행 명령을 적으세요"))
        })?;
        let text = decode(&bytes).replace("\r\n", "\n").replace('\r', "\n");
        Ok(Self {
            path: std::path::absolute(path)?,
            language,
            text,
        })
    }

    pub fn read_if_known(path: &Path) -> Option<Self> {
        Language::of(path).and_then(|_| Self::read(path).ok())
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
