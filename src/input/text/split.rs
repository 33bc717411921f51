//! Splits text into lines, and a line into tokens.
//!
//! Pasted text comes from every system and editor, so more characters count as a line break or a
//! separator than in the standard library. The reader of debug logs also uses [`lines`].

/// Text that is copied from a web page can hold this invisible character.
const ZERO_WIDTH_SPACE: char = '\u{200b}';
/// This invisible character ends up inside a text when files are joined.
const BYTE_ORDER_MARK: char = '\u{feff}';

/// Yields each line with its number, counting from 1. A line may end in LF, CRLF or CR.
pub fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut rest = text;
    let lines = std::iter::from_fn(move || {
        if rest.is_empty() {
            return None;
        }
        let end = memchr::memchr2(b'\n', b'\r', rest.as_bytes()).unwrap_or(rest.len());
        let (line, from_line_break) = rest.split_at(end);
        rest = match from_line_break.strip_prefix("\r\n") {
            Some(next_lines) => next_lines,
            None => from_line_break.get(1..).unwrap_or_default(),
        };
        Some(line)
    });
    (1..).zip(lines)
}

/// Yields those of the [`lines`] that have at least one token. They keep their numbers.
pub(super) fn non_blank_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    lines(text).filter(|(_, line)| tokens(line).next().is_some())
}

/// Yields the words and numbers of a line. Commas, semicolons and double quotes separate them as
/// white space does, so a row of a CSV file has the same tokens as a row of the text form.
pub(super) fn tokens(line: &str) -> impl Iterator<Item = &str> + Clone {
    let is_separator = |c: char| {
        c.is_whitespace() || matches!(c, ',' | ';' | '"' | ZERO_WIDTH_SPACE | BYTE_ORDER_MARK)
    };
    line.split(is_separator).filter(|token| !token.is_empty())
}
