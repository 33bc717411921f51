//! The facts of harmony, from which the test engine builds "it is wrong only when…".
//!
//! [`PictureFacts`] plays the right game once and measures its four pictures. [`list`], at the end
//! of the file, gives each of those measurements an id, its steps and its words.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use super::rules::{LITERAL, Part, PlayedRound};
use crate::error::Result;
use crate::grid::{Grid, Regions};
use crate::i18n::Text;
use crate::puzzles::Fact;
use crate::puzzles::Step::{Capacity, Grouping, Scoring, Turning};
use crate::puzzles::facts::RegionFacts;
use crate::work::Cancel;

/// A 32-bit float holds every integer up to this one, but not every larger one.
pub const MAX_EXACT_FLOAT: u32 = 1 << f32::MANTISSA_DIGITS;

/// Measures every fact of one input.
pub fn facts(grid: &Grid, cancel: &Cancel) -> Result<Vec<Fact>> {
    Ok(list(grid, &PictureFacts::measure(grid, cancel)?))
}

/// What the four pictures of the right game contain. A flag is set if it holds in any picture.
#[derive(Default)]
struct PictureFacts {
    score: u64,
    /// The most groups in one picture.
    max_groups: usize,
    /// The number of cells in the largest group.
    largest_group: usize,
    /// The most sides that two groups share.
    max_shared_sides: usize,
    /// A group has only one cell.
    lone_cell: bool,
    /// See [`RegionFacts::ring`].
    ring: bool,
    /// See [`RegionFacts::late_merge`].
    late_merge: bool,
    /// See [`RegionFacts::diagonal`].
    diagonal: bool,
    /// The first rotation changes the cross.
    cross_changes: bool,
    /// The first rotation changes a square.
    squares_change: bool,
}

impl PictureFacts {
    fn measure(grid: &Grid, cancel: &Cancel) -> Result<Self> {
        let mut game = Self::default();
        LITERAL.play(grid, cancel, |round| {
            game.record(round);
            ControlFlow::Continue(())
        })?;

        let rotated = LITERAL.rotated(grid);
        let changes = |part: Part| part.positions(grid).any(|pos| grid[pos] != rotated[pos]);
        game.cross_changes = changes(Part::Cross);
        game.squares_change = changes(Part::Squares);
        Ok(game)
    }

    fn record(&mut self, round: PlayedRound) {
        self.score += round.points();
        for pair in &round.pairs {
            self.max_shared_sides = self.max_shared_sides.max(pair.sides as usize);
        }

        let regions = Regions {
            labels: round.labels,
            sizes: round.groups.iter().map(|group| group.size).collect(),
        };
        let groups = RegionFacts::of(&round.picture, &regions);
        self.max_groups = self.max_groups.max(groups.count);
        self.largest_group = self.largest_group.max(groups.largest);
        self.lone_cell |= regions.sizes.contains(&1);
        self.ring |= groups.ring;
        self.late_merge |= groups.late_merge;
        self.diagonal |= groups.diagonal;
    }
}

/// The facts in words, with those that say most about a fault first. A test's saved state refers to
/// them by their order.
fn list(grid: &Grid, game: &PictureFacts) -> Vec<Fact> {
    let side = grid.rows();
    let values: BTreeSet<i8> = grid.cells().iter().copied().collect();
    let highest_value = values.last().map_or(0, |&value| value as usize);
    let squares_differ = Part::Squares
        .positions(grid)
        .any(|pos| grid[pos] != grid[(0, 0)]);
    // The value of a fact has 32 bits.
    let score = game.score.min(u32::MAX.into()) as usize;
    vec![
        Fact::count(
            "groups",
            &[Capacity],
            game.max_groups,
            Text("a picture has {} groups or more", "그룹이 {}개 이상일"),
        )
        .with_min_threshold(8),
        Fact::count(
            "group-size",
            &[Capacity],
            game.largest_group,
            Text("a group has {} cells or more", "{}칸 이상인 그룹이 있을"),
        )
        .with_min_threshold(100),
        Fact::count(
            "border-length",
            &[Capacity],
            game.max_shared_sides,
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
        .with_min_threshold(MAX_EXACT_FLOAT),
        Fact::count(
            "highest-number",
            &[Capacity],
            highest_value,
            Text("a cell is {} or more", "{} 이상인 수가 있을"),
        )
        .with_min_threshold(9),
        Fact::count(
            "large-squares-change",
            &[Turning],
            if game.squares_change { side } else { 0 },
            Text(
                "n is {} or more and a rotation changes the squares",
                "n이 {} 이상이고 회전으로 정사각형이 달라질",
            ),
        )
        .with_min_threshold(7),
        Fact::count(
            "large-cross-changes",
            &[Turning],
            if game.cross_changes { side } else { 0 },
            Text(
                "n is {} or more and a rotation changes the cross",
                "n이 {} 이상이고 회전으로 십자가 달라질",
            ),
        )
        .with_min_threshold(5),
        Fact::flag(
            "squares-change",
            &[Turning],
            game.squares_change,
            Text(
                "a rotation changes the squares",
                "회전으로 정사각형이 달라질",
            ),
        ),
        Fact::flag(
            "cross-changes",
            &[Turning],
            game.cross_changes,
            Text("a rotation changes the cross", "회전으로 십자가 달라질"),
        ),
        Fact::flag(
            "picture-changes",
            &[Turning],
            game.cross_changes || game.squares_change,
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
                "n is not 5, the size of the contest's samples",
                "n이 대회 예제와 달리 5가 아닐",
            ),
        ),
        Fact::flag(
            "one-group",
            &[Grouping, Scoring],
            game.max_groups == 1,
            Text("the picture is a single group", "그림 전체가 한 그룹일"),
        ),
        Fact::flag(
            "diagonal",
            &[Grouping],
            game.diagonal,
            Text(
                "two groups with the same number meet at a corner",
                "수가 같은 두 그룹이 꼭짓점에서 만날",
            ),
        ),
        Fact::flag(
            "same-number",
            &[Grouping, Scoring],
            game.max_groups > values.len(),
            Text(
                "separate groups have the same number",
                "떨어진 그룹들의 수가 같을",
            ),
        ),
        Fact::flag(
            "late-merge",
            &[Grouping],
            game.late_merge,
            Text(
                "a group bends back upwards or to the left",
                "그룹이 위나 왼쪽으로 꺾여 이어질",
            ),
        ),
        Fact::flag(
            "ring",
            &[Grouping],
            game.ring,
            Text(
                "a group holds a ring, such as a 2×2 square",
                "그룹 안에 2×2 같은 고리가 있을",
            ),
        ),
        Fact::flag(
            "lone-cell",
            &[Grouping],
            game.lone_cell,
            Text("a group is a single cell", "한 칸짜리 그룹이 있을"),
        ),
        Fact::flag(
            "several-sides",
            &[Scoring],
            game.max_shared_sides > 1,
            Text(
                "two groups share more than one side",
                "두 그룹이 둘 이상의 변을 맞댈",
            ),
        ),
        Fact::flag(
            "larger-group",
            &[Grouping, Scoring],
            game.largest_group > 1,
            Text("a group has more than one cell", "두 칸 이상인 그룹이 있을"),
        ),
        Fact::flag(
            "three-groups",
            &[Scoring, Grouping],
            game.max_groups > 2,
            Text("a picture has three groups or more", "그룹이 셋 이상일"),
        ),
        Fact::flag(
            "squares-differ",
            &[Turning],
            squares_differ,
            Text(
                "the squares hold more than one number",
                "정사각형들에 서로 다른 수가 있을",
            ),
        ),
    ]
}
