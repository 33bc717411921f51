//! Messages about files and other system errors, which the commands and the tester share.
//!
//! The standard library words its errors in English only, so the usual ones are translated here.

use std::io;
use std::path::Path;

use super::{Message, message, printable_path};
use crate::work::MIB;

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

pub fn cannot_read(path: &Path, error: io::Error) -> Message {
    let path = printable_path(path);
    let cause = Message::from(error);
    message!(
        "cannot read {path}: {cause}",
        "{path} 파일을 읽을 수 없습니다: {cause}",
        cause = cause
    )
}

pub fn file_too_large(path: &Path, max_bytes: usize) -> Message {
    let path = printable_path(path);
    let limit = max_bytes / MIB;
    message!(
        "{path} is over the limit of {limit} MiB",
        "{path} 파일이 한도인 {limit} MiB를 넘습니다"
    )
}

pub fn cannot_write(path: &Path, error: io::Error) -> Message {
    let path = printable_path(path);
    let cause = Message::from(error);
    message!(
        "cannot write {path}: {cause}",
        "{path} 파일을 쓸 수 없습니다: {cause}",
        cause = cause
    )
}
