//! A suite as a zip for another judge. One seed always gives the same archive.

mod domjudge;
mod hydro;
mod kattis;
mod statement;

use std::fmt::Write as _;
use std::io::{Cursor, Write};

use serde::Deserialize;
use utoipa::ToSchema;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, DateTime, System, ZipWriter};

use crate::error::{Error, Result};
use crate::input::Input;
use crate::judge::diagnosis::replay_cost;
use crate::puzzles::{Case, Puzzle};
use crate::work::{Cancel, Cost};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum ExportFormat {
    /// 1.in, 1.out and so on, for QDUOJ and DMOJ
    #[default]
    Flat,
    /// test/NAME.in and test/NAME.out, for online-judge-tools
    Oj,
    /// A problem package, for Kattis
    Kattis,
    /// A whole problem, for DOMjudge
    Domjudge,
    /// A whole problem with up to 30 of the cases, for Hydro
    Hydro,
}

/// Of [`export`], in any format.
pub fn cost(puzzle: &Puzzle) -> Cost {
    let one = |case: &Case| {
        let cells = case.cells();
        let writing = Cost::new(cells + Input::text_bytes(cells), 30 * cells);
        puzzle
            .drawing_cost(case.size())
            .then(replay_cost(puzzle, case.size()))
            .then(writing)
    };
    let cases = puzzle
        .suite
        .iter()
        .map(one)
        .fold(Cost::default(), Cost::then);
    // The compressor, and an archive whose buffer doubles. Noise takes about three bits a cell.
    let cells: usize = puzzle.suite.iter().map(|case| case.cells()).sum();
    cases + Cost::new((1 << 20) + cells, 0)
}

pub fn export(
    puzzle: &Puzzle,
    format: ExportFormat,
    seed: u64,
    cancel: &Cancel,
) -> Result<Vec<u8>> {
    let mut archive = Archive {
        zip: ZipWriter::new(Cursor::new(Vec::new())),
        puzzle,
        cancel,
    };
    let suite = &*puzzle.suite;
    match format {
        ExportFormat::Flat => {
            // DMOJ reads init.yml, and QDUOJ needs the numbers unpadded. Neither judge takes its
            // limits from config.yaml. Hydro does not take this archive: it has its own format.
            let mut init = String::from("test_cases:\n");
            for (number, case) in (1..).zip(suite) {
                archive.add_case(&number.to_string(), "out", &puzzle.build(case, seed))?;
                writeln!(init, "- {{in: {number}.in, out: {number}.out, points: 1}}")
                    .map_err(Error::internal)?;
            }
            archive.add("init.yml", &init)?;
            archive.add(
                "config.yaml",
                &format!(
                    "time: {}s\nmemory: {}m\n",
                    puzzle.time_limit.as_secs(),
                    puzzle.memory_limit_mb
                ),
            )?;
        }
        ExportFormat::Oj => {
            for (number, case) in (1..).zip(suite) {
                archive.add_case(
                    &format!("test/{number:03}-{}", case.id),
                    "out",
                    &puzzle.build(case, seed),
                )?;
            }
        }
        ExportFormat::Kattis => kattis::write(&mut archive, suite, seed)?,
        ExportFormat::Domjudge => domjudge::write(&mut archive, seed)?,
        ExportFormat::Hydro => hydro::write(&mut archive, seed)?,
    }
    Ok(archive.zip.finish().map_err(Error::internal)?.into_inner())
}

struct Archive<'a> {
    zip: ZipWriter<Cursor<Vec<u8>>>,
    puzzle: &'a Puzzle,
    cancel: &'a Cancel,
}

impl Archive<'_> {
    fn add(&mut self, name: &str, content: &str) -> Result<()> {
        self.cancel.check()?;
        let options = SimpleFileOptions::default()
            .compression_method(CompressionMethod::Deflated)
            // Higher levels take many times longer on noise and save little.
            .compression_level(Some(2))
            .last_modified_time(DateTime::default())
            .system(System::Unix)
            .unix_permissions(0o644);
        self.zip
            .start_file(name, options)
            .map_err(Error::internal)?;
        self.zip
            .write_all(content.as_bytes())
            .map_err(Error::internal)
    }

    fn add_samples(&mut self, folder: &str) -> Result<()> {
        let puzzle = self.puzzle;
        (1..)
            .zip(puzzle.samples)
            .try_for_each(|(number, (input, _))| {
                self.add_case(
                    &format!("{folder}/{number}"),
                    "ans",
                    &puzzle.built_in(input),
                )
            })
    }

    fn add_case(&mut self, stem: &str, answer_extension: &str, input: &Input) -> Result<()> {
        self.add(&format!("{stem}.in"), &input.to_text())?;
        let answer = self.puzzle.score(&input.grid, self.cancel)?;
        self.add(
            &format!("{stem}.{answer_extension}"),
            &format!("{answer}\n"),
        )
    }
}
