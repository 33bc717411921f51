//! Finds the first wrong board in a program's debug log.
//!
//! # Words
//!
//! - A *grid* is some rows of numbers in the log. A *board* is what the game really holds. A board is
//!   either *cells*, or a *labelling*, which gives each cell the number of its group.
//! - A *stretch* is a run of rows that were printed together. It holds any number of grids.
//! - A *round* has several *phases*, and each makes a board. A *step* counts the phases through the
//!   whole game, and step 0 is the input.
//! - A *habit* says after which phases a program prints. A *position* counts those prints.
//! - The *answer* is the number that the program prints last.
//!
//! ```text
//! phase       input   removed   fallen   rotated   settled   removed   fallen
//! step          0        1        2         3         4         5        6
//! position                        0                   1                  2     (prints after falls)
//! ```
//!
//! # The model
//!
//! `diff` looks for the cheapest *story* of how a program came to print the log. A story has a habit,
//! such as "it prints after each fall", and lines the log's grids up with the boards of a game. A grid
//! that is the next board costs nothing. Skipping a board, repeating one, or ignoring a grid that
//! looks like a board each has a price. A story pays each of those only once, because a program does
//! the same in every round. "The program went wrong at this grid" has a price too, and after it no
//! grid needs to match. Each known mistake is one more game to line up with. **The program is accused
//! only if a story with a fault is cheaper than every story without one.**
//!
//! For example, take a log of 21609 whose third grid is turned the wrong way:
//!
//! ```text
//! the log                       removed   fallen   (wrong)    (wrong)   wrong answer
//! no fault                      match     match    ignore 12  ignore    ends early 9     = 21
//! a fault at the third grid     match     match    blame 8    free      free             =  8
//! `rotates-clockwise`           match     match    match      match     its answer 3     =  3
//! ```
//!
//! So the third grid is the first difference, and the mistake is named. Now suppose that the rest
//! of the game had followed that grid, with the right answer. The first story would cost only 12, and
//! the second would pay 4 for each later right board and 5 for the answer. So the grid would be taken
//! for a table of something else.
//!
//! # The modules
//!
//! | Half | Module | Job |
//! |---|---|---|
//! | Reading | `log`, `notation`, `ending` | Find the rows, the values of their symbols, and the last number. |
//! | | `cutting`, `readings` | Cut the rows into grids, in the way that finds the most right boards. |
//! | Deciding | `prices` | Holds every price. |
//! | | `game`, `habit` | Give the boards that a program should print, and their order. |
//! | | `look`, `labels`, `truncation` | Say what a grid looks like if it is none of those. |
//! | | `align`, `decide` | Find the cheapest stories, and compare them. |
//! | Telling | `locate`, `report`, `wording` | Find the step to reread, and write the report. |

mod align;
mod cutting;
mod decide;
mod ending;
mod game;
mod habit;
mod hash;
mod labels;
mod locate;
mod log;
mod look;
mod notation;
mod prices;
mod readings;
mod report;
mod truncation;
mod wording;

use std::sync::LazyLock;

use utoipa::ToSchema;

use self::decide::{Comparison, FinalAnswer};
use self::ending::LogEnd;
use self::game::RecordedGame;
use self::habit::{Habit, PhaseSet};
use self::log::Log;
use self::look::Viewer;
use self::notation::Notation;
use self::readings::ReadingSearch;
use self::report::Reporter;
pub use self::report::{Diff, Difference, Guide};
use super::diagnosis;
use crate::error::{Code, Error, Result, count};
use crate::grid::Size;
use crate::i18n::{Lang, Text, message};
use crate::input::json::Json;
use crate::input::{INPUT_FIELDS, Input, LocalizedWarning, Warning, decode_body, read_input};
use crate::json::schema::Fields;
use crate::puzzles::Puzzle;
use crate::puzzles::boards::Phase;
use crate::work::{Cancel, Cost, MIB};

/// The most cells of an input. The report holds three boards, so it must not be much larger.
pub const MAX_CELLS: usize = 1_000_000;

/// The most grids of a log that are compared. The longest game, on 64×64, has 8,193 boards.
const MAX_GRIDS: usize = 20_000;

static FIELDS: LazyLock<Fields<DiffRequest>> = LazyLock::new(Fields::derive);

