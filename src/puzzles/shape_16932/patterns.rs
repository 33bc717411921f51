//! The patterns of 16932: ways to draw a grid of any size from a seed.
//!
//! `generate` offers each pattern by its id, and `suite.rs` makes cases from them. A pattern's
//! `about` says what its grids look like. The order of the random draws is pinned, so it must not
//! change.

use crate::grid::Grid;
use crate::i18n::Text;
use crate::puzzles::random::Random;
use crate::puzzles::{Pattern, shared_patterns};

/// Draws a grid in which each cell is 1 with a chance of `PERCENT` in 100.
fn noise<const PERCENT: usize>(random: &mut Random, rows: usize, cols: usize) -> Grid {
    Grid::from_fn(rows, cols, |_, _| random.chance(PERCENT).into())
}

/// Draws a grid in which one random cell has `value`, and all the others have the opposite value.
fn single(random: &mut Random, rows: usize, cols: usize, value: i8) -> Grid {
    let mut grid = Grid::filled(rows, cols, 1 - value);
    grid[(random.below(rows), random.below(cols))] = value;
    grid
}

/// Every pattern of 16932, in the order in which the API lists them.
pub const PATTERNS: &[Pattern] = &[
    RANDOM,
    NOISE_10,
    NOISE_30,
    NOISE_59,
    NOISE_60,
    NOISE_70,
    NOISE_90,
    CHECKERBOARD,
    CRUMBS,
    SNAKE,
    COMB,
    CUPS,
    BLOCKS,
    STRIPES,
    RINGS,
    FOUR_WEDGES,
    SINGLE_ONE,
    SINGLE_ZERO,
];

/// The description of random grids with few 1s.
const SPARSE: Text = Text(
    "Sparse noise: many tiny shapes.",
    "성긴 무작위 격자입니다. 아주 작은 모양이 많습니다.",
);
/// The description of random grids with about 59% of 1s. That is the percolation threshold: the
/// density at which one shape starts to span the grid.
const TANGLED: Text = Text(
    "Noise at the density where shapes are large, tangled and merge late.",
    "모양이 크고 복잡하게 얽혀 뒤늦게 합쳐지는 밀도의 무작위 격자입니다.",
);
/// The description of random grids with many 1s.
const DENSE: Text = Text(
    "Dense noise: one huge shape that touches most 0s on several sides.",
    "빽빽한 무작위 격자입니다. 거대한 모양 하나가 대부분의 0과 여러 변에서 맞닿습니다.",
);

pub const RANDOM: Pattern = Pattern {
    id: "random",
    about: Text(
        "Noise in which half the cells are 1.",
        "절반이 1인 무작위 격자입니다.",
    ),
    draw: noise::<50>,
};
pub const NOISE_10: Pattern = Pattern {
    id: "noise-10",
    about: SPARSE,
    draw: noise::<10>,
};
pub const NOISE_30: Pattern = Pattern {
    id: "noise-30",
    about: SPARSE,
    draw: noise::<30>,
};
pub const NOISE_59: Pattern = Pattern {
    id: "noise-59",
    about: TANGLED,
    draw: noise::<59>,
};
pub const NOISE_60: Pattern = Pattern {
    id: "noise-60",
    about: TANGLED,
    draw: noise::<60>,
};
pub const NOISE_70: Pattern = Pattern {
    id: "noise-70",
    about: DENSE,
    draw: noise::<70>,
};
pub const NOISE_90: Pattern = Pattern {
    id: "noise-90",
    about: DENSE,
    draw: noise::<90>,
};

pub const CHECKERBOARD: Pattern = Pattern {
    id: "checkerboard",
    about: shared_patterns::CHECKERBOARD,
    draw: |random, rows, cols| shared_patterns::checkerboard(random, rows, cols).map(i8::from),
};

pub const CRUMBS: Pattern = Pattern {
    id: "crumbs",
    about: Text(
        "A checkerboard above noise, so the shapes that matter have the highest labels.",
        "위쪽은 체커보드, 아래쪽은 무작위여서 중요한 모양의 번호가 가장 큽니다.",
    ),
    draw: |random, rows, cols| {
        Grid::from_fn(rows, cols, |row, col| {
            let is_in_top_four_fifths = 5 * row < 4 * rows;
            let is_one = if is_in_top_four_fifths {
                (row + col) % 2 == 0
            } else {
                random.chance(50)
            };
            i8::from(is_one)
        })
    },
};

