//! The patterns of 21609: ways to draw a board of any size from a seed.
//!
//! `generate` offers each pattern by its id, and `suite.rs` makes cases from them. A pattern's
//! `about` says what its boards look like. Whatever their size, they use at most the contest's five
//! colours. The order of the random draws is pinned, so it must not change.

use super::{BLACK, CONTEST_COLORS, RAINBOW};
use crate::grid::{Grid, SIDES};
use crate::i18n::Text;
use crate::puzzles::random::Random;
use crate::puzzles::{Pattern, shared_patterns};

/// How often each kind of block appears on a random board.
#[derive(Clone, Copy)]
struct Mix {
    /// The percentage of black blocks.
    black: usize,
    /// The percentage of rainbow blocks.
    rainbow: usize,
    /// The number of colours, which are equally likely for the other blocks.
    colors: usize,
}

impl Mix {
    /// Draws one block.
    fn pick(self, random: &mut Random) -> i8 {
        match random.below(100) {
            roll if roll < self.black => BLACK,
            roll if roll < self.black + self.rainbow => RAINBOW,
            _ => random.value(self.colors),
        }
    }

    /// Draws a board in which each block is chosen on its own.
    fn fill(self, random: &mut Random, rows: usize, cols: usize) -> Grid {
        Grid::from_fn(rows, cols, |_, _| self.pick(random))
    }
}

/// Draws one of the contest's colours.
pub fn random_color(random: &mut Random) -> i8 {
    random.value(CONTEST_COLORS as usize)
}

/// Draws a random board on which a colour seldom repeats beside itself and rainbows never touch.
/// Its groups are small, so many of them tie.
fn ties(random: &mut Random, rows: usize, cols: usize) -> Grid {
    let mix = Mix {
        black: 10,
        rainbow: 22,
        colors: 5,
    };
    let mut grid = Grid::filled(rows, cols, BLACK);
    for pos in grid.positions() {
        let touches = |block: i8| {
            grid.neighbours(pos, SIDES)
                .any(|other| grid[other] == block)
        };
        let mut block = mix.pick(random);
        // A block beside one of its kind is drawn again: a rainbow always, a colour half the time.
        while block != BLACK && touches(block) && (block == RAINBOW || random.chance(50)) {
            block = mix.pick(random);
        }
        grid[pos] = block;
    }
    grid
}

/// Gives the marked cells the highest colour, and fills the rest with other colours and black.
fn paint(marked: Grid<bool>, random: &mut Random) -> Grid {
    let background = Mix {
        black: 20,
        rainbow: 0,
        colors: 4,
    };
    marked.map(|is_marked| {
        if is_marked {
            CONTEST_COLORS
        } else {
            background.pick(random)
        }
    })
}

/// Every pattern of 21609, in the order in which the API lists them.
pub const PATTERNS: &[Pattern] = &[
    RANDOM,
    COLORS_ONLY,
    TWO_COLORS,
    RAINBOW_RICH,
    BLACK_RICH,
    TIES,
    BRIDGES,
    LEDGES,
    LONG_GAME,
    PATCHES,
    CHECKERBOARD,
    SNAKE,
    COMB,
    ONE_COLOR,
];

pub const RANDOM: Pattern = Pattern {
    id: "random",
    about: Text(
        "Five colours, rainbows and black blocks, about equally likely.",
        "다섯 가지 색과 무지개, 검은색 블록이 비슷한 확률로 섞여 있습니다.",
    ),
    draw: |random, rows, cols| {
        let mix = Mix {
            black: 14,
            rainbow: 14,
            colors: 5,
        };
        mix.fill(random, rows, cols)
    },
};

pub const COLORS_ONLY: Pattern = Pattern {
    id: "colors-only",
    about: Text(
        "No black or rainbow blocks, so blocks fall a long way.",
        "검은색과 무지개 블록이 없어 블록이 멀리 떨어집니다.",
    ),
    draw: |random, rows, cols| {
        let mix = Mix {
            black: 0,
            rainbow: 0,
            colors: 5,
        };
        mix.fill(random, rows, cols)
    },
};

pub const TWO_COLORS: Pattern = Pattern {
    id: "two-colors",
    about: Text(
        "Two colours, which make large groups that compete for rainbows.",
        "두 가지 색의 큰 그룹이 무지개 블록을 두고 겹칩니다.",
    ),
    draw: |random, rows, cols| {
        let mix = Mix {
            black: 20,
            rainbow: 10,
            colors: 2,
        };
        mix.fill(random, rows, cols)
    },
};

