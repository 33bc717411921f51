//! The suite of 16932: the test cases that a learner's program runs on.
//!
//! The answer is a maximum, so a fault shows only if it touches the best cell. Most small cases
//! therefore draw random grids until one has a single best cell with the property under test. The
//! large cases overflow counters and tables.
//!
//! Cases of equal size keep the order that they have here. Their descriptions are in [`about`], at
//! the end of the file.

use super::patterns::*;
use super::rules::LITERAL;
use crate::grid::{Grid, Pos, SIDES, Size};
use crate::i18n::Text;
use crate::puzzles::borders::{BORDERS, Border};
use crate::puzzles::cases::Draw;
use crate::puzzles::random::Random;
use crate::puzzles::{Case, Pattern};
use crate::work::Cancel;

/// Every case of the suite, apart from the counterexamples of the known mistakes.
pub fn cases() -> Vec<Case> {
    let mut cases = Vec::new();
    for size in [Size::new(3, 5), Size::new(5, 3)] {
        cases.extend(BORDERS.map(|border| best_on_border(border, size)));
    }
    cases.extend(kinds_of_join());
    cases.extend(cell_numbers());
    cases.extend(different_shapes_on_sides());
    cases.extend(same_shape_on_adjoining_sides());
    cases.extend(same_shape_on_opposite_sides());
    cases.extend(overflowing_counters());
    cases.extend(overflowing_tables());
    cases.extend(pattern_cases());
    cases
}

/// Each pattern at a few sizes, which are given as `[rows, cols]`.
fn pattern_cases() -> Vec<Case> {
    let sizes_by_pattern: [(&Pattern, &[[usize; 2]]); 17] = [
        (&RANDOM, &[[2, 9], [9, 2], [8, 8], [10, 15], [15, 10]]),
        (&RANDOM, &[[30, 30], [2, 1000], [1000, 2], [1000, 1000]]),
        (&NOISE_10, &[[12, 12]]),
        (&NOISE_30, &[[9, 14]]),
        (
            &NOISE_60,
            &[[7, 7], [15, 15], [40, 25], [100, 130], [1000, 1000]],
        ),
        (&NOISE_70, &[[11, 13]]),
        (&NOISE_90, &[[6, 6], [60, 60]]),
        (&CHECKERBOARD, &[[5, 5], [1000, 1000]]),
        (&SNAKE, &[[7, 7], [101, 100], [1000, 1000]]),
        (&COMB, &[[6, 9], [1000, 1000]]),
        (&CUPS, &[[8, 11], [12, 15], [1000, 1000]]),
        (&BLOCKS, &[[15, 15]]),
        (&STRIPES, &[[4, 7]]),
        (&RINGS, &[[9, 11]]),
        (&FOUR_WEDGES, &[[9, 9], [1000, 1000]]),
        (&SINGLE_ONE, &[[3, 4], [1000, 1000]]),
        (&SINGLE_ZERO, &[[3, 3], [1000, 1000]]),
    ];
    let mut cases = Vec::new();
    for (pattern, sizes) in sizes_by_pattern {
        for &size in sizes {
            cases.push(Case::of_pattern(pattern, size.into()));
        }
    }
    cases
}

// The indexes of a cell's four neighbours in `SIDES`.
const UP: usize = 0;
const LEFT: usize = 1;
const RIGHT: usize = 2;
const DOWN: usize = 3;

/// The best cell of a grid in which no other cell is as good.
struct OnlyBestCell {
    flip: Pos,
    /// The id of the shape on each side, in the order of [`SIDES`], or 0 where there is none.
    shape_on_side: [u32; 4],
    /// The sizes of the shapes that the cell joins.
    joined_sizes: Vec<u32>,
    /// The size of the largest shape in the grid.
    largest_size: u32,
    /// The most shapes that any other cell joins.
    max_other_joins: usize,
}

