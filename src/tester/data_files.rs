//! Finds the strings of a source that look like the names of data files, and changes them.
//!
//! This is a guess from the text, so it never touches a program that may pass. It has two uses:
//!
//! | Function | When | `open("C:/ps/입력.txt")` becomes |
//! |---|---|---|
//! | [`relocate`] | A program has failed, perhaps for want of a file | `open("__.txt")` |
//! | [`keep_from_own_files`] | There is no sandbox, and the path may be one of the learner's own | `open("no-such-folder/__.txt")` |

use regex_lite::Captures;

use super::folder::WrittenFile;
use super::{Language, pattern};
use crate::judge::engine::{Finding, FindingKind};

/// A string literal in any of the languages.
const STRING: &str = r#""(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|`[^`\n]*`"#;
/// The start of a call that opens a file, up to its first argument.
const OPENS: &str = r"(?:open|[fF]stream\s+\w+|File(?:\w*(?:Stream|Reader|Writer|Sync))?|Path|Paths\.get)\s*\(\s*[rRf]?";
const PYTHON_COMMENT: &str = r#"#.*|"""(?s:.*?)"""|'''(?s:.*?)'''"#;
/// A comment in the other languages. An `#include` counts as one, since it names no data file.
const C_COMMENT: &str = r"//.*|/\*(?s:.*?)\*/|#\s*include.*";
/// A name that is taken for a data file's wherever it stands.
const DATA_FILE: &str = r"(?i)\.(txt|in|inp|input|out|output|dat|log|ans)$";
/// A path that is opened like a file, but is not one.
const DEVICE: &str = r"(?i)^((\.?/)?dev/|/proc/|con$|con(in|out)\$$|nul$|$)";
/// A longer string is not taken for a file's name.
const MAX_NAME_BYTES: usize = 99;

/// A file that a source names.
#[derive(Debug, PartialEq, Eq)]
pub struct DataFile {
    /// The file's new name, in the run's folder.
    pub name: String,
    /// The line of the source that names the file.
    pub line: usize,
}

/// Makes each data file one in the run's own folder. It returns the new code, and the files.
pub fn relocate(language: Language, code: &str) -> (String, Vec<DataFile>) {
    let mut files = Vec::new();
    let mut line = 1;
    let mut counted_up_to = 0;
    let relocated = change_paths(language, code, |found| {
        line += code[counted_up_to..found.position].matches('\n').count();
        counted_up_to = found.position;
        // In `folder + "/input.txt"`, the folder is the script's own or the current one.
        let is_appended = !found.is_opened && matches!(found.folders, "/" | r"\\");
        let path = format!("{}{}", if is_appended { "/" } else { "" }, found.plain_name);
        files.push(DataFile {
            name: found.plain_name,
            line,
        });
        Some(path)
    });
    (relocated, files)
}

/// Makes each path that leads out of the run's folder lead nowhere, as it does on a judge.
pub fn keep_from_own_files(language: Language, code: &str) -> String {
    let leads_out = pattern(r"^(?:[/\\~]|\w:)|\.\.");
    change_paths(language, code, |found| {
        leads_out
            .is_match(found.folders)
            .then(|| format!("no-such-folder/{}", found.plain_name))
    })
}

/// A string that looks like the path of a data file.
struct FoundPath<'a> {
    /// Its place in the code, in bytes.
    position: usize,
    /// Whether it is the first argument of a call that opens a file.
    is_opened: bool,
    /// All that stands before the file's name.
    folders: &'a str,
    /// The file's name, with `_` for each character that some system might refuse.
    plain_name: String,
}

