//! Describes how to start a process: a learner's program, or a compiler.
//!
//! A [`Program`] is like a `std::process::Command`, but can be cloned and run many times. No shell
//! ever sees it, so its arguments need no quoting.

use std::ffi::{OsStr, OsString};
use std::io;
use std::path::{Path, PathBuf};

use super::Abort;
use crate::i18n::{message, printable_path};

/// An executable, with all that it is started with.
#[derive(Clone, Default)]
pub struct Program {
    pub path: OsString,
    pub args: Vec<OsString>,
    /// The variables that are set on top of gridjudge's own.
    pub env: Vec<(&'static str, OsString)>,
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
    /// The program's source, if it is interpreted. A script may look for files beside itself, so it
    /// goes into the same folder as they do.
    pub script: Option<Script>,
    /// The names of the files that hold the input.
    pub input_files: Vec<String>,
}

/// A source file that an interpreter runs.
#[derive(Clone)]
pub struct Script {
    pub name: String,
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

    pub fn in_folder(self, folder: WorkingFolder) -> Self {
        Self { folder, ..self }
    }

    /// The error to show when the system could not start this program.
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
