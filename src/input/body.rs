//! The first step of reading any request: its bytes become text.
//!
//! This file also says how much memory the whole of the reading can take. The server asks for that
//! bound before it lets a request be parsed.

use std::borrow::Cow;

use crate::error::{Code, Error, Result};
use crate::i18n::message;

/// Decodes bytes as UTF-8, or as UTF-16 if they start with its byte-order mark.
///
/// This never fails. Invalid bytes become the replacement character, U+FFFD.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let (text, _encoding, _had_errors) = encoding_rs::UTF_8.decode(bytes);
    text
}

/// Decodes a request's body as [`decode`] does, and refuses one that holds only white space.
pub fn decode_body(bytes: &[u8]) -> Result<Cow<'_, str>> {
    let text = decode(bytes);
    if text.trim_start().is_empty() {
        return Err(empty_body());
    }
    Ok(text)
}

/// Upper bounds, in bytes, on the memory that reading a body takes. They hold for every kind of
/// request.
pub struct ParseMemory {
    /// The most that is in use while the body is read. The body itself is not counted.
    pub peak: usize,
    /// The most that the parsed request holds afterwards.
    pub kept: usize,
}

impl ParseMemory {
    /// The bounds for this body. They depend only on its length, and on whether it is UTF-8.
    pub fn of(body: &[u8]) -> Self {
        /// An invalid byte decodes to U+FFFD, which takes three bytes.
        const MAX_TEXT_PER_BYTE: usize = 3;
        /// The decoder's buffer holds that text, and has room to spare.
        const MAX_BUFFER_PER_BYTE: usize = 4;
        /// A JSON string is unescaped into a buffer that can double, and is then copied once more.
        const MAX_COPIES_OF_TEXT: usize = 3;
        /// A batch keeps a record for each case, and perhaps a warning in two languages. For a tiny
        /// case those are several times as large as its JSON.
        const MAX_RECORDS_PER_BYTE: usize = 8;
        /// This is enough for the records of 1,000 cases, which is the most that a batch may have.
        const MAX_RECORD_BYTES: usize = 320 << 10;

        let is_utf8 = encoding_rs::Encoding::utf8_valid_up_to(body) == body.len();
        let mut decoder_buffer = 0;
        let mut text = body.len();
        if !is_utf8 {
            decoder_buffer = MAX_BUFFER_PER_BYTE * body.len();
            text = MAX_TEXT_PER_BYTE * body.len();
        }
        let records = (MAX_RECORDS_PER_BYTE * body.len()).min(MAX_RECORD_BYTES);
        Self {
            peak: decoder_buffer + MAX_COPIES_OF_TEXT * text + records,
            kept: text + records,
        }
    }
}

fn empty_body() -> Error {
    let detail = message!(
        "the input is empty; give a grid as JSON or in the puzzle's text form",
        "입력이 비어 있습니다. 격자를 문제의 입력 형식이나 JSON으로 적어 주세요"
    );
    Error::new(Code::EmptyBody, detail)
}
