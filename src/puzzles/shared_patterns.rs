//! Figures that every puzzle's patterns paint in their own values.

use crate::grid::{Grid, Size};
use crate::i18n::Text;
use crate::puzzles::random::Random;

pub fn checkerboard(random: &mut Random, rows: usize, cols: usize) -> Grid<bool> {
    let shift = random.below(2);
    Grid::from_fn(rows, cols, |row, col| (row + col + shift).is_multiple_of(2))
}

/// One path that sweeps every other row, turning at alternate ends.
pub fn snake(random: &mut Random, rows: usize, cols: usize) -> Grid<bool> {
    let shift = random.below(2);
    Grid::from_fn(rows, cols, |row, col| {
        row.is_multiple_of(2) || col == (row / 2 + shift) % 2 * (cols - 1)
    })
}

/// Teeth of uneven length that meet only in the last row, where a scan from the top sees it last.
pub fn comb(random: &mut Random, rows: usize, cols: usize) -> Grid<bool> {
    let tips: Vec<usize> = (0..cols).map(|_| random.below(rows.div_ceil(3))).collect();
    Grid::from_fn(rows, cols, |row, col| {
        row == rows - 1 || (col.is_multiple_of(2) && row >= tips[col])
    })
}

/// Each cell's distance from the border.
pub fn rings(rows: usize, cols: usize) -> Grid<u16> {
    Grid::from_fn(rows, cols, |row, col| {
        row.min(col).min(rows - 1 - row).min(cols - 1 - col) as u16
    })
}

/// Squares of the given side, each with a value of its own.
pub fn tiles(rows: usize, cols: usize, side: usize, mut value: impl FnMut() -> i8) -> Grid {
    let values = Grid::from_fn(rows.div_ceil(side), cols.div_ceil(side), |_, _| value());
    Grid::from_fn(rows, cols, |row, col| values[(row / side, col / side)])
}

/// Irregular patches: most cells copy the one above or to the left.
pub fn patches(
    random: &mut Random,
    rows: usize,
    cols: usize,
    fresh: impl Fn(&mut Random) -> i8,
) -> Grid {
    let mut grid = Grid::filled(rows, cols, 0);
    for pos in grid.positions() {
        let (row, col) = (pos.row(), pos.col());
        grid[pos] = match random.below(3) {
            0 if row > 0 => grid[(row - 1, col)],
            1 if col > 0 => grid[(row, col - 1)],
            _ => fresh(random),
        };
    }
    grid
}

/// A corner or an edge, where loops that are off by one go wrong.
#[derive(Clone, Copy)]
pub struct Border {
    pub name: &'static str,
    /// 0 for the first row or column, 1 for any between, 2 for the last.
    thirds: (usize, usize),
}

pub const BORDERS: [Border; 8] = [
    Border {
        name: "top-left",
        thirds: (0, 0),
    },
    Border {
        name: "top",
        thirds: (0, 1),
    },
    Border {
        name: "top-right",
        thirds: (0, 2),
    },
    Border {
        name: "left",
        thirds: (1, 0),
    },
    Border {
        name: "right",
        thirds: (1, 2),
    },
    Border {
        name: "bottom-left",
        thirds: (2, 0),
    },
    Border {
        name: "bottom",
        thirds: (2, 1),
    },
    Border {
        name: "bottom-right",
        thirds: (2, 2),
    },
];

impl Border {
    pub fn is_corner(self) -> bool {
        self.thirds.0 != 1 && self.thirds.1 != 1
    }

    pub fn holds(self, (row, col): (usize, usize), Size { rows, cols }: Size) -> bool {
        let third =
            |index: usize, length: usize| usize::from(index > 0) + usize::from(index == length - 1);
        (third(row, rows), third(col, cols)) == self.thirds
    }

    pub fn pick(self, random: &mut Random, rows: usize, cols: usize) -> (usize, usize) {
        let mut index =
            |third: usize, length: usize| [0, random.between(1, length - 2), length - 1][third];
        (index(self.thirds.0, rows), index(self.thirds.1, cols))
    }
}

pub const CHECKERBOARD: Text = Text(
    "A checkerboard: as many separate groups as can fit.",
    "체커보드입니다. 그룹의 수가 가장 많아집니다.",
);
pub const SNAKE: Text = Text(
    "One long winding path, which takes a recursive search very deep.",
    "길게 굽이치는 길 하나입니다. 재귀 탐색이 매우 깊어집니다.",
);
pub const COMB: Text = Text(
    "Teeth that turn out to be one group only in the last row.",
    "마지막 행에 가서야 한 그룹임이 드러나는 빗 모양입니다.",
);
