//! The boards that a program can print while it plays, and what a puzzle knows about wrong ones.

use crate::grid::Grid;
use crate::i18n::Text;

pub struct Boards {
    /// The boards of one round, in order.
    pub phases: &'static [Phase],
    /// None if every phase is a labelling.
    pub cells: Option<CellRules>,
}

pub struct Phase {
    pub name: &'static str,
    /// The step that makes this board, as it follows the word "reread".
    pub step: Text,
    /// Parts of the words with which learners caption it.
    pub captions: &'static [&'static str],
    pub is_labelling: bool,
}

pub enum Board {
    Cells(Grid),
    /// Only which cells share a label matters. A cell with 0 is in no region.
    Labels(Grid<u32>),
}

/// In each of these, a printed cell that has no value of the puzzle's is [`EMPTY`](crate::grid::EMPTY).
pub struct CellRules {
    /// Where programs print some cells by marks of their own: a value whose count never changes.
    pub marked: Option<i8>,
    /// Whether a grid is meant to be one of the next boards, and is not a table of something else.
    pub is_attempt: fn(&NextBoards, &Grid) -> bool,
    /// Whether a right program may have this grid in the middle of a phase.
    pub is_unfinished: fn(usize, &Grid, &Grid, &Grid) -> bool,
    /// None if the attempt can be none of the boards that the log may show.
    pub locate_fault: fn(&NextBoards, &Grid) -> Option<FaultLocation>,
}

/// The last right board, and a round or so of what should follow.
pub struct NextBoards<'a> {
    pub last: &'a Grid,
    pub next: Vec<NextBoard<'a>>,
}

pub struct NextBoard<'a> {
    pub step: usize,
    pub phase: usize,
    /// None after the game's end.
    pub board: Option<&'a Grid>,
    /// How far the log's habits and captions speak against its showing this board. None if it cannot.
    pub penalty: Option<u8>,
}

/// Its numbers are places in [`NextBoards::next`].
pub struct FaultLocation {
    /// The board that the attempt is meant to be.
    pub shown: usize,
    /// Where the fault can lie, the likeliest first.
    pub suspects: Vec<usize>,
    /// What she did there, if that gives her board exactly.
    pub action: Option<WrongAction>,
    pub remark: Option<Text>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum WrongAction {
    Nothing,
    SomethingElse,
}

impl Boards {
    pub fn names(&self) -> Vec<&'static str> {
        self.phases.iter().map(|phase| phase.name).collect()
    }
}

impl NextBoards<'_> {
    pub fn boards(&self) -> impl Iterator<Item = &Grid> {
        self.next.iter().filter_map(|next| next.board)
    }
}

pub fn cells_apart(a: &Grid, b: &Grid) -> usize {
    a.cells()
        .iter()
        .zip(b.cells())
        .filter(|(a, b)| a != b)
        .count()
}

/// For each value, how many more cells have it in `a` than in `b`.
pub fn surplus(a: &Grid, b: &Grid) -> Vec<(i8, i32)> {
    let mut counts = [0; 256];
    for (&a, &b) in a.cells().iter().zip(b.cells()) {
        counts[usize::from(a as u8)] += 1;
        counts[usize::from(b as u8)] -= 1;
    }
    (0..=u8::MAX)
        .map(|value| value as i8)
        .zip(counts)
        .filter(|&(_, count)| count != 0)
        .collect()
}

/// The cells that would have to change for one grid to be the other, rearranged.
pub fn values_apart(a: &Grid, b: &Grid) -> usize {
    surplus(a, b)
        .iter()
        .map(|&(_, count)| count.max(0) as usize)
        .sum()
}
