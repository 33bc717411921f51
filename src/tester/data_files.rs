//! Lets a source that reads `input.txt`, or writes a file, be tested anyway.
//!
//! Many programs do that on their author's machine. [`relocate`] changes each string that looks like
//! such a file's name into a plain name in the run's own folder, so that no file of the learner's is
//! read or overwritten:
//!
//! ```text
//! open("C:/ps/입력.txt")   becomes   open("__.txt")
//! ```
//!
//! Only a run shows whether the file is used, because the line may be under `#ifndef ONLINE_JUDGE`
//! or may never be reached. [`detect_reading`] finds that out for reading, and [`writes`] for writing.

use regex_lite::Captures;

use super::folder::WrittenFile;
use super::limits::RunLimits;
use super::program::{Program, WorkingFolder};
use super::source::SourceFile;
use super::{Abort, Language, Runner, pattern};
use crate::judge::engine::{Finding, FindingKind, exception_in};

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
const DEVICE: &str = r"(?i)^(/dev/|/proc/|con$|con(in|out)\$$|nul$|$)";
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

/// Returns the code to build, and the files that it may use.
pub fn relocate(source: &SourceFile) -> (String, Vec<DataFile>) {
    let comment = comment_pattern(source.language);
    // Comments are matched only so that the strings inside them are not.
    let tokens = pattern(&format!("{comment}|(?<opens>{OPENS})?(?<string>{STRING})"));
    let data_file = pattern(DATA_FILE);
    let device = pattern(DEVICE);

    let mut files = Vec::new();
    let mut line = 1;
    let mut counted_up_to = 0;
    let code = tokens.replace_all(&source.text, |token: &Captures| {
        let Some(string) = token.name("string") else {
            return token[0].into();
        };
        let quote = &string.as_str()[..1];
        let path = &string.as_str()[1..string.len() - 1];
        let opens = token.name("opens").map_or("", |opens| opens.as_str());
        // A judge that runs a program from its root folder takes this for standard input.
        if path.trim_start_matches("./") == "dev/stdin" {
            return format!("{opens}{quote}/dev/stdin{quote}");
        }
        let is_opened = !opens.is_empty();
        let is_a_file = !device.is_match(path) && (is_opened || data_file.is_match(path));
        let Some(name) = last_part(path).filter(|_| is_a_file) else {
            return token[0].into();
        };

        // In `folder + "/input.txt"`, the folder is the script's own or the current one.
        let folders = &path[..path.len() - name.len()];
        let is_appended = !is_opened && matches!(folders, "/" | r"\\");
        let slash = if is_appended { "/" } else { "" };
        let name = name.replace(
            |c: char| !c.is_ascii_alphanumeric() && !".-".contains(c),
            "_",
        );
        let replacement = format!("{opens}{quote}{slash}{name}{quote}");

        line += source.text[counted_up_to..string.start()]
            .matches('\n')
            .count();
        counted_up_to = string.start();
        files.push(DataFile { name, line });
        replacement
    });
    (code.into(), files)
}

fn comment_pattern(language: Language) -> &'static str {
    match language {
        Language::Python => PYTHON_COMMENT,
        _ => C_COMMENT,
    }
}

/// A source's text without its comments and strings.
pub fn bare_code(source: &SourceFile) -> String {
    let comment = comment_pattern(source.language);
    pattern(&format!("{comment}|{STRING}"))
        .replace_all(&source.text, " ")
        .into()
}

/// The part of a path after its last slash, if that can be a file's name.
fn last_part(path: &str) -> Option<&str> {
    let name = path.rsplit(['/', '\\']).next()?;
    let is_only_dots = name.trim_matches('.').is_empty();
    (!is_only_dots && name.len() <= MAX_NAME_BYTES).then_some(name)
}

/// A program that takes its input from a file.
pub struct FileReader {
    /// The program, with the input in each file that it names.
    pub program: Program,
    /// One finding for each file that it may be reading.
    pub reads: Vec<Finding>,
}

/// Sees whether a program takes its input from a file. It does if it behaves differently when its
/// files hold the input than when they are missing, and then leaves its standard input alone.
pub fn detect_reading(
    program: &Program,
    files: &[DataFile],
    input: &str,
    runner: &Runner,
    limits: RunLimits,
) -> Result<Option<FileReader>, Abort> {
    if files.is_empty() {
        return Ok(None);
    }
    let mut with_files = program.clone();
    if let WorkingFolder::Fresh(contents) = &mut with_files.folder {
        contents.input_files = files.iter().map(|file| file.name.clone()).collect();
    }
    let with = runner.run(&with_files, input, limits)?;
    let without = runner.run(program, input, limits)?;
    // Of standard error only an exception is compared, because the rest may hold a time.
    let behaves_the_same = with.ending == without.ending
        && with.output() == without.output()
        && exception_in(&with.stderr, None) == exception_in(&without.stderr, None);
    if behaves_the_same
        || runner
            .run_if_stdin_is_unread(&with_files, input, limits)?
            .is_none()
    {
        return Ok(None);
    }

    let is_written = |file: &DataFile| with.written.iter().any(|other| other.name == file.name);
    let read_files = files.iter().filter(|file| !is_written(file));
    let reads = read_files.map(|file| Finding::new(FindingKind::ReadsFile, Some(file.line)));
    Ok(Some(FileReader {
        program: with_files,
        reads: reads.collect(),
    }))
}

/// One finding for each file that a run has written, with the line that names it.
pub fn writes(files: &[DataFile], written: &[WrittenFile]) -> Vec<Finding> {
    let finding = |written: &WrittenFile| {
        let named = files.iter().find(|file| file.name == written.name);
        Finding::new(FindingKind::WritesFile, named.map(|file| file.line))
    };
    written.iter().map(finding).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn relocated(language: Language, text: &str) -> (String, Vec<DataFile>) {
        relocate(&SourceFile {
            path: "main".into(),
            language,
            text: text.into(),
            encoding: encoding_rs::UTF_8,
        })
    }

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
            let (code, files) = relocated(language, &format!("\n\n{line}"));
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
                "fs.readFileSync('/dev/stdin'); fs.readFileSync('..')",
            ),
        ];
        for (language, code) in codes {
            assert_eq!(relocated(language, code), (code.into(), Vec::new()));
        }
        assert_eq!(
            relocated(Language::JavaScript, "f('./dev/stdin')"),
            ("f('/dev/stdin')".into(), Vec::new())
        );
    }
}
