//! Describes how to start a process: a learner's program, or a compiler.
//!
//! A [`Program`] is like a `std::process::Command`, but can be cloned and run many times. No shell
//! ever sees it, so its arguments need no quoting.

use std::ffi::{OsStr, OsString};
use std::io;
use std::path::{Path, PathBuf};

use crate::i18n::{Message, message, printable_path};

/// An executable, with all that it is started with.
#[derive(Clone, Default)]
pub struct Program {
    pub path: OsString,
    pub args: Vec<OsString>,
    /// Its environment variables. Outside the sandbox it has gridjudge's own too.
    pub env: Vec<(&'static str, OsString)>,
    /// The files and folders that the sandbox lets it read, besides the system's and its run's own.
    pub readable: Vec<PathBuf>,
    pub folder: WorkingFolder,
}

/// The folder that a program runs in.
#[derive(Clone, Default)]
pub enum WorkingFolder {
    /// The folder in which gridjudge was started.
    #[default]
    Current,
    In(PathBuf),
    /// A new folder for each run.
    Fresh(FolderContents),
}

/// What a fresh folder holds.
#[derive(Clone, Default)]
pub struct FolderContents {
    /// The program's sources, if it is interpreted. A script may look for files beside itself, so it
    /// goes into the same folder as they do.
    pub scripts: Vec<SourceCopy>,
    /// The subfolder that the program starts in, which is that of its main source.
    pub current: PathBuf,
    /// The files that hold the input, as paths from the current folder.
    pub input_files: Vec<PathBuf>,
}

/// A source as it is written into a temporary folder.
#[derive(Clone)]
pub struct SourceCopy {
    /// Its path inside that folder.
    pub path: PathBuf,
    pub code: String,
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

    pub fn reading(mut self, paths: impl IntoIterator<Item = impl Into<PathBuf>>) -> Self {
        self.readable.extend(paths.into_iter().map(Into::into));
        self
    }

    pub fn in_folder(self, folder: WorkingFolder) -> Self {
        Self { folder, ..self }
    }

    /// The error to show when the system could not start this program.
    pub fn cannot_start(&self, error: &io::Error) -> Message {
        let name = printable_path(Path::new(&self.path));
        match error.kind() {
            io::ErrorKind::NotFound => message!(
                "{name} was not found; install it, or check the PATH",
                "{name} 프로그램을 찾지 못했습니다. 설치하거나 PATH를 확인하세요"
            ),
            _ => message!(
                "cannot start {name}: {error}",
                "{name} 프로그램을 시작할 수 없습니다 ({error})"
            ),
        }
    }
}