impl OnlyBestCell {
    /// Returns `None` if the grid has several best cells, no 0 or no 1.
    fn find(grid: &Grid) -> Option<Self> {
        let round = LITERAL.play(grid, &Cancel::default()).ok()?;
        let flip = round.flip?;
        let shapes = &round.shapes;

        let mut joins = Vec::new();
        let mut max_other_joins = 0;
        let other_zeros = grid
            .positions()
            .filter(|&pos| grid[pos] == 0 && pos != flip);
        for other in other_zeros {
            if LITERAL.flipped_size(shapes, other, &mut joins) == round.score {
                return None;
            }
            max_other_joins = max_other_joins.max(joins.len());
        }

        let shape_on_side = [UP, LEFT, RIGHT, DOWN].map(|side| {
            let neighbour = grid.neighbours(flip, &SIDES[side..=side]).next();
            neighbour.map_or(0, |pos| shapes.labels[pos])
        });
        Some(Self {
            flip,
            shape_on_side,
            joined_sizes: round.joins.iter().map(|shape| shape.size).collect(),
            largest_size: *shapes.sizes.iter().max()?,
            max_other_joins,
        })
    }

    /// The number of shapes that the cell joins.
    fn joins(&self) -> usize {
        self.joined_sizes.len()
    }
}

/// A case that draws random grids until one has a single best cell that `wanted` accepts.
fn with_best(
    id: impl Into<String>,
    about: Text,
    size: Size,
    wanted: impl Fn(&OnlyBestCell) -> bool + Send + Sync + 'static,
) -> Case {
    Case::searched(id, about, size, RANDOM.draw, move |grid| {
        OnlyBestCell::find(grid).is_some_and(|best| wanted(&best))
    })
}

/// A grid whose only best cell is on the given border.
fn best_on_border(border: Border, size: Size) -> Case {
    let id = format!("best-{}-{}x{}", border.name, size.rows, size.cols);
    if border.is_corner() {
        // The cell diagonal to a corner joins whatever the corner joins. So a corner is made the
        // only best cell by making it the only 0.
        Case::drawn(id, about::ON_BORDER, size, move |random, rows, cols| {
            let mut grid = Grid::filled(rows, cols, 1);
            grid[border.pick(random, rows, cols)] = 0;
            grid
        })
    } else {
        with_best(id, about::ON_BORDER, size, move |best| {
            border.contains(best.flip, size) && best.joins() > 1
        })
    }
}

/// Grids that differ in how many shapes the best cell joins, and in which ones.
fn kinds_of_join() -> [Case; 7] {
    let joins_equal_sizes =
        |best: &OnlyBestCell| matches!(best.joined_sizes[..], [a, b] if a == b && a > 1);
    let avoids_largest = |best: &OnlyBestCell| !best.joined_sizes.contains(&best.largest_size);
    let joins_fewer = |best: &OnlyBestCell| best.joins() < best.max_other_joins;
    [
        with_best("joins-3", about::JOIN_COUNT, Size::new(5, 5), |best| {
            best.joins() == 3
        }),
        with_best("joins-4", about::JOIN_COUNT, Size::new(5, 6), |best| {
            best.joins() == 4
        }),
        with_best(
            "joins-equal-sizes",
            about::EQUAL_SIZES,
            Size::new(4, 5),
            joins_equal_sizes,
        ),
        with_best(
            "away-from-largest",
            about::AWAY_FROM_LARGEST,
            Size::new(5, 8),
            avoids_largest,
        ),
        with_best(
            "fewer-joins-win",
            about::FEWER_JOINS,
            Size::new(6, 6),
            joins_fewer,
        ),
        Case::searched(
            "joins-1",
            about::JOINS_ONE,
            Size::new(4, 6),
            NOISE_30.draw,
            best_joins_one_of_several,
        ),
        Case::searched(
            "no-join-wins",
            about::NO_JOIN_WINS,
            Size::square(5),
            NOISE_30.draw,
            every_join_loses,
        ),
    ]
}

/// Whether the grid has several shapes, and its first best cell touches only one of them.
fn best_joins_one_of_several(grid: &Grid) -> bool {
    let round = LITERAL.play(grid, &Cancel::default());
    round.is_ok_and(|round| round.joins.len() == 1 && round.shapes.sizes.len() > 1)
}

