//! Making a user's text safe to show in a terminal or a log.
//!
//! A file's name or a program's output can hold characters that move the cursor, start a new log
//! line or reverse the text around them. The commands and the server's log show those as escapes.

use std::path::Path;

/// Whether a terminal would act on this character instead of showing it. That is true of control
/// characters, and of Unicode's marks for the direction of text.
pub fn is_control_or_bidi(character: char) -> bool {
    character.is_control() || matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Shows control characters as escapes. Line breaks and tabs stay as they are.
pub fn printable(text: &str) -> String {
    escaped(text, &['\n', '\t'])
}

/// A path for a message. It stays on one line, because a line break in it is shown as `\n`.
pub fn printable_path(path: &Path) -> String {
    escaped(&path.to_string_lossy(), &[])
}

fn escaped(text: &str, kept: &[char]) -> String {
    let mut escaped = String::new();
    for character in text.chars() {
        if is_control_or_bidi(character) && !kept.contains(&character) {
            escaped.extend(character.escape_default());
        } else {
            escaped.push(character);
        }
    }
    escaped
}
