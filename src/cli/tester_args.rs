//! What `test` and `grade` share: their options, and a folder of the user's own inputs.

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use clap::Args;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use walkdir::{DirEntry, WalkDir};

use super::{CommandError, CommandResult, SeedArg, read};
use crate::i18n::{Lang, cannot_read, message, printable_path};
use crate::input::{Input, SolveRequest};
use crate::process::units::seconds;
use crate::puzzles::Puzzle;
use crate::tester::{Abort, ProgramTest, Runner};

/// What a shell reports for a command that Ctrl-C ended.
pub const INTERRUPTED: u8 = 130;
const MAX_OWN_CASES: usize = 1000;

#[derive(Args)]
pub struct TesterArgs {
    /// CPU time for each run [default: three times the contest's limit, plus 2]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,
    /// Also run the inputs in this folder: its .in files, or if there are none its .txt and .json files
    #[arg(long, value_name = "DIR")]
    cases: Option<PathBuf>,
    #[command(flatten)]
    seed: SeedArg,
}

impl TesterArgs {
    pub fn with_program_test(
        &self,
        puzzle: &'static Puzzle,
        all: bool,
        lang: Lang,
        work: impl FnOnce(&ProgramTest) -> CommandResult,
    ) -> CommandResult {
        let (inputs, names) = self
            .cases
            .as_deref()
            .map(|folder| own_cases(folder, puzzle))
            .transpose()?
            .unwrap_or_default();
        // It draws only if standard error is a terminal.
        let style = ProgressStyle::with_template("{prefix}{bar:30} {pos}/{len} {wide_msg}")
            .expect("the template is valid");
        work(&ProgramTest {
            puzzle,
            seed: self.seed.seed,
            own: (&inputs, &names),
            all,
            time_limit: self
                .time_limit
                .unwrap_or(3 * puzzle.time_limit + Duration::from_secs(2)),
            lang,
            runner: &Runner::new(puzzle.memory_limit_mb << 20)?,
            progress: &ProgressBar::new(1)
                .with_style(style)
                .with_finish(ProgressFinish::AndClear),
        })
    }
}

pub fn give_up(abort: Abort, source: &Path) -> CommandResult {
    match abort {
        Abort::Interrupted => Ok(ExitCode::from(INTERRUPTED)),
        Abort::DoesNotCompile(messages) => {
            let source = printable_path(source);
            Err(message!(
                "{source} does not compile:\n{messages}",
                "{source} 컴파일에 실패했습니다:\n{messages}",
                messages = messages
            )
            .into())
        }
        Abort::Unusable(message) => Err(message.into()),
    }
}

/// The files at or under a path, by name, without hidden ones and what an archiver of macOS adds.
pub fn files_under(path: &Path) -> Result<Vec<DirEntry>, CommandError> {
    let is_shown = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        entry.depth() == 0
            || !(name.starts_with('.') || matches!(&*name, "__MACOSX" | "node_modules"))
    };
    let entries = WalkDir::new(path)
        .sort_by_file_name()
        .into_iter()
        .filter_entry(is_shown);
    let entries = entries.collect::<Result<Vec<_>, _>>().map_err(|error| {
        let path = error.path().unwrap_or(path).to_owned();
        cannot_read(
            &path,
            error
                .into_io_error()
                .unwrap_or(std::io::ErrorKind::Other.into()),
        )
    })?;
    Ok(entries
        .into_iter()
        .filter(|entry| entry.path().is_file())
        .collect())
}

/// Answers that lie beside the inputs are not read, since the solver knows them.
fn own_cases(folder: &Path, puzzle: &Puzzle) -> Result<(Vec<Input>, Vec<String>), CommandError> {
    let mut files = files_under(folder)?;
    let name = |file: &DirEntry| file.file_name().to_string_lossy().to_lowercase();
    let has_in_files = files.iter().any(|file| name(file).ends_with(".in"));
    files.retain(|file| match name(file) {
        name if has_in_files => name.ends_with(".in"),
        name => {
            let is_answer = ["out", "ans", "expected"]
                .iter()
                .any(|word| name.contains(word));
            !is_answer && (name.ends_with(".txt") || name.ends_with(".json") || !name.contains('.'))
        }
    });
    if !(1..=MAX_OWN_CASES).contains(&files.len()) {
        let (folder, count) = (printable_path(folder), files.len());
        return Err(message!("{folder} holds {count} inputs; give from 1 to {MAX_OWN_CASES}, as .in, .txt or .json files", "{folder} 폴더에 입력이 {count}개 있습니다. .in, .txt, .json 파일로 1개 이상 {MAX_OWN_CASES}개 이하를 넣으세요")
        .into());
    }
    let read_case = |file: &DirEntry| {
        let name = printable_path(file.path());
        let request = SolveRequest::read(&read(file.path())?, &puzzle.format);
        Ok((
            request
                .map_err(|error| CommandError::in_file(file.path(), &error))?
                .input,
            name,
        ))
    };
    files.iter().map(read_case).collect()
}
