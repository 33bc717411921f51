//! Picks the rows of boards out of a debug log.
//!
//! A log mixes boards with captions, rulers and other output. A line, or an innermost list or tuple
//! in a line, is a *row* if it has one token for each column of the board. With three columns:
//!
//! ```text
//! after gravity      a caption
//! 1 . -1             a row
//! [2, None, 0]       a row
//! score 12           other text
//! ```
//!
//! A [`Log`] holds these rows. It does not know which rows make a board, or what their tokens mean.
//!
//! - [`tokens`] splits a line, and turns each token into a number called a *symbol*.
//! - [`rows`] decides which lines are rows.
//! - [`captions`] finds the phases that a caption names.
//! - [`stretches`] groups the rows that were printed together.
//! - [`blanks`] and [`layouts`] put marks into cells that are printed as spaces.

mod blanks;
mod captions;
mod layouts;
mod rows;
mod stretches;
mod tokens;

use self::captions::NamedPhases;
pub use self::tokens::MIN_NUMBER;
use crate::error::Result;
use crate::grid::Size;
use crate::puzzles::boards::Phase;
use crate::work::{Cancel, Cost};

/// The most rows that a log may have. It is twice the rows of the longest game on a 64×64 board,
/// with every phase printed.
const MAX_ROWS: usize = 1 << 20;

/// A cell takes at least a character and a separator in the text.
const MIN_TEXT_BYTES_PER_CELL: usize = 2;
/// The memory for one cell: its symbol in two readings, in vectors that may be half empty.
const BYTES_PER_CELL: usize = 16;
/// The memory for one row apart from its cells, such as its hash and the grid that starts at it.
const BYTES_PER_ROW: usize = 240;
/// The time to read one byte of the text with each border.
const NANOS_PER_TEXT_BYTE: usize = 60;
/// The time to look for the game's boards at one row.
const NANOS_PER_ROW: usize = 300;
/// The memory for each byte of a text whose blank cells are filled: the rewritten text, and a byte
/// for each line in a vector that may be half empty.
const FILLING_BYTES_PER_TEXT_BYTE: usize = blanks::MAX_GROWTH + 2;
/// The time to try one byte of such a text in each layout, and to rewrite it and read it again.
const FILLING_NANOS_PER_TEXT_BYTE: usize = 100;

/// The cells that a program keeps around its board, such as a wall or an unused index 0.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Padding {
    /// The number of extra rows above the board, and of extra columns to its left.
    before: usize,
    /// The number of extra rows below the board, and of extra columns to its right.
    after: usize,
}

impl Padding {
    pub const NONE: Self = Self::new(0, 0);

    const fn new(before: usize, after: usize) -> Self {
        Self { before, after }
    }

    /// The number of extra cells in each row.
    pub fn width(self) -> usize {
        self.before + self.after
    }
}

/// The borders that programs print, in the order in which they are tried.
pub const BORDERS: [Padding; 4] = [
    Padding::NONE,
    Padding::new(1, 1),
    Padding::new(1, 0),
    Padding::new(0, 1),
];
/// The most extra cells that any of the [`BORDERS`] adds to a row.
const MAX_BORDER_WIDTH: usize = 2;

/// The rows that a log holds for boards of one size and with one border.
pub struct Log {
    /// The size of a board, without its border.
    pub size: Size,
    border: Padding,
    rows: Vec<LogRow>,
    /// The symbols of all rows, one row after another, without the columns of the border.
    symbols: Vec<i32>,
    /// How many lines would be rows with one more column, and how many with two more.
    pub wider_lines: [usize; MAX_BORDER_WIDTH],
    /// Whether the first line is a row with no prefix before it, so that the log may have lost its start.
    pub starts_with_row: bool,
    /// Whether the first line could be the end of a row whose start is cut off.
    pub starts_with_partial_row: bool,
    /// What has come since the last row.
    tail: BetweenRows,
    /// The text from which the rows were read, if it is not the original one.
    filled_text: Option<String>,
}

/// What we know about one row, apart from its symbols.
struct LogRow {
    /// What stands between the previous row and this one.
    gap: Separator,
    /// The phases that the last caption in that gap names.
    caption: NamedPhases,
    style: RowStyle,
    /// The symbol of a word in the row that is seldom a cell. Such a row may be a caption.
    word: Option<i32>,
    /// The row number that the program printed before the cells, as in `3: 1 0 1`.
    row_number: Option<u64>,
}

/// How a row is printed. The rows of one board are all printed alike.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct RowStyle {
    is_list: bool,
    /// Whether the row is the only list in its line and follows some text, as in `sizes [1, 2]`.
    has_prefix: bool,
    has_tabs: bool,
    /// The symbol in the row's border columns, or 0 if there is no border.
    border: i32,
}

