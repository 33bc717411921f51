//! Splits a line of a log into tokens, and turns each token into a *symbol*.
//!
//! A symbol is an `i32`, so that rows are cheap to keep and to compare. The symbol of a number is
//! that number. The symbol of any other token, such as `.` or `None`, is a hash of the token that
//! lies below [`MIN_NUMBER`].

use crate::input::number;
use crate::puzzles::random::fnv1a;

/// The number of bits that a word's symbol keeps of its hash.
const WORD_BITS: u32 = 30;
/// The lowest symbol of a number. The symbols of words are below it.
pub const MIN_NUMBER: i32 = i32::MIN + (1 << WORD_BITS);

/// The brackets of lists and of tuples. Python's `zip` turns a board into rows that are tuples.
pub const OPENING_BRACKETS: [char; 2] = ['[', '('];
pub const CLOSING_BRACKETS: [char; 2] = [']', ')'];
const QUOTES: [char; 2] = ['\'', '"'];

/// The words that programs often print for a cell.
const USUAL_WORDS: [&str; 9] = [
    "none", "null", "nil", "nan", "empty", "inf", "-inf", "true", "false",
];

/// Yields the numbers, marks and words of a text, without their quotes.
pub fn split(text: &str) -> impl Iterator<Item = &str> {
    let is_separator = |c: char| c.is_whitespace() || matches!(c, ',' | ';' | '|');
    // A list of strings prints a blank cell as ' ', which splits into two quotes. We keep the first.
    let mut in_quotes = false;
    let pieces = text.split(is_separator).filter(move |&piece| {
        let is_lone_quote = matches!(piece, "'" | "\"");
        in_quotes ^= is_lone_quote;
        !is_lone_quote || in_quotes
    });
    pieces.map(without_quotes).flat_map(split_before_minus)
}

/// Removes the quotes around a token. An empty string keeps them, so that it still counts as a cell.
fn without_quotes(piece: &str) -> &str {
    if piece.len() > "''".len() {
        piece.trim_matches(QUOTES)
    } else {
        piece
    }
}

/// Splits `3-1-2` into three numbers, as `printf("%2d")` leaves no space before a negative one.
fn split_before_minus(mut piece: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let mut pairs = piece.as_bytes().windows(2);
        let last_digit = pairs.position(|pair| pair[0].is_ascii_digit() && pair[1] == b'-');
        let (token, rest) = piece.split_at(last_digit.map_or(piece.len(), |digit| digit + 1));
        piece = rest;
        (!token.is_empty()).then_some(token)
    })
}

/// Splits a line such as `3: 1 0 1` or `3 | 1 0 1` into its row number and its cells. It returns
/// `None` if the line has no row number.
pub fn split_row_number(line: &str) -> Option<(u64, &str)> {
    const AFTER_ROW_NUMBER: [char; 2] = [':', '|'];
    let line = line.trim_start();
    let (digits, rest) = line.split_at(line.find(|c: char| !c.is_ascii_digit())?);
    let cells = rest.trim_start().strip_prefix(AFTER_ROW_NUMBER)?;
    // In `1 | 0 | 1` the bars separate cells.
    if cells.contains(AFTER_ROW_NUMBER) || cells.trim().is_empty() {
        return None;
    }
    Some((digits.parse().ok()?, cells))
}

/// The symbol that stands for a token.
pub fn symbol(token: &str) -> i32 {
    match number::integer(token) {
        Some(number) => number.clamp(MIN_NUMBER.into(), i32::MAX.into()) as i32,
        None => i32::MIN + (fnv1a(token.as_bytes()) >> (u64::BITS - WORD_BITS)) as i32,
    }
}

/// Whether programs often print this token for a cell, as they do `X`, `--` and `None`.
pub fn is_usual_mark(token: &str) -> bool {
    let is_usual_word = |word: &&str| token.eq_ignore_ascii_case(word);
    token.chars().nth(1).is_none()
        || !token.contains(char::is_alphabetic)
        || USUAL_WORDS.iter().any(is_usual_word)
}
