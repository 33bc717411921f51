//! The error type that the whole crate uses.
//!
//! An [`Error`] has a [`Code`] for programs, a message for people in both languages, and the place
//! in the request that is at fault. The server turns it into a problem response, the commands print
//! it, and the library wraps it. The functions at the end help to word its message.

use std::fmt;

use serde::Serialize;
use utoipa::ToSchema;

use crate::i18n::{Lang, Message, message};

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// The kind of an error, for programs to act on. A code keeps its meaning in later releases, which
/// may add more.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "kebab-case")]
#[schema(as = ErrorCode)]
#[cfg_attr(
    not(feature = "cli"),
    expect(dead_code, reason = "many codes are about HTTP")
)]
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
    /// The code as the API spells it, such as `row-length`.
    pub fn name(self) -> String {
        serde_json::json!(self).as_str().unwrap_or_default().into()
    }
}

/// Why a request was refused or could not be finished.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    pub code: Code,
    /// What is wrong and what would be right.
    pub detail: Message,
    /// A JSON pointer to the value at fault, such as `/grid/1`. The whole body is `""`.
    pub pointer: Option<String>,
    /// The line at fault in the text form, counted from 1.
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

    /// An error that is our own fault, and not the request's.
    pub fn internal(cause: impl fmt::Display) -> Self {
        Self::new(
            Code::Internal,
            message!(
                "the server failed: {cause}",
                "서버 내부 오류입니다 ({cause})"
            ),
        )
    }

    /// Sets the JSON pointer.
    pub fn at(self, pointer: impl Into<String>) -> Self {
        Self {
            pointer: Some(pointer.into()),
            ..self
        }
    }

    /// Puts a field's name or an array's index in front of the pointer, for an error that was found
    /// inside that value. For example, `/1` inside `grid` is `/grid/1`.
    pub fn inside(self, parent: impl fmt::Display) -> Self {
        let pointer = format!("/{parent}{}", self.pointer.as_deref().unwrap_or_default());
        self.at(pointer)
    }

    /// Sets the line, and also names it at the start of the detail.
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

    /// Adds a sentence of advice to the detail.
    pub fn advising(self, advice: Message) -> Self {
        Self {
            detail: self.detail.and(&advice),
            ..self
        }
    }

    /// The detail together with the pointer, for a caller that can show only one line of text.
    pub fn message(&self) -> Message {
        let pointer = self.pointer.as_deref().unwrap_or_default();
        if pointer.is_empty() {
            return self.detail.clone();
        }
        let pointer = pointer.escape_debug();
        message!(
            "{what} (at {pointer})",
            "{what} (위치: {pointer})",
            what = self.detail
        )
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.message().get(Lang::En))
    }
}

impl std::error::Error for Error {}

/// Quotes a user's text for a message. It cuts a long text short, and escapes control characters.
pub fn quote(text: &str) -> String {
    const MAX_CHARS: usize = 24;
    match text.char_indices().nth(MAX_CHARS) {
        Some((end, _)) => format!("{:?}…", &text[..end]),
        None => format!("{text:?}"),
    }
}

/// A number with an English noun in the right form, such as "1 row" or "3 rows".
pub fn count(number: usize, noun: &str) -> String {
    let ending = if number == 1 { "" } else { "s" };
    format!("{number} {noun}{ending}")
}
