//! Sources that read `input.txt` or write a file, as many do on their author's machine.
//!
//! Each string that looks like such a file's name becomes a plain name in the run's own folder, so
//! that no file of the learner's is read or overwritten. Only runs show whether it is used: the line
//! may be under `#ifndef ONLINE_JUDGE`, or never reached.

use regex_lite::Captures;

use super::limits::RunLimits;
use super::program::{Program, WorkingFolder};
use super::source::{SourceFile, note_at};
use super::{Abort, Language, Runner, pattern};
use crate::i18n::{Lang, Text};
use crate::judge::engine::Note;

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

/// The program with the input in each of the files, if it then does something else than without
/// them, and leaves its standard input alone.
pub fn feed(
    program: &Program,
    files: &[DataFile],
    input: &str,
    runner: &Runner,
    limits: RunLimits,
) -> Result<Option<Program>, Abort> {
    if files.is_empty() {
        return Ok(None);
    }
    let fed = with_files(program.clone(), files);
    let Some(with) = runner.run_if_stdin_is_unread(&fed, input, limits)? else {
        return Ok(None);
    };
    let without = runner.run(program, input, limits)?;
    let is_same = (with.ending, with.output(), &with.stderr)
        == (without.ending, without.output(), &without.stderr);
    Ok((!is_same).then_some(fed))
}

pub fn with_files(mut program: Program, files: &[DataFile]) -> Program {
    if let WorkingFolder::Fresh(contents) = &mut program.place {
        contents.input_files = files.iter().map(|file| file.name.clone()).collect();
    }
    program
}

/// What the runs have shown.
pub struct FileUse<'a> {
    pub files: &'a [DataFile],
    pub reads: bool,
    pub written: &'a [String],
    pub is_otherwise_right: bool,
}

impl FileUse<'_> {
    pub fn notes(&self, source: &SourceFile, lang: Lang) -> Vec<Note> {
        const READS: Text = Text(
            "It reads a file that a judge does not have. Remove that, and read standard input.",
            "채점기에는 없는 파일을 읽습니다. 이 부분을 지우고 표준 입력에서 읽으세요.",
        );
        const WRITES: Text = Text(
            "It writes a file, which a judge does not read and may forbid. Remove that, and print the answer to standard output.",
            "파일에 쓰고 있습니다. 채점기는 파일을 읽지 않으며 쓰기를 막기도 합니다. 이 부분을 지우고 답은 표준 출력으로 내보내세요.",
        );
        let rest = match self.is_otherwise_right {
            true => Text(
                "Its answers are otherwise right.",
                "그 점만 빼면 답은 모두 맞습니다.",
            ),
            false => Text(
                "It was tested as if that were allowed.",
                "여기서는 파일을 쓸 수 있다고 보고 채점했습니다.",
            ),
        };
        let note = |code, text: Text, line| {
            note_at(
                code,
                &format!("{} {}", text.get(lang), rest.get(lang)),
                line,
                Some(source),
                lang,
            )
        };
        let read = self
            .files
            .iter()
            .filter(|file| self.reads && !self.written.contains(&file.name));
        let line_of = |name: &String| Some(self.files.iter().find(|file| file.name == *name)?.line);
        let mut notes: Vec<Note> = read
            .map(|file| note("reads-file", READS, Some(file.line)))
            .take(3)
            .collect();
        notes.extend(
            self.written
                .iter()
                .map(|name| note("writes-file", WRITES, line_of(name)))
                .take(3),
        );
        notes.dedup_by(|a, b| a.detail == b.detail);
        notes
    }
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