/// The lines that follow a row, up to the next row or the end of the log.
#[derive(Default)]
struct BetweenRows {
    gap: Separator,
    caption: NamedPhases,
    /// The number of tokens in the last of these lines, if that line could be a part of a row.
    partial_row: usize,
}

/// What separates two rows, from the weakest separation to the strongest.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Separator {
    #[default]
    None,
    /// Only blank lines and rulers, such as `-----`.
    Blank,
    Text,
}

impl Log {
    /// The cost of reading a log in every way, and of looking for the game's boards in it.
    pub fn cost(log: &str, Size { rows: _, cols }: Size) -> Cost {
        // Between tabs, a blank cell takes no character until it is filled.
        let growth = if log.contains('\t') {
            blanks::MAX_GROWTH
        } else {
            1
        };
        let rows = (growth * log.len() / (MIN_TEXT_BYTES_PER_CELL * cols) + 1).min(MAX_ROWS);
        let memory = rows * (BYTES_PER_CELL * cols + BYTES_PER_ROW);
        let nanos = NANOS_PER_TEXT_BYTE * log.len() + NANOS_PER_ROW * rows;
        let reading = Cost::new(memory, nanos);
        if !blanks::may_have_blank_cells(log) {
            return reading;
        }
        let filling_memory = FILLING_BYTES_PER_TEXT_BYTE * log.len();
        let filling_nanos = FILLING_NANOS_PER_TEXT_BYTE * log.len() + NANOS_PER_ROW * rows;
        reading + Cost::new(filling_memory, filling_nanos)
    }

    /// Finds the rows of boards that have no border and whose empty cells are printed as spaces. It
    /// returns `None` if the log has no such board.
    pub fn read_by_columns(
        log: &str,
        size: Size,
        phases: &[Phase],
        cancel: &Cancel,
    ) -> Result<Option<Self>> {
        let Some(filled) = blanks::fill(log, size, cancel)? else {
            return Ok(None);
        };
        let mut log = Self::read(&filled, size, Padding::NONE, phases, cancel)?;
        log.filled_text = Some(filled);
        Ok(Some(log))
    }

    /// The text with a mark in each blank cell, if the log was read by its columns.
    pub fn filled_text(&self) -> Option<&str> {
        self.filled_text.as_deref()
    }

    /// Whether the caption above a board names this phase. It is `None` if there is no caption, or
    /// if the caption names no phase.
    pub fn caption_names(&self, first_row: usize, phase: usize) -> Option<bool> {
        let named = self.rows[first_row].caption;
        (!named.is_empty()).then_some(named.contains(phase))
    }

    pub fn row_count(&self) -> usize {
        self.rows.len()
    }

    /// The symbols of one row.
    pub fn row(&self, row: usize) -> &[i32] {
        &self.symbols[row * self.size.cols..][..self.size.cols]
    }

    /// Whether some row has this number in a cell.
    pub fn has_cell(&self, number: i64) -> bool {
        i32::try_from(number).is_ok_and(|symbol| self.symbols.contains(&symbol))
    }

    /// The symbols of the grid that starts at this row, one row after another.
    pub fn grid(&self, first_row: usize) -> &[i32] {
        &self.symbols[first_row * self.size.cols..][..self.size.cells()]
    }

    /// Counts the rows that are left after a grid, where `end` is the first row after that grid.
    /// The grid's lower border does not count, and neither do rows that may be captions.
    pub fn spare_rows(&self, end: usize) -> usize {
        let rest = &self.rows[end..];
        let spare = rest.iter().filter(|row| row.word.is_none()).count();
        let has_lower_border = self.border.after > 0 && !rest.is_empty() && self.is_border(end);
        spare.saturating_sub(usize::from(has_lower_border))
    }

    /// Whether all the cells of a row hold the symbol of its border columns.
    fn is_border(&self, row: usize) -> bool {
        let border = self.rows[row].style.border;
        self.row(row).iter().all(|&symbol| symbol == border)
    }

    /// Whether only blank lines follow the last row, or the log stops in the middle of a row.
    /// `ends_with_line_break` says whether the text ends with a line break.
    pub fn ends_with_row(&self, ends_with_line_break: bool) -> bool {
        self.tail.gap < Separator::Text || (!ends_with_line_break && self.partial_row() > 0)
    }

    /// Whether the log may be cut off before the next row of its last grid. A program has finished a
    /// grid if it prints a stronger separator after the last row than it did before that row.
    pub fn may_lack_next_row(&self) -> bool {
        let is_finished = self.rows.last().is_none_or(|row| self.tail.gap > row.gap);
        !is_finished || self.partial_row() > 0
    }

    /// The number of cells in the last line if that line could be the start of a row, or else 0.
    pub fn partial_row(&self) -> usize {
        self.tail.partial_row
    }
}
