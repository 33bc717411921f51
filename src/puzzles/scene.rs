//! A round told for a person: some boards and some sentences, with no layout yet.

use crate::grid::{EMPTY, Grid, Pos};

pub struct Scene {
    pub points: u64,
    pub panels: Vec<Panel>,
    pub notes: Vec<String>,
}

pub struct Panel {
    pub title: &'static str,
    pub cells: Grid<Option<i32>>,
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

    pub(super) fn of_board(title: &'static str, board: &Grid) -> Self {
        Self::new(
            title,
            board.map(|cell| (cell != EMPTY).then_some(cell.into())),
        )
    }

    pub fn marking(self, cells: &[Pos]) -> Self {
        Self {
            marked: cells.to_vec(),
            ..self
        }
    }
}
