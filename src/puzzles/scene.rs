//! A round described for a person: some boards and some sentences.
//!
//! Each puzzle's `rounds.rs` makes a [`Scene`] for every round. A scene has no layout yet:
//! the module `drawing` lays it out as text.

use crate::grid::{EMPTY, Grid, Pos};

/// The description of one round.
pub struct Scene {
    /// What the round scores.
    pub points: u64,
    /// The boards to show, in order.
    pub panels: Vec<Panel>,
    /// The lines of text that explain the round.
    pub notes: Vec<String>,
}

/// One board of a scene, with its title.
pub struct Panel {
    pub title: &'static str,
    /// The number to show in each cell, or `None` for a blank cell.
    pub cells: Grid<Option<i32>>,
    /// The cells to highlight.
    pub marked: Vec<Pos>,
}

impl Panel {
    pub fn new(title: &'static str, cells: Grid<Option<i32>>) -> Self {
        Self {
            title,
            cells,
            marked: Vec::new(),
        }
    }

    /// A panel that shows a board, with its [`EMPTY`] cells blank.
    pub(super) fn of_board(title: &'static str, board: &Grid) -> Self {
        let cells = board.map(|cell| (cell != EMPTY).then_some(cell.into()));
        Self::new(title, cells)
    }

    /// The same panel with these cells highlighted.
    pub fn marking(self, cells: &[Pos]) -> Self {
        Self {
            marked: cells.to_vec(),
            ..self
        }
    }
}