/// An input, and the log that a program printed for it.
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
        check_that_it_has_boards(puzzle)?;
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

    /// The most that [`Self::compare`] and the JSON of its answer can cost.
    pub fn cost(&self, puzzle: &Puzzle) -> Cost {
        /// Each board is played, kept and hashed, which takes this many times as long as playing it.
        const TIMES_PLAYED: usize = 3;
        /// The bytes that a kept board takes besides its cells.
        const BYTES_PER_BOARD: usize = 400;
        /// A mistake's game is kept beside the right one, and can have twice its rounds.
        const GAMES_WITH_A_MISTAKE: usize = 3;
        /// The room and the time for comparing single grids, and for the boards of the answer.
        const WORK_BYTES_PER_CELL: usize = 100;
        const WORK_NANOS_PER_CELL: usize = 600;
        /// The room for the stories, and for the looks of one grid.
        const STORY_BYTES: usize = MIB;
        /// The time to carry all the stories past one grid.
        const STORY_NANOS_PER_GRID: usize = 20_000;
        /// The time to compare one logged cell with one labelling, for all the stories that ask.
        const LABELLING_NANOS_PER_CELL: usize = 1000;

        let size = self.input.grid.size();
        let cells = size.cells();
        if cells > MAX_CELLS {
            return Cost::default();
        }
        let costs = puzzle.costs(size);
        let playing = costs
            .literal
            .then(diagnosis::replay_cost(puzzle, size))
            .repeated(TIMES_PLAYED);
        let board_bytes = |phase: &Phase| {
            let cell_bytes = if phase.is_labelling {
                size_of::<u32>()
            } else {
                size_of::<i8>()
            };
            BYTES_PER_BOARD + cells * cell_bytes
        };
        let round_bytes: usize = puzzle.boards.phases.iter().map(board_bytes).sum();
        let games = if cells <= diagnosis::MAX_REPLAYED_CELLS {
            GAMES_WITH_A_MISTAKE
        } else {
            1
        };
        let kept = Cost::memory(games * round_bytes * (costs.max_rounds + 1) + STORY_BYTES);
        let grids = MAX_GRIDS.min(self.log.len() / cells);
        let labellings = costs.max_rounds
            * puzzle
                .boards
                .phases
                .iter()
                .filter(|phase| phase.is_labelling)
                .count();
        let nanos_per_grid = STORY_NANOS_PER_GRID + LABELLING_NANOS_PER_CELL * labellings * cells;
        let nanos = WORK_NANOS_PER_CELL * cells + nanos_per_grid * grids;
        let work = Cost::new(WORK_BYTES_PER_CELL * cells, nanos);
        playing + Log::cost(&self.log, size) + kept + work
    }

    /// Reads the log, and compares it with the right game.
    pub fn compare(self, puzzle: &'static Puzzle, lang: Lang, cancel: &Cancel) -> Result<Diff> {
        let grid = &self.input.grid;
        if grid.cells().len() > MAX_CELLS {
            return Err(grid_too_large());
        }
        let game = RecordedGame::play(puzzle, puzzle.literal, grid, cancel)?;
        let score = puzzle.score(grid, cancel)?;
        let requested_phases: Option<PhaseSet> = self
            .phases
            .map(|phases| phases.iter().map(|phase| 1 << phase).sum());
        let values = puzzle.format.values_of(&self.input);
        let highest_value = *values.end().min(puzzle.format.contest.values.end());

        let search = ReadingSearch {
            text: &self.log,
            plain: Notation::plain(values),
            boards: &puzzle.boards,
            game: &game,
            requested_phases,
            cancel,
        };
        let best = search.best().map_err(|error| error.at("/log"))?;
        let best = best.ok_or_else(|| no_boards(grid.size()))?;
        let ending = LogEnd::of(&self.log, &best.log, &best.matched, score, highest_value);
        let mut grids = &best.matched.grids[..];
        if grid.cells().len() == 1 && ending.answer.is_some() && grids.len() > 1 {
            // The line with the answer looks like one more board.
            grids = &grids[..grids.len() - 1];
        }
        let is_too_long = grids.len() > MAX_GRIDS;
        grids = &grids[..grids.len().min(MAX_GRIDS)];

        let rules = puzzle.boards.cells.as_ref();
        let comparison = Comparison {
            puzzle,
            game: &game,
            viewer: &Viewer::new(best.reading(requested_phases), grids, rules, ending),
            habits: &Habit::all(game.phases.len(), requested_phases),
            answer: if is_too_long {
                FinalAnswer::Missing
            } else {
                FinalAnswer::of(ending, score)
            },
        };
        let reporter = Reporter {
            comparison: &comparison,
            decision: &comparison.decide(cancel)?,
            ending: LogEnd {
                is_inside_board: ending.is_inside_board || is_too_long,
                ..ending
            },
            score,
            lang,
        };
        let mut diff = reporter.report()?;
        diff.warnings
            .splice(..0, LocalizedWarning::all(&self.warnings, lang));
        Ok(diff)
    }
}

/// Adds a phase by name, keeping the order of play.
pub fn add_phase(phases: &mut Vec<usize>, name: &str, puzzle: &Puzzle) -> Result<()> {
    let mut known = puzzle.boards.phases.iter();
    let phase = known
        .position(|phase| phase.name == name)
        .ok_or_else(|| unknown_phase(puzzle))?;
    if let Err(place) = phases.binary_search(&phase) {
        phases.insert(place, phase);
    }
    Ok(())
}

/// Fails for a puzzle that has not said what its boards look like.
pub fn check_that_it_has_boards(puzzle: &Puzzle) -> Result<()> {
    if puzzle.boards.phases.is_empty() {
        let detail = message!(
            "this puzzle has no boards to compare a log with",
            "이 문제에는 로그와 비교할 격자가 없습니다"
        );
        return Err(Error::new(Code::NotFound, detail));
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

fn grid_too_large() -> Error {
    let detail = message!(
        "a log can be compared for a grid of at most {MAX_CELLS} cells",
        "로그는 {MAX_CELLS}칸 이하의 격자에 대해서만 비교할 수 있습니다"
    );
    Error::new(Code::OutsideServiceLimits, detail)
}

fn no_boards(Size { rows, cols }: Size) -> Error {
    let shape = format!("{} of {}", count(rows, "row"), count(cols, "number"));
    let detail = message!(
        "the log holds no whole board; print each as {shape} with spaces between them, or as a \
         list of lists",
        "로그에 온전한 격자가 없습니다. 격자마다 수 {cols}개씩 {rows}줄로 띄어 쓰거나 리스트의 \
         리스트로 출력하세요"
    );
    Error::new(Code::NoBoards, detail).at("/log")
}
