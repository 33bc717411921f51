//! Builds a zip in memory, for every export format.
//!
//! Each entry has the same date, system and permissions, so the bytes do not depend on when or
//! where the zip was made.

use std::io::{Cursor, Write};

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, DateTime, System, ZipWriter};

use crate::error::{Error, Result};
use crate::input::Input;
use crate::puzzles::Puzzle;
use crate::work::Cancel;

/// On random grids, higher levels take many times longer and save little.
const COMPRESSION_LEVEL: i64 = 2;

/// A zip that is being filled with one puzzle's files.
pub(super) struct Archive<'a> {
    pub puzzle: &'a Puzzle,
    pub cancel: &'a Cancel,
    zip: ZipWriter<Cursor<Vec<u8>>>,
}

impl<'a> Archive<'a> {
    pub fn new(puzzle: &'a Puzzle, cancel: &'a Cancel) -> Self {
        Self {
            puzzle,
            cancel,
            zip: ZipWriter::new(Cursor::new(Vec::new())),
        }
    }

    pub fn add_file(&mut self, path: &str, content: &str) -> Result<()> {
        self.cancel.check()?;
        let options = SimpleFileOptions::default()
            .compression_method(CompressionMethod::Deflated)
            .compression_level(Some(COMPRESSION_LEVEL))
            .last_modified_time(DateTime::default())
            .system(System::Unix)
            .unix_permissions(0o644);
        self.zip
            .start_file(path, options)
            .map_err(Error::internal)?;
        self.zip
            .write_all(content.as_bytes())
            .map_err(Error::internal)
    }

    /// Adds an input as `{stem}.in`, and its right answer as `{stem}.{answer_extension}`.
    pub fn add_case(&mut self, stem: &str, answer_extension: &str, input: &Input) -> Result<()> {
        self.add_file(&format!("{stem}.in"), &input.to_text())?;
        let answer = self.puzzle.score(&input.grid, self.cancel)?;
        let answer_path = format!("{stem}.{answer_extension}");
        self.add_file(&answer_path, &format!("{answer}\n"))
    }

    /// Adds the statement's samples to a folder, as `1.in`, `1.ans`, `2.in` and so on.
    pub fn add_samples(&mut self, folder: &str) -> Result<()> {
        for (number, sample) in (1..).zip(self.puzzle.samples) {
            let input = self.puzzle.built_in(sample.input);
            self.add_case(&format!("{folder}/{number}"), "ans", &input)?;
        }
        Ok(())
    }

    /// Closes the zip, and returns its bytes.
    pub fn finish(self) -> Result<Vec<u8>> {
        let buffer = self.zip.finish().map_err(Error::internal)?;
        Ok(buffer.into_inner())
    }
}
