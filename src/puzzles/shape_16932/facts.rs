//! What can be said of a grid of 16932.
//!
//! A program that counts too much is wrong if any 0 misleads it. One that counts too little is wrong
//! only if every best cell does. So there are facts of both kinds.

use super::rules::{LITERAL, PlayedRound};
use crate::error::Result;
use crate::grid::{Grid, SIDES, Size};
use crate::i18n::Text;
use crate::puzzles::Fact;
use crate::puzzles::Step::{Capacity, Grouping, Joining};
use crate::puzzles::facts::RegionFacts;
use crate::work::Cancel;

pub fn facts(grid: &Grid, cancel: &Cancel) -> Result<Vec<Fact>> {
    let PlayedRound { shapes, score, .. } = LITERAL.play(grid, cancel)?;
    let (outline, Size { rows, cols }) = (RegionFacts::of(grid, &shapes), grid.size());
    let (mut max_joins, mut touches_twice, mut equal_sizes) = (0, false, false);
    // What every best cell has.
    let (mut best_joins, mut best_edges, mut best_on_edge) = (SIDES.len(), [true; 4], true);
    let (mut best_joins_lone_cell, mut best_avoids_largest) = (true, true);
    let mut joins = Vec::new();
    for flip in grid.positions().filter(|&pos| grid[pos] == 0) {
        let size = LITERAL.flipped_size(&shapes, flip, &mut joins);
        max_joins = max_joins.max(joins.len());
        touches_twice |= grid
            .neighbours(flip, SIDES)
            .filter(|&pos| grid[pos] == 1)
            .count()
            > joins.len();
        equal_sizes |= (1..joins.len()).any(|next| {
            joins[..next]
                .iter()
                .any(|shape| shape.size == joins[next].size)
        });
        if size == score {
            let edges = [
                flip.row() == 0,
                flip.col() == 0,
                flip.col() == cols - 1,
                flip.row() == rows - 1,
            ];
            best_edges = std::array::from_fn(|edge| best_edges[edge] && edges[edge]);
            best_on_edge &= edges.contains(&true);
            best_joins = best_joins.min(joins.len());
            best_joins_lone_cell &= joins.iter().any(|shape| shape.size == 1);
            best_avoids_largest &= joins
                .iter()
                .all(|shape| shape.size as usize != outline.largest);
        }
    }
    let is_on_edge =
        |row: usize, col: usize| row == 0 || col == 0 || row == rows - 1 || col == cols - 1;
    let one_on_edge = grid
        .positions()
        .any(|pos| grid[pos] == 1 && is_on_edge(pos.row(), pos.col()));

    Ok(vec![
        Fact::count(
            "shapes",
            &[Capacity],
            outline.count,
            Text("there are {} shapes or more", "모양이 {}개 이상일"),
        )
        .with_min_threshold(9),
        Fact::count(
            "shape-size",
            &[Capacity],
            outline.largest,
            Text("a shape has {} cells or more", "{}칸 이상인 모양이 있을"),
        )
        .with_min_threshold(30),
        Fact::count(
            "zeros",
            &[Capacity],
            grid.cells().iter().filter(|&&cell| cell == 0).count(),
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
            best_edges[0],
            Text(
                "the best cell is in the first row",
                "최적의 칸이 첫 행에 있을",
            ),
        ),
        Fact::flag(
            "best-on-left-edge",
            &[Joining],
            best_edges[1],
            Text(
                "the best cell is in the first column",
                "최적의 칸이 첫 열에 있을",
            ),
        ),
        Fact::flag(
            "best-on-right-edge",
            &[Joining],
            best_edges[2],
            Text(
                "the best cell is in the last column",
                "최적의 칸이 마지막 열에 있을",
            ),
        ),
        Fact::flag(
            "best-on-bottom-edge",
            &[Joining],
            best_edges[3],
            Text(
                "the best cell is in the last row",
                "최적의 칸이 마지막 행에 있을",
            ),
        ),
        Fact::flag(
            "best-on-edge",
            &[Joining],
            best_on_edge,
            Text(
                "the best cell is on the border",
                "최적의 칸이 가장자리에 있을",
            ),
        ),
        Fact::flag(
            "best-avoids-largest",
            &[Joining],
            best_avoids_largest,
            Text(
                "the best cell does not touch the largest shape",
                "최적의 칸이 가장 큰 모양과 맞닿지 않을",
            ),
        ),
        Fact::flag(
            "best-joins-one",
            &[Joining],
            best_joins < 2,
            Text(
                "the best cell touches only one shape",
                "최적의 칸이 모양 하나와만 맞닿을",
            ),
        ),
        Fact::flag(
            "best-joins-lone-cell",
            &[Joining, Grouping],
            best_joins_lone_cell,
            Text(
                "the best cell touches a shape of one cell",
                "최적의 칸이 한 칸짜리 모양과 맞닿을",
            ),
        ),
        Fact::flag(
            "equal-sizes",
            &[Joining],
            equal_sizes,
            Text(
                "a 0 touches two shapes of the same size",
                "크기가 같은 두 모양과 맞닿은 0이 있을",
            ),
        ),
        Fact::count(
            "best-joins",
            &[Joining],
            best_joins,
            Text(
                "the best cell joins {} shapes or more",
                "최적의 칸이 모양을 {}개 이상 이을",
            ),
        )
        .with_min_threshold(3),
        Fact::flag(
            "best-joins-several",
            &[Joining, Grouping],
            best_joins > 1,
            Text(
                "the best cell joins several shapes",
                "최적의 칸이 모양 여러 개를 이을",
            ),
        ),
        Fact::flag(
            "ring",
            &[Grouping],
            outline.ring,
            Text(
                "a shape holds a ring, such as a 2×2 square",
                "모양 안에 2×2 같은 고리가 있을",
            ),
        ),
        Fact::flag(
            "touches-twice",
            &[Joining],
            touches_twice,
            Text(
                "a 0 touches one shape on several sides",
                "한 모양과 여러 변에서 맞닿은 0이 있을",
            ),
        ),
        Fact::flag(
            "late-merge",
            &[Grouping],
            outline.late_merge,
            Text(
                "a shape bends back upwards or to the left",
                "모양이 위나 왼쪽으로 꺾여 이어질",
            ),
        ),
        Fact::count(
            "joins",
            &[Joining],
            max_joins,
            Text(
                "a 0 touches {} shapes or more",
                "모양 {}개 이상과 맞닿은 0이 있을",
            ),
        )
        .with_min_threshold(3),
        Fact::flag(
            "joins-several",
            &[Joining, Grouping],
            max_joins > 1,
            Text(
                "a 0 touches several shapes",
                "모양 여러 개와 맞닿은 0이 있을",
            ),
        ),
        Fact::flag(
            "diagonal",
            &[Grouping, Joining],
            outline.diagonal,
            Text("two shapes meet at a corner", "두 모양이 꼭짓점에서 만날"),
        ),
        Fact::flag(
            "several-shapes",
            &[Grouping, Joining],
            outline.count > 1,
            Text("there are several shapes", "모양이 둘 이상일"),
        ),
        Fact::flag(
            "larger-shape",
            &[Grouping, Joining],
            outline.largest > 1,
            Text("a shape has more than one cell", "두 칸 이상인 모양이 있을"),
        ),
        Fact::flag(
            "shape-on-edge",
            &[Grouping, Joining],
            one_on_edge,
            Text("a shape touches the border", "모양이 가장자리에 닿을"),
        ),
    ])
}
