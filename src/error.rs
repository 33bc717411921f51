//! The one error type: a stable code, a sentence for a person, and a place to look.

use std::fmt;

use serde::Serialize;
use utoipa::ToSchema;

use crate::i18n::{Lang, Message, message};

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What went wrong, for programs. A code keeps its meaning; later releases may add more.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "kebab-case")]
#[schema(as = ErrorCode)]
pub enum Code {
    EmptyBody,
    BrokenBody,
    MalformedJson,
    BadQuery,
    Unauthorized,
    NotFound,
    MethodNotAllowed,
    BodyTooSlow,
    BodyTooLarge,
    CompressedBody,
    UnknownField,
    MissingField,
    InvalidField,
    ConflictingFields,
    BadHeader,
    BadSize,
    RowLength,
    RowCount,
    NotAnInteger,
    CellOutOfRange,
    OutsideServiceLimits,
    OutsideContestLimits,
    OverMemoryBudget,
    UnknownCase,
    NoBoards,
    BadState,
    Internal,
    Busy,
    Deadline,
    ShuttingDown,
}

impl Code {
    /// The code as the API spells it.
    pub fn name(self) -> String {
        serde_json::json!(self).as_str().unwrap_or_default().into()
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    pub code: Code,
    pub detail: Message,
    /// A JSON pointer into the request.
    pub pointer: Option<String>,
    /// A line of the text form, from 1.
    pub line: Option<usize>,
}

impl Error {
    pub fn new(code: Code, detail: Message) -> Self {
        Self {
            code,
            detail,
            pointer: None,
            line: None,
        }
    }

    pub fn internal(cause: impl fmt::Display) -> Self {
        Self::new(
            Code::Internal,
            message!(
                "the server failed: {cause}",
                "서버 내부 오류입니다 ({cause})"
            ),
        )
    }

    pub fn at(self, pointer: impl Into<String>) -> Self {
        Self {
            pointer: Some(pointer.into()),
            ..self
        }
    }

    /// Moves the pointer below `parent`, for an error that was found inside a JSON value.
    pub fn inside(self, parent: impl fmt::Display) -> Self {
        let pointer = format!("/{parent}{}", self.pointer.as_deref().unwrap_or_default());
        self.at(pointer)
    }

    pub fn on_line(self, line: usize) -> Self {
        let detail = message!(
            "line {line}: {what}",
            "{line}번째 줄: {what}",
            what = self.detail
        );
        Self {
            detail,
            line: Some(line),
            ..self
        }
    }

    pub fn advising(self, advice: Message) -> Self {
        Self {
            detail: self.detail.and(&advice),
            ..self
        }
    }

    /// The detail and its place, where they cannot be shown apart.
    pub fn message(&self) -> Message {
        match self
            .pointer
            .as_deref()
            .filter(|pointer| !pointer.is_empty())
            .map(str::escape_debug)
        {
            None => self.detail.clone(),
            Some(pointer) => {
                message!(
                    "{what} (at {pointer})",
                    "{what} (위치: {pointer})",
                    what = self.detail
                )
            }
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.message().get(Lang::En))
    }
}

impl std::error::Error for Error {}

/// Quotes a user's text for a message: short, and with control characters escaped.
pub fn quote(text: &str) -> String {
    const SHOWN: usize = 24;
    match text.char_indices().nth(SHOWN) {
        Some((end, _)) => format!("{:?}…", &text[..end]),
        None => format!("{text:?}"),
    }
}

/// "1 row" or "3 rows".
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
