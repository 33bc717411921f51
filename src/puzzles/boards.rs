//! What a puzzle tells `diff` about the boards that a learner's program prints.
//!
//! `judge/diff` looks for the boards of the right game in a learner's log, and works in the same
//! way for every puzzle. When it meets a grid that is not a right board, it needs to know the
//! puzzle: is the grid meant as a board at all, and which step made it wrong? Each puzzle answers
//! with a [`Boards`] value in its own `boards.rs`.

use crate::grid::Grid;
use crate::i18n::Text;

/// The boards that one puzzle's programs can print.
pub struct Boards {
    /// The phases of one round, in order. If any of them is a labelling, the last one must be.
    pub phases: &'static [Phase],
    /// The part of a program that turns right boards into the answer, worded to follow "reread".
    pub last_step: Text,
    /// How to judge a wrong board of cells. It is `None` if every phase is a labelling.
    pub cells: Option<CellRules>,
}

impl Boards {
    /// The names of the phases, in order.
    pub fn names(&self) -> Vec<&'static str> {
        self.phases.iter().map(|phase| phase.name).collect()
    }
}

/// A part of a round that ends with one board.
pub struct Phase {
    /// The name of the phase in the API, such as `fallen`.
    pub name: &'static str,
    /// The part of a program that makes this board, worded to follow the word "reread".
    pub step: Text,
    /// Parts of the words that learners print above this board, such as `grav` for "gravity".
    pub captions: &'static [&'static str],
    /// Whether the board is a [`Board::Labels`] and not a [`Board::Cells`].
    pub is_labelling: bool,
}

/// The board with which a phase ends.
pub enum Board {
    /// The values of the cells, which a right program prints exactly.
    Cells(Grid),
    /// The number of each cell's region, or 0 for a cell in no region. A right program may use
    /// other numbers, so it matters only which cells share a label.
    Labels(Grid<u32>),
}

/// The questions that `diff` asks a puzzle about a logged grid that is not a right board.
///
/// In a logged grid, a cell that shows none of the puzzle's values is
/// [`EMPTY`](crate::grid::EMPTY).
pub struct CellRules {
    /// A value that programs often print as a mark of their own, such as `#` for a black block. The
    /// number of such cells never changes in a game, which shows which mark stands for it.
    pub marked: Option<i8>,
    /// Whether a board of the game can have empty cells.
    pub has_empty_cells: bool,
    /// Whether the grid is meant to be one of the next boards, and is not a table of something
    /// else.
    pub is_attempt: fn(upcoming: &NextBoards, logged: &Grid) -> bool,
    /// Whether a right program may hold the logged grid part of the way from `before` to `after`.
    pub is_unfinished: fn(phase: usize, before: &Grid, after: &Grid, logged: &Grid) -> bool,
    /// Finds the step that made the grid wrong. It returns `None` if the grid cannot be meant as
    /// any of the next boards, or if it shows only a harmless move after the game's end.
    pub locate_fault: fn(upcoming: &NextBoards, logged: &Grid) -> Option<FaultLocation>,
}

/// The part of the right game in which a wrong grid appears.
pub struct NextBoards<'a> {
    /// The last board that the program got right.
    pub last: &'a Grid,
    /// The boards of cells that should follow, for about one round.
    pub next: Vec<NextBoard<'a>>,
}

impl NextBoards<'_> {
    /// The boards that should follow, up to the end of the game.
    pub fn boards(&self) -> impl Iterator<Item = &Grid> {
        self.next.iter().filter_map(|next| next.board)
    }
}

/// One of the boards that should follow the last right one.
pub struct NextBoard<'a> {
    /// The number of the board in the whole game, where the input is 0.
    pub step: usize,
    /// The index of its phase in [`Boards::phases`].
    pub phase: usize,
    /// The right board, or `None` if the right game has already ended.
    pub board: Option<&'a Grid>,
    /// How many signs there are that the logged grid is not meant as this board, such as a caption
    /// that names another phase. It is `None` if the grid cannot be meant as this board.
    pub penalty: Option<u8>,
}

/// Where a program went wrong. The numbers are indexes into [`NextBoards::next`].
pub struct FaultLocation {
    /// The board that the logged grid is meant to be.
    pub shown: usize,
    /// The boards whose steps may hold the fault, the likeliest first.
    pub suspects: Vec<usize>,
    /// What the program did in the likeliest step, if that gives the logged grid exactly.
    pub action: Option<WrongAction>,
    /// A sentence for the learner about what is wrong with the grid.
    pub remark: Option<Text>,
}

/// What a program did in place of a right step.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum WrongAction {
    /// It left the board as it was.
    Nothing,
    /// It changed the board in a wrong way.
    SomethingElse,
}

/// The number of positions at which two grids of the same size differ.
pub fn cells_apart(a: &Grid, b: &Grid) -> usize {
    let pairs = a.cells().iter().zip(b.cells());
    pairs.filter(|(a, b)| a != b).count()
}

/// The number of cells of `a` that must get another value before `a` is a rearrangement of `b`.
pub fn values_apart(a: &Grid, b: &Grid) -> usize {
    count_changes(b, a)
        .iter()
        .map(|change| change.gained.max(0) as usize)
        .sum()
}

/// How the number of cells with one value differs between two grids.
pub struct CountChange {
    pub value: i8,
    /// How many more cells have the value than before. It is negative if fewer cells have it.
    pub gained: i32,
}

/// Lists the values that are not equally frequent in two grids of the same size.
pub fn count_changes(before: &Grid, after: &Grid) -> Vec<CountChange> {
    let mut gains = [0; 1 << u8::BITS];
    for (&old, &new) in before.cells().iter().zip(after.cells()) {
        gains[usize::from(old.cast_unsigned())] -= 1;
        gains[usize::from(new.cast_unsigned())] += 1;
    }
    (0..=u8::MAX)
        .zip(gains)
        .filter(|&(_, gained)| gained != 0)
        .map(|(byte, gained)| CountChange {
            value: byte.cast_signed(),
            gained,
        })
        .collect()
}
