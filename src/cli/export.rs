//! `gridjudge export`.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Args;

use super::{CommandResult, PuzzleArg, SeedArg, print};
use crate::i18n::{Message, message, printable_path};
use crate::judge::export::{ExportFormat, export};
use crate::work::Cancel;

#[derive(Args)]
pub struct ExportArgs {
    #[command(flatten)]
    puzzle: PuzzleArg,
    /// The judge that will import it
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
        let archive = export(
            self.puzzle.puzzle,
            self.format,
            self.seed.seed,
            &Cancel::default(),
        )?;
        if self.output.as_os_str() == "-" {
            print(archive)?;
        } else {
            std::fs::write(&self.output, archive).map_err(|error| {
                let (path, cause) = (printable_path(&self.output), Message::from(error));
                message!(
                    "cannot write {path}: {cause}",
                    "{path} 파일을 쓸 수 없습니다: {cause}",
                    cause = cause
                )
            })?;
        }
        Ok(ExitCode::SUCCESS)
    }
}
