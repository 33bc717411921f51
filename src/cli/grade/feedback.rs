//! Writes the files of `--feedback`: one report for each row, which the teacher can send as it is.

use std::collections::HashSet;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use super::row::GradeRow;
use crate::i18n::{Lang, printable};
use crate::puzzles::Puzzle;

/// A file's name has at most this many characters of the student's, which fits every file system.
const MAX_NAME_CHARS: usize = 60;

pub struct FeedbackFolder {
    path: PathBuf,
    /// The names of the files so far, in lower case, as Windows and macOS compare them.
    used_names: HashSet<String>,
}

/// The language of a student's feedback: Korean if her name or her code has any, and else `otherwise`.
pub fn language_of(name: &str, code: &str, otherwise: Lang) -> Lang {
    let is_hangul = |c: char| ('가'..='힣').contains(&c);
    if name.contains(is_hangul) || code.contains(is_hangul) {
        Lang::Ko
    } else {
        otherwise
    }
}

impl FeedbackFolder {
    pub fn create(path: &Path) -> io::Result<Self> {
        fs::create_dir_all(path)?;
        Ok(Self {
            path: path.into(),
            used_names: HashSet::new(),
        })
    }

    pub fn write(
        &mut self,
        name: &str,
        row: &GradeRow,
        puzzle: &Puzzle,
        lang: Lang,
    ) -> io::Result<()> {
        let heading = format!("{}: {name}\n{}", puzzle.title.get(lang), row.file);
        let mut text = format!("{}\n\n{}", heading.trim_end(), row.text_for_student);
        if row.report.is_some() {
            text += lang.pick("\nRight answers in each part:\n", "\n부분별로 맞힌 답:\n");
            for part in &row.parts {
                text += &format!(
                    "  {}: {}/{}\n",
                    part.title.get(lang),
                    part.passed,
                    part.total
                );
            }
        }
        let file_name = self.new_file_name(name);
        fs::write(self.path.join(file_name), printable(&text))
    }

    /// Makes a name of letters and digits that no earlier row has.
    fn new_file_name(&mut self, name: &str) -> String {
        let stem = name.replace(|c: char| !c.is_alphanumeric() && !" -()".contains(c), "_");
        let stem = format!("{stem:.MAX_NAME_CHARS$}");
        let mut file_name = format!("{stem}.txt");
        let mut number = 1;
        while !self.used_names.insert(file_name.to_lowercase()) {
            number += 1;
            file_name = format!("{stem} ({number}).txt");
        }
        file_name
    }
}
