//! Something that can be run. No shell is involved.

use std::ffi::{OsStr, OsString};
use std::io;
use std::path::{Path, PathBuf};

use super::Abort;
use crate::i18n::{message, printable_path};

#[derive(Clone, Default)]
pub struct Program {
    pub path: OsString,
    pub args: Vec<OsString>,
    pub env: Vec<(&'static str, OsString)>,
    pub place: WorkingFolder,
}

/// The folder that it runs in.
#[derive(Clone, Default)]
pub enum WorkingFolder {
    #[default]
    Current,
    In(PathBuf),
    /// A new one for each run.
    Fresh(FolderContents),
}

/// What a fresh folder holds.
#[derive(Clone, Default)]
pub struct FolderContents {
    /// A name and its code. A script looks for files beside itself, so it goes where they are.
    pub script: Option<(String, String)>,
    /// Each of these holds the input.
    pub input_files: Vec<String>,
}

impl Program {
    pub fn new(path: impl Into<OsString>) -> Self {
        Self {
            path: path.into(),
            ..Self::default()
        }
    }

    pub fn args(mut self, args: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Self {
        self.args
            .extend(args.into_iter().map(|arg| arg.as_ref().into()));
        self
    }

    pub fn env(mut self, name: &'static str, value: impl Into<OsString>) -> Self {
        self.env.push((name, value.into()));
        self
    }

    pub fn at(self, place: WorkingFolder) -> Self {
        Self { place, ..self }
    }

    pub fn cannot_start(&self, error: &io::Error) -> Abort {
        let name = printable_path(Path::new(&self.path));
        Abort::Unusable(match error.kind() {
            io::ErrorKind::NotFound => message!(
                "{name} was not found; install it, or check the PATH",
                "{name} 프로그램을 찾지 못했습니다. 설치하거나 PATH를 확인하세요"
            ),
            _ => message!(
                "cannot start {name}: {error}",
                "{name} 프로그램을 시작할 수 없습니다 ({error})"
            ),
        })
    }
}