/// Calls `change` for each such string in turn, and puts in the path that it returns, if any.
fn change_paths(
    language: Language,
    code: &str,
    mut change: impl FnMut(FoundPath) -> Option<String>,
) -> String {
    let comment = comment_pattern(language);
    // Comments are matched only so that the strings inside them are not.
    let tokens = pattern(&format!("{comment}|(?<opens>{OPENS})?(?<string>{STRING})"));
    let data_file = pattern(DATA_FILE);
    let device = pattern(DEVICE);

    let mut changed_token = |token: &Captures| {
        let string = token.name("string")?;
        let quote = &string.as_str()[..1];
        let path = &string.as_str()[1..string.len() - 1];
        let opens = token.name("opens").map_or("", |opens| opens.as_str());
        let is_opened = !opens.is_empty();
        let is_a_file = !device.is_match(path) && (is_opened || data_file.is_match(path));
        let name = last_part(path).filter(|_| is_a_file)?;
        let path = change(FoundPath {
            position: string.start(),
            is_opened,
            folders: &path[..path.len() - name.len()],
            plain_name: name.replace(
                |c: char| !c.is_ascii_alphanumeric() && !".-".contains(c),
                "_",
            ),
        })?;
        Some(format!("{opens}{quote}{path}{quote}"))
    };
    tokens
        .replace_all(code, |token: &Captures| {
            changed_token(token).unwrap_or(token[0].into())
        })
        .into()
}

fn comment_pattern(language: Language) -> &'static str {
    match language {
        Language::Python => PYTHON_COMMENT,
        _ => C_COMMENT,
    }
}

/// A source's text without its comments and strings. Each line keeps its number.
pub fn bare_code(language: Language, code: &str) -> String {
    let comment = comment_pattern(language);
    pattern(&format!("{comment}|{STRING}"))
        .replace_all(code, |found: &Captures| {
            format!(" {}", "\n".repeat(found[0].matches('\n').count()))
        })
        .into()
}

/// The part of a path after its last slash, if that can be a file's name.
fn last_part(path: &str) -> Option<&str> {
    let name = path.rsplit(['/', '\\']).next()?;
    let is_only_dots = name.trim_matches('.').is_empty();
    (!is_only_dots && name.len() <= MAX_NAME_BYTES).then_some(name)
}

/// The finding that a run has written this file, with the line that names it.
pub fn writing(files: &[DataFile], written: &WrittenFile) -> Finding {
    let named = files.iter().find(|file| file.name == written.name);
    Finding::new(FindingKind::WritesFile, named.map(|file| file.line))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_s_name_becomes_one_in_the_run_s_folder() {
        let lines = [
            (
                Language::Python,
                "open('../data/입력 1.txt')",
                "open('___1.txt')",
            ),
            (
                Language::Python,
                r#"open(r"C:\Users\me\input")"#,
                r#"open(r"input")"#,
            ),
            (
                Language::Python,
                "open(f'{here}/in.TXT')",
                "open(f'in.TXT')",
            ),
            (
                Language::Cpp,
                r#"freopen("D:\\ps\\a.in", "r", stdin);"#,
                r#"freopen("a.in", "r", stdin);"#,
            ),
            (
                Language::Cpp,
                r#"ifstream in("data/sample");"#,
                r#"ifstream in("sample");"#,
            ),
            (
                Language::Java,
                r#"new FileReader("src/res/case")"#,
                r#"new FileReader("case")"#,
            ),
            (
                Language::JavaScript,
                "__dirname + '/in put.txt'",
                "__dirname + '/in_put.txt'",
            ),
        ];
        for (language, line, expected) in lines {
            let (code, files) = relocate(language, &format!("\n\n{line}"));
            assert_eq!((code.trim(), files.len(), files[0].line), (expected, 1, 3));
            assert!(expected.contains(&files[0].name));
        }
    }

    #[test]
    fn comments_devices_and_other_strings_stay() {
        let codes = [
            (
                Language::Python,
                "# open('a/input.txt')\n'''\nopen('a/b.txt')\n'''\nopen(0); print('a/b')",
            ),
            (
                Language::Cpp,
                "#include \"a/b.in\"\nchar c = '\"'; // \"a/b.txt\"\n/*\n fopen(\"a\") */",
            ),
            (
                Language::JavaScript,
                "fs.readFileSync('./dev/stdin'); fs.readFileSync('/dev/stdin'); fs.readFileSync('..')",
            ),
        ];
        for (language, code) in codes {
            assert_eq!(relocate(language, code), (code.into(), Vec::new()));
        }
    }

    #[test]
    fn only_a_path_out_of_the_run_s_folder_is_changed_to_keep_her_files_safe() {
        let code = "open('/home/me/out.txt'); open('../../in'); open('in.txt'); buildPath('1 0')";
        assert_eq!(
            keep_from_own_files(Language::Python, code),
            "open('no-such-folder/out.txt'); open('no-such-folder/in'); open('in.txt'); buildPath('1 0')"
        );
    }
}
