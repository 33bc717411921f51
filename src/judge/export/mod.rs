//! Writes a puzzle's suite as a zip that another judge can import.
//!
//! `gridjudge export` and `GET /{puzzle}/export` both call [`export`]. Each [`ExportFormat`] has a
//! module whose `write` function lays out the files, and whose header shows that layout. They all
//! add files through `archive`, and those that include the statement word it through `statement`.
//!
//! The same puzzle, format and seed always give the same bytes.

mod archive;
mod domjudge;
mod flat;
mod hydro;
mod kattis;
mod oj;
mod statement;

use serde::Deserialize;
use utoipa::ToSchema;

use self::archive::Archive;
use crate::error::Result;
use crate::input::Input;
use crate::judge::diagnosis::replay_cost;
use crate::puzzles::Puzzle;
use crate::work::{Cancel, Cost, MIB};

// The comments on the variants are the text of `gridjudge export --help`.
/// The layout of the zip, which depends on the judge that will import it.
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
    /// The statement, limits and cases, for DOMjudge
    Domjudge,
    /// The statement, limits and up to 30 of the cases, for Hydro
    Hydro,
}

/// Draws the suite from `seed`, solves it, and returns the bytes of the zip.
pub fn export(
    puzzle: &Puzzle,
    format: ExportFormat,
    seed: u64,
    cancel: &Cancel,
) -> Result<Vec<u8>> {
    let mut archive = Archive::new(puzzle, cancel);
    match format {
        ExportFormat::Flat => flat::write(&mut archive, seed)?,
        ExportFormat::Oj => oj::write(&mut archive, seed)?,
        ExportFormat::Kattis => kattis::write(&mut archive, seed)?,
        ExportFormat::Domjudge => domjudge::write(&mut archive, seed)?,
        ExportFormat::Hydro => hydro::write(&mut archive, seed)?,
    }
    archive.finish()
}

/// The cost of [`export`]. It holds for every format.
pub fn cost(puzzle: &Puzzle) -> Cost {
    /// The time to write one cell as text and to compress it.
    const WRITING_NANOS_PER_CELL: usize = 30;
    /// The memory of the compressor's own tables.
    const COMPRESSOR_BYTES: usize = MIB;
    /// A random grid compresses to about three bits for each cell. The zip's buffer grows by
    /// doubling, so it can be twice as large as its content.
    const ZIP_BYTES_PER_CELL: usize = 1;

    let mut cases = Cost::default();
    let mut total_cells = 0;
    for case in puzzle.suite().iter() {
        let cells = case.cells();
        let grid_and_text_bytes = cells + Input::max_text_bytes(cells);
        let writing = Cost::new(grid_and_text_bytes, WRITING_NANOS_PER_CELL * cells);
        cases = cases
            .then(puzzle.drawing_cost(case.size()))
            // The Hydro format plays the known mistakes to choose its cases.
            .then(replay_cost(puzzle, case.size()))
            .then(writing);
        total_cells += cells;
    }
    cases + Cost::new(COMPRESSOR_BYTES + ZIP_BYTES_PER_CELL * total_cells, 0)
}
