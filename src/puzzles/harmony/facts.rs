//! What can be said of the four pictures of harmony.

use std::ops::ControlFlow;

use super::rules::{LITERAL, PlayedRound};
use crate::error::Result;
use crate::grid::{Grid, Pos, Regions};
use crate::i18n::Text;
use crate::puzzles::Step::{Capacity, Grouping, Scoring, Turning};
use crate::puzzles::facts::RegionFacts;
use crate::puzzles::{Fact, GridEdit};
use crate::work::Cancel;

pub fn facts(grid: &Grid, cancel: &Cancel) -> Result<Vec<Fact>> {
    let mut rounds = Vec::new();
    LITERAL.play(grid, cancel, |round| {
        rounds.push(round);
        ControlFlow::Continue(())
    })?;
    let outline = |PlayedRound {
                       picture,
                       labels,
                       groups,
                       ..
                   }: &PlayedRound| {
        RegionFacts::of(
            picture,
            &Regions {
                labels: labels.clone(),
                sizes: groups.iter().map(|group| group.size).collect(),
            },
        )
    };
    let outlines: Vec<RegionFacts> = rounds.iter().map(outline).collect();
    let any = |holds: fn(&RegionFacts) -> bool| outlines.iter().any(holds);
    let most = |count: fn(&RegionFacts) -> usize| outlines.iter().map(count).max().unwrap_or(0);
    let (groups, largest) = (
        most(|outline| outline.count),
        most(|outline| outline.largest),
    );
    let sides = rounds
        .iter()
        .flat_map(|round| &round.pairs)
        .map(|pair| pair.sides as usize)
        .max()
        .unwrap_or(0);
    let score = rounds
        .iter()
        .map(PlayedRound::points)
        .sum::<u64>()
        .min(u32::MAX.into()) as usize;
    let mut values = grid.cells().to_vec();
    values.sort_unstable();
    values.dedup();

    let side = grid.rows();
    let moves = |cross: bool| {
        grid.positions()
            .any(|pos| in_cross(grid, pos) == cross && grid[pos] != rounds[1].picture[pos])
    };
    let (cross_changes, squares_change) = (moves(true), moves(false));

    Ok(vec![
        Fact::count(
            "groups",
            &[Capacity],
            groups,
            Text("a picture has {} groups or more", "그룹이 {}개 이상일"),
        )
        .with_min_threshold(8),
        Fact::count(
            "group-size",
            &[Capacity],
            largest,
            Text("a group has {} cells or more", "{}칸 이상인 그룹이 있을"),
        )
        .with_min_threshold(100),
        Fact::count(
            "border-length",
            &[Capacity],
            sides,
            Text(
                "two groups share {} sides or more",
                "두 그룹이 맞닿은 변이 {}개 이상일",
            ),
        )
        .with_min_threshold(50),
        Fact::count(
            "score",
            &[Capacity],
            score,
            Text("the score is {} or more", "점수가 {} 이상일"),
        )
        .with_min_threshold(1 << 24),
        Fact::count(
            "highest-number",
            &[Capacity],
            values[values.len() - 1] as usize,
            Text("a cell is {} or more", "{} 이상인 수가 있을"),
        )
        .with_min_threshold(9),
        Fact::count(
            "large-squares-change",
            &[Turning],
            if squares_change { side } else { 0 },
            Text(
                "n is {} or more and a rotation changes the squares",
                "n이 {} 이상이고 회전으로 정사각형이 달라질",
            ),
        )
        .with_min_threshold(7),
        Fact::count(
            "large-cross-changes",
            &[Turning],
            if cross_changes { side } else { 0 },
            Text(
                "n is {} or more and a rotation changes the cross",
                "n이 {} 이상이고 회전으로 십자가 달라질",
            ),
        )
        .with_min_threshold(5),
        Fact::flag(
            "squares-change",
            &[Turning],
            squares_change,
            Text(
                "a rotation changes the squares",
                "회전으로 정사각형이 달라질",
            ),
        ),
        Fact::flag(
            "cross-changes",
            &[Turning],
            cross_changes,
            Text("a rotation changes the cross", "회전으로 십자가 달라질"),
        ),
        Fact::flag(
            "picture-changes",
            &[Turning],
            cross_changes || squares_change,
            Text("a rotation changes the picture", "회전으로 그림이 달라질"),
        ),
        Fact::flag(
            "squares-have-centres",
            &[Turning],
            side % 4 == 3,
            Text(
                "n is 3, 7, 11 and so on, where a square has a centre cell",
                "n이 3, 7, 11 등이어서 정사각형에 가운데 칸이 있을",
            ),
        ),
        Fact::flag(
            "squares-have-no-centres",
            &[Turning],
            side % 4 == 1,
            Text(
                "n is 5, 9, 13 and so on, where a square has no centre cell",
                "n이 5, 9, 13 등이어서 정사각형에 가운데 칸이 없을",
            ),
        ),
        Fact::count(
            "side",
            &[Turning, Capacity],
            side,
            Text("n is {} or more", "n이 {} 이상일"),
        )
        .with_min_threshold(7),
        Fact::flag(
            "smallest-side",
            &[Turning, Capacity],
            side == 3,
            Text("n is 3", "n이 3일"),
        ),
        Fact::flag(
            "side-is-not-5",
            &[Turning, Capacity],
            side != 5,
            Text(
                "n is not 5, the size of the samples",
                "n이 예제와 달리 5가 아닐",
            ),
        ),
        Fact::flag(
            "one-group",
            &[Grouping, Scoring],
            groups == 1,
            Text("the picture is a single group", "그림 전체가 한 그룹일"),
        ),
        Fact::flag(
            "diagonal",
            &[Grouping],
            any(|outline| outline.diagonal),
            Text(
                "two groups with the same number meet at a corner",
                "수가 같은 두 그룹이 꼭짓점에서 만날",
            ),
        ),
        Fact::flag(
            "same-number",
            &[Grouping, Scoring],
            groups > values.len(),
            Text(
                "separate groups have the same number",
                "떨어진 그룹들의 수가 같을",
            ),
        ),
        Fact::flag(
            "late-merge",
            &[Grouping],
            any(|outline| outline.late_merge),
            Text(
                "a group bends back upwards or to the left",
                "그룹이 위나 왼쪽으로 꺾여 이어질",
            ),
        ),
        Fact::flag(
            "ring",
            &[Grouping],
            any(|outline| outline.ring),
            Text(
                "a group holds a ring, such as a 2×2 square",
                "그룹 안에 2×2 같은 고리가 있을",
            ),
        ),
        Fact::flag(
            "lone-cell",
            &[Grouping],
            rounds
                .iter()
                .flat_map(|round| &round.groups)
                .any(|group| group.size == 1),
            Text("a group is a single cell", "한 칸짜리 그룹이 있을"),
        ),
        Fact::flag(
            "several-sides",
            &[Scoring],
            sides > 1,
            Text(
                "two groups share more than one side",
                "두 그룹이 둘 이상의 변을 맞댈",
            ),
        ),
        Fact::flag(
            "larger-group",
            &[Grouping, Scoring],
            largest > 1,
            Text("a group has more than one cell", "두 칸 이상인 그룹이 있을"),
        ),
        Fact::flag(
            "three-groups",
            &[Scoring, Grouping],
            groups > 2,
            Text("a picture has three groups or more", "그룹이 셋 이상일"),
        ),
        Fact::flag(
            "squares-differ",
            &[Turning],
            grid.positions()
                .any(|pos| !in_cross(grid, pos) && grid[pos] != grid[(0, 0)]),
            Text(
                "the squares hold more than one number",
                "정사각형들에 서로 다른 수가 있을",
            ),
        ),
    ])
}

