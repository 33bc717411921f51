//! The first wrong step: where the boards in a program's debug log leave the right ones.

mod align;
mod board;
mod clues;
mod log;

use std::sync::LazyLock;

use serde::Serialize;
use utoipa::ToSchema;

use self::align::Aligner;
use self::log::Log;
use super::diagnosis::{self, Diagnosis};
use crate::cancel::Cancel;
use crate::cost::Cost;
use crate::error::{Code, Error, Result, count};
use crate::grid::{EMPTY, Grid, Pos};
use crate::input::json::Json;
use crate::input::{INPUT_FIELDS, Input, Warning, decode_body, read_input};
use crate::lang::Lang;
use crate::puzzles::Puzzle;
use crate::schema::Fields;

/// The answer holds two boards, so the grid is no larger than one whose labels a trace shows.
pub const MOST_CELLS: usize = 1_000_000;

static FIELDS: LazyLock<Fields<DiffRequest>> = LazyLock::new(Fields::derive);

#[derive(ToSchema)]
pub struct DiffRequest {
    #[schema(ignore, value_type = ())]
    pub input: Input,
    #[schema(ignore, value_type = ())]
    pub warnings: Vec<Warning>,
    /// What the program printed. Boards are picked out, as rows of numbers or as list prints.
    pub log: String,
    /// The boards that the log holds for each round; worked out if absent.
    #[schema(value_type = Option<Vec<String>>, min_items = 1)]
    pub phases: Option<Vec<usize>>,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct Diff {
    /// The boards found in the log, the initial one included.
    pub boards_read: usize,
    /// Null when every board agrees.
    #[schema(required)]
    pub first_difference: Option<Difference>,
    /// The boards of a round that the log was taken to hold.
    pub phases: Vec<&'static str>,
    /// The known mistakes that would print exactly this log, for a grid of up to 900 cells.
    pub diagnosis: Vec<Diagnosis>,
    pub warnings: Vec<Warning>,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct Difference {
    pub round: usize,
    pub phase: &'static str,
    /// The cells that differ, as `[row, col]`. Empty if a board is missing.
    #[schema(value_type = Vec<[u16; 2]>)]
    pub cells: Vec<Pos>,
    /// Null if the log runs on after the game has ended. An empty cell is null.
    #[schema(required, value_type = Option<Vec<Vec<Option<i32>>>>)]
    pub expected: Option<Grid<Option<i32>>>,
    /// Null if the log stops early.
    #[schema(required, value_type = Option<Vec<Vec<Option<i32>>>>)]
    pub actual: Option<Grid<Option<i32>>>,
}

impl DiffRequest {
    pub fn read(body: &[u8], puzzle: &Puzzle) -> Result<Self> {
        let body = decode_body(body)?;
        let object = Json::parse(&body)?.object(INPUT_FIELDS.into_iter().chain(FIELDS.names()))?;
        let (input, warnings) = read_input(&object, &puzzle.format)?;
        let phases = object.get("phases", |names| {
            let mut phases = Vec::new();
            names.each("an array of phases", |_, name| add_phase(&mut phases, &name.string()?, puzzle))?;
            if phases.is_empty() { Err(unknown_phase(puzzle)) } else { Ok(phases) }
        })?;
        Ok(Self { input, warnings, log: object.require("log", Json::string)?, phases })
    }

    /// Of [`Self::compare`], and of its JSON.
    pub fn cost(&self, puzzle: &Puzzle) -> Cost {
        let (size, cells) = (self.input.grid.size(), self.input.grid.cells().len());
        if cells > MOST_CELLS {
            return Cost::default();
        }
        let games = (puzzle.costs)(size).literal.repeated(2).then(diagnosis::replay_cost(puzzle, size));
        // Each board of a game is hashed, which takes about as long as playing it.
        games.repeated(2) + Log::cost(&self.log, &self.input.grid) + Cost::new(80 * cells, 200 * cells)
    }

    pub fn compare(self, puzzle: &Puzzle, lang: Lang, cancel: &Cancel) -> Result<Diff> {
        let grid = &self.input.grid;
        if grid.cells().len() > MOST_CELLS {
            return Err(Error::new(
                Code::OutsideServiceLimits,
                format!("a log can be compared for a grid of at most {MOST_CELLS} cells"),
            ));
        }
        let log = Log::read(&self.log, &self.input, puzzle, cancel).map_err(|error| error.at("/log"))?;
        let aligner = Aligner::new(puzzle, grid, &log, cancel)?;
        let Some(best) = aligner.best(self.phases)? else {
            let shape = format!("{} of {}", count(grid.rows(), "row"), count(grid.cols(), "number"));
            let detail = format!(
                "the log holds no board; print each as {shape} with spaces between them, or as a list of lists"
            );
            return Err(Error::new(Code::NoBoards, detail).at("/log"));
        };

        let shown = |board: Grid<i32>| board.map(|cell| (cell != i32::from(EMPTY)).then_some(cell));
        let diagnosis = best.explained_by.iter().map(|mistake| Diagnosis::new(puzzle, mistake, 1, lang));
        Ok(Diff {
            boards_read: best.boards_read,
            phases: best.phases.iter().map(|&phase| puzzle.boards.phases[phase]).collect(),
            diagnosis: diagnosis.collect::<Result<_>>()?,
            first_difference: best.parting.map(|parting| Difference {
                round: parting.step / puzzle.boards.phases.len() + 1,
                phase: puzzle.boards.phases[parting.step % puzzle.boards.phases.len()],
                cells: parting.cells,
                expected: parting.expected.map(shown),
                actual: parting.actual.map(shown),
            }),
            warnings: self.warnings,
        })
    }
}

/// Adds a phase by name, keeping the order of play. The initial board is recognised by itself.
pub fn add_phase(phases: &mut Vec<usize>, name: &str, puzzle: &Puzzle) -> Result<()> {
    if name != "initial" {
        let phase = puzzle
            .boards
            .phases
            .iter()
            .position(|&phase| phase == name)
            .ok_or_else(|| unknown_phase(puzzle))?;
        if let Err(place) = phases.binary_search(&phase) {
            phases.insert(place, phase);
        }
    }
    Ok(())
}

fn unknown_phase(puzzle: &Puzzle) -> Error {
    Error::new(
        Code::InvalidField,
        format!("expected one or more of the phases {}", puzzle.boards.phases.join(", ")),
    )
}
