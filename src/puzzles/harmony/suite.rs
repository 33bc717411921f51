//! The suite of harmony: the test cases that a learner's program runs on.
//!
//! Most wrong programs are right at some sizes, so every side length that the contest allows is
//! here at least twice. Other cases make the score depend on one cell or on one part of the rotation.
//!
//! Cases of equal size keep the order that they have here. Their descriptions are in [`about`], at
//! the end of the file.

use super::facts::MAX_EXACT_FLOAT;
use super::fast;
use super::patterns::*;
use crate::grid::{Grid, Pos, Size};
use crate::puzzles::borders::{BORDERS, Border};
use crate::puzzles::cases::Draw;
use crate::puzzles::random::Random;
use crate::puzzles::{Case, Pattern};
use crate::work::Cancel;

/// Every case of the suite, apart from the counterexamples of the known mistakes.
pub fn cases() -> Vec<Case> {
    let mut cases = Vec::from(BORDERS.map(different_cell_on_border));
    cases.extend(single_parts());
    cases.push(different_cell_in_centre());
    cases.push(odd_high_score());
    cases.push(long_border());
    cases.extend(pattern_cases());
    cases
}

/// Each pattern at a few sides, and two of them at every side of the contest.
fn pattern_cases() -> Vec<Case> {
    let every_side: Vec<usize> = (3..=29).step_by(2).collect();
    let sides_by_pattern: [(&Pattern, &[usize]); 12] = [
        (&RANDOM, &every_side),
        (&PATCHES, &every_side),
        (&TWO_VALUES, &[5, 9, 29]),
        (&THREE_VALUES, &[3, 5, 7, 11, 27]),
        (&SPECKS, &[9, 29]),
        (&CHECKERBOARD, &[5, 29]),
        (&ALL_SINGLES, &[7, 17, 29]),
        (&SNAKE, &[9, 29]),
        (&COMB, &[7, 29]),
        (&RINGS, &[9, 29]),
        (&ONE_VALUE, &[3, 29]),
        (&HIGH_SCORE, &[29]),
    ];
    let mut cases = Vec::new();
    for (pattern, sides) in sides_by_pattern {
        for &side in sides {
            cases.push(Case::of_pattern(pattern, Size::square(side)));
        }
    }
    cases
}

/// A picture of one value, apart from one cell on the given border.
fn different_cell_on_border(border: Border) -> Case {
    let draw = move |random: &mut Random, rows, cols| {
        let odd_cell = border.pick(random, rows, cols);
        with_odd_cell(random, rows, cols, odd_cell)
    };
    let id = format!("odd-cell-{}", border.name);
    Case::drawn(id, about::ODD_CELL_ON_BORDER, Size::square(7), draw)
}

/// A picture of one value, apart from its centre.
fn different_cell_in_centre() -> Case {
    let draw: Draw =
        |random, rows, cols| with_odd_cell(random, rows, cols, Pos::new(rows / 2, cols / 2));
    Case::drawn(
        "odd-cell-centre",
        about::ODD_CELL_IN_CENTRE,
        Size::square(5),
        draw,
    )
}

/// Draws a picture in which one cell differs from all the others.
fn with_odd_cell(random: &mut Random, rows: usize, cols: usize, odd_cell: Pos) -> Grid {
    let mut marked = Grid::filled(rows, cols, false);
    marked[odd_cell] = true;
    paint(marked, random)
}

/// Pictures of 1s in which only one part has other values, so that only its turn changes the score.
fn single_parts() -> [Case; 5] {
    // `varies` gets a row, a column and the index of the middle row.
    let case = |id: &str, about, side, varies: fn(usize, usize, usize) -> bool| {
        Case::drawn(id, about, Size::square(side), move |random, rows, cols| {
            Grid::from_fn(rows, cols, |row, col| {
                if varies(row, col, rows / 2) {
                    random.between(2, 10) as i8
                } else {
                    1
                }
            })
        })
    };
    let square = |id, varies| case(id, about::ONE_SQUARE, 9, varies);
    [
        case("cross-only", about::CROSS_ONLY, 7, |row, col, half| {
            row == half || col == half
        }),
        square("square-top-left", |row, col, half| {
            row < half && col <= half
        }),
        square("square-top-right", |row, col, half| {
            row <= half && col > half
        }),
        square("square-bottom-left", |row, col, half| {
            row >= half && col < half
        }),
        square("square-bottom-right", |row, col, half| {
            row > half && col >= half
        }),
    ]
}

/// A picture whose score a 32-bit float cannot hold.
fn odd_high_score() -> Case {
    let draw: Draw = |random, rows, cols| {
        Grid::from_fn(rows, cols, |_, _| if random.chance(75) { 9 } else { 7 })
    };
    let is_too_precise = |grid: &Grid| {
        fast::score(grid, &Cancel::default())
            .is_ok_and(|score| score > MAX_EXACT_FLOAT.into() && score % 2 == 1)
    };
    Case::searched(
        "odd-high-score",
        about::ODD_HIGH_SCORE,
        Size::square(27),
        draw,
        is_too_precise,
    )
}

/// Two combs whose teeth interlock, so that neither their sizes nor their shared sides fit a byte.
fn long_border() -> Case {
    let draw: Draw = |random, rows, cols| {
        let upper_comb = Grid::from_fn(rows, cols, |row, col| {
            row == 0 || (col % 2 == 0 && row < rows - 1)
        });
        paint(upper_comb, random)
    };
    Case::drawn("long-border", about::LONG_BORDER, Size::square(29), draw)
}

/// The descriptions of the cases, which the API and the reports show.
mod about {
    use crate::i18n::Text;

    pub const ODD_CELL_ON_BORDER: Text = Text(
        "All the points come from one cell on this edge or corner.",
        "이 변이나 꼭짓점에 있는 한 칸에서 모든 점수가 나옵니다.",
    );
    pub const ODD_CELL_IN_CENTRE: Text = Text(
        "All the points come from the centre, which never moves.",
        "움직이지 않는 한가운데 칸에서 모든 점수가 나옵니다.",
    );
    pub const CROSS_ONLY: Text = Text(
        "Only the cross varies, so its turn alone moves the score.",
        "십자에만 여러 수가 있어 십자의 회전만 점수에 영향을 줍니다.",
    );
    pub const ONE_SQUARE: Text = Text(
        "Only one square and one arm of the cross vary.",
        "정사각형 하나와 십자의 한쪽 팔에만 여러 수가 있습니다.",
    );
    pub const ODD_HIGH_SCORE: Text = Text(
        "An odd score above 2^24, which a 32-bit float cannot hold.",
        "2^24보다 큰 홀수 점수로, 32비트 실수로는 나타낼 수 없습니다.",
    );
    pub const LONG_BORDER: Text = Text(
        "Two groups of over 255 cells share over 255 sides.",
        "255칸이 넘는 두 그룹이 255개가 넘는 변을 맞댑니다.",
    );
}
