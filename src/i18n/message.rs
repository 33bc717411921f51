//! Errors and warnings are worded in both languages where they arise. The front end picks one.

use std::io;

use crate::i18n::{Lang, Text};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Message(Box<[Box<str>; 2]>);

/// `format!` twice: English, then Korean. A named argument is itself in both languages.
macro_rules! message {
    ($en:literal, $ko:literal $(, $name:ident = $part:expr)* $(,)?) => {
        $crate::i18n::Message::new(
            format!($en $(, $name = $part.get($crate::i18n::Lang::En))*),
            format!($ko $(, $name = $part.get($crate::i18n::Lang::Ko))*),
        )
    };
}
pub(crate) use message;

impl Message {
    /// For [`message!`].
    pub fn new(en: String, ko: String) -> Self {
        Self(Box::new([en.into(), ko.into()]))
    }

    /// A name or a piece of the user's text, as a part of another message.
    pub fn verbatim(text: impl ToString) -> Self {
        Self::new(text.to_string(), text.to_string())
    }

    pub fn get(&self, lang: Lang) -> &str {
        lang.pick(&self.0[0], &self.0[1])
    }

    /// Adds a sentence.
    pub fn and(&self, more: &Self) -> Self {
        message!(
            "{first}. {more}",
            "{first}. {more}",
            first = self,
            more = more
        )
    }
}

impl From<Text> for Message {
    fn from(Text(en, ko): Text) -> Self {
        Self::new(en.into(), ko.into())
    }
}

impl From<io::Error> for Message {
    fn from(error: io::Error) -> Self {
        let korean = match error.kind() {
            io::ErrorKind::NotFound => "그런 파일이나 폴더가 없습니다".into(),
            io::ErrorKind::PermissionDenied => "권한이 없습니다".into(),
            io::ErrorKind::IsADirectory => "파일이 아니라 폴더입니다".into(),
            io::ErrorKind::AddrInUse => "이미 사용 중인 주소입니다".into(),
            _ => format!("시스템 오류 ({error})"),
        };
        Self::new(error.to_string(), korean)
    }
}

pub fn cannot_read(path: &std::path::Path, error: io::Error) -> Message {
    let (path, cause) = (super::printable_path(path), Message::from(error));
    message!(
        "cannot read {path}: {cause}",
        "{path} 파일을 읽을 수 없습니다: {cause}",
        cause = cause
    )
}

pub fn file_too_large(path: &std::path::Path, max_bytes: usize) -> Message {
    let (path, most) = (super::printable_path(path), max_bytes / crate::work::MIB);
    message!(
        "{path} is over the limit of {most} MiB",
        "{path} 파일이 한도인 {most} MiB를 넘습니다"
    )
}
