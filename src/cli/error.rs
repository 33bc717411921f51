//! The error that ends a command before it has done its work.
//!
//! A subcommand passes any kind of error up with `?`, which turns it into a [`CommandError`].
//! `cli::run` prints that in the user's language, and exits with the status 2. A program that is
//! judged wrong is not an error: it is a result, with the status 1.

use std::io;
use std::path::Path;
use std::process::ExitCode;

use crate::error::{Error, quote};
use crate::i18n::{Message, message, printable_path};

/// What a subcommand returns: the status to exit with, or the reason why it could not finish.
pub type CommandResult = Result<ExitCode, CommandError>;

/// Why a command could not do its work, in both languages.
pub struct CommandError(pub Message);

impl CommandError {
    /// The error for bad content in a file. It puts the file's name in front of the message.
    pub fn in_file(path: &Path, error: &Error) -> Self {
        let path = printable_path(path);
        Self(message!(
            "{path}: {error}",
            "{path}: {error}",
            error = error.message()
        ))
    }

    /// The error for an `id` that is not among the `known` ones. `kind` says what it should have
    /// been the id of, such as a pattern.
    pub fn unknown<'a>(kind: &Message, id: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        let id = quote(id);
        let known = Vec::from_iter(known).join(", ");
        if known.is_empty() {
            return Self(message!(
                "there is no {kind} {id}; this puzzle has none",
                "없는 {kind}입니다: {id}. 이 문제에는 하나도 없습니다",
                kind = kind
            ));
        }
        Self(message!(
            "there is no {kind} {id}; choose from {known}",
            "없는 {kind}입니다: {id}. {known} 중에서 고르세요",
            kind = kind
        ))
    }
}

impl From<Message> for CommandError {
    fn from(message: Message) -> Self {
        Self(message)
    }
}

impl From<Error> for CommandError {
    fn from(error: Error) -> Self {
        Self(error.message())
    }
}

impl From<io::Error> for CommandError {
    fn from(error: io::Error) -> Self {
        Self(error.into())
    }
}
