//! Sources that read `input.txt` or write a file, as many do on their author's machine.
//!
//! Each string that looks like such a file's name becomes a plain name in the run's own folder, so
//! that no file of the learner's is read or overwritten. Only runs show whether it is used: the line
//! may be under `#ifndef ONLINE_JUDGE`, or never reached.

use regex_lite::Captures;

use super::folder::WrittenFile;
use super::limits::RunLimits;
use super::program::{Program, WorkingFolder};
use super::source::SourceFile;
use super::{Abort, Language, Runner, pattern};
use crate::judge::engine::{Finding, FindingKind};

const STRING: &str = r#""(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|`[^`\n]*`"#;
const OPENS: &str = r"(?:open|[fF]stream\s+\w+|File(?:\w*(?:Stream|Reader|Writer|Sync))?|Path|Paths\.get)\s*\(\s*[rRf]?";
const DATA_FILE: &str = r"(?i)\.(txt|in|inp|input|out|output|dat|log|ans)$";
const DEVICE: &str = r"(?i)^(/dev/|/proc/|con$|con(in|out)\$$|nul$|$)";

#[derive(Debug, PartialEq, Eq)]
pub struct DataFile {
    /// In the run's folder.
    pub name: String,
    pub line: usize,
}

/// The code to build, and the files that it may use.
pub fn relocate(source: &SourceFile) -> (String, Vec<DataFile>) {
    let comment = match source.language {
        Language::Python => r#"#.*|"""(?s:.*?)"""|'''(?s:.*?)'''"#,
        _ => r"//.*|/\*(?s:.*?)\*/|#\s*include.*",
    };
    let tokens = pattern(&format!("{comment}|(?<opens>{OPENS})?(?<string>{STRING})"));
    let (data_file, device) = (pattern(DATA_FILE), pattern(DEVICE));
    let (mut files, mut line, mut counted) = (Vec::new(), 1, 0);
    let code = tokens.replace_all(&source.text, |token: &Captures| {
        let Some(string) = token.name("string") else {
            return token[0].into();
        };
        let (quote, path) = (&string.as_str()[..1], &string.as_str()[1..string.len() - 1]);
        let opens = token.name("opens").map_or("", |opens| opens.as_str());
        // A judge that runs a program from its root folder takes this for standard input.
        if path.trim_start_matches("./") == "dev/stdin" {
            return format!("{opens}{quote}/dev/stdin{quote}");
        }
        let name = path.rsplit(['/', '\\']).next().unwrap_or(path);
        let is_name = !name.trim_matches('.').is_empty() && name.len() < 100;
        if !is_name || device.is_match(path) || (opens.is_empty() && !data_file.is_match(path)) {
            return token[0].into();
        }
        line += source.text[counted..string.start()].matches('\n').count();
        counted = string.start();
        // In `folder + "/input.txt"`, the folder is the script's own or the current one.
        let is_appended = path
            .strip_suffix(name)
            .is_some_and(|rest| matches!(rest, "/" | "\\\\"));
        let slash = if is_appended && opens.is_empty() {
            "/"
        } else {
            ""
        };
        let name = name.replace(
            |c: char| !c.is_ascii_alphanumeric() && !".-".contains(c),
            "_",
        );
        files.push(DataFile {
            name: name.clone(),
            line,
        });
        format!("{opens}{quote}{slash}{name}{quote}")
    });
    (code.into(), files)
}

/// A program that takes its input from a file.
pub struct FedProgram {
    /// The program, with the input in each file that it names.
    pub program: Program,
    /// One finding for each file that it may be reading.
    pub reads: Vec<Finding>,
}

/// Sees whether a program takes its input from a file. It does if it leaves its standard input
/// alone, and does something else when its files hold the input than when they are missing.
pub fn feed(
    program: &Program,
    files: &[DataFile],
    input: &str,
    runner: &Runner,
    limits: RunLimits,
) -> Result<Option<FedProgram>, Abort> {
    if files.is_empty() {
        return Ok(None);
    }
    let mut fed = program.clone();
    if let WorkingFolder::Fresh(contents) = &mut fed.place {
        contents.input_files = files.iter().map(|file| file.name.clone()).collect();
    }
    let Some(with) = runner.run_if_stdin_is_unread(&fed, input, limits)? else {
        return Ok(None);
    };
    let without = runner.run(program, input, limits)?;
    if with.ending == without.ending
        && with.output() == without.output()
        && with.stderr == without.stderr
    {
        return Ok(None);
    }

    let is_written = |file: &DataFile| with.written.iter().any(|other| other.name == file.name);
    let read_files = files.iter().filter(|file| !is_written(file));
    let reads = read_files.map(|file| Finding::new(FindingKind::ReadsFile, Some(file.line)));
    Ok(Some(FedProgram {
        program: fed,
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
