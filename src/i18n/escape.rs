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

/// A path for a message. It stays on one line, because a line break in it is shown as `\n`.
pub fn printable_path(path: &Path) -> String {
    let mut printable = String::new();
    for character in path.to_string_lossy().chars() {
        if is_control_or_bidi(character) {
            printable.extend(character.escape_default());
        } else {
            printable.push(character);
        }
    }
    printable
}
