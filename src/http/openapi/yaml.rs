//! Laying out the OpenAPI document as YAML that a person can read.
//!
//! YAML libraries for serde put every element on a line of its own, so a 5×5 grid takes 25 lines.
//! Here a list or a map goes on one line if it fits, and a text of several lines is a `|` block.
//! A test reads the result back with a real YAML parser.

use serde_json::Value;

/// A list or a map stays on one line if the line is then no longer than this.
const MAX_LINE_CHARS: usize = 140;
const INDENT: &str = "  ";
/// Words that YAML 1.1 or 1.2 would read as a boolean or a null, in any letter case.
const RESERVED_WORDS: [&str; 9] = ["true", "false", "null", "yes", "no", "on", "off", "y", "n"];

/// Writes a JSON object as a YAML document.
pub fn to_string(document: &Value) -> String {
    let mut yaml = String::new();
    for line in block_lines(document, 0) {
        yaml += line.trim_end();
        yaml.push('\n');
    }
    yaml
}

/// The lines of a list or a map with one entry below another, for printing at this depth. They are
/// indented relative to each other only.
fn block_lines(collection: &Value, depth: usize) -> Vec<String> {
    let mut lines = Vec::new();
    for (key, value) in collection.as_object().into_iter().flatten() {
        let lead = format!("{}:", scalar(key, false));
        lines.extend(entry_lines(&lead, value, depth));
    }
    for item in collection.as_array().into_iter().flatten() {
        lines.extend(entry_lines("-", item, depth));
    }
    lines
}

/// The lines of one entry. `lead` is its key with a colon, or the dash of a list's item.
fn entry_lines(lead: &str, value: &Value, depth: usize) -> Vec<String> {
    if let Value::String(text) = value {
        if !is_block_text(text) {
            return vec![format!("{lead} {}", scalar(text, false))];
        }
        let lines = text.lines().map(|line| format!("{INDENT}{line}"));
        return [format!("{lead} |")].into_iter().chain(lines).collect();
    }

    let one_line = format!("{lead} {}", flow(value));
    let fits = INDENT.len() * depth + one_line.chars().count() <= MAX_LINE_CHARS;
    let mut lines = block_lines(value, depth + 1);
    if fits || lines.is_empty() {
        return vec![one_line];
    }
    for line in &mut lines {
        line.insert_str(0, INDENT);
    }
    if lead == "-" {
        lines[0].replace_range(..1, "-");
    } else {
        lines.insert(0, lead.into());
    }
    lines
}

/// A value on one line, such as `{type: array, items: [1, 2]}`.
fn flow(value: &Value) -> String {
    match value {
        Value::String(text) => scalar(text, true),
        Value::Array(items) => {
            let items: Vec<String> = items.iter().map(flow).collect();
            format!("[{}]", items.join(", "))
        }
        Value::Object(fields) => {
            let fields: Vec<String> = fields
                .iter()
                .map(|(key, value)| format!("{}: {}", scalar(key, true), flow(value)))
                .collect();
            format!("{{{}}}", fields.join(", "))
        }
        _ => value.to_string(),
    }
}

/// A string without quotes where that is surely safe, and otherwise quoted as in JSON, which is also
/// valid YAML. Inside brackets (`in_flow`), more characters have a meaning.
fn scalar(text: &str, in_flow: bool) -> String {
    let is_special =
        |c: char| c.is_control() || matches!(c, ':' | '#') || (in_flow && ",[]{}?".contains(c));
    let is_plain = text.starts_with(|c: char| c.is_alphabetic() || matches!(c, '/' | '$'))
        && !text.ends_with(' ')
        && !text.contains(is_special)
        && !RESERVED_WORDS.contains(&text.to_lowercase().as_str());
    if is_plain {
        text.into()
    } else {
        Value::from(text).to_string()
    }
}

/// Whether a `|` block holds this text exactly: it is whole lines, with no blank or padded line.
fn is_block_text(text: &str) -> bool {
    let is_tidy = |line: &str| !line.is_empty() && line == line.trim();
    let Some(lines) = text.strip_suffix('\n') else {
        return false;
    };
    lines
        .split('\n')
        .all(|line| is_tidy(line) && !line.contains(char::is_control))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::http::{openapi, routes};

    fn assert_reads_back(document: &Value) {
        let read: Value = yaml_serde::from_str(&to_string(document)).unwrap();
        assert_eq!(read, *document);
    }

    #[test]
    fn the_specification_reads_back_unchanged() {
        assert_reads_back(&openapi::document_as_json(routes::operations().unwrap()));
    }

    #[test]
    fn awkward_strings_read_back_on_one_line_and_in_blocks() {
        let texts = [
            "", "21609", "No", "a: b", "a #b", "a, [b]", "- a", "a ", "1\n", " 1\n2\n", "1\n\n",
            "1\r\n", "`a`",
        ];
        let too_long_for_one_line = "long ".repeat(MAX_LINE_CHARS);
        for text in texts {
            assert_reads_back(&json!({text: text, "flow": [{text: text}], "empty": [{}, []]}));
            assert_reads_back(&json!({"block": [[text, too_long_for_one_line], text]}));
        }
    }
}