/// Whether some cells join several shapes, but none of those cells is a best cell.
fn every_join_loses(grid: &Grid) -> bool {
    let Ok(round) = LITERAL.play(grid, &Cancel::default()) else {
        return false;
    };
    let mut joins = Vec::new();
    let mut best_join = None;
    for flip in grid.positions().filter(|&pos| grid[pos] == 0) {
        let size = LITERAL.flipped_size(&round.shapes, flip, &mut joins);
        if joins.len() > 1 {
            best_join = best_join.max(Some(size));
        }
    }
    best_join.is_some_and(|size| size < round.score)
}

/// Grids for a program that numbers its cells with the length of the wrong side.
fn cell_numbers() -> [Case; 2] {
    let wide = Grid::new(4, [[1, 0, 0, 0], [1, 0, 1, 1]].concat());
    let tall = wide.transposed();
    let case = |id: &str, grid: Grid| {
        Case::drawn(id, about::CELL_NUMBERS, grid.size(), move |_, _, _| {
            grid.clone()
        })
    };
    [
        case("cell-numbers-wide", wide),
        case("cell-numbers-tall", tall),
    ]
}

/// The id of a case about some sides of a cell, such as `joins-up-down`.
fn id_with_sides(prefix: &str, sides: &[usize]) -> String {
    let names = ["up", "left", "right", "down"];
    let mut words = vec![prefix];
    words.extend(sides.iter().map(|&side| names[side]));
    words.join("-")
}

/// Grids whose best cell has a different shape on each of some sides, and no other shape.
fn different_shapes_on_sides() -> [Case; 6] {
    // Two shapes on adjoining sides can never make a single best cell, so those come with a third.
    let combinations: [&[usize]; 6] = [
        &[UP, DOWN],
        &[LEFT, RIGHT],
        &[UP, LEFT, RIGHT],
        &[UP, LEFT, DOWN],
        &[UP, RIGHT, DOWN],
        &[LEFT, RIGHT, DOWN],
    ];
    combinations.map(|sides| {
        let id = id_with_sides("joins", sides);
        with_best(id, about::THESE_SIDES, Size::square(4), move |best| {
            best.joins() == sides.len() && sides.iter().all(|&side| best.shape_on_side[side] != 0)
        })
    })
}

/// Grids whose best cell touches one shape on two adjoining sides, and another shape as well.
fn same_shape_on_adjoining_sides() -> [Case; 4] {
    [[UP, LEFT], [UP, RIGHT], [LEFT, DOWN], [RIGHT, DOWN]].map(|sides| {
        let id = id_with_sides("same-shape", &sides);
        with_best(id, about::ADJOINING_SIDES, Size::square(5), move |best| {
            let [first, second] = sides.map(|side| best.shape_on_side[side]);
            first != 0 && first == second && best.joins() > 1
        })
    })
}

/// Grids in which a cell touches one shape on opposite sides, with another shape between them.
/// Random grids have this too seldom, so it is drawn:
///
/// ```text
/// 1 1 1 . .
/// 1 . 1 . .
/// 1 . * 1 1
/// 1 . 1 . .
/// 1 1 1 . .
/// ```
fn same_shape_on_opposite_sides() -> [Case; 2] {
    fn up_and_down(random: &mut Random, rows: usize, cols: usize) -> Grid {
        let gap_row = random.between(2, rows - 3);
        Grid::from_fn(rows, cols, |row, col| {
            let is_one = match col {
                0 => true,
                1 => row == 0 || row == rows - 1,
                2 => row != gap_row,
                _ => row == gap_row,
            };
            i8::from(is_one)
        })
    }
    let left_and_right: Draw = |random, rows, cols| up_and_down(random, cols, rows).transposed();
    let about = about::OPPOSITE_SIDES;
    [
        Case::drawn("same-shape-up-down", about, Size::new(7, 5), up_and_down),
        Case::drawn(
            "same-shape-left-right",
            about,
            Size::new(5, 7),
            left_and_right,
        ),
    ]
}

