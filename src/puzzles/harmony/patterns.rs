//! Pictures for harmony. They use the contest's ten values at most, whatever their size.

use crate::grid::Grid;
use crate::i18n::Text;
use crate::puzzles::random::Random;
use crate::puzzles::{Pattern, shared_patterns};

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
    draw: |random, rows, cols| {
        shared_patterns::patches(random, rows, cols, |random| random.value(10))
    },
};

pub const SPECKS: Pattern = Pattern {
    id: "specks",
    about: Text(
        "One huge group around many specks.",
        "거대한 그룹 하나가 많은 작은 점을 둘러쌉니다.",
    ),
    draw: |random, rows, cols| {
        let ground = random.value(10);
        Grid::from_fn(rows, cols, |_, _| {
            if random.chance(20) {
                random.value(10)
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
            2 * random.value(5) - ((row + col) % 2) as i8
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
        let palette = random.palette(10);
        shared_patterns::rings(rows, cols).map(|depth| palette[usize::from(depth) % 10])
    },
};

pub const ONE_VALUE: Pattern = Pattern {
    id: "one-value",
    about: Text(
        "A single group, so there is no pair and the score is 0.",
        "그룹이 하나뿐이어서 쌍이 없고 점수는 0입니다.",
    ),
    draw: |random, rows, cols| Grid::filled(rows, cols, random.value(10)),
};

pub const HIGH_SCORE: Pattern = Pattern {
    id: "high-score",
    about: Text(
        "One group of 9s or 10s that touches as many cells as it can: a very high score.",
        "9 또는 10으로 된 한 그룹이 최대한 많은 칸과 맞닿아 점수가 매우 높습니다.",
    ),
    draw: |random, rows, cols| {
        let (half, ground) = (rows / 2, 8 + random.value(2));
        // Spines in every third row of a square reach the cross whichever way the square has turned.
        Grid::from_fn(rows, cols, |row, col| {
            let spine = row == half || col == half || row % (half + 1) % 3 == 1;
            if spine || (row + col) % 2 == 1 {
                ground
            } else {
                19 - ground
            }
        })
    },
};

fn noise(random: &mut Random, rows: usize, cols: usize, values: usize) -> Grid {
    let palette = random.palette(10);
    Grid::from_fn(rows, cols, |_, _| palette[random.below(values)])
}

fn paint(figure: Grid<bool>, random: &mut Random) -> Grid {
    let palette = random.palette(10);
    figure.map(|inside| palette[usize::from(inside)])
}
