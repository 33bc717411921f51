//! The suite for harmony. Most wrong programs are right at some sizes, so every size is here twice.

use super::fast;
use super::patterns::*;
use crate::grid::{Grid, Pos, Size};
use crate::i18n::Text;
use crate::puzzles::borders::BORDERS;
use crate::puzzles::random::Random;
use crate::puzzles::{Case, Pattern};
use crate::work::Cancel;

pub fn cases() -> Vec<Case> {
    let every_side: Vec<usize> = (3..=29).step_by(2).collect();
    let sizes: [(&Pattern, &[usize]); 12] = [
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
    let patterns = sizes.into_iter().flat_map(|(pattern, sides)| {
        sides
            .iter()
            .map(|&side| Case::of_pattern(pattern, Size::square(side)))
    });
    odd_cells().chain(parts()).chain(patterns).collect()
}

fn odd_cells() -> impl Iterator<Item = Case> {
    let about = Text(
        "All the points come from one cell on this edge or corner.",
        "이 변이나 꼭짓점에 있는 한 칸에서 모든 점수가 나옵니다.",
    );
    BORDERS.into_iter().map(move |border| {
        Case::drawn(
            format!("odd-cell-{}", border.name),
            about,
            Size::square(7),
            move |random, rows, cols| {
                let odd = border.pick(random, rows, cols);
                two_tone(random, rows, cols, |row, col| Pos::new(row, col) == odd)
            },
        )
    })
}

fn parts() -> Vec<Case> {
    let noise_where =
        |id: &str, about: Text, side: usize, inside: fn(usize, usize, usize) -> bool| {
            Case::drawn(id, about, Size::square(side), move |random, rows, cols| {
                Grid::from_fn(rows, cols, |row, col| {
                    if inside(row, col, rows / 2) {
                        1 + random.value(9)
                    } else {
                        1
                    }
                })
            })
        };
    let cross = Text(
        "Only the cross varies, so its turn alone moves the score.",
        "십자에만 여러 수가 있어 십자의 회전만 점수에 영향을 줍니다.",
    );
    let square = Text(
        "Only one square and one arm of the cross vary.",
        "정사각형 하나와 십자의 한쪽 팔에만 여러 수가 있습니다.",
    );
    vec![
        noise_where("cross-only", cross, 7, |row, col, half| {
            row == half || col == half
        }),
        noise_where("square-top-left", square, 9, |row, col, half| {
            row < half && col <= half
        }),
        noise_where("square-top-right", square, 9, |row, col, half| {
            row <= half && col > half
        }),
        noise_where("square-bottom-left", square, 9, |row, col, half| {
            row >= half && col < half
        }),
        noise_where("square-bottom-right", square, 9, |row, col, half| {
            row > half && col >= half
        }),
        Case::drawn(
            "odd-cell-centre",
            Text(
                "All the points come from the centre, which never moves.",
                "움직이지 않는 한가운데 칸에서 모든 점수가 나옵니다.",
            ),
            Size::square(5),
            |random, rows, cols| two_tone(random, rows, cols, |row, col| (row, col) == (2, 2)),
        ),
        Case::searched(
            "odd-high-score",
            Text(
                "An odd score above 2^24, which a 32-bit float cannot hold.",
                "2^24보다 큰 홀수 점수로, 32비트 실수로는 나타낼 수 없습니다.",
            ),
            Size::square(27),
            |random, rows, cols| {
                Grid::from_fn(rows, cols, |_, _| if random.chance(75) { 9 } else { 7 })
            },
            |grid| {
                fast::score(grid, &Cancel::default())
                    .is_ok_and(|score| score > 1 << 24 && score % 2 == 1)
            },
        ),
        Case::drawn(
            "long-border",
            Text(
                "Two groups of over 255 cells share over 255 sides.",
                "255칸이 넘는 두 그룹이 255개가 넘는 변을 맞댑니다.",
            ),
            Size::square(29),
            |random, rows, cols| {
                two_tone(random, rows, cols, |row, col| {
                    row == 0 || (col % 2 == 0 && row < rows - 1)
                })
            },
        ),
    ]
}

fn two_tone(
    random: &mut Random,
    rows: usize,
    cols: usize,
    inside: impl Fn(usize, usize) -> bool,
) -> Grid {
    let palette = random.palette(10);
    Grid::from_fn(rows, cols, |row, col| {
        palette[usize::from(inside(row, col))]
    })
}
