//! Facts: things that can be measured about an input.
//!
//! The test engine looks for a fact that every failure of a program has, and then reports, for
//! example, "it is wrong only when a tie reaches the anchor". Each puzzle lists its facts in its
//! own `facts.rs`.
//!
//! A fact follows from the rules and is measured on the right game, so it does not depend on any
//! wrong program. A fact that nearly every input has says little, because a fault in any step can
//! need it. Such a fact is either left out, or comes late in its puzzle's list.

use serde::Serialize;
use utoipa::ToSchema;

use crate::grid::{Grid, Offsets, Regions};
use crate::i18n::Text;
use crate::puzzles::random::Random;

/// A part of a solution that a report can send the learner back to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Step {
    Grouping,
    Ranking,
    Falling,
    Turning,
    Scoring,
    Joining,
    Capacity,
    Ending,
}

impl Step {
    /// The name of the step, worded to follow the word "reread".
    pub const fn name(self) -> Text {
        match self {
            Self::Grouping => Text("how you find connected cells", "이어진 칸을 찾는 부분"),
            Self::Ranking => Text("how you rank groups", "그룹의 우선순위를 정하는 부분"),
            Self::Falling => Text("how blocks fall", "중력을 적용하는 부분"),
            Self::Turning => Text("how you rotate", "회전하는 부분"),
            Self::Scoring => Text("how you add up the score", "점수를 계산하는 부분"),
            Self::Joining => Text("how you try each 0", "0을 하나씩 바꿔 보는 부분"),
            Self::Capacity => Text(
                "your array sizes, loop bounds and integer types",
                "배열 크기와 반복 범위, 정수 자료형",
            ),
            Self::Ending => Text(
                "your loop over the rounds, and when it stops",
                "라운드를 반복하는 부분과 반복의 종료 조건",
            ),
        }
    }
}

/// One fact, with its value for one input.
pub struct Fact {
    pub id: &'static str,
    /// Where the learner should look if a program is wrong only on inputs that have the fact.
    pub steps: &'static [Step],
    /// The fact in words. The English follows "only when", and the Korean comes before "때만". A
    /// count has `{}` in the place of its threshold.
    pub when: Text,
    /// The lowest threshold that a report may name. Too many inputs reach a lower one for it to say
    /// anything about `steps`. For a flag it is 1.
    pub min_threshold: u32,
    /// The count for this input. For a flag it is 1 if the input has the fact, and otherwise 0.
    pub value: u32,
}

impl Fact {
    /// A fact that an input either has or does not have.
    pub(super) fn flag(id: &'static str, steps: &'static [Step], holds: bool, when: Text) -> Self {
        Self::count(id, steps, holds.into(), when)
    }

    /// A fact that is a number. The engine finds the threshold that goes into the `{}` of `when`.
    pub(super) fn count(
        id: &'static str,
        steps: &'static [Step],
        value: usize,
        when: Text,
    ) -> Self {
        Self {
            id,
            steps,
            when,
            min_threshold: 1,
            value: value as u32,
        }
    }

    /// Keeps reports from naming this count with a threshold below the given one.
    pub(super) fn with_min_threshold(self, threshold: u32) -> Self {
        Self {
            min_threshold: threshold,
            ..self
        }
    }
}

/// A function that changes a grid so that it loses a fact which random grids nearly always have.
/// The engine needs such grids as probes.
pub type GridEdit = fn(&mut Random, &Grid) -> Grid;

/// The properties of a grid's regions that a faulty flood fill can get wrong.
///
/// ```text
/// ring     late merge     diagonal
/// x x        . x            x .
/// x x        x x            . x
/// ```
pub(super) struct RegionFacts {
    /// The number of regions.
    pub count: usize,
    /// The number of cells in the largest region.
    pub largest: usize,
    /// Whether some region has two paths from one of its cells to another.
    pub ring: bool,
    /// Whether some cell cannot be reached from its region's first cell by going down and right.
    pub late_merge: bool,
    /// Whether two regions with the same value meet at a corner.
    pub diagonal: bool,
}

impl RegionFacts {
    pub fn of(grid: &Grid, Regions { labels, sizes }: &Regions) -> Self {
        const UP_AND_LEFT: Offsets = &[(-1, 0), (0, -1)];
        const UPPER_CORNERS: Offsets = &[(-1, -1), (-1, 1)];

        // A link is a side between two cells of one region.
        let mut links = 0;
        // A start is a cell with no link up or to the left. Every region has at least one.
        let mut starts = 0;
        let mut diagonal = false;
        for pos in grid.positions().filter(|&pos| labels[pos] != 0) {
            let earlier = grid.neighbours(pos, UP_AND_LEFT);
            let own_links = earlier
                .filter(|&other| labels[other] == labels[pos])
                .count();
            links += own_links;
            if own_links == 0 {
                starts += 1;
            }
            let mut corners = grid.neighbours(pos, UPPER_CORNERS);
            diagonal |=
                corners.any(|other| grid[other] == grid[pos] && labels[other] != labels[pos]);
        }

        let count = sizes.len();
        let cells = sizes.iter().sum::<u32>() as usize;
        Self {
            count,
            largest: sizes.iter().max().map_or(0, |&size| size as usize),
            // A region without a ring has one link fewer than it has cells.
            ring: links + count > cells,
            late_merge: starts > count,
            diagonal,
        }
    }
}
