//! The patterns of harmony: ways to draw a picture of any size from a seed.
//!
//! `generate` offers each pattern by its id, and `suite.rs` makes cases from them. A pattern's
//! `about` says what its pictures look like. Whatever their size, they use at most the contest's
//! ten values. The order of the random draws is pinned, so it must not change.

use super::MAX_CONTEST_VALUE;
use crate::grid::Grid;
use crate::i18n::Text;
use crate::puzzles::random::Random;
use crate::puzzles::{Pattern, shared_patterns};

/// Draws one of the contest's values.
fn random_value(random: &mut Random) -> i8 {
    random.value(MAX_CONTEST_VALUE as usize)
}

/// Chooses `values` of the contest's values, and gives each cell one of them at random.
fn noise(random: &mut Random, rows: usize, cols: usize, values: usize) -> Grid {
    let palette = random.palette(MAX_CONTEST_VALUE);
    Grid::from_fn(rows, cols, |_, _| palette[random.below(values)])
}

/// Gives the marked cells one random value, and all the other cells another.
pub fn paint(marked: Grid<bool>, random: &mut Random) -> Grid {
    let palette = random.palette(MAX_CONTEST_VALUE);
    marked.map(|is_marked| palette[usize::from(is_marked)])
}

/// Every pattern of harmony, in the order in which the API lists them.
pub const PATTERNS: &[Pattern] = &[
    RANDOM,
    TWO_VALUES,
    THREE_VALUES,
    PATCHES,
    SPECKS,
    CHECKERBOARD,
    ALL_SINGLES,
    SNAKE,
    COMB,
    RINGS,
    ONE_VALUE,
    HIGH_SCORE,
];

pub const RANDOM: Pattern = Pattern {
    id: "random",
    about: Text(
        "Noise in ten values: many small groups, and a great many pairs.",
        "열 가지 수의 무작위 그림입니다. 작은 그룹과 그룹 쌍이 아주 많습니다.",
    ),
    draw: |random, rows, cols| noise(random, rows, cols, 10),
};

pub const TWO_VALUES: Pattern = Pattern {
    id: "two-values",
    about: Text(
        "Noise in two values: ragged groups that each rotation splits and joins.",
        "두 가지 수의 무작위 그림입니다. 회전할 때마다 그룹이 갈라지고 합쳐집니다.",
    ),
    draw: |random, rows, cols| noise(random, rows, cols, 2),
};

pub const THREE_VALUES: Pattern = Pattern {
    id: "three-values",
    about: Text(
        "Noise in three values: separate groups with the same value.",
        "세 가지 수의 무작위 그림입니다. 수가 같지만 떨어진 그룹이 많습니다.",
    ),
    draw: |random, rows, cols| noise(random, rows, cols, 3),
};

pub const PATCHES: Pattern = Pattern {
    id: "patches",
    about: Text(
        "Irregular patches that share several sides and straddle the cross.",
        "여러 변을 맞대고 십자에 걸쳐 있는 불규칙한 덩어리들입니다.",
    ),
    draw: |random, rows, cols| shared_patterns::patches(random, rows, cols, random_value),
};

pub const SPECKS: Pattern = Pattern {
    id: "specks",
    about: Text(
        "One huge group around many specks.",
        "거대한 그룹 하나가 많은 작은 점을 둘러쌉니다.",
    ),
    draw: |random, rows, cols| {
        let ground = random_value(random);
        Grid::from_fn(rows, cols, |_, _| {
            if random.chance(20) {
                random_value(random)
            } else {
                ground
            }
        })
    },
};

pub const CHECKERBOARD: Pattern = Pattern {
    id: "checkerboard",
    about: shared_patterns::CHECKERBOARD,
    draw: |random, rows, cols| paint(shared_patterns::checkerboard(random, rows, cols), random),
};

pub const ALL_SINGLES: Pattern = Pattern {
    id: "all-singles",
    about: Text(
        "Ten values, and every cell is a group of its own.",
        "열 가지 수를 쓰며, 모든 칸이 각각 하나의 그룹입니다.",
    ),
    draw: |random, rows, cols| {
        Grid::from_fn(rows, cols, |row, col| {
            // Even and odd values alternate like a checkerboard, so no two neighbours are equal.
            let even = 2 * random.value(5);
            if (row + col) % 2 == 0 { even } else { even - 1 }
        })
    },
};

pub const SNAKE: Pattern = Pattern {
    id: "snake",
    about: shared_patterns::SNAKE,
    draw: |random, rows, cols| paint(shared_patterns::snake(random, rows, cols), random),
};

pub const COMB: Pattern = Pattern {
    id: "comb",
    about: shared_patterns::COMB,
    draw: |random, rows, cols| paint(shared_patterns::comb(random, rows, cols), random),
};

pub const RINGS: Pattern = Pattern {
    id: "rings",
    about: Text(
        "Nested rings: groups that enclose others.",
        "겹겹의 고리입니다. 그룹이 다른 그룹을 둘러쌉니다.",
    ),
    draw: |random, rows, cols| {
        let palette = random.palette(MAX_CONTEST_VALUE);
        shared_patterns::rings(rows, cols).map(|depth| palette[usize::from(depth) % palette.len()])
    },
};

pub const ONE_VALUE: Pattern = Pattern {
    id: "one-value",
    about: Text(
        "A single group, so there is no pair and the score is 0.",
        "그룹이 하나뿐이어서 쌍이 없고 점수는 0입니다.",
    ),
    draw: |random, rows, cols| Grid::filled(rows, cols, random_value(random)),
};

pub const HIGH_SCORE: Pattern = Pattern {
    id: "high-score",
    about: Text(
        "One group of 9s or 10s that touches as many cells as it can: a very high score.",
        "9 또는 10으로 된 한 그룹이 최대한 많은 칸과 맞닿아 점수가 매우 높습니다.",
    ),
    draw: |random, rows, cols| {
        let half = rows / 2;
        let (ground, speck) = *random.pick(&[(9, 10), (10, 9)]);
        Grid::from_fn(rows, cols, |row, col| {
            // Full lines in every third row of a square join its checkerboard to the cross,
            // whichever way the square has turned.
            let row_in_square = row % (half + 1);
            let is_on_line = row == half || col == half || row_in_square % 3 == 1;
            if is_on_line || (row + col) % 2 == 1 {
                ground
            } else {
                speck
            }
        })
    },
};
