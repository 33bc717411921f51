//! Tells `diff` what a log of 16932 can show.
//!
//! The grid never changes, so the only board is the table that gives each cell the number of its
//! shape. `diff` checks such a table by itself, and needs no rules from the puzzle.

use crate::i18n::Text;
use crate::puzzles::Step;
use crate::puzzles::boards::{Boards, Phase};

/// What `diff` knows about the boards of 16932.
pub const BOARDS: Boards = Boards {
    phases: &[Phase {
        name: "labels",
        step: Text(
            "how you find and number the shapes",
            "모양을 찾아 번호를 매기는 부분",
        ),
        captions: &[],
        is_labelling: true,
    }],
    last_step: Step::Joining.name(),
    cells: None,
};
