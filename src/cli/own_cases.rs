//! Reads the folder of `--cases`, which holds the user's own inputs for `test` and `grade`.
//!
//! Such a folder often has an answer beside each input, as in `1.in` and `1.out`. The answers are
//! not read, because gridjudge solves each input itself.

use std::path::Path;

use walkdir::DirEntry;

use super::error::CommandError;
use super::files::read_input_file;
use crate::i18n::{Message, message, printable_path};
use crate::input::Input;
use crate::process::folders::files_under;
use crate::puzzles::Puzzle;

/// The most inputs that the folder may hold.
const MAX_INPUT_FILES: usize = 1000;

/// A file with one of these in its name, such as `output1.txt`, is taken for an answer.
const ANSWER_WORDS: [&str; 3] = ["out", "ans", "expected"];

/// The user's own inputs, sorted by the names of their files.
#[derive(Default)]
pub struct OwnCases {
    pub inputs: Vec<Input>,
    /// The path of each input's file, as a report shows it.
    pub names: Vec<String>,
}

impl OwnCases {
    /// Reads every input in a folder and its subfolders. It fails if any of them is not valid.
    pub fn read(folder: &Path, puzzle: &Puzzle) -> Result<Self, CommandError> {
        let files = input_files(folder)?;
        if files.is_empty() || files.len() > MAX_INPUT_FILES {
            return Err(wrong_input_count(folder, files.len()).into());
        }
        let mut cases = Self::default();
        for file in &files {
            let input = read_input_file(file.path(), puzzle)?.input;
            cases.inputs.push(input);
            cases.names.push(printable_path(file.path()));
        }
        Ok(cases)
    }
}

/// Lists the folder's `.in` files. If it has none, this lists the files that look like inputs.
fn input_files(folder: &Path) -> Result<Vec<DirEntry>, CommandError> {
    let mut files = files_under(folder)?;
    if files.iter().any(is_in_file) {
        files.retain(is_in_file);
    } else {
        files.retain(looks_like_an_input);
    }
    Ok(files)
}

fn is_in_file(file: &DirEntry) -> bool {
    lowercase_name(file).ends_with(".in")
}

/// Whether a file is `.txt`, is `.json` or has no extension, and is not named like an answer.
fn looks_like_an_input(file: &DirEntry) -> bool {
    let name = lowercase_name(file);
    let is_text = name.ends_with(".txt") || name.ends_with(".json") || !name.contains('.');
    let is_answer = ANSWER_WORDS.iter().any(|word| name.contains(word));
    is_text && !is_answer
}

fn lowercase_name(file: &DirEntry) -> String {
    file.file_name().to_string_lossy().to_lowercase()
}

fn wrong_input_count(folder: &Path, count: usize) -> Message {
    let folder = printable_path(folder);
    message!(
        "{folder} holds {count} inputs; \
         give from 1 to {MAX_INPUT_FILES}, as .in, .txt or .json files",
        "{folder} 폴더에 입력이 {count}개 있습니다. \
         .in, .txt, .json 파일로 1개 이상 {MAX_INPUT_FILES}개 이하를 넣으세요"
    )
}
