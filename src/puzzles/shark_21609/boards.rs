//! Tells `diff` what a log of 21609 can show, and which step a wrong board points at.
//!
//! This file recognises a grid that is meant as a board or that is half way
//! through a phase. `fault.rs` finds the step that made a board wrong.

use super::fault::locate_fault;
use super::phases::{PHASES, REMOVAL_PHASE, TURN_PHASE, column_blocks};
use super::{BLACK, RAINBOW};
use crate::grid::{EMPTY, Grid};
use crate::puzzles::Step;
use crate::puzzles::boards::{Boards, CellRules, NextBoards, count_changes, values_apart};

/// A grid is near a right board if at most one in this many of its blocks has a wrong value.
const MIN_CELLS_PER_WRONG_BLOCK: usize = 5;

/// What `diff` knows about the boards of 21609.
pub const BOARDS: Boards = Boards {
    phases: PHASES,
    last_step: Step::Scoring.name(),
    cells: Some(CellRules {
        marked: Some(BLACK),
        has_empty_cells: true,
        is_attempt,
        is_unfinished,
        locate_fault,
    }),
};

/// Whether a grid is meant as one of the next boards. Such a grid has an empty cell, and its blocks
/// are either those of the last board less one group, or nearly those of a right board.
fn is_attempt(upcoming: &NextBoards, logged: &Grid) -> bool {
    if !logged.cells().contains(&EMPTY) {
        return false;
    }
    let changes = count_changes(upcoming.last, logged);
    let keeps_blacks = changes.iter().all(|change| change.value != BLACK);
    let gains_no_block = changes
        .iter()
        .all(|change| change.value == EMPTY || change.gained < 0);
    let changed_colors = changes
        .iter()
        .filter(|change| change.value > RAINBOW)
        .count();
    if keeps_blacks && gains_no_block && changed_colors <= 1 {
        return true;
    }

    // A fall or a turn that is done in place can overwrite some blocks, even black ones.
    let is_mid_game = upcoming.last.cells().contains(&EMPTY) && logged.cells().contains(&BLACK);
    let max_wrong_blocks = logged.cells().len() / MIN_CELLS_PER_WRONG_BLOCK;
    let is_near = |right: &Grid| values_apart(logged, right) <= max_wrong_blocks;
    (keeps_blacks || is_mid_game) && upcoming.boards().any(is_near)
}

/// Whether a right program may hold the logged grid part of the way from `before` to `after`.
fn is_unfinished(phase: usize, before: &Grid, after: &Grid, logged: &Grid) -> bool {
    let is_done = |pos| logged[pos] == after[pos];
    match phase {
        REMOVAL_PHASE => logged
            .positions()
            .all(|pos| is_done(pos) || logged[pos] == before[pos]),
        // A program turns the board into a new array, which starts as zeros.
        TURN_PHASE => {
            logged.cells().contains(&EMPTY)
                && logged
                    .positions()
                    .all(|pos| is_done(pos) || logged[pos] == 0)
        }
        _ => (0..logged.cols()).all(|col| is_column_falling(col, before, after, logged)),
    }
}

/// Whether a logged column has the right blocks, each between the row where its fall starts and the
/// row where it ends.
fn is_column_falling(col: usize, before: &Grid, after: &Grid, logged: &Grid) -> bool {
    let mut falls = column_blocks(before, col).zip(column_blocks(after, col));
    for block in column_blocks(logged, col) {
        let Some((start, end)) = falls.next() else {
            return false;
        };
        if block.value != start.value || !(start.row..=end.row).contains(&block.row) {
            return false;
        }
    }
    falls.next().is_none()
}