/// Grids whose sizes or labels overflow a byte or a 16-bit integer.
fn overflowing_counters() -> [Case; 6] {
    // A plain checkerboard scores 5 nearly everywhere, so it would hide labels that are lost. Two
    // adjacent 1s in the given row make one larger shape, on which the answer depends.
    let larger_shape_in = |row: usize| {
        move |random: &mut Random, rows: usize, cols: usize| {
            let mut grid = (CHECKERBOARD.draw)(random, rows, cols);
            let col = random.between(2, cols - 4);
            grid[(row, col)] = 1;
            grid[(row, col + 1)] = 1;
            grid
        }
    };
    [
        Case::drawn(
            "first-shape-matters",
            about::FIRST_SHAPE,
            Size::square(400),
            larger_shape_in(0),
        ),
        Case::drawn(
            "last-shape-matters",
            about::LAST_SHAPE,
            Size::square(1000),
            larger_shape_in(999),
        ),
        Case::of_pattern(&FOUR_WEDGES, Size::square(40)).with_about(about::SIZE_OVER_8_BITS),
        Case::of_pattern(&CRUMBS, Size::new(30, 40)).with_about(about::LABEL_OVER_8_BITS),
        Case::of_pattern(&SINGLE_ZERO, Size::square(260)).with_about(about::SIZE_OVER_16_BITS),
        Case::of_pattern(&CRUMBS, Size::square(420)).with_about(about::LABEL_OVER_16_BITS),
    ]
}

/// Grids with so many shapes, 0s, 1s, columns or rows that a table of a fixed size overflows.
///
/// Such a table damages whatever lies beside it in memory, which may be either end of the grid. So
/// each count is made large twice: with the answer at the start, and with the answer at the end.
fn overflowing_tables() -> Vec<Case> {
    use Filling::{Checkerboard, Ones, Zeros};
    let at_start = |name, size, filling| answer_at_one_end(name, size, filling, GridEnd::First);
    let at_both_ends = |name, size, filling| {
        [GridEnd::First, GridEnd::Last].map(|end| answer_at_one_end(name, size, filling, end))
    };
    // For shapes, the case `last-shape-matters` is the other end.
    let mut cases = vec![
        at_start("many-shapes", Size::new(450, 450), Checkerboard),
        at_start("most-shapes", Size::new(999, 1000), Checkerboard),
    ];
    cases.extend(at_both_ends("many-zeros", Size::square(720), Zeros));
    cases.extend(at_both_ends("many-ones", Size::square(720), Ones));
    cases.extend(at_both_ends(
        "most-columns",
        Size::new(3, 1000),
        Checkerboard,
    ));
    cases.extend(at_both_ends("most-rows", Size::new(1000, 3), Checkerboard));
    cases
}

/// What most of a grid is filled with.
#[derive(Clone, Copy)]
enum Filling {
    Checkerboard,
    Zeros,
    Ones,
}

/// One end of a grid in row-major order.
#[derive(Clone, Copy)]
enum GridEnd {
    First,
    Last,
}

/// A grid with two bars at one end, which a single 0 divides. A line of 0s lies between the bars
/// and the filling.
fn answer_at_one_end(name: &str, size: Size, filling: Filling, end: GridEnd) -> Case {
    let draw = move |random: &mut Random, rows: usize, cols: usize| {
        let gap_col = random.between(6, 12);
        let bars_end = random.between(20, 26);
        // The bars run along the longer side, so a tall grid is drawn wide and then transposed.
        let wide = Grid::from_fn(rows.min(cols), rows.max(cols), |row, col| {
            let is_one = match (row, filling) {
                (0, _) => col != gap_col && col < bars_end,
                (1, _) | (_, Filling::Zeros) => false,
                (_, Filling::Ones) => true,
                (_, Filling::Checkerboard) => (row + col) % 2 == 0,
            };
            i8::from(is_one)
        });
        let grid = if rows > cols { wide.transposed() } else { wide };
        match end {
            GridEnd::First => grid,
            GridEnd::Last => grid.turned_clockwise().turned_clockwise(),
        }
    };
    let (suffix, about) = match end {
        GridEnd::First => ("first", about::ANSWER_FIRST),
        GridEnd::Last => ("last", about::ANSWER_LAST),
    };
    Case::drawn(format!("{name}-answer-{suffix}"), about, size, draw)
}

/// The descriptions of the cases, which the API and the reports show.
mod about {
    use crate::i18n::Text;

