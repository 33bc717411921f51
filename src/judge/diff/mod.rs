//! The first wrong step: where the boards in a program's debug log leave the right ones.
//!
//! `log` finds rows and `notation` their values. `trail` follows the right game through them, and
//! `readings` keeps the best such try. `gap` looks at the grids that are left, `fault` decides, and
//! `report` tells.

mod ending;
mod fault;
mod game;
mod gap;
mod hash;
mod labels;
mod log;
mod notation;
mod print_order;
mod readings;
mod report;
mod trail;

use std::sync::LazyLock;

use utoipa::ToSchema;

use self::ending::LogEnd;
use self::game::RecordedGame;
use self::gap::LogContext;
use self::log::Log;
use self::notation::Notation;
use self::readings::ReadingSearch;
pub use self::report::{Diff, Difference, Guide};
use super::diagnosis;
use crate::error::{Code, Error, Result, count};
use crate::grid::Size;
use crate::i18n::{Lang, Text, message};
use crate::input::json::Json;
use crate::input::{INPUT_FIELDS, Input, LocalizedWarning, Warning, decode_body, read_input};
use crate::json::schema::Fields;
use crate::puzzles::Puzzle;
use crate::work::{Cancel, Cost};

/// The answer holds three boards, so the grid is no larger than one whose labels a trace shows.
pub const MAX_CELLS: usize = 1_000_000;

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

impl DiffRequest {
    pub fn read(body: &[u8], puzzle: &Puzzle) -> Result<Self> {
        let body = decode_body(body)?;
        let object = Json::parse(&body)?.object(INPUT_FIELDS.into_iter().chain(FIELDS.names()))?;
        let (input, warnings) = read_input(&object, &puzzle.format)?;
        let phases = object.get("phases", |names| {
            let mut phases = Vec::new();
            names.each(Text("an array of phases", "단계의 배열"), |_, name| {
                add_phase(&mut phases, &name.string()?, puzzle)
            })?;
            if phases.is_empty() {
                Err(unknown_phase(puzzle))
            } else {
                Ok(phases)
            }
        })?;
        Ok(Self {
            input,
            warnings,
            log: object.require("log", Json::string)?,
            phases,
        })
    }

    /// Of [`Self::compare`], and of its JSON.
    pub fn cost(&self, puzzle: &Puzzle) -> Cost {
        let (size, cells) = (self.input.grid.size(), self.input.grid.cells().len());
        if cells > MAX_CELLS {
            return Cost::default();
        }
        let costs = puzzle.costs(size);
        // Each board of a game is kept and hashed, which takes about as long as playing it.
        let games = costs
            .literal
            .then(diagnosis::replay_cost(puzzle, size))
            .repeated(3);
        let round: usize = puzzle
            .boards
            .phases
            .iter()
            .map(|phase| 400 + cells * if phase.is_labelling { 4 } else { 1 })
            .sum();
        // A mistake's game may remove single blocks.
        let kept = round
            * (costs.max_rounds + 1)
            * if cells <= diagnosis::MAX_REPLAYED_CELLS {
                3
            } else {
                1
            };
        games + Log::cost(&self.log, size) + Cost::new(kept + 100 * cells, 600 * cells)
    }

    pub fn compare(self, puzzle: &'static Puzzle, lang: Lang, cancel: &Cancel) -> Result<Diff> {
        let grid = &self.input.grid;
        if grid.cells().len() > MAX_CELLS {
            return Err(Error::new(
                Code::OutsideServiceLimits,
                message!(
                    "a log can be compared for a grid of at most {MAX_CELLS} cells",
                    "로그는 {MAX_CELLS}칸 이하의 격자에 대해서만 비교할 수 있습니다"
                ),
            ));
        }
        let game = RecordedGame::play(puzzle, puzzle.literal, grid, cancel)?;
        let given = self
            .phases
            .as_ref()
            .map(|phases| phases.iter().map(|phase| 1 << phase).sum());
        let plain = Notation::plain(puzzle.format.values_of(&self.input));
        let search = ReadingSearch {
            text: &self.log,
            plain,
            boards: &puzzle.boards,
            game: &game,
            given,
            cancel,
        };
        let Some(best) = search.best().map_err(|error| error.at("/log"))? else {
            let Size { rows, cols } = grid.size();
            let shape = format!("{} of {}", count(rows, "row"), count(cols, "number"));
            let detail = message!(
                "the log holds no whole board; print each as {shape} with spaces between them, or as a list of lists",
                "로그에 온전한 격자가 없습니다. 격자마다 수 {cols}개씩 {rows}줄로 띄어 쓰거나 리스트의 리스트로 출력하세요"
            );
            return Err(Error::new(Code::NoBoards, detail).at("/log"));
        };
        let highest = *puzzle
            .format
            .values_of(&self.input)
            .end()
            .min(puzzle.format.contest.values.end());
        let ending = LogEnd::of(
            &self.log,
            &best.log,
            &best.trail,
            puzzle.score(grid, cancel)?,
            highest,
        );
        let context = LogContext::new(
            best.reading(given),
            &game,
            &best.trail,
            ending,
            puzzle.boards.cells.as_ref(),
        );
        let mut diff = report::tell(puzzle, &context, lang, cancel)?;
        diff.warnings
            .splice(..0, LocalizedWarning::all(&self.warnings, lang));
        Ok(diff)
    }
}

/// Adds a phase by name, keeping the order of play. The initial board is recognised by itself.
pub fn add_phase(phases: &mut Vec<usize>, name: &str, puzzle: &Puzzle) -> Result<()> {
    if name != "initial" {
        let phase = puzzle
            .boards
            .phases
            .iter()
            .position(|phase| phase.name == name)
            .ok_or_else(|| unknown_phase(puzzle))?;
        if let Err(place) = phases.binary_search(&phase) {
            phases.insert(place, phase);
        }
    }
    Ok(())
}

fn unknown_phase(puzzle: &Puzzle) -> Error {
    let names = puzzle.boards.names().join(", ");
    Error::new(
        Code::InvalidField,
        message!(
            "expected one or more of the phases {names}",
            "단계는 {names} 중에서 하나 이상 고르세요"
        ),
    )
}
