//! The facts of 16932, from which the test engine builds "it is wrong only when…".
//!
//! The answer is a maximum. A program that counts too much is wrong if *any* 0 misleads it, and one
//! that counts too little is wrong only if *every* best cell does. So there are facts of both
//! kinds, in [`AnyFlip`] and [`EveryBestFlip`]. [`list`], at the end of the file, gives each
//! measurement an id, its steps and its words.

use std::ops::Range;

use super::rules::{LITERAL, Shape};
use crate::error::Result;
use crate::grid::{Grid, Pos, Regions, SIDES, Size};
use crate::i18n::Text;
use crate::puzzles::Fact;
use crate::puzzles::Step::{Capacity, Grouping, Joining};
use crate::puzzles::facts::RegionFacts;
use crate::work::Cancel;

/// Measures every fact of one input.
pub fn facts(grid: &Grid, cancel: &Cancel) -> Result<Vec<Fact>> {
    let round = LITERAL.play(grid, cancel)?;
    let shapes = RegionFacts::of(grid, &round.shapes);
    let mut any = AnyFlip::default();
    let mut best = EveryBestFlip::new();
    let mut joins = Vec::new();
    for flip in grid.positions().filter(|&pos| grid[pos] == 0) {
        let size = LITERAL.flipped_size(&round.shapes, flip, &mut joins);
        any.record(grid, flip, &joins);
        if size == round.score {
            best.record(grid, flip, &joins, shapes.largest);
        }
    }
    let follows_tall_shape = !found_after_a_tall_shape(&round.shapes).is_empty();
    Ok(list(grid, &shapes, &any, &best, follows_tall_shape))
}

/// The indices of the shapes that start in the same row as an earlier shape which goes on below that
/// row. A scan misses these if its search overwrites the scan's own row.
pub fn found_after_a_tall_shape(shapes: &Regions) -> Vec<usize> {
    // Shapes are numbered in the order of their first cells.
    let mut rows_of_shapes: Vec<Range<usize>> = Vec::new();
    for pos in shapes.labels.positions() {
        let Some(index) = (shapes.labels[pos] as usize).checked_sub(1) else {
            continue;
        };
        match rows_of_shapes.get_mut(index) {
            Some(rows) => rows.end = pos.row() + 1,
            None => rows_of_shapes.push(pos.row()..pos.row() + 1),
        }
    }
    let mut row_of_tall_shape = None;
    let mut found = Vec::new();
    for (index, rows) in rows_of_shapes.into_iter().enumerate() {
        if row_of_tall_shape == Some(rows.start) {
            found.push(index);
        } else if rows.len() > 1 {
            row_of_tall_shape = Some(rows.start);
        }
    }
    found
}

/// What is true of at least one 0 of the grid.
#[derive(Default)]
struct AnyFlip {
    /// The most shapes that one flip joins.
    max_joins: usize,
    /// The 0 touches one shape on several sides.
    touches_twice: bool,
    /// The 0 touches two shapes of the same size.
    equal_sizes: bool,
}

impl AnyFlip {
    fn record(&mut self, grid: &Grid, flip: Pos, joins: &[Shape]) {
        let adjacent_ones = grid.neighbours(flip, SIDES).filter(|&pos| grid[pos] == 1);
        self.max_joins = self.max_joins.max(joins.len());
        self.touches_twice |= adjacent_ones.count() > joins.len();
        for (index, shape) in joins.iter().enumerate() {
            self.equal_sizes |= joins[..index].iter().any(|other| other.size == shape.size);
        }
    }
}

/// What is true of every 0 whose flip gives the answer. Each flag starts as true, and a best cell
/// that lacks the property clears it.
struct EveryBestFlip {
    /// The fewest shapes that one of these flips joins.
    min_joins: usize,
    in_first_row: bool,
    in_first_col: bool,
    in_last_col: bool,
    in_last_row: bool,
    /// The cell is on some edge, which need not be the same one for every best cell.
    on_edge: bool,
    /// The cell touches a shape of one cell.
    joins_lone_cell: bool,
    /// The cell touches no shape of the largest size.
    avoids_largest: bool,
}