pub const SNAKE: Pattern = Pattern {
    id: "snake",
    about: shared_patterns::SNAKE,
    draw: |random, rows, cols| shared_patterns::snake(random, rows, cols).map(i8::from),
};

pub const COMB: Pattern = Pattern {
    id: "comb",
    about: shared_patterns::COMB,
    draw: |random, rows, cols| shared_patterns::comb(random, rows, cols).map(i8::from),
};

pub const CUPS: Pattern = Pattern {
    id: "cups",
    about: Text(
        "U shapes that merge one after another, which builds long union-find chains.",
        "차례로 합쳐지는 U자 모양들로, 유니온 파인드의 경로가 길어집니다.",
    ),
    draw: |random, rows, cols| {
        // Every other column is a tooth. One cell links each tooth to the next, and these links lie
        // lower and lower towards the left or towards the right.
        let gaps = cols.div_ceil(2);
        let leftwards = random.chance(50);
        Grid::from_fn(rows, cols, |row, col| {
            let gap = col / 2;
            let order = if leftwards { gaps - 1 - gap } else { gap };
            let link_row = (1 + order * (rows - 1) / gaps).min(rows - 1);
            i8::from(col % 2 == 0 || row == link_row)
        })
    },
};

pub const BLOCKS: Pattern = Pattern {
    id: "blocks",
    about: Text(
        "Solid 5×5 blocks, many of which meet only at a corner.",
        "속이 찬 5×5 블록들로, 꼭짓점에서만 만나는 것이 많습니다.",
    ),
    draw: |random, rows, cols| shared_patterns::tiles(rows, cols, 5, || random.chance(50).into()),
};

pub const STRIPES: Pattern = Pattern {
    id: "stripes",
    about: Text(
        "Vertical stripes: shapes of equal size on both sides of a 0.",
        "세로 줄무늬입니다. 0의 양쪽에 크기가 같은 모양이 있습니다.",
    ),
    draw: |random, rows, cols| {
        let shift = random.below(2);
        Grid::from_fn(rows, cols, |_, col| ((col + shift) % 2) as i8)
    },
};

pub const RINGS: Pattern = Pattern {
    id: "rings",
    about: Text(
        "Nested rings: shapes that enclose others.",
        "겹겹의 고리입니다. 모양이 다른 모양을 둘러쌉니다.",
    ),
    draw: |random, rows, cols| {
        let shift = random.below(2);
        shared_patterns::rings(rows, cols).map(|depth| ((usize::from(depth) + shift) % 2) as i8)
    },
};

pub const FOUR_WEDGES: Pattern = Pattern {
    id: "four-wedges",
    about: Text(
        "Four huge shapes that a single cell joins.",
        "거대한 모양 네 개를 단 한 칸이 잇습니다.",
    ),
    draw: |random, rows, cols| {
        // Two diagonals of 0s cross at a cell in the middle third of the grid.
        let centre_row = rows / 3 + random.below(rows.div_ceil(3));
        let centre_col = cols / 3 + random.below(cols.div_ceil(3));
        Grid::from_fn(rows, cols, |row, col| {
            i8::from(row.abs_diff(centre_row) != col.abs_diff(centre_col))
        })
    },
};

pub const SINGLE_ONE: Pattern = Pattern {
    id: "single-one",
    about: Text(
        "A single 1, so any work that is repeated for every 0 shows.",
        "1이 하나뿐이어서 0마다 반복하는 작업이 그대로 드러납니다.",
    ),
    draw: |random, rows, cols| single(random, rows, cols, 1),
};

pub const SINGLE_ZERO: Pattern = Pattern {
    id: "single-zero",
    about: Text(
        "A single 0: the highest score, and the deepest recursion.",
        "0이 하나뿐입니다. 답이 가장 크고 재귀가 가장 깊어집니다.",
    ),
    draw: |random, rows, cols| single(random, rows, cols, 0),
};