    pub const ON_BORDER: Text = Text(
        "The only best cell is on this edge or corner.",
        "유일한 최적의 칸이 이 변이나 꼭짓점에 있습니다.",
    );
    pub const JOIN_COUNT: Text = Text(
        "The only best cell joins this many shapes.",
        "유일한 최적의 칸이 이만큼의 모양을 잇습니다.",
    );
    pub const EQUAL_SIZES: Text = Text(
        "The only best cell joins two shapes of the same size.",
        "유일한 최적의 칸이 크기가 같은 두 모양을 잇습니다.",
    );
    pub const AWAY_FROM_LARGEST: Text = Text(
        "The best cell does not touch the largest shape.",
        "최적의 칸이 가장 큰 모양과 맞닿지 않습니다.",
    );
    pub const FEWER_JOINS: Text = Text(
        "The best cell is not the one that joins the most shapes.",
        "최적의 칸이 가장 많은 모양을 잇는 칸이 아닙니다.",
    );
    pub const JOINS_ONE: Text = Text(
        "There are several shapes, but no cell joins two.",
        "모양이 여럿이지만 둘을 잇는 칸이 없습니다.",
    );
    pub const NO_JOIN_WINS: Text = Text(
        "Growing the largest shape alone beats every join of two.",
        "가장 큰 모양만 키우는 것이 두 모양을 잇는 어떤 경우보다 낫습니다.",
    );
    pub const CELL_NUMBERS: Text = Text(
        "Numbering cells by the wrong side's length gives two 0s the same number.",
        "칸 번호를 다른 변의 길이로 계산하면 두 0의 번호가 겹칩니다.",
    );
    pub const THESE_SIDES: Text = Text(
        "The only best cell joins a different shape on each of these sides.",
        "유일한 최적의 칸이 이 방향들에 있는 서로 다른 모양을 잇습니다.",
    );
    pub const ADJOINING_SIDES: Text = Text(
        "One shape touches the only best cell on these two sides, and another shape elsewhere.",
        "한 모양이 유일한 최적의 칸과 이 두 방향에서 맞닿고, 다른 모양이 또 하나 맞닿습니다.",
    );
    pub const OPPOSITE_SIDES: Text = Text(
        "One shape touches a cell on two opposite sides, with another shape between.",
        "한 모양이 어떤 칸과 마주 보는 두 방향에서 맞닿고, 그 사이에 다른 모양이 있습니다.",
    );
    pub const FIRST_SHAPE: Text = Text(
        "The one larger shape comes first, before more than 65,535 others.",
        "하나뿐인 큰 모양이 맨 앞에 있고, 뒤로 65,535개가 넘는 모양이 이어집니다.",
    );
    pub const LAST_SHAPE: Text = Text(
        "The one larger shape comes last, after nearly 500,000 others.",
        "하나뿐인 큰 모양이 50만 개 가까운 모양 뒤, 맨 끝에 있습니다.",
    );
    pub const SIZE_OVER_8_BITS: Text = Text(
        "A shape of more than 255 cells.",
        "255칸이 넘는 모양이 있습니다.",
    );
    pub const LABEL_OVER_8_BITS: Text = Text(
        "The shapes that matter come after more than 255 others.",
        "중요한 모양이 255개가 넘는 다른 모양 뒤에 나옵니다.",
    );
    pub const SIZE_OVER_16_BITS: Text = Text(
        "A shape of more than 65,535 cells.",
        "65,535칸이 넘는 모양이 있습니다.",
    );
    pub const LABEL_OVER_16_BITS: Text = Text(
        "The shapes that matter come after more than 65,535 others.",
        "중요한 모양이 65,535개가 넘는 다른 모양 뒤에 나옵니다.",
    );
    pub const ANSWER_FIRST: Text = Text(
        "The answer is at the very start, before enough of something to overflow a table.",
        "답은 맨 앞에 있고, 그 뒤로 배열이 넘칠 만큼 많은 것이 이어집니다.",
    );
    pub const ANSWER_LAST: Text = Text(
        "The answer is at the very end, after enough of something to overflow a table.",
        "배열이 넘칠 만큼 많은 것이 이어진 뒤, 맨 끝에 답이 있습니다.",
    );
}
