//! Laying out sentences and boards for standard output.
//!
//! The commands that print reports share these functions. Lines are broken to the terminal's width,
//! and the `console` crate drops the colours when the output is not a terminal.

use console::{measure_text_width, style};

use crate::drawing::{self, Layout};
use crate::i18n::{Lang, is_control_or_bidi};
use crate::judge::diagnosis::Diagnosis;
use crate::puzzles::Panel;

/// Longer lines of prose are hard to read, even on a wide terminal.
const MAX_PARAGRAPH_WIDTH: usize = 100;
const INDENT: &str = "  ";

/// Draws boards side by side, as many in a row as the terminal has room for.
pub fn side_by_side(panels: &[Panel], lang: Lang) -> String {
    drawing::side_by_side(panels, lang, Layout::of_stdout())
}

/// Names each mistake of a diagnosis, with its hint below it.
pub fn diagnosis(mistakes: &[Diagnosis], lang: Lang) -> String {
    let lead = style(lang.pick("Consistent with:", "일치하는 실수:")).bold();
    let mut text = String::new();
    for found in mistakes {
        text += &format!("{lead} {} ({})\n", found.title, found.mistake);
        text += &wrapped(found.hint);
    }
    text
}

/// A paragraph, indented and broken between words. The text ends with a line break.
pub fn wrapped(paragraph: &str) -> String {
    let max_width = Layout::of_stdout().width.min(MAX_PARAGRAPH_WIDTH);
    let mut lines: Vec<String> = Vec::new();
    for word in paragraph.split(' ') {
        match lines.last_mut() {
            Some(line) if measure_text_width(&format!("{line} {word}")) < max_width => {
                line.push(' ');
                line.push_str(word);
            }
            _ => lines.push(format!("{INDENT}{word}")),
        }
    }
    lines.join("\n") + "\n"
}

/// Shows control characters as escapes, so that a program's output cannot drive the terminal. Line
/// breaks and tabs stay as they are.
pub fn printable(text: &str) -> String {
    let mut printable = String::new();
    for character in text.chars() {
        if is_control_or_bidi(character) && !matches!(character, '\n' | '\t') {
            printable.extend(character.escape_default());
        } else {
            printable.push(character);
        }
    }
    printable
}