pub const RAINBOW_RICH: Pattern = Pattern {
    id: "rainbow-rich",
    about: Text(
        "Many rainbows: groups overlap, and some rainbows are left with no normal block.",
        "무지개 블록이 많아 그룹이 겹치고, 일반 블록 없이 남는 무지개 블록도 생깁니다.",
    ),
    draw: |random, rows, cols| {
        let mix = Mix {
            black: 30,
            rainbow: 35,
            colors: 5,
        };
        mix.fill(random, rows, cols)
    },
};

pub const BLACK_RICH: Pattern = Pattern {
    id: "black-rich",
    about: Text(
        "Many black blocks, which cut every column into short falls.",
        "검은색 블록이 많아 열마다 낙하 구간이 잘게 나뉩니다.",
    ),
    draw: |random, rows, cols| {
        let mix = Mix {
            black: 40,
            rainbow: 10,
            colors: 3,
        };
        mix.fill(random, rows, cols)
    },
};

pub const TIES: Pattern = Pattern {
    id: "ties",
    about: Text(
        "Small groups of equal size, so tie-breaks decide most rounds.",
        "크기가 같은 작은 그룹이 많아 대부분의 라운드가 동점 처리로 갈립니다.",
    ),
    draw: ties,
};

pub const BRIDGES: Pattern = Pattern {
    id: "bridges",
    about: Text(
        "Rainbows that each join several colours, so groups share them.",
        "무지개 블록마다 여러 색을 이어 주어 그룹들이 이를 공유합니다.",
    ),
    draw: |random, rows, cols| {
        let mix = Mix {
            black: 10,
            rainbow: 0,
            colors: 5,
        };
        Grid::from_fn(rows, cols, |row, col| {
            // The rainbows are a knight's move apart, so each other cell touches at most one.
            if (row + 2 * col) % 5 == 2 {
                RAINBOW
            } else {
                mix.pick(random)
            }
        })
    },
};

pub const LEDGES: Pattern = Pattern {
    id: "ledges",
    about: Text(
        "Black shelves with gaps, which catch some falling blocks and not others.",
        "틈이 있는 검은색 선반이 떨어지는 블록의 일부만 받칩니다.",
    ),
    draw: |random, rows, cols| {
        Grid::from_fn(rows, cols, |row, _| {
            let is_shelf = row % 3 == 1;
            let black = if is_shelf { 60 } else { 0 };
            let mix = Mix {
                black,
                rainbow: 8,
                colors: 4,
            };
            mix.pick(random)
        })
    },
};

pub const LONG_GAME: Pattern = Pattern {
    id: "long-game",
    about: Text(
        "Pairs locked between black blocks: many rounds of four points.",
        "검은색 블록 사이에 갇힌 쌍들로, 4점짜리 라운드가 오래 이어집니다.",
    ),
    draw: |random, rows, cols| {
        let palette = random.palette(CONTEST_COLORS);
        Grid::from_fn(rows, cols, |row, col| {
            if col % 3 == 2 {
                BLACK
            } else {
                palette[(row + col / 3) % palette.len()]
            }
        })
    },
};

pub const PATCHES: Pattern = Pattern {
    id: "patches",
    about: Text(
        "Irregular patches, whose removal drops tall stacks at once.",
        "불규칙한 덩어리들로, 없앨 때마다 높이 쌓인 블록이 한꺼번에 떨어집니다.",
    ),
    draw: |random, rows, cols| {
        let mix = Mix {
            black: 10,
            rainbow: 8,
            colors: 5,
        };
        shared_patterns::patches(random, rows, cols, |random| mix.pick(random))
    },
};

pub const CHECKERBOARD: Pattern = Pattern {
    id: "checkerboard",
    about: shared_patterns::CHECKERBOARD,
    draw: |random, rows, cols| {
        let palette = random.palette(CONTEST_COLORS);
        shared_patterns::checkerboard(random, rows, cols).map(|dark| palette[usize::from(dark)])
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

pub const ONE_COLOR: Pattern = Pattern {
    id: "one-color",
    about: Text(
        "One group fills the board: the highest score, and then nothing is left.",
        "그룹 하나가 격자를 가득 채웁니다. 점수가 가장 높고, 그 뒤에는 아무것도 남지 않습니다.",
    ),
    draw: |random, rows, cols| Grid::filled(rows, cols, random_color(random)),
};
