//! `gridjudge export` writes a puzzle's suite as a zip for another judge.
//!
//! `judge::export` builds the zip, so it has the same bytes as the one from `GET /{puzzle}/export`.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Args;

use super::{CommandResult, PuzzleArg, SeedArg, print};
use crate::i18n::{Message, cannot_write, message, printable_path};
use crate::judge::export::{ExportFormat, export};
use crate::work::Cancel;

/// The arguments of `gridjudge export`.
#[derive(Args)]
pub struct ExportArgs {
    #[command(flatten)]
    puzzle: PuzzleArg,
    /// The layout of the zip, which depends on the judge that will import it
    #[arg(long)]
    format: ExportFormat,
    /// The zip to write; - is standard output
    #[arg(long, value_name = "FILE")]
    output: PathBuf,
    #[command(flatten)]
    seed: SeedArg,
}

impl ExportArgs {
    pub fn run(self) -> CommandResult {
        let puzzle = self.puzzle.puzzle;
        let zip = export(puzzle, self.format, self.seed.seed, &Cancel::default())?;
        if self.output.as_os_str() == "-" {
            print(zip)?;
        } else {
            write_unless_another_is_there(&self.output, &zip)?;
        }
        Ok(ExitCode::SUCCESS)
    }
}

fn write_unless_another_is_there(path: &Path, bytes: &[u8]) -> Result<(), Message> {
    let is_another = |old: Vec<u8>| !old.is_empty() && old != bytes;
    if path.is_file() && fs::read(path).is_ok_and(is_another) {
        let path = printable_path(path);
        return Err(message!(
            "{path} exists and holds something else; remove it, or choose another name",
            "{path} 파일이 이미 있고 내용이 다릅니다. 그 파일을 지우거나 다른 이름을 쓰세요"
        ));
    }
    fs::write(path, bytes).map_err(|error| cannot_write(path, error))
}