/// Noise hardly ever gives a cross or squares that a rotation leaves as they are.
pub const EDITS: &[GridEdit] = &[
    |_, grid| steadied(grid, true),
    |_, grid| steadied(grid, false),
    |_, grid| steadied(&steadied(grid, true), false),
    |random, grid| {
        let value = *random.pick(grid.cells());
        repainted(grid, false, |_| value)
    },
];

fn in_cross(grid: &Grid, pos: Pos) -> bool {
    pos.row() == grid.rows() / 2 || pos.col() == grid.cols() / 2
}

/// Makes the cross or the squares look the same however they are turned or mirrored.
fn steadied(grid: &Grid, cross: bool) -> Grid {
    let side = if cross { grid.rows() } else { grid.rows() / 2 };
    repainted(grid, cross, |pos| {
        let (row, col) = (pos.row() % (side + 1), pos.col() % (side + 1));
        let [down, right] = [row, col].map(|place| place.min(side - 1 - place));
        grid[(
            pos.row() - row + down.min(right),
            pos.col() - col + down.max(right),
        )]
    })
}

fn repainted(grid: &Grid, cross: bool, paint: impl Fn(Pos) -> i8) -> Grid {
    let cell = |pos| {
        if in_cross(grid, pos) == cross {
            paint(pos)
        } else {
            grid[pos]
        }
    };
    Grid::new(grid.cols(), grid.positions().map(cell).collect())
}
