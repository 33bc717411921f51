//! What a log of 16932 can show.

use crate::i18n::Text;
use crate::puzzles::boards::{Boards, Phase};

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
    cells: None,
};
