//! Reads an input that was copied out of notes or source code.
//!
//! Learners keep their inputs in comments, strings and arrays, and paste them with the wrapping:
//!
//! ```text
//! # 2 2        data = """2 2        int[][] board = {{1, 0}, {0, 1}};
//! # 1 0        1 0
//! # 0 1        0 1"""
//! ```
//!
//! Every text that a user sends is read by [`read`]. It tries the plain text form first, and looks
//! for a wrapping only if that fails. Line numbers in errors always refer to the text as it was
//! sent.

use super::array_literal::{self, MAX_SOURCE_BYTES};
use super::text::{self, is_prose, lines};
use super::{Format, Input, Warning};
use crate::error::{Code, Result};
use crate::i18n::{Message, message};

/// What a line starts with when all of it is a comment, or a quotation in Markdown.
const LINE_COMMENT_STARTS: [&str; 3] = ["#", ">", "//"];
/// The characters that those marks, and the marks of a block comment, are made of.
const COMMENT_CHARACTERS: [char; 4] = ['#', '/', '*', '>'];
/// The characters that open a string or a list on the right side of an assignment.
const VALUE_STARTS: [char; 4] = ['"', '\'', '`', '['];
/// The quotes and brackets that become spaces. The text reader already takes `"` for a space.
const QUOTES_AND_BRACKETS: [char; 6] = ['\'', '`', '[', ']', '{', '}'];

/// Reads the text form, with or without a wrapping.
pub(super) fn read(text: &str, format: &Format) -> Result<(Input, Vec<Warning>)> {
    let plain_error = match text::read(text, format) {
        Ok(read) => return Ok(read),
        // A grid that is too large stays too large, however it is wrapped.
        Err(error) if error.code == Code::OutsideServiceLimits => return Err(error),
        Err(error) => error,
    };
    if text.contains('\0') {
        return Err(plain_error.advising(advice_on_encoding()));
    }
    if text::starts_with_a_count(text, format) {
        return Err(plain_error.advising(advice_on_count()));
    }
    if text.len() > MAX_SOURCE_BYTES {
        return Err(plain_error);
    }

    if let Some(result) = array_literal::read(text, format) {
        return result;
    }
    if text.contains("[[") && plain_error.code == Code::BadHeader {
        return Err(plain_error.advising(advice_on_json()));
    }

    // If this reading fails too, the one that reached a later line has the more useful error.
    match text::read(&without_wrapping(text), format) {
        Err(error) if error.line <= plain_error.line => Err(plain_error),
        result => result,
    }
}

/// Removes comment marks, quotes and brackets from the text. Every line keeps its number.
fn without_wrapping(text: &str) -> String {
    // If some rows are outside comments, then the comments are remarks and not part of the grid.
    let comments_are_remarks = lines(text).any(|(_, line)| !is_comment(line) && !is_prose(line));
    let mut plain = String::with_capacity(text.len());
    for (_, line) in lines(text) {
        if comments_are_remarks && is_comment(line) {
            // The added word makes the text reader take this line for prose.
            plain += "comment ";
            plain += line;
        } else {
            plain += &without_assignment(line)
                .trim_matches(|c: char| c.is_whitespace() || COMMENT_CHARACTERS.contains(&c))
                .replace(QUOTES_AND_BRACKETS, " ");
        }
        plain.push('\n');
    }
    plain
}

fn is_comment(line: &str) -> bool {
    let line = line.trim_start();
    LINE_COMMENT_STARTS
        .iter()
        .any(|mark| line.starts_with(mark))
}

/// Removes the `data =` from a line such as `data = """2 2`. Other lines are returned whole.
fn without_assignment(line: &str) -> &str {
    match line.split_once('=') {
        Some((_, value)) if value.trim_start().starts_with(VALUE_STARTS) => value.trim_start(),
        _ => line,
    }
}

// Advice that is added to the error of the plain reading.

fn advice_on_encoding() -> Message {
    message!(
        "The input has NUL bytes: save it as UTF-8, or as UTF-16 with a byte-order mark",
        "입력에 NUL 바이트가 있습니다. UTF-8이나 BOM이 있는 UTF-16으로 저장하세요"
    )
}

fn advice_on_count() -> Message {
    message!(
        "If the first number counts the inputs, remove it and keep one input at a time",
        "첫 번째 수가 입력의 개수라면 그 줄을 지우고 입력을 하나만 남기세요"
    )
}

fn advice_on_json() -> Message {
    message!(
        "If this is JSON, remove whatever comes before its first {{ or [",
        "JSON이라면 첫 {{ 또는 [ 앞의 내용을 지우세요"
    )
}
