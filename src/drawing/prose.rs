//! Lays out sentences: the paragraphs, labels and indented lines of a report.

use console::measure_text_width;

use super::Layout;

/// Longer lines of prose are hard to read, even on a wide terminal.
const MAX_PARAGRAPH_WIDTH: usize = 100;
const INDENT: &str = "  ";

impl Layout {
    /// A paragraph, indented and broken between words. The text ends with a line break.
    pub fn paragraph(self, text: &str) -> String {
        let max_width = self.width.min(MAX_PARAGRAPH_WIDTH);
        let mut lines: Vec<String> = Vec::new();
        for word in text.split(' ') {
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

    /// A text in bold, if this layout has colours.
    pub fn bold(self, text: &str) -> String {
        self.style().bold().apply_to(text).to_string()
    }
}

/// Each line with an indent before it and a line break after it.
pub fn indented(lines: &[String]) -> String {
    lines
        .iter()
        .map(|line| format!("{INDENT}{line}\n"))
        .collect()
}
