//! An input as it is kept in notes and source files: in a comment, a string or an array literal.
//!
//! These are tried only on text that the plain reader refuses, and they keep its line numbers.

use super::json::Json;
use super::json_grid::read_grid_carefully;
use super::text::{self, Skipped, is_prose, lines};
use super::{Format, Input, Warning};
use crate::error::{Code, Error, Result};
use crate::i18n::message;

/// A grid this long was not typed into a source file.
const LONGEST: usize = 1 << 20;
const COMMENT_MARKS: [char; 4] = ['#', '/', '*', '>'];
/// With more than these around it, an array is as likely a program's table of directions.
const MAX_LINES_AROUND: usize = 4;

type Read = Result<(Input, Vec<Warning>)>;

pub fn read(text: &str, format: &Format) -> Read {
    let refusal = match text::read(text, format) {
        Err(error) if error.code != Code::OutsideServiceLimits => error,
        outcome => return outcome,
    };
    if text.contains('\0') {
        return Err(refusal.advising(message!(
            "The input has NUL bytes: save it as UTF-8, or as UTF-16 with a byte-order mark",
            "입력에 NUL 바이트가 있습니다. UTF-8이나 BOM이 있는 UTF-16으로 저장하세요"
        )));
    }
    if text::starts_with_a_count(text, format) {
        return Err(refusal.advising(message!(
            "If the first number counts the inputs, remove it and keep one input at a time",
            "첫 번째 수가 입력의 개수라면 그 줄을 지우고 입력을 하나만 남기세요"
        )));
    }
    if text.len() > LONGEST {
        return Err(refusal);
    }
    if let Some(outcome) = read_literal(text, format) {
        return outcome;
    }
    if text.contains("[[") && refusal.code == Code::BadHeader {
        return Err(refusal.advising(message!(
            "If this is JSON, remove whatever comes before its first {{ or [",
            "JSON이라면 첫 {{ 또는 [ 앞의 내용을 지우세요"
        )));
    }
    // The reading that gets further knows better what is wrong.
    match text::read(&unwrapped(text), format) {
        Err(error) if error.line <= refusal.line => Err(refusal),
        outcome => outcome,
    }
}

/// For what starts like JSON and is not: `{{1, 0}, {0, 1}}`, or `[[1, 0], [0, 1],];`.
pub fn read_bare_literal(text: &str, format: &Format) -> Option<Read> {
    let is_bare = text.len() <= LONGEST && !text.contains(|c: char| c.is_alphabetic() || c == '"');
    is_bare.then(|| read_literal(text, format))?
}

/// None unless the text is an array of arrays of numbers, with no more than a declaration around it.
fn read_literal(text: &str, format: &Format) -> Option<Read> {
    let (start, end, json) = find_literal(text)?;
    let (before, after) = (&text[..start], &text[end..]);
    if let Some((second, ..)) = find_literal(after) {
        return Some(Err(
            text::another_input().on_line(lines(&text[..=end + second]).count())
        ));
    }
    let below = lines(&text[..end]).count() - 1;
    let around = lines(before).chain(lines(after).map(|(number, line)| (below + number, line)));
    let opens_more =
        |line: &str| line.matches(['[', '{']).count() != line.matches([']', '}']).count();
    let mut skipped = Skipped::default();
    for (index, (number, line)) in around
        .filter(|(_, line)| !matches!(line.trim(), "" | ";"))
        .enumerate()
    {
        if index == MAX_LINES_AROUND || !is_prose(line) || opens_more(line) {
            return None;
        }
        skipped.add(number, line);
    }
    let line = lines(&text[..=start]).count();
    let grid = read_grid_carefully(Json::parse(&json).ok()?, format);
    let grid = grid.map_err(|error| Error {
        pointer: None,
        ..error.on_line(line)
    });
    Some(grid.map(|grid| (format.input(grid), skipped.warning().into_iter().collect())))
}

/// Where the first one starts and ends, and the same in JSON.
fn find_literal(text: &str) -> Option<(usize, usize, String)> {
    let opens_rows = |&(at, _): &(usize, &str)| {
        let row = text[at + 1..].trim_start().strip_prefix(['[', '{']);
        row.is_some_and(|row| {
            row.trim_start()
                .starts_with(|c: char| c.is_ascii_digit() || c == '-')
        })
    };
    let (start, _) = text.match_indices(['[', '{']).find(opens_rows)?;
    let (mut json, mut depth) = (String::new(), 0);
    for (at, letter) in text[start..].char_indices() {
        match letter {
            '[' | '{' => {
                json.push('[');
                depth += 1;
            }
            ']' | '}' => {
                json.truncate(json.trim_end().trim_end_matches(',').len());
                json.push(']');
                depth -= 1;
            }
            _ => json.push(letter),
        }
        if depth == 0 {
            return Some((start, start + at + 1, json));
        }
    }
    None
}

/// Without comment marks, quotes and brackets. If some rows are outside comments, the comments are titles.
fn unwrapped(text: &str) -> String {
    let is_comment = |line: &str| {
        ["#", ">", "//"]
            .iter()
            .any(|mark| line.trim_start().starts_with(mark))
    };
    let has_live_rows = lines(text).any(|(_, line)| !is_comment(line) && !is_prose(line));
    let mut plain = String::with_capacity(text.len());
    for (_, line) in lines(text) {
        if has_live_rows && is_comment(line) {
            plain += "comment ";
            plain += line;
        } else {
            let value = line.split_once('=').map(|(_, value)| value.trim_start());
            let line = value
                .filter(|value| value.starts_with(['"', '\'', '`', '[']))
                .unwrap_or(line);
            let line = line.trim_matches(|c: char| c.is_whitespace() || COMMENT_MARKS.contains(&c));
            plain += &line.replace(['\'', '`', '[', ']', '{', '}'], " ");
        }
        plain.push('\n');
    }
    plain
}