impl EveryBestFlip {
    fn new() -> Self {
        Self {
            min_joins: SIDES.len(),
            in_first_row: true,
            in_first_col: true,
            in_last_col: true,
            in_last_row: true,
            on_edge: true,
            joins_lone_cell: true,
            avoids_largest: true,
        }
    }

    fn record(&mut self, grid: &Grid, flip: Pos, joins: &[Shape], largest_size: usize) {
        self.min_joins = self.min_joins.min(joins.len());
        self.in_first_row &= flip.row() == 0;
        self.in_first_col &= flip.col() == 0;
        self.in_last_col &= flip.col() == grid.cols() - 1;
        self.in_last_row &= flip.row() == grid.rows() - 1;
        self.on_edge &= is_on_edge(grid, flip);
        self.joins_lone_cell &= joins.iter().any(|shape| shape.size == 1);
        self.avoids_largest &= joins
            .iter()
            .all(|shape| shape.size as usize != largest_size);
    }
}

fn is_on_edge(grid: &Grid, pos: Pos) -> bool {
    pos.row() == 0 || pos.col() == 0 || pos.row() == grid.rows() - 1 || pos.col() == grid.cols() - 1
}

/// The facts in words, with those that say most about a fault first. A test's saved state refers to
/// them by their order.
fn list(
    grid: &Grid,
    shapes: &RegionFacts,
    any: &AnyFlip,
    best: &EveryBestFlip,
    follows_tall_shape: bool,
) -> Vec<Fact> {
    let Size { rows, cols } = grid.size();
    let zeros = grid.cells().iter().filter(|&&cell| cell == 0).count();
    let shape_on_edge = grid
        .positions()
        .any(|pos| grid[pos] == 1 && is_on_edge(grid, pos));
    vec![
        Fact::count(
            "shapes",
            &[Capacity],
            shapes.count,
            Text("there are {} shapes or more", "모양이 {}개 이상일"),
        )
        .with_min_threshold(9),
        Fact::count(
            "shape-size",
            &[Capacity],
            shapes.largest,
            Text("a shape has {} cells or more", "{}칸 이상인 모양이 있을"),
        )
        .with_min_threshold(30),
        Fact::count(
            "zeros",
            &[Capacity],
            zeros,
            Text("there are {} 0s or more", "0이 {}개 이상일"),
        )
        .with_min_threshold(100),
        Fact::count(
            "side",
            &[Capacity],
            rows.max(cols),
            Text("N or M is {} or more", "N이나 M이 {} 이상일"),
        )
        .with_min_threshold(10),
        Fact::flag(
            "taller",
            &[Capacity],
            rows > cols,
            Text("N is larger than M", "N이 M보다 클"),
        ),
        Fact::flag(
            "wider",
            &[Capacity],
            rows < cols,
            Text("M is larger than N", "M이 N보다 클"),
        ),
        Fact::flag(
            "not-square",
            &[Capacity],
            rows != cols,
            Text("N and M differ", "N과 M이 다를"),
        ),
        Fact::flag(
            "best-on-top-edge",
            &[Joining],
            best.in_first_row,
            Text(
                "the best cell is in the first row",
                "최적의 칸이 첫 행에 있을",
            ),
        ),
        Fact::flag(
            "best-on-left-edge",
            &[Joining],
            best.in_first_col,
            Text(
                "the best cell is in the first column",
                "최적의 칸이 첫 열에 있을",
            ),
        ),
        Fact::flag(
            "best-on-right-edge",
            &[Joining],
            best.in_last_col,
            Text(
                "the best cell is in the last column",
                "최적의 칸이 마지막 열에 있을",
            ),
        ),
        Fact::flag(
            "best-on-bottom-edge",
            &[Joining],
            best.in_last_row,
            Text(
                "the best cell is in the last row",
                "최적의 칸이 마지막 행에 있을",
            ),
        ),
        Fact::flag(
            "best-on-edge",
            &[Joining],
            best.on_edge,
            Text(
                "the best cell is on the border",
                "최적의 칸이 가장자리에 있을",
            ),
        ),
        Fact::flag(
            "best-avoids-largest",
            &[Joining],
            best.avoids_largest,
            Text(
                "the best cell does not touch the largest shape",
                "최적의 칸이 가장 큰 모양과 맞닿지 않을",
            ),
        ),
        Fact::flag(
            "best-joins-one",
            &[Joining],
            best.min_joins < 2,
            Text(
                "the best cell touches only one shape",
                "최적의 칸이 모양 하나와만 맞닿을",
            ),
        ),
        Fact::flag(
            "after-tall-shape",
            &[Grouping],
            follows_tall_shape,
            Text(
                "two shapes start in one row, and the left one goes on below it",
                "두 모양이 같은 행에서 시작하고 왼쪽 모양이 아래 행으로 이어질",
            ),
        ),
        Fact::flag(
            "best-joins-lone-cell",
            &[Joining, Grouping],
            best.joins_lone_cell,
            Text(
                "the best cell touches a shape of one cell",
                "최적의 칸이 한 칸짜리 모양과 맞닿을",
            ),
        ),
        Fact::flag(
            "equal-sizes",
            &[Joining],
            any.equal_sizes,
            Text(
                "a 0 touches two shapes of the same size",
                "크기가 같은 두 모양과 맞닿은 0이 있을",
            ),
        ),
        Fact::count(
            "best-joins",
            &[Joining],
            best.min_joins,
            Text(
                "the best cell joins {} shapes or more",
                "최적의 칸이 모양을 {}개 이상 이을",
            ),
        )
        .with_min_threshold(3),
        Fact::flag(
            "best-joins-several",
            &[Joining, Grouping],
            best.min_joins > 1,
            Text(
                "the best cell joins several shapes",
                "최적의 칸이 모양 여러 개를 이을",
            ),
        ),
        Fact::flag(
            "ring",
            &[Grouping],
            shapes.ring,
            Text(
                "a shape holds a ring, such as a 2×2 square",
                "모양 안에 2×2 같은 고리가 있을",
            ),
        ),
        Fact::flag(
            "touches-twice",
            &[Joining],
            any.touches_twice,
            Text(
                "a 0 touches one shape on several sides",
                "한 모양과 여러 변에서 맞닿은 0이 있을",
            ),
        ),
        Fact::flag(
            "late-merge",
            &[Grouping],
            shapes.late_merge,
            Text(
                "a shape bends back upwards or to the left",
                "모양이 위나 왼쪽으로 꺾여 이어질",
            ),
        ),
        Fact::count(
            "joins",
            &[Joining],
            any.max_joins,
            Text(
                "a 0 touches {} shapes or more",
                "모양 {}개 이상과 맞닿은 0이 있을",
            ),
        )
        .with_min_threshold(3),
        Fact::flag(
            "joins-several",
            &[Joining, Grouping],
            any.max_joins > 1,
            Text(
                "a 0 touches several shapes",
                "모양 여러 개와 맞닿은 0이 있을",
            ),
        ),
        Fact::flag(
            "diagonal",
            &[Grouping, Joining],
            shapes.diagonal,
            Text("two shapes meet at a corner", "두 모양이 꼭짓점에서 만날"),
        ),
        Fact::flag(
            "several-shapes",
            &[Grouping, Joining],
            shapes.count > 1,
            Text("there are several shapes", "모양이 둘 이상일"),
        ),
        Fact::flag(
            "larger-shape",
            &[Grouping, Joining],
            shapes.largest > 1,
            Text("a shape has more than one cell", "두 칸 이상인 모양이 있을"),
        ),
        Fact::flag(
            "shape-on-edge",
            &[Grouping, Joining],
            shape_on_edge,
            Text("a shape touches the border", "모양이 가장자리에 닿을"),
        ),
    ]
}
