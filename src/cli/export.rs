//! `gridjudge export` writes a puzzle's suite as a zip for another judge.
//!
//! `judge::export` builds the zip, so it has the same bytes as the one from `GET /{puzzle}/export`.

use std::io;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Args;

use super::{CommandResult, PuzzleArg, SeedArg, print};
use crate::i18n::{Message, message, printable_path};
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
            std::fs::write(&self.output, zip).map_err(|error| cannot_write(&self.output, error))?;
        }
        Ok(ExitCode::SUCCESS)
    }
}

fn cannot_write(path: &Path, error: io::Error) -> Message {
    let path = printable_path(path);
    let cause = Message::from(error);
    message!(
        "cannot write {path}: {cause}",
        "{path} 파일을 쓸 수 없습니다: {cause}",
        cause = cause
    )
}
