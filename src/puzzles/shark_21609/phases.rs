//! The phases of a round of 21609 as `diff` knows them, and the blocks of a column that falls.

use crate::grid::{EMPTY, Grid};
use crate::i18n::Text;
use crate::puzzles::boards::Phase;

/// The index in [`PHASES`] of the removal.
pub const REMOVAL_PHASE: usize = 0;
/// The index in [`PHASES`] of the turn. The phases before and after it are the two falls.
pub const TURN_PHASE: usize = 2;

/// One block of a column.
pub struct ColumnBlock {
    pub row: usize,
    pub value: i8,
}

/// The blocks of one column from top to bottom, without the empty cells.
pub fn column_blocks(board: &Grid, col: usize) -> impl Iterator<Item = ColumnBlock> {
    (0..board.rows())
        .map(move |row| ColumnBlock {
            row,
            value: board[(row, col)],
        })
        .filter(|block| block.value != EMPTY)
}

/// The phases of a round, in order.
pub const PHASES: &[Phase] = &[
    Phase {
        name: "removed",
        step: Text(
            "how you find, choose and remove a group",
            "그룹을 찾고 골라서 제거하는 부분",
        ),
        captions: &["remov", "delet", "eras", "제거", "삭제"],
        is_labelling: false,
    },
    Phase {
        name: "fallen",
        step: Text(
            "how blocks fall after the removal",
            "제거한 뒤 중력을 적용하는 부분",
        ),
        captions: &["fall", "grav", "drop", "중력"],
        is_labelling: false,
    },
    Phase {
        name: "rotated",
        step: Text("how you turn the board", "격자를 회전하는 부분"),
        captions: &["rotat", "turn", "회전"],
        is_labelling: false,
    },
    Phase {
        name: "settled",
        step: Text(
            "how blocks fall after the turn",
            "회전한 뒤 중력을 적용하는 부분",
        ),
        captions: &["settl", "fall", "grav", "drop", "중력"],
        is_labelling: false,
    },
];
